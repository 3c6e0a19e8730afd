"""A turtle that draws for ever, or with an argument only once. Any key turns a square red or green."""

import sys
import turtle

turtle.setup(800, 600, 0, 0)
canvas = turtle.getcanvas()
square = canvas.create_rectangle(-390, -290, -330, -230, fill="#00ff00")


def change_colour() -> None:
    is_red = canvas.itemcget(square, "fill") == "#ff0000"
    canvas.itemconfig(square, fill="#00ff00" if is_red else "#ff0000")


turtle.onkeypress(change_colour)
turtle.listen()
turtle.pensize(2)
if len(sys.argv) > 1:
    turtle.circle(50)
    turtle.done()
while True:
    for step in range(90):
        turtle.pencolor(step / 90, 0.3, 1 - step / 90)
        turtle.forward(40 + 4 * step)
        turtle.left(91)
    turtle.reset()
