"""Writes 50 frames as a camera might: a slow pan over a photograph, with a sensor's noise.

The photograph is matplotlib's sample portrait of Grace Hopper, which is in the public domain.
"""

import sys

import numpy as np
from matplotlib import cbook
from PIL import Image

WIDTH, HEIGHT = 1280, 720


def main() -> None:
    portrait = Image.open(cbook.get_sample_data("grace_hopper.jpg"))
    scene = np.asarray(portrait.resize((1536, 1800), Image.Resampling.BICUBIC))
    generator = np.random.default_rng(1)
    for step in range(50):
        left, top = 2 * step, 300 + step
        view = scene[top : top + HEIGHT, left : left + WIDTH]
        noisy = view + generator.normal(0, 2, (HEIGHT, WIDTH, 1))
        sys.stdout.buffer.write(f"P6\n{WIDTH} {HEIGHT}\n255\n".encode())
        sys.stdout.buffer.write(noisy.round().clip(0, 255).astype(np.uint8).tobytes())


main()
