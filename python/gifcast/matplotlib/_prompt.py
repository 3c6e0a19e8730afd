"""Keeps figures live while Python waits at its prompt, or in `input`.

Python has a hook for that, which Tk and Qt use too. It is a C variable, so ctypes sets it.
"""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import threading
import traceback
from collections.abc import Callable
from typing import Any


def call_while_waiting(work: Callable[[], None]) -> None:
    """Have Python call `work` about ten times a second, unless the hook is taken already."""
    try:
        hook = ctypes.c_void_p.in_dll(ctypes.pythonapi, "PyOS_InputHook")
    except (AttributeError, ValueError):
        # Not every build of Python has it.
        return
    if hook.value is not None:
        return

    @ctypes.CFUNCTYPE(ctypes.c_int)  # type: ignore[untyped-decorator]
    def on_wait() -> int:
        # No exception can get through the C code that calls this.
        with contextlib.suppress(KeyboardInterrupt):
            try:
                if threading.current_thread() is threading.main_thread():
                    work()
            except Exception:  # noqa: BLE001 - The prompt reports it, and goes on.
                traceback.print_exc()
        return 0

    # Until the exit, this also keeps `on_wait` from being collected.
    atexit.register(_unhook, hook, on_wait)
    hook.value = ctypes.cast(on_wait, ctypes.c_void_p).value


def _unhook(hook: ctypes.c_void_p, callback: Any) -> None:
    if hook.value == ctypes.cast(callback, ctypes.c_void_p).value:
        hook.value = None
