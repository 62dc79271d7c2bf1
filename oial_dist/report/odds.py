"""The odds of a lifetime of play, for the terminal."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rich.text import Text

from oial_dist.games.registry import GAMES
from oial_dist.model.scoring import why_impossible, winning_scores
from oial_dist.model.validation import parse_variant
from oial_dist.report import terminal, text
from oial_dist.stats.tails import SMALLEST_P

Line = Mapping[str, Any]

_ALL_BUT_SURE = 0.9999
_EXACT_DIGITS = 4


def show(line: Line) -> None:
    out, source = terminal.console(), line["source"]
    origin = "from the exact law"
    if source:
        origin = f"from {text.counted(source['games'], 'game')}, seed {source['seed']}, run {source['run_id']}"
    out.print(Text.assemble((terminal.plain(line["label"]), "bold"), f"  {origin}"), soft_wrap=True)
    out.print()
    _show_ladder(line)
    out.print()
    terminal.show_facts(list(_facts(line).items()))


def _show_ladder(line: Line) -> None:
    variant, habit, is_sampled = parse_variant(line["rules"]), line["habit"], bool(line["source"])
    unit, wins = GAMES[variant.game].unit, winning_scores(variant, line["target"])
    headings = [unit, "this score", "or better", *["95% interval"] * is_sampled, "in a lifetime"]
    made = terminal.table(*headings, left=[3] * is_sampled)
    # Past the worst score that was seen, every row would say the same.
    worst = max(place for place, rung in enumerate(line["ladder"]) if rung["share"])
    for rung in line["ladder"][: worst + 1]:
        cells = _sampled_cells(rung) if is_sampled else _exact_cells(rung)
        lifetime = _lifetime_chance(rung, rung["or_better_interval"])
        made.add_row(str(rung["score"]), *cells, lifetime, style=terminal.WIN if rung["score"] in wins else None)
    terminal.show_table(made)
    times = {1: "once", 2: "twice"}.get(habit["wins"], f"{habit['wins']:,} times")
    key = f"In a lifetime: that score or better at least {times} in {text.counted(habit['games'], 'game')}."
    terminal.console().print(Text(key, terminal.QUIET))


def _exact_cells(rung: Line) -> list[str]:
    def cell(chance: float, is_certain: bool) -> str:
        return "certain" if is_certain else _chance(chance, _EXACT_DIGITS) if chance else "impossible"

    return [cell(rung["share"], rung["share"] == 1), cell(rung["or_better"], rung["or_better_fraction"] == "1")]


def _sampled_cells(rung: Line) -> list[str]:
    rate, (low, high) = rung["or_better"], rung["or_better_interval"]
    if high == 0:
        return ["impossible", "impossible", ""]
    share = text.chance(rung["share"]) if rung["share"] else "none seen"
    if low == 1:
        return [share, "certain", ""]
    if rate < 0.1:
        odds = text.odds(rate, (low, high)) if rate else "none seen"
        return [share, odds, text.odds_interval(rate, (low, high)).replace(" to 1 in ", " to ")]
    percentage, ends = text.estimate(100 * rate, (100 * low, 100 * high))
    least, _, most = ends.partition(" to ")
    return [
        share,
        "all seen" if rate == 1 else f"{percentage}%",
        f"over {least}%" if float(most) == 100 else f"{ends}%",
    ]


def _lifetime_chance(line: Line, rate_interval: Sequence[float], digits: int = 3) -> str:
    if rate_interval[1] == 0:
        return "never"
    if line["chance"] is None:
        most = line["chance_interval"][1]
        return "unknown" if most > _ALL_BUT_SURE else f"under {_chance(most).removeprefix('under ')}"
    return "certain" if rate_interval[0] == 1 else _chance(line["chance"], digits)


def _chance(chance: float, digits: int = 3) -> str:
    """A probability that is neither 0 nor 1, and must not be rounded to either."""
    if chance < SMALLEST_P:
        return "under 1 in 10³⁰⁰"
    if chance > _ALL_BUT_SURE:
        return f"over {text.percent(_ALL_BUT_SURE, 4)}"
    return text.chance(chance, max(digits, 4) if chance > 0.999 else digits)


def _digits(value: float, interval: Sequence[float]) -> int:
    return min(text.digits_to_tell(value, *interval), 6)


def _span(interval: Sequence[float], shown: Callable[[float], str]) -> str:
    return " to ".join(dict.fromkeys(map(shown, interval)))


def _facts(line: Line) -> dict[str, str | Text]:
    variant, habit = parse_variant(line["rules"]), line["habit"]
    rate, interval = line["win_rate"], line["win_interval"]
    pace = f"{habit['per_week']:,.15g} a week for {habit['years']:,.15g} year{'s' * (habit['years'] != 1)}"
    facts: dict[str, str | Text] = {
        "a win": text.win_in_words(variant, line["target"]),
        "play": f"{text.counted(habit['games'], 'game')}: {pace}",
    }
    if interval[1] == 0:
        return facts | {
            "odds": f"a win is impossible: {why_impossible(variant, line['target']) or 'no deal gives one'}"
        }
    wins = text.counted(habit["wins"], "win")
    if not rate:
        least_years, least_games = (text.figure(line[f"wait_{unit}_interval"][0]) for unit in ("years", "games"))
        return facts | {
            "odds": f"no win seen, so with 95% confidence {text.odds_interval(rate, interval)}",
            "chance": f"{_lifetime_chance(line, interval)} for at least {wins}",
            "wait": f"over {least_years} years ({least_games} games) on average for {wins}",
        }

    def with_interval(statement: str, ends: str) -> Text:
        return Text.assemble((statement, "bold"), f" (95% interval: {ends})" * (interval[0] < interval[1]))

    def amount(name: str) -> tuple[str, str]:
        digits = _digits(line[name], line[f"{name}_interval"])
        return text.figure(line[name], digits), _span(line[f"{name}_interval"], lambda end: text.figure(end, digits))

    digits = _digits(line["chance"], line["chance_interval"])
    expected, years = amount("expected_wins"), amount("wait_years")
    odds = text.odds(rate, interval) if line["source"] else text.one_in(rate, 6)
    return facts | {
        "odds": with_interval(f"{odds} a game", text.odds_interval(rate, interval)),
        "chance": with_interval(
            f"{_lifetime_chance(line, interval, digits)} for at least {wins}",
            _span(line["chance_interval"], lambda end: _chance(end, digits)),
        ),
        "expect": with_interval(f"{expected[0]} wins in all", expected[1]),
        "wait": with_interval(
            f"{years[0]} years, or {text.figure(line['wait_games'])} games, on average for {wins}", f"{years[1]} years"
        ),
    }
