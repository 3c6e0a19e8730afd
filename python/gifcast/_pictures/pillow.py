"""Pillow's images, of every mode."""

from __future__ import annotations

import sys
from array import array
from typing import Any

from PIL import Image

from .exposure import Exposure, Kind
from .frames import check_size, netpbm
from .look import CheckedLook
from .plain import develop_grey_bytes, develop_grey_numbers, develop_rgb
from .snapshot import Parts, Snapshot

_MOST_BYTES_A_PIXEL = 4
# Pillow converts these modes only to one other.
_DETOURS = {"La": "LA", "RGBa": "RGBA"}


def snap_pillow(image: Any, look: CheckedLook, exposure: Exposure) -> Snapshot:
    """Copy an image in its own mode."""
    width, height = image.size
    check_size(width, height, f"a Pillow image of size {image.size}")
    try:
        copy = image.copy()
    except OSError as error:
        # Pillow reads a file only when its pixels are first needed.
        raise ValueError(f"this Pillow image can't be read: {error}") from error
    return Snapshot(
        width * height * _MOST_BYTES_A_PIXEL, lambda: _develop(copy, look, exposure)
    )


def _develop(image: Image.Image, look: CheckedLook, exposure: Exposure) -> Parts:
    if image.mode == "F" or image.mode.startswith("I"):
        return _develop_numbers(image, look, exposure)
    if image.mode in _DETOURS:
        image = image.convert(_DETOURS[image.mode])
    if image.mode in ("1", "L", "LA"):
        pixels = develop_grey_bytes(image.convert("L").tobytes(), look, exposure)
    else:
        pixels = develop_rgb(_without_alpha(image).tobytes(), look, exposure)
    if image.mode in ("LA", "PA", "RGBA", "P") or "transparency" in image.info:
        pixels = _on_white(pixels, image.convert("RGBA").getchannel("A"))
    return netpbm(image.width, image.height, pixels)


def _without_alpha(image: Image.Image) -> Image.Image:
    if image.mode == "P":
        # Going straight to RGB warns if the palette has transparency.
        image = image.convert("RGBA")
    return image if image.mode == "RGB" else image.convert("RGB")


def _on_white(pixels: bytes, alpha: Image.Image) -> bytes:
    mode = "L" if len(pixels) == alpha.width * alpha.height else "RGB"
    paper = Image.new(mode, alpha.size, "white")
    paper.paste(Image.frombytes(mode, alpha.size, pixels), mask=alpha)
    return paper.tobytes()


def _develop_numbers(
    image: Image.Image, look: CheckedLook, exposure: Exposure
) -> Parts:
    """Pillow would cut 16 bits, 32 bits and floats off at 255."""
    values = _numbers(image)
    try:
        import numpy as np
    except ImportError:
        kind = Kind(is_byte=False, is_whole=image.mode != "F", is_colour=False)
        pixels = develop_grey_numbers(values, kind, look, exposure)
        return netpbm(image.width, image.height, pixels)

    from .colours import develop_array

    rows = np.asarray(values).reshape(image.height, image.width, 1)
    return develop_array(rows, None, look, exposure)


def _numbers(image: Image.Image) -> array[Any]:
    if image.mode == "F":
        return array("f", image.tobytes())
    if image.mode == "I":
        return array("i", image.tobytes())
    values = array("H", image.tobytes())
    byte_order = {"I;16B": "big", "I;16N": sys.byteorder}.get(image.mode, "little")
    if byte_order != sys.byteorder:
        values.byteswap()
    return values
