"""Checks image files that are already encoded.

The command decodes them later, when the caller can no longer be told that one is cut short.
"""

from __future__ import annotations

import re
import struct

from .frames import check_size
from .snapshot import Snapshot

_PNG_START = b"\x89PNG\r\n\x1a\n"
# A chunk has its length and name before it, and a checksum behind it.
_PNG_CHUNK_OVERHEAD = 12
_JPEG_START = b"\xff\xd8\xff"
_JPEG_END = b"\xff\xd9"
_JPEG_SCAN = 0xDA
_JPEG_SIZE_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_NETPBM_START = re.compile(rb"P[1-6][\s#]")
_NETPBM_NUMBER = re.compile(rb"(?:\s|#[^\r\n]*[\r\n])+(\d{1,9})")
_NETPBM_COMMENT = re.compile(rb"#[^\r\n]*")


def is_encoded(start: bytes) -> bool:
    """Whether these first eight bytes are those of a file that the command reads."""
    return start.startswith((_PNG_START, _JPEG_START)) or bool(
        _NETPBM_START.match(start)
    )


def snap_encoded(file: bytes) -> Snapshot:
    """Take one whole PNG, JPEG or Netpbm file."""
    if not is_encoded(file):
        raise ValueError(
            f"these {len(file)} bytes, which start with {file[:8]!r}, are no PNG, JPEG or Netpbm "
            "file: open other formats with Pillow, and give bare pixels a shape with numpy"
        )
    try:
        if file.startswith(_PNG_START):
            frame = _whole_png(file)
        elif file.startswith(_JPEG_START):
            frame = _whole_jpeg(file)
        else:
            frame = _whole_netpbm(file)
    except (EOFError, struct.error):
        raise ValueError(
            f"these {len(file)} bytes are only a part of an image file"
        ) from None
    return Snapshot(len(frame), lambda: [frame])


def _whole_png(file: bytes) -> bytes:
    width, height = struct.unpack_from(">II", file, 16)
    check_size(width, height, "this PNG")
    end = len(_PNG_START)
    chunk_name = b""
    while chunk_name != b"IEND":
        length, chunk_name = struct.unpack_from(">I4s", file, end)
        end += length + _PNG_CHUNK_OVERHEAD
    if end > len(file):
        raise EOFError
    return file[:end]


def _whole_jpeg(file: bytes) -> bytes:
    # Going from segment to segment passes over a thumbnail, which has a size and an end of its own.
    place = 2
    marker = 0
    while marker != _JPEG_SCAN:
        lead, marker, length = struct.unpack_from(">BBH", file, place)
        if lead != 0xFF or marker == 0xFF:
            place += 1
            marker = 0
            continue
        if marker in _JPEG_SIZE_MARKERS:
            height, width = struct.unpack_from(">HH", file, place + 5)
            check_size(width, height, "this JPEG")
        place += 2 + length
    end = file.find(_JPEG_END, place)
    if end < 0:
        raise EOFError
    return file[: end + len(_JPEG_END)]


def _whole_netpbm(file: bytes) -> bytes:
    magic = file[:2]
    is_bitmap = magic in (b"P1", b"P4")
    width, place = _netpbm_number(file, 2)
    height, place = _netpbm_number(file, place)
    maximum, place = (1, place) if is_bitmap else _netpbm_number(file, place)
    check_size(width, height, "this Netpbm file")
    values = width * height * (3 if magic in (b"P3", b"P6") else 1)

    if magic in (b"P1", b"P2", b"P3"):
        words = _NETPBM_COMMENT.sub(b"", file[place:]).split()
        found = sum(map(len, words)) if is_bitmap else len(words)
        if found < values:
            raise EOFError
        # Only white space tells the command that the last number has ended.
        return file + b"\n"

    size = (
        (width + 7) // 8 * height if is_bitmap else values * (2 if maximum > 255 else 1)
    )
    ends_in_crlf = file.startswith(b"\r\n", place) and len(file) >= place + 2 + size
    start = place + (2 if ends_in_crlf else 1)
    if len(file) < start + size:
        raise EOFError
    return file[:place] + b"\n" + file[start : start + size]


def _netpbm_number(file: bytes, place: int) -> tuple[int, int]:
    """Return the header's next number, and the place behind it."""
    match = _NETPBM_NUMBER.match(file, place)
    if match is None:
        raise EOFError
    return int(match[1]), match.end()
