"""Hit The Middle by the handout alone: other colours, a zoom, and dice without a seed."""

import secrets
import sys

SHAPES = """
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### ### ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
"""
ROWS = [row.split() for row in SHAPES.strip().splitlines()]
BOARD = ["+-----+", "-+...+-", "-.+.+.-", "-..M..-", "-.+.+.-", "-+...+-", "+-----+"]
PAYS = {"M": 50000, "+": 2500, "-": -4000, ".": 0}
COLORS = {"M": "3 0 3", "+": "0 3 3", "-": "1 0 0", ".": "2 2 2"}
COLORS |= {" ": "3 3 3", "@": "3 3 0", "#": "0 0 0"}


def show(money, ink, trail):
    screen = [[" "] * 25 for _ in range(15)]
    for y, row in enumerate(BOARD):
        screen[y][:7] = row
    for x, y, _ in trail[-1:]:
        screen[y][x] = "@"
    for y, shapes in enumerate(ROWS):
        dots = ".".join(shapes[int(digit)] for digit in str(money))
        screen[9 + y][: len(dots)] = dots.replace(".", " ").replace("#", ink)
    rows = [
        " ".join([COLORS[sign] + " " + COLORS[sign] for sign in row]) for row in screen
    ]
    print("P3 50 30 3", *(row + "\n" + row for row in rows), sep="\n", flush=True)


money, ink, trail = 10000, "#", []
show(money, ink, trail)
for line in sys.stdin:
    for key in line.split()[1:]:
        if key.isdigit():
            money, ink, trail = int(key) * 1000, "#", []
        elif key == "r" or (key == "space" and ink != "#"):
            money, ink, trail = 10000, "#", []
        elif key == "space":
            y, x = divmod(secrets.randbelow(49), 7)
            money += PAYS[BOARD[y][x]]
            if BOARD[y][x] == "M":
                ink = "M"
            elif money < 0:
                money, ink = 0, "-"
            elif len(trail) == 9:
                ink = "+"
            trail.append((x, y, money))
            if ink != "#":
                print("Game over!", trail, file=sys.stderr)
    show(money, ink, trail)
