import shlex
from math import factorial

import pytest

import oial_dist
from oial_dist.games import parse_variant
from oial_dist.series import Piece, Span, Splitting, play
from oial_dist.store import Store
from oial_dist.studies.session import Session
from tests.studies.rare.exactly import NO_CASCADE, runs_of_one_suit
from tests.support.command import exported, oial
from tests.support.mlflow_client import client_of

SMALL = ("rules=no_cascade", "rules.deck.ranks=3", "engine=auto")
ANSWER = ("win_rate", "win_interval", "games", "replicates", "deal", "checksum")


def answer(line):
    return [line[field] for field in ANSWER]


def assert_near(rate, interval, exact):
    assert abs(exact - rate) <= interval[1] - interval[0]


def test_an_estimate_has_its_precision_its_effort_and_its_record(line, command, shared_store):
    found = line("rare", *SMALL, "until.precision=2%")
    (low, high), rate = found["win_interval"], found["win_rate"]
    assert_near(rate, (low, high), NO_CASCADE[3])
    assert (found["reliable"], found["capped"], found["ladder"]) == (True, False, None)
    assert (high - low) / 2 <= 0.02 * rate
    assert found["equivalent_games"] == pytest.approx(rate * (1 - rate) * (3.92 / (high - low)) ** 2, rel=1e-3)
    assert found["games"] == 960 * found["replicates"] < found["equivalent_games"]
    assert client_of(shared_store).get_run(found["mlflow_run_id"]).data.metrics["win_rate"] == rate
    assert command("audit", found["run_id"], "--json").lines[0]["verdict"] == "pass"
    (row,) = [row for row in exported(f"store={shared_store}") if row["run_id"] == found["run_id"]]
    assert (row["kind"], float(row["win_rate_low"])) == ("rare", low)
    assert answer(line(*shlex.split(row["command"])[1:], "engine=auto")) == answer(found)


def test_a_finer_precision_extends_an_estimate_and_a_repeat_plays_nothing(line):
    rough, fine, again = (line("rare", *SMALL, "seed=1", f"until.precision={one}") for one in ("5%", "1.5%", "1.5%"))
    assert (rough["games_reused"], fine["games_reused"], again["games_reused"]) == (0, rough["games"], fine["games"])
    assert rough["games"] < fine["games"]
    assert answer(again) == answer(fine)


@pytest.mark.parametrize("rules", ["rules=coin_flip rules.deck.ranks=5", "rules=until_miss rules.deck.ranks=3"])
def test_the_deal_that_is_shown_wins_when_it_is_replayed(rules, command, tmp_path):
    shown = command("rare", *rules.split(), "engine=auto", "until.precision=0.5").out
    _, _, _, *words, _, cards = shlex.split(shown.partition("\nreplay")[2].splitlines()[0])
    (tmp_path / "deal.txt").write_text(cards)
    (game,) = oial("score", tmp_path / "deal.txt", *words, "--json").lines
    assert game["score"] == (12 if "until_miss" in rules else 1)


def test_the_ladder_has_every_possible_score(line, command):
    rules = ("rules.match=suit", "rules.reach=[1]", "rules.deck.ranks=2", "target=5")
    found = line("rare", "--ladder", *rules, "engine=auto")
    exact = runs_of_one_suit(2)
    assert [rung["score"] for rung in found["ladder"]] == list(exact)
    for rung in found["ladder"]:
        assert_near(rung["share"], rung["share_interval"], exact[rung["score"]])
        better = sum(chance for score, chance in exact.items() if score <= rung["score"])
        assert_near(rung["or_better"], rung["or_better_interval"], better)
        assert rung["deal"]["score"] == rung["score"]
    assert_near(found["win_rate"], found["win_interval"], exact[4] + exact[5])
    assert "this score" in command("show", found["run_id"]).out


def test_a_cap_that_comes_first_leaves_no_narrow_interval(line, command):
    found = line("rare", *SMALL, "games=1e4")
    assert (found["reliable"], found["capped"], found["games"], found["win_interval"][1]) == (False, True, 9600, 1)
    shown = command("show", found["run_id"]).out
    assert "not yet reliable" in shown
    assert "Raise games" in shown
    assert "95%" not in shown


def test_a_win_that_is_impossible_is_said_without_play(line, command):
    found = line("rare", "rules=skidoo", "engine=auto")
    assert (found["win_rate"], found["win_interval"], found["games"]) == (0, [0, 0], 0)
    assert "shortest distance is 2" in found["impossible"]
    assert command("audit", found["run_id"], "--json").lines[0]["verdict"] == "pass"


def test_a_win_that_is_never_found_is_not_called_impossible(command):
    rules = ("rules.reach=[1,2]", "rules.match={1:rank,2:suit}", "rules.deck={ranks:3,suits:1}")
    told = command("rare", *rules, "engine=auto").out
    assert "no winning deal was found" in told and "another seed" in told


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("rules=hindsight", "cards that are still to come"),
        ("rules=original_current", "a whole deal at once"),
        ("until.wins=5", "until.precision"),
        ("engine=sliced rules=coin_flip", "Choose from auto, scalar, reference"),
        ("seed=1,2", "oial rare -m"),
        ("-m rules=classic,hindsight", "hindsight"),
    ],
)
def test_what_cannot_be_served_is_told_why(words, cause, refusal):
    assert cause in refusal("rare", *words.split())


def test_a_sweep_has_the_answers_of_its_points(command, line, shared_store):
    points = command("rare", "-m", *SMALL, "rules.reach=[1],[2]", "games=1e4,1e6", "--json").lines
    assert answer(points[1]) == answer(line("rare", *SMALL, "rules.reach=[1]"))
    shown = command("show", points[0]["sweep_id"]).out
    assert [word in shown for word in ("not yet reliable", "1 in 5,", "impossible", "wins")] == [True] * 3 + [False]
    assert command("audit", points[0]["sweep_id"], "--json").lines[0]["verdict"] == "pass"
    sweep = oial_dist.load_run(points[0]["sweep_id"], store=shared_store)
    assert sweep.runs[1].win_rate == points[1]["win_rate"]
    assert sweep.plot().axes


def test_a_run_without_a_win_points_here_and_the_odds_use_the_answer(command, line):
    rules = ("rules=no_cascade", "rules.deck.ranks=5", "engine=auto")
    assert "oial rare rules=no_cascade rules.deck.ranks=5" in command("run", *rules, "games=9", "engine=reference").out
    assert "oial rare rules=no_cascade" in command("odds", *rules).out
    found = line("rare", *rules, "until.precision=0.2")
    for odds in line("odds", *rules), line("odds", found["run_id"]):
        assert (odds["win_interval"], odds["source"]["run_id"]) == (found["win_interval"], found["run_id"])
    assert "guided games" in command("odds", *rules).out
    assert "no reliable estimate for target=2" in command("odds", found["run_id"], "target=2").err


@pytest.mark.parametrize(
    ("ranks", "stop", "is_told"),
    [(6, "until.precision=0.1", True), (2, "until.precision=0.1", False), (6, "until.wins=400", False)],
)
def test_a_run_says_so_if_this_would_reach_its_precision_far_sooner(ranks, stop, is_told, command, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Session, "fill", interrupt)
    told = command("run", "rules=no_cascade", f"rules.deck.ranks={ranks}", stop, "games=1e14").err
    assert (f"`oial rare rules=no_cascade rules.deck.ranks={ranks} until.precision=10%`" in told) == is_told


def test_an_audit_finds_replicates_that_are_not_what_they_claim(line, command, shared_store):
    variant = parse_variant({"cascade": "none", "deck": {"ranks": 3}})
    ours, theirs = (Splitting.of(variant, seed, [1]) for seed in (2, 3))
    forged = ours.decode(Span(0, 64), theirs.encode(play([theirs], Span(0, 64))[0]))
    with Store(str(shared_store), print).writer() as writer:
        writer.add([Piece(forged, "scalar", "", "", 1.0)])
    found = line("rare", *SMALL, "seed=2")
    assert command("audit", found["run_id"], "--json").lines[0]["checks"]["replay"] == "fail"


def test_python_has_the_same_answer(line, shared_store):
    options = {"store": shared_store, "cluster": "inline", "progress": False}
    found = oial_dist.rare({"game": "until_miss", "deck": {"ranks": 1}}, ladder=True, **options)
    assert_near(found.win_rate, found.win_interval, 1 / factorial(4))
    assert found.checksum == line(*shlex.split(found.command)[1:], "engine=auto")["checksum"]
    assert found.to_pandas()["score"].tolist() == [4, 2, 1, 0]
    assert oial_dist.play_deck(found.deal, found.to_dict()["rules"]).score == 4
    assert "image/png" in oial_dist.load_run(found.run_id, store=shared_store)._repr_html_()


def test_an_estimate_that_is_not_yet_reliable_is_drawn_as_a_question_mark(line, shared_store):
    found = line("rare", *SMALL, "rules.reach=[1]", "games=1e4")
    (axes,) = oial_dist.load_run(found["run_id"], store=shared_store).plot().axes
    assert not found["reliable"] and [drawn.get_marker() for drawn in axes.lines] == ["$?$"]
