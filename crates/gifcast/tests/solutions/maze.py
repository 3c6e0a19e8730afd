def untouched_neighbours(maze: Maze, here: Cell) -> list[Cell]:
    """The cells beside `here` that lie within the maze and were never entered."""
    cells = []
    for right, down in DIRECTIONS:
        x, y = here[0] + right, here[1] + down
        if 0 <= x < WIDTH and 0 <= y < HEIGHT and not maze.is_touched((x, y)):
            cells.append((x, y))
    return cells


def dig(maze: Maze, here: Cell) -> None:
    """Digs out all that can be reached from `here`."""
    maze.enter(here)
    maze.show(here)
    while choices := untouched_neighbours(maze, here):
        there = random.choice(choices)
        maze.break_wall(here, there)
        dig(maze, there)
        maze.show(here)
    maze.leave(here)
