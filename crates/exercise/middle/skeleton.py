"""Hit The Middle. README.md explains the five tasks; fill in the marked procedures."""

from contextlib import redirect_stdout
from dataclasses import dataclass, field

SIZE = 7
ROUNDS = 10
START = 10000

# The kinds of field.
MIDDLE, DIAGONAL, EDGE, PLAIN = "middle", "diagonal", "edge", "plain"

# The endings. A game that has none yet is PLAYING.
PLAYING, JACKPOT, BROKE, TIME_UP = "playing", "jackpot", "broke", "time up"


@dataclass
class Jump:
    x: int
    y: int
    balance: int


@dataclass
class Game:
    balance: int
    x: int = 0
    y: int = 0
    # The jumps so far. The one that is being made is counted already.
    rounds: int = 0
    ending: str = PLAYING
    jumps: list[Jump] = field(default_factory=list)


# Your tasks start here.


def kind_of(x: int, y: int) -> str:
    """The kind of the field (x, y)."""
    # Task 1: so far, all fields are plain.
    return PLAIN


def throw_dice(game: Game) -> None:
    """Puts the player on a random field."""
    # Task 2: random.randrange(SIZE) gives a random number from 0 to SIZE - 1.
    game.x = 0
    game.y = 0


def pay(game: Game) -> None:
    """Changes the balance by what the player's field pays or costs."""
    # Task 3: kind_of(game.x, game.y) says where the player stands.


def check_ending(game: Game) -> None:
    """Sets the ending if the game is over, and forgives any debt."""
    # Task 4
    game.ending = PLAYING


def remember(game: Game) -> None:
    """Keeps the newest jump in game.jumps."""
    # Task 5: Jump(1, 2, 500) makes a record.


def print_jumps(game: Game) -> None:
    """Prints x, y and the balance of each jump."""
    # Task 5: an ordinary print is right.


# The rest is finished. To look at a value, print it.

BACKGROUND = (0, 0, 0)
WHITE = (3, 3, 3)
GOLD = (3, 2, 0)
GREEN = (0, 2, 1)
RED = (2, 0, 0)
BLUE = (0, 0, 1)
FIELD_COLORS = {MIDDLE: GOLD, DIAGONAL: GREEN, EDGE: RED, PLAIN: BLUE}
ENDING_COLORS = {PLAYING: WHITE, JACKPOT: GOLD, BROKE: RED, TIME_UP: GREEN}

SIGNS = "0123456789-"
FONT = [
    "### .#. ### ### #.# ### ### ### ### ### ...",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...",
    "#.# .#. ### ### ### ### ### ..# ### ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...",
    "### ### ### ### ..# ### ### ..# ### ### ...",
]


def draw_balance(picture: "Picture", game: Game) -> None:
    text = str(round(game.balance))
    for place, sign in enumerate(text):
        left = 13 - 2 * len(text) + 4 * place
        start = 4 * SIGNS.index(sign)
        for y, row in enumerate(FONT):
            for x in range(3):
                if row[start + x] == "#":
                    picture.paint(left + x, 9 + y, ENDING_COLORS[game.ending])


def draw(game: Game) -> "Picture":
    picture = Picture(25, 15, BACKGROUND)
    for y in range(SIZE):
        for x in range(SIZE):
            picture.paint(x, y, FIELD_COLORS[kind_of(x, y)])
    if game.rounds > 0:
        picture.paint(game.x, game.y, WHITE)
    for lamp in range(ROUNDS):
        color = WHITE if lamp < game.rounds else BLUE
        picture.paint_box(10 + 3 * (lamp % 5), 1 + 3 * (lamp // 5), 2, 2, color)
    draw_balance(picture, game)
    return picture


def is_over(game: Game) -> bool:
    return game.ending != PLAYING or game.rounds >= ROUNDS


def jump(game: Game) -> None:
    game.rounds += 1
    throw_dice(game)
    pay(game)
    check_ending(game)
    remember(game)


def after_key(game: Game, key: str) -> Game:
    if key.isdigit():
        return Game(1000 * int(key))
    if key == "r" or (key == "space" and is_over(game)):
        return Game(START)
    if key == "space":
        jump(game)
        if is_over(game):
            print_jumps(game)
    return game


def play() -> None:
    game = Game(START)
    keys: list[str] = []
    while True:
        # Standard output is for frames, so what you print goes to standard error.
        with redirect_stdout(sys.stderr):
            for key in keys:
                game = after_key(game, key)
            picture = draw(game)
        keys = show_and_wait(picture)
