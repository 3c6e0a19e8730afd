"""Turns keyword arguments into the command's options."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from ._child import Child
from ._say import pass_on, say


def start_server(options: Mapping[str, object], program: Sequence[str] = ()) -> Child:
    """An option that is None or False is left out. A `program` gets a display there."""
    given = {name: value for name, value in options.items() if value is not None}
    # On a hub, watching is private unless the program says otherwise.
    given["no_private"] = given.get("private") is False
    # Others on this machine can read a command line.
    token = given.pop("token", None)
    environment = {} if token is None else {"GIFCAST_TOKEN": str(token)}
    arguments = [
        _argument(name, value) for name, value in given.items() if value is not False
    ]
    if program:
        return Child([*arguments, "--", *program], environment, pass_on)
    return Child(arguments, environment, say)


def _argument(name: str, value: object) -> str:
    flag = "--" + name.replace("_", "-")
    if value is True:
        return flag
    text = os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
    return f"{flag}={text}"


def plain_text(value: object, max_length: int) -> str:
    """Anything as text that can be sent, whatever half characters a file name has left in it."""
    text = str(value).encode(errors="replace").decode()
    if len(text) <= max_length:
        return text
    # Long names are mostly paths, which differ at their end.
    half = (max_length - 1) // 2
    return f"{text[:half]}…{text[-half:]}"
