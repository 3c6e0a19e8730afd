"""Turns an array's values into colours."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .colormaps import NO_VALUE, Colormap
from .exposure import Exposure, Kind, Range
from .frames import netpbm
from .look import CheckedLook
from .snapshot import Parts

Array = NDArray[Any]

# float32 is twice as quick as float64, and can scale ranges between these sizes.
_FLOAT32_SMALLEST = 1e-30
_FLOAT32_LARGEST = 1e30


def develop_array(
    pixels: Array, hidden: Array | None, look: CheckedLook, exposure: Exposure
) -> Parts:
    """Make a frame of rows, columns and channels, of which `hidden` marks those without a value."""
    # This holds for the present thread alone.
    with np.errstate(all="ignore"):
        colours = _colours(pixels, hidden, look, exposure)
    height, width, _ = colours.shape
    return netpbm(width, height, _packed(colours).reshape(-1).data)


def _colours(
    pixels: Array, hidden: Array | None, look: CheckedLook, exposure: Exposure
) -> Array:
    if pixels.dtype.kind == "c":
        pixels = np.abs(pixels)
    has_alpha = pixels.shape[2] in (2, 4)
    values = pixels[:, :, :-1] if has_alpha else pixels
    if look.bgr:
        values = values[:, :, ::-1]
    missing = _missing_pixels(pixels, hidden)

    colormap = look.colormap if values.shape[2] == 1 else None
    if colormap is None:
        colours = _brightness(values, missing, look, exposure)
    else:
        colours = _mapped(values, missing, colormap, look, exposure)
    if has_alpha:
        colours = _on_white(colours, pixels[:, :, -1:])
    if missing is not None:
        colours = np.broadcast_to(colours, (*missing.shape, 3)).copy()
        colours[missing] = tuple(NO_VALUE if colormap is None else colormap.no_value)
    return colours


def _missing_pixels(pixels: Array, hidden: Array | None) -> Array | None:
    """Mark the pixels that are NaN or masked, if there are any."""
    if pixels.dtype.kind == "f":
        hidden = np.isnan(pixels) if hidden is None else np.isnan(pixels) | hidden
    if hidden is None or not hidden.any():
        return None
    return np.asarray(hidden.any(axis=2))


def _brightness(
    values: Array, missing: Array | None, look: CheckedLook, exposure: Exposure
) -> Array:
    shown = _range(values, missing, look, exposure)
    if values.dtype == np.uint8 and shown == (0, 255):
        return values
    levels = _fractions(values, shown)
    levels *= 255
    return np.asarray(np.rint(levels, out=levels).astype(np.uint8))


def _mapped(
    values: Array,
    missing: Array | None,
    colormap: Colormap,
    look: CheckedLook,
    exposure: Exposure,
) -> Array:
    table = np.frombuffer(colormap.colours, np.uint8).reshape(-1, 3)
    if colormap.is_for_labels and values.dtype.kind != "f" and not look.has_limit:
        places = values.astype(np.intp) % len(table)
    else:
        fractions = _fractions(values, _range(values, missing, look, exposure))
        places = (fractions * len(table)).astype(np.intp)
    return np.asarray(table.take(places[:, :, 0], axis=0, mode="clip"))


def _range(
    values: Array, missing: Array | None, look: CheckedLook, exposure: Exposure
) -> Range:
    kind = Kind(
        is_byte=values.dtype == np.uint8,
        is_whole=values.dtype.kind != "f",
        is_colour=values.shape[2] == 3,
    )
    return exposure.choose(kind, look, lambda: _extremes(values, missing))


def _extremes(values: Array, missing: Array | None) -> Range | None:
    """Return the least and the greatest finite value."""
    if missing is not None:
        values = values[~missing]
    if values.size == 0:
        return None
    extremes = Range(float(values.min()), float(values.max()))
    if np.isfinite(extremes).all():
        return extremes
    doubles = values.astype(np.float64)
    return _extremes(doubles[np.isfinite(doubles)], None)


def _fractions(values: Array, shown: Range) -> Array:
    """Return a new array that says where each value lies in the range, from 0 to 1."""
    if shown.spread == 0:
        return np.asarray(
            0.5 + 0.5 * (values > shown.high) - 0.5 * (values < shown.low)
        )
    suits_float32 = (
        np.can_cast(values.dtype, np.float32)
        and shown.spread > _FLOAT32_SMALLEST
        and max(-shown.low, shown.high) < _FLOAT32_LARGEST
    )
    fractions: Array = values.astype(np.float32 if suits_float32 else np.float64)
    if np.isinf(shown.spread):
        # The ends are too far apart even for float64, but their halves are not.
        return _fractions(fractions / 2, Range(shown.low / 2, shown.high / 2))
    fractions -= shown.low
    fractions /= shown.spread
    return np.asarray(np.clip(fractions, 0, 1, out=fractions))


def _on_white(colours: Array, alpha: Array) -> Array:
    """Show transparency as the command does for a PNG."""
    opaque = _opaque_value(alpha)
    if alpha.min() >= opaque:
        return colours
    ink = (255 - colours) * _fractions(alpha, Range(0, opaque))
    return np.asarray(255 - np.rint(ink).astype(np.uint8))


def _opaque_value(alpha: Array) -> int:
    if alpha.dtype == np.uint8:
        return 255
    extremes = _extremes(alpha, None)
    # Resampling leaves values a little above the true top, so each step has room to spare.
    if extremes is None or extremes.high < 2:
        return 1
    return 255 if extremes.high < 512 else 65535


def _packed(colours: Array) -> Array:
    """Lay the bytes out row by row, without gaps."""
    if colours.flags.c_contiguous:
        return colours
    packed = np.empty(colours.shape, np.uint8)
    # numpy is several times quicker over whole channels than over pixels of three bytes.
    for channel in range(colours.shape[2]):
        packed[:, :, channel] = colours[:, :, channel]
    return packed
