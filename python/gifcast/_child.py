"""The server, which is the gifcast command as a child process.

`crates/gifcast/src/python` is the other end. A child can't crash the program, has no part in its
signals, and needs no build for each version of Python.
"""

from __future__ import annotations

import atexit
import contextlib
import itertools
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from . import _notebook
from ._command import find_command
from ._events import Inbox
from ._outbox import Letter, Outbox
from ._say import say

# How long the server may take to answer, and to end. A recording may have much to catch up on.
ANSWER_TIME = 10
ENDING_TIME = 60

WRONG_USAGE = 2


class Addresses(NamedTuple):
    url: str
    link: str
    watch_link: str
    local_link: str
    """The link that steers, as this machine reaches it."""
    overview: str | None
    """The page with all of a wall's screens."""
    advice: list[str]
    """What it takes to open these behind a hub's or an editor's proxy."""

    def announce(self, is_for_overview: bool = False) -> None:
        link = (is_for_overview and self.overview) or self.link
        if _notebook.is_in_fork_of_kernel():
            link = link.partition("?")[0]
        say(f"open {link}")
        for line in self.advice:
            say(line)


class Seat:
    """A screen's place on a server."""

    def __init__(self, child: Child, number: int) -> None:
        self.child = child
        self.number = number
        self.inbox = Inbox()
        self.addresses: Addresses | None = None

    def request(self, kind: str, **fields: object) -> dict[str, object]:
        return {"type": kind, "screen": self.number, **fields}

    def wait_for_addresses(self) -> Addresses:
        wait_until(
            lambda: self.addresses is not None or self.child.has_ended, ANSWER_TIME
        )
        if self.addresses is None:
            raise self.child.failure()
        return self.addresses


class Child:
    def __init__(
        self,
        arguments: list[str],
        environment: dict[str, str],
        tell: Callable[[str], None],
    ) -> None:
        """It starts with its first screen. `tell` gets each line of its standard error."""
        self._arguments = arguments
        self._environment = environment
        self._tell = tell
        self._right_to_run = threading.Lock()
        self.outbox = Outbox()
        self.has_ended = False
        self.is_in_fork = False
        self._seats: dict[int, Seat] = {}
        self._numbers = itertools.count()
        self._process: subprocess.Popen[bytes] | None = None
        self._has_answered = False
        self._is_closing = False
        self._early_messages: list[str] = []
        # A worker of `multiprocessing` ends without Python's own hooks, but runs these.
        workers = sys.modules.get("multiprocessing")
        if workers and workers.parent_process():
            workers.util.Finalize(None, _close_all, exitpriority=0)

    def open(self, name: str) -> Seat:
        # An interrupt comes only to the main thread, so it can't leave the child half started.
        # And by now the caller holds this object, so none can leave a server that nobody knows.
        if not self._right_to_run.locked():
            _start_thread(self._run)
        seat = Seat(self, next(self._numbers))
        self._seats[seat.number] = seat
        self.outbox.send(Letter(seat.request("open", name=name)))
        return seat

    def give_up(self, seat: Seat) -> None:
        self.outbox.forget(seat.number)
        self.outbox.send(Letter(seat.request("close")))
        self._seats.pop(seat.number, None)

    def start_to_close(self) -> None:
        self._is_closing = True
        self.outbox.close()

    def close(self) -> None:
        """Waits until the last frames have arrived and the process has ended."""
        self.start_to_close()
        if self._right_to_run.acquire(blocking=False):
            self.has_ended = True
        if not wait_until(lambda: self.has_ended, ENDING_TIME) and self._process:
            self._process.kill()

    def failure(self) -> Exception:
        """Why it has not answered."""
        messages = [line for line in self._early_messages if line.startswith("error: ")]
        reason = (
            messages[0].removeprefix("error: ")
            if messages
            else "the server doesn't answer"
        )
        is_wrong_usage = (
            self._process is not None and self._process.returncode == WRONG_USAGE
        )
        return ValueError(reason) if is_wrong_usage else OSError(reason)

    def let_go_in_fork(self) -> None:
        """A forked process has none of the threads, and must not keep the pipes open."""
        self.is_in_fork = True
        self.has_ended = True
        if process := self._process:
            for pipe in (process.stdin, process.stdout, process.stderr):
                if pipe:
                    pipe.close()

    def _run(self) -> None:
        if not self._right_to_run.acquire(blocking=False):
            return
        _children.add(self)
        try:
            self._serve(self._start_process())
        except (OSError, ValueError) as error:
            self._early_messages.append(f"error: the server can't be started: {error}")
        finally:
            self.has_ended = True
            _children.discard(self)

    def _start_process(self) -> subprocess.Popen[bytes]:
        """An interrupt ends a new process that has not left our group yet, so that is tried again."""
        while True:
            process = self._process = _spawn(self._arguments, self._environment)
            assert process.stdout
            has_greeted = process.stdout.read(1)
            if has_greeted or process.wait() != -signal.SIGINT:
                return process
            process.communicate()

    def _serve(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout and process.stderr
        writer = _start_thread(self._write, process.stdin)
        listener = _start_thread(self._pass_messages, process.stderr)
        for line in _lines(process.stdout):
            self._take(json.loads(line))
        if self._has_answered and not self._is_closing:
            say("warning: the server has ended, so its pictures no longer show")
        self.outbox.close()
        writer.join()
        listener.join()
        process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        # The program may have asked to be ended by a broken pipe, but it didn't mean this one.
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE])
        with contextlib.suppress(OSError), pipe:
            self.outbox.write_all_to(pipe)

    def _take(self, message: dict[str, object]) -> None:
        self._has_answered = True
        seat = self._seats.get(int(str(message["screen"])))
        words, addresses = message.get("words"), message.get("addresses")
        if seat and isinstance(words, list):
            seat.inbox.add(words)
        if seat and isinstance(addresses, dict):
            seat.addresses = Addresses(**addresses)

    def _pass_messages(self, pipe: IO[bytes]) -> None:
        for line in _lines(pipe):
            # An error at the start becomes an exception, and the lines behind it name flags.
            if self._early_messages or (
                line.startswith("error: ") and not self._has_answered
            ):
                self._early_messages.append(line)
            else:
                self._tell(line)


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    """Returns whether it has come true. Unlike a lock, this is not upset by an interrupt."""
    deadline = time.monotonic() + seconds
    while not condition():
        time_left = deadline - time.monotonic()
        if time_left <= 0:
            return False
        time.sleep(min(time_left, 0.002))
    return True


def _spawn(
    arguments: list[str], environment: dict[str, str]
) -> subprocess.Popen[bytes]:
    # Ctrl-C and a kernel's interrupt go to a whole process group, so the child has its own.
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    else:
        flags = 0
    return subprocess.Popen(
        [find_command(), "--for-python", *arguments],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, **environment},
        start_new_session=True,
        creationflags=flags,
    )


def _start_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, name="gifcast", daemon=True)
    thread.start()
    return thread


def _lines(pipe: IO[bytes]) -> Iterator[str]:
    """A buffered reader would hold its lock while it waits, and a forked process inherits that."""
    unfinished = b""
    with pipe:
        while chunk := pipe.read(65536):
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            yield from (line.decode(errors="replace") for line in lines)


_children: set[Child] = set()


@atexit.register
def _close_all() -> None:
    children = list(_children)
    for child in children:
        child.start_to_close()
    # Whoever is too impatient for this still leaves no process, because its input ends.
    with contextlib.suppress(KeyboardInterrupt):
        for child in children:
            child.close()


def _forget_all() -> None:
    for child in list(_children):
        child.let_go_in_fork()
    _children.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_all)
