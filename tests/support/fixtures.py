"""Fixtures for the tests of commands."""

from unittest.mock import patch

import pytest

from tests.support.command import oial


@pytest.fixture(scope="session")
def shared_store(tmp_path_factory):
    """One store for many tests, since MLflow takes seconds to set up each new one."""
    return tmp_path_factory.mktemp("shared") / "store"


@pytest.fixture(scope="session")
def command(shared_store):
    """Runs a command in this process and in plain Python, on the shared store. Plots, being slow, are left blank."""

    def run(name, *words):
        with patch("oial_dist.present.figures.png", return_value=b""):
            return oial(name, f"store={shared_store}", "cluster=inline", "engine=reference", *words)

    return run


@pytest.fixture(scope="session")
def line(command):
    """The JSON line of a command that succeeds."""

    def run(*words):
        outcome = command(*words, "--json")
        assert outcome.status == 0, outcome.err
        (only,) = outcome.lines
        return only

    return run


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """The one line with which a command refuses bad input, having written nothing."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status, out, err = oial(*words)
        assert (status, out, err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, []), err
        return err

    return run
