"""Random programs from a grammar of all that the compiler admits, each held against Python.

python -m tests.engines.programs FIRST COUNT
"""

import ctypes
import random
import re
import sys
import textwrap
import warnings
from collections import Counter
from contextlib import suppress
from types import ModuleType

from oial_dist import rank, suit
from oial_dist.cards import Deck
from oial_dist.engines.translating.library.memory import ERROR
from oial_dist.engines.translating.linking import Kernel, address_of

DEALS = 16
HEAD = """\
import copy, functools, itertools, math
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from operator import itemgetter
from oial_dist import rank, suit
TABLE, PAIRS = [5, -3, 0, 8, 5], [[0, 3], (1, 2), [2, 1], (3, 0)]
STEPS, NAMES = {8, 16, 1, 9, 3}, ["A", "10", "", "AK"]
POINTS = {1: 14, 11: 2, (1, 2): 3, "A": 4, None: 5}
Face = namedtuple("Face", "pips colour", defaults=[1])
"""
# What a program has at its top level if it uses the name.
TOP = {
    "Colour": "class Colour(Enum):\n    RED = 0\n    BLACK = 1\n    def other(self): return Colour(1 - self.value)",
    "Suit": "class Suit(IntEnum):\n    C = 0\n    D = 1\n    H = 2\n    S = 3",
    "Spot": "@dataclass(order=True, frozen=True)\nclass Spot:\n    row: int\n    column: int = 2",
    "Hand": """\
@dataclass
class Hand:
    held: list = field(default_factory=list)
    def top(self): return self.held[-1]""",
    "Pile": """\
class Heap:
    limit = 3
    def __init__(self, items): self.items = list(items)
    def __len__(self): return len(self.items)
    def __iter__(self): return iter(self.items)
    def __getitem__(self, at): return self.items[at]
    def __setitem__(self, at, item): self.items[at] = item
    def __contains__(self, item): return self.items.count(item)
    def __eq__(self, other): return isinstance(other, Heap) and len(self) == len(other)
    def __hash__(self): return hash((len(self), "heap"))
    def __lt__(self, other): return len(self) < len(other)
    def __str__(self): return f"heap of {len(self)}"
    def pop(self): return self.items.pop(0)
    @staticmethod
    def twice(number): return 2 * number
class Pile(Heap):
    def __init__(self, items, limit=None):
        super().__init__(items)
        if limit: self.limit = limit
    @property
    def size(self): return len(self.items)
    @size.setter
    def size(self, size): del self.items[size:]
    @classmethod
    def of(cls, *items): return cls(items, cls.limit + 1)
    def rising(self):
        for one, other in zip(self.items, self.items[1:]):
            if one < other: yield other""",
    "index": "def index(item, by=2, *, more=0):\n    return item * by + more",
    "steps": "def steps(n):\n    return 0 if n < 2 else 1 + steps(n // 2) + (n % 3 == 0 and steps(n // 3))",
    "fill": "def fill(items, item):\n    items.append(item)\n    return len(items) > 5",
    "evens": """\
def evens(items):
    for item in items:
        if item > 11: return
        if item % 2 == 0: yield item
    yield from items[:1]""",
    "halved": "@functools.cache\ndef halved(number):\n    return number and 1 + halved(abs(number) // 2)",
    "ADD_TWO": "ADD_TWO = functools.partial(lambda one, other: one + other, 2)",
    "Stuck": "class Stuck(LookupError):\n    pass",
    "insist": "def insist(number):\n    if number % 3 == 0: raise Stuck(number)\n    return TABLE[number]",
    "tally": "def tally(by):\n    global total\n    total += by\n    return total",
}
# Each variable's first value, and how it enters the score.
VARIABLES = {
    "a": ("rank(cards[0])", "[a]"),
    "b": ("suit(cards[1]) - 2", "[b]"),
    "x": ("rank(cards[2]) / 4", "[int(x * 64)]"),
    "maybe": ("None", "[-7 if maybe is None else maybe]"),
    "row": ("[rank(c) for c in cards[3:9]]", "row"),
    "more": ("[suit(c) for c in cards[9:13]]", "more"),
    "piles": (
        "[[rank(c) for c in cards[at:at + at % 4]] for at in range(13, 17)]",
        "[n for p in piles for n in [*p, -1]]",
    ),
    "pair": ("(suit(cards[20]), suit(cards[21]))", "[pair[0], pair[1]]"),
    "word": ("NAMES[suit(cards[22])]", "list(map(ord, word))"),
    "table": ("{rank(c): suit(c) for c in cards[23:28]}", "[n for p in table.items() for n in p]"),
    "seen": ("set(rank(c) for c in cards[28:33])", "sorted(seen)"),
    "queue": ("deque(rank(c) for c in cards[33:37])", "list(queue)"),
    "counts": ("Counter(suit(c) for c in cards[37:42])", "[n for p in counts.items() for n in p]"),
    "groups": ("defaultdict(list)", "[n for k in groups for n in [k, *groups[k]]]"),
    "stock": ("iter([rank(c) for c in cards[42:47]])", "list(stock)"),
    "pile": ("Pile([rank(c) for c in cards[47:50]])", "pile.items + [pile.limit]"),
    "hand": ("Hand()", "hand.held"),
    "places": ("{}", "[len(places), *places.values()]"),
}
RULES = {
    "int": """a ¦ b ¦ i ¦ <digit> ¦ rank(<card>) ¦ suit(<card>) ¦ step ¦ (<int> <sign> <int>) ¦ (<int> <sign> <int>)
        ¦ -<int> ¦ (<int> <by> <nonzero>) ¦ (<small> <shift> <count>) ¦ (<small>) ** <count> ¦ ~<int> ¦ +<bool>
        ¦ abs(<int>) ¦ <bool> ¦ <list>[<place>] ¦ <tuple>[<small> % 2] ¦ len(<sized>) ¦ sum(<ints>)
        ¦ sum(<ints>, <int>) ¦ <best>(<int>, <int>) ¦ <best>(<ints>, default=<int>)
        ¦ <best>(<ints>, key=<key>, default=0) ¦ <best>(<int>, <int>, <int>, key=<key>)
        ¦ (<int> if <test> else <int>) ¦ (<int> or <int>) ¦ (<int> and <int>) ¦ next(<generator>, <int>)
        ¦ next(stock, -1) ¦ <list>.count(<int>) ¦ <list>.index(<small>) ¦ TABLE.index(5) ¦ row.pop()
        ¦ row.pop(<place>) ¦ row.pop(0) ¦ table.get(<int>, <int>) ¦ table[<small>] ¦ table.pop(<int>, 0)
        ¦ table.setdefault(<int>, <int>) ¦ counts[<int>] ¦ counts.total() ¦ POINTS.get(<hashable>, 0)
        ¦ places.get(<hashable>, 9) ¦ queue.popleft() ¦ queue.pop() ¦ queue[<place>] ¦ <whole>(<float>)
        ¦ int(str(<count>)) ¦ int(<card>) ¦ <str>.find(<str>) ¦ divmod(<int>, <nonzero>)[<small> % 2] ¦ index(<int>)
        ¦ ADD_TWO(<count>)
        ¦ index(more=<int>, item=<int>) ¦ index(*<tuple>)
        ¦ max(*row, 0, row.pop()) ¦ halved(<bool>) ¦ steps(<small>) ¦ halved(<small>) ¦ insist(<small>)
        ¦ tally(<int>) ¦ (lambda n, by=<int>: n - by + a)(<int>) ¦ (<key>)(<int>) ¦ (b := <int>)
        ¦ hash(<tuple>) % 1000 ¦ Face(<int>).colour ¦ Face(*<tuple>).pips ¦ Spot(<int>).row ¦ Suit(suit(<card>))
        ¦ Suit(<count> % 4).value ¦ <colour>.value ¦ pile.size ¦ pile[<place>] ¦ pile.pop() ¦ pile.twice(<int>)
        ¦ Pile.of(<int>, <int>).limit ¦ hand.top() ¦ (maybe or 0) ¦ <small> * 2**60 // 2**59 ¦ len(<colour>.name)
        ¦ 1 << <card> & 255""",
    "digit": "0 ¦ 1 ¦ 2 ¦ 3 ¦ 7 ¦ 13 ¦ 64 ¦ 1000",
    "small": "1 ¦ 3 ¦ suit(<card>) ¦ rank(<card>) ¦ <int> % 9",
    "count": "0 ¦ 2 ¦ suit(<card>) ¦ <int> % 5",
    "place": "0 ¦ -1 ¦ 1 ¦ (suit(<card>) - 2) ¦ <int> % 3",
    "end": " ¦  ¦ 2 ¦ -2 ¦ (rank(<card>) - 7) ¦ <int> ¦ None",
    "slice": "<end>:<end> ¦ <end>:<end> ¦ <end>:<end>:<nonzero> ¦ ::-1",
    "nonzero": "2 ¦ -3 ¦ 1 ¦ -1 ¦ rank(<card>) ¦ (<int> or 5)",
    "sign": "+ ¦ - ¦ * ¦ & ¦ | ¦ ^",
    "by": "// ¦ %",
    "shift": "<< ¦ >>",
    "order": "== ¦ != ¦ < ¦ <= ¦ > ¦ >=",
    "equal": "== ¦ !=",
    "in": "in ¦ not in",
    "best": "min ¦ max",
    "whole": "int ¦ round ¦ math.floor ¦ math.ceil",
    "key": "abs ¦ (lambda n: n % 3) ¦ more.count ¦ index ¦ (lambda n: -n + b) ¦ TABLE.count",
    "card": """cards[7] ¦ cards[-1] ¦ cards[30] ¦ cards[<int> % 40] ¦ <best>(cards[:<small> + 1])
        ¦ max(cards[:6], key=rank)""",
    "float": """x ¦ 0.5 ¦ (<int> / <nonzero>) ¦ (<float> + <number>) ¦ (<number> - <float>) ¦ (<float> * <number>)
        ¦ -<float> ¦ abs(<float>) ¦ float(<int>) ¦ math.sqrt(<small>) ¦ math.fabs(<int>)
        ¦ min(<float>, math.inf, float('inf'))""",
    "number": "<int> ¦ <float>",
    "str": """word ¦ 'A' ¦ NAMES[suit(<card>)] ¦ str(<int>) ¦ (<str> + <str>) ¦ <str>[<slice>] ¦ f'{a}:{word}'
        ¦ (<str> * <count>) ¦ 'A23456789TJQK'[rank(<card>) - 1] ¦ '-'.join(str(i) for i in <ints>) ¦ str(pile)
        ¦ Suit(suit(<card>)).name""",
    "colour": "Colour.RED ¦ Colour(suit(<card>) % 2) ¦ <colour>.other() ¦ list(Colour)[<small> % 2]",
    "bool": """True ¦ (<int> <order> <int>) ¦ (<int> <order> <int> <order> <int>) ¦ (<number> <order> <number>)
        ¦ (not <test>) ¦ (<card> <order> <card>) ¦ (<list> <order> <list>) ¦ (<tuple> <order> <tuple>)
        ¦ (<str> <order> <str>) ¦ (<set> <order> <set>) ¦ (<any> <equal> <any>) ¦ (<any> <order> <any>)
        ¦ (<int> <in> <holder>) ¦ (<any> <in> PAIRS) ¦ (<hashable> <in> places) ¦ (<str> <in> <str>)
        ¦ (<card> <in> cards[:20]) ¦ (<list> <in> piles) ¦ (maybe is None) ¦ (<any> is not None) ¦ (<any> is <any>)
        ¦ (<bool> is True) ¦ (<colour> is <colour>) ¦ (piles[0] is piles[-1]) ¦ any(<ints>) ¦ all(<ints>)
        ¦ bool(<any>) ¦ fill(row, <int>) ¦ (<bool> <sign> <bool>) ¦ isinstance(<any>, <class>)
        ¦ (Spot(*<tuple>) <order> Spot(<int>)) ¦ (pile <order> Pile(<list>)) ¦ (hand == Hand(<list>))
        ¦ seen.issubset(<ints>) ¦ (<dict> <equal> <dict>) ¦ (maybe == <int>)""",
    "class": "int ¦ bool ¦ (list, tuple) ¦ dict ¦ str ¦ Face ¦ Pile",
    "test": "<bool> ¦ <bool> ¦ <any> ¦ (<test> and <test>) ¦ (<test> or <test>) ¦ suit(<card>)",
    "any": """<int> ¦ <float> ¦ <str> ¦ <list> ¦ <tuple> ¦ <set> ¦ <dict> ¦ None ¦ maybe ¦ queue ¦ pile ¦ <colour>
        ¦ <hashable> ¦ <range>""",
    "hashable": """<int> ¦ <tuple> ¦ <str> ¦ None ¦ (<small>, <small>) ¦ <colour> ¦ Spot(<small>)
        ¦ frozenset(<list>) ¦ (<str>, <tuple>)""",
    "sized": "<list> ¦ <tuple> ¦ <str> ¦ <set> ¦ <dict> ¦ queue ¦ pile ¦ piles ¦ <range>",
    "holder": "<ints> ¦ <range> ¦ range(-9, 2**50, 3) ¦ <set> ¦ <dict> ¦ (1, 2, 13) ¦ [a, b] ¦ {11, 12, 13} ¦ STEPS",
    "tuple": """pair ¦ (<int>, <int>) ¦ (1, 2) ¦ Face(<int>, <int>) ¦ divmod(<int>, 3) ¦ tuple([*<list>, 0, 1])[:2]
        ¦ <tuple>[::-1]""",
    "list": """row ¦ more ¦ TABLE ¦ [<int>, <int>] ¦ [] ¦ piles[<place>] ¦ <list>[<slice>] ¦ (<list> + <list>)
        ¦ (<list> * <count>) ¦ list(<ints>) ¦ [*<ints>, <int>] ¦ [<int> for i in <ints> if <test>]
        ¦ [i for p in piles for i in p] ¦ <list>.copy() ¦ sorted(<ints>) ¦ sorted(<ints>, key=<key>, reverse=<bool>)
        ¦ groups[<small>] ¦ sum(piles, []) ¦ copy.copy(<list>)
        ¦ [rank(c) for c in sorted(cards, key=lambda c: (suit(c), -rank(c) % 5))[:20]] ¦ copy.deepcopy(pile).items
        ¦ [f() for f in [lambda: i for i in <ints>]] ¦ <best>(piles, key=len)
        ¦ [n for n, _ in counts.most_common(<count>)] ¦ [n for n, _ in sorted(<pairs>, key=itemgetter(1))]""",
    "range": "range(<count>) ¦ range(<place>, <small>) ¦ range(<small>, <place>, <nonzero>)",
    "set": """seen ¦ STEPS ¦ set(<ints>) ¦ {<int>, <int>, <int>} ¦ {<int> * 8 for i in <ints>}
        ¦ (<set> <setsign> <set>) ¦ {9, 1, 17} ¦ seen.copy() ¦ <set>.union(<ints>) ¦ <set>.intersection(<ints>)
        ¦ <set>.difference(<ints>) ¦ frozenset(<ints>) ¦ {rank(c) * 37 - suit(c) * 500 for c in cards}""",
    "setsign": "| ¦ & ¦ - ¦ ^",
    "dict": """table ¦ counts ¦ {<int>: <int>, <int>: <int>} ¦ {i: <int> for i in <ints>} ¦ dict(<pairs>)
        ¦ dict(<dict>) ¦ table.copy() ¦ Counter(<ints>) ¦ dict.fromkeys(<ints>, <int>) ¦ copy.deepcopy(table)""",
    "generator": """(<int> for i in <ints>) ¦ (i for i in <ints> if <test>) ¦ map(<key>, <ints>)
        ¦ filter(<key>, <ints>) ¦ filter(None, <ints>) ¦ evens(<list>) ¦ reversed(<list>) ¦ reversed(<range>)
        ¦ (i - j for i, j in <pairs>) ¦ stock ¦ itertools.chain(<ints>, <ints>) ¦ itertools.islice(<ints>, <count>)
        ¦ itertools.islice(itertools.count(<int>), 3) ¦ pile.rising()
        ¦ (sum(p) for p in itertools.combinations(more, <count>)) ¦ iter(<list>)
        ¦ (i * j + k for i, j, k in <triples>)""",
    "ints": """<list> ¦ <list> ¦ <generator> ¦ <generator> ¦ <range> ¦ <tuple> ¦ <set> ¦ <dict> ¦ <dict>.values()
        ¦ table.keys() ¦ queue ¦ pile""",
    "pairs": """enumerate(<ints>) ¦ enumerate(<ints>, start=<int>) ¦ zip(<ints>, <list>) ¦ zip(stock, stock)
        ¦ <dict>.items() ¦ itertools.pairwise(<ints>) ¦ itertools.combinations(<ints>, 2)
        ¦ itertools.product(<ints>, <range>) ¦ PAIRS ¦ itertools.permutations(more, 2) ¦ zip(<list>, reversed(more))
        ¦ {(suit(c), rank(c)) for c in cards[:<small>]} ¦ itertools.product(<tuple>, repeat=2)""",
    "triples": "zip(<ints>, row, <range>) ¦ zip(*[row, <list>, <tuple>]) ¦ itertools.product(pair, <range>, more)",
    "own": "row ¦ row ¦ more ¦ piles[<place>] ¦ groups[<small>] ¦ hand.held ¦ pile.items",
    "simple": """a = <int> ¦ b = <int> ¦ a <sign>= <int> ¦ b <by>= <nonzero> ¦ x = <float> ¦ x += <number>
        ¦ maybe = <int> ¦ maybe = None ¦ a, b = <tuple> ¦ a, b = b, a ¦ a, *more, b = <ints> ¦ row = <list>
        ¦ more = row = <list> ¦ pair = <tuple> ¦ word = <str> ¦ <own>.append(<int>) ¦ <own>.extend(<ints>)
        ¦ <own>.insert(<int>, <int>) ¦ <own>.remove(<small>) ¦ <own>.reverse() ¦ <own>.sort()
        ¦ <own>.sort(key=<key>, reverse=<bool>) ¦ more.sort(key=more.count) ¦ <own>.clear() ¦ row += <ints>
        ¦ more *= <count> ¦ <own>[<place>] = <int> ¦ <own>[<place>] <sign>= <int> ¦ <own>[<slice>] = <ints>
        ¦ del <own>[<place>] ¦ del <own>[<slice>] ¦ row[0], row[-1] = row[-1], <int> ¦ piles.append(<list>)
        ¦ piles[<place>] += <list> ¦ piles.sort() ¦ piles.pop(<place>) ¦ piles = copy.deepcopy(piles + piles[:1])
        ¦ piles = [more] * 3 ¦ table[<int>] = <int> ¦ del table[<small>] ¦ table = <dict> ¦ table.update(<pairs>)
        ¦ table.clear() ¦ counts[<int>] += 1 ¦ counts.update(<ints>) ¦ del counts[<small>]
        ¦ places[<hashable>] = <int> ¦ places.pop(<hashable>, 0) ¦ seen.add(<int>) ¦ seen.discard(<small>)
        ¦ seen.remove(<small>) ¦ seen.update(<ints>) ¦ seen <setsign>= <set> ¦ seen = <set> ¦ seen.clear()
        ¦ queue.append(<int>) ¦ queue.appendleft(<int>) ¦ queue.extend(<ints>) ¦ queue.extendleft(<list>)
        ¦ queue.rotate(<int>) ¦ queue[<place>] = <int> ¦ queue.remove(<small>) ¦ stock = iter(<list>)
        ¦ stock = reversed(<list>) ¦ pile.size = <count> ¦ pile.limit += <int> ¦ pile[<place>] = <int>
        ¦ pile = copy.copy(pile) ¦ hand = Hand(<list>) ¦ assert <test> ¦ late = <int> ¦ a = late ¦ word += <str>
        ¦ cards.reverse() ¦ pair += () ¦ if <test>: return 7""",
    "statement": """<simple> ¦ <simple> ¦ <simple> ¦ <simple> ¦ if <test>:<block> ¦ if <test>:<block>⏎else:<block>
        ¦ for i in <ints>:<body> ¦ for i, b in <pairs>:<body> ¦ for i in <ints>:<body>⏎else:<block>
        ¦ while <test>:<body> ¦ try:<block>⏎except <exception>:<block>
        ¦ try:<block>⏎except <exception> as error:<block>⏎except KeyError: pass⏎else:<block>
        ¦ match <int>:→case 1 | 2:<block>⏎case Suit.S:<block>⏎case b if <test>:<block>←
        ¦ def inner(i, by=<int>):→nonlocal a⏎a = by + <int>⏎return inner(i // 2) if 1 < i < 9 else <int>←⏎b = inner(a)
        ¦ def some(i):→yield <int>⏎yield from <ints>←⏎row = list(some(<int>))
        ¦ @functools.lru_cache(maxsize=None)⏎def once(i):→return fill(more, i)←⏎b = once(<small>) + once(<small>)""",
    "exception": "IndexError ¦ (KeyError, ValueError) ¦ LookupError ¦ Exception ¦ Stuck ¦ StopIteration",
    "block": "→<statement>← ¦ →<statement>⏎<statement>←",
    # Fuel ends every loop.
    "body": "→fuel -= 1⏎if fuel < 0: break⏎<statement>⏎<leaving>←",
    "leaving": "pass ¦ <simple> ¦ if <test>: break ¦ if <test>: continue⏎<simple>",
}
OPTIONS = {name: [one.strip() for one in text.split("¦")] for name, text in RULES.items()}
HOLE = re.compile(f"<({'|'.join(RULES)})>")


def expanded(text, chance, depth):
    """Deep down, only a rule's first few options are taken, which soon come to an end."""

    def fill(hole):
        options = OPTIONS[hole[1]]
        return expanded(chance.choice(options if depth > 0 else options[: 3 if depth > -3 else 1]), chance, depth - 1)

    return HOLE.sub(fill, text)


def indented(text):
    lines, level = [""], 0
    for part in re.split("([→←⏎])", text):
        level += {"→": 1, "←": -1}.get(part, 0)
        if part in ("→", "⏎"):
            lines.append("    " * level)
        elif part != "←":
            lines[-1] += part
    return "\n".join(lines)


def program(seed):
    """The grammar may put `:=` where Python forbids it, and is then asked again."""
    chance = random.Random(seed)
    while True:
        with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
            compile(text := _drawn(chance), "", "exec")
            return text


def _drawn(chance):
    body = indented(expanded("<statement>", chance, chance.choice([3, 4, 4, 5])))
    used = [name for name in VARIABLES if name in ("a", "b") or re.search(rf"\b{name}\b", body)]
    lines = ["global total", "total = i = 0", "fuel = 40", "if step < 0: late = 0"]
    lines += [*(f"{name} = {VARIABLES[name][0]}" for name in used), body]
    outcome = (f"{VARIABLES[name][1]} + [-9]" for name in used if name not in ("a", "b"))
    lines.append(f"return hash(tuple({' + '.join(['[a, b, i, total]', *outcome])})) % 65521")
    game = "def game(cards, step=2):\n" + textwrap.indent("\n".join(lines), "    ")
    return "\n".join([HEAD, *(text for name, text in TOP.items() if name in game + "Stuck" * ("insist" in game)), game])


def held(text, seed=0, deals=DEALS):
    """How each deal came out: equal, different, given up though Python scores it, or refused by both."""
    module = sys.modules["generated"] = ModuleType("generated")
    with warnings.catch_warnings(action="ignore"):
        exec(compile(text, "generated.py", "exec"), vars(module))
    kernel = Kernel(module.game, ["step"], {"generated.py": text}, [module], (rank, suit), room=2**24)
    kernel.for_rules([2], 65535, takes_truths=False)
    chance, pack, outcomes = random.Random(seed), [card.code for card in Deck().cards], Counter()
    for _ in range(deals):
        deck, score = bytearray(chance.sample(pack, len(pack))), bytearray(2)
        setback = kernel.play(address_of(deck), len(deck), ctypes.c_int64(0), 1, address_of(score))
        if setback and setback.cause != ERROR:
            outcomes["given up"] += 1  # Python might never end, or fill the memory.
            continue
        try:
            expected = module.game(list(deck))
        except Exception:
            expected = None
        if setback:
            outcomes["refused" if expected is None else "given up"] += 1
        else:
            outcomes["equal" if expected == memoryview(score).cast("H")[0] else "different"] += 1
    return outcomes


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    deals, programs = Counter(), Counter()
    for seed in range(first, first + count):
        deals += (outcomes := held(program(seed), seed))
        programs[
            "compiled" if outcomes["equal"] else "left to Python" if outcomes["given up"] else "always raising"
        ] += 1
        if outcomes["different"]:
            print(f"Program {seed} differs.", flush=True)
    print(f"Programs: {dict(programs)}. Deals: {dict(deals)}.")
    sys.exit(deals["different"] > 0)
