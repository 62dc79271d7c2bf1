"""Filling gives the same answer whatever the store held, and however the shards were cut and ordered."""

import random
import tempfile
import tracemalloc
import zlib
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oial_dist.base.errors import CheckError
from oial_dist.cards import Deck
from oial_dist.cluster import Finished
from oial_dist.cluster.compile_time import CompileTime
from oial_dist.games.accordion import Accordion
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.sampling.collector import Collector
from oial_dist.sampling.filling import Wanted, fill
from oial_dist.sampling.planning import MOST_VARIANTS_A_JOB, plan
from oial_dist.series import Counts, Paired, Piece, Sampled, Span
from oial_dist.store import Store

CLASSIC, FAR = Sampled(Accordion(), 0), Sampled(Accordion(prefer="far"), 0)
PIQUET = Sampled(Accordion(deck=Deck(ranks=8)), 0)
MOST_GAMES = 2600


@cache
def scores(series):
    """Made-up scores from 1 to 30. These tests are about the bookkeeping, so no game need be played."""
    chance = random.Random(zlib.crc32(repr(series).encode()))
    return [chance.randint(1, 30) for _ in range(MOST_GAMES)]


def tally_of(series, span):
    return series.count(span.start, scores(series)[span.start : span.stop])


def expected_games(wanted):
    wins = [index for index, score in enumerate(scores(wanted.series)[: wanted.games]) if score <= (wanted.target or 0)]
    return wins[wanted.until_wins - 1] + 1 if wanted.until_wins and len(wins) >= wanted.until_wins else wanted.games


class ShuffledPool:
    """Cuts shards of random sizes and finishes them in random order, as `workers` unequal workers might."""

    def __init__(self, seed=0, workers=4, shard_games=512, interrupt_after=None):
        self.chance, self.workers, self.shard_games = random.Random(seed), workers, shard_games
        self.interrupt_after, self.played, self.playing_seconds = interrupt_after, [], 1.0

    def play(self, jobs):
        self.jobs, self.playing_seconds, self.compile_time = jobs, 0.0, CompileTime(jobs)
        self.queue = [
            (number, shard)
            for number, job in enumerate(jobs)
            for span in job.spans
            for part in span.shards(self.shard_games)
            for shard in part.shards(max(1, self.shard_games >> self.chance.randrange(3)))
        ]
        return self

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass

    def expect(self, seconds):
        pass

    def cut(self, job, stop):
        self.queue = [(number, span) for number, span in self.queue if number != job or span.start < stop]

    def __iter__(self):
        while self.queue:
            if self.interrupt_after is not None and len(self.played) >= self.interrupt_after:
                raise KeyboardInterrupt
            number, span = self.queue.pop(self.chance.randrange(min(self.workers, len(self.queue))))
            together = self.jobs[number].series
            self.played += [(series, span) for series in together]
            self.playing_seconds += span.size / 1000
            seconds = span.size / 1000 / len(together)
            yield [Finished(number, tuple(Piece(tally_of(one, span), "scalar", "", "", seconds) for one in together))]


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path), print)


requests = st.builds(
    Wanted,
    series=st.sampled_from([CLASSIC, FAR, PIQUET]),
    games=st.integers(1, MOST_GAMES),
    target=st.sampled_from([1, 20, 30]),
    until_wins=st.none() | st.integers(1, 60) | st.integers(1, 1500),
)
pools = st.builds(
    ShuffledPool, seed=st.integers(0, 99), workers=st.sampled_from([1, 3, 50]), shard_games=st.sampled_from([128, 2048])
)


@settings(max_examples=30)
@given(st.lists(requests, max_size=2), pools, st.integers(0, 30), st.lists(requests, min_size=1, max_size=3), pools)
def test_the_answer_depends_on_the_request_alone(earlier, earlier_pool, interrupt_after, wanted, pool):
    with tempfile.TemporaryDirectory() as folder:
        store = Store(folder, print)
        earlier_pool.interrupt_after = interrupt_after
        with pytest.raises(KeyboardInterrupt):
            fill(earlier, store, earlier_pool)
            raise KeyboardInterrupt
        for one, filled in zip(wanted, fill(wanted, store, pool), strict=True):
            games = expected_games(one)
            assert filled.tally == tally_of(one.series, Span(0, games))
            assert [point.games for point in filled.curve] == [*(n for n in (1024, 2048) if n < games), games]
            assert filled.curve[0].wins == sum(score <= one.target for score in scores(one.series)[: min(games, 1024)])
            assert filled.games_reused <= games * bool(earlier)
            assert all(gap.start >= games for gap in store.cover(one.series, MOST_GAMES).missing)


@settings(max_examples=30)
@given(*[st.lists(st.integers(1, MOST_GAMES), min_size=fewest, max_size=8) for fewest in (0, 2)], pools)
@pytest.mark.extended
def test_a_sweep_over_games_answers_as_single_runs_do(earlier, lengths, pool):
    def filled(folder, *sweeps):
        store, asked = Store(folder, print), lambda lengths: [Wanted(CLASSIC, n, target=20) for n in lengths]
        fill(asked(earlier), store, ShuffledPool())
        found = [one for sweep in sweeps for one in fill(asked(sweep), store, pool)]
        return [(one.tally, one.games_reused, one.curve) for one in found]

    with tempfile.TemporaryDirectory() as folder:
        alone = [filled(f"{folder}/{place}", [games])[0] for place, games in enumerate(lengths)]
        assert filled(f"{folder}/together", lengths) == alone


def test_a_sweep_over_games_adds_each_piece_once(store, monkeypatch):
    merged, sound = [], Sampled.add_up
    monkeypatch.setattr(Sampled, "add_up", lambda *given: merged.append(1) or sound(*given))
    for _ in ("played", "stored"):
        fill([Wanted(CLASSIC, 8 * n) for n in range(1, 201)], store, ShuffledPool(shard_games=2048))
    assert 400 - 2 <= len(merged) < 1000


def test_only_missing_games_are_played_and_only_they_count_into_the_speed(store):
    fill([Wanted(CLASSIC, 1024)], store, ShuffledPool())
    pool = ShuffledPool()
    (filled,) = fill([Wanted(CLASSIC, 2500)], store, pool)
    assert min(span.start for _, span in pool.played) == 1024
    assert sum(span.size for _, span in pool.played) == 2500 - 1024
    assert (filled.games_reused, filled.games_per_second) == (1024, pytest.approx(1000))


@pytest.mark.parametrize("until_wins", [None, 1, 300, 777])
def test_a_repeat_plays_nothing_and_names_the_engine_that_did(store, until_wins):
    wanted = [Wanted(CLASSIC, 2500, target=20, until_wins=until_wins)]
    (first,) = fill(wanted, store, ShuffledPool(shard_games=2048))
    (again,) = fill(wanted, store, None)
    assert (again.tally, again.games_reused) == (first.tally, first.tally.span.size)
    assert (again.games_per_second, again.engine) == (None, "scalar")


def test_nested_requests_are_played_once_and_share_the_wall_time(store):
    pool = ShuffledPool()
    wanted = [Wanted(CLASSIC, 700), Wanted(CLASSIC, 2000), Wanted(CLASSIC, 2000), Wanted(FAR, 2000)]
    filled = fill(wanted, store, pool)
    assert sum(span.size for _, span in pool.played) == 4000
    assert [one.games_per_second for one in filled] == pytest.approx([2000] * 4)


def test_the_time_left_allows_for_slower_points_to_come(store, monkeypatch):
    monkeypatch.setattr("oial_dist.sampling.filling._REVIEW_SECONDS", 0)
    standings, hindsight = [], Sampled(Accordion(player=PLAYERS["hindsight"]), 0)
    fill([Wanted(CLASSIC, 1024), Wanted(hindsight, 100)], store, ShuffledPool(workers=1), standings.append)
    (halfway,) = [standing for standing in standings if standing.games_done == 1024]
    assert (halfway.games_total, standings[-1].games_done) == (1124, 1124)
    assert halfway.seconds_left == pytest.approx(100 * hindsight.variant.kernels.seconds("scalar"))


def test_a_stop_rule_ends_its_own_series_and_no_other(store):
    pool = ShuffledPool(workers=1, shard_games=128)
    wanted = [Wanted(CLASSIC, MOST_GAMES, target=1, until_wins=1), Wanted(FAR, MOST_GAMES, target=1)]
    assert fill(wanted, store, pool)[1].tally.span == Span(0, MOST_GAMES)
    assert max(span.stop for series, span in pool.played if series == CLASSIC) <= expected_games(wanted[0]) + 128


def test_a_run_is_announced_only_when_the_store_holds_it(store):
    wanted, announced = [Wanted(CLASSIC, 500), Wanted(PIQUET, 2000), Wanted(CLASSIC, 500)], []

    def check(place, _filled):
        assert not store.cover(wanted[place].series, wanted[place].games).missing
        announced.append(place)

    fill(wanted, store, ShuffledPool(), on_filled=check)
    assert sorted(announced) == [0, 1, 2]


def test_a_stored_win_that_is_not_there_when_played_again_is_a_failed_check(store):
    with store.writer() as writer:
        writer.add([Piece(CLASSIC.count(0, [1] * 1000 + [2] * 24), "scalar", "", "", 1.0)])
    with pytest.raises(CheckError):
        fill([Wanted(CLASSIC, 2000, target=1, until_wins=900)], store, ShuffledPool())


def test_variants_share_a_job_where_deck_seed_and_engine_agree():
    greedy, other_seed = Sampled(Accordion(player=PLAYERS["greedy"]), 0), Sampled(Accordion(), 1)
    pair = Paired(CLASSIC.variant, FAR.variant, 0, (1, 1))
    wanted = [Wanted(series, 1000) for series in (CLASSIC, PIQUET, greedy, other_seed, pair)] + [Wanted(FAR, 1024)]
    assert {job.series: job.spans for job in plan(map(Collector, wanted))} == {
        (CLASSIC, pair, FAR): (Span(0, 1000),),
        (FAR,): (Span(1000, 1024),),
        (PIQUET,): (Span(0, 1000),),
        (greedy,): (Span(0, 1000),),
        (other_seed,): (Span(0, 1000),),
    }


def test_a_long_sweep_is_planned_in_jobs_of_few_variants():
    reaches = [(near, far) for near in range(1, 8) for far in range(near + 1, 9)]
    jobs = plan(Collector(Wanted(Sampled(Accordion(reach=reach), 0), 10**15)) for reach in reaches)
    assert [len(job.series) for job in jobs] == [MOST_VARIANTS_A_JOB, len(reaches) - MOST_VARIANTS_A_JOB]
    assert all(len(job.spans) < 50 for job in jobs)


def peak_memory(shards, workers=100):
    """Of a collector of 10^15 games whose very first shard never arrives, so that nothing can be counted."""
    collector, chance, size = Collector(Wanted(CLASSIC, 10**15, target=1)), random.Random(0), 2**28
    in_flight = list(range(1, workers + 1))
    tracemalloc.start()
    for following in range(workers + 1, shards):
        place = chance.randrange(workers)
        shard, in_flight[place] = in_flight[place], following
        collector.take(Counts(CLASSIC, Span(shard * size, (shard + 1) * size), {1: 1, 2: size - 1}, shard, ()), False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_memory_follows_the_workers_and_not_the_shards():
    assert peak_memory(4_000) < 1.5 * peak_memory(1_000)
