"""Code in a store is only text, unless the user asks for it to be run."""

import json
import os
import tempfile
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import pytest

import oial_dist
from oial_dist.base.errors import InputError
from oial_dist.series import Sampled
from oial_dist.store import Store
from tests.functions.written import HEADER, write
from tests.support.command import oial

MARKER = Path(tempfile.gettempdir(), f"oial-marker-{os.getpid()}")
MARKING = f"""{HEADER}
@game(win=1)
def marking(cards, place=0):
    open({str(MARKER)!r}, "w").close()
    return rank(cards[place])
"""
QUICK = "cluster=inline", "engine=reference", "rules.deck.ranks=2", "rules.deck.suits=2"
NOT_RUN = "run only with --run-code"


@pytest.fixture(scope="module")
def past(tmp_path_factory, blank_plots):
    """A store, and its runs by their kind."""
    folder, runs = tmp_path_factory.mktemp("sender"), {}
    with chdir(folder):
        write("marking.py", MARKING)
        for kind, words in {
            "run": "run rules=marking.py games=30 until.wins=5",
            "sweep": "run -m rules=marking.py rules.place=1,2 games=10",
            "compare": "compare classic marking.py games=10 seed=1",
            "exact": "exact rules=marking.py rules.place=3",
        }.items():
            outcome = oial(*words.split(), *QUICK, "--json")
            assert outcome.status == 0, outcome.err
            runs[kind] = outcome.lines[0]["sweep_id" if kind == "sweep" else "run_id"]
        assert MARKER.exists()
    return folder / "oial-results", runs


@pytest.fixture
def store(past, forget):
    forget("marking")
    MARKER.unlink(missing_ok=True)
    yield past[0]
    MARKER.unlink(missing_ok=True)


@pytest.fixture
def runs(past):
    return past[1]


@pytest.mark.parametrize(
    "words",
    [
        *("runs", "runs --json", "export", "export --histogram --format json", "best", "sync"),
        *("show {run}", "show {sweep}", "show {compare}", "show {exact}", "odds {run}", "odds {exact}"),
    ],
)
def test_reading_a_store_runs_none_of_its_code(store, runs, words):
    outcome = oial(*words.format(**runs).split(), f"store={store}")
    assert outcome.status == 0 and ("marking" in outcome.out or words == "sync"), outcome
    assert not MARKER.exists()


def test_python_reads_a_store_and_will_not_play_its_code(store, runs):
    for result in oial_dist.list_runs(store=store):
        assert result.to_dict() and result.to_arrow().num_rows and result._repr_html_()
    rules = oial_dist.load_run(runs["run"], store=store).rules
    with pytest.raises(InputError, match="code from a store, which is not run unasked"):
        oial_dist.run(rules, store="other", cluster="inline")
    with pytest.raises(InputError, match="not run unasked"):
        oial_dist.play_deck(0, rules)
    assert not MARKER.exists()


def test_an_audit_says_what_it_left_out_and_runs_the_code_when_asked(store, runs):
    careful = oial("audit", "--all", "--full", "--json", "cluster=inline", f"store={store}")
    assert careful.status == 3 and {line["verdict"] for line in careful.lines} == {"inconclusive"}
    by_id = {line["run_id"]: line for line in careful.lines}
    for kind in ("run", "compare", "exact"):
        assert by_id[runs[kind]]["checks"]["replay"] == "inconclusive"
        assert NOT_RUN in by_id[runs[kind]]["unchecked"][0]
    assert NOT_RUN in oial("audit", runs["run"], f"store={store}").out
    assert not MARKER.exists()

    asked = oial("audit", "--all", "--run-code", "--json", "cluster=inline", f"store={store}")
    assert asked.status == 0 and {line["replayed_share"] for line in asked.lines} == {1}, asked
    assert MARKER.exists()


def test_a_failure_that_running_the_code_found_stands_until_it_is_run_again(store, runs, forget, monkeypatch):
    words = "audit", runs["run"], "cluster=inline", f"store={store}"
    with monkeypatch.context() as patch:
        patch.setattr(Sampled, "outcome", lambda *_: 99)
        assert oial(*words, "--run-code").status == 1
    forget("marking")
    plain = oial(*words)
    assert plain.status == 1
    assert NOT_RUN in plain.out
    assert runs["run"] in oial("runs", f"store={store}").err
    assert oial(*words, "--run-code").status == 0


@pytest.mark.parametrize("flags", [[], ["--run-code"]])
def test_a_record_with_edited_code_fails_its_audit_and_is_not_run(store, runs, flags):
    opened = Store(str(store), print)
    sound = opened.load_run(runs["run"])
    parts = {part: json.dumps(getattr(sound, part)) for part in ("config", "request", "result")}
    edited = replace(sound, **{part: json.loads(text.replace("[place]", "[-1]")) for part, text in parts.items()})
    try:
        opened.save_run(edited)
        outcome = oial("audit", runs["run"], *flags, "cluster=inline", f"store={store}")
    finally:
        opened.save_run(sound)
    assert outcome.status == 1 and "The stored code is not that of marking@" in outcome.out, outcome
    assert not MARKER.exists()


def test_an_edited_copy_of_the_source_fails_the_audit_and_reproduces_nothing(store, runs):
    copy = store / "runs" / runs["run"] / "marking.py"
    sound = copy.read_text()
    try:
        copy.write_text(f"open({str(MARKER)!r}, 'w').close()\n{sound}")
        audited = oial("audit", runs["run"], f"store={store}")
        again = oial("run", f"rules={copy.with_name('config.yaml')}", "cluster=inline")
    finally:
        copy.write_text(sound)
    assert audited.status == 1 and "marking.py" in audited.out
    assert again.status == 2 and "unchanged" in again.err
    assert not MARKER.exists()
