import hashlib
import io
import os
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
from oial_dist.games.accordion.search import few_piles
from oial_dist.games.matching import UntilMiss
from oial_dist.play.interactive import InteractiveGame, SealedDeal
from oial_dist.play.rarity import Chances, Luckiest, Rarity, chances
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
    words, environment = ["-m", "oial_dist", "play", "rules.deck.ranks=5"], os.environ | {"TERM": "xterm"}
    child = pexpect.spawn(sys.executable, words, cwd=tmp_path, env=environment, encoding="utf-8", timeout=120)
    child.delaybeforesend = None
    child.expect("[0-9a-f]{64}")
    return child, child.after


def revealed(child):
    child.expect(r"printf %s '([0-9a-f]{32} [^']+)' \| sha256sum")
    return child.after, child.match[1]


def exit_status(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_a_game_through_a_terminal_keeps_its_commitment(tmp_path):
    child, commitment = spawn(tmp_path)
    boards = []
    while (prompt := child.expect([r"Enter (deals|puts)[^>]*>", r"choose 1 to[^>]*>", "The salt"])) < 2:
        _, cleared, board = child.before.rpartition("\x1b[2J")
        assert cleared and commitment in board
        boards.append(re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", board).translate(str.maketrans("♣♦♥♠", "CDHS")))
        child.sendline("2" if prompt else "")
    command, secret = revealed(child)
    assert hashlib.sha256(secret.encode()).hexdigest() == commitment
    if shutil.which("sha256sum"):
        assert subprocess.check_output(command, shell=True, text=True).split()[0] == commitment
    newest = {}
    for board in boards[1:]:
        dealt, sizes = int(re.search(r"card (\d+) of 20", board)[1]), re.findall(r"^[ \d]+(?=\r$)", board, re.M)
        newest.setdefault(dealt, re.findall(r"[│┃] (\w\w) ", board)[-1])
        assert sum(map(int, " ".join(sizes).split())) == dealt
    # No board follows a last card that has no move.
    assert list(newest.values()) in (secret.split()[1:], secret.split()[1:-1])
    assert sorted(secret.split()[1:]) == sorted(map(str, Deck(ranks=5).cards))

    def again(answer):
        child.expect("Play again")
        child.sendline(answer)
        child.expect("Enter deals")
        child.sendline("f")
        return revealed(child)[1].split()

    (salt, *same), (_, *fresh) = again("s"), again("y")
    assert salt not in secret and same == secret.split()[1:] != fresh
    child.expect(r"3\s+games\s+under\s+these\s+rules")
    child.sendline("")
    assert exit_status(child) == 0


def test_ctrl_c_still_reveals_the_deck(tmp_path):
    child, commitment = spawn(tmp_path)
    child.expect(">")
    child.sendintr()
    assert hashlib.sha256(revealed(child)[1].encode()).hexdigest() == commitment
    assert exit_status(child) == 130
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
    assert re.search(r"its line +as you played until card 4, .*\n +card 4 +2♥ on 4♥ 1 back\n", shown)


def test_a_numbered_game_is_the_replays_and_is_marked_among_the_bests(play):
    words = ["369", "seed=7", "rules=coin_flip", "rules.deck.ranks=1", "rules.deck.packs=4", "--json"]
    (played,), (replayed,) = play(b"f\n", *words).lines, oial("replay", *words).lines
    assert all(played[field] == replayed[field] for field in ("seed", "index", "cards", "score"))
    assert played["aids"] == ["chosen"]


def test_n_goes_on_to_the_next_choice_and_no_further(play):
    shown = play(b"n\nn\n", cards=CHOICE).out
    assert re.findall(r"(\w+ \w+).* > ", shown) == ["Enter deals", "choose 1", "choose 1"]


@pytest.mark.parametrize("rules", ["until_miss", "all_pairs"])
def test_a_matching_round_ends_with_its_ladder(play, rules):
    after_the_hashes = play(b"f\n", f"rules={rules}", "rules.deck.ranks=13").out.partition("sha256sum")[2]
    assert "52  1 in 52! = 8.07 × 10⁶⁷" in after_the_hashes
    assert ("2  1 in 2,652" if rules == "until_miss" else "1  63.2%") in after_the_hashes


@pytest.mark.parametrize("rules", ["until_miss", "all_pairs", "original_current"])
def test_games_without_choices_are_turned_over_to_the_end(play, rules):
    (line,) = play(b"\nu\nh\n" + b"\n" * 4, f"rules={rules}", "--json").lines
    variant = config.load([f"rules={rules}", "rules.deck.ranks=1"]).variant
    assert line["score"] == variant.play(list(map(Card.named, line["cards"]))).score


def test_a_seed_without_an_index_is_refused(play):
    assert play(b"", "seed=7").status == 2


def test_finishing_plays_as_the_rules_do():
    for name, variant in presets().items():
        if not (variant.random_choice or variant.function or variant.tableau.deals_first):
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


def score_of_line(variant, cards, moves):
    game = InteractiveGame(variant, cards)
    for move in moves:
        while not game.choices:
            game.deal()
        assert move in game.choices
        game.make(move)
    while not game.is_over:
        assert not game.choices
        game.deal()
    return game.score


@pytest.mark.parametrize("fields", [{}, {"cascade": "none"}, {"moves": "top_card"}])
def test_hindsight_is_the_best_that_a_person_could_do(fields):
    variant = Accordion(deck=Deck(2, 3), **fields)
    for index in range(15):
        cards = variant.deal(0, index)
        found = variant.hindsight(cards)
        assert (found.score, found.is_best) == (fewest_by_hand(InteractiveGame(variant, cards)), True)
        assert score_of_line(variant, cards, found.moves) == found.score


def test_hindsight_has_a_line_where_only_the_whole_search_finds_the_best(monkeypatch):
    monkeypatch.setattr("oial_dist.games.accordion.game._ROWS_FOLLOWED", 12)
    variant = Accordion(prefer="far")
    found = variant.hindsight(cards := variant.deal(0, 0))
    assert (
        found.is_best and found.score == presets()["hindsight"].kernels.score(cards) < few_piles(variant, cards, 12)[0]
    )
    assert score_of_line(variant, cards, found.moves) == found.score


def test_rarity_is_exact_where_a_law_is_known():
    assert chances(UntilMiss(), 0).rarity(2) == Rarity(1 / (52 * 51), None)
    assert chances(UntilMiss(), 0).in_words(0) == "98.1% of all games end with 0 pairs"


def test_sampled_odds_have_the_digits_that_their_games_earn():
    sample = Chances(Accordion(), {2: 7, 3: 300, 9: 99_693}, Luckiest(0, 2))
    assert [rung.odds for rung in sample.ladder()[:3]] == ["never seen", "1 in 10,000", "1 in 330"]
