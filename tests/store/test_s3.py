"""The store on a real S3 server on loopback."""

import hashlib
import json
import threading
import time
import urllib.request

import pytest
from botocore.credentials import SSOProvider
from werkzeug.wrappers import Response

from oial_dist.base.errors import InputError, RunError
from oial_dist.base.record import RunRecord
from oial_dist.series import Span
from oial_dist.store import Store, writer
from oial_dist.store.s3 import S3Files
from tests.support.command import oial
from tests.support.pieces import SERIES, holds, piece, shards, write
from tests.support.servers import SECRET_KEY, s3_server, unused_port


@pytest.fixture
def server():
    with s3_server() as running:
        yield running


@pytest.fixture
def store(server, notes):
    made = Store(server.new_store(), notes.append)
    assert not made.exists()
    made.require_writable()
    return made


def refusal(status, code):
    return Response(f"<Error><Code>{code}</Code><Message>It says no.</Message></Error>", status)


def wait_for(condition):
    while not condition():
        time.sleep(0.01)


def test_games_and_runs_are_kept_compacted_and_mended(store, notes):
    for one in shards(0, 640, 64):
        store.series_folder(SERIES.key).add([one])
    files = S3Files(store.location, print)
    victim = f"series/{SERIES.key}/{min(files.entries(f'series/{SERIES.key}')).name}"
    files.write(victim, files.read(victim)[:-1])
    write(store, [piece(640, 704)])
    assert store.cover(SERIES, 704).missing == [Span(0, 64)]
    assert [len(files.entries(f"{folder}/{SERIES.key}")) for folder in ("series", "damaged")] == [1, 1]
    assert len(notes) == 1

    record = RunRecord("run", "name", "oial run", {}, {}, status="finished")
    store.save_run(record)
    again = Store(store.location + "/", print)
    assert again.exists() and again.list_runs() == [record] == [again.load_run(record.run_id[:4])]


def test_an_outage_is_waited_out_and_loses_nothing(store, server, notes, monkeypatch):
    monkeypatch.setattr(writer, "FLUSH_SECONDS", 0.02)
    with store.writer() as saving:
        server.stop()
        saving.add(shards(0, 640, 64))
        wait_for(lambda: notes)
        saving.add(shards(640, 1280, 64))
        assert not saving.is_saved(SERIES)
        threading.Timer(0.1, server.start).start()
    server.stop()
    threading.Timer(0.1, server.start).start()
    assert holds(store, 1280)
    assert ["Keeping games in memory" in notes[0], "answers again" in notes[1]] == [True, True]
    assert SECRET_KEY not in "".join(notes)


def test_an_outage_that_lasts_ends_the_run(store, server, monkeypatch):
    monkeypatch.setattr(S3Files, "patience", 0.05)
    monkeypatch.setattr(writer, "FLUSH_SECONDS", 0.02)
    server.stop()
    with pytest.raises(RunError, match="cannot write to the store s3://"):
        write(store, [piece(0, 64)])
    with pytest.raises(RunError, match="cannot read the store s3://"):
        store.cover(SERIES, 64)


def test_ctrl_c_does_not_wait_for_an_outage(store, server, notes):
    server.stop()
    with pytest.raises(KeyboardInterrupt), store.writer() as saving:
        saving.add([piece(0, 64)])
        raise KeyboardInterrupt
    assert "The last games were not saved" in notes[-1]


def test_a_missing_bucket_is_named(server):
    for command in (["runs"], ["export"], ["show", "r12"], ["run", "games=10", "cluster=inline"]):
        outcome = oial(*command, "store=s3://no-such-bucket/x")
        assert outcome.status == 2 and "the bucket does not exist" in outcome.err


@pytest.mark.parametrize("location", ["s3://bucket/x?endpoint_override=http://127.0.0.1:{}", "s3://no bucket/x"])
def test_a_wrong_server_or_name_is_bad_input(server, location):
    with pytest.raises(InputError, match="cannot write there") as refused:
        Store(location.format(unused_port()), print).require_writable()
    assert SECRET_KEY not in str(refused.value) and "\n" not in str(refused.value)


def test_a_record_that_grows_between_any_two_requests_is_read_whole(store, server):
    record = RunRecord("run", "name", "oial run", {}, {}, status="finished")
    store.save_run(record)

    def grow(request):
        if request.method == "GET" and request.path.endswith("run.json"):
            record.name += " and more"
            Store(store.location, print).save_run(record)

    server.intercept = grow
    assert store.load_run(record.run_id) == record


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.extended
def test_a_busy_server_is_asked_again_from_the_first_request(server, notes, status):
    location, answers = server.new_store(), iter([refusal(status, "SlowDown")])
    server.intercept = lambda request: next(answers, None)
    Store(location, notes.append).require_writable()
    assert Store(location, print).exists() and "SlowDown" in notes[0]


def test_an_answer_that_is_cut_short_is_asked_for_again(store, server):
    files = S3Files(store.location, print)
    answers = iter([Response(iter([b"{"]), headers={"Content-Length": "14"})])
    server.intercept = lambda request: next(answers, None)
    assert files.read("oial-store.json") == b'{"format": 1}\n'


@pytest.mark.extended
def test_a_server_that_stays_busy_is_not_bad_input(server, monkeypatch):
    monkeypatch.setattr(S3Files, "patience", 0.05)
    server.intercept = lambda request: refusal(503, "SlowDown")
    with pytest.raises(RunError, match="SlowDown"):
        Store("s3://bucket/x", print).require_writable()


@pytest.mark.parametrize(("status", "code"), [(400, "ExpiredToken"), (403, "RequestTimeTooSkewed")])
def test_a_refusal_is_named_and_not_waited_out(store, server, notes, monkeypatch, status, code):
    monkeypatch.setattr(writer, "FLUSH_SECONDS", 0.02)
    monkeypatch.setattr(S3Files, "patience", 2)
    server.intercept = lambda request: refusal(status, code)
    for use in (store.list_runs, lambda: write(store, [piece(0, 64)])):
        with pytest.raises(RunError, match=code):
            use()
    assert notes == []


@pytest.mark.parametrize(("status", "code"), [(501, "NotImplemented"), (412, "PreconditionFailed")])
def test_a_server_that_refuses_all_conditions_is_written_to_without(store, server, status, code):
    files = S3Files(store.location, print)
    server.intercept = lambda request: refusal(status, code) if request.if_match or request.if_none_match else None
    for content in (b"first", b"second"):
        files.write("file", content)
        assert files.read("file") == content


def test_a_proxy_is_used_for_other_hosts_than_localhost(server, monkeypatch):
    hosts = set()
    server.intercept = lambda request: hosts.add(request.host) or refusal(403, "ProxySaysNo")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with monkeypatch.context() as patch, pytest.raises(RunError, match="ProxySaysNo"):
        patch.setenv("http_proxy", server.url)
        Store(f"s3://bucket/x?endpoint_override=127.0.0.2:{server.port}&scheme=http", print).exists()
    assert hosts == {f"127.0.0.2:{server.port}"}
    with monkeypatch.context() as patch, pytest.raises(RunError, match="ProxySaysNo"):
        patch.setenv("http_proxy", f"http://127.0.0.1:{unused_port()}")
        Store("s3://bucket/x", print).exists()


@pytest.fixture
def keyless(server, tmp_path):
    """The environment, without keys and with `config` as the AWS configuration."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SHARED_CREDENTIALS_FILE"):
            patch.delenv(name)
        patch.setenv("HOME", str(tmp_path))
        patch.setenv("AWS_CONFIG_FILE", str(tmp_path / "config"))
        yield patch


@pytest.mark.parametrize("source", ["process", "container", "sso"])
def test_with_an_endpoint_credentials_come_from_any_source(server, keyless, tmp_path, source):
    location, signatures, later = server.new_store(), [], "2100-01-01T00:00:00Z"
    keys = {"Version": 1, "AccessKeyId": "lent", "SecretAccessKey": "s", "Token": "t", "Expiration": later}
    role = {"accessKeyId": "lent", "secretAccessKey": "s", "sessionToken": "t", "expiration": 4 * 10**12}
    services = {"/container": keys, "/federation/credentials": {"roleCredentials": role}}
    server.intercept = lambda request: (
        Response(json.dumps(services[request.path]))
        if request.path in services
        else signatures.append(request.headers.get("Authorization", ""))
    )
    if source == "process":
        (tmp_path / "keys").write_text(json.dumps(keys))
        (tmp_path / "config").write_text(f"[default]\ncredential_process = cat {tmp_path}/keys")
    elif source == "container":
        keyless.setenv("AWS_CONTAINER_CREDENTIALS_FULL_URI", f"{server.url}/container")
    else:
        keyless.setattr(SSOProvider, "_SSO_TOKEN_CACHE_DIR", str(tmp_path))
        token = tmp_path / f"{hashlib.sha1(server.url.encode()).hexdigest()}.json"
        token.write_text(json.dumps({"accessToken": "t", "expiresAt": later}))
        profile = f"sso_start_url={server.url} sso_region=us-east-1 sso_account_id=1 sso_role_name=r"
        (tmp_path / "config").write_text("\n".join(["[default]", *profile.split()]))
    Store(location, print).require_writable()
    assert signatures and all("Credential=lent/" in signature for signature in signatures)


def test_without_credentials_requests_are_anonymous_and_a_refusal_says_so(server, keyless):
    location = server.new_store()
    keyless.delenv("AWS_REGION")
    assert not Store(location, print).exists()
    server.intercept = lambda request: refusal(403, "AccessDenied")
    with pytest.raises(RunError, match="no credentials were found"):
        Store(location, print).exists()


@pytest.mark.parametrize("program", ["false", "echo not json", "/no/such/program"])
def test_a_broken_source_of_credentials_is_one_line(server, keyless, tmp_path, program):
    (tmp_path / "config").write_text(f"[default]\ncredential_process = {program}")
    outcome = oial("runs", "store=s3://bucket/x")
    assert outcome.status == 3 and outcome.err.count("\n") == 1


def test_empty_objects_that_mark_folders_are_not_files(store, server):
    for folder in ("", "series/", f"series/{SERIES.key}/"):
        marker = f"{store.location.replace('s3:/', server.url)}/{folder}"
        urllib.request.urlopen(urllib.request.Request(marker, method="PUT")).close()
    assert store.series_keys() == [SERIES.key]
    assert S3Files(store.location, print).entries(f"series/{SERIES.key}") == []


def test_odd_characters_in_a_path_are_kept(server):
    folder = server.new_store() + "/me@lab/a b+c%20é#1"
    store = Store(f"{folder}?region=us-east-1", print)
    record = RunRecord("run", "name", "oial run", {}, {}, status="finished")
    store.save_run(record)
    assert store.list_runs() == [record]
    assert store.run_folder(record.run_id).address("x") == f"{folder}/runs/{record.run_id}/x"
