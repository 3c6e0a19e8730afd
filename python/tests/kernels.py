"""A real kernel without a browser, and what a notebook would make of its messages."""

import base64
import io
import queue
import textwrap
import uuid
from contextlib import contextmanager

import numpy as np
from jupyter_client.manager import start_new_kernel
from PIL import Image
from watching import PATIENCE, eventually

PROLOGUE = """
import gifcast, numpy as np, os, threading, time
os.environ["GIFCAST_PORT"] = "0"
def grey(level): return np.full((30, 40, 3), level, np.uint8)
"""


class Kernel:
    def __init__(self, client):
        self.client = client
        self.messages = []
        self._outputs = {}
        self._finished = set()

    def start(self, code, cell=None):
        """Starts to run a cell. Returns the list that its outputs will be in."""
        content = {"code": textwrap.dedent(code), "silent": False}
        metadata = {"cellId": cell or uuid.uuid4().hex}
        request = self.client.session.msg("execute_request", content, metadata=metadata)
        self._latest = request["header"]["msg_id"]
        self.client.shell_channel.send(request)
        return self._outputs.setdefault(self._latest, [])

    def run(self, code, cell=None):
        outputs = self.start(code, cell)
        self.wait_until(lambda: self._latest in self._finished)
        assert not [output for output in outputs if "traceback" in output], outputs
        return outputs

    def wait_until(self, condition):
        def is_true():
            try:
                self._take(self.client.get_iopub_msg(timeout=0.02))
            except queue.Empty:
                pass
            return condition()

        return eventually(is_true)

    def _take(self, message):
        self.messages.append(message)
        kind, content = message["msg_type"], message["content"]
        request = message["parent_header"].get("msg_id")
        if kind in ("display_data", "execute_result", "stream", "error"):
            self._outputs.setdefault(request, []).append(dict(content))
        elif kind == "clear_output":
            self._outputs[request].clear()
        elif kind == "update_display_data":
            for outputs in self._outputs.values():
                for output in outputs:
                    if output.get("transient") == content["transient"]:
                        output.update(content)
        elif kind == "status" and content["execution_state"] == "idle":
            self._finished.add(request)


@contextmanager
def running_kernel(prologue=""):
    manager, client = start_new_kernel(startup_timeout=PATIENCE)
    try:
        kernel = Kernel(client)
        kernel.run(textwrap.dedent(prologue) + PROLOGUE)
        yield kernel
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def contents(outputs, media_type):
    """What the outputs have of this type. A file keeps long texts as lists of lines."""
    found = (output.get("data", {}).get(media_type) for output in outputs)
    return ["".join(content) for content in found if content]


def images(outputs, media_type="image/png"):
    files = map(base64.b64decode, contents(outputs, media_type))
    return [np.asarray(Image.open(io.BytesIO(file)).convert("RGB")) for file in files]


def levels(outputs):
    """How light each of the stills is."""
    return [int(image[0, 0, 0]) for image in images(outputs)]


def frames(outputs):
    return [html for html in contents(outputs, "text/html") if "<gifcast-frame" in html]


def printed(outputs):
    return "".join("".join(output.get("text", "")) for output in outputs)
