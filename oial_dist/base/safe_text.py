"""Users' text as it may be shown or stored: with no credentials, and nothing for a terminal or a page to obey."""

import re

# A password may hold any character, so everything up to the last @ goes. But after a bare host and a slash, as in
# s3://bucket/me@lab, an @ belongs to the path, unless the query has one too.
_USER = re.compile(r"(?<=://)(?=[^/\s]*[:@]|[^?\s]*\?\S*@)[^/\s]\S*@")
_PARAMETER = re.compile(r"([?&;][\w.-]*(?:password|passwd|pwd|secret|token|key|sig|credential)[\w.-]*=)[^&;\s]*", re.I)
# What Markdown would obey, with the additions of MLflow's dialect. Our own words have none, and so stay legible.
_MARKUP = re.compile(
    r"""[\\`*~|&>@] | <(?![ ]) | (?<![a-z0-9])_ | _(?![a-z0-9])
    | \[(?![0-9,]+\](?![ ]?[(\[:]))  # Any bracket but that of a list of numbers.
    | :(?![ ]) | (?<=www)\.  # Emoji, and addresses that would become links.
    """,
    re.I | re.X | re.A,
)
_OPENING = re.compile(r"^[-+#]|^[0-9](?=[0-9]*[.)](?: |$))")  # Of a list or a heading.


def printable(text: str, most: int = 200) -> str:
    """On one line, and cut to fit a message."""
    if not (shown := text[:most]).isprintable():
        shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in shown)
    return f"{shown}…" if len(text) > most else shown


def without_credentials(text: str) -> str:
    """The text with the user, password and secret parameters of every URL in it masked."""
    return _USER.sub("***@", _PARAMETER.sub(r"\1***", text)) if "://" in text else text


def without_interpolation(text: str) -> str:
    """As Hydra must be given the text to read it back unchanged, and not look up what a `${...}` in it names."""
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text)


def markdown(text: str, most: int = 1000) -> str:
    """On one line and cut to fit, for a Markdown page where it must stay text."""
    return _OPENING.sub(_entity, markdown_within_line(text, most))


def markdown_within_line(text: str, most: int = 1000) -> str:
    return _MARKUP.sub(_entity, printable(" ".join(text.split()), most))


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def markdown_code(text: str) -> str:
    """A fenced block that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"
