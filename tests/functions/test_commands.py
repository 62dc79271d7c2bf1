"""A function has every command that a preset has."""

import itertools
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.cards import Deck
from oial_dist.cards.deal import shuffled
from tests.functions.written import ACCORDION, HEADER, RISES, histogram, printed, rises_by_game, rises_of, write
from tests.support.command import exported, oial
from tests.support.mlflow_client import in_database
from tests.support.outside import outside_program

SMALL = "rules.deck.ranks=2", "rules.deck.suits=3"


@pytest.fixture(autouse=True)
def files(empty_folder):
    write("rises.py", RISES)
    write("my accordion.py", ACCORDION)


def test_a_run_is_listed_exported_ranked_and_shown_in_mlflow(command, line, shared_store):
    rules, scores = ("rules=rises.py", "rules.step=10"), rises_by_game(40, 21, step=10)
    run = line("run", *rules, "games=40", "seed=21")
    assert (run["histogram"], run["wins"]) == (histogram(scores), sum(score <= 1 for score in scores))

    (row,) = exported(*rules, f"store={shared_store}")
    assert (row["run_id"], row["rules.step"], row["rules.in_suit"]) == (run["run_id"], "10", "false")
    assert list(row)[-7:-5] == ["command", "undecided"]
    assert list(row)[-5:] == ["rules.deck.jokers", "rules.dealt", "rules.score", "rules.in_suit", "rules.step"]
    odds = line("odds", *rules)
    assert (odds["source"]["run_id"], odds["win_rate"]) == (run["run_id"], run["win_rate"])
    best = line("best", *rules)["best"][0]
    assert (best["index"], best["score"]) == (scores.index(min(scores)), min(scores))
    assert oial(*printed("replay", best["command"]), "--json").lines[0]["score"] == min(scores)

    copy = run["mlflow_run_id"]
    assert ("rules.step", "10") in in_database(shared_store, "select key, value from params where run_uuid = ?", copy)
    ((artifacts,),) = in_database(shared_store, "select artifact_uri from runs where run_uuid = ?", copy)
    assert "return rank(other) - rank(one)" in Path(artifacts.removeprefix("file://"), "rises.py").read_text()


def test_a_new_comment_or_win_plays_no_game_again(line):
    first = line("run", "rules=rises.py", "games=20", "seed=22")
    write("moved.py", RISES.replace("win=1", "win=23").replace("count += 1", "count += 1  # One more."))
    again = line("run", "rules=moved.py", "games=20", "seed=22")
    assert (again["games_reused"], again["checksum"], first["wins"]) == (20, first["checksum"], 0)
    assert again["wins"] == sum(score <= 23 for score in rises_by_game(20, 22)) > 0


def test_a_stop_rule_where_higher_is_better(line):
    write("most.py", RISES.replace("win=1", "win=26, higher_is_better=True"))
    wins = [index for index, score in enumerate(rises_by_game(60)) if score >= 26]
    run = line("run", "rules=most.py", "until.wins=3", "games=60")
    assert (run["wins"], run["stopped_at"], run["games"]) == (3, wins[2], wins[2] + 1)


def test_a_comparison_with_presets_is_on_the_same_deals(command, line):
    compared = line("compare", "classic", "my accordion.py", "my accordion.py far_first=true", "games=60", *SMALL)
    classic, near, far = compared["variants"]
    assert near["checksum"] == classic["checksum"] != far["checksum"]
    same, other = compared["comparisons"]
    assert same["paired"] and same["wins"]["first_only"] == same["wins"]["second_only"] == 0 < same["wins"]["both"]
    assert other["wins"]["first_only"] + other["wins"]["second_only"] > 0

    again = command(*printed("compare", line("show", compared["run_id"])["command"]))
    assert again.status == 0 and "60 games of each variant, from the store" in again.out


def test_the_replay_that_a_comparison_prints_shows_a_win(command):
    out = command("compare", "rises.py step=12", "rises.py step=11", "games=20").out
    assert oial(*printed("replay", out), "--json").lines[0]["score"] <= 1


@pytest.mark.parametrize("engine", ["reference", pytest.param("auto", marks=pytest.mark.extended)])
def test_an_exact_count_assumes_no_symmetry(line, engine):
    deck = Deck(ranks=3, suits=2) if engine == "reference" else Deck(ranks=4, suits=2)
    counted = line(
        "exact", "rules=rises.py", f"rules.deck.ranks={deck.ranks}", "rules.deck.suits=2", f"engine={engine}"
    )
    assert counted["histogram"] == histogram(map(rises_of, itertools.permutations(shuffled(deck, 0, 0))))


def test_scores_may_reach_65535(line):
    write("wide.py", f"{HEADER}@game()\ndef wide(cards):\n    return 65535 * (suit(cards[0]) % 2)\n")
    counted = line("exact", "rules=wide.py", "rules.deck.ranks=2", "rules.deck.suits=2")
    assert (counted["histogram"], counted["mean_fraction"]) == ({"0": 12, "65535": 12}, "65535/2")


def test_decks_are_scored_and_replayed():
    write("decks.txt", oial("deals", "--count", 3, "rules=rises.py").out)
    scored = oial("score", "decks.txt", "rules=rises.py", "rules.step=2").out
    assert scored.splitlines() == [f"{score} rises" for score in rises_by_game(3, step=2)]
    shown = oial("replay", "decks.txt", "--deck", 2, "rules=rises.py")
    assert shown.status == 0 and f"{rises_by_game(2)[1]} rises" in shown.out


def test_there_is_nothing_to_play_by_hand():
    status, out, err = oial("play", "rules=rises.py")
    assert (status, out) == (2, "") and "gives a score and no moves" in err


@pytest.mark.extended
def test_a_program_is_verified_and_its_slip_is_named(command):
    words = "verify", "--program", outside_program("far"), "--games", 40, "rules=my accordion.py"
    wrong = command(*words)
    assert wrong.status == 1 and "far_first" in wrong.out, wrong
    assert command(*words, "rules.far_first=true").status == 0


@pytest.mark.extended
def test_its_engines_are_verified(line):
    engines = line("verify", "rules=my accordion.py", *SMALL, "engine=auto")
    assert engines["verdict"] == "pass"


@pytest.mark.extended
@pytest.mark.lengthy
def test_a_table_is_verified(command, line):
    table = line("run", "rules=far_first", "games=1e6", "seed=9", "engine=auto")["histogram"]
    write("table.csv", "".join(f"{score},{games}\n" for score, games in table.items()))
    words = "verify", "--histogram", "table.csv", "rules=my accordion.py", "engine=auto"
    assert [command(*words, f"rules.far_first={far}").status for far in (True, False)] == [0, 1]


def test_accordion_as_a_function_is_compiled_and_has_the_checksum_of_classic(command, line):
    words = "games=50001", "seed=23", "engine=auto"
    played = command("run", "rules=my accordion.py", *words, "--json")
    assert "cannot be compiled" not in played.err
    classic = line("run", "rules=classic", *words)
    for key in ("checksum", "histogram", "best", "wins"):
        assert played.lines[0][key] == classic[key]


def test_compiled_functions_are_cached_where_the_workers_of_a_private_ray_are_told_to_look(monkeypatch, tmp_path):
    from oial_dist.engines.translating import linking

    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    linking._cached("nothing", str)
    assert len(list(tmp_path.glob("numba/oial/*"))) == 1


@pytest.mark.extended
def test_a_second_run_compiles_nothing_even_with_new_comments_and_fields(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    write("first.py", ACCORDION.replace("row = []", "row = list()"))
    write(
        "moved.py",
        "# Moved.\n" + ACCORDION.replace("row = []", "row = list()  # The top cards.").replace("win=1", "win=2"),
    )
    stamps = []
    for words in (["rules=first.py"], ["rules=moved.py", "rules.far_first=true"]):
        assert config.load(words).variant.kernels.warning("auto") is None
        stamps.append({file: file.stat().st_mtime_ns for file in tmp_path.glob("cache/oial/*")})
    assert stamps[0] == stamps[1] != {}
