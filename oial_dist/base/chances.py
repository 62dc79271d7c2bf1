"""A chance as people write it, such as `1 in 1,740` or `47.021 ± 0.032%`, with its rounding and its stated error."""

import re
from decimal import Decimal
from typing import NamedTuple

from oial_dist.base.errors import InputError
from oial_dist.base.quantities import MAX_GAMES
from oial_dist.base.safe_text import printable

_FORMS = "write a chance as 0.71%, 0.0071, '1 in 142', '47.021 ± 0.032%' or '848 wins in 616,173'"
_POWERS = {"": 0, "hundred": 2, "thousand": 3, "k": 3, "million": 6, "m": 6, "billion": 9, "b": 9, "trillion": 12}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
# Each pattern gives way to one spelling, in this order.
_SPELLINGS = {
    r"^(?:about|roughly|exactly|[~≈]) ?| (?:games|deals)$|(?<!\.)\.$": "",
    r"\+ ?/? ?-|\\pm": "±",
    r"per ?cent|\\%": "%",
    r"^\((.*±.*)\)(?= ?%)": r"\1",
    r"\b(?:one|a)\b": "1",
    r"(?<=[0-9]) ?[x×*·] ?10(?:\^|\*\*)": "e",
    r"(?<![0-9.,])10(?:\^|\*\*)": "1e",
}
_RATIO = re.compile(r"(.+?)[ -]?(/|wins? (?:in|out of)|(?:times? |chances? )?in|out of|of)[ -]?(.+)")
_NUMBER = re.compile(rf"([0-9., '_]{{1,40}}?)(e[+-]?[0-9]{{1,2}})? ?({'|'.join(_POWERS)})")


class StatedChance(NamedTuple):
    value: float
    rounding: tuple[float, float]  # The least and the greatest chance that would be written so.
    error: float | None = None  # What follows ±, as a chance, and as large as its own rounding allows.
    games: int | None = None  # Of a figure that is a count of wins.
    text: str = ""  # As it was written.


def parse_chance(name: str, value: object) -> StatedChance:
    """`name` is what an error calls the argument, such as `--odds`."""
    text = " ".join(str(value).lower().replace("−", "-").replace("’", "'").split())
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda power: "^" + power[0].translate(_SUPERSCRIPTS), text[:200])
    is_exact = text.startswith("exactly")
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    figure, *errors = (part.strip() for part in text.split("±", 1))
    try:
        if re.fullmatch(r"1 ?(?::|to) ?[0-9].*|[0-9].*(?::|to) ?1", figure):
            raise ValueError("odds of 1:9 mean 1 in 10 to some people, and 1 in 9 to others. Write it as '1 in N'")
        ratio = _RATIO.fullmatch(figure)
        found = _ratio(ratio[1], ratio[2], ratio[3], *errors) if ratio else _share(figure, *errors)
        if found.value > 1:
            raise ValueError("a chance is at most 1, or 100%. Write a percentage with %, and odds as '1 in N'")
        if found.error is not None and found.error >= 2 * min(found.value, 1 - found.value):
            raise ValueError("the error is far larger than the chance of a win or of a loss. Give both in one unit")
    except ValueError as fault:
        raise InputError(f"{name} '{printable(str(value), 60)}': {fault}.") from None
    low, high = (found.value,) * 2 if is_exact else found.rounding
    return found._replace(rounding=(max(low, 0.0), min(high, 1.0)), text=" ".join(str(value).split()))


def _share(figure: str, error: str | None = None) -> StatedChance:
    """One percent sign serves both numbers."""
    whole = 100 if figure.endswith("%") or (error or "").endswith("%") else 1
    digits, is_cut_short = re.subn(r"…|\.\.\.", "", figure.removesuffix("%"))
    share = _number(digits, may_be_grouped=False)
    if whole == 1 and share in (0, 1) and _half_unit(share) >= 0.5:
        raise ValueError("a whole number may be a percentage, a count or a chance. Write it with %, or as '1 in N'")
    half = _half_unit(share)
    ends = float((share - half) / whole), float((share + half * (2 if is_cut_short else 1)) / whole)
    margin = None if error is None else _number(error.removesuffix("%"), may_be_grouped=False)
    return StatedChance(float(share / whole), ends, None if margin is None else float(_at_most(margin) / whole))


def _ratio(first: str, link: str, second: str, error: str | None = None) -> StatedChance:
    wins, games = _number(first), _number(second)
    if not games:
        raise ValueError("there is no chance in 0 games")
    rate = float(wins / games)
    if wins == 1 and link.startswith("win"):
        raise ValueError("that may be odds or a count. Write '1 in N' for odds, and add --games N for a count")
    if wins == 1:
        return _one_in(games, second, error, is_fraction=link == "/")
    if error is not None:
        raise ValueError("it is not clear which number the error belongs to. Write both as percentages")
    if wins and link == "/":
        return StatedChance(rate, (rate, rate))
    if wins and not link.startswith("win") and link.endswith("in"):
        return StatedChance(rate, (float((wins - _half_unit(wins)) / games), float(_at_most(wins) / games)))
    if games > MAX_GAMES or wins != int(wins) or games != int(games):
        raise ValueError("count wins and games in whole numbers, up to 10^15")
    return StatedChance(rate, (rate, rate), games=int(games))


def _one_in(games: Decimal, written: str, error: str | None, is_fraction: bool) -> StatedChance:
    # Except in a fraction, the zeros that end a whole number may be mere rounding. But 940 is not rounded to 1,000.
    has_decimals = re.fullmatch(r"[0-9,]*[.,][0-9]{1,2}(?![0-9]).*", written) or _half_unit(games) < 0.5
    above, margin = _half_unit(games if has_decimals or is_fraction else games.normalize()), None
    if error is not None:
        if error.endswith("%") or (error[-1:].isalpha() and not written[-1].isalpha()):
            raise ValueError("give the error in the unit of the odds, as in '1 in 88 billion ± 4 billion'")
        margin = _number(error)
        above = min(above, _half_unit(margin.normalize()))
    below = above / 10 if games == 2 * above else above
    ends = float(1 / (games + above)), float(1 / (games - below))
    return StatedChance(float(1 / games), ends, None if margin is None else float(_at_most(margin) / games**2))


def _number(text: str, may_be_grouped: bool = True) -> Decimal:
    """Its exponent is the place of its last digit. A share is too small to have thousands."""
    if not (parts := _NUMBER.fullmatch(text.strip())):
        raise ValueError(_FORMS)
    digits = parts[1]
    if may_be_grouped and not parts[2] and re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", digits):
        raise ValueError(f"the dot in {digits} may mark thousands or decimals. Leave it out, or add a decimal")
    if may_be_grouped and (groups := re.fullmatch(r"[1-9][0-9]{0,2}([., '_])[0-9]{3}(\1[0-9]{3})*(\.[0-9]+)?", digits)):
        digits = digits if parts[2] and groups[1] == "." else digits.replace(groups[1], "")
    if not re.fullmatch(r"[0-9]*[.,]?[0-9]+", digits):
        raise ValueError(_FORMS)
    return Decimal(digits.replace(",", ".") + (parts[2] or "")).scaleb(_POWERS[parts[3]])


def _half_unit(number: Decimal) -> Decimal:
    return Decimal("0.5").scaleb(int(number.as_tuple().exponent))


def _at_most(number: Decimal) -> Decimal:
    return number + _half_unit(number)
