"""Arrays and tensors: their layouts, their types, and what is refused."""

import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import gifcast
import ml_dtypes
import numpy as np
import pytest
from developing import MAGENTA, photo, pixels_of, same, shown
from gifcast._pictures import Camera, Look
from watching import wait_for_picture

pytestmark = pytest.mark.filterwarnings("error")

RGB = photo()
GREY = RGB[:, :, 0]
GREY_AS_RGB = np.dstack([GREY] * 3)
OPAQUE = np.full_like(GREY, 255)

LAYOUTS = {
    "grey": (GREY, GREY_AS_RGB),
    "one channel": (GREY[:, :, None], GREY_AS_RGB),
    "one channel first": (GREY[None], GREY_AS_RGB),
    "grey and alpha": (np.dstack([GREY, OPAQUE]), GREY_AS_RGB),
    "rgba": (np.dstack([RGB, OPAQUE]), RGB),
    "channels first": (RGB.transpose(2, 0, 1).copy(), RGB),
    "a batch of one": (RGB[None], RGB),
    "a batch of one, channels first": (RGB.transpose(2, 0, 1)[None], RGB),
    "column by column": (np.asfortranarray(RGB), RGB),
    "broadcast": (np.broadcast_to(GREY[:, :, None], RGB.shape), GREY_AS_RGB),
    "one pixel": (RGB[:1, :1], RGB[:1, :1]),
    "one row": (RGB[:1], RGB[:1]),
    "lists": (RGB.tolist(), RGB),
    "a memoryview": (RGB.data, RGB),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    image, expected = LAYOUTS[layout]
    assert same(shown(image), expected)


def test_the_command_takes_grey_and_colour():
    with gifcast.Screen(port=0) as screen:
        screen.show(GREY / 255)
        wait_for_picture(screen.url, GREY_AS_RGB)
        screen.show(RGB[:, :, ::-1], bgr=True)
        wait_for_picture(screen.url, RGB)


def test_any_view_of_any_type_shows_as_it_was_at_the_call():
    random = np.random.default_rng(1)
    camera = Camera()
    for seed in range(400):
        dtype = random.choice(
            ["u1", "<u2", ">u2", "i2", ">i4", "i8", "u8", "f2", ">f4", "f8", "g"]
        )
        order = random.permutation(3)
        whole = photo(30, 40, seed).astype(dtype).transpose(order).copy()
        view = whole.transpose(np.argsort(order))[
            random.integers(20) :, random.integers(20) :
        ]
        rows, columns = random.choice([-7, -2, -1, 1, 2, 7], 2)
        view = view[::rows, ::columns, :: random.choice([-1, 1])]
        expected = view.astype(np.uint8)
        snapshot = camera.snap(view, Look(vmin=0, vmax=255))
        whole[:] = 0
        assert same(pixels_of(snapshot), expected), (dtype, view.strides)


def test_a_field_of_a_record_array():
    records = np.zeros(GREY.shape, [("flag", "u1"), ("depth", "f4")])
    records["depth"] = GREY / 255
    assert same(shown(records["depth"]), GREY_AS_RGB)


@pytest.mark.parametrize(
    ("dtype", "top"), [("u1", 255), ("u2", 65535), ("i8", 255), ("f4", 1)]
)
def test_transparency_shows_on_white(dtype, top):
    red = np.array([[[top, 0, 0, alpha] for alpha in (0, top / 5, top)]]).astype(dtype)
    assert shown(red).tolist() == [[[255, 255, 255], [255, 204, 204], [255, 0, 0]]]
    assert shown(red, bgr=True)[0, 2].tolist() == [0, 0, 255]


def test_masked_values_are_marked_and_take_no_part_in_the_range():
    image = np.ma.masked_equal([[1000, -9999, 1010]], -9999)
    snapshot = Camera().snap(image, Look())
    image.mask[:] = False
    assert pixels_of(snapshot).tolist() == [[[0] * 3, MAGENTA, [255] * 3]]


@pytest.mark.parametrize(
    "shape", [(), (7,), (0, 5), (8, 9, 5), (2, 3, 8, 9), (1, 16385)]
)
def test_a_wrong_shape_is_named(shape):
    with pytest.raises(ValueError, match=re.escape(str(shape))):
        shown(np.zeros(shape))


def test_too_many_pixels_are_refused_before_they_are_copied():
    with pytest.raises(ValueError, match="128 million"):
        shown(np.broadcast_to(0.0, (12000, 12000)))


@pytest.mark.parametrize(
    ("thing", "word"),
    [
        (None, "NoneType"),
        ("cat.png", "read_bytes"),
        ({}, "dict"),
        (np.array([["a"]]), "U1"),
        (np.array([[None]]), "object"),
        (np.zeros((2, 2), "m8[s]"), "timedelta"),
        ([[1, 2], [3]], "list"),
    ],
)
def test_what_is_no_picture_is_named(thing, word):
    with pytest.raises((TypeError, ValueError), match=word):
        shown(thing)


class TorchTensor:
    """Refuses what torch refuses."""

    def __init__(self, values, requires_grad, device, dtype):
        self.values = values
        self.requires_grad = requires_grad
        self.device = device
        self.dtype = dtype

    def detach(self):
        return TorchTensor(self.values, False, self.device, self.dtype)

    def cpu(self):
        return TorchTensor(self.values, self.requires_grad, "cpu", self.dtype)

    def float(self):
        return TorchTensor(self.values, self.requires_grad, self.device, "float32")

    def numpy(self):
        if self.device != "cpu":
            raise TypeError("can't convert cuda:0 device type tensor to numpy")
        if self.requires_grad:
            raise RuntimeError("Can't call numpy() on Tensor that requires grad")
        if self.dtype == "bfloat16":
            raise TypeError("Got unsupported ScalarType BFloat16")
        return self.values

    def __array__(self, dtype=None, copy=None):
        return self.numpy()


class CupyArray:
    @property
    def __cuda_array_interface__(self):
        return {"shape": RGB.shape}

    def __array__(self, dtype=None, copy=None):
        raise TypeError("Implicit conversion to a NumPy array is not allowed")

    def get(self):
        return RGB


class JaxArray:
    def __array__(self, dtype=None, copy=None):
        return RGB.astype(ml_dtypes.bfloat16)


@pytest.mark.parametrize(
    "tensor",
    [
        TorchTensor(RGB.transpose(2, 0, 1) / 255, False, "cpu", "float32"),
        TorchTensor(RGB.transpose(2, 0, 1) / 255, True, "cuda", "bfloat16"),
        CupyArray(),
        JaxArray(),
    ],
)
def test_tensors(tensor):
    assert same(shown(tensor), RGB)


def test_a_snapshot_keeps_its_memory_until_it_is_released():
    camera = Camera()
    first = camera.snap(RGB, Look())
    first.release()
    first.release()
    held = [camera.snap(photo(seed=seed), Look()) for seed in range(5)]
    assert all(same(pixels_of(held[seed]), photo(seed=seed)) for seed in range(5))


def test_threads_share_a_camera():
    camera = Camera()

    def is_intact(seed):
        return same(shown(photo(seed=seed), camera), photo(seed=seed))

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(is_intact, range(400)))


def test_released_memory_is_used_again_and_other_memory_is_not_kept():
    camera = Camera()
    image = photo(300, 400)
    camera.snap(image, Look()).release()
    tracemalloc.start()
    try:
        for _ in range(100):
            camera.snap(image, Look()).release()
        _, peak = tracemalloc.get_traced_memory()
        for height in range(200, 300):
            camera.snap(image[:height], Look()).release()
            camera.snap(image[:height], Look())
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < image.nbytes / 4
    assert kept < image.nbytes * 4
