"""toy_player.py chooses a move, and gets all the rest."""

from collections import Counter
from itertools import permutations

import pytest

from oial_dist import config
from oial_dist.cli.main import main
from tests.support.command import exported, oial

TOYS = ["toy_player"]
SMALL = "rules.deck.ranks=3 rules.deck.suits=2 rules.reach=[1,2]"
LEVELLER = f"{SMALL} rules.player=leveller"


def by_hand(cards):
    """The leveller's score, by code that shares nothing with the package."""

    def moves():
        pairs = ((source, source - distance) for source in range(len(row)) for distance in (1, 2))
        return [(a, b) for a, b in pairs if b >= 0 and (row[a].rank == row[b].rank or row[a].suit == row[b].suit)]

    row = []
    for card in cards:
        row.append(card)
        while moves():
            source, target = max(moves(), key=lambda move: row[move[1]].rank)
            row[target] = row.pop(source)
    return str(len(row))


def sample(games):
    variant = config.load(SMALL.split()).variant
    return Counter(by_hand(variant.deal(0, index)) for index in range(games))


def test_a_run_is_stored_resumed_listed_and_exported(lines):
    (first,), (second,) = (lines(f"run {LEVELLER} games={games}") for games in (256, 600))
    assert (second["histogram"], second["games_reused"]) == (sample(600), 256)
    assert [line["run_id"] for line in lines("runs rules.player=leveller")] == [first["run_id"], second["run_id"]]
    assert lines("runs rules.player=fixed") == []
    assert (exported()[1]["rules.player"], exported()[1]["checksum"]) == ("leveller", second["checksum"])


def test_it_is_swept_and_compared_with_other_players(lines):
    fixed, leveller = lines(f"run -m {SMALL} rules.player=fixed,leveller games=300 engine=scalar")
    assert fixed["histogram"] != leveller["histogram"] == sample(300)
    words = "classic", "classic player=leveller", *SMALL.split(), "games=300", "engine=scalar", "cluster=inline"
    (compared,) = oial("compare", "--json", *words).lines
    assert [side["checksum"] for side in compared["variants"]] == [fixed["checksum"], leveller["checksum"]]


def test_it_is_in_the_help(capsys):
    with pytest.raises(SystemExit):
        main(["run", "--help"])
    unwrapped = " ".join(capsys.readouterr().out.split())
    assert "who chooses the moves: fixed, greedy, expert, hindsight, open, leveller" in unwrapped


def test_an_exact_count_takes_no_shortcut_that_the_player_has_not_declared(lines):
    deck = config.load(SMALL.split()).variant.deck.cards
    every_deal = Counter(map(by_hand, permutations(deck)))
    assert every_deal != Counter([by_hand([deck[0], *rest]) for rest in permutations(deck[1:])] * len(deck))
    assert lines(f"exact {LEVELLER}")[0]["histogram"] == every_deal


def test_an_audit_passes_until_the_player_changes(toy, lines, monkeypatch):
    lines(f"run {LEVELLER} games=200")
    assert lines("audit --all --full")[0]["games_replayed"] == 200
    monkeypatch.setattr(toy.Leveller, "choose", lambda self, rules, turn: turn.moves[-1:])
    assert lines("audit --all --full", status=1)[0]["checks"]["replay"] == "fail"
