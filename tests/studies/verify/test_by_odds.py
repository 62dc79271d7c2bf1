"""A published chance against ours."""

import math
import shlex

import numpy as np
import pytest
from msgspec.structs import replace

import oial_dist
from oial_dist.base.chances import parse_chance
from oial_dist.config import NamedRules
from oial_dist.games import CLASSIC
from oial_dist.studies.verify.by_odds import check_odds, games_to_pass
from oial_dist.studies.verify.odds_words import odds_facts
from tests.support.command import oial


def check(figure, wins, games, theirs=None, undecided=0, is_exact=False):
    stated = parse_chance("odds", figure)
    return check_odds(stated._replace(games=theirs or stated.games), 1, wins, games, undecided, is_exact)


@pytest.mark.parametrize(
    ("figure", "wins", "games", "theirs", "verdict"),
    [
        ("47.021 ± 0.032%", 47_050_000, 10**8, None, "pass"),
        ("47.021%", 47_050_000, 10**8, None, "fail"),
        ("47.021%", 47_050_000, 10**8, 10**7, "pass"),
        ("47%", 47_450_000, 10**8, None, "pass"),
        ("47.021 ± 0.032%", 47_100_000, 10**8, None, "fail"),
        ("47.021 ± 0.032%", 4710, 10**4, None, "inconclusive"),
        ("1 in 2000", 574, 10**6, 10**6, "pass"),
        ("1 in 1,543", 574_700, 10**9, None, "fail"),
        ("1 in 1,543", 574_700, 10**9, 86_400, "inconclusive"),
        ("0 in 700 million", 575, 10**6, None, "fail"),
        ("1 in 88 billion", 0, 10**8, None, "inconclusive"),
        ("1 in 88 billion", 5, 10**8, None, "fail"),
    ],
)
def test_a_verdict_allows_for_rounding_and_both_errors(figure, wins, games, theirs, verdict):
    assert check(figure, wins, games, theirs).verdict == verdict


@pytest.mark.parametrize(
    ("figure", "wins", "games", "theirs"),
    [
        ("1 in 1000", 574, 10**6, 10**6),
        ("1 in 1000", 115, 200_000, None),
        ("47%", 48_000, 10**5, 10**5),
        ("47 ± 1%", 49_500, 10**5, None),
        ("1 in 1,990", 574_400, 10**9, 10**6),
    ],
)
def test_a_figure_that_is_not_refuted_does_not_pass_while_our_odds_lie_outside_it(figure, wins, games, theirs):
    found = check(figure, wins, games, theirs)
    assert found.verdict == "inconclusive"
    assert "outside the figure" in odds_facts(replace(found, rules=NamedRules("classic", CLASSIC)))["to tell"]


def test_the_p_value_is_that_of_the_difference():
    errors = math.hypot(0.0003250 / 1.96, math.sqrt(0.47 * 0.53 / 10**7))
    expected = math.erfc((0.4708 - 0.470215) / errors / math.sqrt(2))
    assert check("47.021 ± 0.032%", 4_708_000, 10**7).p_value == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    ("figure", "wins", "deals", "verdict"),
    [
        ("311/840", 311, 840, "pass"),
        ("311/841", 311, 840, "fail"),
        ("0.370238095238095", 311, 840, "pass"),
        ("0.37025", 311, 840, "fail"),
        ("37.1 ± 0.1%", 311, 840, "pass"),
        ("0 in 700 million", 0, 1, "pass"),
        ("1 in 88 billion", 0, 1, "fail"),
    ],
)
def test_against_an_exact_law(figure, wins, deals, verdict):
    assert check(figure, wins, deals, is_exact=True).verdict == verdict


def test_undecided_games_may_have_been_won():
    assert check("50.0%", 480_000, 10**6, undecided=30_000).verdict == "inconclusive"
    assert check("52.0%", 480_000, 10**6, undecided=30_000).verdict == "fail"


@pytest.mark.parametrize("figure", ["47.021 ± 0.032%", "1 in 142", "1 in 88 billion", "0.00%", "99.9%", "1 in 30"])
def test_the_advised_sample_gives_a_pass(figure):
    stated = parse_chance("odds", figure)
    games = games_to_pass(stated)
    assert check(figure, round(games * stated.value), games).verdict == "pass"


def p_values(rate, theirs, ours, states_error, trials):
    rng = np.random.default_rng(3)
    for share, wins in zip(rng.binomial(theirs, rate, trials) / theirs, rng.binomial(ours, rate, trials), strict=True):
        error = f" ± {1.96 * math.sqrt(share * (1 - share) / theirs):.3e}" if states_error else ""
        yield check(f"{share:.6e}{error}", int(wins), ours, None if states_error else theirs).p_value


@pytest.mark.extended
@pytest.mark.parametrize("case", [(0.47, 10**4, 10**4, True), (1e-4, 10**5, 10**7, False), (3e-4, 10**5, 10**4, True)])
def test_true_figures_seldom_have_small_p_values(case):
    found = np.array(list(p_values(*case, 400)))
    assert (found < 0.05).mean() <= 0.075
    assert (found < 0.001).sum() <= 2


def test_the_command_says_what_it_assumed_and_can_be_repeated(tmp_path):
    place = f"store={tmp_path}", "cluster=inline", "engine=scalar"
    words = "--odds", "1 in 2", "--games", "1e6", "rules.deck.ranks=4", "target=3", "games=2000"
    outcome = oial("verify", *words, *place)
    assert "a sample of 1,000,000 games" in outcome.out
    assert "from 2,000 games of ours" in outcome.out
    first = oial_dist.load_run(outcome.out.split()[-1], store=str(tmp_path))
    (again,) = oial(*shlex.split(first.command)[1:], "--json", *place).lines
    assert (again["wins"], again["target"], again["published_games"]) == (first.wins, 3, 10**6)


@pytest.mark.extended
def test_python_uses_an_exact_law_and_sizes_our_sample_beside_a_stated_error(tmp_path):
    options = {"store": str(tmp_path), "cluster": "inline", "engine": "scalar", "progress": False}
    exact = oial_dist.verify("all_pairs", odds="63.212%", **options)
    assert (exact.verdict, exact.games) == ("pass", 0)
    assert exact.to_pandas().win_rate[0] == pytest.approx(1 - 1 / math.e)
    assert oial_dist.verify("suit_only", odds=0.001, **options).verdict == "fail"
    small = oial_dist.verify(odds="1 in 1,740 ± 2", games=1000, **options)
    assert (small.verdict, small.games) == ("inconclusive", 1000)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--odds", "1:142"], "1 in N"),
        (["--odds", "1%", "--decks", "file"], "one thing at a time"),
        (["--odds", "1%", "rules.score=moves"], "--odds needs a win"),
        (["--odds", "1%", "until.wins=5"], "no effect"),
        (["--odds", "1 ± 0.1%", "--games", "100", "games=100"], "gives its own error"),
    ],
)
def test_refusals(tmp_path, words, cause):
    outcome = oial("verify", *words, f"store={tmp_path / 'store'}")
    assert outcome.status == 2
    assert cause in outcome.err
    assert not (tmp_path / "store").exists()
