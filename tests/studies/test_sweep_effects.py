"""Which rule matters in a sweep, and which points repeat others."""

import math
from dataclasses import replace

import pytest
from msgspec import structs

import oial_dist
from oial_dist.config import NamedRules
from oial_dist.games import parse_variant
from oial_dist.present.finding import Finding
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.stats.intervals import win_interval
from oial_dist.store import Store
from oial_dist.studies.sweep.document import SweepDocument
from oial_dist.studies.sweep.effects import effects_in, repeats_in
from oial_dist.studies.sweep.numbers import SweepResult
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of


def point(a, b, wins, games=1000, seed=0, fields=None, **swept):
    return Finding(
        run_id="",
        name=f"{a} {b}",
        swept={"rules.a": a, "rules.b": b, **swept},
        rules=NamedRules("classic", parse_variant(fields or {"reach": [1 + "xyz".index(a), 4 + "uv".index(b)]})),
        seed=seed,
        games=games,
        target=1,
        wins=wins,
        win_rate=wins / games,
        win_interval=win_interval(wins, games),
        mean=5 - wins / games,
        mean_interval=(4.9 - wins / games, 5.1 - wins / games),
        checksum=str(wins),
    )


def square(*wins, **more):
    return [point(a, b, won, **more) for (a, b), won in zip(["xu", "xv", "yu", "yv"], wins, strict=True)]


def document(points):
    return SweepDocument("grid", len(points), SweepResult(points, 0, 0, None, effects=effects_in(points)))


def test_seeds_are_pooled_and_a_smaller_sample_of_a_seed_adds_nothing():
    first, second = square(10, 20, 100, 300), square(14, 26, 90, 310, seed=1)
    smaller = square(9, 1, 1, 1, games=100)
    swept = [
        structs.replace(one, swept={**one.swept, "seed": str(one.seed), "games": str(one.games)})
        for one in first + second + smaller
    ]
    for found, expected in zip(effects_in(swept), effects_in(square(24, 46, 190, 610, games=2000)), strict=True):
        assert found.keys == expected.keys
        assert found.share == pytest.approx(expected.share)
        assert found.share_interval == pytest.approx(expected.share_interval)
        assert found.mean_share == pytest.approx(expected.mean_share)


@pytest.mark.parametrize("wins", [0, 1000])
def test_points_without_log_odds_are_left_out_of_the_odds_alone(wins):
    clean = square(10, 20, 100, 300)
    points = [*clean, point("z", "u", wins), point("z", "v", wins)]
    effects = {tuple(one.keys): one for one in effects_in(points)}
    for expected in effects_in(clean):
        assert effects[tuple(expected.keys)].share == pytest.approx(expected.share)
    last = effects["rules.a",].values[-1]
    assert (last.odds_ratio, last.settings, last.settings_with_odds) == (None, 2, 0)
    assert last.mean_difference == pytest.approx(0.015 - wins / 1000)
    assert "leave out 2 of 6 settings" in document(points).sentences()[0]


@pytest.mark.parametrize(
    ("target", "brief", "drawn"), [(1, "no win", "chance"), (None, "highest mean 6.00: x v", "mean")]
)
def test_with_no_win_at_all_the_means_decide(target, brief, drawn):
    points = [
        structs.replace(one, target=target, mean=mean, mean_interval=(mean - 0.1, mean + 0.1))
        for one, mean in zip(square(0, 0, 0, 0), [5, 6, 5, 6], strict=True)
    ]
    assert document(points).brief().startswith(brief)
    assert drawn in document(points).plot(PlotChoices()).charts[0].caption
    first, *_ = effects_in(points)
    assert (first.keys, first.share, first.mean_share) == (["rules.b"], None, pytest.approx(1))
    assert "mean score" in document(points).plot(PlotChoices(effects=True)).charts[0].panels[0].measure.label


def test_means_in_unlike_units_are_not_mixed():
    points = square(10, 20, 100, 300)[:2] + square(10, 20, 100, 300, fields={"game": "all_pairs"})[2:]
    assert {one.mean_share for one in effects_in(points)} == {None}
    assert "one unit" in document(points).sentences()[0]


def test_guided_estimates_count_only_if_they_are_reliable():
    guided = [
        structs.replace(one, wins=None, mean=None, win_rate=rate, win_interval=(0.9 * rate, 1.1 * rate))
        for one, rate in zip(square(1, 1, 1, 1), [1e-20, 2e-20, 1e-90, 1e-5], strict=True)
    ]
    first, second, pair = effects_in([*guided[:3], structs.replace(guided[3], reliable=False)])
    assert first.values[1].odds_ratio == pytest.approx(1e-70, abs=0, rel=1e-9)
    assert second.values[1].odds_ratio == pytest.approx(2)
    assert (pair.share, pair.share_interval) == (0, None)


def test_points_with_unlike_keys_are_no_grid():
    assert effects_in([*square(10, 20, 100, 300), point("x", "u", 5, target="2")]) == []


def test_a_repeat_has_the_same_rules_or_only_the_same_results():
    points = [point("x", b, 5, fields={"reach": [1], "prefer": prefer}) for b, prefer in [("u", "near"), ("v", "far")]]
    points.append(point("y", "u", 5))
    points.append(structs.replace(points[0], target=2))
    assert list(map(structs.astuple, repeats_in(points))) == [(1, 0, "rules"), (2, 0, "results")]


@pytest.mark.extended
def test_a_real_grid_is_shown_tracked_and_audited(tmp_path):
    store = tmp_path / "store"
    over = {"rules.reach": [[1], [1, 3]], "rules.prefer": ["near", "far"], "rules.player": ["fixed", "greedy"]}
    quick = {"games": 3000, "cluster": "inline", "engine": "scalar", "store": str(store), "progress": False}
    sweep = oial_dist.sweep(over, overrides=["rules.deck.ranks=3"], **quick)
    (line,) = oial("show", sweep.run_id, "--json", f"store={store}").lines
    assert line["effects"] == sweep.effects
    assert line["effects"][0]["keys"] == ["rules.reach"]
    assert all(math.isfinite(effect["share"]) for effect in line["effects"])
    assert [corner["place"] for corner in line["left_out"]] == [
        "rules.reach=[1,3] rules.prefer=far rules.player=greedy"
    ]
    shown = oial("show", sweep.run_id, f"store={store}").out
    assert f"7 points, of which {len({run.checksum for run in sweep.runs})} differ" in shown
    assert "makes its own choices" in shown

    client = client_of(store)
    run = runs_of(client)[sweep.run_id]
    assert run.data.metrics["share/rules.reach"] == pytest.approx(line["effects"][0]["share"])
    assert {"effects.png", "effects.csv", "values.csv"} <= {one.path for one in client.list_artifacts(run.info.run_id)}
    assert oial("audit", sweep.run_id, f"store={store}").status == 0

    line["effects"][0]["share"] /= 2
    Store(str(store), print).save_run(replace(sweep.record, result=sweep.record.result | {"effects": line["effects"]}))
    assert "effects[0].share" in oial("audit", sweep.run_id, "--json", f"store={store}").out
