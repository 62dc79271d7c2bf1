"""An audit passes sound runs, and catches each way in which one can go wrong."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.base.errors import RunError
from oial_dist.sampling import replaying
from oial_dist.series import Best, Sampled, Series
from oial_dist.studies.for_mlflow import mlflow_view
from tests.support.command import oial
from tests.support.mlflow_client import client_of, in_database
from tests.support.past import QUICK
from tests.support.pieces import snapshot
from tests.support.servers import unused_port


def audit(run_id, *words):
    outcome = oial("audit", run_id, "--json", *words)
    line = outcome.lines[-1]
    assert outcome.status == {"pass": 0, "fail": 1, "inconclusive": 3}[line["verdict"]]
    return line


def failed(line):
    return {check for check, verdict in line["checks"].items() if verdict == "fail"}


def in_mlflow(past, statement, *values):
    return in_database(past.folder, statement, *values)


def recorded_verdict(past, line):
    return in_mlflow(past, "SELECT value FROM tags WHERE key = 'audit.verdict' AND run_uuid = ?", line["mlflow_run_id"])


def series_of(past):
    return Series.from_dict(past.store.load_run(past.run["run_id"]).request["evidence"][0]["series"])


def segments_of(past):
    return sorted((past.folder / "series" / series_of(past).key).iterdir())


def rewrite(past, change):
    """Store the run's games otherwise, in a segment whose checksum is valid."""
    series = series_of(past)
    pieces = past.store.cover(series, past.run["games"]).pieces
    for segment in segments_of(past):
        segment.unlink()
    tallies = change([piece.tally for piece in pieces])
    past.store.series_folder(series.key).add([replace(pieces[0], tally=tally) for tally in tallies])


def swap_two(tallies):
    first, second, *rest = tallies
    return [replace(first, histogram=second.histogram), replace(second, histogram=first.histogram), *rest]


def test_sound_runs_pass_and_the_verdict_is_recorded(past):
    games = snapshot(past.folder / "series")
    outcome = oial("audit", "--all", "--json")
    assert (outcome.status, [line["verdict"] for line in outcome.lines]) == (0, ["pass"] * 5)
    assert set(outcome.lines[0]["checks"]) == {"files", "cover", "numbers", "replay", "best", "mlflow"}
    assert recorded_verdict(past, past.run) == [("pass",)]
    assert snapshot(past.folder / "series") == games
    assert "2,100 of 2,100 games (100%)" in oial("audit", past.run["mlflow_run_id"][:8]).out


def test_a_flipped_bit_is_caught_and_left_as_evidence(past):
    segment = segments_of(past)[0]
    content = bytearray(segment.read_bytes())
    content[len(content) // 2] ^= 4
    segment.write_bytes(content)
    line = audit(past.run["run_id"])
    assert failed(line) == {"files", "cover"} and segment.name in line["problems"][0]
    assert segment.read_bytes() == content and recorded_verdict(past, past.run) == [("fail",)]


def test_a_missing_segment_is_caught_and_repeating_the_run_mends_it(past):
    rewrite(past, lambda tallies: tallies[:2] + tallies[3:])
    line = audit(past.run["run_id"])
    assert failed(line) == {"cover"} and "lacks 256 of the run's 2,100 games: 512 to 767" in line["problems"][0]
    oial("run", "rules.deck.ranks=4", "games=2100", f"seed={past.run['seed']}", *QUICK)
    assert audit(past.run["run_id"])["verdict"] == "pass"


def test_games_that_are_missing_are_not_said_to_have_been_played_again(past):
    shutil.rmtree(past.folder / "series" / series_of(past).key)
    assert "came out the same" not in oial("audit", past.run["run_id"]).out
    assert audit(past.run["run_id"])["checks"]["replay"] == "inconclusive"


def test_an_edited_result_is_caught(past):
    file = past.folder / "runs" / past.run["run_id"] / "run.json"
    file.write_text(file.read_text().replace(f'"wins": {past.run["wins"]}', '"wins": 999'))
    assert failed(audit(past.run["run_id"])) == {"files"}
    assert recorded_verdict(past, past.run) == [("fail",)]
    assert oial("audit", "--all", "--kind", "bench").status == 1


@pytest.mark.parametrize(
    ("key", "edit"),
    [
        ("wins", lambda wins: wins + 1),
        ("win_interval", lambda interval: [interval[0] * 1.001, interval[1]]),
        ("histogram", lambda histogram: histogram | {"16": 1}),
        ("convergence", lambda curve: [[1024, 0, 2.0], *curve[1:]]),
        ("seed", lambda _: 7),
    ],
)
def test_an_edited_result_is_caught_even_with_a_new_checksum_and_a_new_mlflow(past, key, edit):
    record = past.store.load_run(past.run["run_id"])
    past.store.save_run(replace(record, result=record.result | {key: edit(record.result[key])}))
    (past.folder / "mlflow.db").unlink()
    line = audit(record.run_id)
    assert failed(line) == {"numbers"} and key in line["problems"][0]


@pytest.mark.extended
@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE latest_metrics SET value = value + 1 WHERE key = 'wins'",
        "UPDATE metrics SET value = 0.5 WHERE key = 'win_rate' AND step = 1024",
        "UPDATE params SET value = '7' WHERE key = 'seed'",
        "UPDATE tags SET value = 'cafe' WHERE key = 'checksum'",
        "UPDATE runs SET status = 'FAILED' WHERE true",
    ],
)
def test_an_edit_in_mlflow_is_caught_until_a_sync_mends_it(past, edit):
    in_mlflow(past, f"{edit} AND run_uuid = ?", past.run["mlflow_run_id"])
    assert failed(audit(past.run["run_id"])) == {"mlflow"}
    assert oial("sync").status == 0
    assert audit(past.run["run_id"])["verdict"] == "pass"


@pytest.mark.parametrize(("metric", "step"), [("wins", 0), ("win_rate", 0), ("win_rate", 2100), ("mean", 10**6)])
def test_a_metric_logged_again_with_mlflows_client_is_caught_until_a_sync_mends_it(past, metric, step):
    client = client_of(past.folder)
    client.log_metric(past.run["mlflow_run_id"], metric, 0.5, step=step)
    assert failed(audit(past.run["run_id"])) == {"mlflow"}
    oial("sync")
    assert audit(past.run["run_id"])["verdict"] == "pass"
    assert client.get_run(past.run["mlflow_run_id"]).data.metrics[metric] == past.run[metric]


def test_another_releases_wording_passes_and_its_numbers_are_still_checked(past):
    in_mlflow(past, "UPDATE tags SET value = 'older' WHERE key IN ('oial.edition', 'mlflow.note.content')")
    assert audit(past.run["run_id"])["verdict"] == "pass"
    oial("sync")
    assert audit(past.run["run_id"])["verdict"] == "pass"
    assert in_mlflow(past, "SELECT DISTINCT value FROM tags WHERE key = 'mlflow.note.content'") == [("older",)]
    in_mlflow(past, "UPDATE latest_metrics SET value = 0 WHERE key = 'wins'")
    assert failed(audit(past.run["run_id"])) == {"mlflow"}


def test_notes_anywhere_in_a_description_fail_nothing_and_are_kept(past):
    client, mlflow_id = client_of(past.folder), past.run["mlflow_run_id"]
    ours = client.get_run(mlflow_id).data.tags["mlflow.note.content"]
    noted = "Figure 2\n" + ours.replace("\n- ", " (sure?)\n- **Ann:** yes\n- ").replace(":** ", ":** about ") + "Bye"
    client.set_tag(mlflow_id, "mlflow.note.content", noted)
    assert audit(past.run["run_id"])["verdict"] == "pass"
    oial("sync")
    assert client.get_run(mlflow_id).data.tags["mlflow.note.content"] == noted


def test_a_note_typed_over_the_description_fails_nothing_and_is_kept(past):
    client, mlflow_id = client_of(past.folder), past.run["mlflow_run_id"]
    client.set_tag(mlflow_id, "mlflow.note.content", "For figure 2.")
    client.update_run(mlflow_id, name="Ann's run")
    assert audit(past.run["run_id"])["verdict"] == "pass"
    assert client.get_run(mlflow_id).data.tags["mlflow.note.content"] == "For figure 2."


def test_a_note_saved_from_a_page_that_was_opened_during_the_run_fails_nothing(past):
    running = replace(past.store.load_run(past.run["run_id"]), status="running", result=None)
    stale = f"{mlflow_view(running).description}\n\nLooks good so far."
    client_of(past.folder).set_tag(past.run["mlflow_run_id"], "mlflow.note.content", stale)
    assert audit(past.run["run_id"])["verdict"] == "pass"


@pytest.mark.parametrize("tables", [["params"], ["metrics", "latest_metrics"]])
def test_values_that_are_gone_from_another_builds_copy_are_caught_until_a_sync_mends_it(past, tables):
    in_mlflow(past, "UPDATE tags SET value = 'older' WHERE key = 'oial.edition'")
    for table in tables:
        in_mlflow(past, f"DELETE FROM {table}")
    assert failed(audit(past.run["run_id"])) == {"mlflow"}
    oial("sync")
    assert audit(past.run["run_id"])["verdict"] == "pass"


@pytest.mark.parametrize("is_listed", [True, False])
def test_an_artifact_that_is_gone_from_mlflow_is_caught_until_a_sync_mends_it(past, is_listed):
    if not is_listed:
        in_mlflow(past, "DELETE FROM tags WHERE key = 'oial.artifacts'")
    (past.folder / "mlflow-artifacts" / past.run["mlflow_run_id"] / "artifacts" / "histogram.png").unlink()
    assert audit(past.run["run_id"])["problems"] == ["MLflow lacks the artifact histogram.png."]
    oial("sync")
    assert audit(past.run["run_id"])["verdict"] == "pass"


def test_a_plot_that_was_put_off_is_missed_only_once_mlflow_has_had_it(past, monkeypatch):
    monkeypatch.setattr("oial_dist.tracking.recorder.PLOTTED_CHILDREN", 0)
    point = oial("run", "-m", "seed=1,2", "rules.deck.ranks=4", "games=300", "--json", *QUICK).lines[0]["run_id"]
    oial("show", point)
    assert (past.folder / "runs" / point / "histogram.png").exists()
    assert audit(point)["verdict"] == "pass"
    oial("sync")
    (mlflow_id,) = past.store.run_folder(point).mlflow_ids()
    (past.folder / "mlflow-artifacts" / mlflow_id / "artifacts" / "histogram.png").unlink()
    assert failed(audit(point)) == {"mlflow"}


def test_an_audit_leaves_a_deleted_experiment_deleted(past):
    client_of(past.folder).delete_experiment("1")
    outcome = oial("audit", past.run["run_id"])
    assert outcome.status == 0 and "was deleted in MLflow" in outcome.err
    assert in_mlflow(past, "SELECT DISTINCT lifecycle_stage FROM runs") == [("deleted",)]


def test_a_changed_artifact_is_caught_in_the_store_and_in_mlflow(past):
    (past.folder / "mlflow-artifacts" / past.run["mlflow_run_id"] / "artifacts" / "histogram.csv").write_text("1,1")
    (past.folder / "runs" / past.run["run_id"] / "config.yaml").write_text("seed: 1")
    assert failed(audit(past.run["run_id"])) == {"files", "mlflow"}
    oial("sync")
    assert audit(past.run["run_id"])["verdict"] == "pass"


def test_a_forged_segment_that_keeps_every_total_is_caught_by_a_full_replay(past, monkeypatch):
    rewrite(past, swap_two)
    monkeypatch.setattr(replaying.Replayer, "sample", lambda self, stored: list(stored) if self._is_full else [])
    assert audit(past.run["run_id"])["verdict"] == "pass"
    line = audit(past.run["run_id"], "--full")
    assert (failed(line), len(line["problems"]), line["replayed_share"]) == ({"replay"}, 2, 1)


def test_a_failed_replay_stands_until_every_game_is_played_again(past, monkeypatch):
    run_id = past.run["run_id"]
    monkeypatch.setattr(replaying.Replayer, "sample", lambda self, stored: stored if self._is_full else stored[-1:])
    rewrite(past, swap_two)
    assert failed(audit(run_id, "--full")) == {"replay"}
    first, second = audit(run_id), audit(run_id)
    assert failed(first) == {"replay"}
    assert second["problems"] == first["problems"]
    assert "--full" in first["unchecked"][0]
    assert recorded_verdict(past, past.run) == [("fail",)]
    assert run_id in oial("runs").err
    rewrite(past, swap_two)
    assert audit(run_id, "--full")["verdict"] == "pass"
    assert audit(run_id)["verdict"] == "pass"


def test_a_failure_in_mlflow_outlasts_an_outage_and_needs_no_full_replay(past, monkeypatch):
    monkeypatch.setattr(replaying, "SAMPLE_SECONDS", 0)
    client_of(past.folder).set_tag(past.run["mlflow_run_id"], "checksum", "cafe")
    assert failed(audit(past.run["run_id"])) == {"mlflow"}
    assert failed(audit(past.run["run_id"], f"tracking.uri=http://127.0.0.1:{unused_port()}")) == {"mlflow"}
    oial("sync")
    assert audit(past.run["run_id"])["verdict"] == "pass"


def test_a_failure_that_names_no_check_stands_until_an_audit_leaves_nothing_out(past, monkeypatch):
    monkeypatch.setattr(replaying, "SAMPLE_SECONDS", 0)
    past.store.run_folder(past.run["run_id"]).save_audit({"verdict": "fail", "problems": "A node miscounted."})
    assert audit(past.run["run_id"])["problems"] == ["From an earlier audit: A node miscounted."]
    assert audit(past.run["run_id"], "--full")["verdict"] == "pass"


def test_a_failure_that_version_1_found_in_mlflow_alone_needs_no_full_replay(past, monkeypatch):
    monkeypatch.setattr(replaying, "SAMPLE_SECONDS", 0)
    saved = {"verdict": "fail", "problems": "MLflow's description has lost words of the store's."}
    past.store.run_folder(past.run["run_id"]).save_audit(saved)
    assert failed(audit(past.run["run_id"], f"tracking.uri=http://127.0.0.1:{unused_port()}")) == {"mlflow"}
    assert audit(past.run["run_id"])["verdict"] == "pass"


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_text(file.read_text().replace("fail", "pass"))])
@pytest.mark.parametrize("name", ["audit.json", "failed-audit.json"])
def test_a_failure_stands_while_either_of_its_files_does(past, monkeypatch, name, harm):
    monkeypatch.setattr(replaying, "SAMPLE_SECONDS", 0)
    run_id = past.run["run_id"]
    past.store.run_folder(run_id).save_audit({"verdict": "fail", "problems": "A node miscounted."})
    harm(past.folder / "runs" / run_id / name)
    assert run_id in oial("runs").err
    assert failed(audit(run_id)) == {"replay"}


def test_artifacts_that_are_gone_with_their_list_are_caught_until_a_sync_mends_it(past):
    for name in ("artifacts.json", "histogram.png"):
        (past.folder / "runs" / past.run["run_id"] / name).unlink()
    assert audit(past.run["run_id"])["verdict"] == "fail"
    oial("sync")
    assert audit(past.run["run_id"])["verdict"] == "pass"


def test_a_forged_best_game_is_caught_by_the_reference_engine(past):
    loser = min(set(range(256)) - {best["index"] for best in past.run["best"]})
    rewrite(past, lambda tallies: [replace(tallies[0], best=(Best(loser, 1), *tallies[0].best[1:])), *tallies[1:]])
    assert "best" in failed(audit(past.run["run_id"]))


def test_each_sample_is_fresh_and_its_share_is_told(past, monkeypatch):
    monkeypatch.setattr(replaying, "SAMPLE_SECONDS", 0)
    line = audit(past.run["run_id"])
    assert 0 < line["games_replayed"] <= 256 and line["replayed_share"] == line["games_replayed"] / 2100
    stored = [piece.tally for piece in past.store.cover(series_of(past), 2048).pieces]
    replayer = replaying.Replayer(config.load(["cluster=inline"]), print, None, is_full=False)
    assert {replayer.sample(stored)[0].span for _ in range(400)} == {tally.span for tally in stored}


def test_a_run_that_ends_inside_a_longer_span_passes_by_playing_that_part(past):
    shutil.rmtree(past.folder / "series" / series_of(past).key)
    oial("run", "rules.deck.ranks=4", "games=2304", f"seed={past.run['seed']}", *QUICK)
    assert past.store.cover(series_of(past), 2100).missing
    assert audit(past.run["run_id"])["verdict"] == "pass"


def test_a_sweep_fails_with_its_table_or_with_any_of_its_points(past):
    sweep = past.store.load_run(past.sweep_id)
    sweep.result["points"][0]["wins"] += 1
    past.store.save_run(sweep)
    assert "numbers" in failed(audit(past.sweep_id))
    shutil.rmtree(past.folder / "runs" / past.points[1]["run_id"])
    assert "points" in failed(audit(past.sweep_id))


def test_without_mlflow_the_verdict_is_inconclusive(past):
    line = audit(past.run["run_id"], f"tracking.uri=http://127.0.0.1:{unused_port()}")
    assert (line["verdict"], line["checks"]["mlflow"], line["checks"]["replay"]) == ("inconclusive",) * 2 + ("pass",)


def test_a_best_game_beyond_the_reference_engine_leaves_the_audit_inconclusive(past, monkeypatch):
    def outgrown(*_):
        raise RunError("the search outgrew its bound.")

    monkeypatch.setattr(Sampled, "outcome", outgrown)
    assert audit(past.run["run_id"])["verdict"] == "inconclusive"
