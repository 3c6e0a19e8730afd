"""Fills the screen with a colour for each direction key.

To look at a value, use print(value, file=sys.stderr).
"""

WIDTH = 32
HEIGHT = 32

COLORS = {
    "up": (3, 0, 0),
    "left": (0, 3, 0),
    "down": (0, 0, 3),
    "right": (3, 3, 0),
}


def draw(color: Color) -> None:
    picture = Picture(WIDTH, HEIGHT)
    for y in range(HEIGHT):
        for x in range(WIDTH):
            # Try a colour that depends on x and y.
            picture.paint(x, y, color)
    show_picture(picture)


def play() -> None:
    color = (1, 1, 1)
    draw(color)
    for keys in ticks():
        for key in keys:
            if key in COLORS:
                color = COLORS[key]
        draw(color)
