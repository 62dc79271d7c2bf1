"""The scheduler, with no workers: by hand where the order of events is the point, and otherwise in simulations."""

import itertools
import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oial_dist.base.errors import CheckError, RunError
from oial_dist.cluster.backlog import LONGEST_SHARD_SECONDS
from oial_dist.cluster.protocol import Assign, Dismiss, Job, Joined, Lost, Played, Refused, Want
from oial_dist.cluster.scheduler import MOST_ATTEMPTS, Scheduler
from oial_dist.series import Piece, Span
from tests.support.pools import CLASSIC
from tests.support.shared import ROOT
from tests.support.simulation import Coverage, Simulation, Weather, made_up_tally, wide_sweep

STORM = Weather(0.02, 0.01, 0.03, 0.05, 0.05, 0.05, latency=0.3, speed_spread=0.8)


def job(*spans, engine="auto"):
    return Job((CLASSIC,), tuple(Span(*span) for span in spans), engine)


def scheduler_of(jobs, nodes, **options):
    """With one worker on each of the named nodes."""
    scheduler = Scheduler(jobs, itertools.count(), random.Random(0), **options)
    for worker, node in enumerate(nodes):
        scheduler.join(Joined(worker, node, {}), 0.0)
    return scheduler


def assignments(scheduler, now):
    return [order for order in scheduler.orders(now) if isinstance(order, Assign)]


def answer(order, seconds=0.1, wrong=False):
    worker, task = order

    def tally(span):
        right = made_up_tally(CLASSIC, span)
        return replace(right, checksum=right.checksum + wrong)

    shards = [(Piece(tally(span), "", "", "", seconds),) for span in task.shards]
    return Played(worker, task.number, shards, [tally(task.sample)] if task.sample else (), seconds, 0.0)


def spans_of(finished):
    return [shard.pieces[0].tally.span for shard in finished]


@st.composite
def jobs(draw):
    ends = sorted(draw(st.sets(st.integers(0, 2 * 10**9), max_size=6)))
    return job(*zip(ends[::2], ends[1::2], strict=False))


@settings(max_examples=30)
@given(st.lists(jobs(), min_size=1, max_size=3), st.sampled_from([1, 2, 7, 100]), st.integers(0, 1000))
def test_every_game_is_counted_once_whatever_goes_wrong(wanted, workers, seed):
    simulation = Simulation(wanted, workers, STORM, seed=seed, step=0.25).run()
    assert all(counted.is_exactly(one.spans) for counted, one in zip(simulation.coverage, wanted, strict=True))


@pytest.mark.parametrize("counted", [[(0, 4), (4, 8), (4, 8)], [(0, 4), (5, 8)], [(0, 4), (2, 6)]])
def test_the_simulation_notices_games_counted_twice_or_never(counted):
    coverage = Coverage()
    for span in counted:
        coverage.add(Span(*span))
    assert not coverage.is_exactly([Span(0, 8)])


@pytest.mark.parametrize("workers", [2, 64])
def test_workers_stay_busy_to_the_end_of_a_minute(workers):
    simulation = Simulation([job((0, workers * 60 * 30_000_000))], workers, Weather(speed_spread=0.01), step=0.01).run()
    assert simulation.busy > 0.97
    assert 0.004 < simulation.checking_seconds / simulation.counted_seconds <= 0.01
    assert 1 < simulation.longest_task <= 2


def test_shards_follow_the_speed_of_each_worker():
    simulation = Simulation([job((0, 10**11))], 20, Weather(speed_spread=0.9)).run()
    assert simulation.longest_task < 2.01


def test_small_jobs_of_a_large_sweep_are_not_split():
    """Or every worker would have to compile every variant."""
    simulation = Simulation([job((0, 1024), (1024, 2048), (2048, 1_000_003))] * 200, 4).run()
    assert simulation.tasks < 250  # The last few are, so that all workers finish together.


def test_a_wide_sweep_is_not_compiled_by_every_worker():
    """Each worker would otherwise spend a tenth of its time on compiling all 128 variants."""
    simulation = wide_sweep(128, 4 * 10**9, 32)
    assert all(counted.is_exactly(one.spans) for counted, one in zip(simulation.coverage, simulation.jobs, strict=True))
    assert simulation.compiling_seconds < 0.035 * simulation.counted_seconds
    assert simulation.busy > 0.95


def test_jobs_under_a_stop_rule_each_get_their_share_of_the_workers():
    endless = [replace(job((0, 10**15)), may_end_early=True, series=(replace(CLASSIC, seed=seed),)) for seed in (1, 2)]
    orders = assignments(scheduler_of(endless, "abcd"), 0.0)
    assert [task.series[0].seed for _, task in orders] == [1, 2, 1, 2] * 2


def test_a_relieved_worker_finishes_its_tasks_and_gets_no_more():
    scheduler = scheduler_of([job((0, 64))], "a", shard_games=16)
    held = assignments(scheduler, 0.0)
    scheduler.relieve(0)
    assert [spans_of(scheduler.accept(answer(order), 0.1)) for order in held] == [[(0, 16)], [(16, 32)]]
    scheduler.join(Joined(1, "a", {}), 0.1)
    assert [(worker, task.span) for worker, task in assignments(scheduler, 0.1)] == [(1, (32, 48)), (1, (48, 64))]


def test_a_small_run_is_spread_over_the_workers():
    orders = assignments(scheduler_of([job((0, 10**7))], "abcd"), 0.0)
    assert [order.worker for order in orders] == [0, 1, 2, 3, 0, 1, 2, 3]


def test_shards_are_aligned_and_no_larger_than_asked():
    scheduler = scheduler_of([job((3, 70), (70, 100))], "a", shard_games=20)
    spans = []
    while not scheduler.done:
        for order in assignments(scheduler, 0.0):
            spans += spans_of(scheduler.accept(answer(order), 0.0))
    assert spans == [*Span(3, 70).shards(16), *Span(70, 100).shards(16)]


def test_a_cut_ends_a_job_and_leaves_the_next():
    scheduler = scheduler_of([job((0, 10**15)), job((0, 16))], "ab", shard_games=16)
    first, second, third, fourth = assignments(scheduler, 0.0)
    scheduler.cut(0, 20)
    finished = [shard for order in (first, second, third) for shard in scheduler.accept(answer(order), 0.1)]
    assert spans_of(finished) == [(0, 16), (16, 32)]
    (last,) = assignments(scheduler, 0.1)
    assert [shard.job for shard in scheduler.accept(answer(last), 0.2)] == [1]
    assert scheduler.done
    assert scheduler.accept(answer(fourth), 0.3) == []


def reissued_shard():
    scheduler = scheduler_of([job((0, 16))], ["slow", "quick"], shard_games=16)
    (original,) = assignments(scheduler, 0.0)
    assert assignments(scheduler, 2.0) == []
    (copy,) = assignments(scheduler, 60.0)
    assert (copy.worker, copy.task) == (1, original.task)
    assert spans_of(scheduler.accept(answer(copy), 61.0)) == [(0, 16)]
    return scheduler, original


def test_a_late_duplicate_is_not_counted():
    scheduler, original = reissued_shard()
    assert scheduler.accept(answer(original), 62.0) == []


def test_a_late_duplicate_that_differs_names_both_nodes():
    scheduler, original = reissued_shard()
    with pytest.raises(CheckError, match="nodes quick and slow disagree about games 0 to 15"):
        scheduler.accept(answer(original, wrong=True), 62.0)


def test_a_slow_worker_is_not_given_what_it_already_holds():
    scheduler = scheduler_of([job((0, 32))], "a", shard_games=16)
    first, _ = assignments(scheduler, 0.0)
    scheduler.orders(60.0)
    scheduler.accept(answer(first, seconds=61), 61.0)
    assert assignments(scheduler, 61.0) == []


def test_a_worker_that_stays_silent_is_dismissed():
    scheduler, _ = reissued_shard()
    assert scheduler.orders(100.0) == []
    assert scheduler.orders(1000.0) == [Dismiss(0)]


def test_a_shard_that_keeps_failing_ends_the_run_with_its_cause():
    scheduler = scheduler_of([job((0, 10**6))], "", shard_games=16)

    def crash(worker):
        scheduler.join(Joined(worker, f"node-{worker}", {}), 0.0)
        scheduler.orders(0.0)
        scheduler.lose(Lost(worker, "out of memory"))

    for worker in range(1, MOST_ATTEMPTS):
        crash(worker)
    with pytest.raises(RunError, match="games 0 to 15 failed 5 times, last on node node-0: out of memory"):
        crash(0)


def play_out(scheduler, liar=None):
    """Every task that was answered, with its worker."""
    history = []
    while not scheduler.done:
        for order in assignments(scheduler, 0.0):
            history.append(order)
            scheduler.accept(answer(order, 1.0 if order.task.engine == "auto" else 0.05, order.worker == liar), 0.0)
    return history


@pytest.mark.parametrize("nodes", ["aabb", "aa"])
def test_spot_checks_use_another_engine_and_where_there_is_one_another_node(nodes):
    history = play_out(scheduler_of([job((0, 3000 * 2**24))], nodes, shard_games=2**24))
    players = {task.sample: nodes[worker] for worker, task in history if task.sample}
    checks = [(task, nodes[worker]) for worker, task in history if task.engine != "auto"]
    assert {task.span for task, _ in checks} == set(players)
    assert {task.engine for task, _ in checks} == {"reference", "scalar"}
    assert all((players[task.span] != node) == ("b" in nodes) for task, node in checks)


def test_a_failed_spot_check_names_the_node():
    scheduler = scheduler_of([job((0, 100 * 2**24))], ["faulty", "sound"], shard_games=2**24)
    with pytest.raises(CheckError, match=r"failed a spot check.*on the reference engine") as caught:
        play_out(scheduler, liar=0)
    assert "node faulty" in str(caught.value)


def test_a_spot_check_that_the_other_engine_cannot_play_does_not_end_the_run():
    scheduler, refusals = scheduler_of([job((0, 100 * 2**24))], "a", shard_games=2**24), 0
    while not scheduler.done:
        orders = assignments(scheduler, 0.0)
        assert orders
        for worker, task in orders:
            if task.engine == "auto":
                scheduler.accept(answer((worker, task), 1.0), 0.0)
            else:
                refusals += 1
                scheduler.excuse(Refused(worker, task.number, RunError("too much memory."), 0.05), 0.0)
    assert refusals > 2


def test_demand_follows_the_work_and_idle_workers_are_released():
    scheduler = scheduler_of([job((0, 48))], "", shard_games=16, elastic=True)
    assert scheduler.orders(0.0) == [Want(3)]
    for worker in range(3):
        scheduler.join(Joined(worker, "a", {}), 1.0)
    first, second, _ = assignments(scheduler, 1.0)
    scheduler.accept(answer(first), 2.0)
    scheduler.accept(answer(second), 2.0)
    assert scheduler.orders(5.0) == [Want(1), Dismiss(0), Dismiss(1)]


@pytest.mark.extended
@pytest.mark.lengthy
@pytest.mark.timeout(600)
def test_ten_thousand_workers_in_rough_weather():
    """A fifth of the documented 10^15 games, which take minutes. It has a process of its own, for its memory."""
    command = [sys.executable, "-m", "tests.support.simulation", "2e14"]
    figures = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True, timeout=590).stdout)
    assert figures["exactly_once"]
    assert figures["faults"] > 1000
    assert figures["busy"] >= 0.95
    assert figures["checking"] <= 0.01
    assert figures["longest_shard_seconds"] <= LONGEST_SHARD_SECONDS
    assert figures["shards"] / figures["seconds"] < 2500
    assert figures["peak_megabytes"] < 1000
