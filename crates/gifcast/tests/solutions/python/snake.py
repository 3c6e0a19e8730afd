"""The reference solution of the Snake exercise."""

import os
import random
import sys

SIZE = 32

# A position is (x, y). A direction is what one step adds to a position.
Position = tuple[int, int]
Direction = tuple[int, int]
DIRECTIONS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}

# A colour is red, green and blue, each from 0 to 3.
Color = tuple[int, int, int]
BACKGROUND = (0, 0, 1)
SNAKE = (0, 3, 1)
FOOD = (3, 0, 0)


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


# The rest is finished. To look at a value, use print(value, file=sys.stderr).


def new_game() -> tuple[list[Position], Direction, Position]:
    """The snake, its direction and the food at the start."""
    return [(15, 15), (14, 15)], DIRECTIONS["right"], (24, 8)


def draw(snake: list[Position], food: Position) -> None:
    # A set finds a position much faster than a list does.
    body = set(snake)
    head = snake[0]
    colors = [colorize(position, body, head, food) for position in field_positions()]
    pixels = [f"{red} {green} {blue}" for red, green, blue in colors]
    print(f"P3 {SIZE} {SIZE} 3")
    print("\n".join(pixels), flush=True)


def main() -> None:
    random.seed(os.environ.get("GIFCAST_SEED"))
    snake, direction, food = new_game()
    draw(snake, food)
    for line in sys.stdin:
        # Of the keys since the last tick, the last one counts.
        actions = [DIRECTIONS[key] for key in line.split() if key in DIRECTIONS]
        if actions:
            direction = validate_action(direction, actions[-1])
        snake = move_snake(snake, direction, food)
        food = move_food(snake, food)
        if check_game_over(snake):
            snake, direction, food = new_game()
        draw(snake, food)


if __name__ == "__main__":
    main()
