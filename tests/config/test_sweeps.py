"""Sweeps expand to validated points."""

import shlex

import pytest

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.studies.registry import ask
from oial_dist.studies.request import Request


def sweep(line, config_dir=None, multirun=True):
    return config.load_sweep(shlex.split(line), config_dir, multirun)


def test_every_combination_with_the_last_key_changing_fastest():
    loaded = sweep("rules=classic,far_first rules.deck.ranks=range(4,6) target=2 games=1e3")
    assert loaded.name == "sweep over rules × deck.ranks: target=2"
    assert [tuple(point.swept.values()) for point in loaded.points] == [
        ("classic", "4"),
        ("classic", "5"),
        ("far_first", "4"),
        ("far_first", "5"),
    ]
    assert sweep("rules.deck.ranks=8,13").points[1].name == "classic deck.ranks=13"
    last = loaded.points[-1].settings
    assert (last.variant.prefer, last.variant.deck.ranks, last.target, last.games) == ("far", 5, 2, 1000)


@pytest.mark.parametrize(
    ("word", "values"),
    [
        ("rules=glob(original*)", ["original_current", "original_published"]),
        ("rules.reach=[1],[1,2]", ["[1]", "[1,2]"]),
        ("rules.reach=['1'],['1','2']", ["[1]", "[1,2]"]),
        ("seed=sort(3,1,2)", ["1", "2", "3"]),
        ("seed=100,200", ["100", "200"]),
        ("games=range(1e6,3e6,1e6)", ["1000000", "2000000"]),
        ("games=1k,1M", ["1000", "1000000"]),
        ("games=choice(1,500)", ["1", "500"]),
    ],
)
def test_hydras_sweep_syntax(word, values):
    assert [point.swept[word.partition("=")[0]] for point in sweep(word).points] == values


def test_senseless_corners_are_left_out_and_named():
    words = "rules.player=fixed,greedy rules.prefer=near,far"
    loaded = sweep(words)
    assert [" ".join(point.swept.values()) for point in loaded.points] == ["fixed near", "fixed far", "greedy near"]
    (corner,) = loaded.left_out
    assert corner.place == "rules.player=greedy rules.prefer=far"
    assert "makes its own choices" in corner.reason
    study = ask(Request("run", words.split(), multirun=True)).study
    assert study.plan.left_out == loaded.left_out
    assert corner.place in study.warnings()[0]


def test_a_value_of_the_command_need_not_fit_every_line_of_a_named_sweep():
    loaded = sweep("sweep=skill rules.prefer=near,far")
    assert [point.swept["rules"] for point in loaded.points if point.swept["rules.prefer"] == "far"] == ["classic"]


def test_thousands_are_never_swept():
    assert [point.settings.games for point in sweep("games=1,000,000 seed=1,2").points] == [10**6] * 2


def test_a_random_seed_is_drawn_once_for_all_points_and_pinned_in_both_commands():
    study, request, *_ = ask(Request("run", ["rules=classic,skidoo", "seed=random", "store=here"], multirun=True))
    (seed,) = {point.plan.seed for point in study.points}
    assert study.record.command == f"oial run -m rules=classic,skidoo seed={seed}"
    assert request.command() == f"{study.record.command} store=here"


def test_a_named_sweep_lists_unlike_points_and_the_command_line_wins(tmp_path):
    (tmp_path / "sweep").mkdir()
    (tmp_path / "sweep/mine.yaml").write_text(
        "points:\n"
        "  - rules=hindsight games=2k\n"
        "  - rules.deck.ranks='range(4, 6)' games=1e9 seed=3\n"
        "  - rules=far_first rules.reach=[1, 2] target=2 games=5\n"
    )
    points = sweep("sweep=mine", tmp_path, multirun=False).points
    assert [(point.name, point.settings.games) for point in points] == [
        ("hindsight", 2000),
        ("classic deck.ranks=4 seed=3", 10**9),
        ("classic deck.ranks=5 seed=3", 10**9),
        ("far_first reach=[1,2] target=2", 5),
    ]
    overridden = sweep("sweep=mine games=7 seed=1", tmp_path, multirun=False).points
    assert [(point.settings.games, point.settings.seed) for point in overridden] == [(7, 1)] * 4
    assert {point.settings.games for point in sweep("sweep=mine budget=million", tmp_path).points} == {10**6}


@pytest.mark.parametrize("name", sorted(file.stem for file in (config.BUILT_IN / "sweep").iterdir()))
def test_the_built_in_sweeps_are_valid(name):
    assert len(sweep(f"sweep={name}", multirun=False).points) > 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("seed=range(10001)", "10,001 points, and the limit is 10,000"),
        ("seed=range(1e18)", "1,000,000,000,000,000,000 points"),
        ("seed=range(200) games=range(1,101)", "20,000 points"),
        ("sweep=skill seed=range(4000)", "20,000 points"),
        ("rules.deck.ranks=12,13,14", "rules.deck.ranks=14: give a whole number from 1 to 13."),
        ("rules=classic,greedy rules.prefer=far,random", "at rules=greedy rules.prefer=far: "),
        ("rules=greedy,classic rules.prefer=far,near target=99,1", "target=99: scores under these rules run"),
        ("rules=classic,greedy rules.prefer=near,fra", "rules.prefer=fra: choose from"),
        ("sweep=skill rules.prefer=far", "player=greedy makes its own choices"),
        ("games=1,234,567", "write 1234567 for one count, or choice(1,234,567) to sweep"),
        ("seed=range(5,1)", "no points"),
        ("seed=range(1,5,0)", "no points"),
        ("rules=glob(x*)", "no points"),
        ("seed=interval(1,5)", "Use range"),
        ("store=a,b", "store cannot be swept"),
        ("seed=1,2 seed=3", "only once"),
        ("sweep=skil", "Did you mean skill?"),
    ],
)
def test_a_bad_sweep_is_refused_whole(line, message):
    with pytest.raises(InputError) as refusal:
        sweep(line)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("points: []", "at least one line"),
        ("points:\n- rules: classic", "a list of lines of overrides"),
        ("points:\n- classic", "in the sweep's line `classic`: classic: write an override as KEY=VALUE"),
        ("points:\n- store=a\n- store=b", "must have the same store"),
        ("points:\n- rules.prefer=far\n- rules=greedy rules.prefer=near,far", "makes its own choices"),
        ("points:\n- sweep=skill", "cannot name another"),
    ],
)
def test_a_bad_named_sweep(tmp_path, content, message):
    (tmp_path / "sweep").mkdir()
    (tmp_path / "sweep/mine.yaml").write_text(content)
    with pytest.raises(InputError) as refusal:
        sweep("sweep=mine", tmp_path)
    assert message in str(refusal.value)
