"""Turns whatever a program calls a picture into a frame that the command reads.

That takes two steps, as on film. `Camera.snap` only checks the picture and copies it, because the
caller is waiting. `Snapshot.develop` does the rest later, and only for the frames that get shown.

No library is imported before a picture needs it.
"""

from .camera import Camera
from .look import Look
from .snapshot import Snapshot

__all__ = ["Camera", "Look", "Snapshot"]
