"""The maze by its handout alone: blocks in a grid, a random start, and a stack of its own."""

import os
import random
import sys

ROCK, AIR, MOLE = b"\x40\x20\x00", b"\xff\xff\xff", b"\xff\x00\x00"
blocks = [[ROCK] * 25 for _ in range(19)]


def frame(mole):
    pixels = (
        MOLE if (x, y) == mole else block
        for y, row in enumerate(blocks)
        for x, block in enumerate(row)
    )
    sys.stdout.buffer.write(b"P6 25 19 255\n" + b"".join(pixels))
    sys.stdout.flush()
    if not sys.stdin.readline():
        sys.exit()


random.seed(os.environ["GIFCAST_SEED"])
stack = [(random.randrange(1, 25, 2), random.randrange(1, 19, 2))]
while stack:
    x, y = stack[-1]
    blocks[y][x] = AIR
    frame((x, y))
    around = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
    free = [(a, b) for a, b in around if 0 < a < 25 and 0 < b < 19]
    free = [(a, b) for a, b in free if blocks[b][a] == ROCK]
    if free:
        a, b = random.choice(free)
        blocks[(y + b) // 2][(x + a) // 2] = AIR
        stack.append((a, b))
    else:
        stack.pop()
blocks[0][1] = blocks[18][23] = AIR
while True:
    frame(None)
