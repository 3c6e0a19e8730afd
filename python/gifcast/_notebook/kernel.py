"""The line from the kernel to the notebook."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]


class Kernel:
    """IPython's `display` would pick the cell by the thread that calls, and may pick none."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._request: Message = shell.parent_header

    def follow_request(self) -> None:
        """From now on, new outputs go under the cell that is starting."""
        self._request = self._shell.parent_header

    def cell(self) -> str | None:
        """The latest cell's id, if the notebook tells it."""
        metadata = self._request.get("metadata", {})
        cell: str | None = metadata.get("cellId")
        return cell

    def is_captured(self) -> bool:
        """Does `%%capture` hold back all output?"""
        return type(self._shell.display_pub).__name__ == "CapturingDisplayPublisher"

    def call_on_clearing(self, listener: Callable[[], None]) -> None:
        """Older kernels have no hook for this."""
        publisher = self._shell.display_pub
        clear_output = publisher.clear_output

        def tell_and_clear(*arguments: object, **options: object) -> None:
            listener()
            clear_output(*arguments, **options)

        publisher.clear_output = tell_and_clear

    def send(self, kind: str, content: Message) -> None:
        kernel = self._shell.kernel
        kernel.session.send(kernel.iopub_socket, kind, content, parent=self._request)


class Slot:
    """One of a cell's outputs, whose content can be replaced."""

    def __init__(self, kernel: Kernel, data: dict[str, str]) -> None:
        self._kernel = kernel
        self._content: Message = {
            "data": data,
            "metadata": {},
            "transient": {"display_id": f"gifcast-{os.urandom(8).hex()}"},
        }

    def appear(self) -> None:
        self._kernel.send("display_data", self._content)

    def fill(self, data: dict[str, str], metadata: Message | None = None) -> int:
        """Returns how many bytes that has sent."""
        if data == self._content["data"]:
            return 0
        self._content = {**self._content, "data": data, "metadata": metadata or {}}
        self._kernel.send("update_display_data", self._content)
        return sum(len(text) for text in data.values())


def flush_printed_text() -> None:
    """The kernel collects what is printed for a while, so a picture could overtake it."""
    sys.stdout.flush()
    sys.stderr.flush()
