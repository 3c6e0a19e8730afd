def field_positions() -> list[Position]:
    """All positions of the board: row by row from the top, each row from the left."""
    return [(x, y) for y in range(SIZE) for x in range(SIZE)]


def colorize(
    position: Position, body: set[Position], head: Position, food: Position
) -> Color:
    """The colour of one position. `body` holds all of the snake's positions."""
    if position in body:
        return SNAKE
    if position == food:
        return FOOD
    return BACKGROUND


def move_snake(
    snake: list[Position], direction: Direction, food: Position
) -> list[Position]:
    """The snake, head first, after one step."""
    head = (snake[0][0] + direction[0], snake[0][1] + direction[1])
    return [head] + (snake if head == food else snake[:-1])


def validate_action(direction: Direction, action: Direction) -> Direction:
    """Where a snake that heads in `direction` goes when the player wants `action`."""
    is_reversal = action == (-direction[0], -direction[1])
    return direction if is_reversal else action


def move_food(snake: list[Position], food: Position) -> Position:
    """Where the food is after the snake has moved."""
    while food in snake:
        food = (random.randrange(SIZE), random.randrange(SIZE))
    return food


def check_game_over(snake: list[Position]) -> bool:
    """Has the snake, after its move, left the board or bitten itself?"""
    x, y = snake[0]
    return x < 0 or x >= SIZE or y < 0 or y >= SIZE or snake[0] in snake[1:]
