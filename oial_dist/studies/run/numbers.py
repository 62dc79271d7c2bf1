"""A run's plan and result, and the numbers that follow from one tally."""

from msgspec import Struct, field

from oial_dist.base.codec import MayLackWin, OfWins
from oial_dist.config import NamedRules, Until
from oial_dist.present.finding import BestSeen, Finding
from oial_dist.sampling.collector import Checkpoint
from oial_dist.series import Counts, Evidence
from oial_dist.stats.fit import Fit
from oial_dist.stats.intervals import stopped_interval, widened_mean_interval, win_interval
from oial_dist.studies.run.conditional import Given


class RunPlan(Struct, frozen=True):
    rules: NamedRules
    seed: int
    games: int
    target: int | None
    until: Until
    series: str  # Its key.
    until_wins: int | None  # What both stop rules come down to.
    evidence: list[Evidence]
    by: NamedRules | None = None  # The variant for each of whose scores the odds are wanted.


class BestGame(Struct, frozen=True):
    index: int
    score: int


class Estimate(MayLackWin, frozen=True, kw_only=True):
    """What is stored of one variant's counted games. The intervals hold however the undecided ones would end."""

    wins: OfWins[int]  # Proven ones.
    undecided: int = 0
    win_rate: OfWins[float]
    win_interval: OfWins[tuple[float, float]]
    impossible: str | None  # Why there can be no win.
    mean: float | None  # Of the decided games.
    mean_interval: tuple[float, float]
    checksum: str
    histogram: dict[int, int]  # Of the decided games.
    best: list[BestGame]
    undecided_indices: list[int] = field(default_factory=list)  # The first ones.

    def finding(self, run_id: str, name: str, seed: int, games: int, rules: NamedRules) -> Finding:
        shared = {
            name: getattr(self, name)
            for name in Estimate.__struct_fields__
            if name not in ("best", "undecided_indices")
        }
        example = BestSeen(self.best[0].score, seed, self.best[0].index) if self.best else None
        shared["measure"] = rules.variant.unit if self.target is None else None
        return Finding(**shared, run_id=run_id, name=name, seed=seed, games=games, rules=rules, example=example)


class LawFit(Fit, frozen=True):
    win_rate: float | None  # By the law, unless nothing wins.


class RunResult(Estimate, frozen=True, kw_only=True):
    rules: NamedRules
    seed: int
    games: int
    stopped_at: int | None
    law: LawFit | None
    convergence: list[Checkpoint]
    games_reused: int
    engine: str
    games_per_second: float | None
    sweep_id: str | None
    by: list[Given] | None = None


def estimate(tally: Counts, target: int | None, until_wins: int | None = None) -> Estimate:
    (variant,), games = tally.series.variants, tally.span.size
    histogram, undecided = variant.split(tally.histogram)
    wins, total = variant.count_wins(histogram, target), sum(score * count for score, count in histogram.items())
    return Estimate(
        target=target,
        wins=wins,
        undecided=undecided,
        win_rate=wins / games,
        win_interval=(stopped_interval if wins == until_wins else win_interval)(wins, games, undecided=undecided),
        impossible=variant.why_no_win(target),
        mean=total / (games - undecided) if histogram else None,
        mean_interval=widened_mean_interval(histogram, variant.scores, undecided),
        checksum=tally.checksum_text,
        histogram=histogram,
        best=[BestGame(*best) for best in tally.best if not variant.is_undecided(best.outcome)],
        undecided_indices=[best.game for best in tally.best if variant.is_undecided(best.outcome)],
    )
