"""Runs and sweeps."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, Unpack

from oial_dist import config
from oial_dist.api.options import Options, Rules, option_words, rules_words, typed
from oial_dist.api.results import Run, Sweep
from oial_dist.api.session import Session
from oial_dist.errors import InputError
from oial_dist.model.record import RunRecord
from oial_dist.model.scoring import why_impossible
from oial_dist.model.series import Sampled
from oial_dist.report import run as run_report
from oial_dist.report import sweep as sweep_report
from oial_dist.runs.answer import answer, check_against_law, require_possible_win, wins_to_stop_at
from oial_dist.runs.exact import known_law
from oial_dist.runs.filling import Filled, Wanted, fill
from oial_dist.runs.summary import summarise_sweep

_IMPOSSIBLE_NOTES = 5


def run(
    rules: Rules | None = None,
    *,
    until_wins: int | None = None,
    until_precision: float | None = None,
    **options: Unpack[Options],
) -> Run:
    """Play many games of one variant, as `oial run` does."""
    words = _words(rules, until_wins, until_precision, options)
    request = config.load_sweep(words, options.get("config_dir"), multirun=False)
    if not request.is_single:
        raise InputError(f"{request.name}: call `sweep` for a sweep.")
    result = execute(request, options.get("progress", True)).result
    assert isinstance(result, Run)
    return result


def sweep(
    over: str | Mapping[str, Iterable[Any]],
    rules: Rules | None = None,
    *,
    until_wins: int | None = None,
    until_precision: float | None = None,
    **options: Unpack[Options],
) -> Sweep:
    """Play a named sweep, or every combination of some keys' values: `{"rules.deck.ranks": range(4, 14)}`."""
    swept = [f"sweep={typed(over)}"] if isinstance(over, str) else [_sweep_word(*item) for item in over.items()]
    request = config.load_sweep(
        [*_words(rules, until_wins, until_precision, options), *swept], options.get("config_dir")
    )
    result = execute(request, options.get("progress", True)).result
    assert isinstance(result, Sweep)
    return result


def _words(rules: Rules | None, wins: int | None, precision: float | None, options: Options) -> list[str]:
    until = {"until.wins": wins, "until.precision": precision}
    words = [f"{key}={typed(value)}" for key, value in until.items() if value is not None]
    return [*([] if rules is None else rules_words(rules)), *words, *option_words(options)]


def _sweep_word(key: str, values: Iterable[Any]) -> str:
    if isinstance(values, range):
        return f"{key}=range({values.start},{values.stop},{values.step})"
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{key}: give a list of values to sweep over, not {values!r}.")
    choices = [typed(value, among_others=True) for value in islice(values, config.MAX_POINTS + 1)]
    if not 0 < len(choices) <= config.MAX_POINTS:
        raise InputError(f"{key}: a sweep takes from 1 to {config.MAX_POINTS:,} values.")
    return f"{key}=choice({','.join(choices)})"


class Executed(NamedTuple):
    result: Run | Sweep
    plot: str  # Where its plot is.


def execute(request: config.Sweep, show_progress: bool = True) -> Executed:
    """Play, store and record a validated request, on one pool of workers."""
    parent = None if request.is_single else _sweep_record(request)
    wanted = [_wanted(point) for point in request.points]
    records = [_run_record(point, one, parent) for point, one in zip(request.points, wanted, strict=True)]
    main = parent or records[0]
    try:
        with Session(request.points[0].settings, show_progress) as session:
            _note_impossible_wins(request.points, session)
            session.recorder.begin(main)
            try:
                fill(wanted, session.store, session.pool, session.progress, _Finisher(records, session))
            finally:
                main.environment["cluster"] = session.pool.describe()
                if parent and any(record.result for record in records):
                    parent.result = summarise_sweep(records, [point.swept for point in request.points])
            if parent and parent.result:
                session.recorder.finish(parent, parent.result)
            session.release_workers()
            plot = session.recorder.artifact_path(main, (sweep_report if parent else run_report).PLOT)
            runs = [Run(record, session.recorder.mlflow_run_id(record)) for record in records]
            return Executed(Sweep(parent, session.recorder.mlflow_run_id(parent), runs) if parent else runs[0], plot)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Interrupted. The games played so far are kept. To go on:\n  {request.again}")
        raise


def _wanted(point: config.Point) -> Wanted:
    settings = point.settings
    if settings.until:
        require_possible_win(settings.label, settings.variant, settings.target)
    until_wins = wins_to_stop_at(settings.until.wins, settings.until.precision)
    return Wanted(
        Sampled(settings.variant, settings.seed), settings.games, settings.engine, settings.target, until_wins
    )


def _note_impossible_wins(points: Sequence[config.Point], session: Session) -> None:
    reasons = {point.name: why_impossible(point.settings.variant, point.settings.target) for point in points}
    notes = [f"{name}: a win is impossible, since {reason}." for name, reason in reasons.items() if reason]
    for note in notes[:_IMPOSSIBLE_NOTES]:
        session.note(note)
    if len(notes) > _IMPOSSIBLE_NOTES:
        session.note(f"A win is impossible at {len(notes) - _IMPOSSIBLE_NOTES:,} more of the points.")


def _run_record(point: config.Point, wanted: Wanted, parent: RunRecord | None) -> RunRecord:
    settings, resolved = point.settings, point.settings.resolved
    request = {key: resolved[key] for key in ("rules", "seed", "games", "target", "until")}
    request |= {"series": wanted.series.key, "until_wins": wanted.until_wins}
    request["evidence"] = [{"series": wanted.series.to_dict(), "games": settings.games}]
    return RunRecord(
        "run", point.name, settings.command, resolved, request, parent_id=parent.run_id if parent else None
    )


def _sweep_record(request: config.Sweep) -> RunRecord:
    resolved = request.points[0].settings.resolved
    whole = {key: resolved[key] for key in ("store", "cluster", "tracking")}
    whole["sweep"] = {"points": [" ".join(point.settings.words) for point in request.points]}
    swept: dict[str, list[str]] = {}
    for point in request.points:
        for key, value in point.swept.items():
            swept.setdefault(key, []).append(value)
    asked = {"points": len(request.points), "swept": {key: list(dict.fromkeys(swept[key])) for key in swept}}
    return RunRecord("sweep", request.name, request.command, whole, asked)


class _Finisher:
    """Finishes each run's record as soon as its games are stored."""

    def __init__(self, records: Sequence[RunRecord], session: Session) -> None:
        self._records, self._session = records, session

    def __call__(self, place: int, filled: Filled) -> None:
        record, session, tally = self._records[place], self._session, filled.tally
        request = record.request
        law = known_law(tally.series.variants[0], session.store)
        result = {"rules": request["rules"], "seed": request["seed"], **answer(request, [tally])}
        result |= {
            "law": law and check_against_law(tally, law, request["target"]),
            "convergence": [list(checkpoint) for checkpoint in filled.curve],
            "games_reused": filled.games_reused,
            "engine": filled.engine,
            "games_per_second": filled.games_per_second,
            "sweep_id": record.parent_id,
        }
        request["evidence"][0]["games"] = tally.span.size
        record.environment["cluster"] = session.pool.describe()
        if record.parent_id:
            session.recorder.begin(record)
        session.recorder.finish(record, result)
