"""Sliders. They are drawn under the picture, so every viewer sees them."""

from __future__ import annotations

from collections.abc import Callable, Collection

import cv2
import numpy as np

from ._mats import Mat

ROW_HEIGHT = 40
_LEAST_WIDTH = 320
_MARGIN = 12
_TEXT_BASELINE = 16
_TRACK_HEIGHT = 28
_KNOB_RADIUS = 7

_PAPER = 240
_INK = (30, 30, 30)
_TRACK = (190, 190, 190)
_KNOB = (200, 110, 20)


class Trackbar:
    """A whole number between two ends."""

    def __init__(
        self, name: str, value: int, most: int, on_change: Callable[[int], object]
    ) -> None:
        self._name = name
        self._least = 0
        self._most = most
        self._on_change = on_change
        self.value = self._within_ends(value)

    def move_to(self, value: int) -> None:
        """Take the nearest possible value, and tell the program if it is a new one."""
        value = self._within_ends(value)
        if value != self.value:
            self.value = value
            self._on_change(value)

    def set_least(self, least: int) -> None:
        """Move the left end."""
        self._least = least
        self._most = max(self._most, least)
        self.move_to(self.value)

    def set_most(self, most: int) -> None:
        """Move the right end."""
        self._most = most
        self._least = min(self._least, most)
        self.move_to(self.value)

    def drag_to(self, x: int, picture_width: int) -> None:
        """Take the value that lies under the pointer."""
        share = (x - _MARGIN) / (max(picture_width, _LEAST_WIDTH) - 2 * _MARGIN)
        self.move_to(self._least + round(share * (self._most - self._least)))

    def draw(self, row: Mat) -> None:
        """Draw the name, the value, the track and the knob."""
        right = row.shape[1] - _MARGIN
        share = (self.value - self._least) / max(self._most - self._least, 1)
        knob = (round(_MARGIN + share * (right - _MARGIN)), _TRACK_HEIGHT)
        label = " ".join(f"{self._name}: {self.value}".split())
        font = cv2.FONT_HERSHEY_SIMPLEX
        cv2.putText(
            row, label, (_MARGIN, _TEXT_BASELINE), font, 0.45, _INK, 1, cv2.LINE_AA
        )
        cv2.line(row, (_MARGIN, _TRACK_HEIGHT), (right, _TRACK_HEIGHT), _TRACK, 3)
        cv2.circle(row, knob, _KNOB_RADIUS, _KNOB, cv2.FILLED, cv2.LINE_AA)

    def _within_ends(self, value: int) -> int:
        return min(max(int(value), self._least), self._most)


def with_trackbars(picture: Mat, trackbars: Collection[Trackbar]) -> Mat:
    """Return a picture of BGR bytes with a row for each slider below it."""
    height, width, _ = picture.shape
    size = (height + ROW_HEIGHT * len(trackbars), max(width, _LEAST_WIDTH), 3)
    whole = np.full(size, _PAPER, np.uint8)
    whole[:height, :width] = picture
    for number, trackbar in enumerate(trackbars):
        top = height + number * ROW_HEIGHT
        trackbar.draw(whole[top : top + ROW_HEIGHT])
    return whole
