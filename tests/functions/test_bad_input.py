"""Whatever is wrong with a function, the user is told where, and nothing wrong is counted."""

import re
from collections import Counter
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.cards import Deck
from oial_dist.cards.deal import shuffled
from oial_dist.cluster import Pool
from oial_dist.sampling.filling import Wanted, fill
from oial_dist.series import Sampled
from oial_dist.store import Store
from tests.functions.written import HEADER, RISES, histogram, write
from tests.support.command import oial

BODY = "\n    return 0\n"
FAULTY = f"""{HEADER}import random

@game(highest=100, seconds=0.2)
def faulty(cards, fault="", rarely=False):
    score = rank(cards[2])
    if not rarely or (int(cards[0]) == 0 and int(cards[1]) == 2):
        if fault == "exception":
            raise ValueError("no such move")
        if fault == "division":
            score //= len(cards) - 52
        if fault == "index":
            score = cards[len(cards)]
        if fault == "high":
            score += 2**16
        if fault == "negative":
            score = -1
        while fault == "loop":
            score = score % 7 + 1
        # More.
    return score
"""
UNCOMPILED = FAULTY.replace("# More.", 'score = random.randrange(100) if fault == "chance" else score').replace(
    "rank(cards[2])", "int(format(rank(cards[2])))"
)
FAULTS = {
    "exception": "line 9: ValueError: no such move",
    "division": "line 11: ZeroDivisionError",
    "index": "line 13: IndexError",
    "high": r"line 5: faulty returned 655\d\d, and a score is a whole number from 0 to 100",
    "negative": "line 5: faulty returned -1",
    "loop": "line 1[89]: this seems to be an endless loop",
    "chance": "line 5: faulty uses `random`",
}
RARE_SEED, RARE_GAME = 4, 2856  # The first deal of this seed that begins AC 3C.


@pytest.mark.parametrize(
    ("text", "words", "told"),
    [
        (RISES.replace("count += 1", "count +="), "", "line 15: this is not valid Python"),
        (RISES.replace("    return count", "\treturn count"), "", "line 16: this is not valid Python"),
        (RISES.replace("LEAST = 0", "LEAST = least"), "", "line 3: NameError"),
        (RISES.replace(HEADER, "\n"), "", "line 10: NameError: name 'game'"),
        (RISES.replace("LEAST = 0", "raise SystemExit"), "", "line 3: SystemExit"),
        (f"{HEADER}def plain(cards):{BODY}", "", "line 2: no function is a game"),
        ("", "", "line 1: no function is a game"),
        (f"{HEADER}@game\ndef bare(cards):{BODY}", "", "line 2: @game takes named arguments"),
        (f"{HEADER}@game(wins=0)\ndef odd(cards):{BODY}", "", "line 2: TypeError: .*'wins'"),
        (f"{HEADER}@game(win='0')\ndef odd(cards):{BODY}", "", "line 2: @game: win is a score"),
        (f"{HEADER}@game()\ndef odd():{BODY}", "", "line 2: the first argument of odd must be the cards"),
        (f"{HEADER}@game()\ndef odd(cards, step):{BODY}", "", "line 2: the argument step needs a name and a default"),
        (f"{HEADER}@game()\ndef odd(cards, deck=1):{BODY}", "", "line 2: the argument deck needs another name"),
        (f"{HEADER}@game()\ndef odd(cards, by={{}}):{BODY}", "", "line 2: the argument by must be True or False"),
        (RISES, "rules.stop=2", "line 11: rules.stop: .*step"),
        (RISES, "rules.reach=[1]", "line 11: rules.reach: "),
        (RISES, "rules.step=two", "line 11: rules.step=two: give a whole number"),
        (RISES, "rules.step=1.5", "line 11: rules.step=1.5: give a whole number"),
        (RISES, "rules.in_suit=maybe", "line 11: rules.in_suit=maybe: give true or false"),
        (RISES, "-m rules.step=1,two", "line 11: rules.step=two"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_bad_file_or_field_is_one_line_and_nothing_is_written(text, words, told):
    status, out, err = oial("run", f"rules={write('bad.py', text)}", *words.split(), "cluster=inline")
    assert (status, out, err.count("\n"), list(Path().iterdir())) == (2, "", 1, [Path("bad.py")]), err
    assert re.search(rf"bad\.py, {told}", err), err


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("none.py", "none.py: no such file"),
        ("two", "For the file, write rules=two.py"),
        ("two.py", "two.py has the games rises, other. Name one, as in two.py:rises"),
        ("two.py:rise", "two.py has no game rise. Did you mean rises"),
        ("typo.yaml", "typo.yaml: rules.stop: "),
    ],
)
def test_a_game_that_is_not_there_is_named(rules, told):
    write("two.py", f"{RISES}@game()\ndef other(cards):{BODY}")
    write("typo.yaml", "game: two.py:rises\nstop: 2\n")
    status, _, err = oial("run", f"rules={rules}", "cluster=inline")
    assert (status, err.count("\n"), Path("oial-results").exists()) == (2, 1, False) and told in err, err


def named_deal(error, told):
    """The seed and the index of the deal that the error names."""
    found = re.fullmatch(rf"faulty\.py, {told}.* The deal is game (\d+) of seed (\d+).*: (.*)", error)
    assert found, error
    seed, index = int(found[2]), int(found[1])
    assert found[3] == " ".join(map(str, shuffled(Deck(), seed, index)))
    return seed, index


def shown_deal(outcome, told):
    assert (outcome.status, outcome.out) == (2, "") and "Traceback" not in outcome.err, outcome.err
    return named_deal(outcome.err.splitlines()[-1].removeprefix("error: "), told)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_every_deal_is_named_before_anything_is_written(fault):
    words = "run", f"rules={write('faulty.py', UNCOMPILED)}", "cluster=inline"
    shown_deal(oial(*words, f"rules.fault={fault}"), FAULTS[fault])
    shown_deal(oial(*words, "-m", f"rules.fault=none,{fault}"), FAULTS[fault])
    assert list(Path().iterdir()) == [Path("faulty.py")]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        *(
            pytest.param(FAULTY, fault, id=f"compiled {fault}", marks=pytest.mark.extended)
            for fault in FAULTS
            if fault != "chance"  # Nothing that could cause it is compiled.
        ),
        *(pytest.param(UNCOMPILED, fault, id=f"uncompiled {fault}") for fault in FAULTS),
    ],
)
def test_a_fault_in_one_deal_of_thousands_is_found_and_only_sound_games_are_stored(text, fault):
    words = f"rules.fault={fault}", "rules.rarely=true", "cluster=inline", "cluster.workers=1"
    settings = config.load([f"rules={write('faulty.py', text)}", *words, "cluster.shard_games=1024"])
    assert bool(settings.variant.kernels.warning("auto")) == (text is UNCOMPILED)
    series, store = Sampled(settings.variant, RARE_SEED), Store("store", print)
    with Pool(settings.cluster, print) as pool, pytest.raises(InputError) as refusal:
        fill([Wanted(series, 10**12)], store, pool)
    assert named_deal(str(refusal.value), FAULTS[fault]) == (RARE_SEED, RARE_GAME)
    for piece in store.cover(series, 10**12).pieces:
        assert RARE_GAME not in range(*piece.tally.span)
        ranks = series.variant.deals(RARE_SEED, piece.tally.span)[:, 2] % 16 + 1
        assert dict(piece.tally.histogram) == Counter(ranks.tolist())


@pytest.mark.extended
@pytest.mark.xdist_group("ray")
@pytest.mark.parametrize("cluster", ["inline", pytest.param("local", marks=pytest.mark.lengthy)])
def test_a_run_that_meets_a_rare_fault_is_recorded_as_failed(command, line, cluster):
    rules = f"rules={write('faulty.py', FAULTY)}", "rules.fault=index", "rules.rarely=true", f"seed={RARE_SEED}"
    outcome = command("run", *rules, "games=1e12", "engine=auto", f"cluster={cluster}", "cluster.workers=1")
    seed, index = shown_deal(outcome, FAULTS["index"])
    assert shown_deal(oial("replay", index, *rules), FAULTS["index"]) == (seed, index)
    record = line("runs", *rules, "--last", 1)
    assert record["status"] == "failed" and record["error"] in outcome.err


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("cards.pop()", "line 4: faulty returned None"),
        ("return len(cards) / 2", "line 4: faulty returned 26.0"),
        ("return cards", r"line 4: faulty returned \["),
        ("return faulty(cards)", "line [45]: RecursionError"),
        ("raise BaseException('stuck')", "line 5: BaseException: stuck"),
        ("raise SystemExit(0)", "line 5: SystemExit"),
        ("return next(x for x in iter(int, 1) if x)", "line 5: this seems to be an endless loop"),
        ("while True:\n        try: any(x for x in iter(int, 1))\n        except: pass", "line [5-7]: this seems"),
        ("KEPT.append(0)\n    return len(KEPT)", "line 4: faulty gave one deal two scores"),
        ("KEPT[:] = {*KEPT, cards[0]}\n    return len(KEPT)", "line 4: faulty gave one deal two scores"),
    ],
)
def test_other_slips(command, body, told):
    write("faulty.py", f"{HEADER}KEPT = []\n@game(seconds=0.2)\ndef faulty(cards):\n    {body}\n")
    shown_deal(command("run", "rules=faulty.py", "games=20"), told)


def test_a_loop_that_fills_the_memory_is_ended():
    body = "while fills: cards.append(cards[:52] * 20)\n    return 0"
    write("faulty.py", f"{HEADER}@game(megabytes=128)\ndef faulty(cards, fills=False):\n    {body}\n")
    outcome = oial("replay", 0, "rules=faulty.py", "rules.fills=true")
    shown_deal(outcome, "line 4: this seems to be an endless loop, .* 128 MB")


def test_what_cannot_be_compiled_is_played_with_a_note_of_its_line_and_cost(command):
    write("kinds.py", f"{HEADER}\n@game()\ndef kinds(cards):\n    return len({{repr(rank(c)) for c in cards[:9]}})\n")
    outcome = command("run", "rules=kinds.py", "games=30", "engine=auto", "--json")
    note = r"kinds\.py, line 5: this call of `repr` cannot be compiled, so kinds runs as plain Python: about \d"
    assert len(re.findall(note, outcome.err)) == 1, outcome.err
    deals = (shuffled(Deck(), 0, index) for index in range(30))
    assert outcome.lines[0]["histogram"] == histogram(len({card.rank for card in deal[:9]}) for deal in deals)
