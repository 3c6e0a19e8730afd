"""How values become colours, in one frame and from frame to frame."""

import matplotlib
import numpy as np
import pytest
from developing import MAGENTA, levels, photo, same, shown
from gifcast._pictures import Camera, exposure

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def clock(monkeypatch):
    seconds = [1000.0]
    monkeypatch.setattr(exposure, "monotonic", lambda: seconds[0])
    return seconds


@pytest.mark.parametrize(
    ("dtype", "values", "expected"),
    [
        ("u1", [3, 10, 20], [3, 10, 20]),
        ("u1", [0, 1], [0, 255]),
        ("u1", [1, 1], [1, 1]),
        ("?", [0, 1], [0, 255]),
        ("?", [1, 1], [255, 255]),
        ("i8", [0, 1, 5], [0, 51, 255]),
        ("i8", [10, 200], [10, 200]),
        ("i8", [2**40, 2**40 + 1, 2**40 + 5], [0, 51, 255]),
        ("i1", [-128, 127], [0, 255]),
        ("u2", [0, 819, 4095], [0, 51, 255]),
        ("u2", [819, 3276], [51, 204]),
        ("u2", [0, 13107, 65535], [0, 51, 255]),
        ("u2", [29000, 29100, 29500], [0, 51, 255]),
        ("f4", [0.2, 0.8], [51, 204]),
        ("f4", [-0.02, 0.2, 1.03], [0, 51, 255]),
        ("f2", [10, 200], [10, 200]),
        ("f8", [-0.6, 0.6], [51, 204]),
        ("f8", [-50, -30, 50], [0, 51, 255]),
        ("f4", [0, 1e-40, 5e-40], [0, 51, 255]),
        ("f4", [-3e38, -1.8e38, 3e38], [0, 51, 255]),
        ("f8", [-1.5e308, -0.9e308, 1.5e308], [0, 51, 255]),
        ("f8", [0, 0], [0, 0]),
        ("f8", [0.2, 0.2], [51, 51]),
        ("f8", [-7, -7], [128, 128]),
        ("f8", [-np.inf, 0.2, 0.8, np.inf], [0, 51, 204, 255]),
        ("f8", [-np.inf, np.inf], [0, 255]),
        ("c8", [0, 0.2j, -1], [0, 51, 255]),
    ],
)
def test_the_range_without_options(dtype, values, expected):
    assert levels(values, dtype) == expected


@pytest.mark.parametrize("scale", [1, 255])
def test_pale_and_dark_photographs_keep_their_colours(scale):
    for picture in (photo() // 8, photo() // 8 + 220):
        assert same(shown(picture / scale), picture)


def test_a_normalized_photograph_is_stretched():
    pixels = shown((photo() / 255 - 0.45) / 0.22)
    assert (pixels.min(), pixels.max()) == (0, 255)


def test_nan_has_a_colour_of_its_own():
    assert shown([[0.2, np.nan, 0.8]]).tolist() == [[[51] * 3, MAGENTA, [204] * 3]]
    assert shown([[np.nan]], cmap="viridis").tolist() == [[MAGENTA]]
    assert shown([[[0, np.nan, 1]]]).tolist() == [[MAGENTA]]
    own = matplotlib.colormaps["gray"].with_extremes(bad="red")
    assert shown([[np.nan]], cmap=own).tolist() == [[[255, 0, 0]]]


def test_any_bits_give_a_picture_in_order_without_a_numpy_error():
    random = np.random.default_rng(2)
    camera = Camera()
    for dtype in ["f2", "f4", "f8", "i1", "i4", "i8", "u8"] * 40:
        values = np.frombuffer(random.bytes(64), dtype)
        values = np.sort(values[~np.isnan(values)])
        with np.errstate(all="raise"):
            greys = levels(values, dtype, camera)
            assert set(np.geterr().values()) == {"raise"}
        assert greys == sorted(greys)


def test_limits():
    assert levels([-5, 12, 30], vmin=10, vmax=20) == [0, 51, 255]
    assert levels([0, 20, 200], "u1", vmax=100) == [0, 51, 255]
    assert levels([1000, 5000], vmin=np.float32(0)) == [51, 255]
    assert levels([0.2, 0.8], vmin=5) == [0, 0]
    assert levels([0.2, 0.8], vmax=-5) == [255, 255]


def test_limits_that_were_computed_from_blank_or_broken_data_do_no_harm():
    assert levels([2, 3, 4], vmin=3, vmax=3) == [0, 128, 255]
    assert levels([0.2, 0.8], vmin=np.nan, vmax=np.inf) == [51, 204]


@pytest.mark.parametrize(
    ("look", "words"),
    [
        ({"vmin": 2, "vmax": 1}, "above vmax"),
        ({"vmin": "3"}, "vmin must be one number"),
        ({"vmax": np.ones(2)}, "vmax must be one number"),
        ({"cmap": "virdis"}, "did you mean 'viridis'"),
        ({"cmap": 3}, "not int"),
    ],
)
def test_a_bad_look_is_named(look, words):
    with pytest.raises((TypeError, ValueError), match=words):
        shown(photo(), **look)


@pytest.mark.parametrize(
    "name", ["viridis", "magma_r", "inferno", "plasma", "RdBu_r", "tab10"]
)
def test_colour_maps_are_those_of_matplotlib(name):
    ramp = np.linspace(0, 1, 1000)[None]
    expected = matplotlib.colormaps[name](ramp, bytes=True)[:, :, :3]
    assert same(shown(ramp, cmap=name), expected)
    assert same(shown(ramp, cmap=matplotlib.colormaps[name]), expected)
    assert same(shown(photo(), cmap=name), photo())


def test_a_label_keeps_its_colour_whichever_others_appear():
    camera = Camera()
    for labels in ([[0, 3]], [[3, 7, 13]]):
        expected = matplotlib.colormaps["tab10"](np.array(labels) % 10, bytes=True)[
            :, :, :3
        ]
        assert same(shown(np.array(labels, np.uint8), camera, cmap="tab10"), expected)


@pytest.mark.parametrize(
    ("dtype", "steady", "peaks"),
    [("f4", 0.3, (1, 0.5)), ("f4", 300, (900, 400)), ("u2", 500, (4000, 700))],
)
def test_a_steady_value_keeps_its_grey_while_the_peak_varies(
    dtype, steady, peaks, clock
):
    camera = Camera()
    greys = set()
    for peak in peaks * 10:
        clock[0] += 5
        greys.add(levels([0, steady, peak], dtype, camera)[1])
    assert len(greys) == 1


def test_blank_frames_leave_the_range_alone():
    camera = Camera()
    levels([0, 0], camera=camera)
    assert levels([1000, 1500], camera=camera) == [0, 255]
    assert levels([1100, 1100], camera=camera) == [51, 51]


def test_a_video_that_fades_out_does_not_become_a_mask():
    camera = Camera()
    levels([0, 200], "u1", camera)
    assert levels([0, 1], "u1", camera) == [0, 1]


def test_the_range_follows_values_that_stay_small(clock):
    camera = Camera()
    levels([0, 10000], camera=camera)
    assert levels([0, 400], camera=camera) == [0, 10]
    clock[0] += 3
    assert levels([0, 400], camera=camera) == [0, 255]


def test_a_sudden_drop_shows_at_once_but_recurring_outliers_do_not_flicker(clock):
    camera = Camera()
    levels([0, 255], camera=camera)
    assert levels([0, 0.2, 1], camera=camera) == [0, 51, 255]
    for peak in (1e6, 1) * 10:
        clock[0] += 0.5
        assert levels([0, 0.2, peak], camera=camera)[1] == 0
