"""The pool on threads: real games, and all that goes wrong without Ray."""

import threading
import time
from dataclasses import replace

import pytest

from oial_dist.base.errors import CheckError, InputError, RunError
from oial_dist.cluster import ClusterSettings, Job, Pool, worker
from oial_dist.cluster.compile_time import CompileTime
from oial_dist.cluster.protocol import Task
from oial_dist.cluster.worker import Worker
from oial_dist.series import Paired, Sampled, Span, merge, play
from tests.support.pools import CLASSIC, tallies_of

FAR = Sampled(replace(CLASSIC.variant, prefer="far"), 0)
BOTH = (CLASSIC, FAR, Paired(CLASSIC.variant, FAR.variant, 0, (8, 8)))


def inline(**settings):
    return Pool(ClusterSettings("inline", **settings), print)


@pytest.mark.parametrize("games", [1, 63, 10_003])
@pytest.mark.parametrize(("workers", "shard_games"), [(None, None), (3, 100), (2, 2**40)])
def test_the_result_does_not_depend_on_workers_or_shards(games, workers, shard_games):
    with inline(workers=workers, shard_games=shard_games) as pool:
        played = tallies_of(pool, Job(BOTH, (Span(5, 5 + games),), "scalar"))
    assert played == play(BOTH, Span(5, 5 + games), "scalar")


def test_a_sample_is_a_part_of_what_is_counted():
    task = Task(0, BOTH, "scalar", (Span(0, 512), Span(512, 1024)), sample=Span(600, 631))
    played = Worker(0, "here").play(task)
    assert list(played.sample) == play(BOTH, Span(600, 631), "reference")
    assert [piece.tally for piece in played.shards[1]] == play(BOTH, Span(512, 1024), "scalar")


def test_compiling_is_foreseen_for_each_variant_that_no_worker_has_met():
    others = tuple(Sampled(replace(CLASSIC.variant, reach=(1, far)), 0) for far in (4, 5, 6))
    compile_time = CompileTime([Job(series, ()) for series in (BOTH, (CLASSIC,), others)])
    for job, seconds in ((0, 8.0), (0, 7.0), (1, 0.1)):
        compile_time.note(job, seconds)
    assert (compile_time.pauses, compile_time.seconds_left) == (0, 12)
    compile_time.note(2, 9.0)
    assert (compile_time.pauses, compile_time.seconds_left) == (9, 0)


def test_nothing_starts_without_work():
    with Pool(ClusterSettings(), print) as pool, pool.play([Job((CLASSIC,), ())]) as batch:
        assert list(batch) == []
        assert pool.describe() == {"kind": "local", "workers": 0, "nodes": 0, "hardware": []}


def test_a_batch_that_is_left_early_does_not_leak_into_the_next():
    with inline(workers=2, shard_games=256) as pool:
        with pool.play([Job((FAR,), (Span(0, 10**15),), "scalar")]) as batch:
            assert next(filter(None, batch))
            assert batch.shards > 0 and batch.playing_seconds > 0
        job = Job((CLASSIC,), (Span(0, 1000),), "scalar")
        assert tallies_of(pool, job) == play(job.series, Span(0, 1000), "scalar")
        assert pool.describe()["workers"] == 2


def test_a_batch_yields_while_a_shard_is_being_played(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(worker, "play", lambda *task: release.wait(60) and play(*task))
    with inline() as pool, pool.play([Job((CLASSIC,), (Span(0, 4),), "reference")]) as batch:
        rounds = iter(batch)
        assert [next(rounds), next(rounds)] == [[], []]
        release.set()
        assert merge(shard.pieces[0].tally for shards in rounds for shard in shards).span == (0, 4)


def failing_with(error, calls):
    def fail(*task):
        calls.append(task)
        raise error

    return fail


def test_an_error_meant_for_the_user_is_not_tried_again(monkeypatch):
    calls = []
    monkeypatch.setattr(worker, "play", failing_with(RunError("the search needs too much memory."), calls))
    with inline() as pool, pytest.raises(RunError, match=r"^the search needs too much memory\.$"):
        tallies_of(pool, Job((CLASSIC,), (Span(0, 1),), "reference"))
    assert len(calls) == 1


def test_an_error_in_games_that_were_cut_does_not_end_the_run(monkeypatch):
    def fail_late(series, span, engine):
        if span.start:
            raise RunError("too much memory.")
        time.sleep(0.5)
        return play(series, span, engine)

    monkeypatch.setattr(worker, "play", fail_late)
    with inline(workers=2, shard_games=4) as pool, pool.play([Job((CLASSIC,), (Span(0, 8),), "reference")]) as batch:
        spans = []
        for shards in batch:
            batch.cut(0, 4)
            spans += [shard.pieces[0].tally.span for shard in shards]
    assert spans == [(0, 4)]


def test_any_other_error_ends_the_run_with_its_cause_after_some_tries(monkeypatch):
    monkeypatch.setattr(worker, "play", failing_with(MemoryError("no room"), []))
    with inline() as pool, pytest.raises(RunError, match=r"games 0 to 0 failed 5 times.*MemoryError: no room"):
        tallies_of(pool, Job((CLASSIC,), (Span(0, 1),), "reference"))


def test_wrong_known_answers_name_the_node(monkeypatch):
    monkeypatch.setattr(Sampled, "prepare", failing_with(CheckError("wrong answers."), []))
    with inline() as pool, pytest.raises(CheckError, match=r"node \S+: wrong answers\."):
        tallies_of(pool, Job((CLASSIC,), (Span(0, 1),)))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"workers": 50_000}, "takes at most"),
        ({"address": "head"}, "give auto, HOST:PORT"),
        ({"address": "127.0.0.1:99999"}, "give auto, HOST:PORT"),
        ({"address": "redis://127.0.0.1:6379"}, "give auto, HOST:PORT"),
        ({"address": "http://127.0.0.1:8265"}, "takes jobs from `oial submit`"),
        ({"address": "ray://me:hidden@127.0.0.1:10001"}, "RAY_AUTH_TOKEN"),
    ],
)
def test_bad_settings_are_refused_before_anything_starts(settings, message):
    with pytest.raises(InputError, match=message) as caught:
        Pool(ClusterSettings(**settings), print)
    assert "hidden" not in str(caught.value)
