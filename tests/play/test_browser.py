"""The game's page in a real browser, opened as a file with the network off."""

import hashlib
import re
from itertools import count, pairwise

import pytest

from oial_dist import config
from oial_dist.cards import Card
from oial_dist.games import CLASSIC
from tests.support.browser import MARKUP, SCREENS, fits
from tests.support.command import oial

pytestmark = pytest.mark.extended


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    file = tmp_path_factory.mktemp("page") / "game.html"
    assert oial("play", "games=5000", "--output", file).status == 0
    return file


@pytest.fixture
def visit(open_page, written):
    """Opens the game, and skips its lessons."""

    def opened(screen="desktop", file=written, motion="reduce"):
        page = open_page(screen, file, motion)
        assert page.is_visible("#lesson")
        page.keyboard.press("Escape")
        return page

    return opened


def choose_deal(page, index, seed=0):
    page.click("#choose")
    page.get_by_label("Seed").fill(str(seed))
    page.get_by_label("Game number").fill(str(index))
    page.keyboard.press("Enter")


def tops(page):
    return page.locator("#cards .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")


def named(card):
    rank = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}.get(str(card)[0], str(card)[0])
    return f"{rank} of {['clubs', 'diamonds', 'hearts', 'spades'][card.suit]}"


def revealed(page, commitment):
    secret = re.fullmatch(r"printf %s '([0-9a-f]{32} [^']+)' \| sha256sum", page.text_content("#check"))[1]
    assert hashlib.sha256(secret.encode()).hexdigest() == commitment
    return tuple(map(Card.named, secret.split()[1:]))


def finish(page, keys):
    """Type these keys over and over. Those that mean nothing at the moment are ignored."""
    while not page.is_visible("#result"):
        page.keyboard.type(keys * 3)


@pytest.mark.parametrize("screen", SCREENS)
def test_game_369_is_won_by_clicking_and_the_best_survives_a_reload(visit, screen):
    page, cards = visit(screen), CLASSIC.deal(0, 369)
    press = page.tap if screen == "phone" else page.click
    choose_deal(page, 369)
    commitment = page.text_content("#commitment")
    is_at_choice = False
    for before, step in pairwise(CLASSIC.play(cards).steps):
        if len(moves := CLASSIC.legal_moves(before)) < 2:
            is_at_choice = False
            continue
        if not is_at_choice:
            press("#deal-on")
        assert tops(page) == [named(pile[-1]) for pile in before.row]
        assert page.locator("#cards .movable").count() == len({move.source for move in moves}) and fits(page)
        press(f"#cards .pile >> nth={step.move.source}")
        if sum(move.source == step.move.source for move in moves) > 1:
            press(f"#cards .pile >> nth={step.move.target}")
        is_at_choice = True
    assert page.text_content("#check") == ""
    press("#deal-on")
    assert (page.inner_text("#score"), page.inner_text("#cards .size")) == ("1 pile. You won!", "52")
    assert re.fullmatch(r"About 1 in [\d,]+ of all games end with 1 pile\.", page.inner_text("#rarity"))
    assert revealed(page, commitment) == cards

    page.reload()
    assert not page.is_visible("#lesson")
    assert re.match(r"1 pile with a chosen deal, .*\s+1 game in", page.inner_text("#bests"))


@pytest.mark.parametrize("screen", SCREENS)
def test_a_round_of_each_matching_game_keeps_its_commitment(visit, screen):
    page = visit(screen)
    for preset, title in (("until_miss", "Pairs until a miss"), ("all_pairs", "All the pairs")):
        variant = config.load([f"rules={preset}"]).variant
        page.select_option("#game", label=title)
        page.get_by_role("button", name="Skip").click()
        commitment = page.text_content("#commitment")
        page.click("#deal")
        first = tops(page)[:2]
        if page.is_visible("#deal-on"):
            page.click("#deal-on")
        cards = revealed(page, commitment)
        assert sorted(cards[:52]) == sorted(cards[52:]) == list(variant.deck.cards) and cards[:52] != cards[52:]
        assert first == [named(cards[0]), named(cards[52])]
        assert page.inner_text("#score").startswith(f"{variant.score(cards)} pair")
        assert "1 in 52! = 8.07 × 10⁶⁷" in page.inner_text("#ladder") and "unaided" in page.inner_text("#bests")

        page.click("#again")
        assert page.text_content("#commitment") != commitment
        choose_deal(page, next(index for index in count() if variant.score(variant.deal(5, index)) == 1), seed=5)
        page.click("#deal-on")
        assert page.inner_text("#ladder [aria-current] th") == "1 pair" and fits(page)


def test_the_keyboard_deals_moves_and_undoes(visit):
    page = visit(motion="no-preference")
    choose_deal(page, 369)
    for _ in range(4):
        page.keyboard.press("Enter")  # The focus goes from Deal to the only move, and back.
    assert tops(page) == ["king of diamonds", "jack of clubs"]
    page.keyboard.press("u")
    assert len(tops(page)) == 3
    page.keyboard.press("n")
    page.wait_for_selector("#cards [aria-label='7 of diamonds']")
    page.keyboard.press("u")  # It stops the dealing, and takes all of it back.
    assert tops(page) == ["king of diamonds", "queen of clubs", "jack of clubs"]


def test_a_move_is_made_by_its_target_or_by_a_drag_and_no_game_is_lost_unasked(visit):
    page = visit()
    choose_deal(page, 369)
    page.keyboard.type("ddd")
    three, commitment = tops(page), page.text_content("#commitment")
    page.click("#cards .target")
    assert tops(page) == three[::2]
    page.keyboard.press("u")
    page.drag_and_drop("#cards .movable", "#cards .pile >> nth=0")
    assert tops(page) == three
    page.drag_and_drop("#cards .movable", "#cards .target")
    assert tops(page) == three[::2]

    page.click("#shuffle")
    page.keyboard.press("Enter")
    page.focus("#game")
    page.select_option("#game", label="Within three (Once In A Lifetime)")
    assert page.inner_text("#lesson-heading") == "Jump 2 back"
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    other = tops(page)
    assert len(other) == 1
    page.reload()
    assert tops(page) == other
    page.select_option("#game", index=0)
    assert (tops(page), page.text_content("#commitment")) == (three[::2], commitment)
    assert page.text_content("#check") == ""
    page.keyboard.press("u")
    assert tops(page) == three
    page.click("#shuffle")
    page.click("#give-up")
    assert not tops(page)
    assert revealed(page, commitment) == CLASSIC.deal(0, 369)


@pytest.mark.lengthy
def test_every_hint_wins_game_369_and_the_best_unaided_game_stands_beside_it(visit):
    page = visit()
    choose_deal(page, 369)
    page.keyboard.type("du")
    finish(page, "nh\n")
    assert page.inner_text("#bests").startswith("1 pile with a chosen deal, undo and hints")
    page.keyboard.press("p")
    finish(page, "n2")
    score = page.inner_text("#score").partition(".")[0]
    assert f"{score} unaided" in page.inner_text("#bests") and "2 games" in page.inner_text("#bests")


def test_the_lessons_lead_to_the_game_and_a_bad_number_is_explained(visit):
    page = visit("phone")
    page.get_by_role("button", name="How to play").tap()
    headings = []
    while page.is_visible("#lesson"):
        headings.append(page.inner_text("#lesson-heading"))
        assert page.locator("#example .card").count()
        page.tap("#lesson-next")
    assert headings == ["Deal into a row", "Match a neighbour", "Jump 3 back", "Gather them all"]
    choose_deal(page, 2**63 + 1)
    assert page.inner_text("#refusal") == f"Game number: give a whole number from 0 to {2**63:,}."


def test_a_name_stays_text_and_a_browser_that_keeps_nothing_still_plays(visit, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/mine.yaml").write_text("name: '{}'\ndeck: {{ranks: 2}}\n".format(MARKUP.replace("'", "''")))
    words = ["3", "seed=9", "rules=mine", "games=10", "--config-dir", tmp_path, "--output", tmp_path / "mine.html"]
    assert oial("play", *words).status == 0
    page = visit("phone", tmp_path / "mine.html")
    page.evaluate("() => { Storage.prototype.getItem = Storage.prototype.setItem = () => { throw Error('denied') } }")
    assert MARKUP in page.text_content("#game option") and not page.locator("img").count() and fits(page)
    assert page.inner_text("#deal-name") == "Game 3 of seed 9"
    finish(page, "n1")
    assert "1 game in" in page.inner_text("#bests")
