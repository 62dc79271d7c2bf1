"""Whether the numbers that a run reported follow from its games."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from oial_dist.checks.audit_replay import reference_outcome
from oial_dist.errors import CheckError
from oial_dist.model.record import RunRecord
from oial_dist.model.scoring import winning_scores
from oial_dist.model.series import Sampled, Series
from oial_dist.model.tally import Tally, merge
from oial_dist.model.validation import parse_variant
from oial_dist.runs import answer, comparison, exact
from oial_dist.runs.summary import summarise_sweep
from oial_dist.runs.track import Track, Wanted
from oial_dist.store import Store

ANSWERS: dict[str, Callable[[Mapping[str, Any], Sequence[Tally]], dict[str, Any]]] = {
    "run": answer.answer,
    "compare": comparison.answer,
    "exact": exact.answer,
}

# Interval limits differ in their last digits between CPUs and releases of SciPy. Counts must be equal.
_TOLERANCE = 1e-6
_LONGEST_VALUE = 60


def check_result(record: RunRecord, parts: Sequence[Sequence[Tally]], store: Store) -> list[str]:
    """`parts` has the tallies of each series of the run's evidence, which together count each game once."""
    assert record.result is not None
    tallies = [merge(one) for one in parts]
    try:
        derived = ANSWERS[record.kind](record.request, tallies)
    except CheckError as contradiction:
        return [str(contradiction)]
    derived |= {key: record.request[key] for key in ("rules", "seed") if key in record.request and key in record.result}
    problems = list(_differences(derived, record.result))
    if record.kind == "run":
        problems += _check_run(record, record.result, parts[0], tallies[0], store)
    return problems


def check_sweep(sweep: RunRecord, points: Sequence[RunRecord]) -> list[str]:
    assert sweep.result is not None
    derived = summarise_sweep(points, [point["swept"] for point in sweep.result["points"]])
    return list(_differences(derived, sweep.result))


def check_last_win(record: RunRecord, series: Series) -> list[str]:
    """The interval of a stopped run is right only if the run ends on a win."""
    assert record.result is not None
    last = record.result["stopped_at"]
    is_win = reference_outcome(series, last) in winning_scores(series.variants[0], record.request["target"])
    return [] if is_win else [f"The run stopped at game {last}, which is no win."]


def _check_run(
    record: RunRecord, result: Mapping[str, Any], parts: Sequence[Tally], whole: Tally, store: Store
) -> Iterator[str]:
    request = record.request
    if whole.series != Sampled(parse_variant(request["rules"]), request["seed"]):
        yield f"Series {whole.series.key} does not have the run's rules and seed."
    if result["stopped_at"] is None and whole.span.size != request["games"]:
        yield f"The run asked for {request['games']:,} games, and rests on {whole.span.size:,}."
    track = Track(Wanted(whole.series, whole.span.size, target=request["target"]))
    for tally in sorted(parts, key=lambda tally: tally.span):
        track.take(tally, reused=True)
    yield from _differences({"convergence": track.curve}, result)
    if result["law"] and (law := exact.known_law(whole.series.variants[0], store)):
        yield from _differences({"law": answer.check_against_law(whole, law, request["target"])}, result)


def _differences(derived: Mapping[str, Any], reported: Mapping[str, Any]) -> Iterator[str]:
    for key, value in json.loads(json.dumps(derived)).items():
        yield from _compare(key, value, reported.get(key))


def _compare(path: str, derived: Any, reported: Any) -> Iterator[str]:
    if isinstance(derived, dict) and isinstance(reported, dict):
        for key in derived | reported:
            yield from _compare(f"{path}.{key}", derived.get(key), reported.get(key))
    elif isinstance(derived, list) and isinstance(reported, list) and len(derived) == len(reported):
        for place, pair in enumerate(zip(derived, reported, strict=True)):
            yield from _compare(f"{path}[{place}]", *pair)
    elif not _is_same(derived, reported):
        told, found = (json.dumps(value)[:_LONGEST_VALUE] for value in (reported, derived))
        yield f"The result has {path} = {told}, and the games give {found}."


def _is_same(derived: Any, reported: Any) -> bool:
    if isinstance(derived, float) and isinstance(reported, float):
        return math.isclose(derived, reported, rel_tol=_TOLERANCE)
    return bool(derived == reported)
