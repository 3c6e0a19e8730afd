"""The matplotlib backend."""

import io
import os
import pty
import subprocess
import sys

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.animation import FuncAnimation
from matplotlib.widgets import Slider
from watching import PATIENCE, Script, eventually, still
from windows import new_pages_on_a_new_wall, pages_in  # noqa: F401

BACKEND = "module://gifcast.matplotlib"
RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]


@pytest.fixture(autouse=True)
def backend():
    matplotlib.use(BACKEND)
    with plt.rc_context({"figure.figsize": (2, 1), "figure.dpi": 100}):
        yield
    plt.close("all")


def filled_axes():
    axes = plt.figure().add_axes((0, 0, 1, 1), xlim=(0, 200), ylim=(0, 100))
    axes.set_axis_off()
    return axes


def has_colour(page, colour, x=100):
    pixels = still(page.url)
    return pixels is not None and pixels[50, x].tolist() == colour


def pause_until(condition):
    eventually(lambda: plt.pause(0.01) or condition())


def test_each_figure_has_a_screen_once_it_is_shown(new_pages):
    first = plt.figure(facecolor="red")
    plt.figure("loss", facecolor="blue")
    first.savefig(io.BytesIO())
    first.canvas.draw()
    assert new_pages() == []

    plt.pause(0.001)
    red, blue = new_pages()
    eventually(lambda: has_colour(red, RED) and has_colour(blue, BLUE))
    assert red.names_on_its_wall() == ["Figure 1", "loss"]

    first.set_facecolor("lime")
    plt.pause(0.001)
    eventually(lambda: has_colour(red, GREEN))
    plt.close("loss")
    pause_until(lambda: red.names_on_its_wall() == ["Figure 1"])


def test_a_figure_that_is_made_anew_for_each_picture_keeps_its_link(new_pages):
    for colour in ("red", "lime", "blue"):
        plt.figure(facecolor=colour)
        plt.pause(0.001)
        plt.close()
    (page,) = new_pages()
    eventually(lambda: has_colour(page, BLUE))


def test_interactive_mode_draws_once_for_many_changes(new_pages):
    with plt.ion():
        figure = plt.figure()
        (page,) = new_pages()
        drawings = []
        figure.canvas.mpl_connect("draw_event", drawings.append)
        for colour in ("red", "blue") * 10:
            figure.set_facecolor(colour)
        figure.canvas.flush_events()
        assert len(drawings) == 1
        eventually(lambda: has_colour(page, BLUE))
        figure.set_facecolor("red")
        plt.draw()
        eventually(lambda: has_colour(page, RED))


@pytest.mark.parametrize("is_interactive", [False, True])
@pytest.mark.parametrize("blit", [False, True])
def test_an_animation_runs_and_leaves_no_trail(new_pages, blit, is_interactive):
    matplotlib.interactive(is_interactive)
    axes = filled_axes()
    (dot,) = axes.plot([20], [50], "o", color="red", markersize=10)

    def move(x):
        dot.set_xdata([x])
        return [dot]

    places = [20, 100, 180]
    animation = FuncAnimation(
        axes.figure, move, places, interval=5, blit=blit, repeat=False
    )
    pause_until(lambda: animation.event_source is None)
    (page,) = new_pages()
    eventually(lambda: has_colour(page, RED, x=180))
    assert has_colour(page, WHITE, x=20) and has_colour(page, WHITE, x=100)


def test_timers_and_closing(new_pages):
    figure = plt.figure()
    calls = []
    once = figure.canvas.new_timer(1)
    once.single_shot = True
    once.add_callback(calls.append, "once")
    once.start()
    animation = FuncAnimation(figure, calls.append, frames=1000, interval=1)
    pause_until(lambda: 5 in calls)
    assert calls.count("once") == 1

    plt.close(figure)
    calls.clear()
    plt.figure()
    plt.pause(0.03)
    assert calls == [] and animation.event_source is None


def test_mouse_and_keys(new_pages):
    canvas = filled_axes().figure.canvas
    mouse, keys = [], []
    for name in ("button_press", "button_release", "motion_notify", "scroll"):
        canvas.mpl_connect(f"{name}_event", mouse.append)
    canvas.mpl_connect("key_press_event", lambda event: keys.append(event.key))
    plt.show(block=False)
    (page,) = new_pages()
    eventually(lambda: has_colour(page, WHITE))

    page.send("@30,9 shift mouse3 -mouse3 -shift mouse3 @40,9 -mouse3 wheeldown")
    page.send(
        "a text=a -a shift 7 text=%2F -7 up -up -shift control z -z -control text=%C3%A9 s"
    )
    pause_until(lambda: "s" in keys)
    assert keys == [
        "shift",
        "a",
        "shift",
        "/",
        "shift+up",
        "control",
        "ctrl+z",
        "é",
        "s",
    ]
    _, press, release, second_press, drag, _, scroll = mouse
    assert (press.name, press.button, press.key) == ("button_press_event", 3, "shift")
    assert (press.xdata, press.ydata) == pytest.approx((30, 90))
    assert release.name == "button_release_event"
    assert second_press.dblclick and not press.dblclick
    assert (drag.x, drag.button, scroll.step) == (40, 3, -1)


def test_a_widget_panning_and_ginput(new_pages):
    axes = filled_axes()
    slider = Slider(plt.axes((0, 0, 1, 0.2)), "", 0, 200)
    plt.show(block=False)
    (page,) = new_pages()
    eventually(lambda: still(page.url) is not None)
    page.send("@50,90 mouse1 @150,90 -mouse1")
    pause_until(lambda: slider.val == pytest.approx(150))
    page.send("@50,30 p -p mouse1 @70,30 -mouse1 p -p")
    pause_until(lambda: axes.get_xlim() == pytest.approx((-20, 180)))
    pause_until(lambda: not axes.figure.canvas.toolbar.mode)
    page.send("@60,19 mouse1 -mouse1")
    assert np.allclose(plt.ginput(timeout=PATIENCE), [(40, 80)])


@pytest.mark.parametrize("ending", ["key", "interrupt"])
def test_a_blocking_show_says_how_it_ends(ending):
    source = """
        import matplotlib.pyplot as plt
        plt.figure(facecolor="red")
        plt.show()
        print("open:", plt.get_fignums())
    """
    with Script(source, MPLBACKEND=BACKEND) as script:
        (page,) = eventually(lambda: pages_in(script.process.stderr.readline()))
        assert "press q on each figure, or Ctrl-C" in script.process.stderr.readline()
        eventually(lambda: has_colour(page, RED))
        if ending == "key":
            page.send("q")
        else:
            script.interrupt()
        assert script.end() == (0, "open: []\n", "")


def test_figures_are_live_while_python_waits_for_a_line():
    source = (
        "import readline, matplotlib.pyplot as plt; plt.ion();"
        "plt.figure().set_facecolor('red'); input()"
    )
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-c", source],
        stdin=terminal,
        stdout=terminal,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "MPLBACKEND": BACKEND},
    ) as python:
        try:
            (page,) = eventually(lambda: pages_in(python.stderr.readline()))
            eventually(lambda: has_colour(page, RED))
            os.write(keyboard, b"\n")
            assert (python.wait(PATIENCE), python.stderr.read()) == (0, "")
        finally:
            python.kill()
            os.close(keyboard)
            os.close(terminal)


def test_a_bad_handler_does_not_end_the_job_and_a_second_interrupt_does():
    source = """
        import matplotlib.pyplot as plt
        while True:
            plt.figure().canvas.mpl_connect("button_press_event", lambda event: 1 / 0)
            plt.show()
    """
    with Script(source, MPLBACKEND=BACKEND) as script:

        def wait_to_hear(words):
            eventually(lambda: words in script.process.stderr.readline())

        (page,) = eventually(lambda: pages_in(script.process.stderr.readline()))
        eventually(lambda: still(page.url) is not None)
        page.send("mouse1 -mouse1")
        wait_to_hear("ZeroDivisionError")
        script.interrupt()
        wait_to_hear("is waiting")
        script.interrupt()
        assert "KeyboardInterrupt" in script.end()[2]
