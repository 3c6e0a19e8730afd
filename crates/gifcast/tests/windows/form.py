"""A tkinter program that prints what happens to it. Each coloured patch does something on a click."""

import tkinter as tk


def say(*words):
    print(*words, flush=True)


def patch(parent, colour, action):
    widget = tk.Frame(parent, width=50, height=50, background=colour, cursor="hand2")
    widget.bind("<ButtonRelease-1>", action)
    widget.pack(side="left", anchor="n")
    return widget


def report_text(_event):
    say("typed", ascii(entry.get()))
    entry.delete(0, "end")


def open_menu(event):
    menu = tk.Menu(tearoff=False)
    for number in range(9):
        menu.add_command(label=f"Item {number}")
    menu.add_command(label="Last", background="#ff00ff", command=lambda: say("chosen"))
    menu.tk_popup(event.x_root + 5, event.y_root + 5)


def open_window(is_dialog):
    window = tk.Toplevel(background="#00ffff")
    window.geometry("120x40+900+700")
    if is_dialog:
        window.transient(root)
    window.bind("<Key>", lambda event: say("second got", event.keysym))
    window.bind("<Destroy>", lambda _: say("second closed"))


def grow(_event):
    root.geometry("400x250")
    root.title("Größer <b>")


root = tk.Tk()
root.title("Form")
root.geometry("300x120+500+400")
entry = tk.Entry()
entry.pack(side="bottom", fill="x")
entry.bind("<Return>", report_text)
entry.bind("<<Paste>>", lambda _: root.after_idle(say, "pasted"))
entry.focus()
patch(root, "#ff0000", open_menu)
patch(root, "#00ff00", lambda _: open_window(is_dialog=True))
patch(root, "#0000ff", lambda _: open_window(is_dialog=False))
patch(root, "#ffff00", grow)
pad = patch(root, "#000000", lambda event: say("released", event.x, event.y))
pad.bind("<Button>", lambda event: say("button", event.num, event.x, event.y))
pad.bind("<B1-Motion>", lambda event: say("dragged", event.x, event.y))
root.bind("<Control-s>", lambda _: say("saved"))
root.bind("<FocusIn>", lambda _: say("focused"))
root.mainloop()
