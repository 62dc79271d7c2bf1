"""Dry runs, on a clock by which each game takes a known time."""

from pathlib import Path

import pytest

from oial_dist.sampling import trials
from oial_dist.series import play
from tests.support.command import oial

SMALL = "rules.deck.ranks=3"
SECONDS_A_CARD = 1e-3


@pytest.fixture(autouse=True)
def tried(monkeypatch):
    """The series that were played."""
    now, played = [0.0], []

    def timed(together, span, engine):
        (series,) = together
        now[0] += span.size * series.variant.deck.size * SECONDS_A_CARD
        played.append(series)
        return play(together, span, engine)

    monkeypatch.setattr(trials, "play", timed)
    monkeypatch.setattr(trials, "cpu_time", lambda: now[0])
    return played


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in Path(folder).rglob("*")}


@pytest.mark.parametrize(
    ("words", "points", "games", "cards"),
    [
        (["run", SMALL, "games=1e6"], 1, 10**6, 12e6),
        (["run", "-m", "rules.deck.ranks=2,3", "games=1e6"], 2, 2 * 10**6, 20e6),
        (["run", "-m", SMALL, "games=choice(1000,5000)", "target=1,2"], 4, 12_000, 60_000),
        (["compare", "classic", "far_first", "greedy", SMALL, "games=1e6", "--all-pairs"], 1, 10**6, 36e6),
    ],
)
def test_each_game_is_priced_once_and_nothing_is_written(tmp_path, monkeypatch, words, points, games, cards):
    monkeypatch.chdir(tmp_path)
    (price,) = oial(*words, "engine=reference", "cluster.workers=500", "--dry-run", "--json").lines
    assert (price["points"], price["games"], price["games_stored"]) == (points, games, 0)
    assert price["core_seconds"] == pytest.approx(cards * SECONDS_A_CARD) == 500 * price["seconds"]
    assert list(tmp_path.iterdir()) == []


def test_stored_games_cost_nothing_and_a_damaged_file_is_left_where_it_is(command, line, shared_store, tried):
    words = "run", SMALL, "seed=7101"
    before = set(shared_store.glob("series/*"))
    ran = line(*words, "games=512")
    whole = line(*words, "games=512", "--dry-run")
    assert (whole["games_stored"], whole["core_seconds"], whole["win_rate"], tried) == (512, 0, ran["win_rate"], [])
    low, high = ran["win_interval"]
    assert whole["precision"] == pytest.approx((high - low) / 2 / ran["win_rate"], rel=0.1)

    (folder,) = set(shared_store.glob("series/*")) - before
    (damaged := folder / "0000000000000512-0.arrow").write_bytes(b"cut short")
    files = files_in(shared_store)
    more = line(*words, "games=1512", "--dry-run")
    shown = command(*words, "games=1512", "--dry-run").out
    assert files_in(shared_store) == files
    damaged.unlink()
    assert (more["games_stored"], more["core_seconds"]) == (512, pytest.approx(12))
    assert all(words in shown for words in ("stored     512", "0.0033 core-hours", " s on 1 worker", "precision  ±"))


def test_a_stop_rule_is_priced_by_the_odds_and_not_by_its_cap(line):
    words = "run", SMALL, "seed=7102", "until.wins=100", "games=1e12"
    price, ran, again = line(*words, "--dry-run"), line(*words), line(*words, "--dry-run")
    assert price["games"] == pytest.approx(ran["games"], rel=0.4) and not price["priced_at_cap"]
    assert price["core_seconds"] == pytest.approx(price["games"] * 12 * SECONDS_A_CARD)
    assert (again["games"], again["games_stored"], again["core_seconds"]) == (ran["games"], ran["games"], 0)
    assert line(*words, "games=150", "seed=7103", "--dry-run")["priced_at_cap"] == 1


def test_a_large_sweep_is_priced_from_a_few_trials(line, monkeypatch, tried):
    monkeypatch.setattr(trials, "MORE_TRIALS_SECONDS", 0.25)
    price = line(
        "run",
        "-m",
        SMALL,
        "rules.match=rank,suit",
        "rules.reach=[1],[1,2],[1,3],[1,4]",
        "seed=range(7200,7220)",
        "games=1000",
        "--dry-run",
    )
    assert (price["points"], price["core_seconds"]) == (160, pytest.approx(160 * 12))
    assert 1 < price["trials"] == len(set(tried)) < 8


def test_a_rare_estimate_is_priced_by_the_stages_that_it_will_need(line):
    words = "rare", "rules=adjacent_only", "rules.deck.ranks=4", "seed=7104", "engine=auto", "until.precision=0.3%"
    price, ran, again = line(*words, "--dry-run"), line(*words), line(*words, "--dry-run")
    assert ran["replicates"] > 64 and 0.5 < price["games"] / ran["games"] < 2 and price["precision"] <= 0.003
    assert price["core_seconds"] == pytest.approx(
        price["games"] / ran["games"] * ran["replicates"] * 16 * SECONDS_A_CARD
    )
    assert (again["games"], again["games_stored"], again["core_seconds"]) == (ran["games"], ran["games"], 0)


def test_wins_too_rare_for_a_trial_are_found_by_splitting(line):
    price = line(
        "run", "rules=adjacent_only", "rules.deck.ranks=6", "until.wins=100", "games=1e15", "engine=scalar", "--dry-run"
    )
    known = line("rare", "rules=adjacent_only", "rules.deck.ranks=6", "engine=auto")["win_rate"]
    assert known < 1e-3 and price["games"] == pytest.approx(100 / known, rel=0.3)


def test_an_impossible_win_has_no_precision(command):
    outcome = command("run", SMALL, "rules.reach=[2]", "--dry-run")
    assert "a win is impossible" in outcome.err and "to play" in outcome.out and "precision" not in outcome.out


def test_a_dry_run_refuses_what_a_run_would(refusal):
    assert "a win is impossible" in refusal("run", "--dry-run", "rules=skidoo", "rules.reach=[2]", "until.wins=1")
    assert "cannot serve" in refusal("rare", "--dry-run", "rules=hindsight")
    assert "not for `oial submit list`" in refusal("submit", "list", "--dry-run")
