"""The time left, on a made-up clock and with costs that are far from the guesses."""

from itertools import chain, repeat
from types import SimpleNamespace

import pytest

from oial_dist.cards import Deck
from oial_dist.cluster import Job
from oial_dist.cluster.compile_time import CompileTime
from oial_dist.games.accordion import Accordion
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.sampling.collector import Collector, Wanted
from oial_dist.sampling.gauge import Gauge
from oial_dist.sampling.planning import plan, with_probes
from oial_dist.series import Counts, Sampled, Span, typical_speed

WORKERS = 4


def sampled(player, ranks=13, seed=0):
    return Sampled(Accordion(player=PLAYERS[player], deck=Deck(ranks=ranks)), seed)


def foretold_and_true(wanted, error, wait=0.0):
    """After each shard, the seconds that were said to be left and those that were. `wait` is lost with each job."""
    collectors = {one.series: Collector(one) for one in wanted}
    gauge, jobs, now, told = Gauge(list(collectors.values())), with_probes(plan(collectors.values())), 0.0, []
    batch = SimpleNamespace(workers=WORKERS, compile_time=CompileTime(jobs))
    for job in jobs:
        (series,), now = job.series, now + wait
        speed = typical_speed([series])
        for shard in (shard for span in job.spans for shard in span.shards(int(4 * speed))):
            seconds = error(series) * shard.size / speed
            collectors[series].take(Counts(series, shard, {9: shard.size}, 0, ()), reused=False)
            gauge.note(collectors[series], shard.size, seconds)
            now += seconds / WORKERS
            told.append((now, snapshot := gauge.snapshot(batch, now)))
    assert all(collector.done for collector in collectors.values())
    assert snapshot.games_done == snapshot.games_total == sum(one.games for one in wanted)
    return [(moment, snapshot.seconds_left, now - moment) for moment, snapshot in told]


def test_the_time_left_is_right_within_seconds_although_each_player_was_misjudged_in_its_own_way():
    errors = {sampled("greedy", seed=1): 3, sampled("hindsight", seed=2): 0.1, sampled("open", seed=3): 0.5}
    wanted = [Wanted(series, int(400 * typical_speed([series]))) for series in errors]
    later = [(said, true) for moment, said, true in foretold_and_true(wanted, errors.get) if moment > 5]
    assert len(later) > 100 and all(said == pytest.approx(true, rel=0.25, abs=1) for said, true in later)


def test_points_that_have_not_begun_are_judged_by_their_kind_and_by_the_waits_between_points():
    wanted = [Wanted(sampled("hindsight", seed=seed), 256) for seed in range(200)]
    told = foretold_and_true(wanted, lambda _series: 5, wait=0.5)
    assert all(said == pytest.approx(true, rel=0.2, abs=1) for _, said, true in told[20:])


def test_a_long_run_soon_allows_for_slower_workers():
    series, errors = sampled("hindsight"), chain([1] * 1000, repeat(3))
    shard = Span(0, 2**60).first_shard(int(4 * typical_speed([series])))
    told = foretold_and_true([Wanted(series, 2000 * shard.size)], lambda _series: next(errors))
    assert len(told) >= 2000 and all(said == pytest.approx(true, rel=0.1, abs=1) for _, said, true in told[1100:])


def test_a_reading_asks_only_the_tracks_that_have_just_played(monkeypatch):
    collectors = [
        Collector(Wanted(sampled("fixed", seed=seed), 10, target=1, name=f"seed={seed}")) for seed in range(500)
    ]
    gauge, collector, asked = Gauge(collectors), collectors[300], set()
    collector.take(Counts(collector.wanted.series, Span(0, 4), {1: 1, 9: 3}, 0, ()), reused=False)
    monkeypatch.setattr(
        Collector, "__getattribute__", lambda one, name: asked.add(one) or object.__getattribute__(one, name)
    )
    gauge.note(collector, 4, 1.0)
    snapshot = gauge.snapshot(SimpleNamespace(workers=1, compile_time=CompileTime([])), 1.0)
    assert asked == {collector} and (snapshot.games_done, snapshot.games_total, snapshot.wins) == (4, 5000, 1)
    assert [(one.name, one.win_rate) for one in snapshot.odds] == [("seed=300", 0.25)]


def test_probes_leave_each_game_in_one_job():
    series = [sampled("hindsight", seed=seed) for seed in range(3)]
    jobs = [Job((series[0],), (Span(0, 10**6),)), Job((series[1],), (Span(3, 100), Span(200, 10**6)))]
    probe, first, rest, short = with_probes([*jobs, small := Job((series[2],), (Span(0, 50),))])
    assert (first, short) == (jobs[0], small)
    assert (probe.spans, rest.spans) == ((Span(3, 100), Span(200, 1024)), (Span(1024, 10**6),))
