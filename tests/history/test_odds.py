import math
import re
import shlex

import pytest
from scipy import stats

from oial_dist.base.codec import to_json
from oial_dist.stats.lifetime import Habit

NONSENSE = re.compile(r"\b(inf|nan|None)\b|1 in 0|\b100(\.0*)?%")
SKIDOO = "rules=skidoo", "rules.deck.ranks=4", "target=3"


def test_the_outlook_carries_the_interval_through():
    habit = Habit.of(per_week=3, years=40, wins=3)
    outlook = to_json(habit.outlook(1 / 1730, (1 / 1750, 1 / 1710)))
    assert habit.games == 6240
    chances = [outlook["chance"], *outlook["chance_interval"]]
    assert chances == pytest.approx(stats.binom.sf(2, 6240, [1 / 1730, 1 / 1750, 1 / 1710]))
    assert [outlook["wait_games"], *outlook["wait_games_interval"]] == pytest.approx([5190, 5130, 5250])
    assert [outlook["wait_years"], *outlook["wait_years_interval"]] == pytest.approx(
        [5190 / 156, 5130 / 156, 5250 / 156]
    )


def test_an_unseen_win_has_bounds_and_no_estimates():
    outlook = to_json(Habit.of(1, 1, 1).outlook(0, (0, 0.001)))
    assert (outlook["chance"], outlook["chance_interval"]) == (None, [0, pytest.approx(1 - 0.999**52)])
    assert (outlook["wait_games"], outlook["wait_games_interval"]) == (None, [1000, None])


def test_the_ladder_of_a_matching_game_is_exact_down_to_the_last_rung(tmp_path, line, command):
    words = "odds", "rules=until_miss", f"store={tmp_path / 'store'}"
    result = line(*words)
    assert [rung["score"] for rung in result["ladder"]] == list(range(52, -1, -1))
    for rung in result["ladder"][:-1]:
        assert rung["or_better_fraction"] == f"1/{math.perm(52, rung['score'])}"
    assert result["source"] is None
    assert result["chance_interval"] == [pytest.approx(14_560 / math.factorial(52), rel=1e-9, abs=0)] * 2
    shown = command(*words, "--wins", "9").out
    assert all(told in shown for told in ("1 in 8.06582 × 10⁶⁷", "under 1 in 10³⁰⁰ for at least 9 wins", "impossible"))
    assert not NONSENSE.search(shown)
    assert not list(tmp_path.iterdir())


def test_it_plays_when_nothing_is_stored_and_then_takes_the_largest_sample(command, line, tmp_path):
    first = command("odds", *SKIDOO, "rules.games=100", "--json")
    (fresh,) = first.lines
    assert "100 games are played now" in first.err
    assert line("odds", *SKIDOO) == fresh

    larger = line("compare", "skidoo", "classic", *SKIDOO[1:], "games=200", "seed=5")
    result = line("odds", *SKIDOO, "--per-week", "0.5", "--years", "2", "--wins", "4")
    side = larger["variants"][0]
    source = {"run_id": larger["run_id"], "seed": 5, "games": 200, "checksum": side["checksum"]}
    assert result["source"] == source | {"undecided": 0, "is_guided": False}
    assert result["win_interval"] == side["win_interval"]
    assert result["chance"] == pytest.approx(stats.binom.sf(3, 52, side["win_rate"]))
    assert result["ladder"][0]["or_better_interval"] == [0, 0]  # Without distance 1 there is never one pile.
    assert line("odds", *SKIDOO, "seed=0")["source"] == fresh["source"]
    assert line("odds", *SKIDOO, "games=50")["source"]["games"] == 50
    (tmp_path / "budget").mkdir()
    (tmp_path / "budget/tiny.yaml").write_text("# @package _global_\ngames: 30")
    assert line("odds", *SKIDOO, "budget=tiny", "--config-dir", tmp_path)["source"]["games"] == 30
    assert not NONSENSE.search(command("odds", *SKIDOO).out)
    assert "of the kind compare" in command("odds", larger["run_id"]).err


def test_a_past_run_brings_its_rules_target_and_stopped_interval(line):
    run = line("run", "rules.deck.ranks=5", "target=2", "until.wins=3", "games=1000")
    result = line("odds", run["run_id"][:7])
    assert run["stopped_at"] is not None
    assert [result[key] for key in ("rules", "target", "win_interval")] == [
        run[key] for key in ("rules", "target", "win_interval")
    ]
    assert line("odds", run["run_id"], "target=20")["chance"] == 1


def test_no_win_seen_and_no_win_possible_are_told_apart(command):
    unseen = command("odds", "rules=no_cascade", "games=20", "--per-week", "1", "--years", "0.1").out
    assert "no win (95% interval: rarer than 1 in 5.9)" in unseen
    assert "under 61% for at least 1 win" in unseen
    impossible = command("odds", "rules=suit_only", "games=20").out
    assert "a win is impossible: cards of different suits never meet" in impossible
    assert not NONSENSE.search(unseen + impossible)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--per-week 0", "--per-week 0: give a number above 0"),
        ("--per-week=-3", "--per-week -3"),
        ("--years nan", "--years nan"),
        ("--years 1.000", "--years 1.000"),
        ("--years 1e15", "between 1 and 10^15 games"),
        ("--years 0.001 --per-week 1", "between 1 and 10^15 games"),
        ("--wins 1.5", "--wins=1.5"),
        ("--wins 53 --per-week 1 --years 1", "more than the 52 games"),
        ("r123", "no such run"),
        ("r123 rules=greedy", "either the run or rules="),
        ("r123 budget=billion", "either the run or games="),
        ("target=60", "from 1 to 52"),
    ],
)
def test_bad_input(words, message, refusal):
    assert message in refusal("odds", *shlex.split(words))
