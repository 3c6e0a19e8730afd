"""The HTML that makes a picture live. `frame.js` is its other half."""

from __future__ import annotations

import html
import json
import time
from pathlib import Path
from urllib.parse import urlsplit

from . import is_in_colab

SCRIPT = Path(__file__).with_name("frame.js").read_text(encoding="utf-8")

# This shows where scripts don't run, as in a notebook that is not trusted.
WITHOUT_SCRIPT = "This is a still. Run the cell to see it live."


def frame_html(entrance: str, local_link: str, server_id: str) -> str:
    """It is saved with the notebook, so it takes the link's port and path, but not its token."""
    url, _, ticket = entrance.rpartition("enter#")
    local = urlsplit(local_link)
    settings = {
        "url": url,
        "port": local.port,
        "path": local.path.lstrip("/"),
        "ticket": ticket,
        "serverId": server_id,
        "shownAt": round(time.time() * 1000),
        "isInColab": is_in_colab(),
    }
    attribute = html.escape(json.dumps(settings))
    return (
        f'<gifcast-frame data-settings="{attribute}">{WITHOUT_SCRIPT}</gifcast-frame>'
        f"<script>{SCRIPT}</script>"
    )
