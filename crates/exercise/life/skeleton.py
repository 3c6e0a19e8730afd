"""Life. README.md explains the three tasks; fill in the functions that are marked."""

WIDTH = 32
HEIGHT = 24

# A grid is a list of rows, so the cell (x, y) is grid[y][x]. True is alive.
Grid = list[list[bool]]

DEAD = (0, 0, 0)
ALIVE = (1, 3, 1)

# The colours for 0 to 8 neighbours, and for a count that can't be right.
SCALE = [
    (0, 0, 1),
    (0, 1, 3),
    (0, 3, 3),
    (0, 3, 0),
    (3, 3, 0),
    (3, 2, 0),
    (3, 0, 0),
    (2, 0, 1),
    (3, 3, 3),
]
IMPOSSIBLE = (3, 0, 3)


# Your tasks start here.


def count_neighbours(grid: Grid, x: int, y: int) -> int:
    """How many of the eight cells around (x, y) are alive?"""
    # Task 1: ask is_alive about each of them.
    return 0


def will_live(alive: bool, neighbours: int) -> bool:
    """Is a cell alive in the next generation?"""
    # Task 2: the rule.
    return alive


def next_generation(grid: Grid) -> Grid:
    """The grid after all cells have followed the rule at the same moment."""
    # Task 2: make a new grid, and ask will_live about each cell.
    return grid


def is_alive(grid: Grid, x: int, y: int) -> bool:
    """Is the cell (x, y) alive? It may lie one step beyond an edge."""
    # Task 3: so far, all is dead out there.
    if x < 0 or x >= WIDTH or y < 0 or y >= HEIGHT:
        return False
    return grid[y][x]


# The rest is finished. To look at a value, use print(value, file=sys.stderr).


def soup(percent: int) -> Grid:
    """A grid in which about so many of a hundred cells are alive."""
    return [
        [random.randrange(100) < percent for _ in range(WIDTH)] for _ in range(HEIGHT)
    ]


def draw(grid: Grid, shows_counts: bool) -> "Picture":
    picture = Picture(WIDTH, HEIGHT + 1, DEAD)
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if shows_counts:
                count = count_neighbours(grid, x, y)
                picture.paint(x, y, SCALE[count] if count in range(9) else IMPOSSIBLE)
            elif grid[y][x]:
                picture.paint(x, y, ALIVE)
    picture.paint_box(0, HEIGHT, WIDTH, 1, (1, 1, 1))
    if shows_counts:
        for count, color in enumerate(SCALE):
            picture.paint(count, HEIGHT, color)
    return picture


def play() -> None:
    grid = soup(30)
    is_running, shows_counts = True, False
    x, y = 0, 0
    while True:
        for key in show_and_wait(draw(grid, shows_counts)):
            if key.startswith("@"):
                x, y = map(int, key[1:].split(","))
            elif key == "mouse1" and y < HEIGHT:
                grid[y][x] = not grid[y][x]
                is_running = False
            elif key == "c":
                grid = soup(0)
                is_running = False
            elif key == "n":
                grid = next_generation(grid)
                is_running = False
            elif key == "r":
                grid = soup(30)
            elif key == "h":
                shows_counts = not shows_counts
            elif key == "space":
                is_running = not is_running
        if is_running:
            grid = next_generation(grid)
