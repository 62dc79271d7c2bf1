from unittest.mock import patch

import pytest

from oial_dist.games.function import code, definition


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module", autouse=True)
def blank_plots():
    with patch("oial_dist.present.figures.png", return_value=b""):
        yield


@pytest.fixture
def forget():
    """Makes this process know no more of a game than a new one would."""

    def forget(name):
        for known in (code._TRUSTED, definition._KNOWN):
            for game in [game for game in known if game.startswith(f"{name}@")]:
                del known[game]

    return forget
