def count_neighbours(grid: Grid, x: int, y: int) -> int:
    """How many of the eight cells around (x, y) are alive?"""
    count = 0
    for down in (-1, 0, 1):
        for right in (-1, 0, 1):
            if (right, down) != (0, 0) and is_alive(grid, x + right, y + down):
                count += 1
    return count


def will_live(alive: bool, neighbours: int) -> bool:
    """Is a cell alive in the next generation?"""
    return neighbours == 3 or (alive and neighbours == 2)


def next_generation(grid: Grid) -> Grid:
    """The grid after all cells have followed the rule at the same moment."""
    new = [[False] * WIDTH for _ in range(HEIGHT)]
    for y in range(HEIGHT):
        for x in range(WIDTH):
            new[y][x] = will_live(grid[y][x], count_neighbours(grid, x, y))
    return new


def is_alive(grid: Grid, x: int, y: int) -> bool:
    """Is the cell (x, y) alive? It may lie one step beyond an edge."""
    return grid[y % HEIGHT][x % WIDTH]
