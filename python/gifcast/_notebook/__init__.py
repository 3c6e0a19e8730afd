"""Shows a screen under a notebook's cell.

A picture there is two things. A still goes through the kernel, and is saved with the notebook. A
frame with the server's page takes its place for as long as that is alive.

This file has the hooks for the rest of the package. Only a notebook imports the other files.
"""

from __future__ import annotations

import os
import sys
import threading
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .._view import View
    from .cells import Cells

_cells: Cells | None = None
_is_in_fork_of_kernel = False
_setting_up = threading.RLock()


def is_active() -> bool:
    """Is this a notebook's kernel? Then no link is printed, because it would be saved."""
    return _find_shell() is not None


def is_in_fork_of_kernel() -> bool:
    """Such a process can't show a page, but what it prints is saved with the notebook."""
    return _is_in_fork_of_kernel


def is_in_colab() -> bool:
    # Other services have this package too, but only Colab's kernel is started from it.
    return "google.colab" in sys.modules and is_active()


def server_options(options: dict[str, object]) -> dict[str, object]:
    """The options that a server needs here. This comes before any picture."""
    _follow_cells()
    if is_in_colab() and not options.get("host") and not options.get("publish"):
        # Colab's proxy asks for the machine by an inner name, which a server on loopback would
        # refuse. So a secret guards the picture instead of the name.
        return {**options, "host": "0.0.0.0", "private": True}
    return options


def display(screen: View) -> None:
    """Is called with every frame."""
    if _cells:
        _cells.note_frame(screen)


def display_on_request(screen: View) -> None:
    """Is called for a cell's last expression, and by IPython's `display`."""
    if not _cells or screen.closed:
        # This makes IPython print the `repr`.
        raise NotImplementedError
    _cells.place(screen)


def keep_last_frame(screen: View) -> None:
    """Is called before a screen closes, while its server can still be asked."""
    if _cells:
        _cells.keep_last_frame(screen)


def _find_shell() -> Any:
    """IPython's shell, if it belongs to a notebook."""
    # Spyder has a kernel too, but its console can't show a page.
    if _is_in_fork_of_kernel or "spyder_kernels" in sys.modules:
        return None
    get_shell = getattr(sys.modules.get("IPython"), "get_ipython", None)
    shell = get_shell() if get_shell else None
    return shell if hasattr(getattr(shell, "kernel", None), "iopub_socket") else None


def _follow_cells() -> None:
    global _cells
    shell = _find_shell()
    if shell is None:
        return
    from .cells import Cells

    with _setting_up:
        _cells = _cells or Cells(shell)


def _leave_notebook() -> None:
    """A forked process must not use its parent's line to the notebook."""
    global _cells, _is_in_fork_of_kernel
    _cells = None
    _is_in_fork_of_kernel = _is_in_fork_of_kernel or is_active()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_notebook)
