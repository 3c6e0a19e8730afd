"""A maze. README.md explains the four tasks; fill in the functions that are marked."""

WIDTH = 12
HEIGHT = 9

# A cell is (x, y). A direction is what one step adds to a cell.
Cell = tuple[int, int]
DIRECTIONS = ((0, -1), (-1, 0), (0, 1), (1, 0))
START = (5, 4)

ROCK = (0, 0, 1)
TRAIL = (3, 1, 0)
FLOOR = (2, 2, 2)
MOLE = (3, 3, 0)


class Maze:
    """At first, it is solid rock."""

    def __init__(self) -> None:
        self.colors: dict[Cell, Color] = {}
        self.passages: list[tuple[Cell, Cell]] = []

    def is_touched(self, cell: Cell) -> bool:
        """Has the mole ever entered this cell?"""
        return cell in self.colors

    def enter(self, cell: Cell) -> None:
        self.colors[cell] = TRAIL

    def leave(self, cell: Cell) -> None:
        self.colors[cell] = FLOOR

    def break_wall(self, here: Cell, there: Cell) -> None:
        self.passages.append((here, there))

    def show(self, mole: Cell) -> None:
        """Shows one frame, with the mole in this cell."""
        show_and_wait(draw(self, mole))


# Your tasks start here.


def untouched_neighbours(maze: Maze, here: Cell) -> list[Cell]:
    """The cells beside `here` that lie within the maze and were never entered."""
    # Task 1: try each of the DIRECTIONS.
    return []


def dig(maze: Maze, here: Cell) -> None:
    """Digs out all that can be reached from `here`."""
    maze.enter(here)
    maze.show(here)
    # Task 1: break the wall to an untouched neighbour, and dig there.
    # Task 2: when that call returns, show that the mole is here again.
    # Task 3: go on until no untouched neighbour is left.
    # Task 4: random.choice(cells) picks one from a list.
    maze.leave(here)


# The rest is finished. To look at a value, use print(value, file=sys.stderr).


def draw(maze: Maze, mole: Cell) -> "Picture":
    """Each cell is a pixel, and so is each wall between two cells."""
    picture = Picture(2 * WIDTH + 1, 2 * HEIGHT + 1, ROCK)
    for here, there in maze.passages:
        color = maze.colors.get(there, TRAIL)
        picture.paint(here[0] + there[0] + 1, here[1] + there[1] + 1, color)
    for (x, y), color in maze.colors.items():
        picture.paint(2 * x + 1, 2 * y + 1, color)
    picture.paint(2 * mole[0] + 1, 2 * mole[1] + 1, MOLE)
    return picture


def play() -> None:
    while True:
        maze = Maze()
        maze.show(START)
        dig(maze, START)
        # The maze stays until Enter asks for another.
        while "enter" not in show_and_wait(draw(maze, START)):
            pass
