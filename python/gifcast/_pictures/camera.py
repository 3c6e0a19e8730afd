"""Finds out what kind of picture it was given."""

from __future__ import annotations

import io
import sys
from typing import Any

from .buffers import Buffers
from .encoded import snap_encoded
from .exposure import Exposure
from .look import CheckedLook, Look, check_look
from .snapshot import Snapshot
from .tensors import as_array, is_array_like


class Camera:
    """Takes the snapshots of one screen, and remembers the range of its values."""

    def __init__(self) -> None:
        self._buffers = Buffers()
        self._exposure = Exposure()

    @property
    def has_faint_frame(self) -> bool:
        """Should the last snapshot be developed again, if no other comes for a while?"""
        return self._exposure.is_waiting_to_start_afresh

    def snap(self, image: object, look: Look) -> Snapshot:
        """Copy a picture, from any thread.

        Raises `TypeError` or `ValueError` for what is no picture, and for a senseless look.
        """
        checked = check_look(look)
        if _is_a(image, "numpy", "ndarray"):
            return self._snap_array(image, checked)
        if isinstance(image, io.BytesIO):
            return snap_encoded(image.getvalue())
        if (
            isinstance(image, (bytes, bytearray, memoryview))
            and getattr(image, "ndim", 1) == 1
        ):
            return snap_encoded(bytes(image))
        if _is_a(image, "PIL.Image", "Image"):
            from .pillow import snap_pillow

            return snap_pillow(image, checked, self._exposure)
        if _is_a(image, "pygame", "Surface"):
            from .surfaces import snap_surface

            return snap_surface(image, checked, self._exposure)
        figure = _figure_of(image)
        if figure is not None:
            from .figures import draw_figure

            # A figure has its colours already.
            return self._snap_array(draw_figure(figure), CheckedLook())
        if is_array_like(image):
            return self._snap_array(as_array(image), checked)
        raise TypeError(_why_not(image))

    def _snap_array(self, array: Any, look: CheckedLook) -> Snapshot:
        from .arrays import snap_array

        return snap_array(array, look, self._exposure, self._buffers)


def _is_a(thing: object, module: str, class_name: str) -> bool:
    """`isinstance` without an import: nothing comes from a library that isn't loaded."""
    kind = getattr(sys.modules.get(module), class_name, None)
    return isinstance(kind, type) and isinstance(thing, kind)


def _figure_of(thing: object) -> Any:
    """Axes, artists, canvases and seaborn's grids all name their figure."""
    for _ in ("the thing", "its figure or subfigure", "the whole figure"):
        if _is_a(thing, "matplotlib.figure", "Figure"):
            return thing
        thing = getattr(thing, "figure", None)
    return None


def _why_not(thing: object) -> str:
    complaint = f"a value of type {type(thing).__name__} is no picture"
    if thing is None:
        return f"{complaint}: did reading the file or the camera fail?"
    if isinstance(thing, str) or hasattr(thing, "__fspath__"):
        return f"{complaint}: to show a file, pass pathlib.Path(name).read_bytes()"
    return (
        f"{complaint}: pass an array, a tensor, a Pillow image, a matplotlib figure, "
        "a pygame surface, or the bytes of a PNG, JPEG or Netpbm file"
    )
