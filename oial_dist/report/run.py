"""A run in words: for the terminal, and for MLflow."""

import shlex
from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from rich.text import Text

from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.record import RunRecord, RunView
from oial_dist.model.scoring import winning_scores
from oial_dist.model.validation import parse_variant
from oial_dist.report import documents, terminal, text
from oial_dist.stats.intervals import win_interval

if TYPE_CHECKING:
    from oial_dist.report.figures import Figure

PLOT = "histogram.png"

Line = Mapping[str, Any]


def headline(record: RunRecord) -> str:
    result = _result(record)
    mean = text.estimate(result["mean"], result["mean_interval"])[0]
    games = text.counted(result["games"], "game")
    if result["wins"]:
        odds = f"{text.odds(result['win_rate'], result['win_interval'])} from {games}"
    else:
        odds = f"no win {'possible' if result['impossible'] else 'seen'} in {games}"
    return f"{odds}, mean {mean}"


def show(record: RunRecord) -> None:
    result, variant, out = _result(record), _variant(record), terminal.console()
    out.print(Text.assemble((terminal.plain(record.name), "bold"), f"  {_scope(record)}"), soft_wrap=True)
    out.print()
    terminal.show_histogram(histogram(record), GAMES[variant.game].unit, winning_scores(variant, result["target"]))
    out.print()
    terminal.show_facts([(label, _emphasise(label, fact)) for label, fact in facts(record).items()])


def _emphasise(label: str, fact: str) -> Text:
    if label == "law" and fact.startswith("fail"):
        return Text(fact, terminal.ALARM)
    shown = Text(terminal.plain(fact))
    if label in ("odds", "mean"):
        shown.highlight_regex(r"^[^(]+", "bold")
    return shown


def facts(record: RunRecord) -> dict[str, str]:
    """The result as labelled lines."""
    result, variant = _result(record), _variant(record)
    mean, mean_interval = text.estimate(result["mean"], result["mean_interval"])
    lines = {
        "odds": _odds(result),
        "wins": f"{text.counted(result['wins'], 'game')} with {text.win_in_words(variant, result['target'])}"
        + f" ({text.percent(result['win_rate'], _digits(result))})" * bool(result["wins"]),
        "stop": _stop(record),
        "mean": f"{mean} {GAMES[variant.game].unit} (95% interval: {mean_interval})",
        "law": _law(result["law"]),
        "best": _best(result, variant),
        "replay": _replay_command(record),
        "speed": speed(result),
        "checksum": result["checksum"],
    }
    return {label: line for label, line in lines.items() if line}


def _digits(result: Line) -> int:
    return text.digits_to_tell(result["win_rate"], *result["win_interval"])


def _odds(result: Line) -> str:
    if result["impossible"]:
        return f"a win is impossible: {result['impossible']}"
    rate, interval = result["win_rate"], result["win_interval"]
    return f"{text.odds(rate, interval)} (95% interval: {text.odds_interval(rate, interval)})"


def _stop(record: RunRecord) -> str:
    needed, result = record.request["until_wins"], _result(record)
    if needed is None:
        return ""
    if result["stopped_at"] is None:
        return f"at the cap, with {result['wins']:,} of {text.counted(needed, 'win')}. Raise games to go on."
    return f"at {'the first win' if needed == 1 else f'win {needed:,}'}, which is game {result['stopped_at']}"


def _law(law: Line | None) -> str:
    if law is None:
        return ""
    meaning = {
        "pass": "the scores fit the exact law",
        "fail": "the scores do not fit the exact law",
        "inconclusive": "too few games to confirm the exact law",
    }[law["verdict"]]
    exactly = f", whose odds are {text.one_in(law['win_rate'], 6)}" if law["win_rate"] else ""
    return f"{law['verdict']} ({text.p_value(law['p_value'])}): {meaning}{exactly}"


def _best(result: Line, variant: Variant) -> str:
    groups = groupby(result["best"], key=lambda best: best["score"])
    indices = {score: [str(best["index"]) for best in games] for score, games in groups}
    return "; ".join(
        f"{text.score_in_words(variant, score)} in game{'s' * (len(games) > 1)} {', '.join(games)}"
        for score, games in indices.items()
    )


def _replay_command(record: RunRecord) -> str:
    words = [word for word in shlex.split(record.command) if word.startswith(("rules", "seed="))]
    return shlex.join(["oial", "replay", str(_result(record)["best"][0]["index"]), *words])


def speed(result: Line) -> str:
    """How fast the new games were played, and how many were not new."""
    if result["games_per_second"] is None and result["games_reused"]:
        return "all games were reused from the store"
    parts = [f"{text.compact(result['games_per_second'])} games a second"] if result["games_per_second"] else []
    parts += [f"{result['engine']} engine"] if "engine" in result else []
    parts += [f"{text.counted(result['games_reused'], 'game')} reused from the store"] * bool(result["games_reused"])
    return ", ".join(parts)


def view(record: RunRecord) -> RunView:
    request = record.request
    params = {"rules": request["rules"]["name"]}
    params |= {f"rules.{name}": value for name, value in _variant(record).flat_fields().items()}
    params |= {key: str(request[key]) for key in ("seed", "games", "target")}
    params |= {f"until.{rule}": str(value) for rule, value in request["until"].items() if value is not None}
    tags = {"series": request["series"]}
    artifacts: dict[str, Callable[[], bytes]] = {"config.yaml": partial(documents.to_yaml, record.config)}
    if record.result is None:
        return RunView(documents.description(record.name, {}, record), params, tags=tags, artifacts=artifacts)

    result = record.result
    tags |= {"checksum": result["checksum"], "engine": result["engine"]}
    tags |= {"law": result["law"]["verdict"]} if result["law"] else {}
    artifacts |= {"histogram.csv": lambda: documents.to_csv(columns(record)), PLOT: partial(_png, record)}
    told = {label: fact for label, fact in facts(record).items() if label not in ("replay", "speed")}
    description = documents.description(f"{record.name}: {_scope(record)}", told, record)
    return RunView(description, params, _metrics(result), _curves(result), tags, artifacts)


def _metrics(result: Line) -> dict[str, float]:
    metrics = {key: result[key] for key in ("games", "games_reused", "wins", "win_rate", "mean", "games_per_second")}
    metrics["win_rate_low"], metrics["win_rate_high"] = result["win_interval"]
    metrics["mean_low"], metrics["mean_high"] = result["mean_interval"]
    metrics["one_in"] = 1 / result["win_rate"] if result["wins"] else None
    if law := result["law"]:
        metrics |= {"law_p_value": law["p_value"], "law_distance": law["distance"]}
    return {name: float(value) for name, value in metrics.items() if value is not None}


def _curves(result: Line) -> dict[str, list[tuple[int, float]]]:
    """The estimates after 1,024 games, 2,048 games and so on, ending with the result itself."""
    rows = [(games, wins / games, *win_interval(wins, games), mean) for games, wins, mean in result["convergence"][:-1]]
    rows.append((result["games"], result["win_rate"], *result["win_interval"], result["mean"]))
    names = ("win_rate", "win_rate_low", "win_rate_high", "mean")
    return {name: [(row[0], row[column]) for row in rows] for column, name in enumerate(names, 1)}


def histogram(record: RunRecord) -> dict[int, int]:
    return dict(sorted((int(score), games) for score, games in _result(record)["histogram"].items()))


def columns(record: RunRecord) -> dict[str, list[Any]]:
    """The histogram as a table."""
    counts, games = histogram(record), _result(record)["games"]
    return {"score": list(counts), "games": list(counts.values()), "share": [n / games for n in counts.values()]}


def figure(record: RunRecord) -> "Figure":
    from oial_dist.report.run_plot import plot_histogram

    result, variant, told = _result(record), _variant(record), facts(record)
    title = f"{record.name}: {_scope(record)}"
    subtitle = f"Odds: {told['odds']}.  Mean: {told['mean'].partition(' (')[0]}."
    return plot_histogram(histogram(record), variant, result["target"], title, subtitle)


def _png(record: RunRecord) -> bytes:
    from oial_dist.report.figures import png

    return png(figure(record))


def _scope(record: RunRecord) -> str:
    return f"{text.counted(_result(record)['games'], 'game')}, seed {record.request['seed']}"


def _variant(record: RunRecord) -> Variant:
    return parse_variant(record.request["rules"])


def _result(record: RunRecord) -> Line:
    assert record.result is not None
    return record.result
