"""A picture under a cell."""

from __future__ import annotations

import base64
import html
import weakref
from typing import TYPE_CHECKING

from .columns import label_html
from .frame import frame_html
from .kernel import Kernel, Slot, flush_printed_text
from .stills import (
    Still,
    fetch_status,
    fetch_still,
    wait_for_last_frame,
    wait_for_letters,
)

if TYPE_CHECKING:
    from .._view import View
    from .cells import Run

NOTHING = {"text/html": "", "text/plain": ""}

# A PNG of one transparent pixel.
BLANK = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
    "AAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII="
)

# In CSS pixels. A higher picture is scaled down, so that it fits into a laptop's window.
MAX_HEIGHT = 640


class Output:
    """A label, a still and a frame, each in a slot of its own.

    So a new still doesn't reload the frame, and is a plain image for whatever reads the file.
    """

    def __init__(self, screen: View, kernel: Kernel, run: Run) -> None:
        self.run = run
        # The screen, while it has a frame that the still lacks. This keeps its server up until then.
        self.changed_screen: View | None = screen
        # The picture has moved on or ended, and only its still stays.
        self.is_retired = False
        self._screen = weakref.ref(screen)
        # The still has this frame, or a later one.
        self.tick: int | None = None
        self._has_frame = False
        self._place = len(run.outputs)
        self._label = Slot(kernel, self._label_with(""))
        self._still = Slot(kernel, {"image/png": BLANK, "text/plain": repr(screen)})
        self._frame = Slot(kernel, NOTHING)

    def appear(self) -> None:
        flush_printed_text()
        for slot in (self._label, self._still, self._frame):
            slot.appear()

    def refresh(self) -> int:
        """Brings it up to date, and returns how many bytes that has sent."""
        screen = self._screen()
        has_changed = self.changed_screen is not None
        self.changed_screen = screen if screen and screen._moves_by_itself else None
        if screen is None or screen.closed:
            self.is_retired = True
        if screen is None or self.is_retired or not has_changed:
            return 0
        return self._catch_up_with(screen)

    def take_frame_away(self) -> None:
        self.changed_screen = None
        self._frame.fill(NOTHING)

    def _catch_up_with(self, screen: View) -> int:
        local_link = screen._seat.wait_for_addresses().local_link
        tick = screen._last_tick
        wait_for_last_frame(screen)
        status = fetch_status(local_link)
        still = fetch_still(local_link) if status.tick >= 0 else None
        # By now the server may have a later cell's frame.
        if self.is_retired:
            return 0
        size = self._show_label(screen._label, status.caption)
        if still:
            size += self._show_still(still, repr(screen))
            self.tick = tick
        if not self._has_frame:
            size += self._show_frame(screen, local_link, status.server_id)
        return size

    def _show_frame(self, screen: View, local_link: str, server_id: str) -> int:
        entrance = screen._issue_ticket()
        # Otherwise the browser could be there before its ticket.
        wait_for_letters(screen)
        self._has_frame = True
        markup = frame_html(entrance, local_link, server_id)
        return self._frame.fill({**NOTHING, "text/html": markup})

    def _show_label(self, name: str, caption: str) -> int:
        text = " · ".join(part for part in (name, caption) if part)
        return self._label.fill(self._label_with(text))

    def _label_with(self, text: str) -> dict[str, str]:
        markup = label_html(html.escape(text), self._place)
        return {"text/html": markup, "text/plain": text}

    def _show_still(self, still: Still, description: str) -> int:
        scale = min(MAX_HEIGHT / still.height, 1)
        data = {
            still.media_type: base64.b64encode(still.file).decode(),
            "text/plain": description,
        }
        metadata = {still.media_type: {"width": max(round(still.width * scale), 1)}}
        return self._still.fill(data, metadata)
