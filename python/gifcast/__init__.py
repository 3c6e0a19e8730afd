"""A live screen for any program, in the browser.

    import gifcast

    gifcast.imshow(image)

`imshow` shows arrays, tensors, images and figures, side by side on one page. A `Screen` has a
server of its own, and can also record and join a wall. Both yield keys, text and the pointer. A
`Window` shows another program, such as one that uses turtle or pygame.
"""

from ._events import Event
from ._program import Window, load_ipython_extension
from ._screen import Screen
from ._waiting import events, wait
from ._wall import configure, imshow, save_clip

__all__ = [
    "Event",
    "Screen",
    "Window",
    "configure",
    "events",
    "imshow",
    "load_ipython_extension",
    "save_clip",
    "wait",
]
