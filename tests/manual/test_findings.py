"""The findings page says what the code gives today, as far as that is cheap to replay."""

import json
from string import Template

import pytest

from tests.support.command import oial
from tests.support.shared import ROOT

PAGE = (ROOT / "docs/findings.md").read_text(encoding="utf-8")
# The first cell of a line, and its rules. Each takes seconds, where the other lines take up to minutes.
SMALL_DECKS = {f"{4 * ranks} cards": f"rules.deck.ranks={ranks}" for ranks in range(2, 8)}
CHEAP_LINES = {
    **SMALL_DECKS,
    "1, 2": "rules.reach=[1,2]",
    "1, 8": "rules.reach=[1,8]",
    "`two_packs`": "rules=two_packs",
    "`royal_marriage`": "rules=royal_marriage",
    "`perpetual_motion rightmost_first=true`": "rules=perpetual_motion rules.rightmost_first=true",
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("findings")


@pytest.mark.extended
@pytest.mark.parametrize(
    "label", [pytest.param(label, marks=() if label in SMALL_DECKS else pytest.mark.lengthy) for label in CHEAP_LINES]
)
def test_a_line_has_the_wins_and_the_checksum_of_its_games(label, store):
    (line,) = [line for line in PAGE.splitlines() if line.startswith(f"| {label} |")]
    _, games, wins, *_, checksum = (cell.strip(" `").replace(",", "") for cell in line.strip("|").split("|"))
    rules = CHEAP_LINES[label].split()
    (run,) = oial("run", *rules, f"games={games}", "cluster=inline", f"store={store}", "--json").lines
    assert (run["wins"], run["checksum"]) == (int(wins), checksum)


def test_the_winning_deal_is_the_game_that_it_is_said_to_be():
    section = PAGE.partition("## A winning deal")[2]
    index, cards = section.split()[1], section.split("```")[1].removeprefix("text").split()
    (game,) = oial("replay", index, "--json").lines
    assert (game["cards"], game["score"]) == (cards, 1)


def test_the_page_is_its_template_with_the_kept_figures():
    template, figures = (
        (ROOT / "docs/findings" / name).read_text("utf-8") for name in ("page.template", "figures.json")
    )
    assert Template(Template(template).substitute(json.loads(figures))).substitute(json.loads(figures)) == PAGE
