"""One of OpenCV's windows: a picture, its sliders and its mouse callback."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .._windows import Action, Window
from ._codes import key_code, mouse_events, mouse_flags
from ._mats import Mat, as_bgr_bytes, black_and_white, copy_of
from ._trackbars import ROW_HEIGHT, Trackbar, with_trackbars

MouseCallback = Callable[[int, int, int, int, Any], object]


class NamedWindow(Window):
    """It keeps its picture, to show it again when a slider moves."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.caption: str | None = None
        self.properties: dict[int, float] = {}
        self.trackbars: dict[str, Trackbar] = {}
        self.on_mouse: MouseCallback | None = None
        self.mouse_param: Any = None
        self._picture: Mat = np.zeros((0, 0, 3), np.uint8)
        self._dragged: Trackbar | None = None

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height, without the sliders."""
        return self._picture.shape[1], self._picture.shape[0]

    def show(self, mat: Any) -> None:
        """Replace the picture."""
        self._picture = copy_of(mat)
        self.redraw()

    def redraw(self) -> None:
        """Show the picture with the present sliders and caption."""
        frame = self._picture
        if self.trackbars:
            frame = with_trackbars(as_bgr_bytes(frame), self.trackbars.values())
        if frame.size > 0:
            black, white = black_and_white(frame)
            screen = self.renewed_screen()
            screen.show(frame, bgr=True, vmin=black, vmax=white, caption=self.caption)

    def close(self) -> None:
        """Close it, also from within one of its callbacks."""
        self.actions.clear()
        self.trackbars.clear()
        self._picture = self._picture[:0]
        super().close()

    def act_until_key(self) -> int | None:
        """Pass the mouse on, and return the next key. What came behind it waits for its turn."""
        while self.actions:
            action = self.actions.popleft()
            if action.kind == "key down":
                if (code := key_code(action.key)) is not None:
                    return code
            elif action.kind != "key up":
                self._handle_mouse(action)
        return None

    def _handle_mouse(self, action: Action) -> None:
        if action.kind == "button down" and action.key == "mouse1":
            self._dragged = self._trackbar_at(action.y)
        if self._dragged is not None:
            self._drag(self._dragged, action)
        elif action.kind == "wheel" and (trackbar := self._trackbar_at(action.y)):
            # A long range has more values than the track has pixels.
            trackbar.move_to(trackbar.value + (1 if action.key == "wheelup" else -1))
            self.redraw()
        else:
            self._call_back(action)

    def _drag(self, trackbar: Trackbar, action: Action) -> None:
        if "mouse1" not in action.held:
            self._dragged = None
        trackbar.drag_to(action.x, self.size[0])
        self.redraw()

    def _trackbar_at(self, y: int) -> Trackbar | None:
        row = (y - self.size[1]) // ROW_HEIGHT
        trackbars = list(self.trackbars.values())
        return trackbars[row] if 0 <= row < len(trackbars) else None

    def _call_back(self, action: Action) -> None:
        # Callbacks look the pixel up, so it must lie within the picture.
        width, height = self.size
        x = min(action.x, width - 1)
        y = min(action.y, height - 1)
        is_drag = action.kind == "button up" or (
            action.kind == "move" and "mouse1" in action.held
        )
        is_beside_picture = (x, y) != (action.x, action.y)
        if self.on_mouse is None or height == 0 or (is_beside_picture and not is_drag):
            return
        for event in mouse_events(action):
            self.on_mouse(event, x, y, mouse_flags(action), self.mouse_param)
