"""A compiled function means what Python means, or is not compiled."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from oial_dist import config
from oial_dist.cards.span import Span
from oial_dist.games.playing import score_span
from tests.engines import programs
from tests.functions.written import HEADER, write

WRITTEN = Path(__file__).with_name("translated_games.py").read_text()


def outcomes_of(name):
    """These functions do sums with their cards."""
    return programs.held(f"{WRITTEN}\ndef game(cards, step=2): return {name}(list(map(int, cards)))", deals=600)


@pytest.mark.parametrize("name", ["lists_of_numbers", "lists_of_lists", "lazy_loops", "numbers", "tuples_and_none"])
def test_compiled_code_gives_pythons_scores(name):
    outcomes = outcomes_of(name)
    assert outcomes.keys() <= {"equal", "refused"}
    assert outcomes["equal"] > 540


@pytest.mark.parametrize("name", ["beyond_the_end", "unset", "nothing", "off_the_scale", "huge"])
def test_a_deal_that_is_out_of_the_ordinary_is_left_to_python(name):
    outcomes = outcomes_of(f"sometimes_{name}")
    assert not outcomes["different"]
    assert 300 < outcomes["equal"] < 600


ORDER = "class Own:\n def __init__(self, card): self.card = card\n def __lt__(self, other): return "
SUBTLE = {
    "an order within suits": ORDER + "suit(self.card) == suit(other.card) and rank(self.card) < rank(other.card)\n"
    "def game(cards, step=2): return rank(sorted(map(Own, cards[:9]))[4].card)",
    "a field that an argument changes": "class A:\n def __init__(self): self.do = abs\n"
    " def swap(self): self.do = bool; return -5\ndef game(cards, step=2): a = A(); return a.do(a.swap())",
    "a def of a nonlocal": "def game(cards, step=2):\n def f(): return 1\n def g():\n  nonlocal f\n"
    "  def f(): return 2\n g(); return f()",
    "a cache that is full": "import functools\ndef game(cards, step=2):\n seen = []\n @functools.lru_cache(maxsize=1)\n"
    " def f(n): seen.append(n)\n f(1); f(2); f(1); return len(seen)",
    "a member as a value": "import enum\nclass E(enum.Enum): A = 3\ndef game(cards, step=2):\n"
    " try: return E(E.A).value\n except ValueError: return 0",
}


@pytest.mark.parametrize("text", SUBTLE.values(), ids=SUBTLE)
def test_a_subtle_program_is_equal_or_given_up(text):
    assert programs.held(HEADER + text).keys() <= {"equal", "given up"}


CHANGING_KEY = """
class Key:
    def __init__(self, number, mark): self.number, self.mark = number, mark
    def __hash__(self): return self.number
    def __eq__(self, other): return self.number == other.number and self.mark == other.mark
def game(cards, step=2):
    key, twin = Key(1, 0), Key(1, 1)
    table, members = {{key: 1, twin: 2}}, {{key, twin}}
    same, alike = table.copy(), members.copy()
    {}
    return int({})
"""
USES_OF_KEYS = [
    "len(table.copy()) + (key in table.copy())",
    "len(dict(table)) + (key in dict(table))",
    "key in dict.fromkeys(table)",
    "key in set(table)",
    "len(members.copy()) + (key in members.copy())",
    "key in members | alike",
    "table == same",
    "table.clear() or len(table)",
]


@pytest.mark.parametrize("use", USES_OF_KEYS)
@pytest.mark.parametrize("change", ["key.number = 7", "twin.mark = 0"])
def test_a_table_whose_key_has_changed_is_left_to_python(change, use):
    assert programs.held(CHANGING_KEY.format(change, use), deals=1) == {"given up": 1}


@pytest.mark.parametrize("use", USES_OF_KEYS)
def test_a_table_whose_keys_stay_as_they_were_is_compiled(use):
    assert programs.held(CHANGING_KEY.format("pass", use), deals=1) == {"equal": 1}


@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 120), marks=pytest.mark.extended)], ids=str)
def test_generated_programs_mean_what_they_mean_in_python(seeds):
    outcomes = {seed: programs.held(programs.program(seed), seed) for seed in seeds}
    assert [seed for seed in seeds if outcomes[seed]["different"]] == []
    assert sum(outcomes.values(), Counter())["equal"] > 0.75 * programs.DEALS * len(seeds)


def test_generated_programs_show_a_slip(monkeypatch):
    from oial_dist.engines.translating import modules  # noqa: F401 - It fills the library's tables.
    from oial_dist.engines.translating.library.memory import STAND_INS

    monkeypatch.setitem(STAND_INS, id(sorted), STAND_INS[id(list)])
    texts = (text for text in map(programs.program, range(200)) if "sorted(seen)" in text)
    assert any(programs.held(text)["different"] for text in texts)


@pytest.mark.parametrize(
    ("top", "line", "cause"),
    [
        ("", "return len('{:b}'.format(rank(cards[0])))", "`.format` of a value of this type"),
        ("import statistics", "return int(statistics.mean(map(rank, cards[:3])))", "this call of `statistics.mean`"),
        ("TABLE = [0]", "TABLE[0] = rank(cards[0]); return TABLE[0]", "a change to something that was made outside"),
        ("", "return (rank(cards[0]) + 2) ** 63 % 7", "a number beyond 64 bits"),
        ("", "return next(iter({1, 2, 30} - {rank(cards[0])}))", "the order of this set"),
    ],
)
def test_what_is_not_compiled_is_named_with_its_line_and_played_in_python(tmp_path, top, line, cause):
    text = f"{HEADER}{top}\ndef helper(cards):\n    {line}\n@game()\ndef mine(cards):\n    return helper(cards)\n"
    variant = config.load([f"rules={write(tmp_path / 'mine.py', text)}"]).variant
    assert f"mine.py, line 4: {cause}" in variant.kernels.warning("auto")
    exec(text, names := {})
    expected = [names["mine"]([card.code for card in variant.deal(0, index)]) for index in range(20)]
    assert score_span(variant, 0, Span(0, 20), "scalar").tolist() == expected


@pytest.mark.parametrize("bits", [pytest.param(128, marks=pytest.mark.extended), None])
@pytest.mark.parametrize("deck", [(), pytest.param(("ranks=7", "suits=3", "packs=3"), marks=pytest.mark.extended)])
def test_the_sliced_engine_deals_rows_as_the_scalar_one_does(monkeypatch, deck, bits):
    from oial_dist.engines.sliced.rows import RowDealer

    if bits:
        monkeypatch.setenv("OIAL_VECTOR_BITS", str(bits))
    variant, span = config.load([f"rules.deck.{field}" for field in deck]).variant, Span(2**32 - 9001, 2**32 + 77)
    parts = [(first, rows.copy()) for first, rows in RowDealer(variant.deck, 5, span.size).deal(span)]
    assert [first for first, _ in parts] == [span.start, 2**32 - 2**13, 2**32]
    assert np.array_equal(np.concatenate([rows for _, rows in parts]), variant.deals(5, span))
