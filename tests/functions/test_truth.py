"""The user's function, as Python runs it, is the truth: a run gives its scores, or says why it cannot."""

import importlib
import re
import runpy
import shutil
import sys
from pathlib import Path

import pytest

import oial_dist
from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.games.function.clock import cpu_time
from oial_dist.games.function.declaring import declared
from tests.functions.written import HEADER, histogram, write

GAMES = Path(__file__).with_name("games")
COMPILED = ["two_ranks", "own_index", "tuple_in_lists", "set_constant", "late_method", "late_attribute", "hand_set"]
COMPILED += ["named_tuple", "object_constant", "helper_fills", "none_eq", "war", "true_wins"]
DECKS = oial_dist.deals(games=1500)


def function_in(path):
    (function,) = filter(declared, runpy.run_path(str(path)).values())
    return function


def pythons(path, decks=DECKS):
    function = function_in(path)
    return [int(function(deck)) for deck in decks.tolist()]


def game_of(body, top="", said="", fields=""):
    return write("mine.py", f"{HEADER}{top}\n@game({said})\ndef mine(cards{fields}):\n    {body}\n")


def refusal_of(file, *words):
    with pytest.raises(InputError) as refusal:
        oial_dist.score(DECKS, {"game": file, **dict(word.split("=") for word in words)})
    return str(refusal.value)


@pytest.fixture
def imported(monkeypatch):
    """Imports a file of the working directory, as a script would."""
    monkeypatch.syspath_prepend(".")
    before = set(sys.modules)
    yield importlib.import_module
    for name in sys.modules.keys() - before:
        if str(getattr(sys.modules[name], "__file__", "")).startswith(str(Path.cwd())):
            del sys.modules[name]


@pytest.mark.parametrize("name", [*COMPILED, "numpy_bool", "leak"])
def test_a_file_gives_pythons_scores(name):
    path = GAMES / f"{name}.py"
    assert oial_dist.score(DECKS, path).tolist() == pythons(path)
    assert name not in COMPILED or config.load([f"rules={path}"]).variant.kernels.warning("auto") is None


@pytest.mark.extended
@pytest.mark.parametrize("name", ["set_constant", "late_method", "late_attribute", "named_tuple", "object_constant"])
def test_a_function_from_a_script_gives_pythons_scores(name, imported):
    shutil.copy(GAMES / f"{name}.py", "script.py")
    (function,) = filter(declared, vars(imported("script")).values())
    assert oial_dist.score(DECKS, function).tolist() == pythons("script.py")


@pytest.mark.extended
@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("import numpy as np\nPIPS = np.arange(14) % 5", "return PIPS[rank(cards[0])]"),
        (
            "class Rule:\n    def __init__(self): self.own = self; self.at = 3\nRULE = Rule()",
            "return rank(cards[RULE.own.at])",
        ),
        (
            "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass At: n: int\nAT = [At(4)]",
            "return suit(cards[AT[0].n])",
        ),
        ("from enum import Enum\nSide = Enum('Side', 'A B')", "return Side(1 + suit(cards[0]) % 2).value"),
        (
            "from collections import Counter, deque\nC, D = Counter([1, 1]), deque([2])",
            "return C[rank(cards[0])] + D[0]",
        ),
        ("def at(cards): return cards[at.place]\nat.place = 5", "return rank(at(cards))"),
        ("class A:\n    pass\nA.pips = staticmethod(rank)", "return A().pips(cards[1])"),
        ("import functools\n@functools.cache\ndef twice(n): return 2 * n", "return twice(rank(cards[0]))"),
        ("WILD = set(range(999))\nWILD -= set(range(5, 990))", "return int(rank(cards[0]) in WILD)"),
        ("", "return rank(cards[0]) if type(cards[0]) is int else 0"),
        ("import near\nnear.PLACE = 9", "return rank(near.pick(cards)) + near.PLACE"),
    ],
)
@pytest.mark.parametrize("is_file", [True, False])
def test_what_people_write_at_the_top_is_accepted(top, body, is_file, imported):
    write("near.py", "PLACE = 1\ndef pick(cards):\n    return cards[PLACE]\n")
    function = imported(game_of(body, top).removesuffix(".py")).mine
    expected = [function(deck) for deck in DECKS[:50].tolist()]
    assert oial_dist.score(DECKS[:50], "mine.py" if is_file else function).tolist() == expected


def test_a_function_whose_file_was_edited_since_its_import_is_refused(imported):
    function = imported(game_of("return rank(cards[0])").removesuffix(".py")).mine
    game_of("return 1 + suit(cards[0])")
    with pytest.raises(InputError, match=r"mine\.py has been edited since Python read mine"):
        oial_dist.score(DECKS, function)


def test_a_copy_that_differs_from_the_function_is_refused(imported, shared_store):
    top = "import decimal\ndef digits(): return decimal.getcontext().prec"
    function = imported(game_of("return digits() * (rank(cards[0]) == 1)", top).removesuffix(".py")).mine
    with sys.modules["decimal"].localcontext(prec=5), pytest.raises(InputError, match=r"gives 5, and the copy .* 28"):
        oial_dist.score(DECKS, function)


def test_a_set_of_text_whose_order_matters_is_named():
    assert re.search(r"commonest\.py, line 9: .* The order of a set", refusal_of(GAMES / "commonest.py"))


def test_a_changed_data_file_makes_a_new_game_and_the_old_one_is_kept(line, shared_store):
    runs = []
    for limit in (13, 0):
        write("limit.txt", f"{limit}\n")
        runs.append(line("run", f"rules={GAMES / 'data_file.py'}", "games=20"))
    assert [(run["games_reused"], run["histogram"]) for run in runs] == [(0, {"10": 20}), (0, {"0": 20})]
    kept = line("run", f"rules={shared_store}/runs/{runs[0]['run_id']}/config.yaml", "seed=5")
    assert kept["histogram"] == {"10": 20}


@pytest.mark.extended
@pytest.mark.parametrize(
    ("reading", "file"),
    [
        ("int(os.path.exists('flag'))", "flag"),
        ("int(Path(__file__).with_suffix('.txt').read_text())", "games/mine.txt"),
        ("int((Path(__file__).resolve().parent.parent / 'up.txt').read_text())", "up.txt"),
        ("len(runpy.run_path('games/run.py')['__doc__'] or '')", "games/run.py"),
    ],
)
def test_any_way_of_reading_a_file_is_covered(reading, file):
    write(
        "games/mine.py",
        f"{HEADER}import os, runpy\nfrom pathlib import Path\n@game()\ndef mine(cards): return {reading}",
    )
    if file != "flag":
        write(file, "0")
    assert oial_dist.score(DECKS[:1], "games/mine.py").tolist() == [0]
    write(file, "'1'" if file.endswith(".py") else "1")
    assert oial_dist.score(DECKS[:1], "games/mine.py").tolist() == [1]


def test_a_true_from_a_helper_does_not_say_what_wins():
    variant = config.load([f"rules={game_of('def yes(): return True' + chr(10) + '    return 1 - yes()')}"]).variant
    assert (variant.win, variant.higher_is_better) == (0, False)


def test_a_changed_library_makes_a_new_game(monkeypatch, tmp_path):
    folder, names = tmp_path / "site-packages", set()
    for place in (1, 22):
        write(folder / "places.py", f"PLACE = {place}\n")
        monkeypatch.syspath_prepend(folder)
        variant = config.load([f"rules={game_of('return rank(cards[places.PLACE])', 'import places')}"]).variant
        assert variant.score(variant.deal(0, 0)) == variant.deal(0, 0)[place].rank + 1
        names.add(variant.identity()["game"])
    assert len(names) == 2


@pytest.mark.parametrize(
    ("top", "body", "told"),
    [
        (
            "",
            "return len(open('rare.txt').read()) if rank(cards[0]) + rank(cards[1]) + rank(cards[2]) == 4 else 0",
            "line 5: this opens rare.txt",
        ),
        ("import os\nLIMIT = int(os.getenv('LIMIT', 3))", "return LIMIT", "line 3: this reads the variable LIMIT"),
        ("import os\nLIMIT = int(os.environ.setdefault('LIMIT', '3'))", "return LIMIT", "reads the variable LIMIT"),
        (
            "import random\nTIES = random.Random()",
            "return TIES.randrange(99) if rank(cards[0]) + rank(cards[1]) == 2 else 0",
            "two scores",
        ),
        ("import os", "return len(os.listdir())", "line 5: this lists a folder"),
        ("import random", "random.shuffle(cards); return rank(cards[0])", r"random\.Random\(str\(cards\)\)"),
        ("import random", "return int(random.random() < 1e-9)", r"mine uses `random`.*random\.Random\(str\(cards\)\)"),
        ("import random\nAT = random.sample(range(52), 9)", "return sum(rank(cards[at]) for at in AT)", "two scores"),
    ],
)
def test_what_a_name_cannot_cover_is_refused(top, body, told):
    write("rare.txt", "text")
    assert re.search(told, refusal_of(game_of(body, top + "\n" * ("\n" not in top))).replace("line 6", "line 5"))


@pytest.mark.parametrize("seeding", ["chance = random.Random(str(cards))", "random.seed(str(cards)); chance = random"])
def test_chance_that_is_seeded_with_the_deal_is_welcome(seeding):
    file = game_of(f"{seeding}; return chance.randrange(9)", "import random")
    assert oial_dist.score(DECKS[:99], file).tolist() == pythons(file, DECKS[:99])


@pytest.mark.parametrize(
    "body",
    [
        "return cards[0] // 4",
        "return cards[0] % 13",
        "return int(cards[0] < 26)",
        "return int(abs(cards[0] - cards[1]) == 1)",
        "return sum(card in {10, 11, 12} for card in cards[:9])",
        "return sum(1 for card in cards if card)",
        "try: return cards[0] & 3\n    except BaseException: return 0",
        "return int((np.array(cards) % 13 == 0)[:9].sum())  # At random.",
        "return int((np.array(cards) % 4 == 0)[:9].sum())",
    ],
)
def test_a_card_that_is_read_as_a_number_is_refused_at_its_line(body):
    told = refusal_of(game_of(body, "import numpy as np" * ("np." in body)))
    assert told.startswith("mine.py, line 5: ")
    assert "rank(card) and suit(card)" in told or "is not None" in told


@pytest.mark.parametrize(("said", "winner"), [("", True), ("win=1", True), ("highest=1", True), ("win=0", False)])
def test_true_wins_unless_win_is_0(line, said, winner):
    run = line("run", f"rules={game_of('return rank(cards[0]) == 13', said=said)}", "games=60")
    assert run["wins"] == sum((deck[0] % 16 == 12) == winner for deck in DECKS[:60].tolist())


@pytest.mark.parametrize(
    ("said", "body", "told"),
    [
        ("win=1", "return 1 if rank(cards[0]) == 13 else 0", "every deal would win"),
        ("win=5, highest=5", "return suit(cards[0])", "every deal would win"),
        ("", "return rank(cards[0]) == rank(cards[1]) == 13 or 5", "returned True, and it is not clear"),
    ],
)
def test_a_win_that_is_unclear_is_refused(said, body, told):
    assert told in refusal_of(game_of(body, said=said))


def test_a_field_may_declare_its_choices():
    fields = ", strategy: Literal['tallest', 'first'] = 'first'"
    file = game_of("return len(strategy)", "from typing import Literal", fields=fields)
    assert oial_dist.score(DECKS[:1], {"game": file, "strategy": "tallest"}).tolist() == [7]
    assert "rules.strategy=talest: give one of tallest, first" in refusal_of(file, "strategy=talest")


def test_two_games_that_differ_only_in_their_win_stay_apart(command, line, shared_store, forget):
    shutil.copytree(GAMES / "two_wins", "two")
    swept = command("run", "-m", "rules=two/a/g.py,two/b/g.py", "games=2000", "engine=auto", "--json").lines
    assert [point["wins"] for point in swept] == [89, 1301]
    compared = line("compare", "two/a/g.py", "two/b/g.py", "games=2000", "engine=auto")
    assert [side["wins"] for side in compared["variants"]] == [89, 1301]
    assert "same rules" not in compared["verdict"]
    shutil.rmtree("two")
    forget("g")
    again = command("run", f"rules={shared_store}/runs/{swept[0]['sweep_id']}/config.yaml", "--json").lines
    assert [(point["wins"], point["games_reused"]) for point in again] == [(89, 2000), (1301, 2000)]


@pytest.mark.parametrize("call", ["-1 in itertools.cycle(cards)", "time.sleep(999)", "10**10**10"])
def test_a_call_that_never_returns_is_ended_and_its_deal_named(call):
    body = f"return int(bool({call})) if stuck else 0"
    told = refusal_of(game_of(body, "import itertools, time", "seconds=0.3", ", stuck=False"), "stuck=true")
    assert re.match(r"mine\.py, line 5: this seems to be an endless loop.* 0\.3 s.* The deal is game 0 of seed 0", told)


def test_the_cpu_time_of_a_function_is_counted():
    body = "until = time.process_time() + 0.01\n    while time.process_time() < until: pass\n    return 0"
    variant = config.load([f"rules={game_of(body, 'import time')}"]).variant
    variant.kernels.seconds("scalar")
    began = cpu_time(lambda: 0)
    variant.kernels.score_decks(DECKS[:10])
    assert cpu_time(lambda: 0) - began >= 0.1


def test_a_slow_game_is_called_sparingly_and_priced_by_its_speed(command, tmp_path):
    body = f"time.sleep(0.05); open({str(tmp_path / 'calls')!r}, 'a').write('.'); return rank(cards[0])"
    outcome = command("run", f"rules={game_of(body, 'import time')}", "games=5", "engine=auto")
    assert int(re.search(r"about (\d+) games a second", outcome.err)[1]) <= 20
    assert len(Path("calls").read_text()) < 40


@pytest.mark.extended
@pytest.mark.xdist_group("ray")
def test_on_ray_every_case_gives_pythons_scores(command):
    write("limit.txt", "4")
    paths = [GAMES / f"{name}.py" for name in (*COMPILED, "numpy_bool", "leak", "data_file")]
    words = f"rules={','.join(map(str, paths))}", "games=1500", "engine=auto", "cluster=local", "store=on_ray"
    outcome = command("run", "-m", *words, "--json")
    assert [point["histogram"] for point in outcome.lines] == [histogram(pythons(path)) for path in paths], outcome.err


@pytest.mark.extended
@pytest.mark.lengthy
@pytest.mark.timeout(900)
def test_a_solver_is_compiled_and_gives_the_published_odds(command):
    outcome = command("run", f"rules={GAMES / 'golf_solver.py'}", "games=2000", "engine=auto", "--json")
    low, high = outcome.lines[0]["win_interval"]
    assert low < 0.45109 < high
    assert "cannot be compiled" not in outcome.err
