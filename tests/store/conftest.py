import pytest

from oial_dist.store import Store


@pytest.fixture
def notes():
    return []


@pytest.fixture
def store(tmp_path, notes):
    made = Store(str(tmp_path / "store"), notes.append)
    made.require_writable()
    return made
