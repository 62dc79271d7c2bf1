"""`oial submit` against a stand-in for a dashboard that keeps what it is sent. The real one is in the scenarios."""

import io
import json
import re
import shlex
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.base.codec import to_json
from oial_dist.cli.parsing import Parser
from oial_dist.cli.studies import request_of
from oial_dist.cluster.addresses import sending_command
from oial_dist.studies.registry import ask
from tests.functions.written import ACCORDION, RISES, write
from tests.support.command import oial
from tests.support.servers import unused_port


class Dashboard(BaseHTTPRequestHandler):
    def do_PUT(self):
        self.server.package = self._body()
        self._answer({})

    def do_POST(self):
        self.server.job = json.loads(self._body()) | {"status": "RUNNING", "start_time": 1e12}
        self._answer({})

    def do_GET(self):
        server = self.server
        if self.path.endswith("/logs"):
            log = server.logs.pop(0)
            if len(server.logs) == 1:
                server.job |= server.ending
            self._answer({"logs": log}, 200 if log is not None else 503)
        elif "/v0/nodes" in self.path:
            nodes = [("ALIVE", {}), ("ALIVE", {"CPU": 6.0}), ("DEAD", {"CPU": 8.0})]
            listed = [{"state": state, "resources_total": resources} for state, resources in nodes]
            self._answer({"result": True, "data": {"result": {"result": listed}}})
        else:
            self._answer([server.job, {"metadata": None}] if self.path.endswith("/") else server.job)

    def _body(self):
        return self.rfile.read(int(self.headers["Content-Length"]))

    def _answer(self, content, status=200):
        self.server.authorization = self.headers["Authorization"]
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *message):
        pass


def words_of(job):
    """Those that follow `oial` on the head node."""
    return shlex.split(job["entrypoint"].partition(" -m oial_dist ")[2])


@pytest.fixture
def dashboard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RAY_AUTH_MODE", raising=False)
    monkeypatch.setenv("RAY_AUTH_TOKEN", "token")
    with HTTPServer(("127.0.0.1", 0), Dashboard) as server:
        server.job, server.word = None, f"cluster.address=127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_job_takes_the_users_rules_along_and_nothing_else(dashboard, tmp_path, monkeypatch):
    Path("mine/rules").mkdir(parents=True)
    Path("mine/rules/granny.yml").write_text("reach: [1, 2]\r\n", encoding="utf-16")
    Path("mine/secrets.env").write_text("KEY=1")
    Path("mine/passwords.yaml").write_text("tracking: {uri: 'http://me:hunter2@server'}\n")
    Path("mine/rules/unplayed.yaml").write_text("reach: [1]\n")
    Path("mine/rules/aunt.yaml").write_text("defaults: [granny, _self_]\nprefer: far\n")
    Path("near.yaml").write_text("match: suit\n")
    Path("it's $(far).yaml").write_text("prefer: far\n")
    elsewhere = config.quoted(str(tmp_path / "it's $(far).yaml"))
    words = [f"rules=aunt,near.yaml,{elsewhere}", "games=1e9", "store='/data/a b; c'"]
    monkeypatch.setenv("RAY_ADDRESS", f"http://127.0.0.1:{unused_port()}")
    wanted = [point.settings for point in config.load_sweep(words, "mine").points]

    sent = oial("submit", "-m", "--config-dir", "mine", *words, dashboard.word)

    assert sent.status == 0, sent.err
    assert dashboard.authorization == "Bearer token"
    assert sent.out.startswith(dashboard.job["submission_id"])
    with zipfile.ZipFile(io.BytesIO(dashboard.package)) as package:
        assert len(package.namelist()) == 4
        package.extractall("head")
    Path("it's $(far).yaml").unlink()
    monkeypatch.chdir("head/users-files")
    command = words_of(dashboard.job)
    assert command[:3] == ["run", "-m", "--config-dir"]
    there = [point.settings for point in config.load_sweep(command[4:], command[3]).points]
    assert [(one.rules.name, one.variant, one.store) for one in there] == [
        (one.rules.name, one.variant, one.store) for one in wanted
    ]
    assert there[0].cluster.address == "auto"


def test_a_dry_run_is_for_the_living_nodes_and_sends_nothing(dashboard, tmp_path):
    words = "submit", "--dry-run", "--json", "rules.deck.ranks=2", "games=9", "engine=reference", f"store={tmp_path}/s"
    priced, too_soon = oial(*words, dashboard.word), oial(*words, f"cluster.address=127.0.0.1:{unused_port()}")
    assert [(one.lines[0]["games"], one.lines[0]["workers"]) for one in (priced, too_soon)] == [(9, 6), (9, None)]
    assert "count as unplayed" in priced.err and "size is not known" in too_soon.err
    assert (dashboard.job, list(tmp_path.iterdir())) == (None, [])


@pytest.mark.parametrize("reply", [{}, {"data": {}}, {"data": {"result": None}}])
def test_json_that_is_no_list_of_nodes_is_one_line(dashboard, monkeypatch, reply):
    monkeypatch.setattr(Dashboard, "do_GET", lambda handler: handler._answer(reply))
    outcome = oial("submit", "--dry-run", "store=/data", dashboard.word)
    assert outcome.status == 2
    assert "this is no Ray dashboard" in outcome.err


def test_a_job_knows_the_command_that_resumes_it_with_its_seed(dashboard, monkeypatch):
    assert oial("submit", "seed=random", "store=/data", dashboard.word).status == 0
    (seed,) = [word for word in shlex.split(dashboard.job["entrypoint"]) if word.startswith("seed=")]
    monkeypatch.setenv("RAY_JOB_CONFIG_JSON_ENV_VAR", json.dumps({"metadata": dashboard.job["metadata"]}))
    assert seed != "seed=random" and sending_command() == f"oial submit {seed} store=/data {dashboard.word}"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "a relative store would vanish"),
        (["store=results"], "a relative store would vanish"),
        (["store=/data", "games=0"], "games=0"),
        (["store=/data", "tracking.uri=http://me:hidden@127.0.0.1:5000"], "take no credentials"),
        (["store=/data", "cluster.address=ray://127.0.0.1:10001"], "dashboard"),
        (["follow"], "takes the id of a job"),
        (["list", "oial-1"], "takes no job"),
        (["stop", "oial-1", "--follow"], "for sending a job"),
    ],
)
def test_bad_requests_are_not_sent(dashboard, words, message):
    outcome = oial("submit", dashboard.word, *words)
    assert (outcome.status, outcome.err.count("\n"), dashboard.job) == (2, 1, None)
    assert message in outcome.err and "hidden" not in outcome.err
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("ending", "status", "message"),
    [
        ({"status": "FAILED", "driver_exit_code": 1}, 1, ""),
        ({"status": "FAILED", "driver_exit_code": 127}, 3, "no `python3` on its PATH"),
        ({"status": "FAILED", "message": "The node died.\nMore."}, 3, "ended early: The node died."),
    ],
)
def test_following_prints_each_line_once_through_an_outage(dashboard, monkeypatch, ending, status, message):
    monkeypatch.setattr("oial_dist.cluster.jobs_api._POLL_SECONDS", 0.0)
    dashboard.logs, dashboard.ending = ['note\n{"a"', None, 'note\n{"a": 1}\n\x1b[2J'], ending
    outcome = oial("submit", "--follow", "--json", "store=/data", dashboard.word)
    assert (outcome.status, outcome.lines) == (status, [{"a": 1}])
    assert outcome.err.count("note\n") == 1 and "Trying again" in outcome.err and "\x1b" not in outcome.err
    assert message in outcome.err


@pytest.mark.parametrize("command", [["submit", "list"], ["run", "games=1000"]])
def test_an_unreachable_cluster_is_one_line(tmp_path, command):
    address = f"127.0.0.1:{unused_port()}"
    outcome = oial(*command, f"cluster.address={address}", f"store={tmp_path}")
    assert outcome.status == 3
    assert re.fullmatch(rf"error: cannot reach a Ray .*{address}: Connection refused\.", outcome.err.splitlines()[-1])


@pytest.mark.parametrize(
    "rules",
    [
        "my games/rises.py",
        "{folder}/my games/rises.py:rises",
        "my games/steep.yaml,steeper,classic",
        "two.py:rises,two.py:accordion",
        "kept/sweep.yaml",
    ],
)
def test_a_job_takes_functions_along_with_all_that_they_use(dashboard, tmp_path, monkeypatch, rules):
    write("my games/shared.py", "LEAST = 0\n")
    write("my games/rises.py", RISES.replace("LEAST = 0", "from shared import LEAST"))
    write("my games/steep.yaml", "game: rises.py\nstep: 3\n")
    write("two.py", RISES + ACCORDION)
    write("mine/rules/rises.py", RISES)
    write("mine/rules/steeper.yaml", "game: rises.py\nstep: 4\n")
    sent = config.load(["rules=my games/rises.py"])
    write("kept/rises.py", sent.variant.function.sources["rises.py"])
    write("kept/sweep.yaml", json.dumps({"sweep": {"points": [" ".join(sent.words)]}}))
    words = [f"rules={rules.format(folder=tmp_path)}", "store=/data"]
    wanted = [point.settings.rules for point in config.load_sweep(words, "mine").points]

    outcome = oial("submit", "-m", "--config-dir", "mine", *words, dashboard.word)

    assert outcome.status == 0, outcome.err
    with zipfile.ZipFile(io.BytesIO(dashboard.package)) as package:
        package.extractall("head")
    shutil.rmtree("my games")
    monkeypatch.chdir("head/users-files")
    command = words_of(dashboard.job)
    there, folder = (command[4:], command[3]) if "--config-dir" in command else (command[2:], None)
    assert [point.settings.rules for point in config.load_sweep(there, folder).points] == wanted


@pytest.mark.parametrize(
    "words",
    [
        ["race", "--aim", "1/365", "--top", "2", "rules=classic,{file}", "rules.prefer=near,far"],
        ["compare", "classic", "{file}", "--on", "mean", "until.margin=2%"],
        ["--by", "{file} dealt=42"],
    ],
)
def test_a_study_that_decides_or_conditions_has_the_same_plan_on_the_head(words, dashboard, tmp_path, monkeypatch):
    def plan_of(kind, *words):
        plan = to_json(ask(request_of(kind, Parser(kind, words).parse())).study.plan)
        for point in plan.get("points", []):
            del point["swept"]["rules"]  # The file has another path there.
        return plan

    file = tmp_path / "house.yaml"
    file.write_text("reach: [1, 2]")
    words = [*(word.format(file=file) for word in words), "store=/data"]
    wanted = plan_of(*(["run", *words] if words[0] == "--by" else words))
    assert oial("submit", *words, dashboard.word).status == 0
    with zipfile.ZipFile(io.BytesIO(dashboard.package)) as package:
        package.extractall("head")
    file.unlink()
    monkeypatch.chdir("head/users-files")
    assert plan_of(*words_of(dashboard.job)) == wanted
