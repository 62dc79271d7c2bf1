"""A game in a file: how it is named, its fields, and what its key covers."""

import codecs
import json
import runpy
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.cards import Deck
from oial_dist.series import Sampled
from tests.functions.written import HEADER, RISES, histogram, printed, rises_by_game, write
from tests.support.command import oial

FALLS = "\n\n@game()\ndef falls(cards):\n    return sum(rise(a, b) < 0 for a, b in zip(cards, cards[1:]))\n"


def scores(*words):
    variant = config.load(words).variant
    return [variant.score(variant.deal(0, index)) for index in range(10)]


def key_of(text, *words):
    return Sampled(config.load([f"rules={write('game.py', text)}:rises", *words]).variant, 0).key


def test_one_of_several_games_is_named():
    write("two.py", RISES + FALLS)
    assert scores("rules=two.py:rises") == rises_by_game(10)
    assert scores("rules=two.py:falls") != rises_by_game(10)
    assert config.load(["rules=two.py:falls"]).label == "falls"


def test_cards_are_a_sequence_with_the_stated_ranks_and_suits():
    write("last.py", f"{HEADER}@game()\ndef last(cards):\n    return 10 * rank(cards[1:][-1]) + suit(cards[-1])\n")
    outcome = oial("score", "--partial", "--json", write("decks", "5H AC\n5H 2D\n5H TH\n5H KS\n"), "rules=last.py")
    assert [line["score"] for line in outcome.lines] == [10, 21, 102, 133]


def test_arguments_and_the_deck_are_fields_on_the_command_line_and_in_yaml():
    write("my games/rises.py", RISES)
    write("my games/steep.yaml", "game: rises.py\nstep: 3\nin_suit: true\ndeck: {ranks: 9, packs: 2}\n")
    write("mine/rules/steeper.yaml", "game: ../../my games/rises.py:rises\nstep: 4\n")
    expected = rises_by_game(10, deck=Deck(ranks=9, packs=2), step=3, in_suit=True)
    fields = ["rules.step=3", "rules.in_suit=true", "rules.deck.ranks=9", "rules.deck.packs=2"]
    assert scores("rules=my games/rises.py", *fields) == expected
    assert scores(*fields, "rules.game=my games/rises.py") == expected
    assert scores("rules=my games/steep.yaml") == expected
    assert scores("rules=my games/steep.yaml", "rules.step=1", "rules.in_suit=false") != expected
    assert config.load(["rules=steeper"], "mine").variant.arguments == (("step", 4), ("in_suit", False))


@pytest.mark.parametrize(
    ("default", "typed", "score"),
    [("None", "7", 7), ("[1, 3]", "[2,4,5]", 11), ("0.5", "2.25", 9), ("'red'", "black", 5), ("0", "-4", 4)],
)
def test_a_field_has_the_type_of_its_default(default, typed, score):
    body = "return {int: abs, list: sum, float: lambda x: int(4 * x), str: len}[type(value)](value)"
    write("typed.py", f"{HEADER}@game()\ndef typed(cards, *, value={default}):\n    {body}\n")
    assert set(scores("rules=typed.py", f"rules.value={typed}")) == {score}


@pytest.mark.extended
def test_a_sweep_over_fields_and_its_saved_configuration(command, shared_store, forget):
    write("rises.py", RISES)
    swept = command("run", "-m", "rules=rises.py", "rules.step=2,5", "rules.deck.ranks=7", "games=20", "--json")
    assert [line["histogram"] for line in swept.lines] == [
        histogram(rises_by_game(20, deck=Deck(ranks=7), step=step)) for step in (2, 5)
    ]
    Path("rises.py").unlink()
    forget("rises")
    again = command("run", f"rules={shared_store}/runs/{swept.lines[0]['sweep_id']}/config.yaml", "--json")
    assert again.status == 0, again.err
    assert [line["checksum"] for line in again.lines] == [line["checksum"] for line in swept.lines]


def test_a_named_sweep_may_mix_functions_and_presets():
    write("rises.py", RISES)
    write("mine/sweep/mixed.yaml", "points:\n  - rules=rises.py rules.step=2,3\n  - rules=classic\n")
    points = config.load_sweep(["sweep=mixed"], "mine").points
    assert [point.settings.label for point in points] == ["rises step=2", "rises step=3", "classic"]


def test_a_run_is_reproduced_by_its_command_and_without_its_file_by_what_was_kept(command, line, shared_store, forget):
    write("Gran's games/two games.py", RISES + FALLS)
    first = line("run", "rules=Gran's games/two games.py:rises", "rules.step=2", "games=20", "seed=11")
    assert first["histogram"] == histogram(rises_by_game(20, 11, step=2))
    forget("rises")
    shown = command("show", first["run_id"]).out
    assert line(*printed("run", shown))["checksum"] == first["checksum"]
    assert oial(*printed("replay", shown), "--json").lines[0]["score"] == first["best"][0]["score"]

    write("Gran's games/two games.py", RISES.replace(">= step", "> step"))
    changed = oial(*printed("replay", shown))
    assert changed.status == 2 and "has changed since" in changed.err
    folder = shared_store / "runs" / first["run_id"]
    for words in ([f"rules={folder}/config.yaml"], [f"rules={folder}/rises.py", "rules.step=2", "games=20", "seed=11"]):
        forget("rises")
        again = config.load(words)
        assert (again.variant.game, again.games, again.seed) == (first["rules"]["game"], 20, 11)
        assert scores(*words) == rises_by_game(10, step=2)


def test_a_neighbouring_file_is_part_of_the_game_and_is_kept():
    write("near/shared.py", "LEAST = 0\n")
    write("near/rises.py", RISES.replace("LEAST = 0", "from shared import LEAST"))
    first = config.load(["rules=near/rises.py"]).variant
    write("near/shared.py", "LEAST = 2\n")
    assert config.load(["rules=near/rises.py"]).variant.identity() != first.identity()
    assert scores("rules=near/rises.py") == [score + 2 for score in rises_by_game(10)]
    assert config.load([f"rules={write('kept.py', first.function.sources['rises.py'])}"]).variant == first


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("ROW = [0]\nSAME = ROW", "ROW[0] = rank(cards[0]); return SAME[0]"),
        ("ROWS = [[0]] * 2", "ROWS[0][0] = rank(cards[0]); return ROWS[1][0]"),
        ("ROW = [0]\ndef put(card, row=ROW): row[0] = rank(card)", "put(cards[0]); return ROW[0] + AIMS[0]"),
        ("from functools import cache\n@cache\ndef half(card): return rank(card) // 2", "return half(cards[0])"),
        ("from typing import NamedTuple\nclass Pile(NamedTuple): top: int", "return Pile(rank(cards[3])).top"),
        ("from collections import deque\nimport numpy as np", "return np.sum(deque(map(rank, cards), 3)) + aims[1]"),
        ("TESTS = {'rank': rank, 'suit': suit}", "return sum(test(cards.pop()) for test in TESTS.values())"),
        ("if __name__ == '__main__': 1 / 0", "return rank(cards[0]) > 6"),
    ],
)
def test_the_code_that_is_kept_scores_as_the_file_does(top, body):
    write("mine.py", f"{HEADER}AIMS = [1, 3]\n{top}\n@game()\ndef mine(cards, aims=AIMS):\n    {body}\n")
    mine, variant = runpy.run_path("mine.py")["mine"], config.load(["rules=mine.py"]).variant
    assert scores("rules=mine.py") == [mine([card.code for card in variant.deal(0, index)]) for index in range(10)]
    assert variant.function.is_intact


def test_the_key_is_pinned():
    assert key_of(RISES) == "10a488899590cb1c6055b819"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LEAST = 0", "LEAST = 1"),
        ("rank(other) - rank(one)", "rank(one) - rank(other)"),
        ("count += 1", "count += 2"),
        ("step=1", "step=2"),
        ("win=1", "win=1, higher_is_better=True"),
    ],
)
def test_the_key_covers_what_decides_a_score(old, new):
    assert key_of(RISES.replace(old, new)) != key_of(RISES)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("count += 1", "count += 1  # One more."),
        (
            "    count = LEAST\n",
            '    """Count the rises."""\n\n    # From here.\n    count = (\n        LEAST\n    )\n',
        ),
        ("def rise(one, other):", "def rise(one: int,other: int)->int :"),
        ("    ", "\t"),
        ('win=1, unit="rises"', "unit='steps', win=2"),
    ],
)
def test_the_key_leaves_out_comments_and_layout(old, new):
    assert old in RISES
    assert key_of(RISES.replace(old, new)) == key_of(RISES)


def test_the_key_covers_the_fields_but_not_how_they_are_typed():
    assert key_of(RISES, "rules.step=1", "rules.in_suit=no") == key_of(RISES)
    assert len({key_of(RISES, *words) for words in ([], ["rules.step=2"], ["rules.deck.jokers=1"])}) == 3


COMMENTED = RISES.replace("    count = LEAST", "    # Règle de Mémé, née à Besançon.\n    count = LEAST")


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + COMMENTED.encode(),
        COMMENTED.replace("\n", "\r\n").encode("utf-16"),
        COMMENTED.replace("\n", "\r").encode(),
        COMMENTED.encode("latin-1"),
        f"# coding: latin-1\n{COMMENTED}".encode("latin-1"),
        COMMENTED.replace("    ", "\u00a0" * 4).rstrip().encode(),
    ],
    ids=["bom", "notepad", "cr", "latin-1", "declared", "from a web page"],
)
def test_a_file_may_be_saved_as_editors_do(content):
    Path("saved.py").write_bytes(content)
    (line,) = oial("run", "rules=saved.py", "--cfg", "job", "--json").lines
    assert line["rules"]["game"] == config.load([f"rules={write('a.py', RISES)}"]).variant.game
    assert "Mémé, née à Besançon" in json.dumps(line, ensure_ascii=False)
