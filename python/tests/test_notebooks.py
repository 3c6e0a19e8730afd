"""Pictures under the cells of a real JupyterLab, on its own and on a real JupyterHub."""

import html
import json
import re

import colab
import psutil
import pytest
from hosts import free_ports, new_context, running_hub
from kernels import PROLOGUE, frames, levels, printed, running_kernel
from labs import Notebook, level_of
from PIL import Image, ImageSequence
from playwright.sync_api import expect
from watching import eventually, fetch

pytest_plugins = ["hosts"]

# A click makes it lighter, and a key lighter still.
GAME = """
    level = 50
    while True:
        screen = gifcast.imshow(grey(level))
        for event in screen.events():
            if event.kind == "press":
                level = {"mouse1": 100, "k": 150}.get(event.key, level)
        time.sleep(0.03)
"""


def settings_in(outputs):
    [frame] = frames(outputs)
    return json.loads(html.unescape(re.search('data-settings="(.*?)"', frame)[1]))


def server_on(port):
    [server] = [
        process
        for process in psutil.Process().children(recursive=True)
        if process.name() == "gifcast"
        and any(line.laddr.port == port for line in process.net_connections())
    ]
    return server


@pytest.mark.parametrize("place", ["lab", "hub"])
def test_a_picture_from_its_first_frame_to_the_kernels_end(place, request):
    with Notebook(request.getfixturevalue(place), GAME) as notebook:
        cell = notebook.run(0)
        cell.expect_live(50)
        box = cell.frame.bounding_box()
        assert (box["width"], box["height"]) == (520, 390)
        page = cell.frame.element_handle().content_frame()
        page.evaluate("window.isFirstLoad = true")
        token = page.evaluate("new URLSearchParams(location.search).get('token')")

        cell.frame.click()
        cell.expect_live(100)
        notebook.page.keyboard.press("k")
        cell.expect_live(150)
        eventually(lambda: levels(notebook.save()[0]) == [150])

        notebook.command("notebook:interrupt-kernel")
        expect(cell.outputs).to_contain_text("KeyboardInterrupt")
        cell.expect_live(150)
        assert page.evaluate("window.isFirstLoad")

        notebook.run(0)
        expect(cell.outputs).not_to_contain_text("KeyboardInterrupt")
        cell.expect_live(50)

        [outputs] = notebook.save()
        assert not printed(outputs)
        settings = settings_in(outputs)
        assert token not in notebook.path.read_text()
        entrance = f"http://127.0.0.1:{settings['port']}/{settings['path']}enter"
        status, answer = fetch(entrance, settings["ticket"].encode())
        assert (status, b"has been used" in answer) == (403, True)

        notebook.reload()
        cell.expect_live(50)
        cell.click_and_press("k")
        cell.expect_live(150)

        server = server_on(settings["port"])
        notebook.restart_kernel()
        expect(cell.note).to_contain_text("Run the cell again")
        cell.expect_still(50)
        eventually(lambda: not server.is_running() or server.status() == "zombie")


def test_two_pictures_stand_side_by_side_and_an_interrupted_job_leaves_a_clip(lab):
    source = """
        gifcast.configure(private=True)
        for level in (10, 20, 30):
            gifcast.imshow(grey(200), "left")
            print(level)
            screen = gifcast.imshow(grey(level), "right")
            while not any(event.kind == "press" for event in gifcast.events(screen)):
                pass
    """
    with Notebook(lab, source) as notebook:
        cell = notebook.run(0)
        expect(cell.frame).to_have_count(2)
        left, right = cell.frame.all()
        for level in (10, 20):
            eventually(lambda level=level: level_of(right) == level)
            right.click()
        eventually(lambda: level_of(right) == 30)
        notebook.command("notebook:interrupt-kernel")
        expect(cell.outputs).to_contain_text("KeyboardInterrupt")

        first, second = left.bounding_box(), right.bounding_box()
        assert first["y"] == second["y"]
        assert first["x"] + first["width"] <= second["x"]

        with notebook.page.expect_download() as download:
            cell.outputs.get_by_role("button", name="Save a clip").last.click()
        with Image.open(download.value.path()) as clip:
            pictures = ImageSequence.Iterator(clip)
            seen = [picture.convert("L").getpixel((0, 0)) for picture in pictures]
        assert (seen[-1], 20 in seen) == (30, True)


def test_each_cell_keeps_its_own_picture(lab):
    [port] = free_ports(1)
    sources = [
        f"gifcast.configure(port={port}); gifcast.imshow(grey(60))",
        "gifcast.imshow(grey(120))",
        f"{PROLOGUE}gifcast.configure(port={port}); gifcast.imshow(grey(180))",
    ]
    with Notebook(lab, *sources) as notebook:
        first = notebook.run(0)
        first.expect_live(60)
        second = notebook.run(1)
        second.expect_live(120)
        first.expect_still(60)

        # A new kernel shows another picture at the very same address.
        notebook.restart_kernel()
        third = notebook.run(2)
        third.expect_live(180)
        old, new = map(settings_in, notebook.save()[1:])
        assert old["url"] == new["url"]
        notebook.close()
        notebook.open()
        third.expect_live(180)
        expect(second.note).to_contain_text("Run the cell again")
        second.expect_still(120)

        notebook.end_kernel()
        notebook.close()
        notebook.open()
        expect(third.note).to_contain_text("Run the cell again")
        third.expect_still(180)

        # A file that has been changed elsewhere is not trusted.
        notebook.close()
        notebook.path.write_text(
            notebook.path.read_text().replace("grey(60)", "grey(61)")
        )
        notebook.open()
        expect(third.outputs).to_contain_text("This is a still. Run the cell to see it")
        first.expect_still(60)
        third.expect_still(180)


def test_a_screen_without_a_frame_waits_and_then_takes_its_shape(lab):
    source = """
        screen = gifcast.Screen()
        display(screen)
        gifcast.events(screen)
        screen.show(np.full((100, 10), 70, np.uint8))
    """
    with Notebook(lab, source) as notebook:
        cell = notebook.run(0)
        expect(
            cell.frame.content_frame.get_by_text("Waiting for the first")
        ).to_be_visible()
        cell.click_and_press("k")
        cell.expect_live(70)
        eventually(lambda: cell.frame.bounding_box()["height"] == 600)
        assert cell.frame.bounding_box()["width"] == 60


def test_a_remote_jupyter_says_which_option_makes_it_live(hub):
    """Without the hub's variables, this is a Jupyter with a name and a loopback of its own."""
    public_url = hub.url + "proxy/{{port}}/"
    first = """
        del os.environ["JUPYTERHUB_SERVICE_PREFIX"]
        gifcast.imshow(grey(30))
    """
    second = f"gifcast.configure(public_url={public_url!r}); gifcast.imshow(grey(90))"
    with Notebook(hub, first, second) as notebook:
        notebook.page.route("http://127.0.0.1:*/**", lambda route: route.abort())
        cell = notebook.run(0)
        expect(cell.note).to_contain_text(f'public_url="{public_url}"')
        cell.expect_still(30)
        notebook.run(1).expect_live(90)


def test_a_jupyter_behind_a_tunnel_is_live_through_its_proxy(lab):
    with Notebook(lab, GAME) as notebook:
        # The tunnel carries Jupyter's port and no other.
        notebook.page.route(
            lambda url: not url.startswith(lab.url), lambda route: route.abort()
        )
        cell = notebook.run(0)
        cell.expect_live(50)
        assert "/proxy/" in cell.frame.get_attribute("src")
        cell.click_and_press("k")
        cell.expect_live(150)


def test_a_hub_without_its_proxy_shows_stills_and_says_what_to_install(
    browser, tmp_path
):
    source = """
        import pathlib
        while not pathlib.Path("go on").exists():
            gifcast.imshow(grey(80))
            time.sleep(0.03)
        gifcast.imshow(grey(160))
        time.sleep(3600)
    """
    with (
        running_hub(browser, tmp_path, has_proxy=False) as hub,
        Notebook(hub, source) as notebook,
    ):
        cell = notebook.run(0)
        expect(cell.note).to_contain_text("pip install jupyter-server-proxy")
        cell.expect_still(80)
        (hub.folder / "go on").touch()
        cell.expect_still(160)


def test_colab_is_live_and_steers_without_websockets(browser, tmp_path):
    with (
        colab.running_colab(tmp_path) as url,
        running_kernel(colab.PROLOGUE) as kernel,
        new_context(browser, ignore_https_errors=True) as context,
    ):
        page = context.new_page()
        page.goto(url)
        outputs = kernel.start(GAME)
        kernel.wait_until(lambda: frames(outputs))
        cell = colab.show(page, outputs)
        frame = cell.locator("iframe.live")
        eventually(lambda: level_of(frame) == 50)
        expect(cell.locator("img")).to_be_hidden()
        frame.click()
        eventually(lambda: level_of(frame) == 100)
        page.keyboard.press("k")
        eventually(lambda: level_of(frame) == 150)

        # The server takes any name here, so only its secret keeps a foreign page out.
        settings = settings_in(outputs)
        picture = f"http://127.0.0.1:{settings['port']}/{settings['path']}"
        assert fetch(picture + "still.png")[0] == 403
