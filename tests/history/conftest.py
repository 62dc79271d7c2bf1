import shutil

import pytest

from tests.support.past import Past, make_past


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    return make_past(tmp_path_factory.mktemp("original") / "store")


@pytest.fixture
def past(original, tmp_path, monkeypatch):
    """A copy of a store with some runs in it, as ./oial-results."""
    monkeypatch.chdir(tmp_path)
    return Past(shutil.copytree(original.folder, tmp_path / "oial-results"), *original[1:])
