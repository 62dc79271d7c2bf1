"""A comparison's result as flat tables, a list of values for each column."""

from collections.abc import Iterable, Mapping
from typing import Any

from oial_dist.report.compare_words import Line

Columns = dict[str, list[Any]]

_ESTIMATES = ("win_ratio", "win_difference", "mean_ratio", "mean_difference")
_WINNERS = ("both", "first_only", "second_only", "neither")


def variant_numbers(variant: Line) -> dict[str, Any]:
    return {"wins": variant["wins"]} | _with_ends(variant, "win_rate", "win_interval") | _with_ends(variant, "mean")


def pair_numbers(pair: Line) -> dict[str, Any]:
    numbers = {name: value for estimate in _ESTIMATES for name, value in _with_ends(pair, estimate).items()}
    numbers |= {name: pair[name] for name in ("p_value", "p_corrected")}
    return numbers | {f"wins_{name}": pair["wins"] and pair["wins"][name] for name in _WINNERS}


def variants(result: Line) -> Columns:
    return _columns(
        {"variant": one["label"], "games": result["games"], **variant_numbers(one), "checksum": one["checksum"]}
        for one in result["variants"]
    )


def comparisons(result: Line) -> Columns:
    words = ("first", "second", "paired", "win_verdict", "mean_verdict")
    return _columns({name: pair[name] for name in words} | pair_numbers(pair) for pair in result["comparisons"])


def histograms(result: Line) -> Columns:
    return _columns(
        {"variant": one["label"], "score": int(score), "games": games}
        for one in result["variants"]
        for score, games in one["histogram"].items()
    )


def deals(result: Line) -> Columns:
    """The first deals that one variant of a pair wins and the other loses."""
    return _columns(
        {"winner": pair[winner], "loser": pair[loser], "index": deal["index"]}
        | dict(zip(("winner_score", "loser_score"), deal["scores"][::order], strict=True))
        for pair in result["comparisons"]
        if pair["paired"]
        for winner, loser, order in (("first", "second", 1), ("second", "first", -1))
        for deal in pair["deals"][f"{winner}_only"]
    )


def _with_ends(line: Line, name: str, interval: str | None = None) -> dict[str, Any]:
    low, high = line[interval or f"{name}_interval"] or (None, None)
    return {name: line[name], f"{name}_low": low, f"{name}_high": high}


def _columns(rows: Iterable[Mapping[str, Any]]) -> Columns:
    columns: Columns = {}
    for row in rows:
        for name, value in row.items():
            columns.setdefault(name, []).append(value)
    return columns
