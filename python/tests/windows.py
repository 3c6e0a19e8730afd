"""Finds the screens that stand in for windows, by the links that they print."""

import json
import re

import gifcast
import pytest
from watching import fetch, press


class Page:
    def __init__(self, link):
        self.link = link
        self.url = link.partition("?")[0]

    def send(self, words):
        press(self.link, words)

    def names_on_its_wall(self):
        wall = self.url.partition("screens/")[0]
        return [
            screen["name"] for screen in json.loads(fetch(wall + "screens.json")[1])
        ]


def pages_in(text):
    return [Page(link) for link in re.findall(r"gifcast: open (\S+)", text)]


@pytest.fixture(name="new_pages")
def new_pages_on_a_new_wall(capsys):
    """A function that gives the pages whose links were printed since its last call."""
    gifcast.configure(port=0)
    yield lambda: pages_in(capsys.readouterr().err)
    gifcast.configure()
