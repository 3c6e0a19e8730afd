"""What the command takes as a frame."""

from __future__ import annotations

from .snapshot import Parts

_LONGEST_SIDE = 16384
_MOST_PIXELS = 128_000_000


def check_size(width: int, height: int, what: str) -> None:
    """Refuse a picture that is empty, or too large for the command."""
    if width < 1 or height < 1:
        raise ValueError(f"{what} has no pixels")
    if max(width, height) > _LONGEST_SIDE or width * height > _MOST_PIXELS:
        raise ValueError(
            f"{what} is too large: it is {width}x{height}, and the limit is "
            f"{_LONGEST_SIDE} a side and {_MOST_PIXELS // 1_000_000} million pixels"
        )


def netpbm(width: int, height: int, pixels: bytes | memoryview) -> Parts:
    """Put a header before rows of pixels, which have one byte each or three."""
    is_grey = len(pixels) == width * height
    magic = "P5" if is_grey else "P6"
    return [f"{magic}\n{width} {height}\n255\n".encode(), pixels]
