"""toy_wide.py has scores up to 65,535, in every command."""

import math
import shlex
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.base.errors import InputError
from oial_dist.base.quantities import singular
from oial_dist.present import binning
from oial_dist.readers.cells import Scoring
from oial_dist.readers.tables import read_table
from oial_dist.stats import bounded, contrast
from oial_dist.stats.fit import fit_sample
from oial_dist.stats.intervals import mean_interval
from tests.support.command import oial
from tests.support.findings import counted, figure_of

TOYS = ["toy_wide"]
MOVES = "rules.game=moves"
SCALE = range(65536)


def shown(words):
    outcome = oial(*shlex.split(words), "cluster=inline")
    assert outcome.status == 0, outcome
    return outcome.out


@pytest.mark.parametrize("spread", [0, 1, 2])
def test_a_run_is_counted_in_full_and_shown_in_few_rows(toy, lines, spread):
    game, rules = toy.Moves(spread=spread), f"{MOVES} rules.spread={spread}"
    scores = Counter(game.score(game.deal(0, index)) for index in range(600))
    (run,) = lines(f"run {rules} games=600")
    assert run["histogram"] == {str(score): games for score, games in scores.items()}
    rows = [line.split() for line in shown(f"show {run['run_id']}").split("\n\n")[1].splitlines()[1:]]
    assert len(rows) <= 53 and sum(int(row[1]) for row in rows) == 600
    assert all(axes.get_xlim()[1] < 1.1 * max(scores) for axes in figure_of(counted(game, scores, 0)).axes)
    ladder = lines(f"odds {rules} target=7")[0]["ladder"]
    assert len(ladder) <= 53 and {7, max(scores)} <= {rung["score"] for rung in ladder}
    assert all(rung["or_better"] == game.count_wins(scores, rung["score"]) / 600 for rung in ladder)


@given(st.dictionaries(st.integers(0, 65535), st.integers(1, 10**9), min_size=1), st.integers(0, 65535), st.booleans())
def test_bins_are_few_hold_every_score_once_and_never_mix_wins_with_losses(toy, histogram, target, higher_is_better):
    game = toy.Points() if higher_is_better else toy.Moves()
    bins, wins = binning.score_bins(histogram, game, target), game.winning_scores(target)
    assert [one.start for one in bins] + [max(histogram) + 1] == [min(histogram)] + [one.stop for one in bins]
    assert len(bins) <= 60 and all((one[0] in wins) == (one[-1] in wins) for one in bins)


def test_a_mean_keeps_its_digits_and_an_unused_scale_is_named(lines):
    (run,) = lines(f"run {MOVES} games=20000")
    told = shown(f"show {run['run_id']}")
    assert (
        f"{run['mean']:.1f} moves (95% interval: {math.floor(10 * run['mean_interval'][0]) / 10}" in told
        and "scores up to 65,535, and the highest seen is 52" in told
    )


@pytest.mark.parametrize("games", [10**6, 10**9, 10**15])
def test_the_top_of_the_scale_costs_the_margin_that_the_manual_gives(games):
    assert mean_interval({5: games}, SCALE).high - 5 == pytest.approx(3.7 * 65535 / games, rel=0.02)


def test_a_large_joint_table_gives_the_same_intervals_on_a_grid(monkeypatch):
    monkeypatch.setattr(bounded, "_MOST_VALUES", 2**9)
    joint = Counter(map(tuple, np.random.default_rng(0).integers(0, 65536, (2000, 2)).tolist()))
    coarse = contrast.paired_difference(joint, (SCALE, SCALE)), contrast.paired_ratio(joint, (SCALE, SCALE))
    monkeypatch.undo()
    assert coarse[0] == pytest.approx(contrast.paired_difference(joint, (SCALE, SCALE)), abs=0.1)
    assert coarse[1] == pytest.approx(contrast.paired_ratio(joint, (SCALE, SCALE)), rel=1e-5)


def test_means_are_compared_only_in_one_unit_and_direction(toy, monkeypatch):
    monkeypatch.setattr(toy.Points, "unit", "moves")
    others = "'classic game=moves spread=2' 'classic game=points' classic"
    told = shown(f"compare 'classic game=moves' {others} games=300")
    assert "is worse by 3" in told and "since more moves are better in one and worse in the other" in told
    assert "since one counts moves and the other piles" in told
    assert oial("audit", "--all", "--full", "cluster=inline").status == 0


def test_it_cannot_be_played_by_hand():
    refused = oial("play", MOVES)
    assert refused.status == 2 and "nothing to play by hand" in refused.err


@pytest.mark.parametrize(
    ("plural", "one"), [("passes", "pass"), ("tries", "try"), ("cards left", "card left"), ("luck", "luck")]
)
def test_any_unit_has_a_singular(plural, one):
    assert singular(plural) == one


@pytest.mark.parametrize(
    "table",
    [
        "score,games\n0,2\n1200,1\n65535,3",
        "Wins: 2\n1200 moves: 1\n65535 moves: 3",
        "games score\n2 0\n1 1200\n3 65535",
        "# score games\n0.0e+00 2\n1.2e+03 1\n6.5535e+04 3",
        '{"0": 2, "1200": 1, "65535": 3}',
        "score,0,1200,65535\ngames,2,1,3",
        "65535 moves\n0 moves\n1200 moves\n65535 moves\n0 moves\n65535 moves",
        "score\n65535\n0\n1200\n65535\n0\n65535",
    ],
)
def test_tables_may_have_scores_of_five_digits(toy, table):
    rows = read_table([table], "f", scoring=Scoring.of(toy.Moves())).rows
    assert rows == ((0, 0, 2), (1200, 1200, 1), (65535, 65535, 3))


def test_counts_before_long_scores_are_not_taken_for_scores(toy):
    with pytest.raises(InputError, match="--columns score,games or --columns games,score"):
        read_table(["  20 0\n   7 1200\n  31 65535"], "f", scoring=Scoring.of(toy.Moves()))


def test_a_log_with_a_gap_is_not_taken_for_a_table_of_long_scores(toy):
    log, scoring = "".join(f"{game},4\n" for game in range(1, 401) if game != 7), Scoring.of(toy.Moves())
    with pytest.raises(InputError, match="--columns score,games or --columns game,score"):
        read_table([log], "f", scoring=scoring)
    assert read_table([log], "f", scoring=scoring, columns=["game", "score"]).rows == ((4, 4, 399),)


def test_a_table_of_many_scores_can_pass_and_a_fault_within_its_pools_fails_it():
    random = np.random.default_rng(0)
    ours, theirs = (Counter(random.integers(0, 3000, games).tolist()) for games in (10**6, 400_000))
    assert fit_sample(theirs, ours, possible=SCALE).verdict == "pass"
    assert fit_sample(theirs | Counter({7: 300}), ours, possible=SCALE).verdict == "fail"


def test_a_sparse_table_is_shown_beside_all_that_we_expect(toy, lines):
    game = toy.Moves(spread=2)
    Path("log.txt").write_text("".join(f"{game.score(game.deal(9, index))} moves\n" for index in range(50)))
    (found,) = lines(f"verify --histogram log.txt {MOVES} rules.spread=2 games=600", status=1)
    assert found["verdict"] == "inconclusive" and sum(row["expected"] for row in found["scores"]) == pytest.approx(50)


@pytest.mark.parametrize(("slip", "status"), [(0, 0), (1, 1)])
@pytest.mark.extended
def test_a_program_may_reply_with_five_digits(lines, slip, status):
    Path("program.py").write_text(
        "import sys\nfrom oial_dist.cards import Card\nfrom tests.extending.toy_wide import Moves\n"
        f"for line in sys.stdin: print(Moves(spread=2).score([*map(Card.named, line.split())]) + {slip}, 'moves')"
    )
    command = f"PYTHONPATH={shlex.quote(str(Path(__file__).parents[2]))} {shlex.quote(sys.executable)} program.py"
    outcome = oial("verify", "--program", command, "--games", 20, MOVES, "rules.spread=2", "--json", "cluster=inline")
    assert outcome.status == status, outcome
    assert ("every score is one too high" in outcome.out) == bool(slip)
