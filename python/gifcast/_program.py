"""A graphical program's window as a live picture."""

from __future__ import annotations

import contextlib
import os
import shlex
import shutil
import sys
import time
from collections.abc import Sequence
from typing import Any

from . import _notebook
from ._child import wait_until
from ._view import View

# In seconds. A program that takes longer to open its window is shown once it has.
USUAL_START = 5
GLANCE = 0.05


class Window(View):
    """Runs any graphical program, unchanged, and shows its window. It needs Linux and Xvfb.

    It prints its link on standard error, and in a notebook it appears under the cell. What the
    program prints is printed here, and it can read no input. It runs until this is closed, until
    nothing refers to this, or until Python ends.

    `screen` is the size of the program's display. The other options are those of `Screen`.

    Raises ValueError for a wrong option, and OSError if the program or Xvfb is missing.
    """

    _kind = "Window"
    _moves_by_itself = True

    def __init__(
        self,
        command: str | Sequence[str | os.PathLike[str]],
        *,
        screen: tuple[int, int] | None = None,
        title: str | None = None,
        host: str | None = None,
        port: int | None = None,
        token: str | None = None,
        private: bool | None = None,
        public_url: str | None = None,
        record: str | os.PathLike[str] | None = None,
        join: str | None = None,
        name: str | None = None,
        publish: str | None = None,
        quiet: bool = False,
    ) -> None:
        words = shlex.split(command) if isinstance(command, str) else command
        program = tuple(os.fsdecode(word) for word in words)
        if not program:
            raise ValueError('give a command, such as "python3 game.py"')
        if shutil.which(program[0]) is None:
            raise FileNotFoundError(
                f"there is no program {program[0]!r}; for a script, write python3 before it"
            )
        options: dict[str, object] = {
            "screen": screen and f"{screen[0]}x{screen[1]}",
            "title": title,
            "host": host,
            "port": port,
            "token": token,
            "private": private,
            "public_url": public_url,
            "record": record,
            "join": join,
            "name": name,
            "publish": publish,
        }
        self._start(options, quiet, program)
        # So a notebook's cell has a picture to keep, even if nothing follows it.
        wait_until(lambda: self._phase() != "waiting", USUAL_START)
        _notebook.display(self)

    def wait(self) -> bool:
        """Waits until the program has ended, and says whether well. Its last picture stays up."""
        while (phase := self._phase()) in ("waiting", "live"):
            time.sleep(GLANCE)
        return phase == "ended"

    def _phase(self) -> str:
        from ._notebook.stills import fetch_status

        if not self.closed:
            with contextlib.suppress(OSError):
                return fetch_status(self._seat.wait_for_addresses().local_link).phase
        return "closed"


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext gifcast` calls this, and adds `%%window`."""
    running: list[Window] = []

    def window(line: str, cell: str) -> None:
        """Runs the cell as a program of its own, and shows its window. It ends the last one."""
        if line.strip():
            raise ValueError("%%window takes no options; gifcast.Window does")
        while running:
            running.pop().close()
        running.append(Window([sys.executable, "-c", cell]))

    shell.register_magic_function(window, "cell")
