"""The odds of a lifetime of play, for the terminal."""

from collections.abc import Callable, Iterable

from rich.text import Text

from oial_dist.history.odds import Odds, Rung
from oial_dist.present import terminal, text
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.stats.tails import SMALLEST_P
from oial_dist.studies.run.view import rare_command

_ALL_BUT_SURE = 0.9999
_EXACT_DIGITS = 4


def show(line: Odds) -> None:
    terminal.show_heading(line.label, origin(line))
    ladder, wins = _ladder(line), line.rules.variant.winning_scores(line.target)
    made = terminal.table(*ladder.headings, left=ladder.left)
    for cells in ladder.rows:
        made.add_row(*cells, style=terminal.WIN if int(cells[0]) in wins else None)
    terminal.show_table(made)
    terminal.console().print(Text(ladder.note, terminal.QUIET), end="\n\n")
    terminal.show_facts(_facts(line))


def headline(line: Odds) -> str:
    wins, games = text.counted(line.habit.wins, "win"), text.counted(line.habit.games, "game")
    return f"{line.label}, at least {wins} in {games}: {_lifetime_chance(line, line.win_interval)}"


def origin(line: Odds) -> str:
    if not (source := line.source):
        return "from the exact law"
    games = text.counted(source.games, "guided game" if source.is_guided else "game")
    undecided = f"; only the intervals allow for its {source.undecided:,} undecided" if source.undecided else ""
    return f"from {games}, seed {source.seed}, run {source.run_id}{undecided}"


def rounded_tables(line: Odds) -> list[RoundedTable]:
    rows = ({"figure": label, "value": str(fact)} for label, fact in _facts(line).items() if label != "try")
    return [RoundedTable.of(f"A lifetime of {line.label}, {origin(line)}", rows, ("figure", "value")), _ladder(line)]


def _ladder(line: Odds) -> RoundedTable:
    habit, interval = line.habit, ["95% interval"] if line.source else []
    headings = [line.rules.variant.unit, "this score", "or better", *interval, "in a lifetime"]
    # Past the worst score that was seen, every row would say the same.
    worst = max((place for place, rung in enumerate(line.ladder) if rung.share != 0), default=0)
    cells = _sampled_cells if line.source else _exact_cells
    rows = [
        [str(one.score), *cells(one), _lifetime_chance(one, one.or_better_interval)] for one in line.ladder[: worst + 1]
    ]
    times = {1: "once", 2: "twice"}.get(habit.wins, f"{habit.wins:,} times")
    key = f"In a lifetime: that score or better at least {times} in {text.counted(habit.games, 'game')}."
    return RoundedTable(f"The odds of each score, {line.label}", headings, rows, [3] if line.source else [], key)


def _facts(line: Odds) -> dict[str, str | Text]:
    habit = line.habit
    pace = f"{habit.per_week:,.15g} a week for {habit.years:,.15g} {text.plural(habit.years, 'year')}"
    play = f"{text.counted(habit.games, 'game')}: {pace}"
    return {"a win": text.win_in_words(line.rules.variant, line.target), "play": play, **_prospects(line)}


def _exact_cells(rung: Rung) -> list[str]:
    def cell(chance: float, is_certain: bool) -> str:
        return "certain" if is_certain else _chance(chance, _EXACT_DIGITS) if chance else "impossible"

    return [cell(rung.share or 0, rung.share == 1), cell(rung.or_better, rung.or_better_fraction == "1")]


def _sampled_cells(rung: Rung) -> list[str]:
    rate, (low, high) = rung.or_better, rung.or_better_interval
    if high == 0:
        return ["impossible", "impossible", ""]
    share = text.chance(rung.share) if rung.share else "" if rung.share is None else "none seen"
    if low == 1:
        return [share, "certain", ""]
    if rate < 0.1:
        odds = text.odds(rate, (low, high)) if rate else "none seen"
        return [share, odds, text.odds_interval(rate, (low, high), is_short=True)]
    shown = text.estimate(100 * rate, (100 * low, 100 * high))
    ends = f"over {shown.low}%" if float(shown.high) == 100 else f"{shown.interval}%"
    return [share, "all seen" if rate == 1 else f"{shown.value}%", ends]


def _lifetime_chance(line: Odds | Rung, rate_interval: tuple[float, float], digits: int = 3) -> str:
    if rate_interval[1] == 0:
        return "never"
    if line.chance is None:
        most = line.chance_interval[1]
        return "unknown" if most > _ALL_BUT_SURE else f"under {_chance(most, way=text.UP).removeprefix('under ')}"
    return "certain" if rate_interval[0] == 1 else _chance(line.chance, digits)


def _chance(chance: float, digits: int = 3, way: int = text.NEAREST) -> str:
    """A probability that is neither 0 nor 1, and must not be rounded to either."""
    if chance < SMALLEST_P:
        return "under 1 in 10³⁰⁰"
    if chance > _ALL_BUT_SURE:
        return f"over {text.percent(_ALL_BUT_SURE, 4)}"
    return text.chance(chance, max(digits, 4) if chance > 0.999 else digits, way)


def _digits(value: float, interval: Iterable[float | None]) -> int:
    return min(text.digits_to_tell(value, *(end or 0 for end in interval)), 6)


def _span(interval: Iterable[float | None], shown: Callable[[float, int, int], str], digits: int) -> str:
    return " to ".join(dict.fromkeys(text.outwards([end or 0 for end in interval], shown, digits)))


def _prospects(line: Odds) -> dict[str, str | Text]:
    rate, interval, wins = line.win_rate, line.win_interval, text.counted(line.habit.wins, "win")
    if interval[1] == 0:
        return {"odds": f"a win is impossible: {line.rules.variant.why_impossible(line.target) or 'no deal gives one'}"}
    if line.chance is None or not (line.expected_wins and line.wait_years and line.wait_games):
        least = line.wait_years_interval[0], line.wait_games_interval[0]
        years, games = (text.figure(wait or 0, way=text.DOWN) for wait in least)
        return {
            "odds": f"no win seen, so with 95% confidence {text.odds_interval(rate, interval)}",
            "chance": f"{_lifetime_chance(line, interval)} for at least {wins}",
            "wait": f"over {years} years ({games} games) on average for {wins}",
            "try": rare_command(line.rules, line.target),
        }

    def amount(value: float, ends: Iterable[float | None]) -> tuple[str, str]:
        return text.rounded(value, digits := _digits(value, ends)), _span(ends, text.rounded, digits)

    digits = _digits(line.chance, line.chance_interval)
    odds = text.odds(rate, interval) if line.source else text.one_in(rate, 6)
    chance = _lifetime_chance(line, interval, digits)
    expected, expected_ends = amount(line.expected_wins, line.expected_wins_interval)
    wait, wait_ends = amount(line.wait_years, line.wait_years_interval)
    prospects = {
        "odds": (f"{odds} a game", text.odds_interval(rate, interval)),
        "chance": (f"{chance} for at least {wins}", _span(line.chance_interval, _chance, digits)),
        "expect": (f"{expected} wins in all", expected_ends),
        "wait": (
            f"{wait} years, or {text.rounded(line.wait_games)} games, on average for {wins}",
            f"{wait_ends} years",
        ),
    }
    is_sampled = interval[0] < interval[1]
    return {name: terminal.with_interval(told, ends if is_sampled else "") for name, (told, ends) in prospects.items()}
