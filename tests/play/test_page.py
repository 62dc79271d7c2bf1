"""`oial play --output`: what is written and refused, and the page's JavaScript held to our Python under Node."""

import hashlib
import json
import re
import shlex
import shutil
import subprocess
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.cards import JOKER
from oial_dist.games import parse_variant
from oial_dist.games.choices import GameOfChoices
from oial_dist.games.steps import Step
from oial_dist.play.browser import page as browser_page
from oial_dist.play.rarity import Chances, Luckiest
from tests.support.command import oial

presets = cache(config.presets)
PLAYER = Path(__file__).with_name("page_player.js")
# The presets whose own player has habits, as the page's hints do. The others' choices are followed move by move.
HABITS = "classic far_first rightmost no_cascade adjacent_only within_three skidoo suit_only piquet two_packs"
VERIFIED = [f"rules={name}" for name in [*HABITS.split(), "until_miss", "all_pairs"]] + [
    "rules.match=rank rules.deck.ranks=5 rules.deck.suits=3 rules.deck.packs=4 rules.reach=[1,2,3,4,5,6,7,8]",
    "rules.match=colour rules.deck.jokers=4 rules.reach=[2,5] rules.moves=under",
    "rules.match={1:rank_or_colour,3:suit} rules.moves=under rules.cascade=rightmost rules.prefer=far",
    "rules=all_pairs rules.deck.ranks=3 rules.deck.suits=2",
]
FOLLOWED = [f"rules={name}" for name in ("greedy", "expert", "hindsight", "open")]
RANDOM = [
    f"rules=coin_flip {words}" for words in ("", "rules.cascade=none", "rules.reach=[1,2,4,5,8] rules.deck.packs=2")
]
CLAIMED = VERIFIED + FOLLOWED + RANDOM


def data_of(page):
    return json.loads(re.search(r"^const DATA = (.*);</script>", page.read_text(encoding="utf-8"), re.M)[1])


def test_the_page_opens_on_what_was_asked_and_offers_each_other_game_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = ["9223372036854775807", "seed=18446744073709551615", "rules=far_first", "games=200"]
    (line,) = oial("play", *words, "--output", "game.html", "--json").lines
    assert line["menu"][:3] == ["far_first", "all_pairs", "until_miss"] and "classic" not in line["menu"]
    assert [entry.name for entry in tmp_path.iterdir()] == ["game.html"]
    data = data_of(tmp_path / "game.html")
    assert (data["index"], data["seed"]) == (str(2**63 - 1), str(2**64 - 1))
    first, variant = data["games"][0], config.load(words[1:]).variant
    assert variant.play(variant.deal(2**64 - 1, first["luckiest"]["index"])).score == first["luckiest"]["score"]
    for matching in data["games"][1:3]:
        ladder = {one["score"]: one["odds"] for one in matching["scores"] if one["odds"]}
        assert ladder[52] == "1 in 52! = 8.07 × 10⁶⁷" and sorted(ladder) == [*range(1, 51), 52]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("rules=uva127 --output game.html", "moves single cards"),
        ("rules=original_current --output game.html", "Python alone"),
        ("rules=clock --output game.html", "Python alone"),
        ("--output notes.txt", "end the name in .html"),
        ("games=1e9 --output game.html", "at most 10,000,000"),
        ("first --output game.html", "INDEX=first"),
    ],
)
def test_refusals_give_their_reason(refusal, words, reason):
    assert reason in refusal("play", *words.split())


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"reach": [2, 3], "moves": "under", "cascade": "none"},
        {"reach": [1, 2, 3, 4, 8], "match": "colour", "deck": {"jokers": 2}},
        {"deck": {"ranks": 1, "suits": 1}},
    ],
)
def test_the_lessons_show_only_legal_moves(fields):
    variant = parse_variant(fields)
    shown = [lesson for lesson in variant.browser_rules.lessons if lesson.move]
    assert all(one.move in variant.legal_moves(Step(len(one.row), None, one.row)) for one in shown)
    assert len(shown) == (2 if variant.deck.size > 1 else 0) + bool(variant.deck.jokers)


def test_a_house_rule_that_only_takes_a_move_away_has_something_new_to_teach():
    classic, adjacent = (parse_variant(fields).browser_rules.lessons for fields in ({}, {"reach": [1]}))
    (new,) = {one.words for one in adjacent} - {one.words for one in classic}
    assert "only 1 place back" in new


def test_the_lessons_show_the_rule_that_they_tell():
    variant = parse_variant({"match": "rank_or_colour", "deck": {"jokers": 4}})
    by_colour, by_rank, wild = (
        [one.row[place][-1] for place in one.move] for one in variant.browser_rules.lessons if one.move
    )
    assert len({card.rank for card in by_colour}) == len({card.suit for card in by_colour}) == 2
    assert len({card.rank for card in by_rank}) == 1
    assert [JOKER in cards for cards in (by_colour, by_rank, wild)] == [False, False, True]
    assert "One pair is enough to win." in parse_variant({"game": "all_pairs"}).browser_rules.lessons[1].words


@pytest.fixture(scope="module")
def variants():
    return [config.load(words.split()).variant for words in CLAIMED]


@pytest.fixture(scope="module")
def node(variants, tmp_path_factory):
    """The command that runs a page with all the claimed rules on its menu. Their odds do not matter here."""
    assert shutil.which("node"), "this test needs Node on PATH"
    page = tmp_path_factory.mktemp("page") / "game.html"
    page.write_bytes(browser_page.page([("", Chances(one, {1: 1}, Luckiest(0, 1))) for one in variants], 0, None))
    return ["node", str(PLAYER), str(page)]


def ask(node, task, lines):
    asked = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
    return subprocess.run([*node, task], input=asked, capture_output=True, text=True, check=True).stdout.splitlines()


@pytest.mark.extended
def test_every_preset_that_the_page_plays_is_checked_here(variants):
    assert all(one.why_not_in_browser or one in variants for one in presets(None).values())


@pytest.mark.extended
@pytest.mark.parametrize("words", VERIFIED)
def test_oial_verify_passes_the_javascript(line, node, words, monkeypatch):
    monkeypatch.setattr(config, "presets", presets)  # To read them anew takes longer than the verification.
    program = shlex.join([*node, "score", str(CLAIMED.index(words))])
    verified = line("verify", "--program", program, "--games", 100, *words.split())
    assert (verified["verdict"], verified["mismatches"]) == ("pass", 0) and verified["games"] > 100


@pytest.mark.extended
def test_piles_and_legal_moves_are_ours_at_every_step(node, variants):
    asked, expected = [], []
    for place, variant in enumerate(variants):
        if isinstance(variant, GameOfChoices):
            cards = variant.deal(1, place)
            steps = variant.play(cards).steps[1 if variant.tableau.deals_first else 0 :]
            asked.append({"place": place, "cards": list(map(str, cards)), "moves": [step.move for step in steps]})
            expected.append([[step.row, variant.legal_moves(step), step is steps[-1]] for step in steps])
    for theirs, ours in zip(ask(node, "follow", asked), expected, strict=True):
        assert json.loads(theirs) == [
            [[list(map(str, pile)) for pile in row], list(map(list, moves)), is_over] for row, moves, is_over in ours
        ]


@pytest.mark.extended
def test_the_hints_toss_the_coins_of_the_fixed_player(node, variants):
    games = [(CLAIMED.index(words), 7**seed, seed**5) for words in RANDOM for seed in range(8)]
    asked = [{"place": place, "seed": f"{seed}", "index": f"{index}"} for place, seed, index in games]
    for theirs, (place, *numbered) in zip(ask(node, "hints", asked), games, strict=True):
        steps = variants[place].play(variants[place].deal(*numbered), *numbered).steps
        assert json.loads(theirs) == [list(step.move) for step in steps if step.move]


@pytest.mark.extended
def test_numbered_deals_are_the_known_answers_and_ours(node, variants):
    known = json.loads((files("oial_dist.cards") / "known_answers.json").read_text())["deals"]
    asked = [one | {"deck": {"jokers": 0} | one["deck"], "decks": one["use"] + 1} for one in known]
    assert all(theirs.endswith(one["cards"]) for theirs, one in zip(ask(node, "deal", asked), known, strict=True))
    games = [(one, 3**place, 7**place) for place, one in enumerate(variants)]
    asked = [{"deck": asdict(one.deck), "decks": one.decks, "seed": f"{s}", "index": f"{i}"} for one, s, i in games]
    assert ask(node, "deal", asked) == [" ".join(map(str, one.deal(seed, index))) for one, seed, index in games]


@pytest.mark.extended
def test_oial_verify_passes_the_fresh_shuffle(line, node, tmp_path):
    asked = [{"deck": {"ranks": 3, "suits": 4, "packs": 1, "jokers": 0}, "decks": 1}] * 10_000
    (tmp_path / "decks.txt").write_text("\n".join(ask(node, "deal", asked)))
    assert line("verify", "--decks", tmp_path / "decks.txt", "rules.deck.ranks=3")["verdict"] == "pass"


@pytest.mark.extended
def test_the_pages_sha256_is_right_at_every_length(node):
    texts = [("4S KD 9S " * 80)[:length] for length in range(1, 700)]
    assert ask(node, "sha256", texts) == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
