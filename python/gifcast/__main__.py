"""`python -m gifcast`, for when pip has put the command outside the PATH."""

import os
import signal
import subprocess
import sys
from importlib.metadata import files


def main() -> int:
    installed = files("gifcast") or []
    names = ("gifcast", "gifcast.exe")
    command = next(str(file.locate()) for file in installed if file.name in names)
    if os.name != "nt":
        os.execv(command, ["gifcast", *sys.argv[1:]])
    # Windows can't replace a process. Ctrl-C reaches both, and is the command's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([command, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
