"""A variant is named by what sets it apart from those beside it, and can be told in words."""

import shlex
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.base.record import OddsSoFar, Snapshot
from oial_dist.history import plotting
from oial_dist.history.report import words as report_words
from oial_dist.present import figures, table_choices, text
from oial_dist.present.finding import Finding, as_points, rules_key
from oial_dist.present.finding_charts import odds_chart
from oial_dist.present.finding_tables import ranked_table
from oial_dist.present.progress import odds_so_far
from oial_dist.present.rounding import Rounded
from oial_dist.present.rule_words import rules_in_words
from oial_dist.present.table_choices import TableChoices
from oial_dist.studies.sweep.document import SweepDocument
from oial_dist.studies.sweep.layout import lay_out
from oial_dist.studies.sweep.numbers import SweepResult

LONG = "rules.deck.jokers=2 rules.prefer=far rules.match=rank_or_colour rules.reach=[1,2]"


def points(line):
    return config.load_sweep(shlex.split(line)).points


def names(line):
    return [point.name for point in points(line)]


def findings(line):
    return [Finding.of_law(one.settings.rules, one.name, {1: 1, 2: 9}, 1) for one in points(line)]


def test_fields_have_one_order_whether_they_were_changed_or_swept():
    assert names("target=2 rules.deck.ranks=8,13 rules.prefer=near,far rules.reach=[1,2]") == [
        f"classic reach=[1,2] prefer={prefer} deck.ranks={ranks} target=2"
        for ranks in (8, 13)
        for prefer in ("near", "far")
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("rules.name=Far rules.prefer=far", ["Far"]),
        ("rules.name=classic rules.prefer=far", ["classic prefer=far"]),
        ("rules.name=Far rules.prefer=far rules.deck.ranks=4,13", ["Far deck.ranks=4", "Far deck.ranks=13"]),
        ("""'sweep.points=["rules.name=Far rules.prefer=far", "rules=classic"]'""", ["Far", "classic"]),
        ("""'sweep.points=["rules.name=A rules.prefer=far", "rules.name=A"]'""", ["A prefer=far", "A prefer=near"]),
    ],
)
def test_a_users_own_name_stands_alone_until_two_variants_have_it(line, expected):
    assert names(line) == expected


def test_long_names_keep_all_that_differs_and_say_the_rest_once():
    shared = "classic reach=[1,2] match=rank_or_colour prefer=far deck.jokers=2"
    assert config.apart(names(f"{LONG} rules.deck.ranks=7,8")) == (["deck.ranks=7", "deck.ranks=8"], shared)
    # A variant with no field of its own keeps its preset, and so do those beside it.
    pair = [shared, shared.replace(" prefer=far", "")]
    assert config.apart(pair) == (["classic prefer=far", "classic"], "reach=[1,2] match=rank_or_colour deck.jokers=2")


def test_names_in_a_narrow_place_lose_only_keys():
    grid = names("rules.deck.jokers=0,2 rules.prefer=near,far rules.match=suit,rank_or_colour rules.reach=[1,2],[1,3]")
    terse = config.apart(grid, terse=True).names
    assert terse[-1] == "[1,3] rank_or_colour far jokers=2"
    assert len(set(terse)) == 16


def test_figures_and_progress_never_cut_a_name():
    chart = odds_chart(grid := findings(f"{LONG} rules.deck.ranks=7,8"))
    assert [name for _, name in chart.panels[0].axis.ticks] == ["deck.ranks=7", "deck.ranks=8"]
    assert chart.title.startswith("classic reach=[1,2]")
    assert figures.wrapped(grid[0].name, 1.4).split() == grid[0].name.split()
    snapshot = Snapshot(1, 2, odds=tuple(OddsSoFar(one.name, 10, 1, 0.1) for one in grid), points=2)
    assert odds_so_far(snapshot) == f"{grid[0].name}: 1 in 10.0"


def test_a_few_runs_that_differ_in_many_fields_get_a_row_each():
    lines = "rules=classic", LONG, "rules.deck.ranks=8 rules.moves=under", "rules.cascade=none"
    (chart,) = lay_out(as_points([found for line in lines for found in findings(line)]))
    assert [len(panel.axis.ticks) for panel in chart.panels] == [len(lines)]


def test_runs_that_fit_no_grid_and_no_list_are_not_drawn(monkeypatch):
    grid = findings("rules.deck.ranks=range(3,14) rules.deck.jokers=range(5) rules.prefer=near,far")
    odd = findings("rules.reach=[1] rules.match=colour rules.moves=under rules.deck.suits=2")
    monkeypatch.setattr(plotting, "findings_in", lambda records: [found for one in records for found in one.result])
    halves = [Mock(result=grid[:50]), Mock(result=grid[50:])]
    assert plotting.document_of(halves).scope.startswith("110 points")
    with pytest.raises(InputError, match="111 results fit no grid"):
        plotting.document_of([*halves, Mock(result=odd)])


def test_means_of_unlike_units_are_not_ranked_together():
    grid = points("rules.score=moves,choices rules.prefer=near,far")
    rows = [Finding.of_law(one.settings.rules, one.name, {at: 1}, None) for at, one in enumerate(grid)]
    assert [row[:2] for row in ranked_table("", rows).rows] == [
        [rank, f"prefer={prefer} score={score}"]
        for score in ("moves", "choices")
        for rank, prefer in (("1", "far"), ("2", "near"))
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rules=classic", "The family's game."),
        ("rules.reach=[1,2,4] target=2", "the pile 1, 2 or 4 to its left; a win is 2 piles or fewer."),
        ("rules.match={1:colour,3:suit}", "cards match by colour at distance 1, suit at distance 3."),
        ("rules=greedy rules.deck={ranks:8,jokers:1}", "each turn through; the deck has 8 ranks and 1 joker."),
        ("rules=all_pairs", "Score a point for each identical pair. Here a win is 1 pair or more."),
    ],
)
def test_rules_in_words(line, words):
    settings = config.load(line.split())
    assert rules_in_words(settings.variant, settings.target).endswith(words)


def test_a_functions_own_parameters_are_not_taken_for_ours(tmp_path):
    (tmp_path / "own.py").write_text(
        "import oial_dist\n@oial_dist.game(win=0)\ndef own(cards, score=1, dealt=2, how='a_b'):\n    return 0\n"
    )
    settings = config.load([f"rules={tmp_path}/own.py", "rules.score=3", "rules.dealt=4", "rules.how=c_d"])
    assert "score is 3; dealt is 4; how is c_d" in rules_in_words(settings.variant, settings.target)


def test_a_key_words_each_of_a_few_variants_and_every_changed_rule_of_many():
    assert rules_key(findings("rules=classic,far_first")) == (
        "“classic”: The family's game. “far_first”: The family's game, but the farthest match is taken."
    )
    many = rules_key(findings("rules.deck.ranks=range(4,14) rules.prefer=near,far rules.match=suit,colour"))
    assert all(words in many for words in ("For example", "match by suit", "match by colour", "the farthest match"))
    assert many.count("“") == 2


def test_a_grid_names_what_differs_unseen_and_loses_no_column():
    rows = findings("rules.deck.ranks=6 rules.prefer=far") + findings("rules.deck.ranks=7")
    assert "also differ in prefer." in table_choices.grid(rows, TableChoices.of("deck.ranks")).note
    assert "differ" not in table_choices.grid(rows, TableChoices.of("deck.ranks", "prefer")).note
    for shape in (("deck.ranks=odds", None), ("deck.ranks", "odds=X,interval=X")):
        with pytest.raises(InputError, match="same heading"):
            table_choices.grid(rows, TableChoices.of(*shape))


def test_a_note_goes_with_the_column_that_it_explains():
    table = ranked_table("", findings(f"{LONG} rules.deck.ranks=7,8"))
    assert "group letter" in table.note
    (narrow,) = TableChoices.of(columns="name,odds").applied_to([table])
    assert narrow.note.startswith("All rows share classic")


def test_a_sweeps_best_point_does_not_hide_those_that_may_be_as_good():
    first, second, third = findings("rules.deck.ranks=4,5,6")
    result = SweepResult([first, second, replace(third, reliable=False)], 0, 0, None)
    assert SweepDocument("", 3, result).headline().endswith("ranks=4, 1 more tied, 1 more not yet reliable")


def test_a_lifetimes_chance_is_a_lower_bound_where_games_are_undecided():
    found = replace(findings("rules=open")[0], win_rate=1e-5)
    for undecided, ending in ((0, "14%."), (5, "14% or more.")):
        assert report_words._lifetime(replace(found, undecided=undecided)).endswith(ending)


def test_one_of_anything_is_singular():
    assert [Rounded(value).of("piles").value for value in ("1", "1.0", "21")] == ["1 pile", "1.0 piles", "21 piles"]
    assert text.counted(1, "game") == "1 game"


def test_a_function_s_fields_have_one_order_too():
    told = names("rules=perpetual_motion rules.uncovered_move=true,false rules.rightmost_first=false,true")
    assert len({tuple(word.partition("=")[0] for word in name.split()) for name in told}) == 1
