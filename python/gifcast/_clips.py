"""Saves what a picture has shown lately."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from ._say import say

if TYPE_CHECKING:
    from ._view import View

# In seconds. The server keeps no more.
MAX_CLIP = 60

# In bytes. A smaller clip that is too short has all that the picture ever showed.
LARGE_CLIP = 4_000_000


def save_clip_of(view: View, file: str | os.PathLike[str], seconds: float) -> None:
    # Only a program that saves a clip pays for importing an HTTP client.
    from ._notebook.stills import Refusal, fetch_clip, wait_for_last_frame

    path = Path(file).expanduser()
    if not 0 < seconds <= MAX_CLIP:
        raise ValueError(
            f"seconds must be above 0 and at most {MAX_CLIP}; "
            "gifcast.Screen(record=...) keeps every frame"
        )
    if path.suffix.lower() != ".gif":
        raise ValueError(f"a clip is a GIF, so {path.name!r} must end in .gif")
    if _holds_something_else(path):
        raise FileExistsError(f"{path} is no GIF, so it is not replaced")
    if view.closed:
        raise ValueError("this picture has been closed; save its clip before that")

    wait_for_last_frame(view)
    try:
        gif = fetch_clip(view._seat.wait_for_addresses().local_link, seconds)
    except Refusal as refusal:
        raise OSError(f"there is no clip: {refusal}") from None
    _replace(path, gif)
    if len(gif) > LARGE_CLIP and (length := _seconds_of(gif)) < seconds - 1:
        say(
            f"{path.name} has only {length:.0f} of {seconds:g} seconds, because no more "
            "is kept; gifcast.Screen(record=...) keeps every frame"
        )


def _seconds_of(gif: bytes) -> float:
    """Each image of a clip has a delay before it, in hundredths of a second."""
    delays = re.findall(rb"\x21\xf9\x04.(..).\x00\x2c", gif, re.DOTALL)
    return sum(int.from_bytes(delay, "little") for delay in delays) / 100


def _holds_something_else(path: Path) -> bool:
    if not path.is_file():
        return path.exists()
    with path.open("rb") as file:
        return file.read(4) not in (b"", b"GIF8")


def _replace(path: Path, content: bytes) -> None:
    """An older clip stays whole if the disk is full, or an interrupt comes."""
    target = path.resolve()
    draft = target.with_name(f".gifcast-{os.urandom(8).hex()}")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:
        # The user knows nothing of the draft.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
