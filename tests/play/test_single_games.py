"""`oial deals`, `oial score`, `oial replay` and `play_deck`."""

import io
import sys
from contextlib import redirect_stdout

import pytest

import oial_dist
from oial_dist.cli.main import main
from oial_dist.games.accordion import Accordion
from oial_dist.games.matching import AllPairs
from oial_dist.games.playing import score_span
from oial_dist.series import Sampled, Span, play
from tests.support.command import oial
from tests.support.shared import ROOT, UVA127, needs_uva127


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def piped(monkeypatch):
    return lambda text: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_few_deals_and_many_are_the_same_deals():
    many = oial("deals", "--first", 2**32 - 5, "--count", "3k", "seed=7").out.splitlines()
    assert len(set(many)) == 3000
    assert oial("deals", "--first", 2**32, "--count", 2, "seed=7").out.splitlines() == many[5:7]


@pytest.mark.parametrize("flags", [[], ["--json"]])
@pytest.mark.parametrize(("rules", "variant"), [("coin_flip", Accordion(prefer="random")), ("all_pairs", AllPairs())])
def test_printed_deals_score_as_they_do_in_a_run(piped, flags, rules, variant):
    piped(oial("deals", "--count", 20, f"rules={rules}", "seed=3", *flags).out)
    scores = [line["score"] for line in oial("score", "-", "--json", f"rules={rules}", "seed=3").lines]
    assert scores == score_span(variant, 3, Span(0, 20), "scalar").tolist()


@pytest.mark.parametrize(
    "rules",
    [
        ["rules=uva127"],
        ["rules=coin_flip"],
        ["rules.moves=under", "rules.deck.jokers=2"],
        ["rules=one_handed"],
    ],
    ids=" ".join,
)
def test_a_long_file_ends_as_it_does_in_plain_python(tmp_path, rules):
    rules = [*rules, "rules.deck.ranks=4", "seed=3"]
    dealing = [word for word in rules if word != "rules.moves=under"]
    (tmp_path / "decks.txt").write_text(oial("deals", "--count", 2010, *dealing).out)
    compiled, plain = (oial("score", "decks.txt", f"engine={engine}", *rules).out for engine in ("auto", "reference"))
    assert compiled.splitlines() == plain.splitlines()
    assert compiled.count("\n") == 2010


def test_a_long_file_is_not_scored_by_a_kernel_that_miscounts_the_piles(tmp_path, monkeypatch):
    kernels = type(Accordion().kernels)
    sound = kernels.endings
    monkeypatch.setattr(kernels, "endings", lambda *given: [one._replace(piles=(52,)) for one in sound(*given)])
    (tmp_path / "decks.txt").write_text(oial("deals", "--count", 1000).out)
    outcome = oial("score", "decks.txt")
    assert (outcome.status, outcome.out) == (1, "")


def test_play_deck_reads_a_users_file_again_and_draws_a_new_random_seed(tmp_path):
    scores = []
    for reach in ("[1, 3]", "[1]"):
        (tmp_path / "ours.yaml").write_text(f"reach: {reach}")
        scores.append(oial_dist.play_deck("KS 5D 7C AS", "ours.yaml", partial=True).score)
    assert scores == [3, 4]
    assert oial_dist.play_deck(0, seed="random").cards != oial_dist.play_deck(0, seed="random").cards


def test_a_winning_index_replays_to_one_pile_and_its_deck_scores_one(piped):
    best = play([Sampled(Accordion(), 5)], Span(0, 20_000), "scalar")[0].best[0]
    shown = oial("replay", best.game, "seed=5").out.splitlines()
    assert shown[-1] == "1 pile remaining: 52"
    assert (sum("deal" in line for line in shown), sum(" back" in line for line in shown)) == (52, 51)
    piped(shown[1])
    assert oial("score", "-").out == "1 pile remaining: 52\n"


def test_a_replay_reads_like_the_table(piped):
    piped("QC\nKS 5D 7C AS")
    assert oial("replay", "-", "--partial", "--deck", 2).out.splitlines()[-4:] == [
        "   4  deal A♠             K♠ 5♦ 7♣ A♠",
        "      A♠ on K♠ 3 back     A♠ 5♦ 7♣",
        "",
        "3 piles remaining: 2 1 1",
    ]


def test_suits_are_letters_where_symbols_cannot_be_printed():
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "ascii")) as out:
        main(["replay", "0"])
    assert b"deal 4S" in out.buffer.getvalue()


@pytest.mark.parametrize(
    ("rules", "name", "start"),
    [("uva127", "a.png", b"\x89PNG"), ("original_published", "a.pdf", b"%PDF"), ("all_pairs", "a.SVG", b"<?xml")],
)
def test_a_game_is_saved_as_a_picture(tmp_path, rules, name, start):
    assert oial("replay", 1, f"rules={rules}", "rules.deck.ranks=3", "--picture", name).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_drawn_seed_is_told():
    outcome = oial("deals", "seed=random")
    assert oial("deals", outcome.err.strip()).out == outcome.out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["deals", "--count", "0"], "--count=0"),
        (["deals", "--first", 2**63, "--count", "2"], "2^63"),
        (["replay", "-1"], "INDEX=-1"),
        (["replay", "1.5"], "INDEX=1.5"),
        (["replay", "5", "--deck", "2"], "go with a file"),
        (["replay", "5", "--picture", "a.doc"], ".png, .svg or .pdf"),
        (["replay", "5", "rules.deck.ranks=1", "--picture", "no/folder.png"], "no such file"),
        (["replay", "-", "--deck", "2", "--partial"], "holds 1 deal"),
        (["score", "-"], "standard input, line 1: 2 cards instead of 52"),
        (["score", "-", "--partial", "rules=all_pairs"], "two whole decks"),
        (["score", "nothing.txt"], "no such file"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(piped, tmp_path, words, message):
    piped("AS KD")
    outcome = oial(*words)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
    assert not list(tmp_path.iterdir())


def test_play_deck_takes_text_a_list_or_an_index():
    game = oial_dist.play_deck(["King of Spades", "5♦", "7c", "AS"], partial=True)
    assert (game.score, game.piles, str(game)) == (3, [2, 1, 1], "3 piles remaining: 2 1 1")
    assert game.to_dict()["moves"] == [{"dealt": 4, "source": 3, "target": 0}]
    assert oial_dist.play_deck("KS 5D 7C AS", {"reach": [1]}, partial=True).score == 4
    dealt = oial_dist.play_deck(9, "greedy", seed=2)
    assert oial_dist.play_deck(dealt.cards, "greedy").piles == dealt.piles
    with pytest.raises(oial_dist.InputError, match="more than one deal"):
        oial_dist.play_deck(dealt.cards * 2)


def test_hindsight_replays_a_deal_with_a_vast_number_of_futures():
    game = oial_dist.play_deck(1047, "hindsight")
    assert (game.piles, len(game.to_dict()["moves"])) == ([52], 51)


@pytest.mark.extended
@needs_uva127
@pytest.mark.parametrize("name", ["official_sample", "udebug100"])
def test_uva_127_is_answered_exactly(name):
    assert oial("score", UVA127 / f"{name}.in", "rules=uva127").out == (UVA127 / f"{name}.out").read_text()


@pytest.mark.extended
def test_decks_as_people_write_them():
    outcomes = {file.name: oial("score", file) for file in (ROOT / "tests/readers/files/decks").iterdir()}
    assert "line 2: QH appears twice and QD is missing" in outcomes.pop("bad_duplicate.txt").err
    assert "51 cards instead of 52: 3S is missing" in outcomes.pop("bad_short.txt").err
    assert "bare numbers do not say which card is which" in outcomes.pop("bad_numbers.txt").err
    assert {outcome.out for outcome in outcomes.values()} == {
        "1 pile remaining: 52\n7 piles remaining: 30 7 10 1 2 1 1\n"
    }
