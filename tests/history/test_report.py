"""What `oial report` writes into its page. test_report_browser.py opens it."""

import html
import re
from dataclasses import replace
from unittest.mock import patch

import pytest

from oial_dist import config
from oial_dist.games.accordion import Accordion
from oial_dist.games.function import running
from oial_dist.history.report import saving as report
from oial_dist.history.report.chapters import Chapter
from oial_dist.history.report.words import title as title_of
from tests.support.browser import MARKUP
from tests.support.command import oial
from tests.support.reports import (
    BENCH,
    COMPARISON,
    EXACT,
    FAILED_CHECK,
    INTERRUPTED,
    MATCHING,
    RUN,
    SWEEP,
    add_copy,
    add_sweep,
    data_in,
    released_store,
    write_report,
)

NO_WIN = {"wins": 0, "win_rate": 0, "win_interval": [0, 0.001], "histogram": {2: 200_000}}
FAILED_AUDIT = {"verdict": "fail", "time": "2026-01-02T03:04:05+00:00", "problems": "Span 0 differs."}


@pytest.fixture
def store(tmp_path):
    return released_store(tmp_path)


def page_of(store, *words):
    return write_report(store, *words).read_text()


def words_in(page):
    """What a reader without JavaScript has."""
    body = page.partition("<body>")[2].partition("<script>")[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def chapters_in(page):
    return re.findall('<section class="panel" id="(r[0-9a-f]{12})"', page)


def test_a_run_opens_with_its_answer_and_tells_how_to_check_it(store):
    record, words = store.load_run(RUN), words_in(page_of(store, RUN[:6], "--title", "Our odds"))
    assert words.startswith("Our odds Results up to 25 December 2026 1 in 10.9 Under the rules “classic deck.ranks=4”")
    assert "the game is won about 1 time in 10.9." in words and "200,000 games and won 18,309." in words
    assert f"Command {record.command} Checksum {record.result['checksum']} Our audit It passed on 2026-12-25" in words
    assert "the chance of at least one win is over 99%, and about 1,300 wins can be expected." in words
    assert "Install oial-dist 1.0.0" in words and "You need no file of ours." in words


def test_a_store_has_a_chapter_for_every_run_but_the_points_and_its_failures_come_first(store):
    page, records = page_of(store), [record for record in store.list_runs() if not record.parent_id]
    assert chapters_in(page) == [record.run_id for record in reversed(records)]
    words = words_in(page)
    assert all(record.command in words for record in store.list_runs())
    assert words.index("Something failed in 4 of these 17 runs.") < words.index("Under the rules")
    assert f"Not audited yet. Run {BENCH}" in words
    assert "The command names files of its author's" in words
    assert chapters_in(page_of(store, "--kind", "compare", "rules=far_first", "rules.deck.ranks=4")) == [COMPARISON]


def test_the_first_named_run_with_odds_gives_the_answer(store):
    page = page_of(store, INTERRUPTED, SWEEP, RUN, SWEEP)
    assert chapters_in(page) == [INTERRUPTED, SWEEP, RUN]
    assert (
        "2026 from 1 in 6.8 to 1 in 7.1 Among 2 settings, the odds of a win run from 1 in 6.8 to 1 in 7.1."
        in words_in(page)
    )
    assert "The easiest cannot be told apart from 1 other setting." in words_in(page)
    assert "A win is a game that ends with 1 pile. The easiest: The family's game, but the deck" in opening_of(page)
    assert opening_of(page).count("With a game a day for 40 years, the chance of at least one win is over 99%") == 2
    assert "2 settings: classic and far_first" in words_in(page)
    assert "<summary>The settings, ranked</summary>" in page
    assert "<summary>The settings, ranked</summary>" not in page_of(store, SWEEP)
    assert [game["name"] for game in data_in(page)["games"]][:2] == ["classic deck.ranks=3", "classic deck.ranks=4"]


@pytest.mark.parametrize(
    ("swept", "names", "title"),
    [
        ([["rules", "seed"]] * 2, ["classic", "far_first seed=2"], "2 settings (findings)"),
        (
            [["rules.gap", "rules.aces", "rules.turns"]] * 2,
            ["classic", "far_first"],
            "2 settings that differ in gap, aces and turns",
        ),
        ([["rules"], ["rules", "seed"]], ["classic", "far_first seed=2"], "2 settings (findings)"),
        (
            [["rules", "rules.deck.suits"]] * 2,
            ["classic deck.ranks=4", "far_first deck.ranks=4"],
            "2 settings: classic and far_first (deck.ranks=4)",
        ),
        (
            [["rules.deck.ranks", "rules.prefer"]] * 2,
            ["classic prefer=near deck.ranks=3", "classic prefer=far deck.ranks=4"],
            "2 settings that differ in which target a pile takes and ranks in the deck",
        ),
    ],
)
def test_the_contents_say_in_words_what_a_sweep_varies(store, swept, names, title):
    sweep, points = store.load_run(SWEEP), []
    for point, keys, name in zip(sweep.result["points"], swept, names, strict=True):
        add_copy(store, point["run_id"], point["run_id"], name=name)
        points.append(point | {"swept": {key: "4" if key == "rules.deck.suits" else name for key in keys}})
    name = "sweep findings" if "findings" in title else "sweep over rules: classic"
    sweep = replace(sweep, name=name, result=sweep.result | {"points": points})
    assert title_of(Chapter(store, sweep, [point["run_id"] for point in points])) == title


def test_a_sweep_that_was_stopped_before_its_first_point_says_what_it_was_to_vary(store):
    sweep = store.load_run(SWEEP)
    asked = sweep.request | {"swept": {"rules.deck.ranks": ["4", "5"], "rules.prefer": ["near", "far"]}}
    chapter = Chapter(store, replace(sweep, name="sweep over it", status="interrupted", request=asked, result=None), [])
    assert title_of(chapter) == "Settings that differ in which target a pile takes and ranks in the deck"


@pytest.mark.extended
@pytest.mark.lengthy
def test_a_rare_estimate_goes_by_its_rules_and_has_no_chart_of_one_mark(store):
    words = "rules=adjacent_only rules.deck.ranks=6 until.precision=20% cluster=inline --json"
    (rare,) = oial("rare", *words.split(), f"store={store.location}").lines
    data = data_in(page_of(store, rare["run_id"]))
    assert [choice["name"] for choice in data["choices"]] == ["adjacent_only deck.ranks=6"]
    assert not data["charts"]


def as_rules(store, new_id, result=(), **fields):
    """A copy of the released run, which is the latest in the store, as if it had these rules and a whole pack."""
    record = store.load_run(RUN)
    rules = record.request["rules"] | {"deck": {"ranks": 13, "suits": 4, "packs": 1}} | fields
    changes = {"request": record.request | {"rules": rules}, "config": record.config | {"rules": rules}}
    started = max(one.started for one in store.list_runs()) + 1
    return add_copy(
        store, RUN, new_id, {"rules": rules, **dict(result)}, name=rules["name"], started=started, **changes
    )


def opening_of(page):
    return words_in(page).partition("Contents")[0].partition("The numbers")[0]


def test_unless_a_run_is_named_the_surest_odds_of_the_familys_game_lead(store):
    as_rules(store, "r000000000001", {"win_rate": 1 / 1740, "win_interval": [1 / 1750, 1 / 1730]})
    as_rules(store, "r000000000002", {"win_rate": 1 / 1500, "win_interval": [1 / 2000, 1 / 1000]})
    variation = as_rules(store, "r000000000003", name="adjacent_only", reach=[1])
    page = page_of(store)
    assert "<h1>The odds of Once In A Lifetime</h1>" in page
    assert "the family's rules, the game is won about 1 time in 1,740." in opening_of(page)
    assert "variation" not in opening_of(page)
    assert data_in(page)["choices"][0]["name"] == "classic (run r000000000001)"
    assert chapters_in(page)[0] == variation
    ranking = page.partition('id="ranking"')[2].partition("</table>")[0]
    odds = re.findall('<td[^>]*data-label="odds">([^<]*)', ranking)
    assert odds[0] == "1 in 1,740"
    assert "1 in 1,500" not in odds
    assert "The family's game, but the deck has 4 ranks." in ranking


def test_the_familys_game_leads_from_inside_a_sweep(store):
    sweep = store.load_run(SWEEP)
    first, *others = sweep.result["points"]
    point = as_rules(store, "r000000000001")
    store.save_run(replace(store.load_run(point), parent_id=SWEEP))
    store.save_run(replace(sweep, result=sweep.result | {"points": [first | {"run_id": point}, *others]}))
    page = page_of(store, "--kind", "sweep")
    assert "the family's rules, the game is won about 1 time in 10.9." in opening_of(page)
    assert "Among 2 settings" in words_in(page)


@pytest.mark.parametrize(
    ("fields", "result", "told"),
    [
        ({"name": "adjacent_only", "reach": [1]}, {}, "but a pile may go only on its neighbour."),
        ({"name": "classic", "prefer": "far"}, {}, "but the farthest match is taken."),
        ({"match": "suit"}, {}, "but cards match by suit."),
        ({}, {"target": 2}, "but a win is 2 piles or fewer."),
    ],
)
def test_a_variation_says_what_differs_and_is_not_headed_as_the_familys_game(store, fields, result, told):
    as_rules(store, "r000000000001", result, **fields)
    page = page_of(store)
    assert "<h1>The odds of a variation on Once In A Lifetime</h1>" in page
    assert told in opening_of(page)


@pytest.mark.parametrize(
    ("run", "heading", "told"),
    [
        (SWEEP, "variations on Once In A Lifetime", "was won: The family's game, but the farthest"),
        (COMPARISON, "variations on Once In A Lifetime", "the farthest match is taken"),
        (EXACT, "until_miss deck.ranks=2", "This is until_miss, not the family's game."),
    ],
)
def test_a_named_run_of_any_kind_says_what_it_played(store, run, heading, told):
    page = page_of(store, run)
    assert f"<h1>The odds of {heading}</h1>" in page
    assert told in opening_of(page)


@pytest.mark.parametrize(
    ("result", "told"),
    [
        (NO_WIN, "a win is rarer than 1 in 1,000."),
        (NO_WIN | {"impossible": "the suits never meet"}, "can be won, since the suits never meet."),
        ({"undecided": 5, "histogram": {1: 18_309, 2: 181_686}}, "is shown to be won about 1 time in 10.9."),
        ({"win_rate": 1 / 88e9, "win_interval": [1 / 99e9, 1 / 77e9]}, "between 1 in 77 billion and 1 in 99 billion."),
        ({"win_rate": 1, "win_interval": [0.99, 1]}, "every game was won."),
    ],
)
def test_the_answer_is_worded_to_suit_the_result(store, result, told):
    assert told in words_in(page_of(store, add_copy(store, RUN, "r000000000001", result)))


def test_a_failed_audit_comes_before_the_answer_and_leaves_the_ranking(store):
    point = store.load_run(SWEEP).result["points"][1]["run_id"]
    store.run_folder(point).save_audit(FAILED_AUDIT)
    alarm = f"2026 Its point {point} failed its last audit, so do not rely on its numbers. Span 0 differs. from 1 in"
    assert alarm in words_in(page_of(store, SWEEP))
    page = page_of(store, RUN, SWEEP, MATCHING)
    assert (
        "its audit failed 1 in 10.9" in words_in(page)
        and page.partition('id="ranking"')[2].partition("</table>")[0].count("<tr>") == 3
    )
    assert data_in(page)["choices"][2]["name"] == "AUDIT FAILED: far_first deck.ranks=3"
    assert "2026 A check failed: 36.0% of 50 games differ" in words_in(page_of(store, FAILED_CHECK))


def test_runs_that_cannot_be_read_or_have_not_ended_are_explained(store):
    point = store.load_run(SWEEP).result["points"][0]["run_id"]
    (store.folder / "runs" / point / "run.json").write_text("{")
    add_copy(store, RUN, "r000000000001", kind="future")
    add_copy(store, INTERRUPTED, "r000000000002", status="running")
    with patch("oial_dist.store.drivers.Drivers.is_alive", return_value=True):
        words = words_in(page_of(store))
    for told in ("no sound record of 1 of its points", "of the unknown kind future", "is still running, and has no"):
        assert told in words


def test_users_text_stays_text_and_credentials_are_masked(store):
    secret = "oial verify --program 'curl https://me:hunter2@host/?token=hunter2'"
    add_copy(store, RUN, "r000000000001", name=f"{MARKUP} https://me:hunter2@host", command=secret)
    page = page_of(store, "r000000000001", EXACT, "--title", MARKUP + "\udcff\u202e")
    assert "hunter2" not in page and "<img" not in page and "\u202e" not in page
    assert page.count("<script>") == page.count("</script>") == 1
    assert words_in(page).startswith(MARKUP) and data_in(page)["games"][0]["name"].startswith(MARKUP)


def test_a_page_names_files_without_their_folders(store):
    command = "oial verify --program '/opt/bin/julia /Users/Ann Lee/a.jl' -cd ~/private/conf rules=/home/ann/ours.py"
    failure = "/home/ann/private/data.txt: no such file in s3://bucket/oial"
    add_copy(store, INTERRUPTED, "r000000000001", command=command, status="failed", error=failure)
    words = words_in(page_of(store, "r000000000001"))
    assert "oial verify --program 'julia a.jl' -cd conf rules=ours.py" in words
    assert "failed: data.txt: no such file in s3://bucket/oial." in words


def test_the_calculator_has_the_ladder_of_oial_odds(store):
    for run in (RUN, MATCHING, EXACT):  # A sample, a sample of a game with a law, and a law.
        (odds,), (choice,) = (
            oial("odds", run, "--json", f"store={store.location}").lines,
            data_in(page_of(store, run))["choices"],
        )
        assert [rung[2:] for rung in choice["rungs"]] == [
            [one["or_better"], *one["or_better_interval"]] for one in odds["ladder"]
        ]
        assert choice["rungs"][choice["win"]][2] == odds["win_rate"]


def test_a_game_that_is_a_function_shows_its_deal_and_is_not_run(store):
    rules = {"rules": config.load(["rules=one_handed", "rules.deck.ranks=4"]).rules.to_dict()}
    add_copy(store, RUN, "r000000000001", rules, request=store.load_run(RUN).request | rules)
    with patch.object(running.Runner, "ask", side_effect=AssertionError):
        page = page_of(store, "r000000000001")
    ((step,),) = (game["steps"] for game in data_in(page)["games"])
    assert "Hold the last card against the fourth from the end." in opening_of(page)
    assert "no moves" in step["words"] and len(step["row"]) == 16


def test_a_game_that_would_take_too_long_is_not_played(store):
    with patch.object(type(Accordion().kernels), "seconds", return_value=1.5):
        games = data_in(page_of(store, RUN, SWEEP))["games"]
    assert [len(game["steps"]) for game in games] == [32, 1, 1] and "too long" in games[1]["steps"][0]["words"]


def test_a_long_table_has_its_first_page_written_out_and_the_rest_as_data(store):
    page = page_of(store, add_sweep(store, "rffffffffffff", (5, 3, 8)))
    assert page.count("<tr>") == 3 * 101 and list(map(len, data_in(page)["rows"])) == [120] * 3
    assert sum(len(panel["marks"]) for chart in data_in(page)["charts"] for panel in chart["panels"]) == 120


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ([], "a report holds 1 to 3 runs, and these are 17."),
        ([SWEEP], "a report holds 1 points of sweeps at most, and these are 2."),
        ([RUN, "--output", "report.pdf"], "end the name in .html"),
        (["--name", "nothing"], "No such runs in"),
        (["r0"], "no such run"),
    ],
)
def test_bad_input_and_too_much_are_refused(tmp_path_factory, refusal, monkeypatch, words, told):
    monkeypatch.setattr(report, "MOST_RUNS", 3)
    monkeypatch.setattr(report, "MOST_POINTS", 1)
    store = released_store(tmp_path_factory.mktemp("refused"))
    assert told in refusal("report", "--output", "report.html", *words, f"store={store.location}")


def test_a_filter_keeps_the_points_of_a_named_sweep_that_pass_it(store):
    page = page_of(store, SWEEP, "rules=far_first", "rules.deck.ranks=3")
    assert "Under the rules “far_first deck.ranks=3”" in words_in(page) and len(data_in(page)["choices"]) == 1


def test_a_point_that_is_named_beside_its_sweep_is_offered_once(store):
    point = next(record for record in store.list_runs() if record.parent_id == SWEEP)
    data = data_in(page_of(store, point.run_id, SWEEP))
    assert [one["name"] for one in data["choices"]] == [one["name"] for one in data["games"]]
    assert len(data["choices"]) == 2
