"""What MLflow is given so that its table, pages and charts read well. test_ui.py has them in a browser."""

import json

import pytest

from oial_dist.base.record import RunRecord
from oial_dist.studies.for_mlflow import mlflow_view
from oial_dist.tracking import Copy, Tracker
from oial_dist.tracking.description import with_alarm
from oial_dist.tracking.publication import audit_tags, differences, publication
from tests.release.observing import kept_record, pins
from tests.support.command import oial
from tests.support.mlflow_client import client_of, in_database, runs_of

NOTE, RESULT, AUDIT = "mlflow.note.content", "oial.result", "oial.audit"


def kept(step):
    return RunRecord(**kept_record(pins("store")["ids"][step]))


def tags_of(past, run_id):
    return runs_of(client_of(past.folder))[run_id].data.tags


@pytest.mark.parametrize(
    ("step", "result"),
    [
        ("run", "1 in 10.92 (10.77 to 11.08), mean 2.864, 200,000 games"),
        ("exact by formula", "1 in 40,320 (exact)"),
        ("sweep", "best 1 in 6.8: classic deck.ranks=3"),
        ("paired compare", "1 in 12 vs 1 in 26: far_first deck.ranks=4 wins 55% less often"),
        ("passing program", "✓ PASS: 0% of "),
        ("failing program", "✘ FAIL: 36.0% of 50 games differ, plays like rules=far_first"),
        ("broken program", "✘ FAIL: The program failed with exit status 3"),
        ("failing table", "✘ FAIL: distance "),
        ("failed", "✘ ERROR: --beside false {games}: it failed"),
        ("interrupted", "⚠ INTERRUPTED"),
    ],
)
def test_every_kind_of_run_says_what_came_of_it_and_a_verdict_heads_its_page(step, result):
    view = mlflow_view(kept(step))
    assert view.tags[RESULT].startswith(result) and "&#" not in view.description
    assert view.description.startswith(f"**{result}") == (result[0] in "✓✘⚠")


def test_a_misfit_with_the_exact_law_is_a_failure_and_its_sweep_names_the_point():
    run, sweep = kept("run with a law"), kept("sweep")
    run.result["law"]["verdict"] = sweep.result["points"][1]["law"] = "fail"
    assert mlflow_view(run).tags[RESULT].startswith("✘ FAIL: the scores do not fit the exact law")
    assert mlflow_view(sweep).tags[RESULT] == "✘ FAIL: the exact law does not fit far_first deck.ranks=3"


def test_charts_have_keys_without_names_even_steps_versions_and_crashes():
    paired, unpaired = (mlflow_view(kept(f"{kind} compare")).metrics for kind in ("paired", "unpaired"))
    assert (paired["win_ratio"], unpaired["win_ratio"], unpaired["one_in_second"]) == pytest.approx(
        (23 / 51, 7 / 15, 400 / 7)
    )
    curves = mlflow_view(kept("run")).curves
    assert curves["by log2 of games/mean"] == list(enumerate((value for _, value in curves["mean"]), 10))
    assert mlflow_view(kept("passing program")).params["verified"] == "player 1.2"
    crashed = mlflow_view(kept("broken program")).metrics
    assert (crashed["passed"], "mismatch_rate" in crashed) == (0, False)


def test_points_are_listed_in_order_below_their_sweep(past):
    runs = runs_of(client_of(past.folder))
    assert list(runs)[:3] == [past.sweep_id, *(point["run_id"] for point in past.points)]
    first, *others = [run.info.start_time for run in runs.values()][:3]
    assert others == [first - 1, first - 2]  # MLflow would break a tie at random.


def test_a_failed_audit_heads_the_page_with_its_point_and_cause_until_one_passes(past):
    client, point = client_of(past.folder), past.points[1]["run_id"]
    sweep = runs_of(client)[past.sweep_id]
    client.set_tag(sweep.info.run_id, NOTE, noted := f"Mine.\n\n{sweep.data.tags[NOTE]}")
    table = past.folder / "runs" / point / "histogram.csv"
    sound = table.read_bytes()
    table.write_text("x")
    assert [oial("audit", past.sweep_id).status for _ in range(2)] == [1, 1]
    cause = f"histogram.csv was changed. That is in run {point}, far_first deck.ranks=4."
    tags = tags_of(past, past.sweep_id)
    assert (tags[AUDIT], tags[NOTE]) == (f"✘ FAILED: {cause}", f"**✘ AUDIT FAILED: {cause}**\n\n{noted}")
    table.write_bytes(sound)
    assert oial("audit", past.sweep_id).status == 0
    tags = tags_of(past, past.sweep_id)
    assert (tags[AUDIT], tags[NOTE]) == ("record intact", noted)


def test_the_cause_of_a_failed_audit_is_not_hidden_by_a_path():
    audit = {"verdict": "fail", "problems": f"/my store/series/{'a' * 24}/{'0' * 16}-{'b' * 16}.arrow is cut short."}
    assert audit_tags(audit, "/my store")[AUDIT] == "✘ FAILED: A file of games is cut short."


def test_a_heading_never_costs_a_note():
    assert with_alarm({NOTE: "x" * 7995}, {AUDIT: "✘ FAILED: cause"}) == {AUDIT: "✘ FAILED: cause"}


def test_an_earlier_versions_failure_gains_its_verdict_and_keeps_what_people_chose(past):
    (line,) = oial("verify", "--program", "exit 3", "--games", 5, "rules.deck.ranks=4", "--json").lines
    in_database(past.folder, "DELETE FROM tags WHERE key = ?", RESULT)
    in_database(past.folder, "DELETE FROM params WHERE key = 'verified'")
    in_database(
        past.folder, "UPDATE tags SET value = 'older' WHERE key IN ('oial.edition', 'mlflow.runColor', ?)", NOTE
    )
    assert oial("audit", line["run_id"]).status == 0
    assert [oial("sync", "--json").lines[0]["updated"] > 0 for _ in range(2)] == [True, False]
    run = runs_of(client_of(past.folder))[line["run_id"]]
    assert run.data.tags[NOTE] == "older" and run.data.tags[RESULT].startswith("✘ FAIL")
    assert (run.data.tags["mlflow.runColor"], run.data.params["verified"]) == ("older", "exit 3")
    assert oial("audit", line["run_id"]).status == 0


@pytest.mark.parametrize("step", pins("mlflow"))
def test_the_copies_that_the_first_release_made_lack_nothing_that_an_audit_asks_for(step):
    record, pinned = kept(step), pins("mlflow")[step]
    wanted = publication(record, mlflow_view(record), {}, None, "store")
    curves = {name: points for name, points in wanted.curves.items() if name in pinned["metrics"]}
    tags = {name: text or wanted.tags.get(name, "older") for name, text in pinned["tags"].items()}
    copy = Copy("", pinned["status"], pinned["params"], pinned["metrics"], tags, False, curves, {})
    assert list(differences(copy, wanted)) == []


def test_a_view_leaves_out_the_points_of_sweeps(past):
    client = client_of(past.folder)
    view = json.loads(client.get_experiment("1").tags["mlflow.sharedViewState.oial-without-points"])
    found = client.search_runs(["1"], json.loads(view["state"])["searchFilter"])
    assert sorted(run.data.tags["kind"] for run in found) == ["run", "run", "sweep"]


def test_an_experiment_gets_the_saved_views_once(past):
    client, tag = client_of(past.folder), "mlflow.sharedViewState.oial-results"
    assert json.loads(client.get_experiment("1").tags[tag])["name"] == "Results"
    client.delete_experiment_tag("1", tag)
    with Tracker(None, past.folder) as tracker:
        assert tracker.client.main_view("1") is None and tag not in client.get_experiment("1").tags
        client.set_experiment_tag("1", "oial.views", "1")  # An earlier edition.
        assert tracker.client.main_view("1") == "oial-results"
        client.delete_experiment_tag("1", tag)
        client.delete_experiment_tag("1", "oial.views")
        assert tracker.client.main_view("1") == "oial-results"
    tags = client.get_experiment("1").tags
    assert tag in tags and max(map(len, tags.values())) <= 5000  # The limit of some servers.
