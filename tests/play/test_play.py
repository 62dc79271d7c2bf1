import hashlib
import io
import re
import shutil
import subprocess
import sys
from functools import cache

import pexpect
import pytest

from oial_dist import config
from oial_dist.cards import Card, Deck
from oial_dist.games.accordion import Accordion
from oial_dist.games.matching import UntilMiss
from oial_dist.play.ending import Rarity, rarity
from oial_dist.play.interactive import InteractiveGame, SealedDeal
from tests.support.command import oial

presets = cache(config.presets)
# After the last card there is a choice: the near pile wins, and the far one leaves two piles.
CHOICE = "KH 2D 4H 2H"


@pytest.fixture
def play(tmp_path, monkeypatch):
    def with_keys(keys, *words, cards=None):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys)))
        if cards:
            sealed = SealedDeal(tuple(map(Card.named, cards.split())), "salt")
            monkeypatch.setattr(SealedDeal, "draw", lambda _variant: sealed)
        return oial("play", "rules.deck.ranks=1", *words, f"store={tmp_path}/store")

    return with_keys


def spawn(tmp_path):
    words = ["-m", "oial_dist", "play", "rules.deck.ranks=5"]
    child = pexpect.spawn(sys.executable, words, cwd=tmp_path, encoding="utf-8", timeout=120)
    child.delaybeforesend = None
    child.expect("[0-9a-f]{64}")
    return child, child.after


def revealed(child):
    child.expect(r"printf %s '([0-9a-f]{32} [^']+)' \| sha256sum")
    command, secret = child.after, child.match[1]
    child.expect(pexpect.EOF)
    child.close()
    return command, secret


def test_a_game_through_a_terminal_keeps_its_commitment(tmp_path):
    child, commitment = spawn(tmp_path)
    child.logfile_read = screen = io.StringIO()
    while (prompt := child.expect([r"Enter (deals|puts)[^>]*>", r"choose 1 to[^>]*>", "hindsight"])) < 2:
        child.sendline("2" if prompt else "")
    command, secret = revealed(child)
    assert child.exitstatus == 0
    assert hashlib.sha256(secret.encode()).hexdigest() == commitment
    if shutil.which("sha256sum"):
        assert subprocess.check_output(command, shell=True, text=True).split()[0] == commitment
    plain = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", screen.getvalue()).translate(str.maketrans("♣♦♥♠", "CDHS"))
    assert re.findall(r"deal (\w\w)\b", plain) == secret.split()[1:]
    assert sorted(secret.split()[1:]) == sorted(map(str, Deck(ranks=5).cards))


def test_ctrl_c_still_reveals_the_deck(tmp_path):
    child, commitment = spawn(tmp_path)
    child.expect(">")
    child.sendintr()
    assert hashlib.sha256(revealed(child)[1].encode()).hexdigest() == commitment
    assert child.exitstatus == 130
    assert "Traceback" not in child.before


@pytest.mark.parametrize("keys", [b"", b"\nq\n", b"\xff\x1b[A\n99\n-1\nu\n"])
def test_wrong_keys_quitting_and_the_end_of_input_are_calm(play, tmp_path, keys):
    outcome = play(keys)
    assert (outcome.status, outcome.err) == (0, "")
    assert "left unfinished" in outcome.out
    assert "sha256sum" in outcome.out
    assert not (tmp_path / "store/played").exists()


def test_bests_are_kept_and_aids_are_marked(play):
    def ending(keys):
        (line,) = play(b"\n" * 4 + keys, "--json", cards=CHOICE).lines
        return line["score"], line["aids"], [(best["score"], best["aids"], best["is_new"]) for best in line["bests"]]

    assert ending(b"\n2\n\n") == (2, [], [(2, [], True)])
    assert ending(b"2\nu\n1\nf\n") == (1, ["undo"], [(1, ["undo"], True), (2, [], False)])
    assert ending(b"h\n2\n\n") == (2, ["hint"], [(1, ["undo"], False), (2, [], False)])
    assert ending(b"f\n") == (1, [], [(1, [], True)])


def test_the_end_tells_the_hint_the_rarity_and_hindsight(play):
    shown = play(b"\n" * 4 + b"h\n2\n\n", cards=CHOICE).out
    assert "Hint: 1, 2♥ on 4♥ 1 back\n      It leads to 2H, where the chance of 1 pile is 100%, against 0%" in shown
    assert re.search(r"score +2 piles with hints\nrarity +about 100% .*\nhindsight +1 pile\n", shown)


@pytest.mark.parametrize("rules", ["until_miss", "all_pairs", "original_current"])
def test_games_without_choices_are_turned_over_to_the_end(play, rules):
    (line,) = play(b"\nu\nh\n" + b"\n" * 4, f"rules={rules}", "--json").lines
    variant = config.load([f"rules={rules}", "rules.deck.ranks=1"]).variant
    assert line["score"] == variant.play(list(map(Card.named, line["cards"]))).score


def test_a_seed_is_refused(play):
    assert play(b"", "seed=7").status == 2


def test_finishing_plays_as_the_rules_do():
    for name, variant in presets().items():
        if not (variant.random_choice or variant.origin or variant.deals_first):
            cards = variant.deal(0, 1)
            game = InteractiveGame(variant, cards)
            game.finish()
            played = variant.play(cards)
            assert game.score == played.score, name
            assert tuple(game.steps) == played.steps, name


def fewest_by_hand(game):
    """Every choice in turn, with undo."""
    if game.is_over:
        return game.score
    scores = []
    for move in game.choices or [None]:
        game.make(move) if move else game.deal()
        scores.append(fewest_by_hand(game))
        game.undo()
    return min(scores)


@pytest.mark.parametrize("fields", [{}, {"cascade": "none"}, {"moves": "top_card"}])
def test_hindsight_is_the_best_that_a_person_could_do(fields):
    variant = Accordion(deck=Deck(2, 3), **fields)
    for index in range(15):
        cards = variant.deal(0, index)
        assert variant.hindsight(cards)[:2] == (fewest_by_hand(InteractiveGame(variant, cards)), True)


def test_rarity_is_exact_where_a_law_is_known():
    assert rarity(UntilMiss(), 2, 0) == Rarity(1 / (52 * 51), None)
