"""Lets a viewer drag a box round a part of a picture, as trackers need."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np

from .._say import say
from ._calls import waitKey, window_named
from ._codes import NO_KEY
from ._mats import Mat, as_bgr_bytes, copy_of

__all__ = ["selectROI", "selectROIs"]

Box = tuple[int, int, int, int]

_NO_BOX = (0, 0, 0, 0)
_ENTER = 13
_ESCAPE = 27
_CANCEL = (ord("c"), ord("C"))
_BLUE = (255, 0, 0)


def selectROI(*arguments: Any, **options: Any) -> Box:
    """Return the left, top, width and height of the box, or zeros if the viewer cancels.

    It takes `windowName`, which may be left out, `img`, `showCrosshair`, `fromCenter` and
    `printNotice`.
    """
    has_name = "windowName" in options or (arguments and isinstance(arguments[0], str))
    if not has_name:
        arguments = ("ROI selector", *arguments)
    box, _ = _select(*arguments, **options)
    return box


def selectROIs(
    windowName: str,
    img: Any,
    showCrosshair: bool = True,
    fromCenter: bool = False,
    printNotice: bool = True,
) -> Mat | tuple[()]:
    """Return one row for each box that the viewer takes before pressing Esc."""
    if printNotice:
        say("drag a box and press Enter for each region; Esc ends")
    boxes: list[Box] = []
    while True:
        box, key = _select(
            windowName, img, showCrosshair, fromCenter, printNotice=False
        )
        if key in (_ESCAPE, NO_KEY):
            return np.array(boxes, np.int32) if boxes else ()
        if box[2] > 0 and box[3] > 0:
            boxes.append(box)


def _select(
    windowName: str,
    img: Any,
    showCrosshair: bool = True,
    fromCenter: bool = False,
    printNotice: bool = True,
) -> tuple[Box, int]:
    """Return the box, and the key that ended the choice."""
    selection = _Selection(windowName, img, showCrosshair, fromCenter)
    if printNotice:
        say("drag a box, then press Enter or Space; c cancels")
    window = window_named(windowName)
    earlier_callback = window.on_mouse
    window.on_mouse = selection.on_mouse
    try:
        key = waitKey()
        while key not in (_ENTER, ord(" "), _ESCAPE, NO_KEY, *_CANCEL):
            key = waitKey()
    finally:
        window.on_mouse = earlier_callback
    return (_NO_BOX if key in _CANCEL else selection.box), key


class _Selection:
    def __init__(
        self, name: str, img: Any, has_crosshair: bool, is_from_centre: bool
    ) -> None:
        self._picture = as_bgr_bytes(copy_of(img))
        self._window = window_named(name)
        self._has_crosshair = has_crosshair
        self._is_from_centre = is_from_centre
        self._start: tuple[int, int] | None = None
        self.box: Box = _NO_BOX
        self._window.show(self._picture)

    def on_mouse(self, event: int, x: int, y: int, flags: int, param: object) -> None:
        if event == cv2.EVENT_LBUTTONDOWN:
            self._start = (x, y)
        if self._start is None:
            return
        height, width, _ = self._picture.shape
        left, right = self._ends(self._start[0], x, width)
        top, bottom = self._ends(self._start[1], y, height)
        self.box = (left, top, right - left, bottom - top)
        self._draw(left, top, right, bottom)
        if event == cv2.EVENT_LBUTTONUP:
            self._start = None

    def _ends(self, start: int, pointer: int, size: int) -> tuple[int, int]:
        opposite = 2 * start - pointer if self._is_from_centre else start
        low, high = sorted((opposite, pointer))
        return max(low, 0), min(high, size)

    def _draw(self, left: int, top: int, right: int, bottom: int) -> None:
        picture = self._picture.copy()
        cv2.rectangle(picture, (left, top), (right, bottom), _BLUE, 2)
        if self._has_crosshair:
            middle_x = (left + right) // 2
            middle_y = (top + bottom) // 2
            cv2.line(picture, (left, middle_y), (right, middle_y), _BLUE)
            cv2.line(picture, (middle_x, top), (middle_x, bottom), _BLUE)
        self._window.show(picture)
