"""An exact count or law: for the terminal, and for MLflow."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rich.text import Text

from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.record import RunRecord, RunView
from oial_dist.model.scoring import why_impossible, winning_scores
from oial_dist.model.series import Exhaustive
from oial_dist.model.validation import parse_variant
from oial_dist.report import documents, run, terminal, text

PLOT = "histogram.png"

_DIGITS = 6


def headline(record: RunRecord) -> str:
    result = _result(record)
    odds = text.one_in(result["win_rate"], _DIGITS) if result["wins"] else "no win"
    return f"{odds} over {_scope(record)}, mean {text.figure(result['mean'], _DIGITS)}"


def show(record: RunRecord) -> None:
    result, variant, out = _result(record), _variant(record), terminal.console()
    out.print(Text.assemble((terminal.plain(record.request["label"]), "bold"), f"  {_scope(record)}"), soft_wrap=True)
    out.print()
    game, wins = GAMES[variant.game], winning_scores(variant, result["target"])
    if game.law:
        made = terminal.table(game.unit, "chance", "exactly", left=(2,))
        for score, deals in run.histogram(record).items():
            cells = str(score), text.chance(deals / result["deals"], 4), result["fractions"][str(score)]
            made.add_row(*cells, style=terminal.WIN if score in wins else None)
        terminal.show_table(made)
    else:
        terminal.show_histogram(run.histogram(record), game.unit, wins, counting="deals")
    out.print()
    terminal.show_facts(list(_facts(record).items()))


def _facts(record: RunRecord) -> dict[str, str]:
    result, variant = _result(record), _variant(record)
    if result["wins"]:
        odds = f"{text.one_in(result['win_rate'], _DIGITS)}, exactly {result['win_fraction']}"
    else:
        odds = f"a win is impossible: {why_impossible(variant, result['target']) or 'no deal reaches that score'}"
    facts = {
        "odds": odds,
        "wins": f"{_deals(result['wins'])} with {text.win_in_words(variant, result['target'])}",
        "mean": f"{text.figure(result['mean'], _DIGITS)} {GAMES[variant.game].unit}, exactly {result['mean_fraction']}",
    }
    return facts | ({"checksum": result["checksum"]} if result["checksum"] else {})


def view(record: RunRecord) -> RunView:
    request, variant = record.request, _variant(record)
    params = {"rules": request["rules"]["name"], "target": str(request["target"])}
    params |= {f"rules.{name}": value for name, value in variant.flat_fields().items()}
    tags = {"method": "every deal", "series": Exhaustive(variant).key} if request["evidence"] else {"method": "formula"}
    artifacts: dict[str, Callable[[], bytes]] = {"config.yaml": partial(documents.to_yaml, record.config)}
    if record.result is None:
        return RunView(documents.description(record.name, {}, record), params, tags=tags, artifacts=artifacts)

    result = record.result
    metrics = {name: float(result[name]) for name in ("deals", "wins", "win_rate", "mean")}
    metrics |= {"one_in": result["deals"] / result["wins"]} if result["wins"] else {}
    # Metrics are floats, and would round these.
    tags |= {name: result[name] for name in ("win_fraction", "mean_fraction", "checksum", "engine") if result[name]}
    artifacts |= {"histogram.csv": partial(_csv, record), PLOT: partial(_png, record)}
    description = documents.description(f"{request['label']}: {_scope(record)}", _facts(record), record)
    return RunView(description, params, metrics, tags=tags, artifacts=artifacts)


def _csv(record: RunRecord) -> bytes:
    result, law = _result(record), run.histogram(record)
    shares = [deals / result["deals"] for deals in law.values()]
    fractions = [result["fractions"][str(score)] for score in law]
    return documents.to_csv({"score": list(law), "deals": list(law.values()), "share": shares, "fraction": fractions})


def _png(record: RunRecord) -> bytes:
    from oial_dist.report.figures import png
    from oial_dist.report.run_plot import plot_histogram

    title, facts = f"{record.request['label']}: {_scope(record)}", _facts(record)
    subtitle = "  ".join(f"{name.title()}: {facts[name].partition(', exactly')[0]}." for name in ("odds", "mean"))
    return png(plot_histogram(run.histogram(record), _variant(record), record.request["target"], title, subtitle))


def _scope(record: RunRecord) -> str:
    variant = _variant(record)
    if GAMES[variant.game].law:
        return f"all {variant.deck.size}! orders of the second deck"
    deals = _result(record)["deals"]
    return f"all {deals:,} deals" if deals > 1 else "the only deal"


def _deals(count: int) -> str:
    return text.counted(count, "deal") if count < 10**15 else f"{text.figure(count, _DIGITS)} deals"


def _variant(record: RunRecord) -> Variant:
    return parse_variant(record.request["rules"])


def _result(record: RunRecord) -> Mapping[str, Any]:
    assert record.result is not None
    return record.result
