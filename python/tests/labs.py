"""A notebook in a real JupyterLab, as its user handles it."""

import io
import json
import re
import textwrap
import uuid

import nbformat
from kernels import PROLOGUE
from PIL import Image
from playwright.sync_api import expect
from watching import eventually

PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"


def level_of(element):
    """How light the element is in its middle, as the browser paints it."""
    image = Image.open(io.BytesIO(element.screenshot())).convert("L")
    return image.getpixel((image.width // 2, image.height // 2))


def page_of(host):
    """JupyterLab takes seconds to load, so one page serves all of a host's notebooks."""
    for page in host.context.pages:
        if page.url.startswith(f"{host.url}lab"):
            return page
    page = host.context.new_page()
    page.set_viewport_size({"width": 1200, "height": 1600})
    page.goto(f"{host.url}lab?reset")
    page.wait_for_selector(".jp-Launcher")
    return page


class Notebook:
    def __init__(self, host, *sources):
        sources = [textwrap.dedent(source).strip() for source in sources]
        sources[0] = PROLOGUE.lstrip() + sources[0]
        file = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in sources],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        self.path = host.folder / f"{uuid.uuid4().hex[:8]}.ipynb"
        nbformat.write(file, self.path)
        self.page = page_of(host)
        self.open()

    def open(self):
        self.command("docmanager:open", path=self.path.name)
        self.page.wait_for_function(f"{KERNEL}?.status === 'idle'")

    def close(self):
        self.save()
        self.page.evaluate(f"{PANEL}.dispose()")

    def reload(self):
        self.save()
        self.page.reload()
        self.page.wait_for_selector(".jp-Launcher, .jp-Notebook")
        self.command("docmanager:open", path=self.path.name)

    def command(self, name, **arguments):
        """Doesn't wait for it, because a cell may run for ever."""
        script = "([name, given]) => { jupyterapp.commands.execute(name, given) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, index):
        self.page.evaluate(f"({PANEL}).content.activeCellIndex = {index}")
        self.command("notebook:run-cell")
        return Cell(self.page.locator(".jp-Notebook:visible .jp-CodeCell").nth(index))

    def save(self):
        """Returns the outputs that the file then has, cell by cell."""
        self.page.evaluate(f"{PANEL}.context.save()")
        return [cell["outputs"] for cell in json.loads(self.path.read_text())["cells"]]

    def restart_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'")
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")

    def end_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.unroute_all()
        self.end_kernel()
        self.close()


class Cell:
    def __init__(self, element):
        self.outputs = element.locator(".jp-OutputArea")
        self.frame = self.outputs.locator("iframe.live")
        self.still = self.outputs.locator("img")
        self.note = self.outputs.get_by_role("status")

    def expect_live(self, level):
        expect(self.note).to_have_text(re.compile("^(Live|Quiet[^.]*)$"))
        expect(self.still).to_be_hidden()
        eventually(lambda: level_of(self.frame) == level)

    def expect_still(self, level):
        expect(self.still).to_be_visible()
        expect(self.frame).to_have_count(0)
        read = """image => {
            const context = new OffscreenCanvas(1, 1).getContext("2d");
            context.drawImage(image, 0, 0);
            return context.getImageData(0, 0, 1, 1).data[0];
        }"""
        eventually(lambda: self.still.evaluate(read) == level)

    def click_and_press(self, key):
        self.frame.click()
        self.frame.page.keyboard.press(key)
