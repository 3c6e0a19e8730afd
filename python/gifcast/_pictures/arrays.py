"""Checks a numpy array, and copies it as quickly as its layout allows."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from .buffers import Buffers
from .colours import develop_array
from .encoded import is_encoded, snap_encoded
from .exposure import Exposure
from .frames import check_size
from .look import CheckedLook
from .snapshot import Snapshot

# Copying a view's gaps as well is quicker than skipping them, up to about this much memory.
_MOST_BYTES_PER_USEFUL_BYTE = 4


def snap_array(
    array: NDArray[Any], look: CheckedLook, exposure: Exposure, buffers: Buffers
) -> Snapshot:
    """Copy an array in its own type and layout."""
    values = _numbers(np.asarray(array))
    if _holds_a_file(values):
        return snap_encoded(values.tobytes())
    buffer, pixels = _copy(_rows_columns_channels(values), buffers)
    hidden = _hidden_values(array)
    return Snapshot(
        len(buffer),
        lambda: develop_array(pixels, hidden, look, exposure),
        lambda: buffers.give_back(buffer),
    )


def _numbers(array: NDArray[Any]) -> NDArray[Any]:
    if issubclass(array.dtype.type, (np.bool_, np.number)) and array.dtype.kind != "m":
        return array
    # JAX and TensorFlow add types of their own to numpy, such as bfloat16.
    if np.can_cast(array.dtype, np.float32):
        return array.astype(np.float32)
    raise TypeError(
        f"an array of {array.dtype} with shape {array.shape} is no picture: it must hold numbers"
    )


def _holds_a_file(array: NDArray[Any]) -> bool:
    """`cv2.imencode` returns a file's bytes as an array."""
    return (
        array.ndim == 1 and array.dtype == np.uint8 and is_encoded(array[:8].tobytes())
    )


def _rows_columns_channels(array: NDArray[Any]) -> NDArray[Any]:
    """Return a view with these three axes."""
    what = f"an array of shape {array.shape}"
    while array.ndim > 3 and len(array) == 1:
        array = array[0]
    if array.ndim == 2:
        pixels = array[:, :, np.newaxis]
    elif array.ndim == 3 and array.shape[2] in (1, 2, 3, 4):
        pixels = array
    elif array.ndim == 3 and array.shape[0] in (1, 3, 4):
        pixels = array.transpose(1, 2, 0)
    else:
        advice = (
            "; of a batch, show one picture, such as batch[0]" if array.ndim > 2 else ""
        )
        raise ValueError(
            f"{what} is no picture: it must be (height, width), "
            f"or have 1, 3 or 4 channels before or after those{advice}"
        )
    check_size(pixels.shape[1], pixels.shape[0], what)
    return pixels


def _hidden_values(array: NDArray[Any]) -> NDArray[Any] | None:
    """Return a copy of a masked array's mask."""
    # Plain arrays are ruled out first, because touching `np.ma` imports it.
    if type(array) is np.ndarray or not np.ma.is_masked(array):
        return None
    return _rows_columns_channels(np.ma.getmaskarray(array)).copy()


def _copy(pixels: NDArray[Any], buffers: Buffers) -> tuple[bytearray, NDArray[Any]]:
    """Return a buffer, and an equal array that lives in it.

    numpy copies a view such as `frame[:, :, ::-1]` value by value, which is many times slower
    than copying the block of memory that it lies in.
    """
    turn_round = tuple(
        slice(None, None, -1 if step < 0 else 1) for step in pixels.strides
    )
    forwards = pixels[turn_round]
    last_value = sum(
        (count - 1) * step for count, step in zip(forwards.shape, forwards.strides)
    )
    block_size = last_value + pixels.itemsize

    if block_size > _MOST_BYTES_PER_USEFUL_BYTE * pixels.nbytes:
        buffer = buffers.take(pixels.nbytes)
        copy: NDArray[Any] = np.ndarray(pixels.shape, pixels.dtype, buffer)
        np.copyto(copy, forwards)
    else:
        buffer = buffers.take(block_size)
        first_value = forwards[0, 0, :1].view(np.uint8)
        block = as_strided(first_value, (block_size,), (1,), writeable=False)
        # A memoryview keeps the GIL. numpy would hand it over, and then wait to get it back.
        memoryview(buffer)[:] = block.data
        copy = np.ndarray(pixels.shape, pixels.dtype, buffer, strides=forwards.strides)
    return buffer, copy[turn_round]
