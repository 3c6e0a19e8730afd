"""Asks a screen's server for its newest frame, or for a clip."""

from __future__ import annotations

import contextlib
import json
import struct
import time
from collections.abc import Callable, Iterator
from http.client import HTTPConnection, HTTPResponse, parse_headers
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from .._child import ANSWER_TIME

if TYPE_CHECKING:
    from .._view import View

# In seconds. A frame that turned out to be broken never arrives.
FRAME_PATIENCE = 3

# In seconds. A minute of video may have to be encoded first.
CLIP_PATIENCE = 300

# In bytes. A larger PNG is likely a photograph, of which a JPEG is a tenth the size.
MAX_PNG = 400_000


class Refusal(Exception):
    """The server has answered, but not with what was asked for."""


class Status(NamedTuple):
    server_id: str
    caption: str
    phase: str
    tick: int
    """That of the newest frame, or -1 before the first."""


class Still(NamedTuple):
    media_type: str
    file: bytes
    width: int
    height: int


def wait_for_last_frame(screen: View) -> None:
    """Waits until the server has all that the program has shown so far."""
    link = screen._seat.wait_for_addresses().local_link
    tick = screen._last_tick
    if tick is None:
        return
    if screen._keeps_every_frame:
        # A recording may count no ticks, but its frames go in order.
        wait_for_letters(screen)
    else:
        _ask_until(lambda: fetch_status(link).tick >= tick)


def wait_for_letters(screen: View) -> None:
    """Waits until the server has all that was sent in order, by sending a ticket behind that."""
    link = screen._seat.wait_for_addresses().local_link
    ticket = screen._issue_ticket().rpartition("#")[2]
    _ask_until(lambda: _is_redeemed(link, ticket))


def fetch_status(link: str) -> Status:
    with _request(link, "status.json") as reply:
        status = json.load(reply)
    tick = status["tick"] if status["width"] else -1
    return Status(
        status["server_id"], status.get("caption") or "", status["phase"], tick
    )


def fetch_still(link: str) -> Still:
    with _request(link, "still.png") as reply:
        png = reply.read()
    width, height = struct.unpack_from(">II", png, offset=16)
    if len(png) > MAX_PNG:
        # A server that is full takes no more streams, and then the PNG will do.
        with contextlib.suppress(Refusal):
            jpeg = _fetch_jpeg(link)
            if len(jpeg) < len(png):
                return Still("image/jpeg", jpeg, width, height)
    return Still("image/png", png, width, height)


def fetch_clip(link: str, seconds: float) -> bytes:
    query = f"&seconds={float(seconds)}"
    with _request(link, "clip.gif", query=query, patience=CLIP_PATIENCE) as reply:
        return reply.read()


def _fetch_jpeg(link: str) -> bytes:
    """The first part of the stream: a boundary, headers and the file."""
    with _request(link, "live.mjpeg") as reply:
        reply.readline()
        headers = parse_headers(reply)
        return reply.read(int(headers["Content-Length"]))


def _is_redeemed(link: str, ticket: str) -> bool:
    with contextlib.suppress(Refusal), _request(link, "enter", body=ticket):
        return True
    return False


def _ask_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + FRAME_PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)


@contextlib.contextmanager
def _request(
    link: str, name: str, body: str = "", query: str = "", patience: float = ANSWER_TIME
) -> Iterator[HTTPResponse]:
    """Unlike `urlopen`, this never takes the token to a proxy that the environment names."""
    address = urlsplit(link)
    connection = HTTPConnection(address.netloc, timeout=patience)
    with contextlib.closing(connection):
        target = f"{address.path}{name}?{address.query}{query}"
        connection.request("POST" if body else "GET", target, body or None)
        with connection.getresponse() as reply:
            if reply.status != 200:
                raise Refusal(reply.read().decode(errors="replace").strip())
            yield reply
