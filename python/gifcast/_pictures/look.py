"""How the caller wants values to become colours."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from .colormaps import Colormap, find_colormap


class Look(NamedTuple):
    """The options of `show` that bear on colours, as the caller gave them."""

    bgr: bool = False
    vmin: float | None = None
    vmax: float | None = None
    cmap: object = None


class CheckedLook(NamedTuple):
    """A look that makes sense, in values that the caller can no longer change."""

    bgr: bool = False
    vmin: float | None = None
    vmax: float | None = None
    colormap: Colormap | None = None

    @property
    def has_limit(self) -> bool:
        """Whether the caller has chosen an end of the range."""
        return self.vmin is not None or self.vmax is not None


def check_look(look: Look) -> CheckedLook:
    """Raise `TypeError` or `ValueError` now, while the caller can still hear of it."""
    vmin = _limit("vmin", look.vmin)
    vmax = _limit("vmax", look.vmax)
    # Equal limits are fine: `vmin=a.min(), vmax=a.max()` gives them for a blank picture.
    if vmin is not None and vmax is not None and vmin > vmax:
        raise ValueError(f"vmin ({vmin:g}) must not be above vmax ({vmax:g})")
    colormap = None if look.cmap is None else find_colormap(look.cmap)
    return CheckedLook(bool(look.bgr), vmin, vmax, colormap)


def _limit(name: str, given: Any) -> float | None:
    if given is None:
        return None
    complaint = f"{name} must be one number, not this {type(given).__name__}"
    if isinstance(given, (str, bytes)):
        raise TypeError(complaint)
    try:
        number = float(given.item() if hasattr(given, "item") else given)
    except (TypeError, ValueError, OverflowError, RuntimeError):
        raise TypeError(complaint) from None
    # `vmax=a.max()` is NaN once a simulation blows up, which is when one wants to see it.
    return number if math.isfinite(number) else None
