"""What a study of any kind has found of one variant: its odds and their interval, and what those rest on."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from oial_dist.base.codec import MayLackWin, OfWins
from oial_dist.cards import Card
from oial_dist.config import Apart, NamedRules, apart, in_order
from oial_dist.config.names import parts_of
from oial_dist.games import Variant
from oial_dist.games.fields import spelt
from oial_dist.present import binning, rounding, text
from oial_dist.present.rounding import Rounded
from oial_dist.present.rule_words import rules_in_words
from oial_dist.stats import ranking
from oial_dist.stats.intervals import TAIL, win_interval
from oial_dist.stats.sequential import rate_limits

UNRELIABLE = "not yet reliable"

_MOST_WORDED = 6


class Summary(MayLackWin, frozen=True, kw_only=True):
    """A finding without its rules and scores. A sweep stores one for each point, so these fields are a format."""

    run_id: str
    name: str
    swept: dict[str, str] = field(default_factory=dict)  # The values that tell a point from the others.
    seed: int | None  # None for an exact count, whose intervals have no width.
    games: int
    wins: int | None  # Proven ones. None where the games were guided.
    undecided: int = 0  # The intervals hold however these would end.
    win_rate: OfWins[float]
    win_interval: OfWins[tuple[float, float]]
    impossible: str | None = None  # Why there can be no win.
    reliable: bool = True
    capped: bool = False  # Whether it reached `games` before its stop rule.
    mean: float | None = None  # Of the decided games.
    mean_interval: tuple[float, float] | None = None
    law: str | None = None  # The verdict of the exact law, if the game has one.
    checksum: str | None = None
    measure: str | None = None  # What the score counts, where nothing wins.

    @property
    def has_win(self) -> bool:
        """If not, its wins and their rate are zeros that mean nothing, and only its scores may be spoken of."""
        return self.target is not None

    @property
    def is_exact(self) -> bool:
        return self.seed is None

    @property
    def is_guided(self) -> bool:
        return self.wins is None

    @property
    def is_estimated(self) -> bool:
        """Whether there is more to say of the odds than a bound."""
        return self.reliable and self.win_rate > 0

    def odds(self) -> Rounded:
        if not self.has_win:
            return Rounded("")
        if self.impossible or not self.reliable:
            return Rounded("impossible" if self.impossible else UNRELIABLE)
        return rounding.odds(self.win_rate, self.win_interval)

    def mean_score(self) -> Rounded:
        if self.mean is not None and self.mean_interval:
            return rounding.mean(self.mean, self.mean_interval)
        return Rounded("unknown", "{:,g} to {:,g}".format(*self.mean_interval) if self.mean_interval else "")

    def key_figure(self) -> Rounded:
        """Its odds, or else its mean."""
        return self.odds() if self.has_win else self.mean_score()._replace(value=f"mean {self.mean_score().value}")

    def effort(self) -> str:
        """`1,000 games`, or `1,000 guided games`."""
        return text.counted(self.games, "deal" if self.is_exact else "guided game" if self.is_guided else "game")

    def interval_among(self, rows: int) -> tuple[float, float]:
        """A wider one, so that those of so many findings all hold at once."""
        if self.impossible or not self.reliable:
            return 0, 0 if self.impossible else 1
        if self.is_exact:
            return self.win_interval
        if self.wins is None:
            return ranking.estimated_among(rows, self.win_rate, self.win_interval)
        return ranking.counted_among(rows, self.wins, self.games, self.undecided)

    def numbers(self) -> dict[str, float | None]:
        """By their names in tables and in MLflow."""
        rate = with_ends("win_rate", self.win_rate, None if self.is_exact else self.win_interval)
        mean = with_ends("mean", self.mean, None if self.is_exact else self.mean_interval)
        of_wins = {"wins": self.wins, **rate}
        return {**(of_wins if self.has_win else dict.fromkeys(of_wins)), **mean}


class Chance(Struct, frozen=True):
    """Of one score, and of that score or a better one."""

    score: int
    share: float | None  # Unknown only where guided games were not asked for it.
    or_better: float
    or_better_interval: tuple[float, float]
    or_better_fraction: str | None = None


class BestSeen(NamedTuple):
    """The best game that was seen: one of a seed's, or else a deal that guided games made."""

    score: int
    seed: int
    game: int | Sequence[Card]


class Finding(Summary, frozen=True, kw_only=True):
    rules: NamedRules
    histogram: Mapping[int, int] = {}  # Of the decided games, unless they were guided.
    guided: Mapping[int, Chance] = {}  # The reliable estimates, by score.
    law_rate: float | None = None  # The exact chance of a win, where a sample was held against it.
    example: BestSeen | None = None
    is_sequential: bool = False  # Whether its games decided when to stop, other than by a count of wins.

    @classmethod
    def of_law(
        cls,
        rules: NamedRules,
        name: str,
        deals: Mapping[int, int],
        target: int | None,
        run_id: str = "",
        checksum: str | None = None,
    ) -> Self:
        variant, total = rules.variant, sum(deals.values())
        wins, mean = variant.count_wins(deals, target), sum(score * count for score, count in deals.items()) / total
        impossible = None if wins or target is None else variant.why_impossible(target) or "no deal reaches that score"
        return cls(
            run_id=run_id,
            name=name,
            rules=rules,
            seed=None,
            games=total,
            target=target,
            wins=wins,
            win_rate=wins / total,
            win_interval=(wins / total, wins / total),
            impossible=impossible,
            mean=mean,
            mean_interval=(mean, mean),
            checksum=checksum,
            histogram=deals,
            measure=variant.unit if target is None else None,
        )

    @property
    def variant(self) -> Variant:
        return self.rules.variant

    @property
    def win(self) -> str:
        return "" if self.target is None else text.win_in_words(self.variant, self.target)

    @property
    def in_words(self) -> str:
        """The rules, for a reader who is no user."""
        return rules_in_words(self.variant, self.target)

    def fields(self) -> dict[str, str]:
        """By the keys that would sweep them."""
        of_rules = {f"rules.{name}": value for name, value in self.variant.flat_fields().items()}
        return of_rules | {"target": spelt(self.target), "seed": spelt(self.seed)}

    def summary(self, swept: dict[str, str]) -> Summary:
        return replace(Summary(**{name: getattr(self, name) for name in Summary.__struct_fields__}), swept=swept)

    def games_by_score(self) -> dict[int | None, int]:
        """Undecided games have no score."""
        return dict([*self.histogram.items(), *([(None, self.undecided)] if self.undecided else [])])

    def interval_among(self, rows: int) -> tuple[float, float]:
        if self.is_sequential and not self.impossible:
            return rate_limits(self.wins or 0, self.games, self.undecided, TAIL / rows)
        return super().interval_among(rows)

    def interval_of(self, games: int) -> tuple[float, float]:
        """Of the share of so many counted games."""
        if self.is_sequential:
            return rate_limits(games, self.games, self.undecided, TAIL)
        return (games / self.games,) * 2 if self.is_exact else win_interval(games, self.games, undecided=self.undecided)

    def chance(self, score: int) -> Chance:
        if self.is_guided:
            return self.guided[score]
        variant, is_worst = self.variant, score == self.variant.scale[-1]
        hits = self.games if is_worst else variant.count_wins(self.histogram, score)
        if is_worst or variant.why_impossible(score):
            interval = (hits / self.games,) * 2
        else:  # A run may have stopped at a win, which its own interval allows for.
            interval = self.win_interval if score == self.target else self.interval_of(hits)
        exactly = str(Fraction(hits, self.games)) if self.is_exact else None
        return Chance(score, self.histogram.get(score, 0) / self.games, hits / self.games, interval, exactly)

    def ladder(self, target: int | None) -> list[Chance]:
        """Best first: a short scale whole, or else the target and the worst score of each row of the histogram."""
        variant = self.variant
        if target is None:
            return []
        if self.is_guided or variant.has_few_scores:
            scores = set(self.guided if self.is_guided else variant.scale)
        else:
            rows = binning.table_rows(self.histogram, variant, target)
            scores = {target, *(row[0 if variant.higher_is_better else -1] for row in rows)}
        return [self.chance(score) for score in sorted(scores, key=variant.scale.index)]


def names_apart(rows: Sequence[Summary], terse: bool = False) -> Apart:
    """The names of findings that stand side by side."""
    fields = [row.variant.flat_fields() if isinstance(row, Finding) else {} for row in rows]
    return apart([row.name for row in rows], fields, terse=terse)


def rules_key(findings: Sequence[Finding]) -> str:
    """What their names mean. Of many, a few that show the changed rules between them."""
    names = names_apart(findings).names
    told = {f"“{name}”: {found.in_words}": found.variant for name, found in zip(names, findings, strict=True)}
    if len(words := {found.in_words for found in findings}) < 2:
        return "".join(words)
    if len(told) <= _MOST_WORDED:
        return " ".join(told)
    plainest_first = sorted(told, key=lambda line: len(told[line].changes()))
    last = {  # One number, or list of numbers, explains the others.
        (name, value if value.isidentifier() else ""): line
        for line in plainest_first
        for name, value in told[line].changes().items()
    }
    return f"For example, {' '.join(list(dict.fromkeys([plainest_first[-1], *last.values()]))[:_MOST_WORDED])}"


def as_points(findings: Sequence[Finding]) -> list[Finding]:
    """Findings of any runs as if swept: over their presets, and over each field that a name has or would need."""
    names = apart([found.name for found in findings], [found.variant.flat_fields() for found in findings], math.inf)
    named, values = {key for name in names.names for key in parts_of(name)[1]}, [found.fields() for found in findings]
    keys = in_order({key: key for its in values for key in its if key.removeprefix("rules.") in named})
    return [
        replace(found, swept={"rules": found.rules.name} | {key: its.get(key, "") for key in keys} if keys else {})
        for found, its in zip(findings, values, strict=True)
    ]


def each_result_once(findings: Iterable[Finding]) -> list[Finding]:
    """Games that were asked for twice go by their first name."""
    first: dict[object, Finding] = {}
    for found in findings:
        first.setdefault((found.variant, found.target, found.seed, found.games, found.win_rate), found)
    return list(first.values())


AnyChance = TypeVar("AnyChance", bound=Chance)


def down_to_the_worst_seen(ladder: Sequence[AnyChance]) -> Sequence[AnyChance]:
    """Past that score, every row would say the same."""
    return ladder[: max((place for place, chance in enumerate(ladder, 1) if chance.share != 0), default=1)]


def with_ends(name: str, value: float | None, interval: tuple[float, float | None] | None) -> dict[str, float | None]:
    low, high = interval or (None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}
