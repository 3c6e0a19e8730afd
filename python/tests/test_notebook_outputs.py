"""What a kernel puts under its cells."""

import json
import subprocess
import sys

import nbformat
import pytest
from kernels import PROLOGUE, contents, frames, images, levels, printed, running_kernel
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExecutePreprocessor
from watching import PATIENCE, eventually, is_up


@pytest.fixture(scope="module")
def kernel():
    with running_kernel() as kernel:
        yield kernel


def test_a_loop_shows_one_picture_and_keeps_its_last_frame(kernel):
    outputs = kernel.run("""
        for level in range(200):
            gifcast.imshow(grey(level))
        gifcast.imshow(grey(222))
    """)
    assert levels(outputs) == [222]
    assert len(frames(outputs)) == 1
    assert not printed(outputs)
    assert not [output for output in outputs if "execution_count" in output]


def test_a_later_cell_takes_the_frame_and_leaves_the_still(kernel):
    first = kernel.run("screen = gifcast.imshow(grey(10))")
    second = kernel.run("gifcast.imshow(grey(20));")
    assert [len(frames(first)), len(frames(second))] == [0, 1]
    third = kernel.run("screen")
    assert [len(frames(second)), len(frames(third))] == [0, 1]
    assert [levels(first), levels(second), levels(third)] == [[10], [20], [20]]


def test_names_and_captions_are_text_above_their_pictures(kernel):
    outputs = kernel.run("""
        gifcast.imshow(grey(1), "<b>left", caption="1 < 2")
        gifcast.imshow(grey(2), "right");
    """)
    assert levels(outputs) == [1, 2]
    assert ">&lt;b&gt;left · 1 &lt; 2</div>" in contents(outputs, "text/html")[0]
    assert ">right</div>" in contents(outputs, "text/html")[2]


def test_many_threads_show_one_picture(kernel):
    outputs = kernel.run("""
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: gifcast.imshow(grey(33), "pool"), range(400)))
    """)
    assert levels(outputs) == [33]


def test_a_thread_stays_under_its_cell_until_that_is_run_again(kernel):
    kernel.run("level, stop = 1, threading.Event()")
    first = kernel.run(
        """
        def work():
            while not stop.wait(0.01):
                gifcast.imshow(grey(level), "thread")
        threading.Thread(target=work).start()
        """,
        cell="worker",
    )
    kernel.wait_until(lambda: levels(first) == [1])
    second = kernel.run("level = 2; time.sleep(0.1)")
    kernel.wait_until(lambda: levels(first) == [2])
    assert second == []

    again = kernel.run("pass", cell="worker")
    kernel.wait_until(lambda: levels(again) == [2])
    kernel.run("stop.set()")


@pytest.mark.parametrize("options", ["", "private=True", "record=path", "fps=5"])
def test_a_screen_that_closes_leaves_its_last_frame(kernel, options, tmp_path):
    outputs = kernel.run(f"""
        path = {str(tmp_path / "film.gif")!r}
        with gifcast.Screen({options}) as screen:
            for level in range(20):
                screen.show(grey(level))
    """)
    assert levels(outputs) == [19]
    assert frames(outputs) == []
    [description] = contents(kernel.run("screen"), "text/plain")
    assert description == "<gifcast.Screen that is not open>"


def test_a_screen_that_nothing_refers_to_leaves_its_last_frame_and_ends(kernel):
    outputs = kernel.run("""
        def draw():
            screen = gifcast.Screen()
            print(screen.url)
            screen.show(grey(44))
        draw()
    """)
    assert levels(outputs) == [44]
    eventually(lambda: not is_up(printed(outputs).strip()))


def test_a_picture_that_leaves_the_wall_leaves_its_last_frame(kernel):
    outputs = kernel.run("""
        gifcast.imshow(grey(7), "closed").close()
        gifcast.imshow(grey(8))
        gifcast.configure(title="Another wall")
        gifcast.imshow(grey(9))
    """)
    assert levels(outputs) == [7, 8, 9]
    assert len(frames(outputs)) == 1


def test_a_forked_process_prints_its_link_without_the_token(kernel):
    outputs = kernel.run("""
        import multiprocessing
        fork = multiprocessing.get_context("fork")
        worker = fork.Process(target=gifcast.imshow, args=[grey(1)])
        worker.start()
        worker.join()
    """)
    kernel.wait_until(lambda: "gifcast: open http://127.0.0.1:" in printed(outputs))
    assert images(outputs) == [] and "token" not in printed(outputs)


def test_a_photograph_is_kept_as_a_jpeg(kernel):
    outputs = kernel.run("""
        photograph = np.random.randint(150, 200, (720, 1280, 3), np.uint8)
        gifcast.imshow(photograph);
    """)
    [still] = images(outputs, "image/jpeg")
    assert still.shape == (720, 1280, 3)
    assert 170 < still.mean() < 180


def test_a_cleared_picture_is_back_when_the_cell_ends(kernel):
    outputs = kernel.run("""
        from IPython.display import clear_output
        for level in range(5):
            clear_output()
            gifcast.imshow(grey(level))
    """)
    assert levels(outputs) == [4]
    assert len(frames(outputs)) == 1


def test_a_captured_cell_shows_nothing(kernel):
    assert kernel.run("%%capture\ngifcast.imshow(grey(5))") == []


def test_the_token_never_goes_to_the_notebook(kernel):
    kernel.run("secret = gifcast.Screen(private=True); secret.show(grey(6)); secret")
    sent = json.dumps(kernel.messages, default=str)
    links = printed(kernel.run("print(secret.link, secret.watch_link)")).split()
    assert len(links) == 2
    for link in links:
        assert link.partition("?token=")[2] not in sent


def test_nbconvert_keeps_each_cells_last_frame():
    sources = [
        PROLOGUE + "for level in range(100): gifcast.imshow(grey(level))",
        "gifcast.imshow(grey(200))",
    ]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.v4.new_notebook(cells=cells)
    ExecutePreprocessor(timeout=PATIENCE).preprocess(notebook)
    nbformat.validate(notebook)
    assert [levels(cell.outputs) for cell in notebook.cells] == [[99], [200]]
    page, _ = HTMLExporter().from_notebook_node(notebook)
    assert contents(notebook.cells[0].outputs, "image/png")[0] in page


def test_spyder_gets_the_link():
    with running_kernel("import sys; sys.modules['spyder_kernels'] = sys") as kernel:
        outputs = kernel.run("gifcast.imshow(grey(1))")
    assert "gifcast: open http://127.0.0.1:" in printed(outputs)
    assert contents(outputs, "text/plain")[0].startswith("<gifcast.Screen at ")
    assert images(outputs) == []


def test_a_terminals_ipython_gets_the_link(tmp_path):
    code = PROLOGUE + "import ipykernel; gifcast.imshow(grey(1))"
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", code]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, check=True
    )
    assert "gifcast: open http://127.0.0.1:" in done.stderr
    assert "<gifcast.Screen at " in done.stdout
