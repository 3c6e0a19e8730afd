"""The command in the terminals of real hosts, seen through their proxies in Chromium."""

from __future__ import annotations

import json
import os
import re
import secrets
import shlex
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from hosts import (
    PATIENCE,
    Host,
    eventually,
    log_in_to_hub,
    new_context,
    program,
    running_hub,
)
from playwright.sync_api import Browser, Page, expect

pytest_plugins = ["hosts"]

#: Types a line into a terminal.
Terminal = Callable[[str], None]


def type_in_jupyter(page: Page, host: Host, line: str) -> None:
    # Any page sets the cookie against forged requests, and this loads sooner than JupyterLab.
    page.goto(f"{host.url}no-such-page")
    page.evaluate(
        """async ([base, line]) => {
            const headers = { "X-XSRFToken": document.cookie.match(/_xsrf=([^;]*)/)[1] };
            const reply = await fetch(`${base}api/terminals`, { method: "POST", headers });
            const { name } = await reply.json();
            const socket = new WebSocket(`${base}terminals/websocket/${name}`);
            socket.onopen = () => socket.send(JSON.stringify(["stdin", `${line}\\r`]));
        }""",
        [host.url, line],
    )


@pytest.fixture(scope="module")
def editor_terminal(code_server: Host) -> Iterator[Terminal]:
    with code_server.context.new_page() as page:
        page.goto(code_server.url)
        expect(page.locator(".xterm-rows")).to_contain_text(re.compile(r"[$#%]"))

        def type_line(line: str) -> None:
            page.focus(".xterm-helper-textarea")
            page.keyboard.insert_text(line)
            page.keyboard.press("Enter")

        yield type_line


@dataclass
class Command:
    """gifcast, as it runs in a terminal."""

    host: Host
    output: Path

    def line_after(self, text: str) -> str:
        def search() -> re.Match[str] | None:
            printed = self.output.read_text() if self.output.exists() else ""
            return re.search(f"{re.escape(text)} *(.*)\n", printed)

        return eventually(f"gifcast prints {text!r}", search)[1]

    def link(self, label: str) -> str:
        """A printed link, with the host before it if it is only a path."""
        return urljoin(self.host.origin, self.line_after(f"  {label} "))

    @property
    def local(self) -> str:
        return self.line_after("Listening on")


@contextmanager
def gifcast(
    host: Host, arguments: str, terminal: Terminal | None = None
) -> Iterator[Command]:
    """Runs it in `terminal`, or else in a new one of Jupyter's."""
    command = Command(host, host.folder / f"{secrets.token_hex(4)}.txt")
    start = (
        f"echo Process $$; exec {shlex.quote(program('gifcast'))} {arguments} --port 0"
    )
    line = f"sh -c {shlex.quote(start)} </dev/null >{shlex.quote(str(command.output))} 2>&1 &"
    with host.context.new_page() as page:
        if terminal:
            terminal(line)
        else:
            type_in_jupyter(page, host, line)
        process = int(command.line_after("Process"))
        try:
            yield command
        finally:
            os.kill(process, signal.SIGTERM)


def ask_directly(url: str, body: bytes | None = None) -> bytes:
    with build_opener(ProxyHandler({})).open(url, body, PATIENCE) as reply:
        return reply.read()


def status_of(game: Command) -> dict:
    return json.loads(
        ask_directly(f"{game.local}status.json?{urlsplit(game.link('Play')).query}")
    )


def assert_is_live(page: Page) -> None:
    picture = page.locator("#picture")
    expect(picture).to_be_visible()
    first = picture.evaluate("canvas => canvas.toDataURL()")
    eventually(
        "it moves", lambda: picture.evaluate("canvas => canvas.toDataURL()") != first
    )


def assert_plays_and_shares(host: Host, game: Command) -> None:
    with host.context.new_page() as page:
        sockets = []
        page.on("websocket", lambda socket: sockets.append(socket))
        page.goto(game.link("Play"))
        assert_is_live(page)
        # The demo player never presses this key.
        page.keyboard.press("r")
        keys = host.folder / "game.keys"
        eventually(
            "the key arrives",
            lambda: keys.exists() and "-r" in keys.read_text().split(),
        )
        assert not sockets[-1].is_closed()

        expect(page.locator("#needs-login")).to_be_visible()
        expect(page.locator("#steer-link")).to_have_value(game.link("Play"))
        expect(page.locator("#watch-link")).to_have_value(game.link("Watch"))
        page.goto(game.link("Watch"))
        assert_is_live(page)
        expect(page.locator("#pad")).to_have_count(0)


def assert_shows_a_wall(host: Host, wall: Command) -> None:
    query = urlsplit(wall.link("Host")).query
    ask_directly(f"{wall.local}screens/loss?{query}", b"P3 2 1 255 255 0 0 0 0 255\n")
    with host.context.new_page() as page:
        page.goto(wall.link("Host"))
        expect(page.locator(".tile canvas").first).to_be_visible()
        expect(page.locator("#invitation b")).to_have_text(
            wall.link("Join").split("//")[1]
        )
        page.click("[data-order=close_joining]")
        expect(page.locator("#closed")).to_be_visible()
        page.click(".tile")
        page.goto(page.locator("#own-page").evaluate("link => link.href"))
        expect(page.locator("#picture")).to_be_visible()
        page.goto(page.input_value("#watch-link"))
        expect(page.locator("#picture")).to_be_visible()


def game_in(host: Host) -> str:
    return (
        f"play snake --demo --save-keys {shlex.quote(str(host.folder / 'game.keys'))}"
    )


@pytest.fixture(scope="module")
def game_on_hub(hub: Host) -> Iterator[Command]:
    with gifcast(hub, game_in(hub)) as game:
        yield game


def test_a_game_on_a_hub_plays_and_keeps_its_token_out_of_the_log(
    hub: Host, game_on_hub: Command
) -> None:
    assert game_on_hub.line_after("  Play ").startswith("/user/ada/proxy/")
    assert_plays_and_shares(hub, game_on_hub)
    log = hub.log.read_text()
    assert "/channel" in log
    assert game_on_hub.link("Play").split("token=")[1] not in log


def test_a_link_outlasts_the_hubs_login(
    browser: Browser, hub: Host, game_on_hub: Command
) -> None:
    with new_context(browser) as context:
        page = context.new_page()
        page.goto(game_on_hub.link("Play"))
        log_in_to_hub(page, hub.secret)
        expect(page.locator("#pad")).to_be_attached()
        assert_is_live(page)


def test_the_hubs_other_users_see_nothing(game_on_hub: Command) -> None:
    with pytest.raises(HTTPError, match="403"):
        ask_directly(f"{game_on_hub.local}still.png")


def test_a_page_under_a_foreign_name_cannot_pass_for_the_hub(
    browser: Browser, game_on_hub: Command
) -> None:
    port = urlsplit(game_on_hub.local).port
    pretend = """async (prefix) => {
        const headers = {
            "X-ProxyContextPath": prefix,
            "X-Forwarded-Prefix": prefix,
            "X-Forwarded-For": "192.0.2.1",
            "Connection": "close",
        };
        const { status } = await fetch("/metrics", { headers });
        const socket = new WebSocket("/channel");
        const opens = await new Promise((resolve) => {
            socket.onopen = () => resolve(true);
            socket.onerror = () => resolve(false);
        });
        return [status, opens];
    }"""
    with new_context(browser) as context:
        page = context.new_page()
        for name, outcome in [
            ("localhost", [200, True]),
            ("rebound.test", [403, False]),
        ]:
            page.goto(f"http://{name}:{port}/healthz")
            assert page.evaluate(pretend, f"/user/ada/proxy/{port}") == outcome


def assert_streams_end(browser: Browser, host: Host, game: Command, link: str) -> None:
    login = host.context.storage_state()
    with new_context(
        browser, storage_state=login, java_script_enabled=False
    ) as context:
        page = context.new_page()
        address, _, query = link.partition("?")
        for path in ["", "live.gif", "live.mjpeg"]:
            # This waits until the image has loaded.
            page.goto(f"{address}{path}?{query}")
            assert page.locator("img").evaluate("image => image.naturalWidth") > 0
    eventually("nobody watches", lambda: status_of(game)["viewers"] == 0)


def test_streams_end_on_a_hub(
    browser: Browser, hub: Host, game_on_hub: Command
) -> None:
    assert_streams_end(browser, hub, game_on_hub, game_on_hub.link("Watch"))


def test_streams_end_in_a_plain_jupyter(browser: Browser, lab: Host) -> None:
    with gifcast(lab, "play snake --demo --private") as game:
        local = urlsplit(game.link("Watch"))
        link = f"{lab.url}proxy/{local.port}/?{local.query}"
        assert_streams_end(browser, lab, game, link)
        with lab.context.new_page() as page:
            page.goto(link)
            assert_is_live(page)
            expect(page.locator("#watch-link")).to_have_value(link)


def test_a_wall_on_a_hub(hub: Host) -> None:
    with gifcast(hub, "wall") as wall:
        assert_shows_a_wall(hub, wall)


def test_an_arcade_on_a_hub(hub: Host) -> None:
    with gifcast(hub, "serve") as arcade, hub.context.new_page() as page:
        page.goto(arcade.link("Open"))
        page.click("#life .play")
        assert_is_live(page)
        page.goto(page.input_value("#watch-link"))
        assert_is_live(page)


def test_a_hub_that_tells_its_name_but_lacks_the_proxy(
    browser: Browser, tmp_path: Path
) -> None:
    with (
        running_hub(browser, tmp_path, has_proxy=False, tells_its_name=True) as hub,
        gifcast(hub, "play snake") as game,
    ):
        link = game.line_after("  Play ")
        assert link.startswith(f"{hub.url}proxy/{urlsplit(game.local).port}/?token=")
        assert hub.context.new_page().goto(link).status == 404
        assert "pip install jupyter-server-proxy" in game.line_after("answers 404")


def test_a_game_in_code_server(code_server: Host, editor_terminal: Terminal) -> None:
    with gifcast(code_server, game_in(code_server), editor_terminal) as game:
        assert game.line_after("  Play ").startswith(f"{code_server.url}proxy/")
        assert_plays_and_shares(code_server, game)
        eventually("the pages have left", lambda: status_of(game)["viewers"] == 0)
        with code_server.context.new_page() as page:
            page.goto(f"{game.link('Watch')}live.gif", wait_until="commit")
            eventually("the stream shows", page.locator("img").is_visible)


def test_a_wall_in_code_server(code_server: Host, editor_terminal: Terminal) -> None:
    with gifcast(code_server, "wall", editor_terminal) as wall:
        assert_shows_a_wall(code_server, wall)
