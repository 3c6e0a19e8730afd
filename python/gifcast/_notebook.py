"""Shows a screen under a notebook's cell."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._screen import Screen


def is_active() -> bool:
    """Is this a notebook's kernel? Then no link is printed, because it would be saved."""
    return "ipykernel" in sys.modules


def server_options(options: dict[str, object]) -> dict[str, object]:
    """The options that a server needs here."""
    return options


def display(screen: Screen) -> None:
    """Is called with every frame."""
