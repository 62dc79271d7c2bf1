"""Rounded tables as Markdown and as LaTeX, in which every text stays text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from oial_dist.base.safe_text import markdown, markdown_within_line, printable
from oial_dist.present.tables import Table

_WIDEST_PADDING = 40

# A table cannot break across pages without a package, so a long one is cut into several.
_LINES_A_PAGE = 36
# The letters that fit across an article's page, in each size of type.
_SIZES = {"": 72, r"\small": 78, r"\footnotesize": 85, r"\scriptsize": 92}
_NARROWEST_WRAPPED = 24
_RULES = "".join(rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom"))
_SHRINK = r"\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi"
_RAGGED = r"\rightskip=0pt plus 1fil\relax "

_SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_SUPERSCRIPTS, "-0123456789")
_IN_MATHEMATICS = {
    **{"×": r"\times", "÷": r"\div", "±": r"\pm", "−": "-", "<": "<", ">": ">", "|": "|", "\\": r"\backslash"},
    **{"♣": r"\clubsuit", "♦": r"\diamondsuit", "♥": r"\heartsuit", "♠": r"\spadesuit", "{": r"\{", "}": r"\}"},
}
_SPELT = {
    **{letter: f"${command}$" for letter, command in _IN_MATHEMATICS.items()},
    **{letter: f"\\{letter}" for letter in "#%&_"},
    **{letter: rf"\texttt{{\char{ord(letter)}}}" for letter in '$^~"'},
    **{letter: f"{{{letter}}}" for letter in "[*"},  # After the end of a row, these would be its options.
    **{"–": "--{}", "…": r"\ldots{}", "`": r"\`{}"},
}
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"  # Those of TeX's own fonts.
_PIECE = re.compile(rf"([{_SUPERSCRIPTS}]+)|([-',])(?=\2)|.")


def to_markdown(tables: Iterable[Table]) -> str:
    return "\n".join("\n".join(_markdown_lines(table)) + "\n" for table in tables)


def _markdown_lines(table: Table) -> Iterator[str]:
    # GitHub and Jupyter take what stands between two dollars for mathematics.
    def within(words: str) -> str:
        return markdown_within_line(words, len(words)).replace("$", r"\$")

    headings, *rows = ([within(cell) for cell in row] for row in (table.headings, *table.rows))
    widths = [min(max(4, *map(len, column)), _WIDEST_PADDING) for column in zip(headings, *rows, strict=True)]
    rule = ["-" * width if at in table.left else "-" * (width - 1) + ":" for at, width in enumerate(widths)]
    yield (f'<a id="{table.label}"></a>' if table.label else "") + f"**{within(table.caption)}**\n"
    for row in (headings, rule, *rows):
        cells = ((cell.ljust if at in table.left else cell.rjust)(widths[at]) for at, cell in enumerate(row))
        yield f"| {' | '.join(cells)} |"
    if table.note:
        yield "\n" + markdown(table.note, len(table.note)).replace("$", r"\$")


def to_latex(tables: Iterable[Table]) -> str:
    """Floats for `\\input`. They need no package, but use booktabs for rules and graphicx to fit, if loaded."""
    return "\n".join("\n".join(_latex_lines(table)) + "\n" for table in tables)


def _latex_lines(table: Table) -> Iterator[str]:
    natural = table.widths()
    widths = _fitted(natural, table.left)
    size = next((size for size, letters in _SIZES.items() if _across(widths) <= letters), r"\scriptsize")
    columns = "".join(
        f"p{{{width / 2}em}}" if width < natural[at] else "l" if at in table.left else "r"
        for at, width in enumerate(widths)
    )
    pages = _pages(table.rows, widths)
    for number, rows in enumerate(pages):
        yield r"\begin{table}[htbp]" + (r"\addtocounter{table}{-1}" if number else "")
        yield _RULES
        yield rf"\caption{'[]' if number else ''}{{{_latex(table.caption)}{' (continued)' if number else ''}}}"
        yield from [rf"\label{{{table.label}}}"] if table.label and not number else []
        yield rf"\smallskip{size}\setlength{{\tabcolsep}}{{0.5em}}"
        yield rf"\sbox0{{\begin{{tabular}}{{@{{}}{columns}@{{}}}}"
        heading, *body = (_latex_row(row, widths) for row in (table.headings, *rows))
        yield from (r"\toprule", heading, r"\midrule", *body, r"\bottomrule", r"\end{tabular}}")
        yield _SHRINK + r"\makebox[\linewidth]{\usebox0}"
        if table.note and number == len(pages) - 1:
            yield rf"\par\smallskip{_RAGGED}{_latex(table.note)}"
        # LaTeX can keep only so many floats waiting.
        yield r"\end{table}" + (r"\clearpage" if number < len(pages) - 1 else "")


def _across(widths: Sequence[int]) -> int:
    return sum(widths) + 2 * (len(widths) - 1)


def _fitted(widths: Sequence[int], wrappable: Sequence[int]) -> list[int]:
    """The longest columns of words are wrapped until the table fits the page in its smallest type but one."""
    for most in range(_SIZES[r"\footnotesize"], _NARROWEST_WRAPPED - 1, -1):
        fitted = [min(width, most) if at in wrappable else width for at, width in enumerate(widths)]
        if _across(fitted) <= _SIZES[r"\footnotesize"]:
            break
    return fitted


def _pages(rows: Sequence[Sequence[str]], widths: Sequence[int]) -> list[list[Sequence[str]]]:
    pages: list[list[Sequence[str]]] = [[]]
    used = 0
    for row in rows:
        lines = max(-(-len(cell) // max(width, 1)) for cell, width in zip(row, widths, strict=True))
        if used and used + lines > _LINES_A_PAGE:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += lines
    return pages


def _latex_row(cells: Sequence[str], widths: Sequence[int]) -> str:
    spelt = ((_RAGGED if len(cell) > width else "") + _latex(cell) for cell, width in zip(cells, widths, strict=True))
    return " & ".join(spelt) + r" \\"


def _latex(words: str) -> str:
    return _PIECE.sub(_latex_piece, unicodedata.normalize("NFC", printable(words, len(words))))


def _latex_piece(found: re.Match[str]) -> str:
    letter, power, doubled = found[0], found[1], found[2]
    if power or doubled:
        return f"$^{{{power.translate(_LOWERED)}}}$" if power else f"{doubled}{{}}"
    if letter in _SPELT:
        return _SPELT[letter]
    is_accented_latin = letter < "ƀ" and unicodedata.normalize("NFD", letter)[-1] in _ACCENTS
    if letter.isascii() or is_accented_latin or letter in "ßæÆœŒøØłŁ":
        return letter
    # pdfLaTeX stops at a letter that its fonts lack. XeLaTeX and LuaLaTeX have this command, and take any.
    return rf"\ifdefined\Umathchar {letter}\else{{[U+{ord(letter):04X}]}}\fi{{}}"
