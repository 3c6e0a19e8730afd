"""OpenCV, with its windows in the browser. It also works with the headless build.

    import gifcast.cv2 as cv2

The calls for windows are replaced. Every other name is that of the real `cv2`.
"""

from typing import Any as _Any

import cv2 as _real

from ._calls import *
from ._selecting import *


def __getattr__(name: str) -> _Any:
    # Found by `from gifcast.cv2 import *`.
    if name == "__all__":
        return [name for name in __dir__() if not name.startswith("_")]
    return getattr(_real, name)


def __dir__() -> list[str]:
    return sorted({*dir(_real), *globals()})
