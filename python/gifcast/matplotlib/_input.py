"""Turns what viewers do into matplotlib's events."""

from __future__ import annotations

from typing import Any

import matplotlib
from matplotlib.backend_bases import FigureCanvasBase, KeyEvent, MouseButton, MouseEvent

from .._windows import MODIFIERS, Action

_BUTTONS = {
    "mouse1": MouseButton.LEFT,
    "mouse2": MouseButton.MIDDLE,
    "mouse3": MouseButton.RIGHT,
}
_MODIFIER_NAMES = {"control": "ctrl", "meta": "super"}
_KEY_NAMES = {"capslock": "caps_lock", "meta": "super"}


def pass_on(action: Action, canvas: FigureCanvasBase) -> None:
    """Call the handlers that are connected to the canvas."""
    event = _event(action, canvas)
    canvas.callbacks.process(event.name, event)


def _event(action: Action, canvas: FigureCanvasBase) -> KeyEvent | MouseEvent:
    # matplotlib counts rows from the bottom.
    y = canvas.get_width_height(physical=True)[1] - 1 - action.y
    if action.kind == "key down":
        return KeyEvent("key_press_event", canvas, _key(action), action.x, y)
    if action.kind == "key up":
        return KeyEvent("key_release_event", canvas, _key(action), action.x, y)

    details: dict[str, Any] = {"modifiers": _modifiers(action.held)}
    if action.kind == "wheel":
        name = "scroll_event"
        details["step"] = 1 if action.key == "wheelup" else -1
    elif action.kind == "move":
        name = "motion_notify_event"
        if matplotlib.__version_info__ >= (3, 10):
            details["buttons"] = [
                _BUTTONS[key] for key in action.held if key in _BUTTONS
            ]
    else:
        name = (
            "button_press_event"
            if action.kind == "button down"
            else "button_release_event"
        )
        details["button"] = _BUTTONS[action.key]
        details["dblclick"] = action.is_double_click
    return MouseEvent(name, canvas, action.x, y, **details)


def _key(action: Action) -> str:
    """Return a name such as "a", "A", "ctrl+a" or "shift+left"."""
    held = action.held - {action.key}
    if len(action.key) == 1:
        # The character shows Shift already.
        held -= {"shift"}
    return "+".join([*_modifiers(held), _KEY_NAMES.get(action.key, action.key)])


def _modifiers(held: frozenset[str]) -> list[str]:
    return [_MODIFIER_NAMES.get(key, key) for key in MODIFIERS if key in held]
