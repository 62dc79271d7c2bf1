"""A sweep as a table of its points: for the terminal, and for MLflow."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text

from oial_dist.model.quantities import whole_number
from oial_dist.model.record import RunRecord, RunView
from oial_dist.report import documents, run, terminal, text

if TYPE_CHECKING:
    from oial_dist.report.figures import Figure

PLOT = "odds.png"

_POINTS_DESCRIBED = 20

Point = Mapping[str, Any]


def headline(record: RunRecord) -> str:
    won = sorted((point for point in _points(record) if point["wins"]), key=lambda point: -point["win_rate"])
    ends = dict.fromkeys(text.odds(point["win_rate"], point["win_interval"]) for point in won[:1] + won[-1:])
    return f"{_scope(record)}, {' to '.join(ends) or 'no win'}"


def show(record: RunRecord) -> None:
    shown, out = cells(record), terminal.console()
    out.print(Text.assemble((terminal.plain(record.name), "bold"), f"  {_scope(record)}"), soft_wrap=True)
    out.print()
    # In a narrow terminal, these give way before any number is broken across lines.
    for heading in ("law", "wins", "mean"):
        width = sum(max(map(len, [name, *column])) + 2 for name, column in shown.items()) - 2
        if width > out.width and "fail" not in shown.get(heading, ()):
            shown.pop(heading, None)
    made = terminal.table(*shown, left=range(list(shown).index("games")))
    for row in zip(*shown.values(), strict=True):
        styles = {"odds": "bold", "law": terminal.ALARM if row[-1] == "fail" else ""}
        made.add_row(*(Text(cell, styles.get(heading, "")) for heading, cell in zip(shown, row, strict=True)))
    terminal.show_table(made)
    out.print()
    terminal.show_facts(list(facts(record).items()))


def cells(record: RunRecord) -> dict[str, list[str]]:
    """The table as it is shown, by column. Empty columns are left out."""
    rows = [_figures(point) for point in _points(record)]
    figures = {heading: [row[heading] for row in rows] for heading in rows[0]}
    return _naming_columns(_points(record)) | {heading: column for heading, column in figures.items() if any(column)}


def facts(record: RunRecord) -> dict[str, str]:
    assert record.result is not None
    capped = sum(point["capped"] for point in _points(record))
    lines = {
        "stop": f"{text.counted(capped, 'point')} reached the cap first. Raise games to go on." if capped else "",
        "speed": run.speed(record.result),
    }
    return {label: line for label, line in lines.items() if line}


def _naming_columns(points: Sequence[Point]) -> dict[str, list[str]]:
    """A column for each swept key or, where the points differ in unlike keys, one with their names."""
    if len({tuple(point["swept"]) for point in points}) != 1 or not points[0]["swept"]:
        return {"point": [point["name"] for point in points]}
    keys = [key for key in points[0]["swept"] if key != "games"]
    return {key.removeprefix("rules."): [point["swept"][key] for point in points] for key in keys}


def _figures(point: Point) -> dict[str, str]:
    rate, interval = point["win_rate"], point["win_interval"]
    return {
        "games": f"{point['games']:,}",
        "wins": f"{point['wins']:,}",
        "odds": "impossible" if point["impossible"] else text.odds(rate, interval),
        "95% interval": "" if point["impossible"] else text.odds_interval(rate, interval).replace("to 1 in", "to"),
        "mean": f"{point['mean']:.3f}",
        "law": point["law"] or "",
    }


def view(record: RunRecord) -> RunView:
    params = {"points": str(record.request["points"])}
    for key, values in record.request["swept"].items():
        params[key] = ",".join(values[:_POINTS_DESCRIBED]) + ",…" * (len(values) > _POINTS_DESCRIBED)
    artifacts: dict[str, Callable[[], bytes]] = {"config.yaml": partial(documents.to_yaml, record.config)}
    points = _points(record)
    if not points:
        return RunView(documents.description(record.name, {}, record), params, artifacts=artifacts)

    assert record.result is not None
    told = {point["name"]: _odds_in_words(point) for point in points[:_POINTS_DESCRIBED]}
    if len(points) > _POINTS_DESCRIBED:
        told["others"] = f"{len(points) - _POINTS_DESCRIBED:,} more in points.csv"
    numbers = {key: record.result[key] for key in ("games", "games_reused", "games_per_second")}
    metrics = {name: float(value) for name, value in (numbers | {"points": len(points)}).items() if value is not None}
    artifacts |= {"points.csv": lambda: documents.to_csv(columns(record)), PLOT: partial(_png, record)}
    description = documents.description(f"{record.name}: {_scope(record)}", told, record)
    return RunView(description, params, metrics, artifacts=artifacts)


def _odds_in_words(point: Point) -> str:
    figures = _figures(point)
    return figures["odds"] + f" ({figures['95% interval']})" * bool(figures["95% interval"])


def columns(record: RunRecord) -> dict[str, list[Any]]:
    """A row for each point: what was swept, and what came of it."""
    points = _points(record)
    table: dict[str, list[Any]] = {"name": [point["name"] for point in points]}
    for key in dict.fromkeys(key for point in points for key in point["swept"]):
        table[key] = [point["swept"].get(key) for point in points]
        if key.startswith("rules.deck.") or key == "until.wins":
            table[key] = [whole_number(value) for value in table[key]]
    for key in ("seed", "target", "games", "wins", "win_rate"):
        table[key] = [point[key] for point in points]
    table["win_rate_low"], table["win_rate_high"] = ([point["win_interval"][end] for point in points] for end in (0, 1))
    table["mean"] = [point["mean"] for point in points]
    table["mean_low"], table["mean_high"] = ([point["mean_interval"][end] for point in points] for end in (0, 1))
    return table | {key: [point[key] for point in points] for key in ("checksum", "run_id")}


def figure(record: RunRecord) -> "Figure":
    from oial_dist.report.sweep_plot import plot_odds

    return plot_odds(_points(record), record.name, f"{_scope(record)}. Odds of a win, with exact 95% intervals.")


def _png(record: RunRecord) -> bytes:
    from oial_dist.report.figures import png

    return png(figure(record))


def _scope(record: RunRecord) -> str:
    points, asked = _points(record), record.request["points"]
    seeds = {point["seed"] for point in points}
    parts = [
        f"{len(points):,} of " * (len(points) < asked) + text.counted(asked, "point"),
        text.counted(sum(point["games"] for point in points), "game"),
        *(f"seed {seed}" for seed in seeds if len(seeds) == 1),
    ]
    return ", ".join(parts)


def _points(record: RunRecord) -> Sequence[Point]:
    return record.result["points"] if record.result else []
