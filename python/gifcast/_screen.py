"""A live picture."""

from __future__ import annotations

import itertools
import os
from typing import TYPE_CHECKING

from . import _notebook
from ._child import Seat
from ._options import plain_text
from ._outbox import Letter
from ._pictures import Camera, Look
from ._say import say
from ._view import View

if TYPE_CHECKING:
    from ._events import Event

MAX_CAPTION = 200


class Screen(View):
    """A live picture with a server of its own.

    It prints its link on standard error, and in a notebook it appears under the cell. It stays up
    until it is closed, until nothing refers to it, or until Python ends.

    Most options are those of the command, as `gifcast show --help` describes them. With `record`,
    every frame is kept: for 1/`fps` seconds, or else for as long as it showed. `join` and `name`
    put it on a wall. Without `pointer` and `keyboard`, the page has a game's keys and buttons.
    `quiet` leaves the link unprinted.

    Raises ValueError for a wrong option, and OSError if the port or the file can't be had.
    """

    def __init__(
        self,
        title: str | None = None,
        *,
        host: str | None = None,
        port: int | None = None,
        token: str | None = None,
        private: bool | None = None,
        public_url: str | None = None,
        max_viewers: int | None = None,
        zoom: int | None = None,
        record: str | os.PathLike[str] | None = None,
        fps: float | None = None,
        join: str | None = None,
        name: str | None = None,
        publish: str | None = None,
        pointer: bool = True,
        keyboard: bool = True,
        quiet: bool = False,
    ) -> None:
        options: dict[str, object] = {
            "title": title,
            "host": host,
            "port": port,
            "token": token,
            "private": private,
            "public_url": public_url,
            "max_viewers": max_viewers,
            "zoom": zoom,
            "record": record,
            "fps": fps,
            "join": join,
            "name": name,
            "publish": publish,
            "pointer": pointer,
            "keyboard": keyboard,
        }
        self._start(options, quiet)

    def _take(self, seat: Seat, keeps_every_frame: bool) -> None:
        super()._take(seat, keeps_every_frame)
        self._camera = Camera()
        self._ticks = itertools.count()
        self._has_had_caption = False
        self._has_warned = False

    def show(
        self,
        image: object,
        bgr: bool = False,
        vmin: float | None = None,
        vmax: float | None = None,
        cmap: object = None,
        caption: object = None,
    ) -> None:
        """Shows an array, a tensor, a Pillow image, a figure, a pygame surface or a file's bytes.

        It copies the picture and returns at once. `bgr` says that the colours are in OpenCV's
        order. `vmin` and `vmax` are the values at the two ends of the scale, and `cmap` colours a
        picture that has one value for each pixel. `caption` stands beside this frame.

        Raises TypeError or ValueError if `image` is no picture, and never anything else.
        """
        snapshot = self._camera.snap(image, Look(bgr, vmin, vmax, cmap))
        if self.closed:
            self._warn_of_lost_frames()
            return
        seat = self._seat
        tick = next(self._ticks)
        request = seat.request("frame", tick=tick, caption=self._caption(caption))
        if self._keeps_every_frame:
            seat.child.outbox.send(Letter(request, snapshot))
        else:
            seat.child.outbox.send_newest(
                seat.number, Letter(request, snapshot, self._camera)
            )
        self._last_tick = tick
        _notebook.display(self)

    def _caption(self, caption: object) -> str | None:
        """Until the program has one, that place may say how joining a wall goes."""
        if caption is None:
            return "" if self._has_had_caption else None
        self._has_had_caption = True
        return plain_text(caption, MAX_CAPTION)

    def _warn_of_lost_frames(self) -> None:
        if self._has_warned:
            return
        self._has_warned = True
        if self._seat.child.is_in_fork:
            say(
                "warning: a forked process can't show on its parent's screen; it needs its own"
            )
        elif self._is_closed:
            say("warning: this screen has been closed, so it shows nothing more")

    def events(self) -> list[Event]:
        """What viewers have done since the last call, oldest first. It never waits."""
        return self._seat.inbox.take(self)
