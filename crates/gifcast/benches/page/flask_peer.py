"""The usual way to show a camera in a browser: Flask, with `imencode` in each viewer's loop.

It reads the frames of camera.py from standard input, and listens on the port that it is given.
"""

import sys
import threading
from collections.abc import Iterator

import cv2
import numpy as np
from flask import Flask, Response

HEADER = len(b"P6\n1280 720\n255\n")
SHAPE = (720, 1280, 3)

app = Flask(__name__)
arrival = threading.Condition()
newest = np.zeros(SHAPE, np.uint8)


def read_frames() -> None:
    global newest
    ppm = np.empty(HEADER + newest.size, np.uint8)
    while sys.stdin.buffer.readinto(ppm):
        frame = cv2.cvtColor(ppm[HEADER:].reshape(SHAPE), cv2.COLOR_RGB2BGR)
        with arrival:
            newest = frame
            arrival.notify_all()


def parts() -> Iterator[bytes]:
    while True:
        with arrival:
            arrival.wait()
            frame = newest
        _, jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])
        yield b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg.tobytes() + b"\r\n"


@app.route("/")
def live() -> Response:
    return Response(parts(), mimetype="multipart/x-mixed-replace; boundary=frame")


cv2.setNumThreads(0)
threading.Thread(target=read_frames, daemon=True).start()
app.run(port=int(sys.argv[1]))
