"""A screen that behaves like a desktop's window, for programs that were written for one."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from . import _wall
from ._events import MAX_WAITING
from ._waiting import events

if TYPE_CHECKING:
    from ._events import Event
    from ._screen import Screen

MODIFIERS = ("control", "alt", "meta", "shift")
BUTTONS = ("mouse1", "mouse2", "mouse3")

_PUNCTUATION = {
    "space": " ",
    "minus": "-",
    "equal": "=",
    "bracketleft": "[",
    "bracketright": "]",
    "backslash": "\\",
    "semicolon": ";",
    "quote": "'",
    "backquote": "`",
    "comma": ",",
    "period": ".",
    "slash": "/",
    "plus": "+",
    "asterisk": "*",
    "hash": "#",
    "less": "<",
}
_SECONDS_FOR_TEXT = 0.03
_DOUBLE_CLICK_SECONDS = 0.4
_DOUBLE_CLICK_PIXELS = 4

Kind = Literal["key down", "key up", "button down", "button up", "move", "wheel"]


class Action(NamedTuple):
    """An event as a desktop reports it."""

    kind: Kind
    key: str
    """The character that a key types, or else the name of the key, button or turn of the wheel."""
    x: int
    y: int
    held: frozenset[str]
    """The keys and buttons that are down afterwards."""
    is_double_click: bool = False


class Window:
    """A named screen on the program's wall."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.screen = _wall.screen(name, announce_own_link=True)
        self.actions: deque[Action] = deque(maxlen=MAX_WAITING)
        # What each key that is down has typed, so that its release can say the same.
        self._held: dict[str, str] = {}
        self._last_click: Event | None = None
        self._last_click_time = -math.inf
        if _closed.pop(name, None) is not None:
            # What was pressed while it was closed was not meant for the new window.
            self.screen.events()

    def renewed_screen(self) -> Screen:
        """Return the screen to show on. It is a new one after `configure` or a fork."""
        self.screen = _wall.screen(self.name, announce_own_link=True)
        return self.screen

    def close(self) -> None:
        """Take it off the page at the next wait.

        Many loops close a window and open it again for each picture. Their link keeps working.
        """
        _closed[self.name] = self.screen

    def _take(self, own_events: list[Event]) -> None:
        waiting = deque(own_events)
        while waiting:
            event = waiting.popleft()
            if event.kind == "text":
                self.actions.extend(self._typed(event, event.text))
            elif event.kind == "move" or event.kind == "wheel":
                self.actions.append(self._action(event.kind, event.key, event))
            elif event.kind == "release":
                self.actions.extend(self._released(event))
            elif event.key in BUTTONS:
                self.actions.append(self._clicked(event))
            else:
                has_text = _may_type(event) and waiting and waiting[0].kind == "text"
                self.actions.extend(
                    self._pressed(event, waiting.popleft().text if has_text else "")
                )

    def _pressed(self, event: Event, text: str) -> Iterator[Action]:
        """A press and its text are one keystroke. Only the text knows the keyboard's layout."""
        key = text[:1] or _PUNCTUATION.get(event.key, event.key)
        if not text and len(key) == 1 and "shift" in self._held:
            key = key.upper()
        self._held[event.key] = key
        yield self._action("key down", key, event)
        yield from self._typed(event, text[1:])

    def _typed(self, event: Event, text: str) -> Iterator[Action]:
        """Text comes by itself from a phone, from a paste, and from a key that repeats."""
        for character in text:
            key = {"\n": "enter", "\t": "tab"}.get(character, character)
            yield self._action("key down", key, event)
            if key not in self._held.values():
                yield self._action("key up", key, event)

    def _released(self, event: Event) -> Iterator[Action]:
        key = self._held.pop(event.key, None)
        if key is not None:
            yield self._action("button up" if key in BUTTONS else "key up", key, event)

    def _clicked(self, event: Event) -> Action:
        now = time.monotonic()
        last = self._last_click
        is_double = (
            last is not None
            and last.key == event.key
            and now - self._last_click_time < _DOUBLE_CLICK_SECONDS
            and math.dist((last.x, last.y), (event.x, event.y)) <= _DOUBLE_CLICK_PIXELS
        )
        self._last_click = None if is_double else event
        self._last_click_time = now
        self._held[event.key] = event.key
        return self._action("button down", event.key, event)._replace(
            is_double_click=is_double
        )

    def _action(self, kind: Kind, key: str, event: Event) -> Action:
        return Action(kind, key, event.x, event.y, frozenset(self._held))


_closed: dict[str, Screen] = {}


def wait_for_actions(windows: Iterable[Window], seconds: float) -> None:
    """Wait until a viewer does something, and add that to the windows' `actions`."""
    while _closed:
        _closed.popitem()[1].close()

    listening = [window for window in windows if not window.screen.closed]
    if not listening:
        time.sleep(seconds)
        return
    screens = [window.screen for window in listening]
    has_work = any(window.actions for window in listening)
    found = events(*screens, timeout=0 if has_work else seconds)
    if found and _may_type(found[-1]):
        # The text of this press may be on its way.
        found += events(*screens, timeout=_SECONDS_FOR_TEXT)
    for window in listening:
        window._take([event for event in found if event.screen is window.screen])


def _may_type(event: Event) -> bool:
    return event.kind == "press" and (len(event.key) == 1 or event.key in _PUNCTUATION)
