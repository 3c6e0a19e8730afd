"""Graphical programs, from a script and under a cell."""

import sys

import gifcast
import psutil
import pytest
from kernels import frames, images, printed, running_kernel
from watching import eventually, press, status, still

DOT = (
    "import turtle; turtle.setup(200, 150); turtle.dot(90, '{colour}'); print('drawn')"
)


def displays():
    family = psutil.Process().children(recursive=True)
    return [process for process in family if process.name() == "Xvfb"]


def middles(outputs):
    return [tuple(image[75, 100]) for image in images(outputs) if len(image) == 150]


def test_it_takes_input_and_keeps_its_last_picture(capsys):
    source = DOT.format(colour="red") + "; turtle.exitonclick()"
    with gifcast.Window([sys.executable, "-c", source], quiet=True) as window:
        eventually(lambda: "drawn" in capsys.readouterr().out)
        eventually(lambda: status(window.url)["phase"] == "live")
        assert len(displays()) == 1

        def has_ended_on_a_click():
            press(window.link, "@100,75 mouse1 -mouse1")
            return status(window.url)["phase"] == "ended"

        eventually(has_ended_on_a_click)
        assert window.wait()
        assert tuple(still(window.url)[75, 100]) == (255, 0, 0)
    assert not displays()


def test_wait_tells_of_a_failure():
    with gifcast.Window([sys.executable, "-c", "1 / 0"], quiet=True) as window:
        assert not window.wait()


def test_mistakes_raise_and_say_why(monkeypatch):
    with pytest.raises(FileNotFoundError, match="write python3 before it"):
        gifcast.Window("game.py")
    with pytest.raises(ValueError, match="give a command"):
        gifcast.Window([])
    with pytest.raises(ValueError, match="4096"):
        gifcast.Window("true", screen=(9000, 10))
    command = gifcast._command.find_command()
    monkeypatch.setattr("gifcast._child.find_command", lambda: command)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(OSError, match="apt-get install xvfb"):
        gifcast.Window([sys.executable])


def test_a_cell_is_a_program_and_the_next_one_ends_it():
    with running_kernel() as kernel:
        kernel.run("%load_ext gifcast")
        first = kernel.run(f"%%window\n{DOT.format(colour='red')}; turtle.done()")
        kernel.wait_until(lambda: middles(first) == [(255, 0, 0)] and frames(first))
        kernel.wait_until(lambda: "drawn" in printed(first))
        assert "token" not in printed(first)

        second = kernel.run(f"%%window\n{DOT.format(colour='blue')}")
        kernel.wait_until(lambda: middles(second) == [(0, 0, 255)])
        kernel.wait_until(lambda: not frames(first))
        assert middles(first) == [(255, 0, 0)]
        assert len(displays()) == 1
