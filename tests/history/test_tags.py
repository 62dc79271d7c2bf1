"""`oial tag`, and where tags show."""

import shutil
import time

import pytest

import oial_dist
from oial_dist.store import Store
from oial_dist.store.files import LocalFiles
from oial_dist.store.formats import seal
from oial_dist.studies.for_mlflow import mlflow_view
from oial_dist.studies.registry import ask
from oial_dist.studies.request import Request
from oial_dist.tracking import live
from oial_dist.tracking.publication import publication
from oial_dist.tracking.user_tags import is_reserved
from tests.support.command import exported, oial
from tests.support.mlflow_client import in_database
from tests.support.pieces import snapshot
from tests.support.servers import unused_port
from tests.support.shared import ROOT

ODD = '=HYPERLINK("x") [bold]\' OR 1=1, `é` ${oc.env:HOME}'


def ids(*words):
    return [line["run_id"] for line in oial("runs", "--json", *words).lines]


def in_mlflow(key, folder="oial-results"):
    """The tag's values by our id."""
    joined = (
        "SELECT a.value, b.value FROM tags a JOIN tags b USING (run_uuid) WHERE a.key = 'oial.run_id' AND b.key = ?"
    )
    return dict(in_database(folder, joined, key))


def test_a_tag_is_text_everywhere_and_can_be_taken_off(past, tmp_path, monkeypatch):
    run_id, tags = past.run["run_id"], {"my-note": ODD, "paper": "007"}
    monkeypatch.chdir("/")
    told = oial("tag", "--json", run_id[:7], "paper=007", f"store={past.folder}", f"my-note={ODD}")
    monkeypatch.chdir(tmp_path)
    assert (told.lines, told.err) == ([{"run_id": run_id, "tags": tags}], "")
    assert [in_mlflow(key) for key in tags] == [{run_id: ODD}, {run_id: "007"}]
    assert ids("--tag", "paper") == ids("--tag", "paper=007", "--tag", f"my-note={ODD}") == [run_id]
    assert ids("--tag", "paper=7") == ids("--tag", "paper", "--tag", "other") == []
    assert [(row["tags.paper"], row["tags.my-note"]) for row in exported()[:2]] == [("007", f"'{ODD}"), ("", "")]
    assert {row["tags.paper"] for row in exported("--histogram", "--tag", "paper")} == {"007"}
    assert oial("show", "--json", run_id).lines[0]["tags"] == oial("export", "--json").lines[0]["tags"] == tags
    assert "[bold]" in oial("show", run_id).out and "paper=007" in oial("runs").out.splitlines()[1]
    assert oial("audit", "--tag", "paper", "--all", "cluster=inline").status == 0
    assert oial("tag", run_id, "--remove", "my-note", "paper=2").out == "paper=2\n"
    assert [in_mlflow(key) for key in tags] == [{}, {run_id: "2"}]


def test_a_point_has_the_tags_of_its_sweep_and_its_own(past):
    first, second = (point["run_id"] for point in past.points)
    assert oial("tag", first, "paper=own").status == oial("tag", past.sweep_id, "paper=all").status == 0
    assert in_mlflow("paper") == {past.sweep_id: "all", first: "own", second: "all"}
    assert ids("--tag", "paper=all") == [past.sweep_id, second]
    assert f"Remove it from the sweep {past.sweep_id}" in oial("tag", second, "--remove", "paper").err
    assert oial("tag", past.sweep_id, "--remove", "paper").status == 0
    assert in_mlflow("paper") == {first: "own"} and list(in_mlflow("oial.tags")) == [first]


def test_tags_that_are_given_at_launch_are_no_part_of_the_command(past):
    assert "writes tags of this name" in oial("run", "--tag", "kind=mine").err
    launch = ask(Request("run", ["seed=1,2"], {}, None, True, {"why": "a b"}))
    assert launch.request.command() == "oial run --tag 'why=a b' -m seed=1,2"
    assert launch.study.record.command == "oial run -m seed=1,2"
    (line,) = oial("exact", "rules=until_miss", "--tag", f"why={ODD}", f"store={past.folder}", "--json").lines
    count = oial_dist.exact("all_pairs", tags={"why": 2}, store=past.folder)
    assert [run.run_id for run in oial_dist.list_runs(tags={"why": 2}, store=past.folder)] == [count.run_id]
    assert in_mlflow("why", past.folder) == {line["run_id"]: ODD, count.run_id: "2"}


def tags_in(folder, run_id):
    return oial("tag", "--json", run_id, f"store={folder}").lines[0]["tags"]


def test_a_tag_that_is_given_while_another_is_saved_is_kept(past, monkeypatch):
    run_id, write, others = past.run["run_id"], LocalFiles.write, ["b=2", "c=3", "d=4"]

    def overtaken(files, path, content):
        if others:
            assert oial("tag", run_id, others.pop()).status == 0
        write(files, path, content)

    monkeypatch.setattr(LocalFiles, "write", overtaken)
    assert oial("tag", run_id, "a=1").status == 0
    assert tags_in(past.folder, run_id) == {"a": "1", "b": "2", "c": "3", "d": "4"}


def test_a_tag_that_is_given_while_another_is_sent_stays_in_mlflow(past, monkeypatch):
    run_id, mlflow_ids, others = past.run["run_id"], Store.mlflow_ids, ["b=2"]

    def overtaken(store, run_ids):
        if others and store.tags.own(run_id):
            assert oial("tag", run_id, others.pop()).status == 0
        return mlflow_ids(store, run_ids)

    monkeypatch.setattr(Store, "mlflow_ids", overtaken)
    assert oial("tag", run_id, "a=1").status == 0
    assert [in_mlflow(key) for key in "ab"] == [{run_id: "1"}, {run_id: "2"}]


def test_merged_stores_have_the_changes_of_both(past, tmp_path):
    run_id = past.run["run_id"]
    (past.folder / "runs" / run_id / "tags.json").write_bytes(seal({"old": "1", "gone": "1"}))  # As released.
    other = shutil.copytree(past.folder, tmp_path / "other")
    assert oial("tag", run_id, "theirs=1", "both=first", f"store={other}").status == 0
    assert oial("tag", run_id, "ours=1", "both=last", "--remove", "gone").status == 0
    shutil.copytree(other / "runs", past.folder / "runs", dirs_exist_ok=True)
    assert tags_in(past.folder, run_id) == {"old": "1", "theirs": "1", "ours": "1", "both": "last"}


def test_a_change_counts_though_the_clock_is_behind(past, monkeypatch):
    run_id = past.run["run_id"]
    past.store.tags.change(run_id, {"a": "first"})
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    past.store.tags.change(run_id, {"a": "last"})
    assert past.store.tags.own(run_id) == {"a": "last"}


def test_sync_catches_up_after_an_outage_and_keeps_what_was_added_in_mlflow(past):
    run_id = past.run["run_id"]
    oial("tag", run_id, "old=1")
    in_database(
        past.folder, "INSERT INTO tags (key, value, run_uuid) VALUES ('theirs', 'x', ?)", past.run["mlflow_run_id"]
    )
    told = oial("tag", run_id, "new=2", "--remove", "old", f"tracking.uri=http://127.0.0.1:{unused_port()}")
    assert (told.status, told.out) == (0, "new=2\n") and "`oial sync` catches up" in told.err
    assert oial("sync")[::2] == (0, "")
    assert [in_mlflow(key) for key in ("old", "new", "theirs")] == [{}, {run_id: "2"}, {run_id: "x"}]
    in_database(past.folder, "UPDATE tags SET value = 'edited' WHERE key = 'new'")
    in_database(past.folder, "UPDATE tags SET value = 'slow' WHERE key = 'engine'")
    notes = oial("sync").err
    assert f"Put back in run {run_id}: MLflow's tag new is edited, and the store's is 2." in notes
    assert f"Put back in run {run_id}: MLflow's tag engine is slow, and the store's is scalar." in notes
    assert in_mlflow("new") == {run_id: "2"}
    assert oial("tag", run_id, "new=3").err == ""
    in_database(past.folder, "UPDATE tags SET value = 'edited' WHERE key = 'new'")
    assert "tag new is edited, and the store's is 3." in oial("tag", run_id, "other=1").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["verdict=pass"], "writes tags of this name"),
        (["Audit.verdict=pass"], "writes tags of this name"),
        (["mlflow.runName=x"], "writes tags of this name"),
        (["v\N{CYRILLIC SMALL LETTER IE}rdict=pass"], "ASCII"),
        (["a`b=1"], "ASCII"),
        (["a=\x1b[2J"], "printable"),
        (["a=x\naudit pass"], "one line"),
        (["a=" + "x" * 1001], "1,000"),
        (["a="], "--remove"),
        (["paper"], "KEY=VALUE"),
        (["a=1", "a=2"], "twice"),
        (["a=1", "A=2"], "case"),
        ([f"k{number}=1" for number in range(31)], "up to 30"),
        (["seed=7"], "key of the configuration"),
        (["--remove", "a"], "no such tag"),
    ],
)
def test_a_bad_tag_changes_nothing(original, words, cause):
    before = snapshot(original.folder)
    status, _, err = oial("tag", original.run["run_id"], "good=1", *words, f"store={original.folder}")
    assert (status, err.count("\n"), snapshot(original.folder)) == (2, 1, before) and cause in err


def test_tags_that_were_written_past_the_command_forge_nothing(past):
    run_id = past.run["run_id"]
    file = past.folder / "runs" / run_id / "tags.json"
    file.write_bytes(seal({"kind": "verify"}))
    assert oial("tag", run_id, "a=1").status == 0 and in_mlflow("kind")[run_id] == "run"
    file.write_bytes(seal({"b": "\x1b[2J"}))
    assert oial("show", "--json", run_id).lines[0]["tags"] == {"a": "1"}
    file.write_text("{")
    assert "tags.json is cut short" in oial("runs").err


def test_every_tag_of_ours_is_reserved():
    store = Store(str(ROOT / "tests/release/store"), print)
    audit = {"verdict": "fail", "time": "", "replayed_share": None, "problems": "some"}
    ours = {key for one in store.list_runs() for key in publication(one, mlflow_view(one), {}, audit, "").tags}
    ours |= {live.PROGRESS, live.RESUME}
    assert "verdict" in ours and {key for key in ours if not is_reserved(key)} == set()
