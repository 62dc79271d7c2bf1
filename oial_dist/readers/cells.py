"""Scores, numbers and headings as they stand in the cells of a table."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from oial_dist.base.quantities import singular
from oial_dist.games import Variant

# What a column holds. `game` is a game's own number, `label` tells no more than who won, and `skip` has no bearing.
Role = Literal["score", "games", "share", "cumulative", "game", "label", "skip"]

DECIMAL_MARKS = ".,"
NUMBER = re.compile(r"((?<![\w.])-?[0-9]+(?:(?:[._]|e?-|e)[0-9]+)*[+%]?)")
_GAME = r"(?:game|deal|deck|hand|iteration|run|trial|seed) ?(?:#|no\.?|number|id|index)?"

_FIGURE = re.compile(
    r"(?:count ?= ?)?(?P<digits>[-+]?[.,]?[0-9](?:[0-9.,_'’ ]{0,40}[0-9.])?(?:e[-+]?[0-9]{1,2})?) ?"
    r"(?:(?P<percent>%|percent)(?: of games)?|times?|games?|deals?|x|×)?"
)


class TableError(Exception):
    """The line at fault, or 0, and the cause."""


class Scores(NamedTuple):
    """The scores from `low` to `high`, or from `low` up when `high` is None."""

    low: int
    high: int | None

    def meets(self, low: int, high: int | None) -> bool:
        return (high is None or self.low <= high) and (self.high is None or low <= self.high)


class Scoring(NamedTuple):
    """What a game's scores look like. Where they are short, a long number is known to be something else."""

    most: int = 256  # Distinct scores.
    unit: str = "piles?"  # A pattern, in lower case.
    wins: Scores = Scores(1, 1)  # Open above if higher is better.
    highest: int = 255

    @classmethod
    def of(cls, variant: Variant) -> "Scoring":
        unit = "|".join(re.escape(word.lower()) for word in (variant.unit, singular(variant.unit)))
        if variant.win is None:
            wins = Scores(variant.scores.stop, variant.scores.stop)  # Off the scale.
        else:
            wins = Scores(variant.win, None) if variant.higher_is_better else Scores(variant.scores[0], variant.win)
        return cls(2**16 if variant.is_wide else 256, unit, wins, variant.scores[-1])

    @property
    def number(self) -> str:
        return f"[0-9]{{1,{len(str(self.most))}}}"


USUAL = Scoring()


class Numeral(NamedTuple):
    """A number whose dots and commas only its whole column can explain."""

    digits: str
    is_percent: bool

    def value(self, decimal_mark: str) -> Decimal | None:
        """The number under one convention, or None if it cannot have been written that way."""
        if self.digits.isdigit():
            return Decimal(self.digits)
        mark = re.escape(decimal_mark)
        separator = f"[{DECIMAL_MARKS.replace(decimal_mark, '')}_'’ ]"
        # Groups of two before the last three digits are the Indian way.
        whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:{separator}[0-9]{{2,3}})*{separator}[0-9]{{3}}"
        if not (parts := re.fullmatch(rf"([-+]?)({whole})(?:{mark}([0-9]*))?(e.*)?", self.digits)):
            return None
        return Decimal(f"{parts[1]}0{re.sub('[^0-9]', '', parts[2])}.{parts[3] or ''}{parts[4] or ''}")

    @property
    def values(self) -> list[Decimal]:
        return [value for value in map(self.value, DECIMAL_MARKS) if value is not None]


@cache
def _scores_pattern(scoring: Scoring) -> re.Pattern[str]:
    unit = rf"(?:(?:stack|pile|pair|card)(?:s|\(s\))?|match(?:es)?|{scoring.unit})(?: (?:remaining|left))?"
    return re.compile(
        rf"(?:score(?: of| ?[:=])? ?)?(?P<before>>=?|≥|<=?|≤|over|more than|at least|up to)? ?"
        rf"(?P<first>{scoring.number})(?:[.,]0{{1,2}})?(?: ?(?:-|–|—|to|\.\.) ?(?P<last>{scoring.number}))?"
        rf"(?: ?{unit})? ?(?:(?P<up>\+|or more|or higher|and (?:up|over|above|more))|(?P<down>or (?:fewer|less)))?"
        rf"(?: ?{unit})?:?"
    )


@lru_cache(4096)
def read_scores(cell: str, scoring: Scoring) -> Scores | None:
    """`4`, `4 stacks`, `6+`, `6 or more`, `>5` or `10-14`."""
    if re.fullmatch(rf"[0-9](\.[0-9]*)?[eE]\+?0?[0-{len(str(scoring.most)) - 1}]", cell):  # As NumPy saves them.
        cell = f"{float(cell):g}"
    if not (parts := _scores_pattern(scoring).fullmatch(cell.lower())):
        return None
    first, last, before = int(parts["first"]), int(parts["last"] or parts["first"]), parts["before"]
    if parts["up"] or before in (">=", "≥", "at least"):
        return Scores(first, None)
    if parts["down"] or before in ("<=", "≤", "up to"):
        return Scores(0, first)
    if before:
        return Scores(0, max(0, first - 1)) if before == "<" else Scores(first + 1, None)
    return Scores(first, last) if first <= last else None


def read_numeral(cell: str) -> Numeral | None:
    """`6380`, `6,380 times`, `6.380` or `0,64 %`."""
    parts = _FIGURE.fullmatch(cell.lower().replace("−", "-"))
    return Numeral(parts["digits"], bool(parts["percent"])) if parts else None


@lru_cache(4096)
def kind_of(cell: str, scoring: Scoring) -> Role | Literal["number"] | None:
    """What a cell says of itself, as `Game 7`, `4 piles` and `5%` do. None if it is no number."""
    if (figure := read_numeral(cell)) and figure.values:
        return "share" if figure.is_percent else "games" if cell[-1].isalpha() else "number"
    return "score" if read_scores(cell, scoring) else "game" if re.fullmatch(rf"(?i){_GAME}[:=]? ?\d+", cell) else None


def role_of(heading: str, scoring: Scoring) -> Role | None:
    """What a column with this heading holds. The order makes "share of games" a share, and "games by score" games."""
    patterns: dict[Role, str] = {
        "game": f"^{_GAME}$",
        "label": "^(wins?|won)$",
        "cumulative": r"\b(cum\w*|cdf|running (total|sum|count)|at (least|most)|or (better|fewer|less|more)|so far)\b",
        "skip": r"\b(expected|running|error|odds|mean|average|avg|(thousand|million)s?|per 10+)\b",
        "share": r"%|\b(percent\w*|pct|shares?|prob\w*|p|fraction|proportion|rate|rel\w*|density)\b",
        "games": r"\b(games|(?<!pile )counts?|freq\w*|times|deals|occurrences|observed)\b|^(n|number)$",
        "score": rf"\b(scores?|piles?|stacks?|pairs|matches|outcome|result|{scoring.unit})\b|^(var1|x)$",  # As in R.
    }
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading).lower().lstrip("# ")
    role = next((role for role, pattern in patterns.items() if re.search(pattern, words)), None)
    return role or ("skip" if re.fullmatch(r"moves|time(stamp)?|date|seconds|(elapsed|duration).*", words) else None)
