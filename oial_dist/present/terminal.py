"""Printing to the terminal: results to stdout, notes to stderr. Nothing in a text is ever read as markup."""

import json
import re
import sys
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from oial_dist.base.codec import to_json
from oial_dist.base.safe_text import printable
from oial_dist.present import encoding
from oial_dist.present.rounding import Rounded
from oial_dist.present.tables import Table

ACCENT = "cyan"
WIN = "green"
QUIET = "dim"
ALARM = "bold red"
VERDICTS = {"pass": f"bold {WIN}", "fail": ALARM, "inconclusive": "bold yellow"}

_TONES = VERDICTS | {"win": WIN, "": ""}
_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHORTEST_BAR, _LONGEST_BAR = 16, 44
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


def _bar(share: float, width: int) -> str:
    """A bar of `share` × `width` cells."""
    cells, eighths = divmod(round(share * width * 8), 8)
    if not encoding.is_unicode(sys.stdout):
        return "#" * cells
    return ("█" * cells + _EIGHTHS[eighths]).rstrip()


def show_rounded(rounded: Table) -> None:
    """Its cells, which are never cut short, its note, and a blank line."""
    out, for_bars = console(), _SHORTEST_BAR + 2 if rounded.bars else 0

    def room() -> int:
        return out.width - sum(rounded.widths()) - 2 * (len(rounded.headings) - 1)

    for heading in rounded.spare:
        if room() < for_bars:
            rounded = rounded.without(heading)
    width = max(_SHORTEST_BAR // 2, min(_LONGEST_BAR, room() - 3))
    grid = Grid(box=None, header_style=QUIET, pad_edge=False, padding=(0, 1), show_header=any(rounded.headings))
    for at, heading in enumerate([*rounded.headings, *[""] * bool(rounded.bars)]):
        is_left = at in (*rounded.left, len(rounded.headings))
        grid.add_column(Text(plain(heading)), justify="left" if is_left else "right", overflow="fold")
    for row, tone, length in zip_longest(rounded.rows, rounded.tones, rounded.bars):
        drawn = [Text(_bar(length or 0, width), _TONES[tone] if tone else ACCENT)] if rounded.bars else []
        grid.add_row(*map(plain, row), *drawn, style=_TONES[tone or ""])
    for segments in out.render_lines(grid, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        out.print(line, soft_wrap=True)
    out.print(Text(f"{plain(rounded.note)}\n" if rounded.note else "", QUIET))


def show_plainly(listing: Table) -> None:
    """A line a row. Rich takes a millisecond for each, and a store may have very many."""
    encoding.spell_out_on(sys.stdout)
    widths = listing.widths()
    for row in (listing.headings, *listing.rows):
        cells = ((cell.ljust if at in listing.left else cell.rjust)(widths[at]) for at, cell in enumerate(row))
        sys.stdout.write(f"{plain('  '.join(cells).rstrip())}\n")
    sys.stdout.flush()


def show_heading(name: str, scope: str) -> None:
    console().print(Text.assemble((plain(name), "bold"), f"  {scope}" if scope else ""), end="\n\n", soft_wrap=True)


def styled(fact: str | Rounded, tone: str = "") -> Text:
    """An estimate stands out from its interval."""
    shown = Text(plain(str(fact)), _TONES[tone])
    shown.stylize("bold", 0, len(plain(fact.value)) if isinstance(fact, Rounded) else 0)
    return shown


def show_facts(labelled: Mapping[str, str | Text | None] | Sequence[tuple[str, str | Text]]) -> None:
    """The lines that are not empty. Commands and paths are not wrapped, so that they can be copied whole."""
    facts = [(label, fact) for label, fact in (labelled.items() if isinstance(labelled, Mapping) else labelled) if fact]
    out, indent = console(), max([_LABEL_WIDTH, *(len(label) + 2 for label, _ in facts)])
    for label, fact in facts:
        shown = Text(plain(fact)) if isinstance(fact, str) else fact
        is_whole = re.match(r"oial |/|\w+://", shown.plain)
        for number, line in enumerate([shown] if is_whole else shown.wrap(out, max(20, out.width - indent))):
            (labelled_line := Text.assemble((("" if number else label).ljust(indent), QUIET), line)).rstrip()
            out.print(labelled_line, soft_wrap=True)
