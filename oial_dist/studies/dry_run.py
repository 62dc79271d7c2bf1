"""Pricing a study instead of conducting it."""

from collections.abc import Sequence

from msgspec import Struct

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


class Price(Struct, frozen=True):
    name: str
    points: int
    games: int  # Under a stop rule, as many as it should take.
    games_stored: int
    core_seconds: float
    workers: int | None
    seconds: float | None  # On so many workers.
    win_rate: float | None  # Of the point or variant with the widest interval, among those that were looked at.
    precision: float | None
    without_wins: int  # Those among them in which no win was seen.
    priced_at_cap: int
    trials: int
    least_difference: float | None  # In a comparison, the relative one that `games` would show four times in five.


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
    forecasts, workers = priced.forecasts, _workers(settings)
    ordered = sorted((one for one in forecasts if one.precision is not None), key=lambda one: one.precision or 0)
    price = Price(
        name=study.record.name,
        points=priced.points or len(parts),
        games=priced.games,
        games_stored=priced.games_stored,
        core_seconds=priced.core_seconds,
        workers=workers,
        seconds=workers and priced.core_seconds / workers,
        win_rate=ordered[-1].win_rate if ordered else None,
        precision=ordered[-1].precision if ordered else None,
        without_wins=sum(one.win_rate == 0 for one in forecasts),
        priced_at_cap=sum(one.is_cap for one in forecasts),
        trials=priced.trials,
        least_difference=priced.shows,
    )
    if as_json:
        terminal.print_json(price)
    else:
        _show(price, priced, ordered)


def _workers(settings: Settings) -> int | None:
    """None for a cluster whose size is not stated."""
    cluster = settings.cluster
    return cluster.workers or (None if cluster.address else 1 if cluster.kind == "inline" else usable_cores())


def _show(price: Price, priced: Priced, ordered: Sequence[Forecast]) -> None:
    seconds, is_rare, is_foreseen = price.core_seconds, priced.is_guided, priced.is_foreseen
    is_capped = price.priced_at_cap == price.points
    capped = "The stop rule" if is_capped else f"At {text.counted(price.priced_at_cap, 'point')}, the stop rule"
    games = f"about {text.rounded(price.games, 2)}" if is_foreseen and seconds and not is_capped else f"{price.games:,}"
    hours = f"{text.figure(seconds / 3600, 2)} core-hours ({text.duration(seconds)} on one core)"
    compiling = f", with {text.duration(priced.compiling_seconds)} of compiling"
    tried = f"{price.trials:,} of {text.counted(priced.subjects, 'estimate' if is_rare else 'variant')}"
    terminal.show_heading(price.name, "a dry run, which writes nothing")
    facts = {
        "points": f"{price.points:,}",
        "games": games + priced.counted,
        "stored": f"{price.games_stored:,}" if price.games_stored else "none",
        "to play": f"about {hours}{compiling if priced.compiling_seconds else ''}" if seconds else "nothing",
        "time": _times(seconds, price.workers) if seconds else None,
        "stop": price.priced_at_cap and f"{capped} is not likely to be met before the cap, so the cap is priced.",
        "precision": _precision(price, ordered, is_rare),
        **priced.facts,
        "trial": seconds and f"{tried}, on this machine. Starting and recording come on top.",
    }
    terminal.show_facts({label: fact or None for label, fact in facts.items()})


def _times(seconds: float, workers: int | None) -> str:
    more = [
        count for count in _WORKERS_SHOWN if count > (workers or 0) and seconds / count > _SECONDS_WORTH_MORE_WORKERS
    ]
    first, *others = [workers, *more] if workers else more or [1]
    times = [f"{text.duration(seconds / count)} on {count:,}" for count in others]
    return ", ".join([f"{text.duration(seconds / first)} on {text.counted(first, 'worker')}", *times])


def _precision(price: Price, ordered: Sequence[Forecast], is_rare: bool) -> str:
    best, *worst = dict.fromkeys(map(_in_words, [*ordered[:1], *ordered[-1:]])) or [""]
    ends = f"from {best} to {worst[0]}" if worst else best
    if not price.without_wins:
        return ends or ("no interval is likely within the cap" if is_rare and price.games else "")
    advice = "" if is_rare else " `oial rare` is for long odds."
    if price.points == 1 and not ends:
        return f"No win has been seen, so it cannot be foretold.{advice}"
    return f"{ends + '. ' if ends else ''}No win has been seen in {price.without_wins:,} of them.{advice}"


def _in_words(forecast: Forecast) -> str:
    assert forecast.win_rate and forecast.precision is not None
    rate, wins = forecast.win_rate, forecast.win_rate * forecast.games
    odds = text.chance(rate, 2)
    if forecast.precision <= _FEW_WINS_PRECISION:
        return f"±{text.percent(forecast.precision, 2)} (odds about {odds})"
    return f"{'probably no win' if wins < 0.5 else 'only a few wins'} (odds about {odds})"
