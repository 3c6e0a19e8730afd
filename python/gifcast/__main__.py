"""`python -m gifcast`, for when pip has put the command outside the PATH."""

import os
import signal
import subprocess
import sys

from ._command import find_command


def main() -> int:
    command = find_command()
    if os.name != "nt":
        os.execv(command, ["gifcast", *sys.argv[1:]])
    # Windows can't replace a process. Ctrl-C reaches both, and is the command's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([command, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
