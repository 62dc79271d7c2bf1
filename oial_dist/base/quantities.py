"""Counts, seeds and game indices as users type them."""

import re
from decimal import Decimal

from oial_dist.base.errors import InputError

MAX_GAMES = 10**15
MAX_SEED = 2**64 - 1
MAX_INDEX = 2**63

_SUFFIXES = {"": 0, "k": 3, "m": 6, "b": 9, "g": 9, "t": 12}
_NUMBER = re.compile(r"([+-]?(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:e[+-]?[0-9]{1,3})?) ?([kmbgt]?)")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[, \u00a0\u202f'][0-9]{3})+|[0-9]{1,3}(?:\.[0-9]{3}){2,}")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


def whole_number(value: object) -> int | None:
    """`1000000`, `1e6`, `1_000_000`, `1,000,000`, `10^6` or `1M` as an exact integer; None for anything else."""
    text = str(value).strip().lower().replace("_", "")
    if _GROUPED.fullmatch(text):
        text = re.sub(r"[^0-9]", "", text)
    match = _NUMBER.fullmatch(re.sub(r"^10(?:\^|\*\*)", "1e", text))
    # 1.000 is one to some people and a thousand to others.
    if not match or _AMBIGUOUS.fullmatch(text):
        return None
    numerator, denominator = Decimal(match[1]).as_integer_ratio()
    number, remainder = divmod(numerator * 10 ** _SUFFIXES[match[2]], denominator)
    return None if remainder else int(number)


def _within(name: str, value: object, lowest: int, highest: int, allowed: str) -> int:
    number = whole_number(value)
    if number is None or not lowest <= number <= highest:
        raise InputError(f"{name}={value}: give a whole number from {allowed}.")
    return number


def parse_count(name: str, value: object, highest: int = MAX_GAMES) -> int:
    allowed = "1 to 10^15, such as 1000000, 1e6 or 1M" if highest == MAX_GAMES else f"1 to {highest:,}"
    return _within(name, value, 1, highest, allowed)


def parse_seed(value: object) -> int:
    return _within("seed", value, 0, MAX_SEED, "0 to 2^64 - 1, or random")


def parse_index(name: str, value: object) -> int:
    return _within(name, value, 0, MAX_INDEX, "0 to 2^63")


def amount(number: object, unit: str) -> str:
    """`1 pile`, `1.0 piles`, `1 to 3 piles`. The number is as it is shown, and the unit is a plural."""
    return f"{number} {singular(unit) if str(number) == '1' else unit}"


def singular(unit: str) -> str:
    """`pile`, `pass`, `try` or `card left`, from its plural."""
    return re.sub(r"(?:(?<=ch|sh|ss)es|(?<=x)es|(?<!s)s)\b", "", re.sub(r"(?<=\w\w)ies\b", "y", unit), count=1)
