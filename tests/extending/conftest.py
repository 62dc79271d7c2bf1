from unittest.mock import patch

import pytest

from tests.support.command import oial
from tests.support.extensions import extended_by


@pytest.fixture(scope="module", autouse=True)
def toy(request):
    """The first of the files that a test module names in `TOYS`. They are registered for that module alone."""
    with extended_by(*request.module.TOYS) as modules, patch("oial_dist.present.figures.png", return_value=b""):
        yield modules[0]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lines():
    """The JSON lines of a command that ends with this status."""

    def run(words, status=0, cluster="cluster=inline"):
        outcome = oial(*words.split(), "--json", cluster)
        assert outcome.status == status, outcome
        return outcome.lines

    return run
