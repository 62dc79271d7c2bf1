"""That the benchmarks measure and record. How fast anything is, no test says."""

import shlex
import sys

import numpy as np
import pytest

from oial_dist.studies.bench import uniformity
from oial_dist.studies.bench.document import Median
from oial_dist.studies.bench.measuring import in_turns, ratio
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of

QUICK = ("--seconds", "0.01", "--rounds", "1", "--json")


def python(code):
    return shlex.join([sys.executable, "-c", code])


def figures(outcome):
    assert outcome.status == 0, outcome.err
    return {(figure["suite"], figure["name"]): figure["value"] for figure in outcome.lines[0]["figures"]}


def test_a_ratio_is_the_median_within_rounds_so_that_drift_cancels():
    ours, theirs = iter([2.0, 20.0, 90.0]), iter([1.0, 10.0, 10.0])
    readings = in_turns({"ours": lambda: next(ours), "theirs": lambda: next(theirs)}, 3)
    found = Median.of("engines", *ratio(readings, "ours", "theirs"))
    assert (found.value, found.low, found.high) == (2.0, 2.0, 9.0)


def test_engines_stages_and_an_outside_command_are_measured_and_recorded(tmp_path):
    beside = python("print('1,000 games/s')")
    outcome = oial("bench", "engines", "stages", *QUICK, "--beside", beside, f"store={tmp_path}")
    found = figures(outcome)
    (outside,) = (name for _, name in found if name.endswith("(outside)") and "÷" not in name)
    assert found["engines", outside] == 1000
    assert found["engines", f"sliced ÷ {outside}"] == pytest.approx(found["engines", "sliced"] / 1000)
    assert [name for suite, name in found if suite == "stages"] == ["draw", "shuffle", "play", "tally"]
    run_id = outcome.lines[0]["run_id"]
    recorded = runs_of(client_of(tmp_path))[run_id].data
    assert recorded.metrics["engines/sliced"] == found["engines", "sliced"]
    assert recorded.tags["hardware.cpu"] == outcome.lines[0]["hardware"]["cpu"]
    assert "games/s" in oial("show", run_id, f"store={tmp_path}").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["engine"], "Did you mean engines?"),
        (["--seconds", "nan"], "--seconds nan"),
        (["stages", "--beside", "true"], "only the suites engines, variants, rare, decks and startup"),
        (["startup", "--beside", "./no-such-oial"], "no such program"),
        (["deals", "games=100"], "at least 250,000"),
        (["engines", "--beside", "'unclosed"], "no closing quotation"),
        (["engines", *QUICK, "--beside", "./no-such-program"], "No such file"),
        (["engines", *QUICK, "--beside", python("exit(3)")], "exit status 3"),
        (["engines", *QUICK, "--beside", python("pass")], "it must print `N games/s`"),
    ],
)
def test_bad_requests_are_explained(words, message, tmp_path):
    outcome = oial("bench", *words, f"store={tmp_path}")
    assert outcome.status == 2
    assert message in outcome.err


def test_a_yardstick_of_rare_odds_may_print_its_time_or_its_worth(tmp_path):
    printed = "1% at 95% would take 400 CPU s", "1 in 5761.0 +- 9.0, as good as 2e+04 plain games a second"
    scripts = [tmp_path / name for name in ("timed", "worth")]
    for script, line in zip(scripts, printed, strict=True):
        script.write_text(line)
    beside = [word for script in scripts for word in ("--beside", f"cat {script}")]
    rules = "rules=no_cascade", "rules.deck.ranks=3", "until.precision=0.1"
    found = figures(oial("bench", "rare", *rules, *QUICK, *beside, f"store={tmp_path / 'store'}"))
    assert found["rare", "cat timed (outside)"] == pytest.approx(4)
    assert found["rare", "worth of cat worth (outside)"] == pytest.approx(2e4, rel=0.2)


@pytest.mark.extended
@pytest.mark.lengthy
@pytest.mark.timeout(900)
def test_the_suites_that_start_ray_give_their_ratios(tmp_path):
    suites = {"ray", "sweep", "startup", "memory", "decks", "points"}
    found = figures(oial("bench", *sorted(suites), *QUICK, "games=1e7", f"store={tmp_path}"))
    assert {suite for suite, name in found if "÷" in name} == suites
    assert all(value > 0 for value in found.values())


def test_the_deal_passes_every_test_of_uniformity():
    assert min(uniformity.p_values(uniformity.our_deal, 0, uniformity.FEWEST_DEALS).values()) > 0.001


@pytest.mark.parametrize("flaw", uniformity.FLAWED)
def test_a_flawed_shuffle_is_caught(flaw):
    found = uniformity.p_values(uniformity.FLAWED[flaw], 0, uniformity.FEWEST_DEALS)
    assert max(found[test] for test in ("card by position", "adjacent pairs", "orders of 8 cards")) < 1e-9


def ignoring_the_lowest_bit_of_the_index(deck, seed, span):
    return np.repeat(uniformity.our_deal(deck, seed, span)[::2], 2, axis=0)[: span.size]


def ignoring_the_seed(deck, _seed, span):
    return uniformity.our_deal(deck, 0, span)


@pytest.mark.parametrize(
    ("dealer", "test"),
    [(ignoring_the_lowest_bit_of_the_index, "neighbouring indices"), (ignoring_the_seed, "neighbouring seeds")],
)
def test_a_flawed_counter_is_caught(dealer, test):
    assert uniformity.p_values(dealer, 0, 20_000)[test] < 1e-9
