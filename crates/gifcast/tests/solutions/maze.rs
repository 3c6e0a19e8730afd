/// The cells beside `here` that lie within the maze and were never entered.
fn untouched_neighbours(maze: &Maze, here: Cell) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (right, down) in DIRECTIONS {
        let (x, y) = (here.0 + right, here.1 + down);
        if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) && !maze.is_touched((x, y)) {
            cells.push((x, y));
        }
    }
    cells
}

/// Digs out all that can be reached from `here`.
fn dig(maze: &mut Maze, here: Cell) {
    maze.enter(here);
    maze.show(here);
    let mut choices = untouched_neighbours(maze, here);
    while !choices.is_empty() {
        let there = choices[random_below(choices.len() as i32) as usize];
        maze.break_wall(here, there);
        dig(maze, there);
        maze.show(here);
        choices = untouched_neighbours(maze, here);
    }
    maze.leave(here);
}
