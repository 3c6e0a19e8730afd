"""OpenCV's windows."""

import threading

import cv2 as real_cv2
import numpy as np
import pytest
from developing import photo
from gifcast import cv2
from watching import PATIENCE, eventually, status, still, wait_for_picture
from windows import new_pages_on_a_new_wall  # noqa: F401

PICTURE = photo(60, 80)
LONG = PATIENCE * 1000


@pytest.fixture
def page(new_pages):
    cv2.imshow("camera", PICTURE)
    (page,) = new_pages()
    wait_for_picture(page.url, PICTURE[:, :, ::-1])
    yield page
    cv2.destroyAllWindows()


def handle(page, words):
    page.send(f"{words} escape -escape")
    assert cv2.waitKey(LONG) == 27


def test_all_else_is_the_real_opencv():
    names = {}
    exec("from gifcast.cv2 import *", names)  # noqa: S102
    assert names["imshow"] is cv2.imshow is not real_cv2.imshow
    assert names["Canny"] is cv2.Canny is real_cv2.Canny
    assert (cv2.__version__, cv2.data) == (real_cv2.__version__, real_cv2.data)
    assert not hasattr(cv2, "imshows")


def test_brightness_goes_by_the_type_alone(page):
    for dtype, values, levels in [
        ("u1", [0, 1], [0, 1]),
        ("u2", [0, 4095, 65535], [0, 16, 255]),
        ("i2", [-32768, 0, 32767], [0, 128, 255]),
        ("f4", [-1, 0.2, 200], [0, 51, 255]),
        ("i8", [5, 300], [5, 255]),
    ]:
        cv2.imshow("camera", np.array([values], dtype))
        wait_for_picture(page.url, np.dstack([[levels]] * 3))
    cv2.imshow("camera", cv2.UMat(np.array([[[1, 2, 3, 0]]], np.uint8)))
    wait_for_picture(page.url, [[[3, 2, 1]]])


def test_what_is_no_picture_raises_opencvs_error(page):
    for thing in (None, np.zeros((0, 0)), np.zeros((4, 4, 2)), np.zeros((2, 4, 4, 3))):
        with pytest.raises(cv2.error, match="imshow"):
            cv2.imshow("camera", thing)


def test_keys(page):
    assert (cv2.waitKey(1), cv2.pollKey()) == (-1, -1)
    page.send(
        "q text=q -q shift 1 text=%21 -1 a -a -shift alt -alt space -space text=hi"
    )
    page.send("enter -enter left -left left -left")
    assert "".join(chr(cv2.waitKey(0)) for _ in range(7)) == "q!A hi\r"
    assert (cv2.waitKey(LONG), cv2.waitKeyEx(LONG), cv2.waitKey(1)) == (81, 65361, -1)


def test_a_key_in_any_window_ends_the_wait(page, new_pages):
    cv2.imshow("edges", PICTURE)
    (other,) = new_pages()
    threading.Timer(0.05, other.send, ["x"]).start()
    assert cv2.waitKey() == ord("x")


def test_the_mouse_callback(page):
    calls = []
    cv2.setMouseCallback("camera", lambda *call: calls.append(call), "mine")
    handle(
        page,
        "@3,4 control mouse1 -control @30,40 -mouse1 mouse3 -mouse3 mouse3 -mouse3 wheeldown",
    )
    left, right = cv2.EVENT_FLAG_LBUTTON, cv2.EVENT_FLAG_RBUTTON
    assert calls == [
        (cv2.EVENT_MOUSEMOVE, 3, 4, 0, "mine"),
        (cv2.EVENT_LBUTTONDOWN, 3, 4, left | cv2.EVENT_FLAG_CTRLKEY, "mine"),
        (cv2.EVENT_MOUSEMOVE, 30, 40, left, "mine"),
        (cv2.EVENT_LBUTTONUP, 30, 40, 0, "mine"),
        (cv2.EVENT_RBUTTONDOWN, 30, 40, right, "mine"),
        (cv2.EVENT_RBUTTONUP, 30, 40, 0, "mine"),
        (cv2.EVENT_RBUTTONDOWN, 30, 40, right, "mine"),
        (cv2.EVENT_RBUTTONDBLCLK, 30, 40, right, "mine"),
        (cv2.EVENT_RBUTTONUP, 30, 40, 0, "mine"),
        (cv2.EVENT_MOUSEWHEEL, 30, 40, -120 << 16, "mine"),
    ]


def test_trackbars(page):
    values, clicks = [], []
    cv2.setMouseCallback("camera", lambda *call: clicks.append(call))
    cv2.createTrackbar("low", "camera", 10, 100, values.append)
    cv2.createTrackbar("high", "camera", 20, 100, values.append)
    eventually(lambda: still(page.url).shape == (140, 320, 3))
    before = still(page.url)
    assert np.array_equal(before[:60, :80], PICTURE[:, :, ::-1])

    handle(page, "@160,128 mouse1 @319,5 -mouse1 @160,128 wheeldown")
    assert (values, clicks) == ([50, 100, 99], [])
    assert [cv2.getTrackbarPos(name, "camera") for name in ("low", "high", "no")] == [
        10,
        99,
        -1,
    ]
    eventually(lambda: not np.array_equal(still(page.url), before))

    cv2.setTrackbarMin("low", "camera", 15)
    cv2.setTrackbarMax("low", "camera", 30)
    cv2.setTrackbarPos("low", "camera", 77)
    assert values[3:] == [15, 30]


def test_selecting_regions(page):
    page.send("@50,40 mouse1 @10,15 -mouse1 enter -enter")
    assert cv2.selectROI("camera", PICTURE) == (10, 15, 40, 25)
    page.send("@20,20 mouse1 @25,50 -mouse1 space -space")
    assert cv2.selectROI("camera", PICTURE, fromCenter=True) == (15, 0, 10, 50)
    page.send("@1,1 mouse1 @9,9 -mouse1 c -c")
    assert cv2.selectROI("camera", PICTURE) == (0, 0, 0, 0)


def test_boxes_that_come_all_at_once_are_told_apart(page):
    page.send(
        "@1,2 mouse1 @9,9 -mouse1 enter -enter @30,30 mouse1 @35,36 -mouse1 enter escape"
    )
    assert cv2.selectROIs("camera", PICTURE).tolist() == [[1, 2, 8, 7], [30, 30, 5, 6]]


def test_a_windows_life(page, new_pages):
    cv2.namedWindow("other", cv2.WINDOW_NORMAL)
    cv2.resizeWindow("other", 640, 480)
    cv2.moveWindow("other", 0, 0)
    cv2.setWindowTitle("camera", "30 fps")
    eventually(lambda: status(page.url).get("caption") == "30 fps")
    assert cv2.getWindowImageRect("camera") == (0, 0, 80, 60)
    assert cv2.getWindowProperty("other", cv2.WND_PROP_VISIBLE) == 1
    assert len(new_pages()) == 1

    cv2.destroyAllWindows()
    assert cv2.getWindowProperty("other", cv2.WND_PROP_VISIBLE) == -1
    cv2.imshow("camera", PICTURE)
    cv2.waitKey(1)
    eventually(lambda: page.names_on_its_wall() == ["camera"])
    assert new_pages() == []

    cv2.destroyWindow("camera")
    assert cv2.waitKey(0) == -1
