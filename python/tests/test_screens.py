"""`Screen` and `imshow`, seen from a browser's side."""

import gc
import json
import subprocess
import sys
import threading
from urllib.request import Request

import gifcast
import numpy as np
import pytest
from PIL import Image, ImageSequence
from watching import (
    eventually,
    fetch,
    grey,
    is_up,
    press,
    status,
    still,
    wait_for_picture,
)


def names_on(wall):
    return [entry["name"] for entry in json.loads(fetch(wall + "screens.json")[1])]


@pytest.fixture
def wall(request):
    """The address of a wall that has only a picture called `first`."""
    gifcast.configure(title=request.node.name)
    yield gifcast.imshow(grey(1), "first").url.removesuffix("screens/first/")
    gifcast.configure()


def test_the_picture_is_what_it_was_at_the_call():
    with gifcast.Screen(title="Paint", port=0) as screen:
        assert status(screen.url)["phase"] == "waiting"
        image = grey(7)
        screen.show(image, caption="step 12")
        image[:] = 200
        wait_for_picture(screen.url, grey(7))
        assert (status(screen.url)["title"], status(screen.url)["caption"]) == (
            "Paint",
            "step 12",
        )
        screen.show(image)
        wait_for_picture(screen.url, grey(200))
        assert "caption" not in status(screen.url)
    assert screen.closed and not is_up(screen.url)


def test_in_a_tight_loop_from_many_threads_the_last_frames_arrive(wall):
    def work(name):
        for level in range(3000):
            gifcast.imshow(grey(level % 251), name)

    threads = [threading.Thread(target=work, args=[name]) for name in "abc"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for name in "abc":
        url = f"{wall}screens/{name}/"
        eventually(
            lambda url=url: (
                fetch(url + "healthz")[0] == 200 and status(url)["tick"] == 2999
            )
        )
        wait_for_picture(url, grey(2999 % 251))


def test_any_names_share_one_page(wall):
    names = ["train/loss", "x", "X", "", "..", "a" * 99, "a" * 98 + "b", "\udcff", 7]
    screens = [gifcast.imshow(grey(level), name) for level, name in enumerate(names)]
    for level, screen in enumerate(screens):
        assert screen.url.startswith(wall) and screen.url.endswith("/")
        wait_for_picture(screen.url, grey(level))
    assert gifcast.imshow(grey(0), "x") is screens[1]
    screens[1].close()
    eventually(lambda: names_on(wall)[:3] == ["first", "train/loss", "X"])
    wait_for_picture(gifcast.imshow(grey(9), "x").url, grey(9))


def test_nobody_else_can_add_to_a_programs_wall(wall):
    token = gifcast.imshow(grey(1), "first").link.split("?")[1]
    for path in ("screens/new", "orders", "abcdef"):
        assert fetch(f"{wall}{path}?{token}", b"P1 1 1 0\n")[0] in (404, 405)


def test_the_oldest_of_too_many_names_goes(wall):
    for number in range(130):
        gifcast.imshow(grey(1), "first")
        last = gifcast.imshow(grey(number), number)
    wait_for_picture(last.url, grey(129))
    eventually(lambda: names_on(wall) == ["first", *map(str, range(11, 130))])


@pytest.mark.parametrize("is_tile", [False, True])
def test_keys_text_and_the_pointer_arrive_in_order(wall, is_tile):
    screen = gifcast.imshow(grey(0), "input") if is_tile else gifcast.Screen(port=0)
    screen.show(grey(3))
    wait_for_picture(screen.url, grey(3))
    assert screen.events() == [] and gifcast.events(screen, timeout=0.01) == []
    assert fetch(screen.url + "keys", b"up")[0] == 403
    press(screen.link, "w -w text=h%C3%A9 @2,99 mouse1 -mouse1 wheelup")
    events = []
    while len(events) < 7:
        events += gifcast.events(screen)
    assert [event[:5] for event in events] == [
        ("press", "w", "", 0, 0),
        ("release", "w", "", 0, 0),
        ("text", "", "hé", 0, 0),
        ("move", "", "", 2, 3),
        ("press", "mouse1", "", 2, 3),
        ("release", "mouse1", "", 2, 3),
        ("wheel", "wheelup", "", 2, 3),
    ]
    screen.close()
    assert gifcast.events(screen) == []


@pytest.mark.parametrize("fps", [None, 25])
def test_a_recording_keeps_every_frame(tmp_path, fps):
    with gifcast.Screen(port=0, record=tmp_path / "a.gif", fps=fps, zoom=1) as screen:
        for level in range(100):
            screen.show(grey(level))
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [
            (frame.convert("L").getpixel((0, 0)), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]
    assert [level for level, _ in frames] == list(range(100))
    assert fps is None or {duration for _, duration in frames} == {40}


def test_a_screen_joins_a_wall():
    command = [sys.executable, "-m", "gifcast", "wall", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wall:
        try:
            address, join = (wall.stdout.readline().split()[-1] for _ in range(2))
            with gifcast.Screen(port=0, join=join, name="Ada") as screen:
                screen.show(grey(5))
                wait_for_picture(address + "screens/Ada/", grey(5))
        finally:
            wall.terminate()


def test_a_private_screen_keeps_its_secret_out_of_sight():
    with gifcast.Screen(port=0, private=True, token="-t t") as screen:
        screen.show(grey(1))
        assert fetch(screen.url + "still.png")[0] == 403
        assert fetch(screen.watch_link.replace("?", "still.png?"))[0] == 200
        assert screen.link.endswith("?token=-t+t") and "token" not in repr(screen)


def test_a_ticket_works_once():
    with gifcast.Screen(port=0, private=True) as screen:
        entrance, ticket = screen._issue_ticket().split("#")
        assert fetch(entrance)[0] == 200 and fetch(entrance, b"guess")[0] == 403
        query = eventually(
            lambda: (reply := fetch(entrance, ticket.encode()))[0] == 200 and reply
        )
        assert screen.url + query[1].decode() == screen.link
        assert fetch(entrance, ticket.encode())[0] == 403


def test_wrong_options_raise_and_say_why(tmp_path):
    with pytest.raises(ValueError, match="zoom"):
        gifcast.Screen(port=0, zoom=0)
    with gifcast.Screen(port=0) as first, pytest.raises(OSError, match="can't listen"):
        gifcast.Screen(port=int(first.url.split(":")[2].strip("/")))
    (tmp_path / "notes").write_text("mine")
    with pytest.raises((OSError, ValueError), match="notes"):
        gifcast.Screen(port=0, record=tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_only_what_is_no_picture_raises(capsys):
    screen = gifcast.Screen(port=0, quiet=True)
    with pytest.raises((TypeError, ValueError)):
        screen.show(np.zeros((2, 2, 2, 2, 2)))
    screen.close()
    screen.show(grey(1))
    screen.show(grey(1))
    assert capsys.readouterr().err.count("has been closed") == 1


def test_a_screen_that_nothing_refers_to_ends():
    url = gifcast.Screen(port=0).url
    gc.collect()
    eventually(lambda: not is_up(url))


def test_it_needs_no_library():
    program = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "PIL", "matplotlib", "IPython", "typing_extensions"]))
import gifcast
print(gifcast.imshow(b"P1 1 1 0").url)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).endswith(
        b"/screens/image/\n"
    )


def test_on_a_hub_it_is_private_and_says_how_to_open_the_link(monkeypatch, capsys):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/ada/")
    for private, code in [(None, 403), (False, 200)]:
        with gifcast.Screen(port=0, private=private) as screen:
            port = screen.url.removeprefix("/user/ada/proxy/").strip("/")
            assert fetch(f"http://127.0.0.1:{port}/status.json")[0] == code
        errors = capsys.readouterr().err
        assert screen.link in errors and "pip install jupyter-server-proxy" in errors


def test_the_pointer_counts_the_pixels_of_a_picture_that_was_scaled_down():
    with gifcast.Screen(port=0) as screen:
        screen.show(np.zeros((100, 6000), np.uint8))
        eventually(lambda: status(screen.url)["width"] == 3000)
        press(screen.link, "@1500,25")
        assert gifcast.events(screen)[0][3:5] == (3000, 50)


def test_a_faint_last_frame_gets_a_range_of_its_own():
    ramp = np.linspace(0, 1, 24).reshape(4, 6)
    with gifcast.Screen(port=0) as screen:
        screen.show(1000 * ramp)
        eventually(lambda: status(screen.url)["width"])
        screen.show(10 * ramp[::-1])
        eventually(lambda: still(screen.url)[0, -1, 0] == 255)


def test_the_way_back_to_all_pictures_keeps_the_right_to_steer(wall):
    screen = gifcast.imshow(grey(1), "first")
    token = screen.link.split("?")[1]

    def page(url):
        return fetch(Request(url, headers={"Accept": "text/html"}))[1].decode()

    assert f'"../../?{token}">All pictures' in page(screen.link)
    assert token not in page(screen.url)
