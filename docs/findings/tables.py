"""Odds as words, and tables of them."""

from collections.abc import Mapping, Sequence
from math import floor, log10

from oial_dist import Rare, Run
from oial_dist.present import rounding, text

Odds = Run | Rare
LONG_ODDS = "adjacent_only", "no_cascade", "until_miss"


def odds(run: Odds) -> str:
    return "impossible" if run.to_dict()["impossible"] else rounding.odds(run.win_rate, run.win_interval)[0]


def interval(run: Odds) -> str:
    return "" if run.to_dict()["impossible"] else rounding.odds(run.win_rate, run.win_interval)[1]


def percent(run: Run) -> str:
    """The win rate and the longer side of its interval, to two digits of the latter."""
    error = 100 * max(abs(end - run.win_rate) for end in run.win_interval)
    decimals = max(0, 1 - floor(log10(error)))
    shown = round(100 * run.win_rate, decimals)
    margin = max(abs(100 * end - shown) for end in run.win_interval)
    return f"{shown:.{decimals}f} ± {text.to_place(margin, -decimals, text.UP):.{decimals}f}%"


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [headings, ["---"] + ["---:"] * (len(headings) - 1), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def odds_table(heading: str, runs: Mapping[str, Run]) -> str:
    """The odds of a preset in `LONG_ODDS` are those of its estimate."""
    rows = []
    for name, run in runs.items():
        mean = rounding.mean(run.mean, run.mean_interval)
        chance = odds(run), interval(run)
        if not run.wins and (preset := run.rules["name"]) in LONG_ODDS:
            chance = f"[${preset}_odds](#odds-too-long-to-sample)", f"${preset}_interval"
        rows.append([name, f"{run.games:,}", f"{run.wins:,}", *chance, *mean, f"`{run.checksum}`"])
    return table([heading, "games", "wins", "odds", "95% interval", "mean score", "its interval", "checksum"], rows)
