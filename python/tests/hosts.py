"""Real JupyterHub, JupyterLab, code-server and Chromium, as fixtures. `.ci/hosts` installs them.

A test module gets the fixtures with `pytest_plugins = ["hosts"]`. Each host listens on loopback,
and what runs in it finds the same programs and Python packages as the tests.

PYTEST_DONT_REWRITE, because tests import this module before pytest loads it.
"""

from __future__ import annotations

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

T = TypeVar("T")

#: The seconds that anything may take on a busy machine.
PATIENCE = 60

#: The user on the hub.
USER = "ada"

#: Names under .test lead to loopback but are not localhost, as a real host's name is not.
#: The browser finds no other name, so nothing leaves the machine.
RESOLVER_RULES = (
    "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
)

#: The tests themselves may run in one of these places.
FOREIGN_VARIABLES = ("JUPYTER", "JPY_", "VSCODE_", "CODESPACE", "GIFCAST_TOKEN", "XDG_")

JUPYTER_SETTINGS = {
    "ServerApp": {"allow_root": True, "open_browser": False},
    "LabApp": {
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "news_url": None,
        "extension_manager": "readonly",
        "expose_app_in_browser": True,
    },
}

EDITOR_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "chat.disableAIFeatures": True,
    "workbench.startupEditor": "terminal",
    "terminal.integrated.gpuAcceleration": "off",
}


@dataclass
class Host:
    """A running host."""

    #: The user's own address in the browser. It ends in a slash.
    url: str
    #: The user's files.
    folder: Path
    #: What the host prints.
    log: Path
    #: A browser that has logged in.
    context: BrowserContext
    #: The password, or Jupyter's token.
    secret: str

    @property
    def origin(self) -> str:
        return "/".join(self.url.split("/")[:3])


def eventually(what: str, condition: Callable[[], T | None]) -> T:
    """Waits until `condition` gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"it never happened that {what}"
        time.sleep(0.05)
    return outcome


def program(name: str) -> str:
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH"
    return path


def free_ports(count: int) -> list[int]:
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def new_context(browser: Browser, **options: object) -> BrowserContext:
    context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE * 1000)
    return context


def write_json(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


@contextmanager
def serving(command: list[str], root: Path, port: int) -> Iterator[Path]:
    """Runs a server with `root` as its home, from when `port` is open. Gives its log."""
    variables = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(FOREIGN_VARIABLES)
    }
    variables["HOME"] = str(root)
    log = root / "host.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            command,
            cwd=root,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )

    def is_listening() -> bool:
        assert server.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(f"{command} listens", is_listening)
        yield log
    finally:
        server.terminate()
        try:
            server.wait(PATIENCE)
        finally:
            # code-server's launcher is a script, which ends without its children.
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def configure_jupyter(home: Path, has_proxy: bool) -> None:
    extensions = {"jupyter_server_proxy": has_proxy, "jupyter_lsp": False}
    server = {**JUPYTER_SETTINGS["ServerApp"], "jpserver_extensions": extensions}
    settings = {**JUPYTER_SETTINGS, "ServerApp": server}
    write_json(home / ".jupyter/jupyter_server_config.json", settings)
    # Otherwise a question about news covers a corner of the page.
    notices = ".jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification"
    write_json(home / f"{notices}.jupyterlab-settings", {"fetchNews": "false"})


def log_in_to_hub(page: Page, password: str, user: str = USER) -> None:
    page.fill("#username_input", user)
    page.fill("#password_input", password)
    page.click("#login_submit")


@contextmanager
def running_hub(
    browser: Browser,
    root: Path,
    *,
    has_proxy: bool = True,
    tells_its_name: bool = False,
) -> Iterator[Host]:
    """A JupyterHub at hub.test, on which `USER` has a running server."""
    port, hub_port, api_port = free_ports(3)
    origin = f"http://hub.test:{port}"
    password = secrets.token_hex(12)
    configure_jupyter(root / USER, has_proxy)
    settings = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{port}",
            "hub_bind_url": f"http://127.0.0.1:{hub_port}",
            "public_url": origin if tells_its_name else "",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {
            "command": [program("configurable-http-proxy")],
            "api_url": f"http://127.0.0.1:{api_port}",
        },
        "DummyAuthenticator": {"password": password, "allow_all": True},
        "SimpleLocalProcessSpawner": {
            "home_dir_template": f"{root}/{{username}}",
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "env_keep": ["PATH", "PYTHONPATH", "VIRTUAL_ENV", "LANG"],
            "http_timeout": PATIENCE,
        },
    }
    write_json(root / "hub.json", settings)
    command = [sys.executable, "-m", "jupyterhub", "--config", "hub.json"]
    with serving(command, root, hub_port) as log, new_context(browser) as context:
        eventually("the hub is ready", lambda: "is now running" in log.read_text())
        url = f"{origin}/user/{USER}/"
        with context.new_page() as page:
            page.goto(origin)
            log_in_to_hub(page, password)
            # Chromium can miss the request to close a page that is just changing its address.
            page.wait_for_url(f"{url}lab*")
        yield Host(url, root / USER, log, context, password)


@contextmanager
def running_lab(
    browser: Browser, root: Path, *, has_proxy: bool = True
) -> Iterator[Host]:
    """A JupyterLab on one's own machine."""
    [port] = free_ports(1)
    token = secrets.token_hex(12)
    configure_jupyter(root, has_proxy)
    options = ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with serving(command, root, port) as log, new_context(browser) as context:
        url = f"http://127.0.0.1:{port}/"
        with context.new_page() as page:
            page.goto(f"{url}api/status?token={token}")
        yield Host(url, root, log, context, token)


@contextmanager
def running_code_server(browser: Browser, root: Path) -> Iterator[Host]:
    """A code-server at code.test."""
    [port] = free_ports(1)
    password = secrets.token_hex(12)
    folder = root / "project"
    folder.mkdir()
    write_json(root / "data/User/settings.json", EDITOR_SETTINGS)
    # JSON is YAML too.
    write_json(root / "config.yaml", {"auth": "password", "password": password})
    command = [
        program("code-server"),
        f"--config={root}/config.yaml",
        f"--user-data-dir={root}/data",
        f"--bind-addr=127.0.0.1:{port}",
        "--disable-telemetry",
        "--disable-update-check",
        "--disable-workspace-trust",
        str(folder),
    ]
    with serving(command, root, port) as log, new_context(browser) as context:
        url = f"http://code.test:{port}/"
        with context.new_page() as page:
            page.goto(f"{url}login?to=healthz")
            page.fill("input[name=password]", password)
            page.keyboard.press("Enter")
            page.wait_for_url(f"{url}healthz*")
        yield Host(url, folder, log, context, password)


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE * 1000)
    arguments = [f"--host-resolver-rules={RESOLVER_RULES}", "--no-proxy-server"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path="/usr/bin/chromium", args=arguments
        ) as chromium,
    ):
        yield chromium


@pytest.fixture(scope="session")
def hub(browser: Browser, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Host]:
    with running_hub(browser, tmp_path_factory.mktemp("hub")) as host:
        yield host


@pytest.fixture(scope="session")
def lab(browser: Browser, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Host]:
    with running_lab(browser, tmp_path_factory.mktemp("lab")) as host:
        yield host


@pytest.fixture(scope="session")
def code_server(
    browser: Browser, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Host]:
    with running_code_server(browser, tmp_path_factory.mktemp("code")) as host:
        yield host
