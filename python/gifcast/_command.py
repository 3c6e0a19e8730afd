"""Finds the gifcast command."""

import os
import shutil
import sys


def find_command() -> str:
    """The command that came in one wheel with this package, or else the one on the PATH."""
    name = "gifcast.exe" if os.name == "nt" else "gifcast"
    folder = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    # pip puts it into a folder beside the packages, or up to three levels above them.
    for _ in range(4):
        for scripts in ("bin", "Scripts"):
            path = os.path.join(folder, scripts, name)
            if os.path.isfile(path):
                return path
        folder = os.path.dirname(folder)
    found = shutil.which(name, path=os.path.dirname(sys.executable)) or shutil.which(
        name
    )
    if found is None:
        raise FileNotFoundError(
            "the gifcast command is missing; install the wheel again"
        )
    return found
