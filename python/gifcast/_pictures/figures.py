"""matplotlib's figures."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from numpy.typing import NDArray

from .frames import check_size


def draw_figure(figure: Any) -> NDArray[Any]:
    """Return a figure's pixels. This can't be left for later, since the caller will change it."""
    width, height = (int(side) for side in figure.bbox.size)
    check_size(width, height, "this matplotlib figure")
    if hasattr(figure.canvas, "buffer_rgba"):
        figure.canvas.draw()
        return np.asarray(figure.canvas.buffer_rgba())
    # A canvas for PDF or SVG has no pixels, and neither has that of a bare `Figure()`.
    renderer: Any = RendererAgg(width, height, figure.dpi)  # type: ignore[no-untyped-call]
    figure.draw(renderer)
    return np.asarray(renderer.buffer_rgba())
