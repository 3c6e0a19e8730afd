"""The package never harms the job, however that goes."""

import contextlib
import random
import socket
import threading

import pytest
from PIL import Image, ImageSequence
from watching import Script, eventually, grey, is_up, opener, wait_for_picture


@contextlib.contextmanager
def pestering(script):
    is_done, pauses = threading.Event(), random.Random(1)

    def pester():
        while not is_done.wait(pauses.random() / 200):
            script.interrupt()

    pesterer = threading.Thread(target=pester)
    pesterer.start()
    try:
        yield
    finally:
        is_done.set()
        pesterer.join()


def test_it_leaves_standard_output_and_the_signals_alone():
    source = """
        import signal
        def signals():
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [])
            return mask, [signal.getsignal(number) for number in signal.valid_signals()]
        before = signals()
        for name in "ab":
            gifcast.imshow(np.eye(3), name)
        assert signals() == before
    """
    with Script(source) as script:
        code, output, errors = script.end()
    assert (code, output) == (0, "")
    link, *others = errors.splitlines()
    assert link.startswith("gifcast: open http://127.0.0.1:")
    assert all("gifcast.wait()" in line for line in others)


def test_a_script_that_ends_at_once_is_told_how_to_keep_its_picture():
    source = """
        # However slow this machine is, the end counts as early.
        gifcast._early_end.TIME_TO_LOOK = 3600
        gifcast.imshow(np.eye(3))
    """
    with Script(source) as script:
        assert script.end()[2].count("gifcast.wait()") == 1
    with Script(f"{source}    1 / 0") as script:
        errors = script.end()[2]
    assert "ZeroDivisionError" in errors and "gifcast.wait()" not in errors


def test_it_survives_interrupts_at_any_moment():
    source = """
        import signal
        frame, is_armed = np.zeros((480, 640, 3), np.uint8), False
        def interrupt(*_):
            global is_armed
            if is_armed:
                is_armed = False
                raise KeyboardInterrupt
        signal.signal(signal.SIGINT, interrupt)
        print("ready")
        for round in range(150):
            try:
                is_armed = True
                while is_armed:
                    gifcast.imshow(frame, round % 3)
            except KeyboardInterrupt:
                pass
            frame += 1
        print(gifcast.imshow(frame, 0).url)
        input()
    """
    with Script(source) as script:
        script.read()
        with pestering(script):
            url = script.read()
        wait_for_picture(url, grey(150, (480, 640)))


def test_an_interrupt_does_not_end_a_server_that_is_just_starting():
    source = """
        import signal
        signal.signal(signal.SIGINT, lambda *_: None)
        print("ready")
        for _ in range(40):
            gifcast.Screen(port=0, quiet=True).close()
        print("all started")
        input()
    """
    with Script(source) as script:
        script.read()
        with pestering(script):
            assert script.read() == "all started"


def test_an_interrupt_at_any_line_of_the_first_call_leaves_one_working_server():
    source = """
        def interrupter(lines_left):
            def trace(frame, event, _):
                nonlocal lines_left
                if not frame.f_code.co_filename.endswith(("_wall.py", "_child.py")):
                    return None
                if event == "line" and (lines_left := lines_left - 1) == 0:
                    raise KeyboardInterrupt
                return None if frame.f_code.co_name == "wait_until" else trace
            return trace

        for lines in range(1, 70):
            gifcast.configure(title=str(lines), port=0)
            try:
                sys.settrace(interrupter(lines))
                gifcast.imshow(np.eye(3))
            except KeyboardInterrupt:
                pass
            sys.settrace(None)
            assert gifcast.imshow(np.eye(3)).url
        gifcast.configure(title="the end")
        print(len(gifcast._child._children))
    """
    with Script(source) as script:
        assert script.read() == "0"


@pytest.mark.parametrize("ending", ["pass", "raise RuntimeError", "sys.exit(3)"])
def test_the_last_frame_reaches_viewers_and_no_process_is_left(ending, tmp_path):
    source = f"""
        screen = gifcast.Screen(port=0, zoom=1)
        screen.show(np.zeros((4, 6, 3), np.uint8))
        print(screen.url)
        input()
        for level in range(200):
            screen.show(np.full((4, 6, 3), level, np.uint8))
        {ending}
    """
    with Script(source) as script:
        url = script.read()
        with opener.open(url + "live.gif") as stream:
            start = stream.read(6)
            script.go_on()
            (tmp_path / "seen.gif").write_bytes(start + stream.read())
        script.end()
    assert not is_up(url)
    with Image.open(tmp_path / "seen.gif") as gif:
        levels = [
            frame.convert("L").getpixel((0, 0)) for frame in ImageSequence.Iterator(gif)
        ]
    assert levels[-1] == 199


def test_the_server_ends_with_a_python_that_is_killed_beside_its_fork():
    source = """
        import ctypes
        screen = gifcast.Screen(port=0)
        # This fork runs none of Python's hooks, so it keeps the server's input open.
        library = ctypes.PyDLL(None)
        read, leave = library.read, library._exit
        if library.fork() == 0:
            read(0, ctypes.create_string_buffer(1), 1)
            leave(0)
        print(screen.url)
        time.sleep(100)
    """
    with Script(source) as script:
        url = script.read()
        script.process.kill()
        eventually(lambda: not is_up(url))


def test_forked_children_do_not_disturb_it():
    source = """
        import multiprocessing
        def grey(level):
            return np.full((4, 6, 3), level, np.uint8)
        def work(level):
            screen.show(grey(level))
            return gifcast.imshow(grey(level)).url
        screen = gifcast.imshow(grey(1))
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert screen.url not in pool.map(work, range(4))
        if os.fork() == 0:
            sys.exit()
        os.wait()
        print(gifcast.imshow(grey(9)).url)
        input()
    """
    with Script(source) as script:
        wait_for_picture(script.read(), grey(9))
        script.go_on()
        code, _, errors = script.end()
    assert code == 0 and "Traceback" not in errors and "forked process" in errors


def test_a_server_that_dies_or_cannot_start_is_only_a_warning():
    source = """
        import signal
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        screen = gifcast.imshow(np.eye(900))
        if not screen.closed:
            screen._seat.child._process.kill()
        while not screen.closed:
            gifcast.imshow(np.eye(900))
        gifcast.imshow(np.eye(2), "another")
        print("done")
    """
    with socket.create_server(("127.0.0.1", 0)) as other:
        for port, words in [(0, "has ended"), (other.getsockname()[1], "can't listen")]:
            with Script(source, GIFCAST_PORT=str(port)) as script:
                code, output, errors = script.end()
            assert (code, output, errors.count(words)) == (0, "done\n", 1), errors


def test_memory_is_flat_and_no_call_waits_while_the_server_is_stuck():
    source = """
        import resource, signal
        frame = np.zeros((120, 160, 3), np.uint8)
        screen = gifcast.imshow(frame)
        server = screen._seat.child._process
        server.send_signal(signal.SIGSTOP)
        def peak_after(calls):
            for _ in range(calls):
                gifcast.imshow(frame)
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        early = peak_after(5_000)
        growth = peak_after(100_000) / early
        gifcast.imshow(frame + 8)
        server.send_signal(signal.SIGCONT)
        print(growth)
        print(screen.url)
        input()
    """
    with Script(source) as script:
        assert float(script.read()) < 1.05
        wait_for_picture(script.read(), grey(8, (120, 160)))


def test_wait_keeps_the_pictures_until_ctrl_c():
    with Script(
        "print(gifcast.imshow(np.ones((4, 6), bool)).url); gifcast.wait()"
    ) as script:
        url = script.read()
        while "Ctrl-C" not in script.process.stderr.readline():
            pass
        wait_for_picture(url, grey(255))
        script.interrupt()
        assert script.end()[0] == 0


def test_a_forked_worker_completes_its_recording(tmp_path):
    source = f"""
        import multiprocessing
        def work():
            global screen
            screen = gifcast.Screen(port=0, record={str(tmp_path / "a.gif")!r}, fps=10)
            for level in range(30):
                screen.show(np.full((300, 400, 3), level, np.uint8))
        worker = multiprocessing.get_context("fork").Process(target=work)
        worker.start()
        worker.join()
    """
    with Script(source) as script:
        assert script.end()[0] == 0
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 30
