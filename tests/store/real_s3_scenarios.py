"""The store on SeaweedFS. `test_isolated.py` runs these in a network of their own."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from oial_dist.store import Store
from oial_dist.store.s3 import S3Files
from tests.support import pieces
from tests.support.command import oial
from tests.support.servers import SeaweedServer, s3_server, unused_port

QUICK = ("games=64", "cluster=inline", "engine=reference")


@pytest.fixture(scope="module")
def weed(tmp_path_factory):
    with s3_server(SeaweedServer(tmp_path_factory.mktemp("weed"))) as server:
        yield server


@pytest.fixture
def location(weed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("oial_dist.present.figures.png", lambda *_, **__: b"")
    weed.is_held, weed.held = lambda method, path: False, []
    return weed.new_store()


def test_a_first_record_that_lands_last_leaves_the_run_finished(weed, location):
    weed.is_held = lambda method, path: method == "PUT" and path.endswith("run.json") and not weed.held
    (line,) = oial("run", *QUICK, f"store={location}", "--json").lines
    (deliver,) = weed.held
    deliver()
    (shown,) = oial("show", line["run_id"], f"store={location}", "--json").lines
    assert shown["status"] == "finished"
    assert shown["histogram"] == line["histogram"]
    record = S3Files(location, print).read(f"runs/{line['run_id']}/run.json")
    assert json.loads(record)["content"]["status"] == "finished"


def test_no_write_that_lands_late_replaces_a_later_one(weed, location):
    """Every second request goes astray."""
    files, fates = S3Files(location, print), iter([True, False] * 20)
    weed.is_held = lambda method, path: method == "PUT" and next(fates)
    for content in (b"first", b"second", b"third"):
        files.write("file", content)
    assert len(weed.held) >= 3
    for deliver in weed.held:
        deliver()
        assert files.read("file") == b"third"


def test_drivers_that_start_together_may_all_write(location):
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda number: S3Files(location, print).write("file", b"%d" % number), range(8)))
    assert re.fullmatch(rb"[0-7]", S3Files(location, print).read("file"))


def test_tags_that_are_given_together_are_all_kept_and_go_with_the_run(location):
    run_id = oial("run", *QUICK, f"store={location}", "--json").lines[0]["run_id"]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda key: Store(location, print).tags.change(run_id, {key: "1"}), "abcd"))
    assert Store(location, print).tags.own(run_id) == dict.fromkeys("abcd", "1")
    down = f"tracking.uri=http://127.0.0.1:{unused_port()}"
    assert oial("delete", "--yes", run_id, f"store={location}", down).status == 0
    assert not Store(location, print).has_files(run_id)
    assert "Freed 64 games" in oial("prune", "--yes", f"store={location}").err


def test_a_role_that_may_not_list_is_told_what_it_needs(location, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("AWS_ACCESS_KEY_ID", "may-not-list")
        refused = oial("runs", f"store={location}")
    assert refused.status == 3
    assert re.findall(r"s3:\w+", refused.err) == ["s3:ListBucket", "s3:GetObject", "s3:PutObject", "s3:DeleteObject"]


@pytest.mark.parametrize("keeps_versions", [False, True])
def test_a_prune_says_whether_it_has_freed_room(weed, location, keeps_versions):
    if keeps_versions:
        weed.client.put_bucket_versioning(Bucket=location.split("/")[2], VersioningConfiguration={"Status": "Enabled"})
    assert oial("run", *QUICK, f"store={location}").status == 0
    pieces.write(store := Store(location, print), pieces.shards(0, 1024, 256))
    told = oial("prune", "--yes", f"store={location}")
    assert store.pieces(pieces.SERIES) == []
    assert ("Freed" in told.err) != keeps_versions
    assert ("keeps old versions" in told.err) == keeps_versions
    assert "nothing to prune" in oial("prune", f"store={location}").err
