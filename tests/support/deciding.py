"""Comparisons and races on games that are drawn from a given law, or played with no store."""

from dataclasses import replace

import numpy as np

from oial_dist.cards import Deck
from oial_dist.config import NamedRules
from oial_dist.games.accordion import Accordion
from oial_dist.sampling.filling import Filled
from oial_dist.sampling.looks import Looks
from oial_dist.series import Counts, Paired, Span, merge, play
from oial_dist.studies.compare.numbers import ComparePlan, Entrant
from oial_dist.studies.compare.study import CompareStudy
from oial_dist.studies.race.numbers import RacePlan, Starter
from oial_dist.studies.race.study import RaceStudy
from oial_dist.studies.request import Request

NEAR = Accordion(deck=Deck(4, 2))
FAR = replace(NEAR, prefer="far")


def comparison(margin=0.02, cap=10**15, variants=(NEAR, FAR), seed=0, on="wins"):
    entrants = [Entrant(f"v{at}", NamedRules("v", variant), 1) for at, variant in enumerate(variants)]
    return CompareStudy.new("", Request("compare"), {}, ComparePlan(entrants, cap, seed, False, [], margin, on))


def race(variants, aim="best", top=1, margin=0.02, cap=10**15, seed=0):
    points = [Starter(str(at), {}, NamedRules("v", one), 1, cap, "auto", []) for at, one in enumerate(variants)]
    return RaceStudy.new("", Request("race"), {}, RacePlan(points, seed, aim, top, margin, "wins"))


def decide(study, fill):
    return study.decide(Looks(fill, study.counts()))


def drawn(law, variants, chance):
    """A `Fill`. `law` has the chance of each row of scores, one for each variant."""
    rows, counts = list(law), np.zeros(len(law), np.int64)

    def tally(series):
        histogram = {}
        for scores, games in zip(rows, counts.tolist(), strict=True):
            own = [scores[variants.index(variant)] for variant in series.variants]
            outcome = 256 * own[0] + own[1] if isinstance(series, Paired) else own[0]
            histogram |= {outcome: histogram.get(outcome, 0) + games} if games else {}
        return Counts(series, Span(0, int(counts.sum())), histogram, 0, ())

    def fill(wanted):
        counts[:] += chance.multinomial(wanted[0].games - counts.sum(), list(law.values()))
        return [Filled(tally(one.series)) for one in wanted]

    return fill


def won(first, second, both):
    """The law of two variants with these win rates."""
    return {(1, 1): both, (1, 2): first - both, (2, 1): second - both, (2, 2): 1 - first - second + both}


def drawn_apart(rates, chance):
    """A `Fill` for variants that win at these rates."""
    so_far = dict.fromkeys(rates, (0, 0))

    def tally(wanted):
        games, wins = so_far[variant := wanted.series.variant]
        wins += int(chance.binomial(wanted.games - games, rates[variant]))
        so_far[variant] = wanted.games, wins
        histogram = {score: count for score, count in {1: wins, 2: wanted.games - wins}.items() if count}
        return Counts(wanted.series, Span(0, wanted.games), histogram, 0, ())

    return lambda wanted: [Filled(tally(one)) for one in wanted]


def dealt():
    """A `Fill` of real games."""
    so_far = {}

    def fill(wanted):
        series = [one.series for one in wanted]
        had = so_far[series[0]].span.size if so_far else 0
        for tally in play(series, Span(had, wanted[0].games), "scalar"):
            so_far[tally.series] = merge([so_far[tally.series], tally]) if had else tally
        return [Filled(so_far[one]) for one in series]

    return fill
