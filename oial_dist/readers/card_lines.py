"""Cards in plain text and in CSV, among comments, titles, labels and headers."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from oial_dist.base.errors import InputError, line_error
from oial_dist.readers.cards import CARD_FIELDS, RANK_FIELDS, CardRun, CardsRead, field_name, read_cards, read_record
from oial_dist.readers.text import Line, cells

# Longer prose might be a deck in a notation that we do not know, which must not be passed over in silence.
_MOST_TITLE_LINES = 12
_MOST_TITLE_WORDS = 25
_MOST_TITLE_NUMBERS = 7  # A date and a time.

_COMMENT = re.compile(r"(?<![^\s\"',;])(?:#(?![0-9]+[:.)]? +\S+ +\S)|//).*")
_LABEL = re.compile(r"^[^:]{0,60}:(?![0-9])")
_UPSIDE_DOWN = re.compile(r"^(?:(?!\btop\b).)*\bbottom\b(?!.*\blast\b)|\btop( \w+){0,3} last\b|reversed? order", re.I)


def runs_in_lines(lines: Iterable[Line], name: str, deck_size: int) -> Iterator[CardRun]:
    """The cards of each line. Prose may stand only between decks, and must be too short to be one."""
    headings: list[str] = []
    titles: list[InputError] = []
    cards_seen, position, title_line, has_columns, delimiter = 0, 0, -1, False, ","
    for number, whole_line in lines:
        if not cards_seen and _UPSIDE_DOWN.search(whole_line[:200]):
            raise line_error(name, number, "this says that the bottom card comes first. Put the first card dealt first")
        line = _COMMENT.sub("", whole_line) if "#" in whole_line or "//" in whole_line else whole_line
        reading = read_cards(line)
        if reading.strays or not reading.cards:
            if _numbers_its_columns(line) and (has_columns or not cards_seen):
                headings, has_columns, titles = [], True, [line_error(name, number, reading.fault)]
                continue
            if found := _header(line) or _header(whole_line):
                delimiter, headings = found
                continue
        if not reading.cards and not reading.strays:
            continue
        row = cells(line, delimiter) if headings else []
        if len(row) > 1 and (reading.strays or len(row) == len(headings)):
            fields = dict(zip(headings, row, strict=False))
            reading = read_record(fields) or reading
            position = _check_order(fields, position, name, number) if reading.cards else position
        elif reading.strays:
            reading = _without_labels(line, reading, has_columns)
        if not reading.strays:
            yield CardRun(number, reading.cards, titles[-1] if title_line == number - 1 else None)
            titles.clear()
            cards_seen += len(reading.cards)
            continue
        titles.append(line_error(name, number, reading.fault))
        title_line = number
        if cards_seen % deck_size or len(reading.strays) >= deck_size or not _is_title(reading):
            raise titles[-1]
        if len(titles) > _MOST_TITLE_LINES:
            raise titles[1]
    if titles and not cards_seen:
        raise titles[-1]


def _header(line: str) -> tuple[str, list[str]] | None:
    """The delimiter and the headings, if this line names one that holds cards."""
    delimiter = max("\t;|,", key=line.count)
    names = [field_name(cell) for cell in cells(line, delimiter)]
    has_halves = "suit" in names and any(name in names for name in RANK_FIELDS)
    has_wholes = any(name in names for name in CARD_FIELDS) and len(set(names)) == len(names) > 1
    return (delimiter, names) if (has_halves or has_wholes) and not read_cards(line).cards else None


def _numbers_its_columns(line: str) -> bool:
    """Whether this is a header such as `card1,card2,…`, or the `0,1,2,…` of a data frame."""
    numbered = re.findall(r"([^\W\d]{0,12})\s?([0-9]{1,3})\b", line)
    in_order = all(one[0] == two[0] and int(one[1]) + 1 == int(two[1]) for one, two in pairwise(numbered))
    return in_order and len(numbered) > 3 and int(numbered[0][1]) <= 1


def _check_order(fields: dict[str, str], previous: int, name: str, line: int) -> int:
    """A sheet that was sorted by another column still holds every card, so nothing else would notice."""
    given = fields.get("position") or fields.get("order") or ""
    if not re.fullmatch("[0-9]{1,9}", given):
        return previous + 1
    if int(given) not in (0, 1, previous + 1):
        raise line_error(name, line, f"position {given} is out of order. Sort the rows by position, first card first")
    return int(given)


def _without_labels(line: str, reading: CardsRead, has_columns: bool) -> CardsRead:
    """Drop what introduces or follows the cards: `Deck 2:`, their numbers, a score, or the cells of other columns."""
    if _LABEL.match(line) and len(read_cards(line.partition(":")[0]).cards) < 2:
        unlabelled = read_cards(_LABEL.sub("", line))
        if not unlabelled.cards:
            return reading
        reading = unlabelled
    ends = (0, len(reading.cards)) if reading.cards else ()
    numbers = [place for place, word in reading.strays if word.isdigit()]
    numbered = range(len(reading.cards)) if numbers == list(range(len(reading.cards))) else ends
    kept = [(place, word) for place, word in reading.strays if not (word.isdigit() and place in numbered)]
    return CardsRead(reading.cards, tuple(stray for stray in kept if not (has_columns and stray[0] in ends)))


def _is_title(reading: CardsRead) -> bool:
    # Prose holds a card now and then, since "as" is the ace of spades.
    is_prose = len(reading.cards) < min(len(reading.strays), 3) and len(reading.strays) <= _MOST_TITLE_WORDS
    return is_prose and sum(word.isdigit() for _, word in reading.strays) <= _MOST_TITLE_NUMBERS
