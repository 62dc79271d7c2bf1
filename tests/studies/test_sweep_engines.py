"""Each point of a sweep is played, and priced, on its own engine."""

import pytest

from oial_dist.sampling import trials
from oial_dist.series import play
from tests.support.command import oial

SMALL = "rules.deck.ranks=3"


@pytest.fixture
def sweep(shared_store, tmp_path, monkeypatch):
    monkeypatch.setattr("oial_dist.present.figures.png", lambda _plot: b"")

    def run(verb, lines, *words):
        (tmp_path / "sweep").mkdir()
        (tmp_path / "sweep/mixed.yaml").write_text(f"points: {lines}")
        places = f"store={shared_store}", "cluster=inline", "--config-dir", tmp_path
        outcome = oial(verb, "sweep=mixed", *places, *words, "--json")
        assert outcome.status == 0, outcome.err
        return outcome.lines

    return run


@pytest.mark.parametrize(
    ("verb", "rules"),
    [("run", f"rules=adjacent_only {SMALL} games=300"), ("rare", "rules=until_miss rules.deck.ranks=1 games=160")],
)
def test_the_same_games_are_played_on_each_engine(sweep, verb, rules):
    first, second = sweep(verb, ["engine=reference", "engine=scalar"], *rules.split(), "seed=7301")
    assert (first["engine"], second["engine"]) == ("reference", "scalar")
    assert first["checksum"] == second["checksum"]


def test_each_engine_stops_at_the_same_win(sweep):
    first, second = sweep("run", ["engine=reference", "engine=scalar"], SMALL, "until.wins=40", "seed=7302")
    assert (first["engine"], second["engine"]) == ("reference", "scalar")
    assert first["stopped_at"] == second["stopped_at"] >= 40


@pytest.mark.extended
def test_a_point_may_have_rules_that_another_points_engine_cannot_play(sweep):
    lines = sweep("run", ["rules=classic engine=sliced", "rules=greedy engine=scalar"], "games=300", "seed=7303")
    assert [line["engine"] for line in lines] == ["sliced", "scalar"]


@pytest.mark.parametrize("verb", ["run", pytest.param("rare", marks=pytest.mark.extended)])
def test_a_dry_run_tries_each_points_engine(sweep, monkeypatch, verb):
    tried = set()

    def noting(together, span, engine):
        tried.add((together[0].variants[0].deck.size, engine))
        return play(together, span, engine)

    monkeypatch.setattr(trials, "play", noting)
    lines = [f"{SMALL} engine=scalar", "rules.deck.ranks=1 engine=reference"]
    sweep(verb, lines, "rules=until_miss", "games=2000", "seed=7304", "--dry-run")
    assert tried == {(12, "scalar"), (4, "reference")}
