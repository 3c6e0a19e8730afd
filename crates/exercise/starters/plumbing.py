import os
import random
import sys
from collections.abc import Iterator

# A colour is red, green and blue, each from 0 to 3.
Color = tuple[int, int, int]

# {program}


# From here on, the program talks to gifcast, which sends a line for each tick, such as
# "12 up", and gets a frame for each. Standard output is for frames alone.


class Picture:
    """Its pixels go row by row from the top, each row from the left."""

    def __init__(self, width: int, height: int, background: Color = (0, 0, 0)) -> None:
        self.width = width
        self.height = height
        self.pixels = [background] * (width * height)

    def paint(self, x: int, y: int, color: Color) -> None:
        """Colours one pixel, if it lies within the picture."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y * self.width + x] = color

    def paint_box(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        """Colours a rectangle whose top left pixel is (x, y)."""
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.paint(column, row, color)


def show_picture(picture: Picture) -> None:
    """Prints a frame: a header, then the pixels."""
    lines = [f"{red} {green} {blue}" for red, green, blue in picture.pixels]
    print(f"P3 {picture.width} {picture.height} 3")
    # Without the flush, the frame would wait in a buffer, and gifcast for the frame.
    print("\n".join(lines), flush=True)


def ticks() -> Iterator[list[str]]:
    """Waits for each tick and gives its keys, until the input ends."""
    for line in sys.stdin:
        # The first word is the tick's number.
        yield line.split()[1:]


def show_and_wait(picture: Picture) -> list[str]:
    """Shows a frame, and gives the next tick's keys. Without one, the program ends."""
    show_picture(picture)
    keys = next(ticks(), None)
    if keys is None:
        sys.exit()
    return keys


if __name__ == "__main__":
    # The same seed gives the same random numbers, so that a game can be replayed.
    random.seed(os.environ.get("GIFCAST_SEED"))
    play()
