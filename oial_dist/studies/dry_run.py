"""Pricing a study instead of conducting it."""

from oial_dist.cluster.private_ray import usable_cores
from oial_dist.config import Settings
from oial_dist.present import terminal, text
from oial_dist.present.progress import ProgressDisplay
from oial_dist.sampling.pricing import Forecast, Priced, stored_in
from oial_dist.store import Store
from oial_dist.studies.runner import tell_warnings
from oial_dist.studies.study import Launch

_WORKERS_SHOWN = (10, 100, 1000, 10_000)
_SECONDS_WORTH_MORE_WORKERS = 10
_FEW_WINS_PRECISION = 0.6  # That of about ten wins.


def dry_run(launch: Launch, as_json: bool) -> None:
    study, settings, display = launch.study, launch.settings, ProgressDisplay()
    parts = study.points or [study]
    tell_warnings(study, display.note)
    # A warning may take a compilation, so one point speaks for all of its game and engine.
    unlike = {(one.game, part.record.config["engine"]): one for part in reversed(parts) for one in part.variants}
    for warning in dict.fromkeys(filter(None, (one.kernels.warning(engine) for (_, engine), one in unlike.items()))):
        display.note(warning)
    try:
        display.wait_for("Playing a short trial")
        priced = study.price(stored_in(Store(settings.store, display.note)))
    finally:
        display.clear()
    priced, workers = priced._replace(points=priced.points or len(parts)), _workers(settings)
    if as_json:
        terminal.print_json(_json_line(study.record.name, priced, workers))
    else:
        terminal.show_heading(study.record.name, "a dry run, which writes nothing")
        terminal.show_facts({label: fact or None for label, fact in _facts(priced, workers).items()})


def _workers(settings: Settings) -> int | None:
    """None for a cluster whose size is not stated."""
    cluster = settings.cluster
    return cluster.workers or (None if cluster.address else 1 if cluster.kind == "inline" else usable_cores())


def _json_line(name: str, priced: Priced, workers: int | None) -> dict[str, object]:
    widest = (priced.by_precision or [Forecast(0, 0)])[-1]
    return {
        "name": name,
        "points": priced.points,
        "games": priced.games,
        "games_stored": priced.games_stored,
        "core_seconds": priced.core_seconds,
        "workers": workers,
        "seconds": workers and priced.core_seconds / workers,
        "win_rate": widest.win_rate,
        "precision": widest.precision,
        "without_wins": priced.without_wins,
        "priced_at_cap": priced.at_cap,
        "trials": priced.trials,
        "least_difference": priced.shows,
    }


def _facts(priced: Priced, workers: int | None) -> dict[str, str | None]:
    seconds, is_capped = priced.core_seconds, priced.at_cap == priced.points
    capped = "The stop rule" if is_capped else f"At {text.counted(priced.at_cap, 'point')}, the stop rule"
    is_rough = priced.is_foreseen and seconds and not is_capped
    hours = f"{text.figure(seconds / 3600, 2)} core-hours ({text.duration(seconds)} on one core)"
    compiling = f", with {text.duration(priced.compiling_seconds)} of compiling"
    tried = f"{priced.trials:,} of {text.counted(priced.subjects, 'estimate' if priced.is_guided else 'variant')}"
    return {
        "points": f"{priced.points:,}",
        "games": (f"about {text.rounded(priced.games, 2)}" if is_rough else f"{priced.games:,}") + priced.counted,
        "stored": f"{priced.games_stored:,}" if priced.games_stored else "none",
        "to play": f"about {hours}{compiling if priced.compiling_seconds else ''}" if seconds else "nothing",
        "time": _times(seconds, workers) if seconds else None,
        "stop": f"{capped} is not likely to be met before the cap, so the cap is priced." if priced.at_cap else None,
        "precision": _precision(priced),
        **priced.facts,
        "trial": f"{tried}, on this machine. Starting and recording come on top." if seconds else None,
    }


def _times(seconds: float, workers: int | None) -> str:
    more = [
        count for count in _WORKERS_SHOWN if count > (workers or 0) and seconds / count > _SECONDS_WORTH_MORE_WORKERS
    ]
    first, *others = [workers, *more] if workers else more or [1]
    times = [f"{text.duration(seconds / count)} on {count:,}" for count in others]
    return ", ".join([f"{text.duration(seconds / first)} on {text.counted(first, 'worker')}", *times])


def _precision(priced: Priced) -> str:
    ordered, is_rare = priced.by_precision, priced.is_guided
    best, *worst = dict.fromkeys(map(_in_words, [*ordered[:1], *ordered[-1:]])) or [""]
    ends = f"from {best} to {worst[0]}" if worst else best
    if not priced.without_wins:
        return ends or ("no interval is likely within the cap" if is_rare and priced.games else "")
    advice = "" if is_rare else " `oial rare` is for long odds."
    if priced.points == 1 and not ends:
        return f"No win has been seen, so it cannot be foretold.{advice}"
    return f"{ends + '. ' if ends else ''}No win has been seen in {priced.without_wins:,} of them.{advice}"


def _in_words(forecast: Forecast) -> str:
    assert forecast.win_rate and forecast.precision is not None
    rate, wins = forecast.win_rate, forecast.win_rate * forecast.games
    odds = text.chance(rate, 2)
    if forecast.precision <= _FEW_WINS_PRECISION:
        return f"±{text.percent(forecast.precision, 2)} (odds about {odds})"
    return f"{'probably no win' if wins < 0.5 else 'only a few wins'} (odds about {odds})"
