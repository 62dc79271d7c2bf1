"""What is not worth its start: a kernel of one's own for few games, and Ray for little work."""

import time
from dataclasses import replace
from itertools import combinations, count

import pytest

from oial_dist.cluster import head_start, pool, worker
from oial_dist.cluster.inline import InlineExecutor
from oial_dist.games import CLASSIC
from oial_dist.sampling.collector import Wanted
from oial_dist.sampling.thrift import thrifty
from oial_dist.series import Paired, Sampled, compiling, play, scored
from tests.support.command import oial

VARIANTS = [replace(CLASSIC, reach=reach) for reach in combinations(range(1, 9), 3)]


@pytest.fixture(autouse=True)
def nothing_compiled(monkeypatch, tmp_path):
    monkeypatch.setattr(compiling, "_mark", lambda part: tmp_path / "marks" / str(hash(part)))


def engines(*counts):
    wanted = [Wanted(Sampled(one, 0), games) for one, games in zip(VARIANTS, counts, strict=False)]
    return [one.engine for one in thrifty(wanted)]


def test_only_variants_with_many_games_get_a_kernel_of_their_own():
    assert engines(*[10**4] * 50, 10**9) == ["scalar"] * 50 + ["auto"]
    assert engines(*[10**6] * 50) == ["auto"] * 50


def test_the_scalar_engine_has_its_own_first_price_and_what_is_compiled_costs_nothing():
    compiling.mark_compiled(CLASSIC, "sliced")
    assert engines(10**4, 10**4) == ["auto"] * 2
    scored._check_engine.__wrapped__(CLASSIC, "scalar", 0)
    assert engines(10**4, 10**4) == ["scalar"] * 2
    for variant in VARIANTS[:2]:
        compiling.mark_compiled(variant, "sliced")
    assert engines(10**4, 10**4) == ["auto"] * 2


def test_a_pair_and_the_stages_of_its_sides_stay_together_and_a_named_engine_stands():
    compiling.mark_compiled(CLASSIC, "scalar")
    first, second = VARIANTS[:2]
    series = Sampled(first, 0), Sampled(second, 0), Paired(first, second, 0, (1, 1))
    for games, engine in ((10**4, "scalar"), (10**8, "auto")):
        assert {one.engine for one in thrifty([Wanted(one, n) for one in series for n in (64, games)])} == {engine}
    assert thrifty([named := Wanted(series[0], 1, "sliced")]) == [named]


def test_a_price_includes_what_is_left_to_compile(line, monkeypatch):
    monkeypatch.setattr(scored, "mark_compiled", lambda *_: None)
    words = "run", "games=1e5", "engine=sliced", "seed=7401", "--dry-run"
    cold = line(*words)["core_seconds"]
    compiling.mark_compiled(CLASSIC, "sliced")
    assert cold - line(*words)["core_seconds"] == pytest.approx(sum(CLASSIC.kernels.compiling("sliced").values()), 0.1)


@pytest.mark.parametrize(
    ("words", "delay", "starts"),
    [
        ("games=20", 0, False),
        ("games=1e15 until.wins=2 target=40", 0, False),
        ("games=20 cluster=local", 0, True),
        ("games=1300", 0, True),  # By the guess.
        ("games=20 cluster.shard_games=1", 0.1, True),  # By the time that the first games take.
    ],
)
def test_ray_is_started_only_for_enough_work(shared_store, monkeypatch, words, delay, starts):
    started = []

    class Threads(InlineExecutor):
        def __init__(self, *settings):
            super().__init__(count())
            started.append(settings)

    monkeypatch.setattr("oial_dist.present.figures.png", lambda _plot: b"")
    monkeypatch.setattr(pool, "SubprocessExecutor", Threads)
    monkeypatch.setattr(worker, "play", lambda *task: time.sleep(0 if started else delay) or play(*task))
    monkeypatch.setattr(head_start, "WORTH_RAY_SECONDS", 0.6)
    seed = f"seed={7410 + len(words)}{starts:d}"
    outcome = oial("run", *words.split(), seed, "engine=reference", f"store={shared_store}", "--json")
    assert outcome.status == 0, outcome.err
    assert len(started) == starts
