"""Overrides and presets become validated settings, or one clear line."""

import shlex
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.cards import Deck
from oial_dist.games.accordion import Accordion
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.games.matching import AllPairs, UntilMiss
from oial_dist.games.original import Original
from oial_dist.studies.registry import ask
from oial_dist.studies.request import Request

PRESETS = {
    "classic": Accordion(),
    "far_first": Accordion(prefer="far"),
    "coin_flip": Accordion(prefer="random"),
    "rightmost": Accordion(cascade="rightmost"),
    "no_cascade": Accordion(cascade="none"),
    "adjacent_only": Accordion(reach=(1,)),
    "within_three": Accordion(reach=(1, 2, 3)),
    "skidoo": Accordion(reach=(2, 3)),
    "suit_only": Accordion(match="suit"),
    "piquet": Accordion(deck=Deck(ranks=8)),
    "two_packs": Accordion(deck=Deck(packs=2)),
    "uva127": Accordion(moves="top_card", prefer="far"),
    "greedy": Accordion(player=PLAYERS["greedy"]),
    "expert": Accordion(player=PLAYERS["expert"]),
    "hindsight": Accordion(player=PLAYERS["hindsight"]),
    "open": Accordion(player=PLAYERS["open"]),
    "original_published": Original(reach=(1, 2, 3), prefer="far"),
    "original_current": Original(),
    "until_miss": UntilMiss(),
    "all_pairs": AllPairs(),
}
FUNCTIONS = (
    "one_handed", "royal_marriage", "clock", "frustration", "hit_or_miss", "perpetual_motion", "plain_accordion",
)  # fmt: skip


def load(line):
    return config.load(shlex.split(line))


def test_the_presets():
    found = config.presets()
    assert {name: found.pop(name).game.partition("@")[0] for name in FUNCTIONS} == {name: name for name in FUNCTIONS}
    assert found == PRESETS


def test_the_defaults():
    default = load("")
    assert (default.rules.name, default.variant, default.seed, default.target) == ("classic", Accordion(), 0, 1)
    assert (default.engine, default.store, default.cluster.kind) == ("auto", "./oial-results", "local")
    assert not default.until


@pytest.mark.parametrize("million", ["1000000", "1e6", "1_000_000", "1M", "1,000,000", "'1 000 000'", "1000k"])
def test_a_million_in_any_spelling(million):
    assert load(f"games={million}").games == 10**6


def test_numbers_keep_every_digit():
    assert load("games=999999999999999 seed=18446744073709551615").words[1:] == [
        "games=999999999999999",
        "seed=18446744073709551615",
    ]
    assert load("seed=1.8446744073709551e19").seed == 18446744073709551000


def test_groups_interpolations_and_hydras_prefixes(monkeypatch):
    monkeypatch.setenv("OIAL_TEST_SEED", "41")
    loaded = load(
        "rules=far_first budget=billion cluster=inline tracking=server ~rules.prefer +until.precision=2% "
        "'rules.deck={ranks:8,suits:3}' '++seed=${oc.env:OIAL_TEST_SEED}' 'target=${rules.deck.suits}'"
    )
    assert loaded.variant == Accordion(deck=Deck(8, 3))
    assert (loaded.games, loaded.seed, loaded.target, loaded.until.precision) == (10**9, 41, 3, 0.02)
    assert (loaded.cluster.kind, loaded.tracking.uri) == ("inline", "http://127.0.0.1:5000")


def test_the_default_count_stays_a_few_seconds_worth_when_the_rules_are_changed():
    assert load("rules.player=hindsight").games <= 10 * load("rules=hindsight").games
    assert load("rules.prefer=far").games == load("").games


def test_a_random_seed_is_drawn_and_goes_into_the_command():
    one, other = load("seed=random"), load("seed=random")
    assert one.seed != other.seed
    assert f"seed={one.seed}" in one.words


def test_the_command_gives_the_same_settings_again():
    loaded = load("rules=far_first rules.reach=[1] rules.deck.ranks=5 'rules.name=\"a, b\"' target=2 until.wins=1,000")
    assert replace(config.load(loaded.words), changes=loaded.changes) == loaded


@settings(max_examples=20)
@given(st.text("a1 ,'\"\\${}[]()=é", min_size=1, max_size=8).filter(str.strip))
def test_quoted_text_reads_back_as_it_was(text):
    assert config.load([f"store={config.quoted(text)}"]).store == text


@pytest.mark.parametrize("path", ["/tmp/my résults (old)/x", "1.10", "s3://bucket/a?endpoint_override=host:9"])
def test_paths_need_no_quotes(path):
    assert config.load([f"store={path}"]).store == path


def test_credentials_are_used_but_never_shown():
    uri = "postgresql://me:hunter2@db/mlflow?sslpassword=hunter2"
    study, request, settings, _ = ask(Request("run", [f"tracking.uri={uri}"]))
    assert settings.tracking.uri == uri
    assert "hunter2" not in f"{study.record} {request.command()}"
    with pytest.raises(InputError) as refusal:
        config.load([f"tracking.uri={uri},b"])
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gmes=5", "gmes: no such key. Did you mean games?"),
        ("prefer=far", "Did you mean rules.prefer?"),
        ("+rules.prefr=far", "rules.prefr: no such key. Did you mean prefer?"),
        ("rules=clasic", "rules=clasic: no such preset. Did you mean classic?"),
        ("cluster=ray", "Choose from inline, local."),
        ("games=0", "games=0: give a whole number from 1 to 10^15"),
        ("games=-5", "games=-5: give"),
        ("games=1.5", "games=1.5: give"),
        ("games=100.000", "games=100.000: give"),
        ("games=1000000000000001", "games=1000000000000001: give"),
        ("games=1e3,1e4", "takes `oial run -m`"),
        ("seed=18446744073709551616", "0 to 2^64 - 1"),
        ("seed=null", "seed: give it a value"),
        ("seed=[1,2]", "give a single value"),
        ("'seed=${oc.env:OIAL_UNSET}'", "'OIAL_UNSET' not found"),
        ("rules.reach=1,3", "write rules.reach=[1,3] for one list"),
        ("rules.reach=[0,3]", "rules.reach=[0,3]: distances run from 1 to 8."),
        ("rules.reach=[1,3", "this is not a value"),
        ("rules.deck=8", "set one of its fields: rules.deck.ranks"),
        ("rules=greedy rules.prefer=far", "rules.prefer=far: player=greedy makes its own choices"),
        ("rules=far_first rules.player=greedy", "rules=far_first: rules.prefer=far: player=greedy"),
        ("rules=greedy engine=sliced", "engine=sliced: it cannot play these rules"),
        ("target=0", "run from 1 to 52"),
        ("target=best", "target=best: give a score from 1 to 52"),
        ("until.precision=1", "such as 0.01 or 1%"),
        ("cluster=inline cluster.address=auto", "cluster=inline uses no Ray"),
        ("hydra.run.dir=.", "no effect here"),
        ("sweep=skill", "only `oial run`"),
        ("'rules.prefer=\x1b[31m'", r"rules.prefer=\x1b[31m: choose"),
    ],
)
def test_bad_input_names_its_cause_in_one_line(line, message):
    with pytest.raises(InputError) as refusal:
        load(line)
    assert message in str(refusal.value)
    assert str(refusal.value).isprintable()
