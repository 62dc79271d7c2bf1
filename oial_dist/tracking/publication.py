"""What MLflow should hold of a run, what it does hold, and how the two differ."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from oial_dist.base.record import BY_DOUBLING, COLOUR_TAG, RESULT_TAG, RESUME_TAG, SHORT_NAME, MlflowView, RunRecord
from oial_dist.base.safe_text import printable
from oial_dist.engines.machine import build_id
from oial_dist.tracking.description import AUDIT, AUDIT_FAILED, DESCRIPTION, described, digest, with_alarm
from oial_dist.tracking.settings import DEFAULT_EXPERIMENT

RUN_ID = "oial.run_id"
REVISION = "oial.revision"  # Written last, so a copy with the right one is complete.
EDITION = "oial.edition"  # Of the code that worded the copy.
ARTIFACTS = "oial.artifacts"  # The names of those that the copy was given, since the store may gain more later.
FAILED_CHECKS = "failed_checks"  # The part of a saved verdict that is for the next audit alone.
STORE = "store"
PARENT = "mlflow.parentRunId"

_STATUSES = {"running": "RUNNING", "finished": "FINISHED", "failed": "FAILED", "interrupted": "KILLED"}
_LONGEST_NAME, _LONGEST_VALUE = 250, 5000  # MLflow's limits, the lowest of any back end.
_AUDIT_TAG = "audit."
_AUDIT_WORDS = {"pass": "record intact", "fail": AUDIT_FAILED, "inconclusive": "⚠ not fully checked"}
_UNTAGGED = ("driver", "experiment", "sweep_started", RESUME_TAG, SHORT_NAME)
# What the copies that release 1.0 made are without. Any copy must have all the rest.
_ADDED_LATER = re.compile(
    rf"{RESULT_TAG}|{BY_DOUBLING}/.*|verified|mismatch_rate|win_ratio.*|one_in_(first|second)|mean_difference|p_value"
    r"|variant [0-9].*"
)
# Interval limits differ in their last digits from one CPU to another.
_TOLERANCE = 1e-9

Curve = list[tuple[int, float]]  # Steps and values.
Outcome = Literal["unchanged", "updated", "restored"]


@dataclass(frozen=True)
class Publication:
    run_id: str
    parent_id: str | None
    experiment: str  # The one that the run was made in.
    name: str
    status: str
    started: int  # Milliseconds, as are all of MLflow's times.
    ended: int | None
    params: dict[str, str]
    metrics: dict[str, float]
    curves: dict[str, Curve]
    tags: dict[str, str]
    artifacts: Mapping[str, bytes]
    revision: str
    edition: str
    asked_experiment: str | None = None
    mlflow_ids: Sequence[str] = ()  # Those that any MLflow has given it.


@dataclass(frozen=True)
class Copy:
    """A run as MLflow has it."""

    mlflow_id: str
    status: str
    params: dict[str, str]
    metrics: dict[str, float]
    tags: dict[str, str]
    is_deleted: bool
    curves: dict[str, Curve]
    artifacts: dict[str, bytes]


def revision(record: RunRecord, store: str, audit: Mapping[str, object] | None, artifacts: list[str]) -> str:
    """Changes whenever MLflow's copy must."""
    return digest(json.dumps([vars(record), store, audit, sorted(artifacts)]))


def audit_tags(audit: Mapping[str, object] | None, store: str) -> dict[str, str]:
    if not audit:
        return {}
    verdict = str(audit["verdict"])
    cause = "" if verdict == "pass" else str(audit.get("problems" if verdict == "fail" else "unchecked", ""))
    # A cell would show only the start of a path. The store may have moved since the audit.
    cause = re.sub(rf"(?:{re.escape(store)}|\S*)/series/\w+/\S+", "A file of games", cause)
    cause = re.sub(rf"(?:{re.escape(store)}|\S*)/runs/\w+/|{re.escape(store)}/", "", cause)
    words = ": ".join(filter(None, [_AUDIT_WORDS.get(verdict, verdict), printable(cause, 300)]))
    return {_AUDIT_TAG + name: _value(value) for name, value in audit.items() if name != FAILED_CHECKS} | {AUDIT: words}


def experiment_of(record: RunRecord) -> str:
    return str(record.environment.get("experiment", DEFAULT_EXPERIMENT))


def publication(
    record: RunRecord, view: MlflowView, artifacts: Mapping[str, bytes], audit: Mapping[str, object] | None, store: str
) -> Publication:
    environment = {name: value for name, value in record.environment.items() if name not in _UNTAGGED}
    tags = {
        **dict(_flat(environment)),
        **view.tags,
        **audit_tags(audit, store),
        **({"error": record.error} if record.error else {}),
        "kind": record.kind,
        "command": record.command,
        "mlflow.source.name": " ".join(record.command.split()[:2]),
        "mlflow.source.type": "LOCAL",
        DESCRIPTION: view.description,
        STORE: store,
        RUN_ID: record.run_id,
    }
    return Publication(
        run_id=record.run_id,
        parent_id=record.parent_id,
        experiment=experiment_of(record),
        name=_value(record.short_name)[:_LONGEST_NAME],
        status=_STATUSES[record.status],
        started=_listed_time(record),
        ended=None if record.ended is None else round(record.ended * 1000),
        params={_key(name): _value(value) for name, value in view.params.items()},
        metrics={_key(name): float(value) for name, value in view.metrics.items() if math.isfinite(value)},
        curves={
            _key(name): [(step, float(value)) for step, value in points if math.isfinite(value)]
            for name, points in view.curves.items()
        },
        tags={_key(name): _value(value) for name, value in tags.items()},
        artifacts=artifacts,
        revision=revision(record, store, audit, list(artifacts)),
        edition=build_id(),
    )


def _listed_time(record: RunRecord) -> int:
    """MLflow lists the latest run first, so each point of a sweep begins a millisecond before the one above it."""
    environment = record.environment
    return round(float(environment.get("sweep_started", record.started)) * 1000) - int(environment.get("oial.point", 0))


def same_number(ours: float, theirs: float | None) -> bool:
    if theirs is None or (ours.is_integer() and theirs.is_integer()):
        return ours == theirs
    return math.isclose(ours, theirs, rel_tol=_TOLERANCE)


def is_bookkeeping(tag: str) -> bool:
    """Whether the tag may change after the run has ended."""
    return tag in (STORE, AUDIT) or tag.startswith(_AUDIT_TAG)


def bookkeeping_tags(found: Mapping[str, str], wanted: Publication) -> dict[str, str]:
    """What a copy that was once whole may still be given."""
    return with_alarm(found, {name: text for name, text in wanted.tags.items() if is_bookkeeping(name)})


def mended_tags(found: Mapping[str, str], wanted: Publication) -> dict[str, str]:
    """All the tags that a copy should have. People's notes stay, and so does a colour that they chose."""
    tags = {name: text for name, text in wanted.tags.items() if name != COLOUR_TAG or name not in found}
    tags |= described(found, tags.get(DESCRIPTION, ""), is_news=sealed_status(found) != wanted.status)
    return with_alarm(found, tags | {EDITION: wanted.edition})


def seal(wanted: Publication) -> dict[str, str]:
    """The tags that a copy gets once it is whole."""
    return {ARTIFACTS: _value("\n".join(sorted(wanted.artifacts))), REVISION: f"{wanted.status} {wanted.revision}"}


def sealed_status(tags: Mapping[str, str]) -> str | None:
    """The run's status when its copy was last written whole."""
    return tags.get(REVISION, "").partition(" ")[0] or None


def differences(copy: Copy, wanted: Publication) -> Iterator[str]:
    """Where the copy contradicts the store, or has lost part of it. Whatever people may type is left out."""
    differ = partial(_differ, copy.tags, wanted)
    if copy.status != wanted.status:
        yield f"MLflow's status is {copy.status}, and the store's is {wanted.status}."
    for name, text in wanted.params.items():
        if copy.params.get(name) != text:
            yield from differ("param", name, text, copy.params.get(name))
    for name, number in wanted.metrics.items():
        if not same_number(number, copy.metrics.get(name)):
            yield from differ("metric", name, number, copy.metrics.get(name))
    for name, points in wanted.curves.items():
        found = copy.curves.get(name, [])
        for step, number in missing_points(points, found):
            yield from differ("metric", name, number, dict(found).get(step), f" at step {step}")
        if stray := stray_point(points, wanted.metrics.get(name), found):
            yield f"MLflow's metric {name} has been given the value {stray[1]} at step {stray[0]}."
    yield from tag_differences(copy.tags, wanted)
    for name, content in wanted.artifacts.items():
        if name not in copy.artifacts and _was_given(name, copy, wanted):
            yield f"MLflow lacks the artifact {name}."
        elif copy.artifacts.get(name, content) != content:
            yield f"MLflow's artifact {name} is not the store's."


def tag_differences(found: Mapping[str, str], wanted: Publication) -> Iterator[str]:
    free = {DESCRIPTION, COLOUR_TAG}
    # Another edition may word the result otherwise. How far an interrupted run came may be stored after its copy.
    if RESULT_TAG in found and (found.get(EDITION, wanted.edition) != wanted.edition or wanted.status == "KILLED"):
        free.add(RESULT_TAG)
    for name, text in wanted.tags.items():
        if name not in free and not is_bookkeeping(name) and found.get(name) != text:
            yield from _differ(found, wanted, "tag", name, text, found.get(name))


def _differ(
    tags: Mapping[str, str], wanted: Publication, kind: str, name: str, ours: object, theirs: object, where: str = ""
) -> Iterator[str]:
    if theirs is not None:
        yield f"MLflow's {kind} {name}{where} is {str(theirs)[:80]}, and the store's is {str(ours)[:80]}."
    elif tags.get(EDITION, wanted.edition) == wanted.edition or not _ADDED_LATER.fullmatch(name):
        yield f"MLflow lacks the {kind} {name}{where}."


def _was_given(artifact: str, copy: Copy, wanted: Publication) -> bool:
    """A large sweep puts off its points' plots, and `oial show` draws them for the store alone."""
    is_put_off = wanted.parent_id is not None and artifact.endswith(".png")
    return artifact in copy.tags[ARTIFACTS].splitlines() if ARTIFACTS in copy.tags else not is_put_off


def missing_points(wanted: Curve, found: Curve) -> Curve:
    """`found` is in order of logging, so the last value at each step counts."""
    latest = dict(found)
    return [(step, value) for step, value in dict(wanted).items() if not same_number(value, latest.get(step))]


def stray_point(wanted: Curve, final: float | None, found: Curve) -> tuple[int, float] | None:
    """The point logged last, if it is not ours. At a low step it changes a chart, and not the value that is shown."""
    for step, value in found[-1:]:
        if not any(ours is not None and same_number(ours, value) for ours in (dict(wanted).get(step), final)):
            return step, value
    return None


def _flat(nested: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in nested.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{prefix}{name}.")
        elif value is not None:
            yield prefix + name, value


def _key(name: str) -> str:
    """MLflow takes only some characters, and nothing that reads like a relative path."""
    return re.sub(r"[^\w ./-]|^\.|(?<!\w)/|/(?!\w)", "_", name)[:_LONGEST_NAME]


def _value(value: object) -> str:
    text = (value if isinstance(value, str) else json.dumps(value)).encode(errors="replace").decode()
    return text.replace("\0", "")[:_LONGEST_VALUE]
