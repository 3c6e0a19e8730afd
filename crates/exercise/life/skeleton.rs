//! Life. README.md explains the three tasks; fill in the functions that are marked.

// Take this line out once all tasks are done.
#![allow(dead_code, unused_variables)]

const WIDTH: i32 = 32;
const HEIGHT: i32 = 24;

/// A grid is an array of rows, so the cell (x, y) is `grid[y as usize][x as usize]`. True is alive.
type Grid = [[bool; WIDTH as usize]; HEIGHT as usize];
const EMPTY: Grid = [[false; WIDTH as usize]; HEIGHT as usize];

// A colour is red, green and blue, each from 0 to 3.
const DEAD: Color = (0, 0, 0);
const ALIVE: Color = (1, 3, 1);

/// The colours for 0 to 8 neighbours, and for a count that can't be right.
const SCALE: [Color; 9] = [
    (0, 0, 1),
    (0, 1, 3),
    (0, 3, 3),
    (0, 3, 0),
    (3, 3, 0),
    (3, 2, 0),
    (3, 0, 0),
    (2, 0, 1),
    (3, 3, 3),
];
const IMPOSSIBLE: Color = (3, 0, 3);

// Your tasks start here.

/// How many of the eight cells around (x, y) are alive?
fn count_neighbours(grid: &Grid, x: i32, y: i32) -> usize {
    // Task 1: ask is_alive about each of them.
    0
}

/// Is a cell alive in the next generation?
fn will_live(alive: bool, neighbours: usize) -> bool {
    // Task 2: the rule.
    alive
}

/// The grid after all cells have followed the rule at the same moment.
fn next_generation(grid: &Grid) -> Grid {
    // Task 2: start with an EMPTY grid, and ask will_live about each cell.
    *grid
}

/// Is the cell (x, y) alive? It may lie one step beyond an edge.
fn is_alive(grid: &Grid, x: i32, y: i32) -> bool {
    // Task 3: so far, all is dead out there.
    (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) && grid[y as usize][x as usize]
}

// The rest is finished. To look at a value, use `dbg!`.

/// A grid in which about a third of the cells are alive.
fn soup() -> Grid {
    EMPTY.map(|row| row.map(|_| random_below(100) < 30))
}

fn draw(grid: &Grid, shows_counts: bool) -> Picture {
    let mut picture = Picture::new(WIDTH, HEIGHT + 1, DEAD);
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            if shows_counts {
                let count = count_neighbours(grid, x, y);
                picture.paint(x, y, *SCALE.get(count).unwrap_or(&IMPOSSIBLE));
            } else if grid[y as usize][x as usize] {
                picture.paint(x, y, ALIVE);
            }
        }
    }
    picture.paint_box(0, HEIGHT, WIDTH, 1, (1, 1, 1));
    if shows_counts {
        for (count, color) in (0..).zip(SCALE) {
            picture.paint(count, HEIGHT, color);
        }
    }
    picture
}

/// The (x, y) of a word such as "@12,5".
fn place_of(key: &str) -> Option<(usize, usize)> {
    let (x, y) = key.strip_prefix('@')?.split_once(',')?;
    Some((x.parse().ok()?, y.parse().ok()?))
}

fn main() {
    let mut grid = soup();
    let (mut is_running, mut shows_counts) = (true, false);
    let (mut x, mut y) = (0, 0);
    loop {
        for key in show_and_wait(&draw(&grid, shows_counts)) {
            match key.as_str() {
                "mouse1" if y < grid.len() => (grid[y][x], is_running) = (!grid[y][x], false),
                "c" => (grid, is_running) = (EMPTY, false),
                "n" => (grid, is_running) = (next_generation(&grid), false),
                "r" => grid = soup(),
                "h" => shows_counts = !shows_counts,
                "space" => is_running = !is_running,
                other => (x, y) = place_of(other).unwrap_or((x, y)),
            }
        }
        if is_running {
            grid = next_generation(&grid);
        }
    }
}
