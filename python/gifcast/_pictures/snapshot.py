"""A picture as it was at one moment."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Union

Parts = Sequence[Union[bytes, memoryview]]


class Snapshot:
    """A private copy of a picture, and the way to make a frame of it."""

    def __init__(
        self,
        nbytes: int,
        develop: Callable[[], Parts],
        give_back: Callable[[], None] | None = None,
    ) -> None:
        self.nbytes = nbytes
        self._develop = develop
        self._give_back = give_back

    def develop(self) -> Parts:
        """Return the parts of one image file. They are valid until `release`.

        The snapshots of one camera must be developed one at a time, oldest first.
        """
        return self._develop()

    def release(self) -> None:
        """Let a later snapshot use this one's memory."""
        give_back = self._give_back
        self._give_back = None
        if give_back is not None:
            give_back()
