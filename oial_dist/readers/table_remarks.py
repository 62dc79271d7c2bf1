"""The lines of a file that are no rows. What they say of the games must agree with the rows."""

import re
from collections.abc import Sequence

from oial_dist.base.arguments import argument
from oial_dist.base.safe_text import printable
from oial_dist.readers.cells import NUMBER, Scoring, TableError, read_numeral, role_of
from oial_dist.readers.table_figures import EVERY_SCORE, ScoreTable, TableEntry
from oial_dist.readers.table_grids import TableRow, printed

_LABEL = re.compile(
    r"(?:(?P<wins>(?:total |games |number of )?(?:wins?|won)(?: games| rate)?)"
    r"|(?:grand )?(?:totals?|sum|all|overall|games)(?: (?:of )?(?:games|iterations|deals|played))?)\b[:!]?",
    re.I,
)
# Numbers that count no games: those with a name or a unit that says so, dates and times of day.
_NO_COUNT = re.compile(
    r"\b(?:(?:mean|average|median|std|sd|seed|speed|date|version)\b\D{0,30}"
    r"|(?:mode|min|max|(?<!of )time)(?: (?:score|piles|stacks|taken|elapsed))?\W{1,30})[0-9][-0-9.,/:]*"
    r"|(?:\brun #?|\.\w+=)\d+|[\d.,]{1,20} ?(?:m?s|sec\w*|min\w*)\b|\d{1,4}(?:[-/:.]\d{1,4}){2}|\d\d?:\d\d\b",
    re.I,
)
# A number that equals the total is taken for it, in any language, unless such words say that it counts other games.
_OTHER_GAMES = re.compile(
    r"\b(un\w+ed|incomplete|other|rest|stuck|gave up|given up|left out|timed? ?outs?|out of time"
    r"|(skip|abort|abandon|fail|error|exclud|discard|omit|ignor|drop|crash)\w*)\b",
    re.I,
)


def statement_in(row: TableRow, column: int, scoring: Scoring) -> TableEntry | None:
    """Such as `Wins: 599`, `Win rate 0.06%` or `Total,1000000`, perhaps with its figure in the rows' `column`."""
    if role_of(row.text, scoring) == "cumulative":
        raise TableError(row.line, "this calls the rows cumulative. Give each score's own games, or begin it with #")
    label, figure = next(filter(None, map(_LABEL.fullmatch, row.cells)), None), read_numeral(row.at(column))
    if not (label and figure) and (label := _LABEL.match(text := row.text.lstrip("-*•| "))):
        cells = printed(re.sub(r"\([^)]*[a-z][^)]*\)", "", text[label.end() :]))  # As in `Wins (score ≤ 1): 50`.
        figure = read_numeral(cells[0]) if cells else None
    return TableEntry(row.line, scoring.wins if label["wins"] else EVERY_SCORE, figure) if label and figure else None


def check_remarks(table: ScoreTable, remarks: Sequence[TableRow], is_log: bool) -> None:
    """A remark may repeat the total, and count nothing else. In a log, words alone may be a game, as "Perfect!" is."""
    for row in remarks if is_log else reversed(remarks):  # A broken row makes a true title seem wrong.
        figures = NUMBER.findall(re.sub(r"(?<=[0-9])[.,' ](?=[0-9]{3}\b)", "", _NO_COUNT.sub("", row.text)))
        is_total = figures == [str(table.games)] and not _OTHER_GAMES.search(row.text)
        if is_log or (figures and not is_total) or re.search(r"\b(wins?|won)\b(.*[0-9]| *[^\w ])", row.text, re.I):
            advice = (
                "begin it with #"
                if table.rounding
                else f"confirm the rows' total with {argument('games', table.games)}"
            )
            fault = f"“{printable(row.text.strip(), 60)}” is no row, but may stand for games"
            raise TableError(row.line, f"{fault}. Write it like the rows or, if it is a remark, {advice}")
