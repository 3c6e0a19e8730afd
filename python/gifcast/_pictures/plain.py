"""Applies a look in plain Python, so that Pillow and pygame don't need numpy."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from .colormaps import NO_VALUE
from .exposure import Exposure, Kind, Range
from .look import CheckedLook


def develop_rgb(pixels: bytes, look: CheckedLook, exposure: Exposure) -> bytes:
    """Take and return three bytes a pixel."""
    if look.has_limit:
        kind = Kind(is_byte=True, is_whole=True, is_colour=True)
        shown = exposure.choose(kind, look, lambda: _extremes(pixels))
        pixels = pixels.translate(bytes(_level(value, shown) for value in range(256)))
    if look.bgr:
        return _interleaved(pixels[2::3], pixels[1::3], pixels[0::3])
    return pixels


def develop_grey_bytes(pixels: bytes, look: CheckedLook, exposure: Exposure) -> bytes:
    """Take one byte a pixel, and return one, or three with a colour map."""
    kind = Kind(is_byte=True, is_whole=True, is_colour=False)
    present = (value for value in range(256) if value in pixels)
    shown = exposure.choose(kind, look, lambda: _extremes(present))
    table = b"".join(_colour(value, shown, kind, look) for value in range(256))
    reds = pixels.translate(table[0::3])
    if look.colormap is None:
        return reds
    return _interleaved(
        reds, pixels.translate(table[1::3]), pixels.translate(table[2::3])
    )


def develop_grey_numbers(
    values: Sequence[float], kind: Kind, look: CheckedLook, exposure: Exposure
) -> bytes:
    """Take one number a pixel, and return three bytes for each. This is slow."""
    shown = exposure.choose(kind, look, lambda: _extremes(values))
    return b"".join(_colour(value, shown, kind, look) for value in values)


def _extremes(values: Iterable[float]) -> Range | None:
    finite = [value for value in values if math.isfinite(value)]
    return Range(min(finite), max(finite)) if finite else None


def _colour(value: float, shown: Range, kind: Kind, look: CheckedLook) -> bytes:
    colormap = look.colormap
    if math.isnan(value):
        return NO_VALUE if colormap is None else colormap.no_value
    if colormap is None:
        return bytes([_level(value, shown)]) * 3
    steps = len(colormap.colours) // 3
    if colormap.is_for_labels and kind.is_whole and not look.has_limit:
        return colormap.colour(int(value) % steps)
    return colormap.colour(min(int(_fraction(value, shown) * steps), steps - 1))


def _level(value: float, shown: Range) -> int:
    return round(255 * _fraction(value, shown))


def _fraction(value: float, shown: Range) -> float:
    if value < shown.low:
        return 0
    if value > shown.high:
        return 1
    return (value - shown.low) / shown.spread if shown.spread else 0.5


def _interleaved(reds: bytes, greens: bytes, blues: bytes) -> bytes:
    pixels = bytearray(3 * len(reds))
    pixels[0::3] = reds
    pixels[1::3] = greens
    pixels[2::3] = blues
    return bytes(pixels)
