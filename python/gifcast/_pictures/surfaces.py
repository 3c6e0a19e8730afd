"""pygame's surfaces."""

from __future__ import annotations

from typing import Any

import pygame

from .exposure import Exposure
from .frames import check_size, netpbm
from .look import CheckedLook
from .plain import develop_rgb
from .snapshot import Parts, Snapshot


def snap_surface(surface: Any, look: CheckedLook, exposure: Exposure) -> Snapshot:
    """Copy a surface. The copy outlives `pygame.quit`, which the window's own surface doesn't."""
    try:
        width, height = surface.get_size()
        check_size(width, height, f"a pygame surface of size {(width, height)}")
        copy = surface.copy()
    except pygame.error as error:
        raise ValueError(f"this pygame surface can't be read: {error}") from error
    return Snapshot(copy.get_pitch() * height, lambda: _develop(copy, look, exposure))


def _develop(surface: pygame.Surface, look: CheckedLook, exposure: Exposure) -> Parts:
    width, height = surface.get_size()
    paper = pygame.Surface((width, height), 0, 32)
    paper.fill((255, 255, 255))
    paper.blit(surface, (0, 0))
    pixels = pygame.image.tobytes(paper, "RGB")
    return netpbm(width, height, develop_rgb(pixels, look, exposure))
