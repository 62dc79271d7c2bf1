"""Our engines against each other, game by game, and our deals and engines together against exact laws."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec import structs

from oial_dist.base.errors import RunError
from oial_dist.base.quantities import MAX_INDEX
from oial_dist.cards import Deck
from oial_dist.games import Variant
from oial_dist.games.playing import affordable, score_span
from oial_dist.sampling.laws import why_uncountable
from oial_dist.series import Best, Exhaustive, Sampled, Span, play
from oial_dist.stats.fit import FAIL_LEVEL, PASS_DISTANCE, Verdict, fit_law
from oial_dist.studies.verify.numbers import Agreement, LawCheck, OfEngines

# Small enough to count in a moment, and large enough for every rule to matter.
_SMALL_DECK = Deck(ranks=4, suits=2)
_LEAST_REFERENCE_GAMES = 12
_LAW_GAMES = 300_000
_BATCH = 1 << 20


def check_engines(
    variants: Mapping[str, Variant], seed: int, games: int | None, note: Callable[[str], None]
) -> OfEngines:
    checks = []
    for number, (label, variant) in enumerate(variants.items(), 1):
        note(f"Checking {label} ({number} of {len(variants)}).")
        agreement = compare_engines(variant, seed, games)
        checks.append(structs.replace(agreement, rules=label, law=check_law(variant, seed, len(variants))))
    laws, compared = [check.law for check in checks if check.law], sum(check.games for check in checks)
    verdicts = {"fail" for check in checks if check.fault} | {law.verdict for law in laws}
    return OfEngines(
        checks,
        games=compared,
        verdict="fail" if "fail" in verdicts else "inconclusive" if "inconclusive" in verdicts else "pass",
        mismatch_rate=min(1.0, sum(check.mismatches for check in checks) / compared),
        distance=max((law.distance for law in laws), default=None),
        p_value=min(1.0, len(laws) * min(law.p_value for law in laws)) if laws else None,
    )


def compare_engines(variant: Variant, seed: int, games: int | None) -> Agreement:
    series = Sampled(variant, seed)
    few = max(_LEAST_REFERENCE_GAMES, affordable(variant, 0.3, "reference"))
    if is_sliced := "sliced" in series.engines:
        games = games or affordable(variant, 0.25)
    else:
        games = few = games or few
    found = [_compare(series, span, ["sliced"], "scalar") for span in _spans(games) if is_sliced]
    # The best games show the end game, which a few random ones would not.
    best = [Span(index, index + 1) for index, _ in series.keep_best([game for one in found for game in one.best])]
    reference_games = 0
    for span in [*_spans(min(few, games), 1 if variant.searches else _BATCH), *best]:
        # A rare deal outgrows the search in Python, which is no disagreement.
        with suppress(RunError):
            found.append(_compare(series, span, series.engines[:-1], "reference"))
            reference_games += span.size
    if not reference_games:
        raise RunError("the reference engine's search outgrew its bound on every deal, so nothing was compared.")
    mismatches, fault = sum(one.mismatches for one in found), next((one.fault for one in found if one.fault), None)
    return Agreement(series.engines, games if is_sliced else reference_games, reference_games, mismatches, fault)


def _spans(games: int, most: int = _BATCH) -> Iterator[Span]:
    """The first games of the seed, some across 2^32 and the very last, since counters break at such places."""
    few = games // 4
    for start, size in ((0, games - 2 * few), (2**32 - few // 2, few), (MAX_INDEX - few, few)):
        yield from (Span(first, min(first + most, start + size)) for first in range(start, start + size, most))


class _Compared(NamedTuple):
    best: Sequence[Best]
    mismatches: int = 0
    fault: str | None = None


def _compare(series: Sampled, span: Span, engines: Sequence[str], standard: str) -> _Compared:
    variant, seed = series.variant, series.seed
    if standard == "reference":
        truth = np.array(list(map(series.outcome, range(*span))))
        tally = series.count(span.start, truth.tolist())
    else:
        truth, tally = score_span(variant, seed, span, standard), play([series], span, standard)[0]
    for engine in engines:
        scores = score_span(variant, seed, span, engine)
        if (wrong := np.flatnonzero(scores != truth)).size:
            at = int(wrong[0])
            fault = f"game {span.start + at}: {engine} scores {scores[at]}, {standard} {truth[at]}"
            return _Compared(tally.best, wrong.size, fault)
        if play([series], span, engine)[0] != tally:
            return _Compared(tally.best, 0, f"games {span}: the tallies of {engine} and {standard} differ")
    return _Compared(tally.best)


def check_law(variant: Variant, seed: int, checks: int) -> LawCheck | None:
    """A sample against a formula, or against every deal of a small deck. `checks` such tests share one level."""
    law, engine = variant.law(), "auto"
    if not law:
        variant, engine = variant if variant.function else replace(variant, deck=_SMALL_DECK), "scalar"
        if variant.deck.size > _SMALL_DECK.size or why_uncountable(variant):
            return None
        every_deal = Exhaustive(variant)
        law = dict(play([every_deal], Span(0, every_deal.size), engine)[0].histogram)
    games = max(_LAW_GAMES, affordable(variant, 0.2, engine))
    tally = play([Sampled(variant, seed)], Span(0, games), engine)[0]
    fit = fit_law(tally.histogram, law)
    is_close = fit.distance_bound < PASS_DISTANCE
    verdict: Verdict = "fail" if fit.p_value < FAIL_LEVEL / checks else "pass" if is_close else "inconclusive"
    return LawCheck(variant.deck.size, games, verdict, fit.p_value, fit.distance)
