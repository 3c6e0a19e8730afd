"""Takes snapshots, and lets Pillow read the frames that come of them."""

import io

import numpy as np
from gifcast._pictures import Camera, Look
from PIL import Image

MAGENTA = [255, 0, 255]


def pixels_of(snapshot):
    parts = snapshot.develop()
    assert all(len(part) == memoryview(part).nbytes for part in parts)
    pixels = np.asarray(Image.open(io.BytesIO(b"".join(parts))).convert("RGB"))
    snapshot.release()
    return pixels


def shown(image, camera=None, **look):
    return pixels_of((camera or Camera()).snap(image, Look(**look)))


def levels(values, dtype=float, camera=None, **look):
    """The grey levels of a picture with one row."""
    pixels = shown(np.array([values], dtype), camera, **look)[0]
    assert (pixels == pixels[:, :1]).all()
    return pixels[:, 0].tolist()


def photo(height=6, width=9, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8)


def same(pixels, expected):
    return np.array_equal(pixels, expected)
