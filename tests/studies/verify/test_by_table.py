from collections import Counter
from functools import cache

import numpy as np
import pytest

from oial_dist import config
from oial_dist.cards import Deck
from oial_dist.games.accordion import Accordion
from oial_dist.games.matching import AllPairs, UntilMiss
from oial_dist.games.playing import score_span
from oial_dist.readers.tables import read_table
from oial_dist.series import Span
from oial_dist.studies.verify.by_table import Reference, check_table, try_rules
from oial_dist.studies.verify.suspects import Claim

SMALL = Deck(ranks=5)  # Quick to play.
CLASSIC = Accordion(deck=SMALL)
presets = cache(config.presets)


@cache
def sample(variant, seed, games):
    return Counter(score_span(variant, seed, Span(0, games), "scalar").tolist())


def reference_for(variant):
    law = variant.law()
    return Reference(law, True) if law else Reference(sample(variant, 0, 500_000), False)


def table_of(histogram):
    return read_table(["score,games\n", *(f"{score},{games}\n" for score, games in histogram.items())], "f")


def check(histogram, claimed=CLASSIC):
    return check_table(table_of(histogram), Claim(claimed, "claimed", [], presets()), 0, reference_for, print)


def test_an_honest_table_passes_and_a_tiny_one_is_inconclusive():
    assert check(sample(CLASSIC, 1, 150_000)).verdict == "pass"
    assert check(sample(CLASSIC, 1, 12)).verdict == "inconclusive"


@pytest.mark.parametrize(
    "played",
    [
        Accordion(deck=SMALL, prefer="far"),
        pytest.param(Accordion(deck=SMALL, reach=(1, 4)), marks=pytest.mark.extended),
        pytest.param(Accordion(deck=SMALL, reach=(2, 5), match="suit"), marks=pytest.mark.extended),
    ],
)
def test_other_rules_are_recognised(played):
    findings = check(sample(played, 1, 150_000))
    assert findings.verdict == "fail"
    assert findings.off
    assert findings.plays_like == findings.best_fit.overrides
    assert config.load(findings.plays_like).variant.reach == played.reach
    assert findings.best_fit.verdict == "pass"


def test_one_matching_game_is_told_from_the_other():
    findings = check(sample(AllPairs(), 1, 50_000), UntilMiss())
    assert findings.plays_like == findings.best_fit.overrides == ["rules=all_pairs"]


@pytest.mark.extended
def test_a_table_that_no_rules_give_is_not_recognised():
    findings = check({1: 50_000, 9: 50_000, 20: 50_000})
    assert (findings.verdict, findings.plays_like) == ("fail", None)


@pytest.mark.extended
@pytest.mark.parametrize("in_percent", [False, True])
def test_honest_tables_fail_at_no_more_than_the_stated_rate(in_percent):
    """Of 1,200 tables, 1.2 may fail on average, and more than 5 would be a 1-in-650 event."""
    truth, random = sample(CLASSIC, 0, 500_000), np.random.default_rng(0)
    scores = sorted(truth)
    shares = np.array([truth[score] for score in scores]) / truth.total()
    failures = 0
    for games in (30, 3000, 10**6) * 400:
        theirs, ours = (dict(zip(scores, random.multinomial(n, shares).tolist(), strict=True)) for n in (games, 10**6))
        rows = {score: f"{n / games:.2%}" if in_percent else n for score, n in theirs.items() if n}
        header = "" if in_percent else "score\tgames\n"  # A few small counts could be read in several ways.
        table = read_table([header + "".join(f"{score}\t{figure}\n" for score, figure in rows.items())], "f", games)
        failures += try_rules(table, CLASSIC, Reference(ours, False)).fit.verdict == "fail"
    assert failures <= 5
