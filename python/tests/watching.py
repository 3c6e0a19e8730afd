"""Looks at screens from outside, as a browser or another program would."""

import io
import json
import os
import signal
import subprocess
import sys
import textwrap
import time
import urllib.error
import urllib.request

import numpy as np
from PIL import Image

PATIENCE = 40

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url, body=None):
    """The status and the body of a GET, or of a POST if there is a `body`."""
    try:
        with opener.open(url, body, timeout=PATIENCE) as reply:
            return reply.status, reply.read()
    except urllib.error.HTTPError as refusal:
        with refusal:
            return refusal.code, refusal.read()


def eventually(condition):
    """Waits until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


def status(url):
    return json.loads(fetch(url + "status.json")[1])


def still(url):
    code, file = fetch(url + "still.png?zoom=1")
    return (
        np.asarray(Image.open(io.BytesIO(file)).convert("RGB")) if code == 200 else None
    )


def grey(level, size=(4, 6)):
    return np.full((*size, 3), level, np.uint8)


def wait_for_picture(url, expected):
    eventually(lambda: np.array_equal(still(url), expected))


def press(link, words):
    assert fetch(link.replace("?", "keys?"), words.encode())[0] == 204


def is_up(url):
    try:
        return fetch(url + "metrics")[0] == 200
    except OSError:
        return False


class Script:
    """A program in a process group of its own, which talks through its standard streams."""

    def __init__(self, source, **environment):
        prologue = "import gifcast, numpy as np, os, sys, time\n"
        self.process = subprocess.Popen(
            [sys.executable, "-u", "-c", prologue + textwrap.dedent(source)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **environment},
            start_new_session=True,
        )

    def read(self):
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        return line.strip()

    def go_on(self):
        self.process.stdin.write("\n")
        self.process.stdin.flush()

    def interrupt(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def end(self):
        """Its exit status, and the rest of its standard output and standard error."""
        output, errors = self.process.communicate(timeout=PATIENCE)
        return self.process.returncode, output, errors

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.__exit__(None, None, None)
