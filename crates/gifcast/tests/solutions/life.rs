/// How many of the eight cells around (x, y) are alive?
fn count_neighbours(grid: &Grid, x: i32, y: i32) -> usize {
    let mut count = 0;
    for down in -1..=1 {
        for right in -1..=1 {
            if (right, down) != (0, 0) && is_alive(grid, x + right, y + down) {
                count += 1;
            }
        }
    }
    count
}

/// Is a cell alive in the next generation?
fn will_live(alive: bool, neighbours: usize) -> bool {
    neighbours == 3 || (alive && neighbours == 2)
}

/// The grid after all cells have followed the rule at the same moment.
fn next_generation(grid: &Grid) -> Grid {
    let mut next = EMPTY;
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            let neighbours = count_neighbours(grid, x, y);
            next[y as usize][x as usize] = will_live(is_alive(grid, x, y), neighbours);
        }
    }
    next
}

/// Is the cell (x, y) alive? It may lie one step beyond an edge.
fn is_alive(grid: &Grid, x: i32, y: i32) -> bool {
    grid[y.rem_euclid(HEIGHT) as usize][x.rem_euclid(WIDTH) as usize]
}
