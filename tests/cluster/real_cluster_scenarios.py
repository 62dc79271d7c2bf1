"""A real cluster of a head and two worker nodes, with a real S3 server and a real MLflow server, and their faults.

test_real_cluster.py runs these in a network of their own.
Whatever happens, the result must be that of a single machine. OIAL_SWEEP_GAMES=1e9 gives the sweep its full size.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

import psutil
import pyarrow as pa
import pytest

from oial_dist.base.errors import CheckError, RunError
from oial_dist.base.libraries import REQUIREMENTS
from oial_dist.cluster import ClusterSettings, Job, Pool
from oial_dist.cluster.addresses import COMMAND_KEY
from oial_dist.cluster.jobs_api import JobsApi
from oial_dist.engines.machine import build_id
from oial_dist.series import Span, play
from oial_dist.store import Store
from tests.functions.written import ACCORDION, write
from tests.support.command import oial
from tests.support.extensions import package_with_toy_studies
from tests.support.mlflow_client import client_of, runs_of
from tests.support.pools import CLASSIC, tallies_of
from tests.support.ray_cluster import (
    SCRIPTS,
    actors_under,
    kill_tree,
    named,
    python_without,
    ray_cluster,
    wait_until,
)
from tests.support.servers import SECRET_KEY, mlflow_server, s3_server
from tests.support.shared import ROOT

pytestmark = pytest.mark.timeout(600)

GAMES = 100_000_003
SMALL = Job((CLASSIC,), (Span(0, 100_003),))
ENDLESS = Job((CLASSIC,), (Span(0, 10**15),))
ANSWER = ("rules", "seed", "games", "histogram", "wins", "win_rate", "win_interval", "mean", "checksum", "best")


@pytest.fixture(scope="module")
def s3():
    with s3_server() as server:
        yield server


@pytest.fixture(scope="module")
def mlflow(tmp_path_factory):
    with mlflow_server(tmp_path_factory.mktemp("mlflow")) as server:
        yield server


@pytest.fixture(scope="module")
def cluster(s3):
    """Its nodes have the S3 server's keys in their environment."""
    with ray_cluster(workers=2) as started, pytest.MonkeyPatch.context() as patch:
        for name, value in started.credentials.items():
            patch.setenv(name, value)
        yield started


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answers(lines):
    return [{key: line[key] for key in ANSWER} for line in lines if "histogram" in line]


def on_one_machine(folder, *words):
    outcome = oial("run", "--json", *words, "cluster=inline", "cluster.workers=2", f"store={folder}")
    assert outcome.status == 0, outcome.err
    return answers(outcome.lines)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return on_one_machine(tmp_path_factory.mktemp("single"), f"games={GAMES}")


def pool_on(cluster, notes=None, **settings):
    note = print if notes is None else notes.append
    return Pool(ClusterSettings(**{"address": cluster.address} | settings), note)


def start_run(cluster, *words):
    command = [SCRIPTS / "oial", "run", "--json", f"games={GAMES}", f"cluster.address={cluster.address}", *words]
    with Path("err").open("w") as err:
        return psutil.Popen(command, stdout=subprocess.PIPE, stderr=err, text=True)


def finish(run):
    out, _ = run.communicate(timeout=300)
    assert run.returncode == 0, Path("err").read_text()
    return [json.loads(line) for line in out.splitlines()]


def stored_games(location):
    return sum(piece.tally.span.size for piece in Store(location, print).cover(CLASSIC, GAMES).pieces)


def test_a_submitted_sweep_equals_the_result_of_one_machine(cluster, s3, mlflow, tmp_path):
    Path("mine/rules").mkdir(parents=True)
    Path("mine/rules/leaper.yaml").write_text("prefer: far\n")
    sweep = ["-m", "--config-dir", "mine", "rules=classic,leaper", f"games={os.getenv('OIAL_SWEEP_GAMES', '5e7')}"]
    store, head = s3.new_store(), f"cluster.address={cluster.dashboard}"

    sent = oial("submit", "--json", *sweep, head, f"store={store}", f"tracking.uri={mlflow.url}")
    assert sent.status == 0, sent.err
    followed = oial("submit", "follow", sent.lines[0]["job_id"], "--json", head)
    assert followed.status == 0, followed.err

    played = answers(followed.lines)
    assert [line["rules"]["name"] for line in played] == ["classic", "leaper"]
    assert played == on_one_machine(tmp_path / "single", *sweep)
    assert all(line["mlflow_run_id"] for line in followed.lines), followed.err
    runs = runs_of(client_of(mlflow.url))
    for line in followed.lines[:2]:
        assert runs[line["run_id"]].data.tags["checksum"] == line["checksum"]
        assert runs[line["run_id"]].data.metrics["wins"] == line["wins"]
    assert SECRET_KEY not in followed.err + repr(runs)
    pieces = Store(store, print).cover(CLASSIC, played[0]["games"]).pieces
    assert all("/" in piece.host for piece in pieces)
    print(*(f"{line['rules']['name']} {line['games']} {line['checksum']}" for line in played), sep="\n")
    (listed,) = oial("submit", "list", "--json", head).lines
    assert (listed["job_id"], listed["status"]) == (sent.lines[0]["job_id"], "succeeded")


@pytest.mark.lengthy
def test_a_function_is_played_by_nodes_that_lack_its_file(cluster, tmp_path):
    (classic,) = on_one_machine(tmp_path / "single", "games=100003")
    words = ["--json", "rules=my games/accordion.py", "games=100003"]

    # The nodes share this disk, so the file removes itself once it has been read.
    removal = "import os\nif __file__.endswith('accordion.py'):\n    os.remove(__file__)\n"
    write("my games/accordion.py", f"{ACCORDION}\n{removal}")
    ran = oial("run", *words, f"cluster.address={cluster.address}", f"store={tmp_path}/single")
    assert not Path("my games/accordion.py").exists()
    write("calendar.py", ACCORDION)  # Ray needs Python's own module of this name.
    head = f"cluster.address={cluster.dashboard}"
    sent = oial("submit", "--json", "rules=calendar.py", "games=100003", head, f"store={tmp_path}/job")
    Path("calendar.py").unlink()
    assert sent.status == 0, sent.err
    for outcome in (ran, oial("submit", "follow", sent.lines[0]["job_id"], "--json", head)):
        assert outcome.status == 0 and "cannot be compiled" not in outcome.err, outcome.err
        (line,) = outcome.lines
        assert (line["checksum"], line["histogram"]) == (classic["checksum"], classic["histogram"])
        assert (line["rules"]["name"], line["games_reused"]) == ("accordion", 0)


@pytest.mark.lengthy
def test_a_stopped_job_keeps_its_games_and_frees_the_cluster(cluster, tmp_path):
    (tmp_path / "same as classic.yaml").write_text("prefer: near\n")
    store, head = str(tmp_path / "store"), f"cluster.address={cluster.dashboard}"
    sent = oial("submit", "--json", f"rules={tmp_path}/same as classic.yaml", "games=1e15", f"store={store}", head)
    job = sent.lines[0]["job_id"]
    wait_until(lambda: len(cluster.actors()) == 2 and stored_games(store))

    with (
        pool_on(cluster, timeout=20) as pool,
        pytest.raises(RunError, match=r"no worker has started for 20 s.*no free CPU"),
    ):
        tallies_of(pool, SMALL)

    assert "stopped" in oial("submit", "stop", job[:9], head).out
    assert [record.status for record in Store(store, print).list_runs()] == ["interrupted"]
    followed = oial("submit", "follow", job, head)
    assert followed.status == 3 and "was stopped" in followed.err
    wait_until(lambda: not cluster.actors())
    assert oial("submit", "stop", "oial-none", head).status == 2


@pytest.mark.lengthy
def test_rare_odds_have_the_bits_of_one_machine_though_an_actor_dies(cluster, tmp_path):
    words = ["rare", "--json", "rules=no_cascade", "rules.deck.ranks=8", "until.precision=0.4%"]
    (alone,) = oial(*words, "cluster=inline", f"store={tmp_path / 'alone'}").lines
    with Path("err").open("w") as err:
        command = [SCRIPTS / "oial", *words, f"cluster.address={cluster.address}", "cluster.shard_games=3"]
        run = psutil.Popen(command, stdout=subprocess.PIPE, stderr=err, text=True)
    try:
        wait_until(lambda: run.poll() is not None or list(Path("oial-results").rglob("*.arrow")), 240)
        cluster.actors()[0].kill()
        (shared,) = finish(run)
    finally:
        kill_tree(run)
    answer = ("win_rate", "win_interval", "replicates", "deal", "checksum")
    assert [shared[field] for field in answer] == [alone[field] for field in answer]


def test_a_job_that_the_head_forgets_while_it_is_followed_is_named(cluster, monkeypatch):
    api, log = JobsApi(cluster.dashboard), JobsApi.log
    api.submit("oial-brief", ["run", "--help"], {}, ".", {COMMAND_KEY: "oial run --help"})
    wait_until(lambda: api.job("oial-brief").status == "succeeded")

    def forget_first(api, job_id):
        api._request("DELETE", f"jobs/{job_id}")
        return log(api, job_id)

    monkeypatch.setattr(JobsApi, "log", forget_first)
    during, after = (oial("submit", "follow", "oial-brief", f"cluster.address={cluster.dashboard}") for _ in range(2))
    assert during.status == 3 and "has forgotten oial-brief" in during.err
    assert after.status == 2 and "no such job" in after.err


def test_actors_import_nothing_from_the_drivers_temporary_folder(cluster):
    """On another node that folder does not exist, and any user there could make it."""
    with pool_on(cluster, workers=1) as pool:
        pool.start()
        (supervisor,) = wait_until(lambda: named("oial_dist.cluster.ray_driver", psutil.Process().children()))
        Path(supervisor.cmdline()[-1], "numba.py").write_text("raise ImportError('from the temporary folder')")
        assert tallies_of(pool, SMALL) == play(SMALL.series, SMALL.spans[0])


def test_a_wrong_token_or_port_is_one_line(cluster, monkeypatch):
    wrong_port = oial("submit", "list", f"cluster.address={cluster.address}")
    assert (wrong_port.status, wrong_port.err.count("\n")) == (2, 1) and "no Ray dashboard" in wrong_port.err
    monkeypatch.setenv("RAY_AUTH_TOKEN", "mistyped")
    listed = oial("submit", "list", f"cluster.address={cluster.dashboard}")
    assert listed.status == 3 and "refused the token" in listed.err
    with pool_on(cluster) as pool, pytest.raises(RunError, match=r"(?i)token"):
        tallies_of(pool, SMALL)


@pytest.mark.lengthy
def test_ray_client_plays_from_outside_the_cluster(cluster):
    with pool_on(cluster, address=cluster.client_address, workers=1) as pool:
        assert tallies_of(pool, SMALL) == play(SMALL.series, SMALL.spans[0])
        assert pool.describe()["workers"] == 1


@pytest.mark.lengthy
def test_a_private_ray_neither_joins_nor_disturbs_the_cluster(cluster, monkeypatch):
    monkeypatch.setenv("RAY_ADDRESS", cluster.address)
    wait_until(lambda: not cluster.actors())
    with Pool(ClusterSettings(workers=1), print) as pool:
        tallies_of(pool, SMALL)
        assert len(actors_under(psutil.Process())) == 1 and not cluster.actors()
    assert "0.0/2.0 CPU" in cluster.status()


def test_actors_and_nodes_may_die_freeze_and_join(cluster, expected):
    def hosts_of(shards):
        return {shard.pieces[0].host for shard in shards}

    def play_through(fault):
        """Holds the run still at its first shard, so the fault is sure to strike while games are out."""
        struck = []
        job = Job((CLASSIC,), (Span(0, GAMES),))
        (tally,) = tallies_of(pool, job, lambda shards: shards and not struck and struck.append(fault()))
        assert f"{tally.checksum:016x}" == expected[0]["checksum"]
        assert {str(score): games for score, games in tally.histogram.items()} == expected[0]["histogram"]
        assert [best.game for best in tally.best] == [best["index"] for best in expected[0]["best"]]
        return struck[0]

    def hosts_once(condition):
        seen = set()
        with pool.play([Job((CLASSIC,), (Span(0, 10**15),))]) as batch:
            next(shards for shards in batch if seen.update(hosts_of(shards)) or condition(seen))
        return seen

    def freeze():
        actor = cluster.actors()[0]
        actor.suspend()
        return actor

    notes = []
    with pool_on(cluster, notes, shard_games=2**20) as pool:
        before = hosts_once(lambda seen: len(seen) == 2)
        play_through(lambda: cluster.actors()[0].kill())
        assert any("its process died" in note for note in notes)
        hosts_once(lambda seen: len(seen) == 2)
        play_through(freeze).resume()
        play_through(lambda: cluster.kill_worker(cluster.workers[0]))
        play_through(cluster.add_worker)
        hosts_once(lambda seen: seen - before)
        assert pool.describe()["nodes"] == 3
        assert re.search(r"\{'CPU': 1.0\}: \d+\+ pending", cluster.status())
    wait_until(lambda: not cluster.actors())


@pytest.mark.lengthy
def test_a_killed_driver_goes_on_from_the_store_and_a_damaged_segment_is_played_again(cluster, expected):
    run = start_run(cluster, "cluster.workers=1")
    wait_until(lambda: stored_games("oial-results"))
    run.kill()
    run.communicate()
    kept = stored_games("oial-results")
    assert kept < GAMES
    wait_until(lambda: not cluster.actors())

    resumed = finish(start_run(cluster))
    assert answers(resumed) == expected
    assert resumed[0]["games_reused"] == kept
    assert "running" not in {record.status for record in Store("oial-results", print).list_runs()}

    segment = min(Path("oial-results/series").glob("*/*.arrow"))
    content = bytearray(segment.read_bytes())
    content[len(content) // 2] ^= 1
    segment.write_bytes(content)
    mended = finish(start_run(cluster))
    assert answers(mended) == expected
    assert mended[0]["games_reused"] < GAMES
    assert segment.name in Path("err").read_text()


def test_outages_of_s3_and_mlflow_lose_nothing(cluster, s3, mlflow, expected):
    mlflow.stop()
    places = [f"store={(store := s3.new_store())}", f"tracking.uri={mlflow.url}", "tracking.experiment=outage"]
    run = start_run(cluster, "cluster.workers=1", *places)
    try:
        wait_until(lambda: any(map(actors_under, cluster.workers)))
        s3.stop()
        wait_until(lambda: store in Path("err").read_text())
        s3.start()
        (line,) = finish(run)
    finally:
        kill_tree(run)
    assert answers([line]) == expected
    assert stored_games(store) == GAMES

    mlflow.start()
    client = client_of(mlflow.url)
    assert not client.get_experiment_by_name("outage")
    assert [oial("sync", *places).status for _ in range(2)] == [0, 0]
    synced = runs_of(client, "outage")[line["run_id"]]
    assert (synced.info.status, synced.data.tags["checksum"]) == ("FINISHED", line["checksum"])


# A node is given one as its sitecustomize.py. It strikes when the code that a run has brought is loaded.
ON_LOADING = """
import importlib.machinery

def exec_module(loader, module, load=importlib.machinery.SourceFileLoader.exec_module):
    load(loader, module)
    if module.__name__ == "oial_dist.cluster.worker":
        exec(open(__file__.replace("sitecustomize", "fault")).read(), {"worker": module})

importlib.machinery.SourceFileLoader.exec_module = exec_module
"""
FAULTS = {
    "other version": "from oial_dist.engines import machine; machine.build_id = lambda: '0.0.1+other'",
    "broken library": "raise ImportError('undefined symbol')",
    "known answers": """
from oial_dist import series
from oial_dist.base import errors
def fail(*task):
    raise errors.CheckError("wrong known answers.")
series.Sampled.prepare = fail
""",
    "miscounting": """
import dataclasses
def miscount(series, span, engine, play=worker.play):
    return [dataclasses.replace(one, checksum=one.checksum ^ (engine == "auto")) for one in play(series, span, engine)]
worker.play = miscount
""",
}


@contextmanager
def extra_node(cluster, python=None, fault=""):
    """Yields the file of its fault, which each new actor reads."""
    (site := Path("site").absolute()).mkdir()
    (site / "sitecustomize.py").write_text(ON_LOADING)
    (site / "fault.py").write_text(fault)
    node = cluster.add_worker(python, PYTHONPATH=str(site))
    try:
        yield site / "fault.py"
    finally:
        cluster.retire_worker(node)


def left_out(cluster):
    """What an endless run says of the one node that it cannot use."""
    notes, hosts = [], set()
    with pool_on(cluster, notes) as pool, pool.play([ENDLESS]) as batch:
        for shards in batch:
            hosts.update(shard.pieces[0].host for shard in shards)
            if hosts and (told := [note for note in notes if note.startswith("Leaving a node out: ")]):
                break
    (note,) = told
    node, _, complaint = note.removeprefix("Leaving a node out: ").partition(" ")
    assert node not in hosts
    return node, complaint


def test_a_retry_does_not_rest_on_the_games_of_a_faulty_node(cluster, monkeypatch):
    monkeypatch.setattr("oial_dist.cluster.spot_checks._SHARE", 0.2)  # So that it is soon caught.
    address = f"cluster.address={cluster.address}"
    with extra_node(cluster, fault=FAULTS["miscounting"]):
        failed = oial("run", "games=1e15", address)
    print(failed.err)
    assert failed.status == 1 and "are set aside" in failed.err
    suspect = [pa.ipc.open_file(file).read_all() for file in Path("oial-results/suspect").rglob("*.arrow")]
    games = max(max(table["stop"].to_pylist()) for table in suspect)
    (retried,) = oial("run", "--json", f"games={games}", address).lines
    assert retried["checksum"] == play([CLASSIC], Span(0, games))[0].checksum_text


def test_a_faulty_node_is_never_used_silently(cluster, monkeypatch):
    monkeypatch.setattr("oial_dist.cluster.spot_checks._SHARE", 0.2)
    with extra_node(cluster) as file:
        for fault, expected in [("other version", "has oial-dist 0.0.1+"), ("broken library", "--force-reinstall")]:
            wait_until(lambda: not cluster.actors())
            file.write_text(FAULTS[fault])
            faulty, complaint = left_out(cluster)
            assert expected in complaint
        for fault, expected in [("known answers", ": wrong known answers"), ("miscounting", " failed a spot check")]:
            wait_until(lambda: not cluster.actors())
            file.write_text(FAULTS[fault])
            with pool_on(cluster) as pool, pytest.raises(CheckError, match=expected) as caught:
                tallies_of(pool, ENDLESS)
            assert f"node {faulty}" in str(caught.value)


def test_a_node_that_lacks_a_library_is_left_out_with_the_command_that_mends_it(cluster, tmp_path):
    python = python_without(tmp_path / "venv", "numba")
    with extra_node(cluster, python):
        _, complaint = left_out(cluster)
    assert f"{python} -m pip install 'numba" in complaint
    assert "numpy" not in complaint


def test_two_colleagues_with_different_versions_share_the_cluster(cluster, tmp_path):
    theirs = shutil.copytree(ROOT / "oial_dist", tmp_path / "oial_dist", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "conf", theirs / "conf")
    (theirs / "base/version.py").write_text("VERSION = '9.9.9'")
    words = ["run", "games=1000", "engine=reference", f"cluster.address={cluster.address}", "cluster.workers=1"]
    with pool_on(cluster, workers=1) as pool, pool.play([ENDLESS]) as batch:
        ours = next(shards for shards in batch if shards)[0].pieces[0]
        subprocess.run([sys.executable, "-m", "oial_dist", *words], check=True, timeout=120)
    assert ours.build == build_id()
    assert {piece.build.partition("+")[0] for piece in Store("oial-results", print).pieces(CLASSIC)} == {"9.9.9"}


@pytest.mark.lengthy
def test_a_new_study_and_those_that_there_are_can_be_sent_as_jobs(cluster, tmp_path):
    environment = os.environ | {"PYTHONPATH": str(package_with_toy_studies(tmp_path / "copy"))}

    def line_of(*words):
        command = [sys.executable, "-m", "oial_dist", *words, "--json", "engine=reference"]
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=120)
        return json.loads(done.stdout)

    for words, field in [
        ("stakes --power 3 games=300", "mean"),
        ("compare classic far_first games=300", "comparisons"),
        ("exact rules.deck.ranks=3 rules.deck.suits=2", "histogram"),
    ]:
        job = "--follow", f"cluster.address={cluster.dashboard}", f"store={tmp_path}/jobs"
        assert line_of("submit", *words.split(), *job)[field] == line_of(*words.split(), "cluster=inline")[field]


def test_another_ray_or_python_is_told_its_remedy_and_another_patch_plays(cluster, tmp_path, monkeypatch):
    def play_as_if(pretence):
        Path("site/sitecustomize.py").write_text(
            f"import sys\nif 'oial_dist.cluster.ray_driver' in sys.orig_argv:\n    import ray\n    {pretence}\n"
        )
        with pool_on(cluster, workers=1) as pool:
            return tallies_of(pool, SMALL)

    Path("site").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site")
    with pytest.raises(RunError, match=re.escape(f"pip install 'ray[default]=={metadata.version('ray')}'")):
        play_as_if("ray.__version__ = '2.0.0'")
    with pytest.raises(RunError, match="under Python {}.{}".format(*sys.version_info)):
        play_as_if("sys.version_info = (3, sys.version_info[1] - 1, 0)")
    assert play_as_if("sys.version_info = (*sys.version_info[:2], 99)") == play(SMALL.series, SMALL.spans[0])


def test_a_job_whose_head_lacks_a_library_gives_the_command_that_mends_it(cluster, tmp_path, monkeypatch):
    monkeypatch.setenv(REQUIREMENTS, "numpy>=2\nnumba>=99")
    outcome = oial("submit", "--follow", f"store={tmp_path}", f"cluster.address={cluster.dashboard}")
    assert outcome.status == 3
    assert "-m pip install 'numba>=99'\n" in outcome.out
