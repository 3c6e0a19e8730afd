//! Snake. README.md explains the four tasks; fill in the functions that are marked.

// Take this line out once all tasks are done.
#![allow(dead_code, unused_variables)]

const SIZE: i32 = 32;

/// A position is (x, y). A direction is what one step adds to a position.
type Position = (i32, i32);
type Direction = (i32, i32);

// A colour is red, green and blue, each from 0 to 3.
const BACKGROUND: Color = (0, 0, 1);
const SNAKE: Color = (0, 3, 1);
const FOOD: Color = (3, 0, 0);

// Your tasks start here.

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
fn move_food(snake: &[Position], food: Position) -> Position {
    // Task 3: random_below(SIZE) gives a random number from 0 to SIZE - 1.
    food
}

/// Has the snake, after its move, left the board or bitten itself?
fn check_game_over(snake: &[Position]) -> bool {
    // Task 4
    false
}

// The rest is finished. To look at a value, use `dbg!`.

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

fn draw(game: &Game) {
    let color_of = |position| colorize(position, &game.snake, game.food);
    let pixels = field_positions().into_iter().map(color_of).collect();
    show_picture(&Picture { width: SIZE, height: SIZE, pixels });
}

fn main() {
    let mut game = new_game();
    draw(&game);
    while let Some(keys) = next_tick() {
        // Of the keys since the last tick, the last one counts.
        if let Some(action) = keys.iter().rev().find_map(|key| direction_of(key)) {
            game.direction = validate_action(game.direction, action);
        }
        game.snake = move_snake(&game.snake, game.direction, game.food);
        game.food = move_food(&game.snake, game.food);
        if check_game_over(&game.snake) {
            game = new_game();
        }
        draw(&game);
    }
}
