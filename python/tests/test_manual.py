"""Every whole script in the manual's pages on Python runs, and shows a picture."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"

# It runs the script, and waits at each screen's first frame until the server has that.
RUNNER = """
import runpy, sys
import gifcast
from watching import eventually, status

shown = []
show = gifcast.Screen.show

def show_and_check(screen, *arguments, **options):
    show(screen, *arguments, **options)
    if screen not in shown:
        shown.append(screen)
        eventually(lambda: status(screen.url)["width"] > 0)

gifcast.Screen.show = show_and_check
runpy.run_path(sys.argv[1], run_name="__main__")
assert shown
"""


def scripts():
    for page in ("python.md", "arrays.md", "existing-code.md"):
        blocks = re.findall(
            r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL
        )
        assert blocks, page
        for number, block in enumerate(blocks):
            yield pytest.param(block, id=f"{page}-{number}")


@pytest.mark.parametrize("script", list(scripts()))
def test_it_shows_a_picture(script, tmp_path):
    (tmp_path / "script.py").write_text(script, "utf-8")
    runner = f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n{RUNNER}"
    subprocess.run(
        [sys.executable, "-c", runner, "script.py"],
        cwd=tmp_path,
        timeout=60,
        check=True,
    )
