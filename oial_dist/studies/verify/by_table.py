"""A table of results against us, and the rules that fit it best if the claimed ones do not."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import compress
from math import inf, log, sqrt
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict

from oial_dist.base.errors import InputError, RunError
from oial_dist.games import Codes, Variant
from oial_dist.games.playing import affordable
from oial_dist.readers.table_figures import ScoreTable
from oial_dist.series import Span
from oial_dist.stats.fit import Bin, Fit, Off, fit_law, fit_sample, games_in, left_out
from oial_dist.studies.verify.numbers import BestFit, OfTable
from oial_dist.studies.verify.suspects import Claim

# The games that suspects play, in rounds. One that is plainly off after a round plays no more.
_ROUNDS = (16, 128, 1024, 8192, 65536)
_GAMES_A_ROUND = 1_500_000
_FALSE_ALARM = 1e-4
_FINALISTS = 3


class Reference(NamedTuple):
    """What a variant gives: an exact law as deals by score, or a sample of ours."""

    histogram: Mapping[int, int]
    is_exact: bool
    undecided: int = 0  # Games of the sample that the histogram lacks.


class Attempt(NamedTuple):
    variant: Variant
    reference: Reference
    fit: Fit

    def expected(self, bins: Sequence[Bin], games: int) -> list[float]:
        total = sum(self.reference.histogram.values())
        return [games * held / total for held in games_in(bins, self.reference.histogram)]


def check_table(
    table: ScoreTable,
    claim: Claim,
    seed: int,
    reference_for: Callable[[Variant], Reference],
    note: Callable[[str], None],
) -> OfTable:
    claimed = try_rules(table, claim.variant, reference_for(claim.variant))
    fit, given = claimed.fit, list(table.rows)
    # Scores that the table leaves out count as none.
    missing = left_out(given, claimed.reference.histogram)
    least = 0.5 if claim.variant.has_few_scores else 0  # On a long scale, rare scores may together hold most games.
    bins = given + list(compress(missing, (games >= least for games in claimed.expected(missing, table.games))))
    bins.sort(key=lambda one: one.low)
    best_fit, diagnosis, plays_like = None, None, claim.words if fit.verdict == "pass" else None
    if fit.verdict == "fail":
        note("The table does not fit. Searching for the rules that it does fit.")
        best, is_recognised = _nearest(table, claim, claimed, seed, reference_for)
        diagnosis = _diagnosis(best, is_recognised, claim)
        if best:
            expected = best.expected(bins, table.games)
            best_fit = BestFit(
                claim.overrides(best.variant), best.fit.verdict, best.fit.distance, best.fit.p_value, expected
            )
            plays_like = best_fit.overrides if is_recognised else None
    on_scale = games_in(given, dict.fromkeys(claim.variant.scores, 1))
    return OfTable(
        our_games=None if claimed.reference.is_exact else sum(claimed.reference.histogram.values()),
        scores=[Off(*one, games) for one, games in zip(bins, claimed.expected(bins, table.games), strict=True)],
        best_fit=best_fit,
        foreign_scores=[one.low for one, held in zip(given, on_scale, strict=True) if one.games and not held],
        undecided=claimed.reference.undecided,
        games=table.games,
        diagnosis=diagnosis,
        plays_like=plays_like,
        **asdict(fit),
    )


def _nearest(
    table: ScoreTable, claim: Claim, claimed: Attempt, seed: int, reference_for: Callable[[Variant], Reference]
) -> tuple[Attempt | None, bool]:
    """The other variant that comes nearest, and whether it is recognised as what the table's program plays."""
    usual, rest = claim.suspects()
    tried: list[Attempt] = []
    # Among thousands of variants some fit a small table by luck, so the unusual ones have to pass outright.
    for group, enough in ((usual, ("pass", "inconclusive")), (rest, ("pass",))):
        finalists = _sift(table, group, seed)[:_FINALISTS]
        trials = [try_rules(table, suspect, reference_for(suspect)) for suspect in finalists]
        if fitting := [trial for trial in trials if trial.fit.verdict in enough]:
            return max(fitting, key=_merit), True
        tried += trials
    nearer = [trial for trial in tried if trial.fit.distance < claimed.fit.distance]
    return max(nearer, key=_merit, default=None), False


def _diagnosis(best: Attempt | None, is_recognised: bool, claim: Claim) -> str:
    either = "The fault may lie in its shuffle or in its rules."
    if best is None:
        return f"{either} None of the other rules that were tried fits it better."
    phrase, verdict = claim.phrase(best.variant), best.fit.verdict
    if is_recognised:
        if verdict == "pass":
            return f"It plays like {phrase}, unless a biased shuffle happens to give the same scores."
        return f"{either} It plays like {phrase}, as far as so few games can tell."
    doubt = "does not fit either" if verdict == "fail" else "may fit by luck, as one of thousands"
    return f"{either} No variant is shown to fit it. The nearest is {phrase}, which {doubt}."


def try_rules(table: ScoreTable, variant: Variant, reference: Reference) -> Attempt:
    if reference.is_exact:
        return Attempt(variant, reference, fit_law(table.rows, reference.histogram, table.rounding, table.games))
    # However our undecided games would end, they move no score's share by more than their own.
    ours = sum(reference.histogram.values()) + reference.undecided
    slack = table.rounding + table.games * reference.undecided / ours
    fit = fit_sample(table.rows, reference.histogram, slack, table.games, possible=variant.possible_scores())
    return Attempt(variant, reference, fit)


def _merit(trial: Attempt) -> tuple[bool, float]:
    fits = trial.fit.verdict != "fail"
    return trial.fit.verdict == "pass", trial.fit.p_value if fits else -trial.fit.distance


def _sift(table: ScoreTable, variants: Sequence[Variant], seed: int) -> list[Variant]:
    """The variants that small samples cannot tell from the table, nearest first. If there is none, the nearest."""
    edges = np.array(sorted({edge for row in table.rows for edge in (row.low - 1, row.high) if edge is not None}))
    so_far = np.cumsum([0, *(row.games for row in table.rows)])
    below = so_far[np.searchsorted([row.low for row in table.rows], edges, side="right")] / table.games
    slack = _chance_gap(table.games) + len(table.rows) * table.rounding / table.games

    dealt: dict[object, Codes] = {}

    def gap(variant: Variant, games: int) -> float:
        """Kolmogorov's distance: the largest gap between the shares of games at or below any score."""
        with suppress(RunError, InputError):  # A function fails under these fields.
            if (deals := (variant.deck, variant.decks, games)) not in dealt:
                dealt[deals] = variant.deals(seed, Span(0, games))
            scores = np.sort(variant.kernels.score_decks(dealt[deals], seed))
            if not variant.is_undecided(scores[-1]):
                return float(np.abs(np.searchsorted(scores, edges, side="right") / games - below).max())
        return inf

    left = list(variants)
    for games in _ROUNDS:
        sizes = {one: min(games, affordable(one, 1)) if one.searches else games for one in left}
        gaps = {one: gap(one, sizes[one]) for one in left[: _GAMES_A_ROUND // games]}
        ranked = sorted(gaps, key=gaps.__getitem__)
        left = [one for one in ranked if gaps[one] <= slack + _chance_gap(sizes[one])] or [
            one for one in ranked[:1] if gaps[one] < inf
        ]
        if len(left) < 2:
            break
    return left


def _chance_gap(games: int) -> float:
    """How far a sample strays from its own law, all but very rarely (Dvoretzky, Kiefer and Wolfowitz)."""
    return sqrt(log(2 / _FALSE_ALARM) / (2 * games))
