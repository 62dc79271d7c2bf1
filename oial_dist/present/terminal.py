"""Printing to the terminal: results to stdout, notes to stderr. Nothing in a text is ever read as markup."""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.table import Table
from rich.text import Text

from oial_dist.base.codec import to_json
from oial_dist.base.safe_text import printable
from oial_dist.games import Variant
from oial_dist.present import binning, encoding, text
from oial_dist.present.rounded_tables import RoundedTable

ACCENT = "cyan"
WIN = "green"
QUIET = "dim"
ALARM = "bold red"
VERDICTS = {"pass": f"bold {WIN}", "fail": ALARM, "inconclusive": "bold yellow"}

_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST_BAR = 44
_LABEL_WIDTH = 10
_UNLIMITED = 10_000


def console(stderr: bool = False) -> Console:
    """A console on the stream as it is now, so that redirection works. Only a terminal gets its lines wrapped."""
    stream = sys.stderr if stderr else sys.stdout
    encoding.spell_out_on(stream)
    width = None if stream.isatty() else _UNLIMITED
    return _Console(file=stream, width=width, markup=False, highlight=False, emoji=False, force_jupyter=False)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with status 1, which here means that a check failed."""
        raise BrokenPipeError


def plain(message: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return "\n".join(printable(line, len(line)) for line in message.split("\n"))


def note(message: str) -> None:
    print(plain(message), file=sys.stderr, flush=True)


def print_json(line: object) -> None:
    print(json.dumps(to_json(line), allow_nan=False), flush=True)


def bar(share: float, width: int) -> str:
    """A bar of `share` × `width` cells."""
    cells, eighths = divmod(round(share * width * 8), 8)
    if not encoding.is_unicode(sys.stdout):
        return "#" * cells
    return ("█" * cells + _EIGHTHS[eighths]).rstrip()


def table(*headings: str, left: Iterable[int] = (0,)) -> Table:
    """A table without rules. Columns are right-aligned, except those numbered in `left`, and never cut short."""
    made = Table(box=None, header_style=QUIET, pad_edge=False, padding=(0, 1), show_header=any(headings))
    for number, heading in enumerate(headings):
        made.add_column(Text(heading), justify="left" if number in left else "right", overflow="fold")
    return made


def show_table(made: Table) -> None:
    """Print a table without the spaces that pad the ends of its lines."""
    out = console()
    for segments in out.render_lines(made, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        out.print(line, soft_wrap=True)


def show_rounded(rounded: RoundedTable, styles: Sequence[str | None] = ()) -> None:
    """Its cells alone, with a style for each row."""
    made = table(*map(plain, rounded.headings), left=rounded.left)
    for row, style in zip_longest(rounded.rows, styles):
        made.add_row(*map(plain, row), style=style)
    show_table(made)


def show_heading(name: str, scope: str) -> None:
    console().print(Text.assemble((plain(name), "bold"), f"  {scope}" if scope else ""), end="\n\n", soft_wrap=True)


def with_interval(statement: str, interval: str) -> Text:
    return Text.assemble((statement, "bold"), f" (95% interval: {interval})" if interval else "")


def show_facts(labelled: Mapping[str, str | Text | None] | Sequence[tuple[str, str | Text]]) -> None:
    """The lines that are not empty. Commands and paths are not wrapped, so that they can be copied whole."""
    facts = [(label, fact) for label, fact in (labelled.items() if isinstance(labelled, Mapping) else labelled) if fact]
    out, indent = console(), max([_LABEL_WIDTH, *(len(label) + 2 for label, _ in facts)])
    for label, fact in facts:
        shown = Text(plain(fact)) if isinstance(fact, str) else fact
        is_whole = re.match(r"oial |/|\w+://", shown.plain)
        for number, line in enumerate([shown] if is_whole else shown.wrap(out, max(20, out.width - indent))):
            line.rstrip()
            out.print(Text.assemble((("" if number else label).ljust(indent), QUIET), line), soft_wrap=True)


def show_histogram(
    histogram: Mapping[int, int], variant: Variant, target: int, counting: str = "games", undecided: int = 0
) -> None:
    """Rows from the lowest score seen to the highest, with the winning ones picked out."""
    rows = {scores: binning.games_in(histogram, scores) for scores in binning.table_rows(histogram, variant, target)}
    total, most, wins = sum(rows.values()) + undecided, max(1, *rows.values()), variant.winning_scores(target)
    headings = plain(variant.unit), counting, "share"
    numbers = [(binning.name_of(scores), f"{count:,}", _share(count, total)) for scores, count in rows.items()]
    used = sum(max(map(len, column)) + 2 for column in zip(headings, *numbers, strict=True))
    width = max(8, min(_LONGEST_BAR, console().width - used - 1))
    made = table(*headings, "", left=(3,))
    for (scores, count), cells in zip(rows.items(), numbers, strict=True):
        drawn = Text(bar(count / most, width), WIN if scores[0] in wins else ACCENT)
        made.add_row(*cells, drawn, style=WIN if scores[0] in wins else None)
    if undecided:
        made.add_row("undecided", f"{undecided:,}", _share(undecided, total), "")
    show_table(made)
    console().print()


def _share(count: int, total: int) -> str:
    share = count / total
    return "<0.001%" if 0 < share < 1e-5 else f"{share:.3%}" if count else text.percent(0)
