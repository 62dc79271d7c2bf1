"""A run's description in MLflow. It is ours until somebody edits it, and from then on nothing is taken out of it."""

import hashlib
from collections.abc import Mapping

from oial_dist.base.safe_text import markdown

DESCRIPTION = "mlflow.note.content"
DESCRIBED = "oial.described"  # The digest of the text that we last gave it.
AUDIT = "oial.audit"  # The last audit in words that cannot be taken for the verdict of a verification.
AUDIT_FAILED = "✘ FAILED"

_LONGEST = 8000  # MLflow cuts off the rest.


def described(found: Mapping[str, str], ours: str, is_news: bool) -> dict[str, str]:
    """The tags that give our text to a copy that has those `found`. Only news goes above what people have written."""
    text = _without_alarm(found)
    if not text.strip() or found.get(DESCRIBED) == digest(text):
        text = ours
    elif is_news and ours not in text:
        text = _headed(text, ours)
    return {DESCRIPTION: text, DESCRIBED: digest(ours)}


def with_alarm(found: Mapping[str, str], tags: Mapping[str, str]) -> dict[str, str]:
    """`tags` for a copy that has those `found`, with a description that begins with its failed audit, if any."""
    text = _headed(tags.get(DESCRIPTION, _without_alarm(found)), _alarm({**found, **tags}))
    return {**tags, DESCRIPTION: text} if DESCRIPTION in tags or text != found.get(DESCRIPTION, "") else dict(tags)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _alarm(tags: Mapping[str, str]) -> str:
    verdict, _, cause = tags.get(AUDIT, "").partition(": ")
    return f"**✘ AUDIT FAILED: {markdown(cause)}**" if verdict == AUDIT_FAILED else ""


def _without_alarm(tags: Mapping[str, str]) -> str:
    text, alarm = tags.get(DESCRIPTION, ""), _alarm(tags)
    return text.replace(f"{alarm}\n\n", "", 1).replace(alarm, "", 1) if alarm else text


def _headed(text: str, heading: str) -> str:
    """Notes are never cut to make room."""
    return f"{heading}\n\n{text}" if heading and len(heading) + 2 + len(text) <= _LONGEST else text
