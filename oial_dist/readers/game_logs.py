"""Files that give the score of one game on each line, rather than the games of each score."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial

from oial_dist.readers.cells import NUMBER, Scoring, read_numeral, read_scores, role_of
from oial_dist.readers.text import cells

_GAME_NUMBER = re.compile(r"(game|deal|deck|iteration|trial|seed)[ _]?(#|no\.?|number|id|index)?", re.I)


def score_reader(head: Sequence[str], scoring: Scoring) -> Callable[[str], int | None] | None:
    """What finds the score on each line of a file that begins so. None if it is no log of games."""
    numbered = [line for line in head if NUMBER.search(line)]
    number = scoring.number
    sentence = re.compile(
        rf"(?:iteration|game|deal):? ?[0-9]+[,;:]? score:? ?({number})|({number}) (?:pairs?|{scoring.unit})"
        rf"|({number}) piles? remaining:((?: [0-9]+)+)(?: +#.*)?"
        rf'|\{{"score": ({number}), "piles": \[[0-9, ]*\](?:, "moves": .*)?\}}'
    )
    # One such line among others may be a table's row, as in "1 pile remaining: 52".
    if numbered and sum(_in_sentence(sentence, line) is not None for line in numbered) >= min(2, len(numbered)):
        return partial(_in_sentence, sentence)
    for place, line in enumerate(head):
        delimiter = next((mark for mark in "\t;|," if mark in line), " ")
        if not NUMBER.search(line) and (columns := game_columns(cells(line.strip(" |"), delimiter))):
            reader, below = partial(_in_row, scoring, delimiter, *columns), head[place + 1 : place + 6]
            # "score,game" may mean "score,games", unless the games are numbered from 0 or 1.
            is_clear = columns[0] <= columns[1] or any(re.search(r"\W[01]\W*$", row) for row in below[:1])
            if is_clear and sum(reader(row) is not None for row in below) > len(below) / 2:
                return reader
    if sum(is_bare_score(line, scoring) for line in numbered) > scoring.most:  # Too many to be counts.
        return lambda line: int(line) if is_bare_score(line, scoring) else None
    names_counts = any(role_of(line) in ("count", "share") for line in head if not NUMBER.search(line))
    if not names_counts and len(set(game_numbers(head, scoring))) > scoring.most:  # Too many to be scores.
        return lambda line: pair[1] if (pair := _pair(line, scoring)) else None
    return None


def game_numbers(lines: Sequence[str], scoring: Scoring) -> list[Decimal | None]:
    """The first of each pair of numbers, if every pair could be `game,score`."""
    pairs = [pair for line in lines if (pair := _pair(line, scoring))]
    return [game for game, _ in pairs] if all(score < scoring.most for _, score in pairs) else []


def _pair(line: str, scoring: Scoring) -> tuple[Decimal | None, int] | None:
    """The game's number and its score."""
    row = re.findall(r'[^\s",;:|]+', line)
    if len(row) == 2 and (game := read_numeral(row[0])) and (scores := read_scores(row[1], scoring)):
        return (game.value("."), scores.low) if scores.low == scores.high else None
    return None


def is_bare_score(line: str, scoring: Scoring) -> bool:
    return bool(re.fullmatch(scoring.number, line.strip(" \t")))


def game_columns(headings: Sequence[str]) -> tuple[int, int, int] | None:
    """Under a header like `game,score`: the columns of the game's number and of its score, and how many there are."""
    roles = [role_of(heading) for heading in headings]
    numbers = [place for place, heading in enumerate(headings) if _GAME_NUMBER.fullmatch(heading)]
    if "score" not in roles or "count" in roles or "share" in roles or headings[1:] == ["scores"]:  # "Game scores".
        return None
    is_numbered = numbers or "".join(headings[:-1]).lower() in ("", "row", "id", "index")
    return (min(numbers, default=0), roles.index("score"), len(headings)) if is_numbered else None


def _in_sentence(sentence: re.Pattern[str], line: str) -> int | None:
    parts = sentence.fullmatch(line.strip().lower())
    is_game = parts and (not parts[3] or len(parts[4].split()) == int(parts[3]))
    return int(parts[1] or parts[2] or parts[3] or parts[5]) if parts and is_game else None


def _in_row(scoring: Scoring, delimiter: str, number: int, score: int, width: int, line: str) -> int | None:
    row = cells(line.strip(" |"), delimiter)
    scores = read_scores(row[score], scoring) if len(row) == width and re.search("[0-9]", row[number]) else None
    return scores.low if scores and scores.low == scores.high else None
