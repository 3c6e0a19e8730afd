"""The canvas, its manager, and the loop that stands in for a desktop's."""

from __future__ import annotations

import math
import time
import traceback
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import CloseEvent, FigureManagerBase, NavigationToolbar2
from matplotlib.backends.backend_agg import FigureCanvasAgg

from .._say import say
from .._windows import Window, wait_for_actions
from . import _prompt, _timers
from ._input import pass_on

# Another thread may ask for a drawing, start a timer or stop the loop, and waits this long at most.
_LONGEST_WAIT = 0.05

_SECONDS_FOR_SECOND_INTERRUPT = 5
_last_interrupt = -math.inf


class Toolbar(NavigationToolbar2):
    """It has no buttons, but gives matplotlib's keys for panning and zooming their meaning."""

    def save_figure(self, *args: Any) -> None:
        """Answer the key S. A viewer must not write files on the program's machine."""
        say("to save a figure, call savefig, or save the picture in the browser")


class FigureManager(FigureManagerBase):
    """Gives a figure a screen once it is shown, so a script that only saves starts no server."""

    canvas: FigureCanvas
    _toolbar2_class = Toolbar

    def __init__(self, canvas: FigureCanvas, num: int | str) -> None:
        self.window: Window | None = None
        super().__init__(canvas, num)
        if matplotlib.is_interactive():
            self._open()

    def show(self) -> None:
        """Put the figure on the page, or bring it up to date."""
        if self.window is None:
            self._open()
        if self.canvas.wants_drawing or self.canvas.figure.stale:
            self.canvas.draw()

    def get_window_title(self) -> str:
        """Return the title, which names the screen. Older matplotlibs don't keep one."""
        return self._title

    def set_window_title(self, title: str) -> None:
        """Choose the name that the screen gets when the figure is first shown."""
        self._title = title

    def _open(self) -> None:
        name = self.get_window_title()
        if any(window.name == name for window in _shown.values()):
            name = f"{name} ({self.num})"
        self.window = _shown[self] = Window(name)
        self.canvas.wants_drawing = True
        _prompt.call_while_waiting(_turn)

    def destroy(self) -> None:
        """Close the figure, which also stops its animations."""
        window = _shown.pop(self, None)
        self.window = None
        if window is not None:
            window.close()
            self.canvas.callbacks.process(
                "close_event", CloseEvent("close_event", self.canvas)
            )
        super().destroy()

    @classmethod
    def start_main_loop(cls) -> None:
        """Keep the figures live until they are all closed. This is where `plt.show` waits."""
        say("plt.show() is waiting: to go on, press q on each figure, or Ctrl-C here")
        global _last_interrupt
        try:
            _run(
                lambda: any(not window.screen.closed for window in _shown.values()),
                math.inf,
            )
        except KeyboardInterrupt:
            # Otherwise nothing could end a loop around `plt.show`.
            if time.monotonic() - _last_interrupt < _SECONDS_FOR_SECOND_INTERRUPT:
                raise
            _last_interrupt = time.monotonic()
        for manager in list(_shown):
            Gcf.destroy(manager)


class FigureCanvas(FigureCanvasAgg):
    """Draws with Agg, and shows what it has drawn."""

    manager_class = FigureManager
    manager: FigureManager | None
    wants_drawing = False
    _is_looping = False
    # matplotlib sets this while it reports a change in interactive mode.
    _is_idle_drawing: bool

    def draw(self) -> None:
        """Draw the figure and show it."""
        self.wants_drawing = False
        with _Busy():
            super().draw()  # type: ignore[no-untyped-call]
        self.blit()

    def blit(self, bbox: object = None) -> None:
        """Show the canvas as it is. The server finds out for itself which part has changed."""
        window = self.manager and self.manager.window
        if window and not self.is_saving():
            pixels = np.asarray(self.buffer_rgba())  # type: ignore[no-untyped-call]
            window.renewed_screen().show(pixels)

    def draw_idle(self, *args: Any, **kwargs: Any) -> None:
        """Draw soon: at once for `plt.draw`, and only once for a burst of changes."""
        self.wants_drawing = True
        is_in_a_burst = _Busy.depth > 0 or self._is_idle_drawing
        if self.manager in _shown and not is_in_a_burst and not self.is_saving():
            self.draw()

    def new_timer(
        self, interval: int | None = None, callbacks: Any = None
    ) -> _timers.Timer:
        """Return a timer that runs while the program waits in matplotlib."""
        return _timers.Timer(self, interval, callbacks)

    def flush_events(self) -> None:
        """Handle the input, timers and drawings that are due."""
        _turn()

    def start_event_loop(self, timeout: float = 0) -> None:
        """Keep the figures live for so many seconds, or with 0 until `stop_event_loop`."""
        was_shown = self.manager in _shown
        self._is_looping = True
        _run(
            lambda: self._is_looping and (self.manager in _shown or not was_shown),
            timeout if timeout > 0 else math.inf,
        )

    def stop_event_loop(self) -> None:
        """Let `start_event_loop` return."""
        self._is_looping = False


class _Busy:
    """Marks a drawing or a turn of the loop, during which further drawings are put off."""

    depth = 0

    def __enter__(self) -> None:
        _Busy.depth += 1

    def __exit__(self, *_: object) -> None:
        _Busy.depth -= 1


_shown: dict[FigureManager, Window] = {}


def _run(goes_on: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    _turn()
    while goes_on() and (remaining := deadline - time.monotonic()) > 0:
        _turn(min(remaining, _timers.seconds_until_next(), _LONGEST_WAIT))


def _turn(seconds_to_wait: float = 0) -> None:
    with _Busy():
        wait_for_actions(list(_shown.values()), seconds_to_wait)
        for manager, window in list(_shown.items()):
            # A handler may close the figure.
            while window.actions and manager in _shown:
                try:
                    pass_on(window.actions.popleft(), manager.canvas)
                except Exception:  # noqa: BLE001 - As on a desktop, a click can't end the job.
                    traceback.print_exc()
        # An animation that blits copies its background from the canvas, so that comes first.
        _draw_what_is_wanted()
        _timers.run_those_due()
        _draw_what_is_wanted()


def _draw_what_is_wanted() -> None:
    for manager in list(_shown):
        if manager.canvas.wants_drawing:
            manager.canvas.draw()
