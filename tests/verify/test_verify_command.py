import os
import shlex
import shutil

import pytest

from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.outside import outside_program
from tests.support.shared import ROOT, SHARED

STUDY = "2 stacks: 0.183%\n3 stacks: 13.282%\n4 stacks: 46.497%\n5 stacks: 31.733%\n6+ stacks: 8.305%\n"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("verified") / "store"


def verify(store, *words):
    return oial("verify", *words, f"store={store}")


def test_a_wrong_program_is_reported_recorded_and_listed(store):
    name = "=sim[red]*$x$ 1.2"
    outcome = verify(store, "--program", outside_program("far"), "--games", 50, "--name", name)
    assert outcome.status == 1
    assert "It plays like far_first (classic with prefer=far)" in outcome.out
    assert "Our moves:" in outcome.out
    assert outcome.out.endswith("verdict     fail\nplays like  rules=far_first\n")

    (listed,) = [line for line in oial("runs", "--json", f"store={store}").lines if name in line["name"]]
    client = client_of(store)
    run = runs_of(client)[listed["run_id"]]
    tags = {"implementation": "=sim[red]*$x$", "implementation_version": "1.2", "plays_like": "rules=far_first"}
    assert tags.items() <= run.data.tags.items()
    assert run.data.metrics["mismatch_rate"] > 0.5
    assert {"distance", "p_value"} <= run.data.metrics.keys()
    assert {"fit.png", "scores.csv"} <= {artifact.path for artifact in client.list_artifacts(run.info.run_id)}
    assert "[red]" not in run.data.tags["mlflow.note.content"].partition("```")[0]
    assert outcome.out in oial("show", listed["run_id"], f"store={store}").out


def test_a_crash_is_a_recorded_failure(store):
    outcome = verify(store, "--program", "exit 7", "--games", 5, "--json")
    (line,) = outcome.lines
    assert (outcome.status, line["verdict"], line["plays_like"], line["mismatch_rate"]) == (1, "fail", None, None)
    assert "exit status 7" in line["failure"]
    assert line["mlflow_run_id"]


def test_the_study_fails_as_classic_and_is_recognised(store, tmp_path):
    (tmp_path / "study.txt").write_text(STUDY)
    outcome = verify(
        store, "--histogram", tmp_path / "study.txt", "--games", "1e6", "games=1e5", "engine=scalar", "--json"
    )
    (line,) = outcome.lines
    assert (outcome.status, line["verdict"], line["plays_like"]) == (1, "fail", ["rules=original_published"])
    assert [off["low"] for off in line["off"]] == [1, 2, 3, 4, 5, 6]


def test_a_small_table_is_inconclusive_and_says_what_would_tell(store, tmp_path):
    (tmp_path / "few.csv").write_text("score,games\n0,4\n1,3\n2,2\n")
    outcome = verify(store, "--histogram", tmp_path / "few.csv", "rules=all_pairs")
    assert outcome.status == 1
    assert all(words in outcome.out for words in ("the exact law", "inconclusive", "more games"))


def test_our_engines_pass(store):
    outcome = verify(store, "rules=classic", "--games", 100, "--json")
    (line,) = outcome.lines
    assert (outcome.status, line["verdict"], line["plays_like"]) == (0, "pass", ["rules=classic"])
    assert line["checks"][0]["engines"] == ["sliced", "scalar", "reference"]
    assert "classic" in oial("show", line["run_id"], f"store={store}").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--program", "cat", "rules=coin_flip"], "verify it with --histogram"),
        (["--program", " "], "give a shell command"),
        (["--program", "cat", "--games", "1e9"], "at most 1,000,000"),
        (["--program", "cat", "--timeout", "nan"], "--timeout nan"),
        (["--program", "cat", "--histogram", "f"], "not allowed with"),
        (["--timeout", "5"], "goes with --program"),
        (["--histogram", "nothing.csv"], "nothing.csv: no such file"),
        (["--name", "a\x1b[2J"], "printable"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, words, message):
    outcome = verify(tmp_path / "store", *words)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
    assert not (tmp_path / "store").exists()


@pytest.mark.extended
@pytest.mark.skipif(not shutil.which("julia") and not os.environ.get("CI"), reason="needs Julia")
def test_the_julia_example_passes(store):
    outcome = verify(store, "--program", shlex.join(["julia", str(ROOT / "docs/examples/classic.jl")]), "--json")
    assert (outcome.status, outcome.lines[0]["mismatches"]) == (0, 0)
    assert outcome.lines[0]["won_games"] >= 200


@pytest.mark.extended
@pytest.mark.parametrize(
    ("words", "verdict", "plays_like"),
    [
        (["classic.csv"], "pass", ["rules=classic"]),
        (["classic_spreadsheet.csv"], "pass", ["rules=classic"]),
        (["classic_open_bin.tsv"], "pass", ["rules=classic"]),
        (["far_first_printed.txt"], "fail", ["rules=far_first"]),
        (["study_percent.txt", "--games", "1e6"], "fail", ["rules=original_published"]),
        (["twelve_games.csv"], "inconclusive", None),
    ],
)
def test_tables_as_people_write_them(store, words, verdict, plays_like):
    (line,) = verify(store, "--histogram", SHARED / "inputs/tables" / words[0], *words[1:], "--json").lines
    assert (line["verdict"], line["plays_like"]) == (verdict, plays_like)
