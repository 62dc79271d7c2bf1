"""The plan and the result of `oial rare`."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import asdict

from oial_dist.base.errors import CheckError
from oial_dist.cards import Card
from oial_dist.config import NamedRules
from oial_dist.sampling.stages import judge
from oial_dist.series import Evidence
from oial_dist.series.splitting import Estimates, Splitting
from oial_dist.stats.replicates import added


class RarePlan(Struct, frozen=True):
    rules: NamedRules
    seed: int
    target: int
    precision: float
    games: int  # The most for each estimate.
    ladder: bool
    evidence: list[Evidence]


class GuidedDeal(Struct, frozen=True):
    cards: list[str]
    score: int
    seed: int  # It matters only if the rules toss coins.


class Soundness(Struct, frozen=True):
    """How far one estimate has come."""

    reliable: bool = True
    capped: bool = False  # Whether it ended before it was reliable and precise.
    replicates: int = 0
    effective_replicates: float = 0.0
    largest_share: float = 0.0
    deal: GuidedDeal | None = None


class Rung(Soundness, frozen=True, kw_only=True):
    score: int
    share: float
    share_interval: tuple[float, float]
    or_better: float
    or_better_interval: tuple[float, float]

    @property
    def is_sum_known(self) -> bool:
        """One score that is not yet reliable leaves the interval of a sum wide open."""
        return self.or_better_interval[1] < 10 * self.or_better_interval[0]


class RareResult(Soundness, frozen=True, kw_only=True):
    rules: NamedRules
    seed: int
    target: int
    win_rate: float
    win_interval: tuple[float, float]
    impossible: str | None
    games: int  # The effort: the guided deals of all replicates, those of the ladder included.
    equivalent_games: float | None  # The plain games that would give as narrow an interval of the win.
    ladder: list[Rung] | None
    checksum: str
    games_reused: int
    engine: str
    games_per_second: float | None
    sweep_id: str | None


def soundness(tally: Estimates, precision: float) -> Soundness:
    found = judge(tally)
    is_capped = not found.is_reliable or found.precision > precision
    return Soundness(found.is_reliable, is_capped, tally.span.size, found.effective, found.largest_share, _deal(tally))


def _deal(tally: Estimates) -> GuidedDeal | None:
    """No deal is shown until the plain rules have played it."""
    if not (example := tally.example):
        return None
    series = tally.series
    assert isinstance(series, Splitting)
    score = series.variant.play(list(map(Card.named, example.cards.split())), example.seed).score
    if score not in series.sought:
        raise CheckError(f"the deal of replicate {example.replicate} of series {series.key} replays as {score}.")
    return GuidedDeal(example.cards.split(), score, example.seed)


def rungs(tallies: Mapping[int, Estimates], precision: float) -> Iterator[Rung]:
    """From the tally of every possible score, best first."""
    found = list(map(judge, tallies.values()))
    for place, (score, tally) in enumerate(tallies.items(), 1):
        # The better scores add up to the same as what the worse ones leave, and the smaller sum has the smaller error.
        worse, low, high = added(found[place:])
        ways = added(found[:place]), (1 - worse, 1 - high, 1 - low)
        total, low, high = (min(max(end, 0.0), 1.0) for end in min(ways, key=lambda way: way[2] - way[1]))
        own = found[place - 1]
        yield Rung(
            **asdict(soundness(tally, precision)),
            score=score,
            share=own.mean,
            share_interval=own.interval,
            # What the worse scores leave is mere noise while its interval reaches down to 0.
            or_better=total if low else min(ways[0][0], high),
            or_better_interval=(low, high),
        )
