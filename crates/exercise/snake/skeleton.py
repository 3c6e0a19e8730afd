"""Snake. README.md explains the four tasks; fill in the functions that are marked."""

SIZE = 32

# A position is (x, y). A direction is what one step adds to a position.
Position = tuple[int, int]
Direction = tuple[int, int]
DIRECTIONS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}

BACKGROUND = (0, 0, 1)
SNAKE = (0, 3, 1)
FOOD = (3, 0, 0)


# Your tasks start here.


def field_positions() -> list[Position]:
    """All positions of the board: row by row from the top, each row from the left."""
    # Task 1: so far, this is the top left corner over and over.
    return [(0, 0)] * (SIZE * SIZE)


def colorize(
    position: Position, body: set[Position], head: Position, food: Position
) -> Color:
    """The colour of one position. `body` holds all of the snake's positions."""
    # Task 1: the snake and the food need their colours.
    return BACKGROUND


def move_snake(
    snake: list[Position], direction: Direction, food: Position
) -> list[Position]:
    """The snake, head first, after one step."""
    # Task 2: add a new head, and drop the tail unless the snake eats.
    return snake


def validate_action(direction: Direction, action: Direction) -> Direction:
    """Where a snake that heads in `direction` goes when the player wants `action`."""
    # Task 2: a snake can't reverse.
    return action


def move_food(snake: list[Position], food: Position) -> Position:
    """Where the food is after the snake has moved."""
    # Task 3: random.randrange(SIZE) gives a random number from 0 to SIZE - 1.
    return food


def check_game_over(snake: list[Position]) -> bool:
    """Has the snake, after its move, left the board or bitten itself?"""
    # Task 4
    return False


# The rest is finished. To look at a value, use print(value, file=sys.stderr).


def new_game() -> tuple[list[Position], Direction, Position]:
    """The snake, its direction and the food at the start."""
    return [(15, 15), (14, 15)], DIRECTIONS["right"], (24, 8)


def draw(snake: list[Position], food: Position) -> None:
    # A set finds a position much faster than a list does.
    body = set(snake)
    head = snake[0]
    colors = [colorize(position, body, head, food) for position in field_positions()]
    assert all(colors), "colorize must return a colour in every case"
    picture = Picture(SIZE, SIZE)
    picture.pixels = colors
    show_picture(picture)


def play() -> None:
    snake, direction, food = new_game()
    draw(snake, food)
    for keys in ticks():
        # Of the keys since the last tick, the last one counts.
        actions = [DIRECTIONS[key] for key in keys if key in DIRECTIONS]
        if actions:
            direction = validate_action(direction, actions[-1])
        snake = move_snake(snake, direction, food)
        food = move_food(snake, food)
        if check_game_over(snake):
            snake, direction, food = new_game()
        draw(snake, food)
