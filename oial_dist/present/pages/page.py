"""Putting a page together from our own files, its data and its body."""

import base64
import hashlib
import json
from collections.abc import Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from string import Template

from oial_dist.base.arguments import argument
from oial_dist.base.codec import to_json
from oial_dist.base.errors import InputError
from oial_dist.present.pages.markup import Content, fit_to_show, joined

_HERE = files(__package__)
_SHARED = [_HERE / name for name in ("base.css", "cards.css", "elements.js", "cards.js")]


def page_path(given: str) -> Path:
    if (path := Path(given).expanduser()).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{argument('output', given)}: end the name in .html, so that it opens in a browser.")
    return path


def assemble(title: str, data: object, parts: Sequence[Traversable], body: Content = None) -> bytes:
    """The parts are our own .html, .css and .js files, in order. Users' text belongs in the other arguments."""

    def of_kind(suffix: str) -> list[str]:
        return [part.read_text("utf-8") for part in (*_SHARED, *parts) if part.name.endswith(suffix)]

    # JSON is JavaScript. Without a `<` in it, no text can end the script or open a comment.
    literal = json.dumps(_fit_to_show(to_json(data)), separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    script = "\n".join(['"use strict";', *of_kind(".js"), f"const DATA = {literal};"])
    page = Template((_HERE / "frame.html").read_text("utf-8")).substitute(
        title=joined(title),
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style="\n".join(of_kind(".css")),
        body="\n".join([*of_kind(".html"), joined(body)]),
        script=script,
    )
    return page.encode(errors="replace")


def _fit_to_show(data: object) -> object:
    if isinstance(data, dict):
        return {key: _fit_to_show(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_fit_to_show, data))
    return fit_to_show(data) if isinstance(data, str) else data
