"""Any sweep is laid out so that every point can be found, and is drawn with nothing cut off or overprinted."""

import itertools
import math
import re

import pytest
from matplotlib.text import Text

from oial_dist.base.errors import InputError
from oial_dist.games import all_fields
from oial_dist.present import figures
from oial_dist.present.charts import Mark, Measure, Plot
from oial_dist.present.drawing import draw
from oial_dist.present.finding import Summary
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rule_words import key_in_words
from oial_dist.present.scale import Scale
from oial_dist.studies.sweep.layout import lay_out

FOUR = {
    "rules.reach": ["[1,2]", "[1,3]", "[1,4]"],
    "rules.deck.ranks": [6, 4, 5],
    "rules.prefer": ["near", "far", "random"],
    "rules.cascade": ["leftmost", "rightmost", "none"],
}


def point(swept, rate=0.01, **fields):
    numbers = {"wins": 1, "win_rate": rate, "win_interval": (rate / 2, 2 * rate or 1e-4), "impossible": None}
    others = {"target": 1, "mean": 9.0, "mean_interval": (8.0, 11.0), "checksum": "", "run_id": "", "seed": 0}
    name = " ".join(swept.values())
    return Summary(name=name, swept=swept, games=10**6, capped=False, law=None, **numbers | others | fields)


def grid(values):
    return [point(dict(zip(values, map(str, row), strict=True))) for row in itertools.product(*values.values())]


def plot_sweep(points, title, subtitle, choices=AUTOMATIC):
    return draw(Plot(title, subtitle, lay_out(points, choices)))


def names_of(chart):
    return [series.name for series in chart.series]


def test_four_fields_take_the_axis_the_series_and_nine_panels():
    (chart,) = lay_out(grid(FOUR))
    assert chart.panels[0].axis[:2] == ("ranks in the deck", [(4, "4"), (5, "5"), (6, "6")])
    assert (chart.legend, names_of(chart)) == ("how far left a pile may go", ["1 or 2", "1 or 3", "1 or 4"])
    assert (len(chart.panels), chart.columns) == (9, 3)
    assert chart.panels[5].title == "which target a pile takes: far\nwhich pile goes first: none"
    line = [mark for mark in chart.panels[5].marks if mark.series == 1]
    assert [(mark.place, mark.words[0]) for mark in line] == [(n, f"[1,3] {n} far none") for n in (4, 5, 6)]


def test_the_values_of_our_fields_are_in_words_and_names_stay_as_they_are():
    values = {"rules": ["far_first", "coin_flip"], "rules.match": ["rank_or_suit"], "rules.reach": ["[1]", "[1,2,3]"]}
    (chart,) = lay_out(grid(values), PlotChoices(x="reach", colour="rules"))
    assert [label for _, label in chart.panels[0].axis.ticks] == ["1", "1, 2 or 3"]
    assert chart.title == "what two top cards must share: rank or suit"
    assert names_of(chart) == ["far_first", "coin_flip"]


def test_a_match_by_distance_is_in_words():
    (chart,) = lay_out(grid({"rules.match": ["suit", "{1:rank_or_colour,others:suit}"]}))
    assert chart.panels[0].axis.ticks[1][1] == "rank or colour at distance 1, suit elsewhere"


def test_a_function_s_fields_do_not_get_the_meaning_of_ours():
    points = grid({"rules.reach": ["[1,2]", "[1,3]"], "rules.moves": ["by_suit", "by_rank"]})
    (chart,) = lay_out(points, PlotChoices(x="reach", colour="moves"), authors={"reach", "moves"})
    assert (chart.panels[0].axis.label, chart.legend, names_of(chart)) == ("reach", "moves", ["by_suit", "by_rank"])


def test_every_field_has_a_short_label_in_plain_words():
    assert [name for name in all_fields() if not re.fullmatch(r"[a-z, ]{4,32}", key_in_words(f"rules.{name}"))] == []


def test_keys_are_chosen_with_or_without_their_section():
    (chart,) = lay_out(grid(FOUR), PlotChoices(x="prefer", colour="rules.cascade", panel="deck.ranks"))
    assert chart.panels[0].axis.label == "which target a pile takes"
    assert chart.series == [(name, "marks") for name in FOUR["rules.cascade"]]
    assert chart.panels[0].title.startswith("ranks in the deck: 6\n")


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"x": "ranks"}, "--x ranks: that key was not swept. Choose from seed, deck.ranks."),
        ({"x": "seed", "panel": "seed"}, "a key of their own"),
        ({"colour": "seed"}, "40 values, and the limit is 16"),
        ({"panel": "seed"}, "40 values, and the limit is 30"),
        ({"y": "wins"}, "choose from odds, mean"),
        ({"x": 3}, "give text"),
    ],
)
def test_a_bad_choice_is_refused(choices, message):
    with pytest.raises(InputError, match=message):
        lay_out(grid({"seed": range(40), "rules.deck.ranks": [4, 5]}), PlotChoices(**choices))


@pytest.mark.parametrize(
    "points",
    [
        grid({"seed": range(10_000)}),
        grid({f"rules.flag{number}": ["true", "false"] for number in range(10)}),
        grid(FOUR)[:13],
        grid({"seed": [1, 1, 2]}),
        grid({"target": ["1", "01", "nan"]}),
        [point({})],
        [one for number in range(20) for one in grid({f"rules.key{number}": range(30)})],
    ],
)
def test_every_point_has_a_place_of_its_own_in_a_bounded_figure(points):
    charts = lay_out(points)
    assert sorted(mark.words[0] for one in charts for mark in one.marks) == sorted(one.name for one in points)
    assert sum(len(chart.panels) for chart in charts) <= 30
    for panel in (panel for chart in charts for panel in chart.panels):
        places, (start, stop) = [mark.place for mark in panel.marks], panel.axis.extent
        assert len(set(places)) == len(places)
        assert start < min(places) <= max(places) < stop


def test_counts_have_a_log_scale_and_seeds_are_neither_joined_nor_all_labelled():
    (games,), (seeds,) = lay_out(grid({"games": [100, 10**7, 10**4]})), lay_out(grid({"seed": range(1000)}))
    assert games.panels[0].axis.ticks == [(2, "100"), (4, "10,000"), (7, "10 million")]
    assert [label for _, label in seeds.panels[0].axis.spaced_ticks(30)] == ["0", "200", "400", "600", "800"]
    assert [chart.series[0].form for chart in (games, seeds)] == ["line", "marks"]


@pytest.mark.parametrize("odds", [(1, 1.00002), (1728.41, 1728.47), (3, 40), (2.1e16, 2.4e16), (1, 8e67)])
def test_ticks_of_odds_are_distinct_at_any_range(odds):
    labels = [label for _, label in Scale.of(Measure("", "odds"), [Mark(0, 1 / end) for end in odds]).ticks(6)]
    assert 2 <= len(set(labels)) == len(labels) <= 6


def test_unlike_points_have_charts_of_their_own_and_none_is_left_out():
    presets = [
        point({"rules": "classic"}),
        point({"rules": "rare"}, 0),
        point({"rules": "skidoo"}, 0, impossible="no move"),
        point({"rules": "unsure"}, reliable=False),
    ]
    figure = plot_sweep([*presets, *grid({"rules.deck.ranks": [13, 4], "rules.prefer": ["near", "far"]})], "", "")
    rows, lines = figure.axes
    captions = ["1 in 100", "rarer than 1 in 10,000", "impossible", "not yet reliable"]
    assert [label.get_text() for label in rows.texts] == captions
    assert [line.get_marker() for line in rows.lines] == ["o", "<", "x", "$?$"]
    assert rows.collections[0].get_segments()[0][:, 0].tolist() == [math.log10(0.005), math.log10(0.02)]
    note = " ".join(label.get_text() for label in figure.texts).replace("\n", " ")
    assert all(sign in note for sign in ("95% intervals", "A triangle", "A cross", "A question mark"))
    near, far = lines.lines
    assert near.get_marker() != far.get_marker() and near.get_linestyle() != far.get_linestyle()


def test_the_mean_is_drawn_with_its_interval():
    (axes,) = plot_sweep(grid({"target": [1, 2]}), "", "", PlotChoices(y="mean")).axes
    assert axes.lines[0].get_xydata().tolist() == [[1, 9], [2, 9]]
    assert axes.collections[0].get_segments()[0].tolist() == [[1, 8], [1, 11]]


@pytest.mark.parametrize(
    "values",
    [FOUR, {"rules": ["_a", r"$\b{$", "W" * 300, "c\x1b\n"], "rules.name": ["日本", "M" * 90], "seed": [1, 2]}],
)
def test_no_label_is_cut_off_or_lies_on_another(values):
    figure = plot_sweep(grid(values), "long " * 200, "W" * 500)
    with figures.default_style():
        figure.canvas.draw()
        boxes = [
            label.get_window_extent() for label in figure.findobj(Text) if label.get_text() and label.get_visible()
        ]
    assert len(boxes) > 15 and all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))
