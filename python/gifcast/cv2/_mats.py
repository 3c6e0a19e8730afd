"""OpenCV's rules for showing an array."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Mat = NDArray[Any]


def copy_of(mat: Any) -> Mat:
    """Return a copy with rows, columns and one or three channels."""
    if isinstance(mat, cv2.UMat):
        mat = mat.get()
    elif hasattr(mat, "download"):
        mat = mat.download()
    if not isinstance(mat, np.ndarray):
        advice = ": did reading the file or the camera fail?" if mat is None else ""
        raise cv2.error(f"imshow needs an array, and got {type(mat).__name__}{advice}")
    # OpenCV takes a list of numbers for a column.
    pixels = mat.reshape(*mat.shape, *[1] * (3 - mat.ndim))
    is_picture = pixels.ndim == 3 and pixels.shape[2] in (1, 3, 4) and pixels.size > 0
    if not is_picture or pixels.dtype.kind not in "biuf":
        raise cv2.error(
            f"imshow can't show an array of {mat.dtype} with shape {mat.shape}"
        )
    # OpenCV ignores transparency.
    return pixels.copy()[:, :, :3]


def black_and_white(mat: Mat) -> tuple[int, int]:
    """Return the values for black and for white, which go by the type alone."""
    if mat.dtype.kind in "bf":
        return 0, 1
    if mat.itemsize > 2:
        # OpenCV refuses these. They mostly come from sums of bytes.
        return 0, 255
    limits = np.iinfo(mat.dtype)
    return limits.min, limits.max


def as_bgr_bytes(mat: Mat) -> Mat:
    """Return a new picture that looks the same, and can be drawn on in colour."""
    if mat.dtype != np.uint8:
        black, white = black_and_white(mat)
        values = np.nan_to_num(np.clip(mat.astype(np.float64), black, white))
        mat = np.rint((values - black) * (255 / (white - black))).astype(np.uint8)
    return np.broadcast_to(mat, (*mat.shape[:2], 3)).copy()
