"""What `gifcast.imshow` costs, beside `cv2.imencode`, a Flask loop and rerun.

    python3 python/benches/imshow.py

It needs Linux, the installed wheel, and flask, matplotlib, opencv-python-headless and rerun-sdk.
Each measurement has a fresh process, and all servers are on loopback.
"""

from __future__ import annotations

import json
import os
import socket
import statistics
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

Image = np.ndarray[Any, Any]

CAMERA = Path(__file__).parents[2] / "crates/gifcast/benches/page/camera.py"
VIEWER = """
import sys, urllib.request
stream = urllib.request.urlopen(sys.argv[1])
while stream.read(1 << 16): pass
"""


class Way(NamedTuple):
    """A way to show pictures, once it has been imported and started."""

    show: Callable[[Image], object]
    stream_url: Callable[[], str] | None = None
    server_id: Callable[[], int] | None = None


def start_imencode() -> Way:
    import cv2

    return Way(lambda image: cv2.imencode(".jpg", image))


def start_gifcast() -> Way:
    import gifcast

    screens = []

    def show(image: Image) -> None:
        screens[:] = [gifcast.imshow(image)]

    def server_id() -> int:
        return int(
            subprocess.check_output(["pgrep", "-P", str(os.getpid()), "gifcast"])
        )

    return Way(show, lambda: screens[0].url + "live.mjpeg", server_id)


def start_flask() -> Way:
    """The usual loop: the caller leaves a copy, and each viewer's thread encodes that."""
    import cv2
    from flask import Flask, Response
    from werkzeug.serving import make_server

    newest: list[Image] = []
    arrival = threading.Condition()

    def show(image: Image) -> None:
        with arrival:
            newest[:] = [image.copy()]
            arrival.notify_all()

    def parts() -> Iterator[bytes]:
        while True:
            jpeg = cv2.imencode(".jpg", newest[0])[1].tobytes()
            yield b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n"
            with arrival:
                arrival.wait()

    app = Flask(__name__)
    app.route("/")(
        lambda: Response(parts(), mimetype="multipart/x-mixed-replace; boundary=frame")
    )
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return Way(show, lambda: f"http://127.0.0.1:{server.port}/")


def start_rerun() -> Way:
    """Its viewer is not started, so it is measured only unwatched."""
    import rerun

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    rerun.init("bench")
    rerun.serve_grpc(bind_ip="127.0.0.1", grpc_port=port)
    return Way(lambda image: rerun.log("image", rerun.Image(image)))


WAYS = {
    "imencode": start_imencode,
    "gifcast": start_gifcast,
    "Flask": start_flask,
    "rerun": start_rerun,
}


def camera_frames() -> Image:
    stream = np.frombuffer(subprocess.check_output([sys.executable, CAMERA]), np.uint8)
    return stream.reshape(50, -1)[:, -720 * 1280 * 3 :].reshape(50, 720, 1280, 3)


def time_calls(name: str, is_watched: bool) -> list[float]:
    """The mean milliseconds of a call at 30 frames a second, and in a tight loop."""
    frames, way = camera_frames(), WAYS[name]()
    image = frames[0].copy()
    way.show(image)
    viewer = None
    if is_watched and way.stream_url:
        viewer = subprocess.Popen([sys.executable, "-c", VIEWER, way.stream_url()])
    time.sleep(1)

    def call(number: int, pause: float) -> float:
        if pause:
            time.sleep(pause)
        image[:] = frames[number % len(frames)]
        start = time.perf_counter()
        way.show(image)
        return 1000 * (time.perf_counter() - start)

    paced = statistics.mean(call(number, 1 / 30) for number in range(150))
    tight = statistics.mean(call(number, 0) for number in range(600))
    if viewer:
        viewer.kill()
    return [paced, tight]


def time_start(name: str) -> float:
    """The milliseconds from the import until a viewer has the first picture's first bytes."""
    image = np.random.default_rng(1).integers(100, 110, (720, 1280, 3), np.uint8)
    start = time.perf_counter()
    way = WAYS[name]()
    way.show(image)
    if way.stream_url:
        urllib.request.urlopen(way.stream_url()).read(1000)
    return 1000 * (time.perf_counter() - start)


def watch_memory(name: str) -> list[int]:
    """The megabytes of Python and of any server, after 10,000 calls and after 100,000."""
    frames, way = camera_frames()[:, :240, :320].copy(), WAYS[name]()

    def megabytes_after(calls: int) -> int:
        for number in range(calls):
            way.show(frames[number % len(frames)])
        processes = [os.getpid(), *([way.server_id()] if way.server_id else [])]
        pages = (
            Path(f"/proc/{process}/statm").read_text().split()[1]
            for process in processes
        )
        return sum(map(int, pages)) * os.sysconf("SC_PAGE_SIZE") >> 20

    return [megabytes_after(10_000), megabytes_after(90_000)]


def in_fresh_process(measure: Callable[..., object], *arguments: object) -> Any:
    command = [sys.executable, __file__, measure.__name__, json.dumps(arguments)]
    environment = {**os.environ, "GIFCAST_PORT": "0", "no_proxy": "127.0.0.1"}
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def main() -> None:
    print(
        "| Way | Watched | ms a call: at 30 a second | In a tight loop |\n|---|---|--:|--:|"
    )
    for name in WAYS:
        for is_watched in [False, True] if name in ("gifcast", "Flask") else [False]:
            paced, tight = in_fresh_process(time_calls, name, is_watched)
            print(
                f"| {name} | {'yes' if is_watched else 'no'} | {paced:.2f} | {tight:.2f} |"
            )

    print("\n| Way | ms to the first picture | MB after 10,000 calls | After 100,000 |")
    print("|---|--:|--:|--:|")
    for name in ("gifcast", "Flask", "rerun"):
        start = statistics.median(in_fresh_process(time_start, name) for _ in range(5))
        early, late = in_fresh_process(watch_memory, name)
        print(f"| {name} | {start:.0f} | {early} | {late} |")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    else:
        print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))), flush=True)
        # The peers' servers would take long to end in good order.
        os._exit(0)
