"""Paint. README.md explains the four tasks; fill in the functions that are marked."""

WIDTH = 16
HEIGHT = 12

Position = tuple[int, int]
STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}

PAPER = (0, 0, 1)
PAINT = (3, 2, 0)
BRUSH = (3, 3, 3)


def move(brush: Position, step: Position) -> Position:
    """Where the brush is after one step."""
    # Tasks 1 and 2
    return brush


def paint_or_wipe(painted: set[Position], brush: Position) -> None:
    """Changes the cell under the brush."""
    # Task 3


def position_in(word: str) -> Position:
    """The position in a word such as "@3,5"."""
    # Task 4
    return (0, 0)


def draw(brush: Position, painted: set[Position]) -> None:
    picture = Picture(WIDTH, HEIGHT, PAPER)
    for x, y in painted:
        picture.paint(x, y, PAINT)
    picture.paint(brush[0], brush[1], BRUSH)
    show_picture(picture)


def play() -> None:
    brush = (8, 6)
    pointer = brush
    painted: set[Position] = set()
    draw(brush, painted)
    for keys in ticks():
        for key in keys:
            if key in STEPS:
                brush = move(brush, STEPS[key])
            elif key == "space":
                paint_or_wipe(painted, brush)
            elif key.startswith("@"):
                pointer = position_in(key)
            elif key == "mouse1":
                brush = pointer
        draw(brush, painted)
