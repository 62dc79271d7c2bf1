import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.cards import Deck
from oial_dist.readers.cards import spell
from tests.studies.verify.shuffles import decks_of, off_by_one
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.outside import outside_program
from tests.support.shared import ROOT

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
    assert "verdict     fail\nplays like  rules=far_first\nrun " in outcome.out

    (listed,) = [line for line in oial("runs", "--json", f"store={store}").lines if name in line["name"]]
    client = client_of(store)
    run = runs_of(client)[listed["run_id"]]
    tags = {"implementation": "=sim[red]*$x$", "implementation_version": "1.2", "plays_like": "rules=far_first"}
    assert tags.items() <= run.data.tags.items()
    assert run.data.metrics["mismatch_rate"] > 0.5
    assert {"distance", "p_value"} <= run.data.metrics.keys()
    assert {"fit.png", "scores.csv"} <= {artifact.path for artifact in client.list_artifacts(run.info.run_id)}
    assert "[red]" not in run.data.tags["mlflow.note.content"].partition("```")[0]
    assert outcome.out.rpartition("\nrun ")[0] in oial("show", listed["run_id"], f"store={store}").out


def test_a_crash_is_a_recorded_failure(store):
    outcome = verify(store, "--program", "exit 7", "--games", 5, "--json")
    (line,) = outcome.lines
    assert (outcome.status, line["verdict"], line["plays_like"], line["mismatch_rate"]) == (1, "fail", None, None)
    assert "exit status 7" in line["failure"]
    assert "--judge" not in line["failure"]
    assert line["mlflow_run_id"]
    assert "no usable scores" in oial("runs", line["run_id"], f"store={store}").out


def test_the_study_fails_as_classic_and_is_recognised(store, tmp_path):
    (tmp_path / "study.txt").write_text(STUDY)
    outcome = verify(
        store, "--histogram", tmp_path / "study.txt", "--games", "1e6", "games=1e5", "engine=scalar", "--json"
    )
    (line,) = outcome.lines
    assert (outcome.status, line["verdict"], line["plays_like"]) == (1, "fail", ["rules=original_published"])
    assert [off["low"] for off in line["off"]] == [1, 2, 3, 4, 5, 6]
    assert "unless a biased shuffle" in line["diagnosis"]
    assert "2 to 6 or more in the table" in oial("show", line["run_id"], f"store={store}").out


def test_a_small_table_is_inconclusive_and_says_what_would_tell(store, tmp_path):
    (tmp_path / "few.csv").write_text("score,games\n0,4\n1,3\n2,2\n")
    outcome = verify(store, "--histogram", tmp_path / "few.csv", "rules=all_pairs")
    assert outcome.status == 1
    assert all(words in outcome.out for words in ("the exact law", "inconclusive", "more games", "--decks"))


def test_scores_that_the_deck_cannot_give_are_questioned(store, tmp_path):
    (tmp_path / "odd.csv").write_text("score,games\n0,4\n1,3\n53,2\n60,0\n")
    outcome = verify(store, "--histogram", tmp_path / "odd.csv", "rules=all_pairs")
    said = " ".join(outcome.out.split())
    assert "games 9 in the table" in said
    assert "scores 0 to 53 in the table" in said
    assert "this deck gives 0 to 52 pairs, but the table has 53. Does it count something else" in said
    assert "may lie in its shuffle or in its rules" in said


def test_a_short_log_is_read_as_the_flag_says_and_its_command_keeps_the_flag(store, tmp_path):
    (log := tmp_path / "log.csv").write_text("1,2\n2,0\n3,2\n4,1\n5,2\n")
    refused = verify(store, "--histogram", log, "rules=all_pairs")
    assert refused.status == 2
    assert "--columns score,games or --columns game,score" in refused.err
    (line,) = verify(store, "--histogram", log, "rules=all_pairs", "--columns", "game,score", "--json").lines
    assert line["games"] == 5
    assert "--columns game,score" in " ".join(oial("show", line["run_id"], f"store={store}").out.split())


def test_a_shuffle_is_reported_and_recorded(store, tmp_path):
    decks, at = tmp_path / "decks.txt", f"store={store}"
    decks.write_text("".join(f"{spell(deck.tobytes())}\n" for deck in decks_of(off_by_one, Deck(), 3000)))
    outcome = verify(store, "--decks", decks, "--json")
    (line,) = outcome.lines
    assert (outcome.status, line["verdict"], line["slip"], line["decks"]) == (1, "fail", "off_by_one", 3000)
    assert "off by one" in " ".join(oial("show", line["run_id"], at).out.split())
    assert oial("audit", line["run_id"], at).status == 0
    assert "decks.txt: fail, 3,000 decks" in oial("export", at).out
    client = client_of(store)
    run = client.get_run(line["mlflow_run_id"])
    assert (run.data.tags["verdict"], run.data.metrics["games"]) == ("fail", 3000)
    assert "tests.csv" in {artifact.path for artifact in client.list_artifacts(run.info.run_id)}


@pytest.mark.extended
def test_a_few_of_our_own_decks_are_inconclusive(store, tmp_path):
    rules = ("rules=all_pairs", "rules.deck.ranks=8")
    (tmp_path / "few.txt").write_text(oial("deals", "--count", 50, *rules).out)
    outcome = verify(store, "--decks", tmp_path / "few.txt", "--games", 75, *rules)
    assert outcome.status == 1
    assert all(words in outcome.out for words in ("75, of which 75 distinct", "10,000 decks", "inconclusive"))


def test_a_judges_program_passes_in_the_layout_that_its_failure_suggests(store):
    words = ("--program", outside_program("judge"), "--games", 20, "--json")
    assert "add --judge" in verify(store, *words).lines[0]["failure"]
    assert verify(store, *words, "--judge").lines[0]["verdict"] == "pass"


@pytest.mark.extended
def test_a_program_of_the_usual_layout_is_told_to_leave_the_flag_out(store):
    (line,) = verify(store, "--program", outside_program(), "--games", 20, "--judge", "--json").lines
    assert "leave out --judge" in line["failure"]


@pytest.mark.extended
@pytest.mark.parametrize("name", ["two_lines_a_deck.sh", "waits_for_hash.sh"])
def test_judges_programs_as_people_write_them(store, name, monkeypatch):
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    words = (
        "--program",
        shlex.join(["sh", str(ROOT / "tests/studies/verify/programs" / name)]),
        "--games",
        20,
        "rules=uva127",
    )
    assert "add --judge" in verify(store, *words, "--json").lines[0]["failure"]
    assert verify(store, *words, "--judge").status == 0


@pytest.fixture
def own_presets(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/mine.yaml").write_text("reach: [1, 2, 3]\nprefer: far\n")
    return "--config-dir", tmp_path


def test_a_program_is_recognised_as_the_users_own_preset(store, own_presets):
    (line,) = verify(store, "--program", outside_program("two far"), "--games", 20, *own_presets, "--json").lines
    assert line["plays_like"] == ["rules=mine"]


@pytest.mark.extended
def test_a_table_is_recognised_as_the_users_own_preset(store, own_presets, tmp_path):
    run = oial("run", "rules=mine", "games=2e4", "seed=1", "cluster=inline", f"store={store}", *own_presets, "--json")
    (tmp_path / "t.csv").write_text("".join(f"{score},{n}\n" for score, n in run.lines[0]["histogram"].items()))
    (line,) = verify(
        store, "--histogram", tmp_path / "t.csv", "games=1e5", "engine=scalar", *own_presets, "--json"
    ).lines
    assert line["plays_like"] == ["rules=mine"]


@pytest.mark.extended
def test_the_engines_are_checked_on_the_users_own_presets(store, own_presets, monkeypatch):
    every = config.presets
    # The built-in presets take a minute.
    monkeypatch.setattr(config, "presets", lambda folder=None: {n: v for n, v in every(folder).items() if n == "mine"})
    (line,) = verify(store, "--games", 100, *own_presets, "--json").lines
    assert ([check["rules"] for check in line["checks"]], line["verdict"]) == (["mine"], "pass")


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
        (["--judge"], "--judge goes with --program"),
        (["--decks", "nothing.txt"], "nothing.txt: no such file"),
        (["--decks", "f", "--games", "1e9"], "at most 1,000,000 decks"),
        (["--histogram", "nothing.csv"], "nothing.csv: no such file"),
        (["--histogram", "f", "--columns", "games,games"], "one as score"),
        (["--columns", "score"], "--columns goes with --histogram"),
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
        (["wins_row.txt"], "pass", ["rules=classic"]),
        (["win_row.csv"], "pass", ["rules=classic"]),
        (["win_row_note.md"], "pass", ["rules=classic"]),
    ],
)
def test_tables_as_people_write_them(store, words, verdict, plays_like):
    (line,) = verify(store, "--histogram", ROOT / "tests/readers/files/tables" / words[0], *words[1:], "--json").lines
    assert (line["verdict"], line["plays_like"]) == (verdict, plays_like)


def test_the_rules_of_an_experiment_file_are_the_ones_verified(store, tmp_path):
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment/far.yaml").write_text("# @package _global_\nrules:\n  prefer: far\n")
    words = "--config-dir", tmp_path, "+experiment=far", "--games", 20, "--json"
    (ours,) = verify(store, *words).lines
    assert [check["rules"] for check in ours["checks"]] == ["classic prefer=far"]
    (theirs,) = verify(store, "--program", outside_program("far"), *words).lines
    assert (theirs["verdict"], theirs["rules"]["prefer"]) == ("pass", "far")
