"""A matplotlib backend that shows each figure in the browser.

    MPLBACKEND=module://gifcast.matplotlib python plot.py

`plt.show`, `plt.pause`, interactive mode, animations and widgets work as they do in a window.
"""

from ._backend import FigureCanvas, FigureManager

__all__ = ["FigureCanvas", "FigureManager"]
