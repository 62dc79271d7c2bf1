"""Users' own presets, as people save and type them."""

import pytest

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.cards import Deck
from oial_dist.games.accordion import Accordion
from oial_dist.present.files import to_yaml

CLEAN = "# Régles\nprefer: far\nreach: [1, 2]\ndeck:\n  ranks: 8\n"
MINE = Accordion(prefer="far", reach=(1, 2), deck=Deck(ranks=8))


@pytest.fixture
def save(tmp_path):
    def save(content, name="rules/mine.yaml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("  ranks", "\tranks"),
        CLEAN.replace(" ", "\u00a0"),
        "---\nPrefer: Far\nREACH: 2, 1\ndeck.ranks: '8'  # short\n",
        "prefer: far\nreach:\n- 2\n- 1\n- 2\ndeck: {ranks: 08}\nmatch: Rank or suit\n",
        '{"prefer": "far", "reach": [1, 2], "deck": {"ranks": 8.0}}',
        "defaults: [far_first, piquet, _self_]\nreach: 1 2\n",
        "rules:\n  prefer: far\n  reach: [1, 2]\n  deck.ranks: 8\n",
        "# @package _global_\nrules:\n  prefer: far\n  reach: [1, 2]\n  deck.ranks: 8\n",
    ],
)
def test_equal_rules_are_equal_however_they_are_written(save, content):
    loaded = config.load(["rules=mine"], save(content))
    assert (loaded.rules.name, loaded.variant) == ("mine", MINE)


def test_a_file_can_be_named_by_its_path_and_its_run_needs_no_file(save):
    path = save(CLEAN, "my rules (é).yml") / "my rules (é).yml"
    loaded = config.load([f"rules={path}", "rules.deck.suits=2"])
    assert loaded.label == "my rules (é) deck.suits=2"
    again = config.load(loaded.words)
    assert (again.rules.name, again.variant, again.games) == (loaded.rules.name, loaded.variant, loaded.games)


def test_a_file_that_takes_a_built_in_name_wins_and_says_how_it_differs(save):
    loaded = config.load([], save("prefer: far", "rules/classic.yaml"))
    assert loaded.label == "classic prefer=far"
    assert config.load(loaded.words).variant == Accordion(prefer="far")


def test_a_preset_has_its_own_count_but_inherits_none(save):
    assert config.load(["rules=mine"], save("player: hindsight\ngames: 1B")).games == 10**9
    assert config.load(["rules=mine"], save("defaults: [classic]\nplayer: hindsight")).games <= 10**5


def test_a_users_own_group_can_set_any_key(save):
    folder = save("# @package _global_\ndefaults:\n- override /rules: skidoo\nseed: 010\ngames: 1,000", "study/a.yaml")
    loaded = config.load(["+study=a"], folder)
    assert (loaded.rules.name, loaded.seed, loaded.games) == ("skidoo", 10, 1000)


def test_what_an_experiment_changes_counts_as_if_it_were_typed(save):
    save("prefer: far\ngames: 1B")
    folder = save(
        "# @package _global_\nrules.deck.ranks: 8\nrules.prefer: near\nrules.player: hindsight", "study/a.yaml"
    )
    typed = config.load(["rules=mine", "rules.deck.ranks=8", "rules.prefer=near", "rules.player=hindsight"], folder)
    assert config.load(["rules=mine", "+study=a"], folder) == typed
    assert typed.label == "mine prefer=near player=hindsight deck.ranks=8"


@pytest.mark.parametrize(
    ("word", "given"),
    [
        ("store=here", []),
        ("games=null", []),
        ("rules.deck={ranks:9}", ["rules", "rules.deck.ranks"]),
        ("rules=classic", ["rules", "rules.deck.ranks", "rules.prefer"]),
        ("budget=one_percent", ["games", "until"]),
        ("cluster=local", ["cluster"]),
        ("+study=seeded", ["seed"]),
        ("+study=classic", ["rules", "rules.deck.ranks", "rules.prefer"]),
    ],
)
def test_settings_know_which_keys_the_user_set(save, word, given):
    save("# @package _global_\nseed: 0", "study/seeded.yaml")
    loaded = config.load(
        [word], save("# @package _global_\ndefaults:\n- override /rules: classic", "study/classic.yaml")
    )
    keys = ["rules", "rules.deck.ranks", "rules.prefer", "games", "seed", "until", "cluster"]
    assert list(filter(loaded.was_given, keys)) == given


def test_a_recorded_configuration_loads_again(save):
    first = config.load(["rules=skidoo", "rules.deck.ranks=5", "target=2", "seed=9", "until.precision=0.00001"])
    folder = save(b"# @package _global_\n" + to_yaml(first.resolved), "saved/run.yaml")
    assert config.load(["+saved=run"], folder) == first


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("prefr: far", "rules.prefr: no such key. Did you mean prefer?"),
        ("prefer: furthest", "rules.prefer=furthest: choose from near, far, random."),
        ("cascade:", "rules.cascade: give it a value"),
        ("cascade: no", "rules.cascade=no: choose from"),
        ("reach: 1.3", "distances run from 1 to 8"),
        ("reach: {1, 3}", "such as [1,3]"),
        ("seed: 4", "give it on the command line"),
        ("prefer: far\nPrefer: near", "line 2: Prefer is given twice"),
        ("prefer: far\nreach: [1, 3", "line 2: this is not valid YAML"),
        ("deck:\n  ranks: 8\n\tsuits: 2", "The file has tabs"),
        ("prefer:far", "with a space after the colon"),
        ("", "one `field: value` a line"),
        ("prefer: far\n---\nprefer: near", "not valid YAML"),
        ("a: &a [1, 1]\nb: [*a, *a]", "alias"),
        pytest.param("reach: " + "[" * 100 + "]" * 100, "nested", id="deep"),
        pytest.param("#" * 2_000_000, "too large", id="large"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR and more bytes", "not a text file"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(save, content, message):
    with pytest.raises(InputError, match=r"mine\.yaml") as refusal:
        config.load(["rules=mine"], save(content))
    assert message in str(refusal.value)


def test_misplaced_missing_and_circular_files(save, tmp_path):
    with pytest.raises(InputError, match=r"Move .*mine\.yaml into .*rules"):
        config.load(["rules=mine"], save(CLEAN, "mine.yaml"))
    with pytest.raises(InputError, match="no such folder"):
        config.load([], tmp_path / "absent")
    with pytest.raises(InputError, match=r"absent\.yaml: no such file"):
        config.load(["rules=absent.yaml"])
    with pytest.raises(InputError, match="leads back"):
        config.load(["rules=loop"], save("defaults: [loop]", "rules/loop.yaml"))
