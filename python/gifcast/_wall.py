"""`imshow`: named pictures that share one page."""

from __future__ import annotations

import os
import sys
import threading

from . import _early_end, _notebook
from ._child import Child
from ._options import plain_text, start_server
from ._say import say
from ._screen import Screen

# Beyond so many names, the one that was shown the longest ago goes.
MAX_SCREENS = 120

MAX_NAME = 60

DEFAULT_NAME = "image"

# For programs that aren't changed at all, and so can't call `configure`.
VARIABLES = {
    "host": "GIFCAST_HOST",
    "port": "GIFCAST_PORT",
    "public_url": "GIFCAST_PUBLIC_URL",
}


class Tile(Screen):
    """A screen on the program's wall."""

    def __init__(self, child: Child, name: str) -> None:
        self._take(child.open(plain_text(name, MAX_NAME)), keeps_every_frame=False)
        self._label = "" if name == DEFAULT_NAME else plain_text(name, MAX_NAME)
        self.has_announced_link = False

    def close(self) -> None:
        """Takes it off the page. The other pictures stay."""
        if not self.closed:
            _notebook.keep_last_frame(self)
            self._is_closed = True
            self._seat.child.give_up(self._seat)


class Wall:
    def __init__(self, options: dict[str, object]) -> None:
        self.options = options
        self.child: Child | None = None
        self.has_announced_link = False
        # In the order in which they were last shown.
        self.tiles: dict[str, Tile] = {}
        # If an interrupt leaves this held, the same thread can still go on.
        self.lock = threading.RLock()

    def tile(self, name: str) -> Tile:
        with self.lock:
            tile = self.tiles.get(name)
            if tile is None or tile._is_closed:
                tile = Tile(self._server(), name)
            if next(reversed(self.tiles), None) != name:
                self.tiles.pop(name, None)
            self.tiles[name] = tile
            if len(self.tiles) > MAX_SCREENS:
                self.tiles.pop(next(iter(self.tiles))).close()
            return tile

    def _server(self) -> Child:
        if self.child is None:
            options: dict[str, object] = {
                "wall": True,
                "pointer": True,
                "keyboard": True,
            }
            for option, variable in VARIABLES.items():
                options[option] = os.environ.get(variable) or None
            if os.environ.get("GIFCAST_PRIVATE", "0") not in ("", "0"):
                options["private"] = True
            self.child = start_server(
                _notebook.server_options({**options, **self.options})
            )
        return self.child

    def announce(self, tile: Tile, own_link: bool) -> None:
        """Prints a link once: the `tile`'s own, or else the wall's."""
        subject = tile if own_link else self
        if subject.has_announced_link:
            return
        subject.has_announced_link = True
        try:
            addresses = tile._seat.wait_for_addresses()
        except (OSError, ValueError) as error:
            say(f"warning: no picture can be shown: {error}")
            return
        if not _notebook.is_active():
            addresses.announce(is_for_overview=not own_link)
            if not own_link:
                _early_end.explain_if_it_comes()


_wall = Wall({})


def screen(name: object, announce_own_link: bool = False) -> Screen:
    """The wall's screen of this name."""
    wall = _wall
    tile = wall.tile(str(name))
    wall.announce(tile, announce_own_link)
    return tile


def imshow(
    image: object,
    name: object = DEFAULT_NAME,
    *,
    bgr: bool = False,
    vmin: float | None = None,
    vmax: float | None = None,
    cmap: object = None,
    caption: object = None,
) -> Screen:
    """Shows a picture in the browser, in place of the last one of this `name`.

    The first call starts a server, and prints its link on standard error. All names share that
    page. In a notebook, the picture appears under the cell. See `Screen.show` for the rest.
    """
    if isinstance(image, str) and not isinstance(name, str):
        raise TypeError(
            "the picture comes first and its name second; see also gifcast.cv2"
        )
    tile = screen(name)
    tile.show(image, bgr, vmin, vmax, cmap, caption)
    return tile


def save_clip(
    file: str | os.PathLike[str], name: object = None, *, seconds: float = 10
) -> None:
    """Saves what `imshow` has lately shown under this `name`. See `Screen.save_clip`.

    The name may be left out if there is only one picture.
    """
    tiles = dict(_wall.tiles)
    if name is None:
        name = next(iter(tiles)) if len(tiles) == 1 else DEFAULT_NAME
    if not tiles:
        raise ValueError("imshow has shown no picture yet, or none since a restart")
    if str(name) not in tiles:
        names = ", ".join(map(repr, sorted(tiles)))
        raise ValueError(f"after the file, give one of the pictures' names: {names}")
    tiles[str(name)].save_clip(file, seconds=seconds)


def configure(
    *,
    title: str | None = None,
    host: str | None = None,
    port: int | None = None,
    token: str | None = None,
    private: bool | None = None,
    public_url: str | None = None,
) -> None:
    """Sets the options of the server that `imshow` starts. They are those of the command.

    Options that aren't named stay as they were, and a call without any resets them all. If the
    server runs with other options already, it ends, and the next picture starts a new one.
    """
    global _wall
    options = {
        "title": title,
        "host": host,
        "port": port,
        "token": token,
        "private": private,
        "public_url": public_url,
    }
    given: dict[str, object] = {
        name: value for name, value in options.items() if value is not None
    }
    old = _wall
    # Otherwise a later call for a title would end the privacy that an earlier one asked for.
    wanted = {**old.options, **given} if given else {}
    if wanted != old.options or (old.child and old.child.has_ended):
        _wall = Wall(wanted)
        if given and old.child and not old.child.has_ended:
            say("new options end the earlier pictures and their clips; show them again")
        _early_end.never_mind()
        for tile in list(old.tiles.values()):
            _notebook.keep_last_frame(tile)
        if old.child:
            old.child.close()


def _start_afresh() -> None:
    """A forked process gets a wall of its own, on a port of its own."""
    global _wall
    _wall = Wall({**_wall.options, "port": 0, "public_url": None})


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_afresh)
