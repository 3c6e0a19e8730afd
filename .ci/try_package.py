"""Tries the installed package and its command, with nothing but Python itself."""

import json
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import gifcast

PATIENCE = 60


def try_command() -> None:
    play = ["play", "snake", "--demo", "--headless", "--ticks", "20"]
    command = [sys.executable, "-m", "gifcast", *play]
    status = json.loads(subprocess.check_output(command, timeout=PATIENCE))
    assert status["tick"] == 20, status


def try_screen(recording: Path) -> None:
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with gifcast.Screen(port=0, token="t", record=recording, quiet=True) as screen:
        screen.show(b"P6 1 1 255\n" + bytes([250, 10, 13]))
        without_proxy.open(f"{screen.url}keys?token=t", b"up", PATIENCE).close()
        events = gifcast.events(screen, timeout=PATIENCE)
        assert [event.key for event in events][:1] == ["up"], events
    saved = recording.read_bytes()
    assert saved.startswith(b"GIF89a") and bytes([250, 10, 13]) in saved


if __name__ == "__main__":
    try_command()
    with tempfile.TemporaryDirectory() as folder:
        try_screen(Path(folder, "Zoë's picture.gif"))
    print(f"ok: the package on {sys.platform}")
