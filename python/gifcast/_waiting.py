"""The only two calls that wait."""

from __future__ import annotations

import contextlib
import math
import time
from typing import TYPE_CHECKING

from . import _early_end
from ._child import wait_until
from ._say import say

if TYPE_CHECKING:
    from ._events import Event
    from ._screen import Screen


def events(*screens: Screen, timeout: float | None = None) -> list[Event]:
    """Waits until one of the `screens` has events, and returns those of all.

    The list is empty if `timeout` seconds pass first, or all the screens are closed.
    """
    found: list[Event] = []

    def is_over() -> bool:
        for screen in screens:
            found.extend(screen.events())
        return bool(found) or all(screen.closed for screen in screens)

    wait_until(is_over, math.inf if timeout is None else timeout)
    return found


def wait() -> None:
    """Keeps the pictures up until Ctrl-C. Without this, they go when the script ends."""
    _early_end.never_mind()
    with contextlib.suppress(KeyboardInterrupt):
        say("the pictures stay up until Ctrl-C")
        while True:
            time.sleep(3600)
