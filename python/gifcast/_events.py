"""What viewers do."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

if TYPE_CHECKING:
    from ._screen import Screen

Kind = Literal["press", "release", "move", "wheel", "text"]

# A program that never asks for events keeps only so many.
MAX_WAITING = 4096


class Event(NamedTuple):
    """One thing that a viewer did."""

    kind: Kind
    key: str
    """Such as "a", "up", "escape", "mouse1" or "wheelup". It is empty for a move and for text."""
    text: str
    """What was typed or pasted, if the kind is "text"."""
    x: int
    """The pointer's pixel, counted from the left."""
    y: int
    """The pointer's pixel, counted from the top."""
    screen: Screen


class Inbox:
    """One screen's events, from the thread that reads them to the program."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Kind, str, str, int, int]] = deque(
            maxlen=MAX_WAITING
        )
        self._x = 0
        self._y = 0

    def add(self, words: Iterable[str]) -> None:
        """Takes the words of a tick line."""
        for word in words:
            kind, key, text = self._read(word)
            self._waiting.append((kind, key, text, self._x, self._y))

    def _read(self, word: str) -> tuple[Kind, str, str]:
        if word.startswith("@"):
            self._x, self._y = map(int, word[1:].split(","))
            return "move", "", ""
        if word.startswith("text="):
            return "text", "", unquote(word.removeprefix("text="))
        if word in ("wheelup", "wheeldown"):
            return "wheel", word, ""
        if word.startswith("-"):
            return "release", word[1:], ""
        return "press", word, ""

    def take(self, screen: Screen) -> list[Event]:
        events = []
        try:
            while True:
                events.append(Event(*self._waiting.popleft(), screen))
        except IndexError:
            return events
