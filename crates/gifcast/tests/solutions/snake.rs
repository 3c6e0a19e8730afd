/// All positions of the board: row by row from the top, each row from the left.
fn field_positions() -> Vec<Position> {
    (0..SIZE * SIZE).map(|i| (i % SIZE, i / SIZE)).collect()
}

/// The colour of one position.
fn colorize(position: Position, snake: &[Position], food: Position) -> Color {
    if snake.contains(&position) {
        SNAKE
    } else if position == food {
        FOOD
    } else {
        BACKGROUND
    }
}

/// The snake, head first, after one step.
fn move_snake(snake: &[Position], direction: Direction, food: Position) -> Vec<Position> {
    let head = (snake[0].0 + direction.0, snake[0].1 + direction.1);
    let mut moved = snake.to_vec();
    moved.insert(0, head);
    if head != food {
        moved.pop();
    }
    moved
}

/// Where a snake that heads in `direction` goes when the player wants `action`.
fn validate_action(direction: Direction, action: Direction) -> Direction {
    if action == (-direction.0, -direction.1) {
        direction
    } else {
        action
    }
}

/// Where the food is after the snake has moved.
fn move_food(snake: &[Position], food: Position) -> Position {
    let mut food = food;
    while snake.contains(&food) {
        food = (random_below(SIZE), random_below(SIZE));
    }
    food
}

/// Has the snake, after its move, left the board or bitten itself?
fn check_game_over(snake: &[Position]) -> bool {
    let (x, y) = snake[0];
    !(0..SIZE).contains(&x) || !(0..SIZE).contains(&y) || snake[1..].contains(&snake[0])
}
