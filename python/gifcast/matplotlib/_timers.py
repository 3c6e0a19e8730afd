"""Timers, which drive animations. They run in the program's thread, as matplotlib requires."""

from __future__ import annotations

import math
import time
import weakref
from typing import TYPE_CHECKING, Any

from matplotlib.backend_bases import TimerBase

if TYPE_CHECKING:
    from ._backend import FigureCanvas

# As on a desktop, a timer stops when nothing refers to it.
_running: weakref.WeakSet[Timer] = weakref.WeakSet()


class Timer(TimerBase):
    """Calls back every `interval` milliseconds, and leaves out the calls that it is too late for."""

    def __init__(
        self, canvas: FigureCanvas, interval: int | None, callbacks: Any
    ) -> None:
        self._canvas = canvas
        self._due = math.inf
        super().__init__(interval, callbacks)

    def _timer_start(self) -> None:
        self._due = time.monotonic() + self.interval / 1000
        _running.add(self)
        # An animation has just marked its moving artists, which the background must not show.
        self._canvas.wants_drawing = True

    def _timer_stop(self) -> None:
        _running.discard(self)

    def _fire(self) -> None:
        was_due = self._due
        # A callback may call `plt.pause`, which must not call it again.
        self._due = math.inf
        if self.single_shot:
            self.stop()
        try:
            self._on_timer()  # type: ignore[attr-defined]
        finally:
            was_started_again = self._due != math.inf
            if not was_started_again:
                self._due = max(was_due + self.interval / 1000, time.monotonic())


def seconds_until_next() -> float:
    """Return how long the loop may sleep."""
    next_due = min((timer._due for timer in _running), default=math.inf)
    return max(next_due - time.monotonic(), 0)


def run_those_due() -> None:
    """Fire each timer at most once."""
    for timer in list(_running):
        if timer in _running and timer._due <= time.monotonic():
            timer._fire()
