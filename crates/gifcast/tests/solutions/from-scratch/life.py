"""Life by its handout alone: a set of live cells, in grey, with two pixels a cell."""

import sys
from collections import Counter

live = set()
shows_heat = False
pointer = (0, 0)


def heat():
    return Counter(
        ((x + a) % 32, (y + b) % 24)
        for x, y in live
        for a in (-1, 0, 1)
        for b in (-1, 0, 1)
        if a or b
    )


def draw():
    if shows_heat:
        greys = heat() + Counter({(count, 24): count for count in range(9)})
    else:
        greys = Counter(dict.fromkeys(live, 8))
    print("P2 64 50 8")
    for y in range(50):
        print(*(8 - greys[x // 2, y // 2] for x in range(64)))
    sys.stdout.flush()


draw()
for line in sys.stdin:
    for word in line.split()[1:]:
        if word[0] == "@":
            pointer = tuple(int(number) // 2 for number in word[1:].split(","))
        elif word == "mouse1":
            live ^= {pointer}
        elif word == "c":
            live = set()
        elif word == "h":
            shows_heat = not shows_heat
        elif word == "n":
            live = {c for c, n in heat().items() if n == 3 or (n == 2 and c in live)}
    draw()
