"""Memory that is used again, because fresh memory costs more than the copy into it."""

from __future__ import annotations

from collections import deque

# One is being filled, one waits, and one is being written.
_MOST_SPARES = 3


class Buffers:
    """Spare buffers for any thread.

    There is no lock that an interrupt or a fork could leave held: each step on a deque is atomic.
    A buffer that never comes back is simply collected.
    """

    def __init__(self) -> None:
        self._spares: deque[bytearray] = deque(maxlen=_MOST_SPARES)

    def take(self, size: int) -> bytearray:
        """Return a buffer of this size, with any content."""
        try:
            spare = self._spares.pop()
        except IndexError:
            return bytearray(size)
        return spare if len(spare) == size else bytearray(size)

    def give_back(self, buffer: bytearray) -> None:
        """Keep a buffer that nobody reads any more."""
        self._spares.append(buffer)
