"""OpenCV's calls for windows, under its own names for them and for their parameters."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any

import cv2

from .._say import say
from .._windows import wait_for_actions
from ._codes import NO_KEY
from ._trackbars import Trackbar
from ._window import MouseCallback, NamedWindow

__all__ = [
    "createTrackbar",
    "destroyAllWindows",
    "destroyWindow",
    "displayOverlay",
    "displayStatusBar",
    "getTrackbarPos",
    "getWindowImageRect",
    "getWindowProperty",
    "imshow",
    "moveWindow",
    "namedWindow",
    "pollKey",
    "resizeWindow",
    "setMouseCallback",
    "setTrackbarMax",
    "setTrackbarMin",
    "setTrackbarPos",
    "setWindowProperty",
    "setWindowTitle",
    "startWindowThread",
    "waitKey",
    "waitKeyEx",
]

# Another thread may open a window meanwhile, which is heard after this long at most.
_LONGEST_WAIT = 0.1

_windows: dict[str, NamedWindow] = {}
_has_explained_waiting = False


def window_named(name: str) -> NamedWindow:
    """Return a window, and open it if it is new."""
    if not isinstance(name, str):
        raise TypeError(
            f"the window's name comes first, and is a str, not {type(name).__name__}"
        )
    if name not in _windows:
        _windows[name] = NamedWindow(name)
    return _windows[name]


def namedWindow(winname: str, flags: int = cv2.WINDOW_AUTOSIZE) -> None:
    """Open a window, and print its link."""
    window_named(winname).properties.setdefault(
        cv2.WND_PROP_AUTOSIZE, flags & cv2.WINDOW_AUTOSIZE
    )


def imshow(winname: str, mat: Any) -> None:
    """Show a picture by OpenCV's rules: blue comes first, and floats go from 0 to 1."""
    window_named(winname).show(mat)


def destroyWindow(winname: str) -> None:
    """Close a window. Its picture goes at the next `waitKey`, unless it is opened again."""
    window = _windows.pop(winname, None)
    if window is not None:
        window.close()


def destroyAllWindows() -> None:
    """Close every window."""
    for name in list(_windows):
        destroyWindow(name)


def waitKeyEx(delay: int = 0) -> int:
    """Like `waitKey`, but keys without a character have the long codes that they have on Linux."""
    if delay <= 0:
        _explain_waiting()
    return _next_key(delay / 1000 if delay > 0 else math.inf)


def waitKey(delay: int = 0) -> int:
    """Wait for a key for so many milliseconds, or with 0 for ever. Return its code, or else -1.

    Meanwhile, it calls the callbacks of the mouse and the trackbars.
    """
    return _short(waitKeyEx(delay))


def pollKey() -> int:
    """Like `waitKeyEx`, without the wait."""
    return _next_key(0)


def _short(code: int) -> int:
    return code if code == NO_KEY else code & 0xFF


def _explain_waiting() -> None:
    global _has_explained_waiting
    if _windows and not _has_explained_waiting:
        _has_explained_waiting = True
        say("waitKey() is waiting: to go on, press a key on the picture's page")


def _next_key(seconds: float) -> int:
    deadline = time.monotonic() + seconds
    while True:
        windows = list(_windows.values())
        remaining = max(deadline - time.monotonic(), 0)
        wait_for_actions(windows, min(remaining, _LONGEST_WAIT))
        for window in windows:
            if (key := window.act_until_key()) is not None:
                return key
        no_key_can_come = all(window.screen.closed for window in _windows.values())
        if time.monotonic() >= deadline or (math.isinf(seconds) and no_key_can_come):
            return NO_KEY


def setMouseCallback(
    window_name: str, on_mouse: MouseCallback, param: Any = None
) -> None:
    """Have `waitKey` call `on_mouse(event, x, y, flags, param)`."""
    window = window_named(window_name)
    window.on_mouse = on_mouse
    window.mouse_param = param


def createTrackbar(
    trackbarName: str,
    windowName: str,
    value: int,
    count: int,
    onChange: Callable[[int], object],
) -> None:
    """Put a slider from 0 to `count` under the picture."""
    window = window_named(windowName)
    window.trackbars[trackbarName] = Trackbar(trackbarName, value, count, onChange)
    window.redraw()


def getTrackbarPos(trackbarname: str, winname: str) -> int:
    """Return a slider's value, or -1 if there is no such slider."""
    window = _windows.get(winname)
    trackbar = window.trackbars.get(trackbarname) if window else None
    return trackbar.value if trackbar else -1


def setTrackbarPos(trackbarname: str, winname: str, pos: int) -> None:
    """Move a slider, and call its callback if that changes its value."""
    _change_trackbar(trackbarname, winname, lambda trackbar: trackbar.move_to(pos))


def setTrackbarMin(trackbarname: str, winname: str, minval: int) -> None:
    """Set the value at a slider's left end."""
    _change_trackbar(trackbarname, winname, lambda trackbar: trackbar.set_least(minval))


def setTrackbarMax(trackbarname: str, winname: str, maxval: int) -> None:
    """Set the value at a slider's right end."""
    _change_trackbar(trackbarname, winname, lambda trackbar: trackbar.set_most(maxval))


def _change_trackbar(
    name: str, winname: str, change: Callable[[Trackbar], None]
) -> None:
    window = _windows.get(winname)
    if window is not None and name in window.trackbars:
        change(window.trackbars[name])
        window.redraw()


def getWindowProperty(winname: str, prop_id: int) -> float:
    """Return a property, or -1 once the window is closed, which many loops end on."""
    window = _windows.get(winname)
    if window is None:
        return -1.0
    is_on_by_default = prop_id in (cv2.WND_PROP_VISIBLE, cv2.WND_PROP_AUTOSIZE)
    return float(window.properties.get(prop_id, is_on_by_default))


def setWindowProperty(winname: str, prop_id: int, prop_value: float) -> None:
    """Remember a property for `getWindowProperty`. The viewer decides about the full screen."""
    if winname in _windows:
        _windows[winname].properties[prop_id] = prop_value


def getWindowImageRect(winname: str) -> tuple[int, int, int, int]:
    """Return 0, 0 and the picture's width and height, or four times -1 without such a window."""
    window = _windows.get(winname)
    return (0, 0, *window.size) if window else (-1, -1, -1, -1)


def setWindowTitle(winname: str, title: str) -> None:
    """Show a text as the picture's caption."""
    window = window_named(winname)
    window.caption = title
    window.redraw()


def displayOverlay(winname: str, text: str, delayms: int = 0) -> None:
    """Show a text as the picture's caption. It stays until the next one."""
    setWindowTitle(winname, text)


def displayStatusBar(winname: str, text: str, delayms: int = 0) -> None:
    """Show a text as the picture's caption. It stays until the next one."""
    setWindowTitle(winname, text)


def moveWindow(winname: str, x: int, y: int) -> None:
    """Do nothing, because the page places its pictures."""


def resizeWindow(winname: str, *size: object, **named_size: object) -> None:
    """Do nothing, because the page fits each picture to the viewer's display."""


def startWindowThread() -> int:
    """Do nothing, because pictures show without `waitKey` anyway."""
    return 0
