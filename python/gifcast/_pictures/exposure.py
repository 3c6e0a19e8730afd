"""Chooses which values are black and white, and holds that choice steady from frame to frame."""

from __future__ import annotations

import math
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from .look import CheckedLook


class Range(NamedTuple):
    """The values from `low` to `high`."""

    low: float
    high: float

    @property
    def spread(self) -> float:
        """The distance between the ends."""
        return self.high - self.low

    def joined(self, other: Range) -> Range:
        """Return the least range that holds both."""
        return Range(min(self.low, other.low), max(self.high, other.high))


class Kind(NamedTuple):
    """What a picture's type says about its range."""

    is_byte: bool
    is_whole: bool
    is_colour: bool


_UNIT = Range(0, 1)
_BYTE = Range(0, 255)
_USUAL_FOR_FLOATS = (_UNIT, Range(-1, 1), _BYTE)
_USUAL_FOR_WHOLE_NUMBERS = tuple(
    Range(0, 2**bits - 1) for bits in (1, 8, 10, 12, 14, 16)
)

# Filters and networks overshoot a usual range a little. Up to this share is cut off.
_OVERSHOOT = 0.1
# The share of a usual range that values must cover, or for colours reach, to be taken for it.
_ENOUGH_FOR_GREY = 1 / 4
_ENOUGH_FOR_COLOUR = 1 / 16
# A frame that covers less than these shares of what was seen is faint, or can't be made out.
_FAINT = 1 / 8
_INVISIBLE = 1 / 128
SECONDS_OF_FAINTNESS = 2.0
_SECONDS_BETWEEN_SUDDEN_CHANGES = 60.0


class Exposure:
    """The range of one screen.

    Scaling each frame by its own extremes would flicker. So the range covers all values seen so
    far, and starts afresh only when the frames have become too faint to read.
    """

    def __init__(self) -> None:
        self._kind: Kind | None = None
        self._seen: Range | None = None
        self._was_faint = False
        self._last_clear_frame = -math.inf
        self._last_fresh_start = -math.inf
        self._has_seen_bright_bytes = False

    @property
    def is_waiting_to_start_afresh(self) -> bool:
        """Would the last frame get a range of its own if it came again in a few seconds?"""
        return self._was_faint

    def choose(
        self, kind: Kind, look: CheckedLook, measure: Callable[[], Range | None]
    ) -> Range:
        """Return the range for the next frame. `measure` finds its finite extremes, if needed."""
        if look.vmin is not None and look.vmax is not None:
            return Range(look.vmin, look.vmax)
        if kind.is_byte and kind.is_colour:
            low, high = _BYTE
        elif kind.is_byte and look.colormap is None:
            low, high = self._for_grey_bytes(measure)
        else:
            low, high = self._for_values(kind, measure())
        # Where all values lie beyond the caller's limit, the other end must get out of the way.
        if look.vmin is not None:
            return Range(look.vmin, high if high > look.vmin else look.vmin + 1)
        if look.vmax is not None:
            return Range(low if low < look.vmax else look.vmax - 1, look.vmax)
        return Range(low, high)

    def _for_grey_bytes(self, measure: Callable[[], Range | None]) -> Range:
        """Bytes are shown as they are, except for a mask of zeros and ones."""
        if self._has_seen_bright_bytes:
            return _BYTE
        extremes = measure() or Range(0, 0)
        self._has_seen_bright_bytes = extremes.high > 1
        is_mask = extremes == _UNIT or (self._seen == _UNIT and extremes.high <= 1)
        if not is_mask:
            return _BYTE
        self._seen = _UNIT
        return _UNIT

    def _for_values(self, kind: Kind, extremes: Range | None) -> Range:
        if kind != self._kind:
            self._kind = kind
            self._seen = None
        if extremes is None:
            return _UNIT
        if extremes.spread == 0:
            # A blank frame says nothing about the frames to come.
            return _fitted(kind, extremes.joined(self._seen or extremes))
        self._seen = self._seen_with(extremes)
        return _fitted(kind, self._seen)

    def _seen_with(self, extremes: Range) -> Range:
        now = monotonic()
        seen = extremes.joined(self._seen or extremes)
        is_faint = extremes.spread < _FAINT * seen.spread
        stayed_faint = is_faint and now - self._last_clear_frame > SECONDS_OF_FAINTNESS
        # A sudden drop is other data, and may be the last frame. Drops that recur are outliers.
        dropped = (
            extremes.spread < _INVISIBLE * seen.spread
            and not self._was_faint
            and now - self._last_fresh_start > _SECONDS_BETWEEN_SUDDEN_CHANGES
        )
        if stayed_faint or dropped:
            self._last_fresh_start = now
            seen = extremes
            is_faint = False
        if not is_faint:
            self._last_clear_frame = now
        self._was_faint = is_faint
        return seen


def _fitted(kind: Kind, seen: Range) -> Range:
    """Return the usual range that these values seem to be meant for, or else their own."""
    overshoot = 0 if kind.is_whole else _OVERSHOOT
    for usual in _USUAL_FOR_WHOLE_NUMBERS if kind.is_whole else _USUAL_FOR_FLOATS:
        margin = overshoot * min(seen.spread, usual.spread)
        if usual.low - margin <= seen.low and seen.high <= usual.high + margin:
            return usual if _makes_use_of(usual, seen, kind) else seen
    return seen


def _makes_use_of(usual: Range, seen: Range, kind: Kind) -> bool:
    if seen.spread == 0:
        return True
    # Stretching a pale or dark photograph would change its colours.
    if kind.is_colour and usual.low == 0:
        return seen.high >= _ENOUGH_FOR_COLOUR * usual.high
    return seen.spread >= _ENOUGH_FOR_GREY * usual.spread
