//! A maze. README.md explains the four tasks; fill in the functions that are marked.

// Take this line out once all tasks are done.
#![allow(dead_code, unused_variables)]

use std::collections::HashMap;

const WIDTH: i32 = 12;
const HEIGHT: i32 = 9;

/// A cell is (x, y). A direction is what one step adds to a cell.
type Cell = (i32, i32);
const DIRECTIONS: [(i32, i32); 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];
const START: Cell = (5, 4);

// A colour is red, green and blue, each from 0 to 3.
const ROCK: Color = (0, 0, 1);
const TRAIL: Color = (3, 1, 0);
const FLOOR: Color = (2, 2, 2);
const MOLE: Color = (3, 3, 0);

/// At first, it is solid rock.
#[derive(Default)]
struct Maze {
    colors: HashMap<Cell, Color>,
    passages: Vec<(Cell, Cell)>,
}

impl Maze {
    /// Has the mole ever entered this cell?
    fn is_touched(&self, cell: Cell) -> bool {
        self.colors.contains_key(&cell)
    }

    fn enter(&mut self, cell: Cell) {
        self.colors.insert(cell, TRAIL);
    }

    fn leave(&mut self, cell: Cell) {
        self.colors.insert(cell, FLOOR);
    }

    fn break_wall(&mut self, here: Cell, there: Cell) {
        self.passages.push((here, there));
    }

    /// Shows one frame, with the mole in this cell.
    fn show(&self, mole: Cell) {
        show_and_wait(&draw(self, mole));
    }
}

// Your tasks start here.

/// The cells beside `here` that lie within the maze and were never entered.
fn untouched_neighbours(maze: &Maze, here: Cell) -> Vec<Cell> {
    // Task 1: try each of the DIRECTIONS.
    Vec::new()
}

/// Digs out all that can be reached from `here`.
fn dig(maze: &mut Maze, here: Cell) {
    maze.enter(here);
    maze.show(here);
    // Task 1: break the wall to an untouched neighbour, and dig there.
    // Task 2: when that call returns, show that the mole is here again.
    // Task 3: go on until no untouched neighbour is left.
    // Task 4: random_below(count) gives a random number from 0 to count - 1.
    maze.leave(here);
}

// The rest is finished. To look at a value, use `dbg!`.

/// Each cell is a pixel, and so is each wall between two cells.
fn draw(maze: &Maze, mole: Cell) -> Picture {
    let mut picture = Picture::new(2 * WIDTH + 1, 2 * HEIGHT + 1, ROCK);
    for (here, there) in &maze.passages {
        let color = *maze.colors.get(there).unwrap_or(&TRAIL);
        picture.paint(here.0 + there.0 + 1, here.1 + there.1 + 1, color);
    }
    for (&(x, y), &color) in &maze.colors {
        picture.paint(2 * x + 1, 2 * y + 1, color);
    }
    picture.paint(2 * mole.0 + 1, 2 * mole.1 + 1, MOLE);
    picture
}

fn main() {
    loop {
        let mut maze = Maze::default();
        maze.show(START);
        dig(&mut maze, START);
        // The maze stays until Enter asks for another.
        while !show_and_wait(&draw(&maze, START)).iter().any(|key| key == "enter") {}
    }
}
