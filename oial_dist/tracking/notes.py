"""A run's description in MLflow is our text, with whatever people have typed before, after or inside it."""

import re

_LONGEST = 8000  # MLflow cuts off the rest.
_WORD = re.compile(r"\w+(?:,\d+)*|\S")
_LINE_OR_CODE = re.compile(r"(?s:```.*```)|.+")


def holds(description: str, ours: str) -> bool:
    """Whether all our words are there in order, or else the notes leave no room for them."""
    words = iter(_WORD.findall(description))
    return all(word in words for word in _WORD.findall(ours)) or len(description) + len(ours) > _LONGEST


def headed(description: str, earlier: str, heading: str) -> str:
    """With `heading` at the top, and without the `earlier` one. Notes are never cut to make room."""
    rest = description.replace(f"{earlier}\n\n", "", 1).replace(earlier, "", 1) if earlier else description
    return f"{heading}\n\n{rest}" if heading and len(heading) + 2 + len(rest) <= _LONGEST else rest


def rewritten(description: str, earlier: str, ours: str) -> str:
    """With `ours` in the place of the lines of `earlier`. A line that someone changed is theirs, and stays."""
    notes = [description]
    for line in _LINE_OR_CODE.findall(earlier):
        notes[-1:] = notes[-1].split(line, 1)
    return "\n\n".join(part.strip("\n") for part in (notes[0], ours, *notes[1:]) if part.strip())
