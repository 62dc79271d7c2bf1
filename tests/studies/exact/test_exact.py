import csv
import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

import pytest

from oial_dist import config
from oial_dist.cards import Deck
from oial_dist.cluster.head_start import WORTH_RAY_SECONDS
from oial_dist.games.accordion import Accordion
from oial_dist.games.matching import AllPairs
from oial_dist.sampling.collector import Collector
from oial_dist.sampling.laws import known_law
from oial_dist.sampling.planning import least_seconds, plan
from oial_dist.store import Store
from oial_dist.studies.for_mlflow import mlflow_view
from oial_dist.studies.registry import ask
from oial_dist.studies.request import Request
from tests.support.mlflow_client import client_of
from tests.support.shared import REFERENCE


def by_score(line):
    return {int(score): deals for score, deals in line["histogram"].items()}


@pytest.mark.parametrize(
    "rules",
    [
        "rules.deck.ranks=3 rules.deck.suits=2",
        "rules=uva127 rules.deck.ranks=3 rules.deck.suits=1 rules.deck.packs=2",
        "rules=original_published rules.deck.ranks=2 rules.deck.suits=3",
        "rules.deck.ranks=1 rules.deck.suits=1",
        "rules.deck.ranks=2 rules.deck.suits=3 rules.match.1=colour",
        "rules.deck.ranks=2 rules.deck.suits=2 rules.deck.jokers=2 rules.match=suit rules.moves=under",
    ],
)
def test_the_count_is_that_of_every_distinct_order(rules, line):
    variant = config.load(rules.split()).variant
    expected = Counter(variant.play(order).score for order in set(permutations(variant.deck.cards)))
    result = line("exact", *rules.split())
    assert (by_score(result), result["deals"]) == (expected, expected.total())
    assert Fraction(result["win_fraction"]) == Fraction(expected[1], expected.total())
    assert Fraction(result["mean_fraction"]) == Fraction(sum(expected.elements()), expected.total())


def test_the_matching_games_have_their_laws_as_fractions(line, command, shared_store):
    anywhere, in_a_row = line("exact", "rules=all_pairs"), line("exact", "rules=until_miss")
    for score, fraction in anywhere["fractions"].items():
        terms = (Fraction((-1) ** j, math.factorial(j)) for j in range(53 - int(score)))
        assert Fraction(fraction) == sum(terms) / math.factorial(int(score))
    assert (anywhere["mean_fraction"], anywhere["win_rate"]) == ("1", pytest.approx(1 - 1 / math.e))
    assert (in_a_row["fractions"]["0"], in_a_row["win_fraction"]) == ("51/52", f"1/{math.factorial(52)}")
    for result in anywhere, in_a_row:
        assert sum(result["histogram"].values()) == result["deals"] == math.factorial(52)
        assert set(by_score(result)) == set(range(53)) - {51}
    recorded = client_of(shared_store).get_run(in_a_row["mlflow_run_id"]).data
    assert (recorded.metrics["win_rate"], recorded.tags["win_fraction"]) == (
        in_a_row["win_rate"],
        in_a_row["win_fraction"],
    )
    assert f"1 in 8.06582 × 10⁶⁷, exactly {in_a_row['win_fraction']}" in command("show", in_a_row["run_id"]).out
    assert command("audit", in_a_row["run_id"]).status == 0


def test_the_plot_and_table_of_a_law_reach_down_to_its_last_deal(line, shared_store):
    record = Store(str(shared_store), print).load_run(line("exact", "rules=until_miss")["run_id"])
    artifacts = mlflow_view(record).artifacts
    assert artifacts["histogram.png"]().startswith(b"\x89PNG")
    assert artifacts["histogram.csv"]().decode().splitlines()[-1].startswith("52,1,1.2397")


def test_a_target_changes_the_wins_and_an_audit_passes(line, command):
    result = line("exact", "rules.deck.ranks=3", "rules.deck.suits=2", "target=2")
    assert result["wins"] == result["histogram"]["1"] + result["histogram"]["2"]
    assert command("audit", result["run_id"], "--full").status == 0


def test_a_law_is_known_by_formula_for_a_tiny_deck_or_once_it_is_counted(line, shared_store):
    store, deck = Store(str(shared_store), print), ("rules.deck.ranks=3", "rules.deck.suits=3")
    assert known_law(AllPairs(Deck(3, 1)), store) == {0: 2, 1: 3, 3: 1}
    assert known_law(Accordion(deck=Deck(2, 2), reach=(1,)), store) == {1: 16, 2: 8}
    for unknown in Accordion(), Accordion(deck=Deck(2, 2), prefer="random"), Accordion(deck=Deck(3, 3)):
        assert known_law(unknown, store) is None
    counted = line("exact", *deck, "engine=scalar")
    assert known_law(Accordion(deck=Deck(3, 3)), store) == by_score(counted)
    law = line("run", *deck, "games=3e5", "engine=scalar")["law"]
    assert (law["verdict"], law["win_rate"]) == ("pass", counted["win_rate"])


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("rules.deck.ranks=4 rules.deck.suits=2", "inline"),
        ("rules.deck.ranks=4 rules.deck.suits=2 cluster.workers=1", "local"),
        ("rules.deck.ranks=4 rules.deck.suits=3 rules=hindsight", "local"),
    ],
)
def test_a_cluster_is_used_when_it_is_worth_it_or_named(words, kind):
    launch = ask(Request("exact", words.split()))
    is_worth_it = least_seconds(plan(map(Collector, launch.study.wanted()))) > WORTH_RAY_SECONDS
    assert ("local" if is_worth_it or launch.settings.names_cluster else "inline") == kind


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "52 cards has about 8.1 × 10^67 deals"),
        ("rules.deck.suits=1", "13 cards has 6,227,020,800 deals, and exact counts stop at 12 cards"),
        ("rules.deck.packs=4", "208 cards has about 4.1 × 10^321 deals"),
        ("rules=coin_flip rules.deck.ranks=2", "rules.prefer=random"),
        ("rules.deck.ranks=2 until.wins=1", "until.wins: it would have no effect"),
        ("rules.deck.ranks=2 engine=sliced", "engine=sliced"),
        ("rules.deck.ranks=2 engine=sliced cluster=inline", "engine=sliced"),
        ("rules=all_pairs rules.deck.packs=2", "takes only deck.ranks, deck.suits"),
    ],
)
def test_bad_input(words, message, refusal):
    assert message in refusal("exact", *words.split())


@pytest.mark.extended
def test_every_row_of_the_reference_counts(line):
    expected = defaultdict(dict)
    with (REFERENCE / "exact.csv").open() as rows:
        for row in csv.DictReader(rows):
            expected[row["rules"], row["ranks"], row["suits"]][int(row["score"])] = int(row["deals"])
    assert expected
    for (rules, ranks, suits), law in expected.items():
        words = f"rules={rules}", f"rules.deck.ranks={ranks}", f"rules.deck.suits={suits}"
        assert by_score(line("exact", *words, "engine=auto")) == law, words


@pytest.mark.extended
@pytest.mark.parametrize("rules", ["until_miss", "all_pairs"])
def test_the_matching_games_fit_their_laws(rules, line):
    law = line("run", f"rules={rules}", "games=3e7", "engine=auto")["law"]
    assert law["verdict"] == "pass"
    assert law["distance_bound"] < 0.001
