"""Gets a numpy array out of tensors and lists, without importing their libraries."""

from __future__ import annotations

from typing import Any

_ARRAY_PROTOCOLS = ("__array__", "__array_interface__", "__cuda_array_interface__")


def is_array_like(thing: object) -> bool:
    """Whether `as_array` is worth a try."""
    if isinstance(thing, (list, tuple, memoryview)):
        return True
    return any(hasattr(thing, protocol) for protocol in _ARRAY_PROTOCOLS)


def as_array(thing: Any) -> Any:
    """Return the values as a numpy array, which may share their memory."""
    name = type(thing).__name__
    try:
        import numpy as np
    except ImportError:
        raise TypeError(f"showing a {name} needs numpy: pip install numpy") from None
    try:
        if hasattr(thing, "detach") and hasattr(thing, "cpu"):
            return _from_torch(thing)
        if hasattr(thing, "__cuda_array_interface__") and hasattr(thing, "get"):
            # CuPy copies from the GPU only when it is asked to.
            return np.asarray(thing.get())
        return np.asarray(thing)
    except (TypeError, ValueError, RuntimeError) as error:
        raise ValueError(f"this {name} is no picture: {error}") from error


def _from_torch(tensor: Any) -> Any:
    tensor = tensor.detach().cpu()
    if getattr(tensor, "is_sparse", False):
        tensor = tensor.to_dense()
    try:
        return tensor.numpy()
    except TypeError:
        # numpy has no bfloat16, and no floats of 8 bits.
        return tensor.float().numpy()
