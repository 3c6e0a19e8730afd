def kind_of(x: int, y: int) -> str:
    """The kind of the field (x, y)."""
    last = SIZE - 1
    if x == SIZE // 2 and y == SIZE // 2:
        return MIDDLE
    if x == y or x + y == last:
        return DIAGONAL
    if x in (0, last) or y in (0, last):
        return EDGE
    return PLAIN


def throw_dice(game: Game) -> None:
    """Puts the player on a random field."""
    game.x = random.randrange(SIZE)
    game.y = random.randrange(SIZE)


def pay(game: Game) -> None:
    """Changes the balance by what the player's field pays or costs."""
    gains = {MIDDLE: 50000, DIAGONAL: 2500, EDGE: -4000, PLAIN: 0}
    game.balance += gains[kind_of(game.x, game.y)]


def check_ending(game: Game) -> None:
    """Sets the ending if the game is over, and forgives any debt."""
    if kind_of(game.x, game.y) == MIDDLE:
        game.ending = JACKPOT
    elif game.balance < 0:
        game.balance = 0
        game.ending = BROKE
    elif game.rounds == ROUNDS:
        game.ending = TIME_UP


def remember(game: Game) -> None:
    """Keeps the newest jump in game.jumps."""
    game.jumps.append(Jump(game.x, game.y, game.balance))


def print_jumps(game: Game) -> None:
    """Prints x, y and the balance of each jump."""
    for number, jump in enumerate(game.jumps, 1):
        print(f"Round {number}: ({jump.x}, {jump.y}) leaves ${jump.balance:,}")
