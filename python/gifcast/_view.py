"""What a `Screen` and a `Window` have in common: a server, its links, and a place in a notebook."""

from __future__ import annotations

import os
import weakref
from typing import TYPE_CHECKING

from . import _notebook
from ._child import Seat
from ._clips import save_clip_of
from ._options import start_server
from ._outbox import Letter

if TYPE_CHECKING:
    from typing_extensions import Self

# The open views, by each port, recording and program that they hold.
_holders: weakref.WeakValueDictionary[object, View] = weakref.WeakValueDictionary()


class View:
    """A live picture."""

    _kind = "Screen"
    # Its frames don't come from Python, so nothing tells of a new one.
    _moves_by_itself = False
    _label = ""

    def _start(
        self, options: dict[str, object], quiet: bool, program: tuple[str, ...] = ()
    ) -> None:
        """Starts a server of its own, which runs the `program` if there is one."""
        record = options["record"]
        recording = isinstance(record, (str, os.PathLike)) and os.path.abspath(record)
        needs = [need for need in (options["port"], recording, program) if need]
        if _notebook.is_active():
            _close_holders_of(needs)

        self._label = str(options["title"] or "")
        child = start_server(_notebook.server_options(options), program)
        self._end = weakref.finalize(self, child.start_to_close)
        self._take(child.open(""), keeps_every_frame=record is not None)
        addresses = self._seat.wait_for_addresses()
        _holders.update(dict.fromkeys(needs, self))
        if not quiet and not _notebook.is_active():
            addresses.announce()

    def _take(self, seat: Seat, keeps_every_frame: bool) -> None:
        self._seat = seat
        self._keeps_every_frame = keeps_every_frame
        self._last_tick: int | None = None
        self._is_closed = False

    @property
    def url(self) -> str:
        """This picture's own address. It ends in a slash, and holds no secret."""
        return self._seat.wait_for_addresses().url

    @property
    def link(self) -> str:
        """The page that steers. Whoever has it can send keys."""
        return self._seat.wait_for_addresses().link

    @property
    def watch_link(self) -> str:
        """The page that only watches. It holds a secret only if the picture is private."""
        return self._seat.wait_for_addresses().watch_link

    @property
    def closed(self) -> bool:
        """Has it been closed, or has its server ended?"""
        return self._is_closed or self._seat.child.has_ended

    def save_clip(self, file: str | os.PathLike[str], *, seconds: float = 10) -> None:
        """Saves the last `seconds` as a GIF, up to 60. If the picture has stopped changing, they
        are the seconds before that. Only an older GIF is replaced.

        Raises ValueError for a wrong argument, and OSError if there is no frame or no such place.
        """
        save_clip_of(self, file, seconds)

    def close(self) -> None:
        """Lets viewers have the last frame, completes the recording and ends the server."""
        try:
            _notebook.keep_last_frame(self)
        finally:
            self._is_closed = True
            self._seat.child.close()

    def _issue_ticket(self) -> str:
        """An address for a frame that steers. It works once, and only for half a minute."""
        ticket = os.urandom(12).hex()
        self._seat.child.outbox.send(
            Letter(self._seat.request("ticket", ticket=ticket))
        )
        return f"{self.url}enter#{ticket}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ipython_display_(self) -> None:
        _notebook.display_on_request(self)

    def __repr__(self) -> str:
        addresses = self._seat.addresses
        place = (
            f"at {addresses.url}"
            if addresses and not self.closed
            else "that is not open"
        )
        return f"<gifcast.{self._kind} {place}>"


def _close_holders_of(needs: list[object]) -> None:
    """A cell that is run again wants the port, the file and the program of its last run."""
    for need in needs:
        if holder := _holders.get(need):
            holder.close()
