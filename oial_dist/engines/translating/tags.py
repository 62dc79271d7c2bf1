"""How values lie in memory. A slot is a tag and 64 bits, which are a number or an address.

A tag's low byte is its kind. Above that are `FROZEN`, for what was made before the deal, the number of a class,
and the `SLOTS` of an object that can be copied.
"""

from collections import Counter, defaultdict, deque
from types import NoneType

UNSET, NONE, INT, CARD, FLOAT, NOT_IMPLEMENTED, FOREIGN, FUNCTION, CURSOR, OBJECT, RAISED = range(11)
DICT, SET, LIST, TUPLE, RANGE, DEQUE, STR = range(14, 21)  # These have a header.

KIND, FROZEN, CLASS, SLOTS = 255, 256, 512, 2**32
BOOL, COUNTER, DEFAULTDICT, FROZENSET = INT + CLASS, DICT + CLASS, DICT + 2 * CLASS, SET + CLASS
FIRST_CLASS = 3 * CLASS

BUILT_IN: dict[type, int] = {NoneType: NONE, int: INT, bool: BOOL, float: FLOAT, str: STR}
BUILT_IN |= {list: LIST, tuple: TUPLE, range: RANGE, deque: DEQUE, set: SET, frozenset: FROZENSET}
BUILT_IN |= {dict: DICT, Counter: COUNTER, defaultdict: DEFAULTDICT}

# The words of a header. STAMP counts the changes that would upset a loop. Only dicts and sets have the last four.
LENGTH, ITEMS, ROOM, STAMP, USED, INDEX, ORDER, FACTORY = range(8)
# The slots of an entry of a dict or a set.
HASH, KEY, VALUE, ENTRY_SLOTS = range(4)
# What is known of the order in which Python would give a set's members.
AS_ADDED, AS_STORED, UNKNOWN = range(3)

# The words of the state. No header has these places, which tells LLVM that a write to one leaves the other alone.
TOP, END, PLACE, CAUSE, OWN_HASHES, USERS_HASHES, OWN_ORDERS, HIGHEST, TAKES_TRUTHS, EMPTY_INDEX = range(8, 18)
SMALL = 64  # Every index has so many places.
STATE_WORDS = EMPTY_INDEX + SMALL

# The methods of users' classes that the library calls, with how many arguments each takes.
SPECIAL = dict.fromkeys(("__hash__", "__bool__", "__len__", "__iter__", "__str__", "__call__"), 0)
SPECIAL |= dict.fromkeys(("__eq__", "__lt__", "__le__", "__gt__", "__ge__", "__getitem__", "__contains__"), 1)
SPECIAL |= {"__setitem__": 2}
