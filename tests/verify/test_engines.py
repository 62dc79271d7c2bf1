"""The check of our own engines must itself be able to fail."""

from dataclasses import replace

import pytest

from oial_dist import kernels
from oial_dist.checks.verify import verdicts
from oial_dist.checks.verify.engines import check_law, compare_engines
from oial_dist.games.variant import Variant
from oial_dist.model.series import Sampled

CLASSIC = Variant()


def verdict_on(agreement, law=None):
    return verdicts.of_engines({"classic": (agreement, law)}, None)["verdict"]


@pytest.mark.parametrize(("faulty", "fault"), [({"sliced"}, "sliced scores"), ({"sliced", "scalar"}, "reference")])
def test_an_engine_that_slips_past_2_to_the_32_is_caught(monkeypatch, faulty, fault):
    right = kernels.scores

    def scores(variant, seed, span, engine):
        return right(
            replace(variant, prefer="far") if engine in faulty and span.stop > 2**32 else variant, seed, span, "scalar"
        )

    monkeypatch.setattr(kernels, "scores", scores)
    agreement = compare_engines(CLASSIC, 0, 40)
    assert agreement.mismatches > 0
    assert fault in agreement.fault
    assert verdict_on(agreement) == "fail"


def test_a_wrong_checksum_is_caught(monkeypatch):
    right = kernels.play
    monkeypatch.setattr(kernels, "play", lambda *asked: [replace(tally, checksum=1) for tally in right(*asked)])
    assert "tallies" in compare_engines(CLASSIC, 0, 8).fault


def test_a_sample_that_misses_its_law_is_caught(monkeypatch):
    agreement, right = compare_engines(CLASSIC, 0, 8), kernels.play
    assert verdict_on(agreement, check_law(CLASSIC, 0, 1)) == "pass"

    def play(series, span, engine):
        slipped = [
            Sampled(replace(one.variant, prefer="far"), 0) if isinstance(one, Sampled) else one for one in series
        ]
        return right(slipped, span, engine)

    monkeypatch.setattr(kernels, "play", play)
    assert verdict_on(agreement, check_law(CLASSIC, 0, 1)) == "fail"
