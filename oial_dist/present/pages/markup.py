"""Writing HTML. Every string is text, unless it is `Markup`."""

import html
import re
from collections.abc import Iterable
from typing import TypeAlias

from oial_dist.base.safe_text import printable, without_credentials

Content: TypeAlias = "str | Iterable[Content] | None"

# The folders of an absolute path. A space before a capital is taken to be inside a name, as in /Users/Ann Lee/.
_FOLDERS = re.compile(r"""(?<![^\s='"“(])~?/(?:(?:[^\s/'"]| (?=[A-Z]))+/)+(?=[^\s'"])""")


class Markup(str):
    """HTML of our own making."""


def fit_to_show(text: str) -> str:
    """A page is made to be handed over, so it tells neither passwords nor where its maker keeps files."""
    return _FOLDERS.sub("", without_credentials(printable(text.replace("\n", " "), len(text))))


def tag(name: str, *content: Content, **attributes: object) -> Markup:
    """`p.muted` has a class, and `aria_label` stands for `aria-label`."""
    name, *classes = name.split(".")
    given = ({"class": " ".join(classes)} if classes else {}) | attributes
    written = "".join(f' {key.replace("_", "-")}="{html.escape(fit_to_show(str(given[key])))}"' for key in given)
    return Markup(f"<{name}{written}>{joined(content)}</{name}>")


def joined(content: Content) -> Markup:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else Markup(html.escape(fit_to_show(content), quote=False))
    return Markup("".join(map(joined, content or ())))
