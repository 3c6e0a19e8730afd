"""A script that shows a picture and ends leaves a link that leads nowhere. This says why."""

import atexit
import os
import sys
import time

from ._say import say

# In seconds. A script that runs for longer has given its user the time to look.
TIME_TO_LOOK = 10


def explain_if_it_comes() -> None:
    """Is called when the link has been printed."""
    never_mind()
    atexit.register(_explain, os.getpid(), time.monotonic())


def never_mind() -> None:
    atexit.unregister(_explain)


def _explain(process: int, announced_at: float) -> None:
    is_early = time.monotonic() - announced_at < TIME_TO_LOOK
    has_crashed = hasattr(sys, "last_value")
    if is_early and not has_crashed and process == os.getpid():
        say(
            "the pictures end with the script; to keep them up, end it with gifcast.wait()"
        )
