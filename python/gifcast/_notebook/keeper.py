"""The thread that keeps the stills up to date, so that the program doesn't wait for them."""

from __future__ import annotations

import contextlib
import threading
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from .._child import ANSWER_TIME, wait_until

if TYPE_CHECKING:
    from .output import Output

# The seconds between two stills. They are further apart if they are large.
LEAST_PAUSE = 1
BYTES_A_SECOND = 200_000


class Keeper:
    def __init__(self) -> None:
        self._outputs: list[Output] = []
        # Each of these asks for a round at once, and is set after it.
        self._wishes: SimpleQueue[threading.Event] = SimpleQueue()
        threading.Thread(target=self._work, name="gifcast", daemon=True).start()

    def look_after(self, output: Output) -> None:
        self._outputs.append(output)
        self._wishes.put(threading.Event())

    def catch_up(self) -> None:
        """Waits until every still has the last frame that was shown so far."""
        done = threading.Event()
        self._wishes.put(done)
        wait_until(done.is_set, ANSWER_TIME)

    def _work(self) -> None:
        sent_bytes = 0
        while True:
            pause = max(LEAST_PAUSE, sent_bytes / BYTES_A_SECOND)
            wishes = self._wait_for_wishes(pause)
            sent_bytes = sum(self._refresh(output) for output in list(self._outputs))
            for wish in wishes:
                wish.set()

    def _wait_for_wishes(self, seconds: float) -> list[threading.Event]:
        wishes = []
        with contextlib.suppress(Empty):
            wishes.append(self._wishes.get(timeout=seconds))
            while True:
                wishes.append(self._wishes.get_nowait())
        return wishes

    def _refresh(self, output: Output) -> int:
        sent_bytes = 0
        # A server may end at any moment, and the other pictures must go on.
        with contextlib.suppress(Exception):
            sent_bytes = output.refresh()
            if output.is_retired:
                self._outputs.remove(output)
                output.take_frame_away()
        return sent_bytes
