"""Messages for the user. Standard output belongs to the program."""

import contextlib
import sys


def say(message: str) -> None:
    # Standard error may be closed or missing, which must not harm the program.
    with contextlib.suppress(Exception):
        sys.stderr.write(f"gifcast: {message}\n")
        sys.stderr.flush()


def pass_on(line: str) -> None:
    """Prints a line that another program has printed."""
    with contextlib.suppress(Exception):
        print(line, flush=True)
