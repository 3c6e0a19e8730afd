"""Carries frames and requests from the program's threads to the server.

The program's side takes no lock, and each of its steps is one that Python does whole. So an
interrupt can come at any moment, and a thread of its own does all the writing.
"""

from __future__ import annotations

import contextlib
import json
import time
from collections import deque
from collections.abc import Sequence
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING, NamedTuple

from ._pictures.exposure import SECONDS_OF_FAINTNESS
from ._say import say

if TYPE_CHECKING:
    from ._pictures import Camera, Snapshot

# The Python that comes with macOS has no clock for one thread.
_thread_time = getattr(time, "thread_time", time.perf_counter)

# No display shows more than this many frames a second.
MAX_RATE = 60

# The thread rests this many times as long as it has worked, and leaves that time to the program.
REST_FACTOR = 2

# A recording may be behind by this many bytes before the program has to wait for it.
MAX_BACKLOG = 64 << 20

# What a letter counts as at least.
LEAST_SIZE = 64 << 10


class Letter(NamedTuple):
    request: dict[str, object]
    snapshot: Snapshot | None = None
    camera: Camera | None = None

    def release(self) -> None:
        if self.snapshot:
            self.snapshot.release()


class Outbox:
    def __init__(self) -> None:
        self._in_order: deque[Letter] = deque()
        self._newest_frames: dict[int, Letter] = {}
        # Frames that get a range of their own if they stay the last, and when.
        self._faint_frames: dict[int, tuple[float, Letter]] = {}
        self._bell: SimpleQueue[None] = SimpleQueue()
        self._is_closing = False
        self._is_closed = False
        self._last_complaint = ""

    def send(self, letter: Letter) -> None:
        """Sends it after those before it, and never leaves it out."""
        size = max(letter.snapshot.nbytes if letter.snapshot else 0, LEAST_SIZE)
        while len(self._in_order) * size > MAX_BACKLOG and not self._is_closed:
            time.sleep(0.002)
        if not self._is_closed:
            self._in_order.append(letter)
            self._ring()

    def send_newest(self, screen: int, frame: Letter) -> None:
        """Sends a frame, unless that screen has a newer one by the time that it is its turn."""
        older = self._newest_frames.pop(screen, None)
        self._newest_frames[screen] = frame
        self._ring()
        if older:
            older.release()

    def forget(self, screen: int) -> None:
        self._newest_frames.pop(screen, None)

    def close(self) -> None:
        """Lets the thread end once all has been written."""
        self._is_closing = True
        self._ring()

    def _ring(self) -> None:
        if self._bell.empty():
            self._bell.put(None)

    def write_all_to(self, pipe: IO[bytes]) -> None:
        """Runs until it is closed, or the pipe breaks."""
        try:
            while True:
                self._wait_for_work()
                is_last_round = self._is_closing
                start, cpu_start = time.monotonic(), _thread_time()
                had_frames = self._write_round(pipe)
                if is_last_round:
                    return
                if had_frames:
                    until_next = start + 1 / MAX_RATE - time.monotonic()
                    rest = REST_FACTOR * (_thread_time() - cpu_start)
                    time.sleep(min(max(until_next, rest), 1))
        finally:
            self._is_closed = True
            self._in_order.clear()

    def _wait_for_work(self) -> None:
        with contextlib.suppress(Empty):
            self._bell.get(timeout=0.2 if self._faint_frames else None)
        for screen, (due, frame) in list(self._faint_frames.items()):
            if time.monotonic() > due:
                del self._faint_frames[screen]
                self._newest_frames.setdefault(screen, frame._replace(camera=None))

    def _write_round(self, pipe: IO[bytes]) -> bool:
        """Returns whether there were frames that could have been left out."""
        # Looking at the frames first makes sure that their screens have been opened.
        screens = list(self._newest_frames)
        for _ in range(len(self._in_order)):
            letter = self._in_order.popleft()
            self._write(letter, pipe)
            letter.release()
        for screen in screens:
            if frame := self._newest_frames.pop(screen, None):
                self._write(frame, pipe)
                self._faint_frames.pop(screen, None)
                if frame.camera and frame.camera.has_faint_frame:
                    self._faint_frames[screen] = (
                        time.monotonic() + SECONDS_OF_FAINTNESS,
                        frame,
                    )
                else:
                    frame.release()
        return bool(screens)

    def _write(self, letter: Letter, pipe: IO[bytes]) -> None:
        parts = self._develop(letter.snapshot) if letter.snapshot else []
        if parts is not None:
            line = json.dumps([letter.request, sum(len(part) for part in parts)]) + "\n"
            for part in (line.encode(), *parts):
                rest = memoryview(part)
                while rest:
                    rest = rest[pipe.write(rest) :]

    def _develop(self, snapshot: Snapshot) -> Sequence[bytes | memoryview] | None:
        try:
            return snapshot.develop()
        except Exception as error:  # noqa: BLE001 - One bad frame must not end all later ones.
            if str(error) != self._last_complaint:
                self._last_complaint = str(error)
                say(f"warning: a picture can't be shown: {error}")
            return None
