"""A comparison for the terminal, and for MLflow."""

import re
import shlex
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from oial_dist.model.record import RunRecord, RunView
from oial_dist.model.series import Sampled
from oial_dist.model.validation import parse_variant
from oial_dist.report import compare_tables as tables
from oial_dist.report import compare_words as words
from oial_dist.report import documents, terminal, text
from oial_dist.report.compare_words import Line

if TYPE_CHECKING:
    from oial_dist.report.figures import Figure

PLOTS = ("forest.png", "overlay.png")

# MLflow holds 8,000 characters of a description, and the artifacts hold the rest.
_DESCRIBED = 8
_LONGEST_KEY = 80


def headline(record: RunRecord) -> str:
    return words.summary(_result(record))


def show(record: RunRecord) -> None:
    result, out = _result(record), terminal.console()
    out.print(Text.assemble((terminal.plain(record.name), "bold"), f"  {_scope(record)}"), soft_wrap=True)
    out.print()
    _show_variants(result["variants"])
    for pair in result["comparisons"]:
        out.print()
        out.print(Text(terminal.plain(words.verdict(result, pair)), "bold"))
        _show_estimates(result, pair)
        facts = {"test": words.test(result, pair)} | words.pairing(pair)
        terminal.show_facts([(f"  {terminal.plain(label)}", fact) for label, fact in facts.items()])
    out.print()
    terminal.show_facts(list(_general_facts(result).items()))


def _show_variants(variants: Sequence[Line]) -> None:
    made = terminal.table("variant", "wins", "odds", "95% interval", "mean", "95% interval", left=(0, 3, 5))
    for variant in variants:
        odds, odds_interval = words.odds(variant)
        mean, mean_interval = text.estimate(variant["mean"], variant["mean_interval"])
        label, odds_interval = terminal.plain(variant["label"]), odds_interval.replace(" to 1 in ", " to ")
        made.add_row(label, f"{variant['wins']:,}", Text(odds, terminal.WIN), odds_interval, mean, mean_interval)
    terminal.show_table(made)


def _show_estimates(result: Line, pair: Line) -> None:
    made = terminal.table("", "ratio", "95% interval", "difference", "95% interval", left=(0, 2, 4))
    per, named = (10**6, "a million") if _wins_are_rare(result, pair) else (100, "a hundred")
    made.add_row(
        Text(f"  wins in {named}", terminal.QUIET), *words.ratio(pair, "win"), *words.difference(pair, "win", per)
    )
    if pair["mean_verdict"]:
        label = Text(f"  mean {words.unit(words.sides(result, pair)[0])}", terminal.QUIET)
        made.add_row(label, *words.ratio(pair, "mean"), *words.difference(pair, "mean"))
    terminal.show_table(made)


def _wins_are_rare(result: Line, pair: Line) -> bool:
    return all(side["win_interval"][1] < 0.01 for side in words.sides(result, pair))


def _general_facts(result: Line) -> dict[str, str]:
    wins = {one["label"]: text.win_in_words(parse_variant(one["rules"]), one["target"]) for one in result["variants"]}
    meanings = set(wins.values())
    each = "; ".join(f"{win} for {label}" for label, win in wins.items())
    facts = {"a win": meanings.pop() if len(meanings) == 1 else each}
    if barred := [f"{one['label']}, since {one['impossible']}" for one in result["variants"] if one["impossible"]]:
        facts["no win"] = "; ".join(barred)
    if replay := _replay_command(result):
        facts["replay"] = replay
    if result["games_reused"]:
        facts["reused"] = f"{text.counted(result['games_reused'], 'game')} of each variant, from the store"
    return facts


def _replay_command(result: Line) -> str | None:
    """For the first deal that was listed, under the rules that win it."""
    deals = tables.deals(result)
    if not deals:
        return None
    (winner,) = (one for one in result["variants"] if one["label"] == deals["winner"][0])
    rules = parse_variant(winner["rules"]).overrides()
    return shlex.join(["oial", "replay", str(deals["index"][0]), *rules, f"seed={result['seed']}"])


def view(record: RunRecord) -> RunView:
    request = record.request
    keys = _keys([variant["label"] for variant in request["variants"]])
    params = {name: str(request[name]) for name in ("seed", "games", "all_pairs")}
    tags = {}
    for entry in request["variants"]:
        variant, key = parse_variant(entry["rules"]), keys[entry["label"]]
        params[f"rules.{key}"] = " ".join(f"{name}={value}" for name, value in variant.flat_fields().items())
        params[f"target.{key}"] = str(entry["target"])
        tags[f"series.{key}"] = Sampled(variant, request["seed"]).key
    artifacts: dict[str, Callable[[], bytes]] = {"config.yaml": partial(documents.to_yaml, record.config)}
    if record.result is None:
        return RunView(documents.description(record.name, {}, record), params, tags=tags, artifacts=artifacts)

    result = record.result
    metrics = {name: result[name] for name in ("games", "games_reused")}
    tags["engine"] = result["engine"]
    for entry in result["variants"]:
        key = keys[entry["label"]]
        metrics |= {f"{key}/{name}": value for name, value in tables.variant_numbers(entry).items()}
        tags[f"checksum.{key}"] = entry["checksum"]
    for pair in result["comparisons"]:
        key = f"{keys[pair['second']]} vs {keys[pair['first']]}"
        metrics |= {f"{key}/{name}": value for name, value in tables.pair_numbers(pair).items()}
        tags[f"verdict.{key}"] = words.verdict(result, pair)
    for table in (tables.variants, tables.comparisons, tables.histograms, tables.deals):
        if columns := table(result):
            artifacts[f"{table.__name__}.csv"] = partial(documents.to_csv, columns)
    artifacts |= {name: partial(_png, draw, record) for name, draw in zip(PLOTS, (forest, overlay), strict=True)}
    known = {name: float(value) for name, value in metrics.items() if value is not None}
    return RunView(_description(record), params, known, tags=tags, artifacts=artifacts)


def _keys(labels: Sequence[str]) -> dict[str, str]:
    """A distinct name for each label, in the characters that MLflow allows in a key."""
    plain = [re.sub(r"\W+", "_", label, flags=re.ASCII).strip("_").lower()[:_LONGEST_KEY] for label in labels]
    return {
        label: key if key and plain.count(key) == 1 else f"{number}-{key or 'variant'}"
        for number, (label, key) in enumerate(zip(labels, plain, strict=True), 1)
    }


def _description(record: RunRecord) -> str:
    result = _result(record)
    facts = {"verdict": words.summary(result)} if len(result["comparisons"]) > _DESCRIBED else {}
    for pair in result["comparisons"][:_DESCRIBED]:
        ratio, interval = words.ratio(pair, "win")
        facts[f"{pair['second']} against {pair['first']}"] = (
            f"{words.verdict(result, pair)} Ratio of win rates: {ratio} (95% interval: {interval}). "
            f"{'Paired' if pair['paired'] else 'Unpaired, since the decks differ'}: {words.test(result, pair)}."
        )
    for variant in result["variants"][:_DESCRIBED]:
        odds, interval = words.odds(variant)
        mean = text.estimate(variant["mean"], variant["mean_interval"])[0]
        facts[variant["label"]] = odds + f" (95% interval: {interval})" * bool(interval) + f", mean {mean}"
    return documents.description(f"{record.name}: {_scope(record)}", facts, record)


def forest(record: RunRecord) -> "Figure":
    from oial_dist.report.forest_plot import plot_forest

    return plot_forest(_result(record), record.name, _scope(record))


def overlay(record: RunRecord) -> "Figure":
    from oial_dist.report.overlay_plot import plot_overlay

    return plot_overlay(_result(record)["variants"], record.name, _scope(record))


def _png(draw: Callable[[RunRecord], "Figure"], record: RunRecord) -> bytes:
    from oial_dist.report.figures import png

    return png(draw(record))


def _scope(record: RunRecord) -> str:
    result = _result(record)
    shared = all(pair["paired"] for pair in result["comparisons"])
    return f"{text.counted(result['games'], 'game')} each{' on the same deals' * shared}, seed {result['seed']}"


def _result(record: RunRecord) -> Line:
    assert record.result is not None
    return record.result
