//! Snake. README.md explains the four tasks; fill in the functions that are marked.

// Take this line out once all tasks are done.
#![allow(dead_code, unused_variables)]

use std::io::{self, BufWriter, Write};

const SIZE: i32 = 32;

/// A position is (x, y). A direction is what one step adds to a position.
type Position = (i32, i32);
type Direction = (i32, i32);

/// Red, green and blue, each from 0 to 3.
type Color = (u8, u8, u8);
const BACKGROUND: Color = (0, 0, 1);
const SNAKE: Color = (0, 3, 1);
const FOOD: Color = (3, 0, 0);

/// All positions of the board: row by row from the top, each row from the left.
fn field_positions() -> Vec<Position> {
    // Task 1: so far, this is the top left corner over and over.
    vec![(0, 0); (SIZE * SIZE) as usize]
}

/// The colour of one position.
fn colorize(position: Position, snake: &[Position], food: Position) -> Color {
    // Task 1: the snake and the food need their colours.
    BACKGROUND
}

/// The snake, head first, after one step.
fn move_snake(snake: &[Position], direction: Direction, food: Position) -> Vec<Position> {
    // Task 2: add a new head, and drop the tail unless the snake eats.
    snake.to_vec()
}

/// Where a snake that heads in `direction` goes when the player wants `action`.
fn validate_action(direction: Direction, action: Direction) -> Direction {
    // Task 2: a snake can't reverse.
    action
}

/// Where the food is after the snake has moved.
fn move_food(snake: &[Position], food: Position, dice: &mut Dice) -> Position {
    // Task 3: dice.below(SIZE) gives a random number from 0 to SIZE - 1.
    food
}

/// Has the snake, after its move, left the board or bitten itself?
fn check_game_over(snake: &[Position]) -> bool {
    // Task 4
    false
}

// The rest is finished. To look at a value, use `dbg!`.

/// Random numbers, by Knuth's MMIX generator.
struct Dice {
    state: u64,
}

impl Dice {
    fn below(&mut self, limit: i32) -> i32 {
        self.state = self.state.wrapping_mul(6364136223846793005);
        self.state = self.state.wrapping_add(1442695040888963407);
        // The top 31 bits are the most random. They are scaled down to below the limit.
        let random = self.state >> 33;
        ((random * limit as u64) >> 31) as i32
    }
}

fn direction_of(key: &str) -> Option<Direction> {
    match key {
        "up" => Some((0, -1)),
        "left" => Some((-1, 0)),
        "down" => Some((0, 1)),
        "right" => Some((1, 0)),
        _ => None,
    }
}

struct Game {
    snake: Vec<Position>,
    direction: Direction,
    food: Position,
}

fn new_game() -> Game {
    Game { snake: vec![(15, 15), (14, 15)], direction: (1, 0), food: (24, 8) }
}

fn draw(game: &Game) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout());
    writeln!(output, "P3 {SIZE} {SIZE} 3")?;
    for position in field_positions() {
        let (red, green, blue) = colorize(position, &game.snake, game.food);
        writeln!(output, "{red} {green} {blue}")?;
    }
    output.flush()
}

fn main() -> io::Result<()> {
    let seed = std::env::var("GIFCAST_SEED").unwrap_or_default();
    let mut dice = Dice { state: seed.parse().unwrap_or(0) };
    let mut game = new_game();
    draw(&game)?;
    for line in io::stdin().lines() {
        // Of the keys since the last tick, the last one counts.
        if let Some(action) = line?.split_whitespace().rev().find_map(direction_of) {
            game.direction = validate_action(game.direction, action);
        }
        game.snake = move_snake(&game.snake, game.direction, game.food);
        game.food = move_food(&game.snake, game.food, &mut dice);
        if check_game_over(&game.snake) {
            game = new_game();
        }
        draw(&game)?;
    }
    Ok(())
}
