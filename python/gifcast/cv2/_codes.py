"""OpenCV's numbers for keys and for the mouse."""

from __future__ import annotations

import cv2

from .._windows import Action

NO_KEY = -1

# Beyond ASCII, these are X11's numbers, as OpenCV returns them on Linux.
_KEYS = {
    "backspace": 8,
    "tab": 9,
    "enter": 13,
    "escape": 27,
    "home": 0xFF50,
    "left": 0xFF51,
    "up": 0xFF52,
    "right": 0xFF53,
    "down": 0xFF54,
    "pageup": 0xFF55,
    "pagedown": 0xFF56,
    "end": 0xFF57,
    "insert": 0xFF63,
    "delete": 0xFFFF,
    **{f"f{number}": 0xFFBD + number for number in range(1, 13)},
}
_FLAGS = {
    "mouse1": cv2.EVENT_FLAG_LBUTTON,
    "mouse2": cv2.EVENT_FLAG_MBUTTON,
    "mouse3": cv2.EVENT_FLAG_RBUTTON,
    "control": cv2.EVENT_FLAG_CTRLKEY,
    "shift": cv2.EVENT_FLAG_SHIFTKEY,
    "alt": cv2.EVENT_FLAG_ALTKEY,
}
_BUTTON_EVENTS = {
    "mouse1": (cv2.EVENT_LBUTTONDOWN, cv2.EVENT_LBUTTONUP, cv2.EVENT_LBUTTONDBLCLK),
    "mouse2": (cv2.EVENT_MBUTTONDOWN, cv2.EVENT_MBUTTONUP, cv2.EVENT_MBUTTONDBLCLK),
    "mouse3": (cv2.EVENT_RBUTTONDOWN, cv2.EVENT_RBUTTONUP, cv2.EVENT_RBUTTONDBLCLK),
}
# The upper half of the flags holds the wheel's turn, and a notch is 120.
_WHEEL_NOTCH = 120 << 16


def key_code(key: str) -> int | None:
    """Return None for a modifier, so that Alt-Tab doesn't count as "any key"."""
    return ord(key) if len(key) == 1 else _KEYS.get(key)


def mouse_events(action: Action) -> list[int]:
    """Return the events that a mouse callback gets."""
    if action.kind == "move":
        return [cv2.EVENT_MOUSEMOVE]
    if action.kind == "wheel":
        return [cv2.EVENT_MOUSEWHEEL]
    down, up, double_click = _BUTTON_EVENTS[action.key]
    if action.kind == "button up":
        return [up]
    return [down, double_click] if action.is_double_click else [down]


def mouse_flags(action: Action) -> int:
    """Return the flags that a mouse callback gets."""
    flags = sum(_FLAGS.get(key, 0) for key in action.held)
    if action.kind == "wheel":
        flags += _WHEEL_NOTCH if action.key == "wheelup" else -_WHEEL_NOTCH
    return flags
