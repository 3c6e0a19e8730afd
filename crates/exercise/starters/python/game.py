"""Fills the screen with a colour for each direction key.

gifcast sends one line for each tick, such as "12 up", and this program answers each
with a frame. Standard output is for frames alone. To look at a value, use
print(value, file=sys.stderr).
"""

import sys

WIDTH = 32
HEIGHT = 32

# A colour is red, green and blue, each from 0 to 3.
COLORS = {
    "up": (3, 0, 0),
    "left": (0, 3, 0),
    "down": (0, 0, 3),
    "right": (3, 3, 0),
}


def draw(color: tuple[int, int, int]) -> None:
    """Prints a frame: a header, then the pixels, row by row from the top left."""
    red, green, blue = color
    print("P3", WIDTH, HEIGHT, 3)
    for y in range(HEIGHT):
        for x in range(WIDTH):
            # Try a colour that depends on x and y.
            print(red, green, blue)
    # Without this, the frame would wait in a buffer, and gifcast would wait for it.
    sys.stdout.flush()


def main() -> None:
    color = (1, 1, 1)
    draw(color)
    for line in sys.stdin:
        # The first word is the tick's number, and the others are keys.
        for key in line.split()[1:]:
            if key in COLORS:
                color = COLORS[key]
        draw(color)


if __name__ == "__main__":
    main()
