"""A report in a real browser, opened as a file with the network off."""

import json
import random
import re

import pytest

from oial_dist.base.codec import to_json
from oial_dist.base.errors import InputError
from oial_dist.history.lifetime import parse_habit
from oial_dist.present import rounding
from oial_dist.stats.lifetime import Habit
from tests.support.browser import MARKUP, SCREENS, fits
from tests.support.command import oial
from tests.support.reports import EXACT, RUN, add_copy, add_sweep, released_store, write_report

pytestmark = pytest.mark.extended

HOSTILE, LARGE = "r000000000001", "rffffffffffff"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    made = released_store(tmp_path_factory.mktemp("report"))
    add_copy(made, RUN, HOSTILE, name=MARKUP * 2, command=MARKUP)
    add_sweep(made, LARGE, (5, 3, 8))
    return made


@pytest.fixture(scope="module")
def written(store):
    """Of every run, and opening with a plain one."""
    others = [record.run_id for record in store.list_runs() if not record.parent_id]
    return write_report(store, RUN, *others, "--title", MARKUP)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_calculator_says_what_oial_odds_says(open_page, store, written, screen):
    page = open_page(screen, written)
    habits = [(RUN, "classic deck.ranks=4", habit) for habit in ("0.5 2 7", "20 1 1", "99 1 1")]
    for run, name, habit in (*habits, (EXACT, "until_miss deck.ranks=2", "10 40 3")):
        page.select_option("#rules", index=next(at for at, one in enumerate(options(page, "#rules")) if name in one))
        words = []
        for field, typed in zip(("per-week", "years", "wins"), habit.split(), strict=True):
            page.fill(f"#{field}", typed)
            words += [f"--{field}", typed]
        printed = " ".join(oial("odds", run, *words, f"store={store.location}").out.split())
        told = re.search(
            r"chance (.*) for at least \d wins?(.*) expect (.*) wins? in all(.*) wait (.*), or about", printed
        )
        assert page.locator(".tiles b").all_inner_texts() == list(told.group(1, 3, 5))
        chance_ends, expected_ends, *_ = page.locator(".tiles small").all_text_contents()
        for ours, theirs in ((chance_ends, told[2]), (expected_ends, told[4])):
            assert ours.partition(": ")[2] == re.sub(r"^ \(95%[^:]*: |\)$", "", theirs)
    page.fill("#wins", "1M")
    assert page.inner_text("#outlook") == "Wins: that is more than the 20,800 games played in that time."


def test_the_calculator_rounds_as_python_does(open_page, written):
    chooser = random.Random(2)
    values = [49.0, 1 / (1 / 49), 999.9, 189_759_522, *(10 ** chooser.uniform(-20, 20) for _ in range(300))]
    spreads = [(0, 0), *([10 ** chooser.uniform(-8, 2) for _ in range(2)] for _ in range(3))]
    cases = [(value, (value / (1 + down), value * (1 + up))) for value in values for down, up in spreads]
    found = open_page("desktop", written).evaluate(
        "all => JSON.parse(all).map((one) => ratio(...one))", json.dumps(cases)
    )
    assert found == [list(rounding.ratio(*one)) for one in cases]


def options(page, select):
    return page.locator(f"{select} option").all_text_contents()


def test_every_figure_of_the_calculator_equals_pythons_from_one_game_to_the_most(open_page, written):
    chooser, cases = random.Random(1), []
    for _ in range(600):
        tiny = 10 ** -chooser.uniform(0, chooser.choice([1, 15, 70]))
        rate, years = chooser.choice([tiny, tiny, 1 - tiny]), round(10 ** chooser.uniform(-1.5, 13.2), 2)
        games = Habit.of(1, years, 1).games
        near_the_mean = games * rate + chooser.gauss(0, 4) * (games * rate * (1 - rate)) ** 0.5
        wins = min(max(round(chooser.choice([near_the_mean, near_the_mean, 1, 3, games])), 1), games)
        cases.append((Habit.of(1, years, wins), rate, (rate * (1 - 1e-8), min(1, rate * 1.1))))
    cases += [(Habit.of(7, 40, 2), *ends) for ends in ((0, (0, 1e-6)), (0, (0, 0)), (1, (0.9, 1)))]
    script = """cases => JSON.stringify(
        JSON.parse(cases).map(([habit, ...odds]) => outlook({...habit, perWeek: habit.per_week}, ...odds)))"""
    # As text, which the browser's driver passes on far more quickly.
    outlooks = json.loads(open_page("desktop", written).evaluate(script, json.dumps(to_json(cases))))
    for (habit, *odds), found in zip(cases, outlooks, strict=True):
        expected = to_json(habit.outlook(*odds))
        assert list(found) == list(expected)
        assert numbers_in(found) == pytest.approx(numbers_in(expected), rel=1e-6, abs=1e-300), (habit, odds)


def numbers_in(outlook):
    """With -1 for a figure that there is none of."""
    parts = (part for value in outlook.values() for part in (value if isinstance(value, list) else [value]))
    return [-1 if part is None else part for part in parts]


def test_the_calculator_reads_and_refuses_what_oial_odds_does(open_page, written):
    typed = ["7", " .5", "0.125", "0.375", "1.000", "1,000", "1.000.000", "2e3", "10^3", "1.5k", "1_0", "3.", "1e15"]
    typed += ["", "0", "-1", "1e-3", "0,5", "1e16", "nan", "Infinity", "0x10", "0.0001", "7 days"]
    habits = [habit for one in typed for habit in ((one, "1", "1"), ("2", one, "1"), ("7", "40", one))]

    def parsed(habit):
        try:
            return list(to_json(parse_habit(*habit)).values())
        except InputError:
            return "RangeError"

    script = (
        "all => all.map(one => { try { return Object.values(parseHabit(...one)) } catch (why) { return why.name } })"
    )
    found = open_page("desktop", written).evaluate(script, list(map(list, habits)))
    assert dict(zip(habits, found, strict=True)) == {habit: parsed(habit) for habit in habits}


@pytest.mark.parametrize("screen", SCREENS)
def test_a_chart_tells_its_values_to_a_pointer_and_to_the_keyboard(open_page, store, written, screen):
    page, histogram = open_page(screen, written), store.load_run(RUN).result["histogram"]
    page.locator(f"#{RUN} [data-chart]").first.scroll_into_view_if_needed()
    plot = page.locator(f"#{RUN} .plot").first
    bar = plot.locator(".bar").nth(2)
    bar.tap() if screen == "phone" else bar.hover()
    assert re.fullmatch(
        rf"3 piles\n.*% \(95% interval: .*%\)\n{histogram['3']:,} games", plot.locator(".tip").inner_text()
    )
    plot.press("Home")
    plot.press("ArrowRight")
    assert f"{histogram['2']:,} games" in plot.locator(".tip").inner_text() and fits(page)
    plot.press("Escape")
    assert not plot.locator(".tip").inner_text()


@pytest.mark.parametrize("screen", SCREENS)
def test_the_best_game_is_stepped_through_to_its_end(open_page, store, written, screen):
    page = open_page(screen, written)
    (played,) = oial(*page.text_content("#replay").split()[1:], "--json").lines
    page.locator("#steppers").get_by_role("button", name="Next").click()
    assert page.inner_text("#move").startswith("Card 2 of 16 is the ")
    moves = 0
    while not (told := page.inner_text("#move")).startswith("The game ends"):
        moves += " goes on " in told
        page.keyboard.press("Enter")
    assert (told, moves, page.inner_text("#piles .size")) == ("The game ends with 1 pile.", len(played["moves"]), "16")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    assert page.inner_text("#step-number") == "Step 1 of 32" and fits(page)


def test_a_long_table_is_paged_and_filtered(open_page, written):
    folded = open_page("desktop", written).locator(f"#{LARGE} details").nth(1)
    folded.locator("summary").click()
    table = folded.locator("[data-rows]")
    table.get_by_role("button", name="Next").click()
    assert table.locator("output").inner_text() == "Rows 21 to 40 of 120"
    assert table.locator("td").first.inner_text() == "21"
    for event, rows in (("beforeprint", 120), ("afterprint", 20)):
        table.evaluate(f"dispatchEvent(new Event('{event}'))")
        assert table.locator("tbody tr").count() == rows
    table.get_by_label("Filter the rows").fill("deck.ranks=1 seed=1 333,")
    assert table.locator("tbody tr").count() == 1 and table.locator("td[data-label=odds]").inner_text().startswith(
        "1 in 3.0"
    )


@pytest.mark.parametrize("screen", SCREENS)
def test_all_is_drawn_for_print_names_stay_text_and_the_page_fits(open_page, written, screen):
    page = open_page(screen, written)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".plot").count() > 20 and not page.locator(".panels > :empty").count()
    assert page.title() == page.inner_text("h1") == page.inner_text(f"#{HOSTILE} dd code >> nth=0") == MARKUP
    assert MARKUP * 2 in options(page, "#rules") and not page.locator("img").count() and fits(page)
