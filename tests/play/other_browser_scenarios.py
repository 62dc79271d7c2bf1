"""The game and a report in Firefox and WebKit. test_other_browsers.py runs these where there is no network."""

from itertools import pairwise

import pytest

from oial_dist.games import CLASSIC
from tests.support import webdriver
from tests.support.browser import MARKUP
from tests.support.command import oial
from tests.support.reports import RUN, SWEEP, add_sweep, released_store, write_report
from tests.support.webdriver import ENTER, ESCAPE

FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    with getattr(webdriver, request.param)(tmp_path_factory.mktemp("home")) as started:
        yield started


def pile(place):
    return f"#cards .pile:nth-child({place + 1})"


def test_short_a_game_is_dragged_reloaded_and_won(browser, tmp_path):
    assert oial("play", "369", "games=100", "--output", tmp_path / "game.html").status == 0
    browser.send("Navigate", url=(tmp_path / "game.html").as_uri())
    assert browser.text("#lesson-heading") == "Deal into a row"
    browser.type(ESCAPE + ENTER * 3)
    browser.click(pile(2), drop_on=pile(1))
    assert browser.count("#cards .card") == 2
    commitment = browser.text("#commitment")
    browser.send("Refresh")
    assert browser.count("#cards .card") == 2
    assert browser.text("#commitment") == commitment
    is_at_choice = False
    for before, step in pairwise(CLASSIC.play(CLASSIC.deal(0, 369)).steps):
        was_at_choice, is_at_choice = is_at_choice, len(moves := CLASSIC.legal_moves(before)) > 1
        if is_at_choice:
            browser.type("n" * (not was_at_choice) + str(moves.index(step.move) + 1))
    browser.type("n")
    assert browser.text("#score") == "1 pile. You won!"
    assert browser.evaluate(FITS)


def test_a_report_draws_calculates_pages_and_steps(browser, tmp_path):
    store = released_store(tmp_path)
    large = add_sweep(store, "rffffffffffff", (5, 3, 3))
    browser.send("Navigate", url=write_report(store, RUN, SWEEP, large, "--title", MARKUP).as_uri())
    assert browser.text("h1") == MARKUP
    browser.evaluate("dispatchEvent(new Event('beforeprint')) && dispatchEvent(new Event('afterprint'))")
    assert browser.count(".plot") > 3
    assert not browser.count(".panels > :empty")
    browser.click(f"#{RUN} .plot .bar")
    assert "18,309 games" in browser.text(f"#{RUN} .tip")
    assert browser.text(".tiles p:nth-child(2) b") in oial("odds", RUN, f"store={store.location}").out.split()
    browser.click(f"#{large} summary")
    browser.click(f"#{large} .pager button:last-child")
    assert browser.text(f"#{large} output") == "Rows 21 to 40 of 45"
    browser.click("#steppers [value='9999']")
    assert browser.text("#move") == "The game ends with 1 pile."
    assert browser.evaluate(FITS)
