"""Finds a colour map by its name in matplotlib."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import Any, NamedTuple

from .colormap_tables import TABLES

# Magenta stands out from grey, and from the common maps.
NO_VALUE = bytes((255, 0, 255))

# The size of tab20, matplotlib's largest map of distinct colours.
_MOST_LABEL_COLOURS = 20


class Colormap(NamedTuple):
    """Red, green and blue for each step from low to high, and for NaN."""

    colours: bytes
    no_value: bytes = NO_VALUE

    @property
    def is_for_labels(self) -> bool:
        """Whether it has a few distinct colours, so that label 3 should always get colour 3."""
        return len(self.colours) <= 3 * _MOST_LABEL_COLOURS

    def colour(self, place: int) -> bytes:
        """Return the colour of one step."""
        return self.colours[3 * place : 3 * place + 3]


def find_colormap(cmap: object) -> Colormap:
    """Take a name, or one of matplotlib's `Colormap` objects."""
    if isinstance(cmap, str):
        return _named(cmap)
    colors = sys.modules.get("matplotlib.colors")
    if colors is not None and isinstance(cmap, colors.Colormap):
        return _from_matplotlib(cmap)
    raise TypeError(
        f"cmap must be a name or a matplotlib Colormap, not {type(cmap).__name__}"
    )


@lru_cache(maxsize=64)
def _named(name: str) -> Colormap:
    table = TABLES.get(name.removesuffix("_r"))
    if table is None:
        return _from_matplotlib(_ask_matplotlib(name))
    forwards = Colormap(table)
    if not name.endswith("_r"):
        return forwards
    return Colormap(b"".join(forwards.colour(place) for place in reversed(range(256))))


def _ask_matplotlib(name: str) -> Any:
    try:
        from matplotlib import colormaps
    except ImportError:
        raise ValueError(
            f"cmap {name!r} is unknown: without matplotlib, there are {', '.join(TABLES)}"
        ) from None
    if name in colormaps:
        return colormaps[name]

    from difflib import get_close_matches

    guesses = get_close_matches(name, list(colormaps), n=1)
    advice = (
        f"did you mean {guesses[0]!r}?"
        if guesses
        else "the names are those of matplotlib"
    )
    raise ValueError(f"cmap {name!r} is unknown: {advice}")


def _from_matplotlib(cmap: Any) -> Colormap:
    colours = cmap(range(cmap.N), bytes=True)[:, :3].tobytes()
    *bad_colour, bad_alpha = cmap.get_bad()
    if bad_alpha == 0:
        return Colormap(colours)
    return Colormap(colours, bytes(round(255 * share) for share in bad_colour))
