"""Decides under which cell a picture stands."""

from __future__ import annotations

import contextlib
import threading
from typing import TYPE_CHECKING, Any

from .keeper import Keeper
from .kernel import Kernel
from .output import Output

if TYPE_CHECKING:
    from .._child import Seat
    from .._view import View


class Run:
    """One run of a cell."""

    def __init__(self, cell: str | None, bystanders: set[threading.Thread]) -> None:
        self.cell = cell
        # The threads that were there before it. They go on with the work of earlier cells.
        self.bystanders = bystanders
        self.is_over = False
        self.outputs: list[Output] = []
        # So many of those have been wiped away by `clear_output`.
        self.cleared_count = 0

    def is_calling(self) -> bool:
        return not self.is_over and threading.current_thread() not in self.bystanders


class Cells:
    def __init__(self, shell: Any) -> None:
        self._kernel = Kernel(shell)
        self._keeper = Keeper()
        self._run = Run(self._kernel.cell(), bystanders=set())
        self._outputs: dict[Seat, Output] = {}
        # If an interrupt leaves this held, the same thread can still go on.
        self._lock = threading.RLock()
        shell.events.register("pre_run_cell", self._begin_run)
        shell.events.register("post_run_cell", self._end_run)
        self._kernel.call_on_clearing(self._note_clearing)

    def note_frame(self, screen: View) -> None:
        output = self._outputs.get(screen._seat)
        if output is None or (output.run is not self._run and self._run.is_calling()):
            self.place(screen)
        else:
            output.changed_screen = screen

    def place(self, screen: View) -> None:
        """Puts the picture under the latest cell, unless it is there already."""
        # The notebook may be out of reach, which must not harm the program.
        with contextlib.suppress(Exception), self._lock:
            output = self._outputs.get(screen._seat)
            if output and output.run is self._run:
                output.changed_screen = screen
            elif not self._kernel.is_captured():
                self._add_output(screen, in_place_of=output)

    def keep_last_frame(self, screen: View) -> None:
        output = self._outputs.get(screen._seat)
        if output is None or screen.closed:
            return
        if screen._moves_by_itself or output.tick != screen._last_tick:
            self._keeper.catch_up()

    def _add_output(self, screen: View, in_place_of: Output | None) -> None:
        if in_place_of:
            in_place_of.is_retired = True
        output = Output(screen, self._kernel, self._run)
        output.appear()
        self._keeper.look_after(output)
        self._run.outputs.append(output)
        # This comes last, so that the next frame tries again after an interrupt.
        self._outputs[screen._seat] = output

    def _begin_run(self, _info: object) -> None:
        with self._lock:
            self._kernel.follow_request()
            others = set(threading.enumerate()) - {threading.current_thread()}
            self._run = Run(self._kernel.cell(), bystanders=others)
            for seat, output in list(self._outputs.items()):
                # A cell that is run again loses its outputs.
                if self._run.cell and output.run.cell == self._run.cell:
                    output.is_retired = True
                if output.is_retired:
                    del self._outputs[seat]

    def _end_run(self, _result: object) -> None:
        """The next cell may show something else at once, and nbconvert waits for nothing later."""
        run = self._run
        run.is_over = True
        if not run.outputs:
            return
        with contextlib.suppress(KeyboardInterrupt):
            self._keeper.catch_up()
            # Not sooner, because a loop that clears its cell would load a page with every turn.
            for output in run.outputs[: run.cleared_count]:
                output.appear()

    def _note_clearing(self) -> None:
        self._run.cleared_count = len(self._run.outputs)
