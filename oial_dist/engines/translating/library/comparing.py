"""Truth, equality, identity, order and hashes, for values of any kind."""

from functools import partial
from typing import Any

from oial_dist.engines.translating.library.memory import *
from oial_dist.engines.translating.library.numbers import float_order, whole
from oial_dist.engines.translating.tags import *

RANKING, LESS, AT_MOST, MORE, AT_LEAST = range(5)  # The first is `<` for a sort.

_MODULUS = 2**61 - 1
# CPython's hash of a tuple is xxHash, with these primes.
_PRIME_1, _PRIME_2, _PRIME_5 = 11400714785074694791 - 2**64, 14029467366897019727 - 2**64, 2870177450012600261


@stands_for(bool)
def truth(value: Any = False) -> Any:
    if kind(value) == INT:
        return bits(value) != 0
    if kind(value) >= DICT:
        return length(value) != 0
    return kind(value) != NONE and _truth_of_others(value)


@shared
def _truth_of_others(value: Any) -> bool:
    if kind(value) == OBJECT:
        own = special("__bool__", value)
        if own is NotImplemented:
            return special("__len__", value) is NotImplemented or len(value) != 0
        require(tag(own) == BOOL)
        return bool(own)
    if kind(value) == FLOAT:
        return bool(float_order(value) != 0)
    require(kind(value) == FUNCTION or (kind(value) == CARD and bits(value) != 0))
    return True


def are_plain(one: Any, other: Any) -> Any:
    """Both are whole numbers, or both are cards."""
    return likely(raw("and", kind(one) == kind(other), kind(one) | 1 == CARD))


def equal(one: Any, other: Any) -> Any:
    if count_of(other) >= 0:
        return same(one, other)
    if are_plain(one, other):
        return bits(one) == bits(other)
    return not (kind(one) >= LIST <= kind(other) and length(one) != length(other)) and _equal_others(one, other)


def same(one: Any, other: Any) -> Any:
    """As containers compare their items."""
    if count_of(other) >= 0 and likely(kind(one) == TUPLE):
        return length(one) == count_of(other) and all(same(item_at(one, at), item) for at, item in enumerate(other))
    if are_plain(one, other):
        return bits(one) == bits(other)
    return (tag(one) == tag(other) != FOREIGN and bits(one) == bits(other)) or _equal_others(one, other)


@shared
def _equal_others(one: Any, other: Any) -> bool:
    first, second = kind(one), kind(other)
    if first == second and first > SET:
        if length(one) != length(other):
            return False
        place: int = 0
        while place < length(one) and same(item_at(one, place), item_at(other, place)):
            place += 1
        return bool(place == length(one))
    require(first != FOREIGN and second != FOREIGN, "a comparison with such an object")
    if first == OBJECT or second == OBJECT:
        answer = _ask("__eq__", "__eq__", one, other)
        return bool(one is other if answer is NotImplemented else answer)
    if INT <= first <= FLOAT and INT <= second <= FLOAT:
        return _difference(one, other) == 0
    if first == second and first >= DICT:
        return bool(one.__eq__(other))
    require(first != FUNCTION or second != FUNCTION, "a comparison of functions")
    return bool(first == second and bits(one) == bits(other))


def _ask(name: str, reflected: str, one: Any, other: Any) -> Any:
    """An operator of the user's own. Which of two classes is asked first depends on their kinship."""
    answer = special(name, one, other) if kind(one) == OBJECT else NotImplemented
    if kind(other) == OBJECT and (answer is NotImplemented or not are_of_one_class(one, other)):
        second = special(reflected, other, one)
        require(answer is NotImplemented or second is NotImplemented or answer is second, "this comparison")
        answer = second if answer is NotImplemented else answer
    require(answer is NotImplemented or answer is True or answer is False, "this comparison")
    return answer


@shared
def _difference(one: Any, other: Any) -> int:
    """-1, 0 or 1. A card may be held against a negative number, which stands for no card."""
    if kind(one) == CARD or kind(other) == CARD:
        number = other if kind(one) == CARD else one
        require(kind(number) == CARD or (kind(number) == INT and bits(number) < 0), "this use of a card")
    is_float = kind(one) == FLOAT or kind(other) == FLOAT
    first, second = (float_order(one), float_order(other)) if is_float else (bits(one), bits(other))
    return int((first > second) - (first < second))


def identical(one: Any, other: Any) -> Any:
    """Python makes no promise of which equal numbers, strings or tuples are one object."""
    if kind(one) != kind(other):
        return False
    its_class = class_of(other)
    if its_class == INT:
        require(bits(one) != bits(other) or -5 <= bits(one) <= 256, "`is` between large numbers")
    is_fickle = its_class in (FLOAT, FOREIGN, TUPLE, RANGE, STR, FROZENSET) or kind(other) == FUNCTION
    require(not is_fickle, "`is` between values of this type")
    return its_class == class_of(one) and bits(one) == bits(other)


def compared(instruction: str, how: int, one: Any, other: Any) -> Any:
    return raw(instruction, one, other) if are_plain(one, other) else ordered(how, one, other)


less, at_most = partial(compared, "slt", LESS), partial(compared, "sle", AT_MOST)
more, at_least = partial(compared, "sgt", MORE), partial(compared, "sge", AT_LEAST)


def _holds(how: int, sign: int) -> Any:
    return sign < 0 if how <= LESS else sign <= 0 if how == AT_MOST else sign > 0 if how == MORE else sign >= 0


@shared
def ordered(how: int, one: Any, other: Any) -> bool:
    first, second = kind(one), kind(other)
    if first == second and first > SET and first != RANGE:
        place: int = 0
        while place < length(one) and place < length(other):
            mine, yours = item_at(one, place), item_at(other, place)
            if not same(mine, yours):
                if are_plain(mine, yours):
                    return bool((bits(mine) < bits(yours)) == (how < MORE))
                return ordered(how, mine, yours)
            place += 1
        return bool(_holds(how, length(one) - length(other)))
    if INT <= first <= FLOAT and INT <= second <= FLOAT:
        return bool(_holds(how, _difference(one, other)))
    if first == second == SET:
        require(how != RANKING, "sorting sets")
        small, large = (one, other) if how < MORE else (other, one)
        return bool(_holds(how, length(one) - length(other)) and small.issubset(large))
    set_word(state(), OWN_ORDERS, word(state(), OWN_ORDERS) + 1)
    if how < MORE:
        answer = _ask("__lt__", "__gt__", one, other) if how <= LESS else _ask("__le__", "__ge__", one, other)
    else:
        answer = _ask("__gt__", "__lt__", one, other) if how == MORE else _ask("__ge__", "__le__", one, other)
    require(answer is not NotImplemented)
    return bool(answer)


def hash_of(value: Any) -> Any:
    """Python's own, unless the state's OWN_HASHES goes up."""
    if count_of(value) >= 0:
        return _hash_of_tuple(value, count_of(value))
    is_small = raw("and", kind(value) | 1 == CARD, raw("ult", value, _MODULUS))
    return bits(value) if likely(is_small) else _hash_of_others(value)


def _hash_of_tuple(items: Any, count: int) -> Any:
    found: int = _PRIME_5
    for item in items:
        found = raw("add", found, raw("mul", hash_of(item), _PRIME_2))
        found = raw("mul", raw("shl", found, 31) | raw("lshr", found, 33), _PRIME_1)
    found = raw("add", found, count ^ _PRIME_5 ^ 3527539)
    return 1546275796 if found == -1 else found


@shared
def _hash_of_others(value: Any) -> int:
    found: int = _PRIME_5
    place: int = 0
    if kind(value) == TUPLE:
        return int(_hash_of_tuple(made(TUPLE, value), length(value)))
    if kind(value) == INT:
        found = raw("srem", value, _MODULUS)
        return -2 if found == -1 else found
    own = special("__hash__", value) if kind(value) == OBJECT else NotImplemented
    if own is not NotImplemented:
        set_word(state(), USERS_HASHES, 1)
        return -2 if whole(own) == -1 else int(own)
    set_word(state(), OWN_HASHES, word(state(), OWN_HASHES) + 1)
    if kind(value) == OBJECT:
        return int(bits(value))
    if kind(value) == STR:
        while place < length(value):
            found = raw("mul", found ^ bits(item_at(value, place)), _PRIME_1)
            place += 1
    elif class_of(value) == FROZENSET:
        while place < word(value, USED):
            entry = word(value, ITEMS) + 16 * ENTRY_SLOTS * place
            if kind(slot(entry, KEY)) != UNSET:
                code = raw("mul", slot(entry, HASH), _PRIME_2)
                found = raw("add", found, raw("mul", code ^ raw("lshr", code, 29), _PRIME_1))
            place += 1
    elif kind(value) == FLOAT or kind(value) == RANGE or FOREIGN <= kind(value) < OBJECT:
        give_up("a key of this type")
    elif kind(value) != NONE:
        give_up(ERROR)
    return found


@stands_for(hash)
def pythons_hash(value: Any) -> Any:
    before = word(state(), OWN_HASHES)
    found = hash_of(value)
    require(word(state(), OWN_HASHES) == before, "the hash of text or of an object, or the order of a set of them,")
    return found
