"""Web pages that are one file each, and need no server, network or build step.

Every page has the base style, `element` from elements.js, and the cards and rows of cards.js. Its data is `DATA`.
"""

import base64
import hashlib
import html
import json
from collections.abc import Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template

from oial_dist.codec import to_json

_HERE = files(__package__)
_SHARED = [_HERE / name for name in ("base.css", "cards.css", "elements.js", "cards.js")]


def assemble(title: str, data: object, parts: Sequence[Traversable]) -> bytes:
    """The parts are our own .html, .css and .js files, in order. Users' text belongs in the title and the data."""

    def of_kind(suffix: str) -> list[str]:
        return [part.read_text("utf-8") for part in (*_SHARED, *parts) if part.name.endswith(suffix)]

    # JSON is JavaScript. Without a `<` in it, no text can end the script or open a comment.
    literal = json.dumps(to_json(data), separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    script = "\n".join(['"use strict";', *of_kind(".js"), f"const DATA = {literal};"])
    page = Template((_HERE / "frame.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style="\n".join(of_kind(".css")),
        body="\n".join(of_kind(".html")),
        script=script,
    )
    return page.encode(errors="replace")
