"""One style for every plot. Nothing here touches pyplot, or leaves Matplotlib's global settings changed.

Importing this module imports Matplotlib, so reports import it only when they draw.
"""

import io
import logging
import math
import os
import sys
import textwrap
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

from oial_dist.base.safe_text import printable

# The first import on a machine says that it is building a font cache.
logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "font cache" not in record.getMessage())

# Matplotlib does not load if MPLBACKEND names one that it lacks, as a notebook's often does. Our plots need none.
if "matplotlib" not in sys.modules and (_backend := os.environ.get("MPLBACKEND")):
    os.environ["MPLBACKEND"] = ""
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = _backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = _backend

import matplotlib.style  # noqa: E402
from matplotlib import figure as _figure  # noqa: E402
from matplotlib import font_manager  # noqa: E402
from matplotlib.artist import Artist  # noqa: E402
from matplotlib.axes import Axes as Axes  # noqa: E402
from matplotlib.backend_bases import RendererBase  # noqa: E402
from matplotlib.backends.backend_agg import FigureCanvasAgg  # noqa: E402
from matplotlib.colors import to_rgb as to_rgb  # noqa: E402
from matplotlib.lines import Line2D as Line2D  # noqa: E402
from matplotlib.patches import Patch as Patch  # noqa: E402
from matplotlib.text import Text  # noqa: E402

INK = "#22272e"
MUTED = "#59626d"
GRID = "#e6e9ed"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")

# Lengths are in inches, and type is in points.
PAGE = 6.5  # The width of the text on a paper's page.
EDGE = 0.06
TYPE = 8
LINE = 0.145

_TITLE_TYPE = 10.5
_SCREEN_DPI = 160
_PRINT_DPI = 300
_MARKERS = "osDP*pXhd"  # Triangles are kept for bounds.
_DASHES = ("-", "--", ":", "-.", (0, (6, 1.5, 1, 1.5, 1, 1.5)))
_REAL_FONTS: dict[Any, Any] = {"pdf.fonttype": 42, "ps.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "oial"}
# Hinting would make the width of a label depend on the resolution.
_PLAIN_TEXT: dict[Any, Any] = {"text.usetex": False, "text.hinting": "no_hinting"}
_UNDATED = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
# Matplotlib's fonts and its parser of mathematics are shared, and not safe for two threads at once.
_drawing = threading.RLock()


@contextmanager
def default_style() -> Iterator[None]:
    """Set the user's matplotlibrc and rcParams aside, which Matplotlib reads as it builds a figure and as it draws."""
    with _drawing, matplotlib.style.context(["default", _PLAIN_TEXT, {"font.size": TYPE}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


class Figure(_figure.Figure):
    """A Matplotlib figure that shows itself in a notebook, with or without pyplot, and is saved with real fonts."""

    top: float  # How far the lower end of the heading is from the bottom.

    def draw(self, renderer: RendererBase) -> None:
        """Our labels are plain text, which TeX would misread, wherever and however the figure is saved."""
        with _drawing, matplotlib.rc_context(_PLAIN_TEXT):
            for label in self.findobj(Text):
                label.set(usetex=False, parse_math=True)
            super().draw(renderer)

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with _drawing, matplotlib.rc_context(_REAL_FONTS):
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        return png(self)

    def write(self, x: float, y: float, words: str, **look: Any) -> None:
        """`words` come from `wrapped`."""
        self.text(x / self.get_figwidth(), y / self.get_figheight(), words, va="top", color=INK).set(**look)

    def grid(self, rows: int, columns: int, box: tuple[float, float, float, float], gaps: tuple[float, float]) -> Any:
        """Places for axes, which fill the box: left, bottom, right and top. The gaps are across and down.

        Fixed margins are several times quicker to draw than those that Matplotlib finds.
        """
        (left, bottom, right, top), (width, height) = box, self.get_size_inches()
        wspace = gaps[0] * columns / (right - left - gaps[0] * (columns - 1))
        hspace = gaps[1] * rows / (top - bottom - gaps[1] * (rows - 1))
        sides = {"left": left / width, "right": right / width, "bottom": bottom / height, "top": top / height}
        return self.add_gridspec(rows, columns, wspace=wspace, hspace=hspace, **sides)


def _literal(text: str) -> str:
    """Users' text for a label, where dollars would otherwise start mathematics."""
    return "\n".join(printable(line, len(line)) for line in text.split("\n")).replace("$", r"\$")


@cache
def _advance(letter: str) -> float | None:
    """A letter's width in units of the type's size, if the font has it."""
    with _drawing:
        font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
        font.set_size(72, 72)
        return font.load_char(ord(letter)).linearHoriAdvance / 65536 / 72 if font.get_char_index(ord(letter)) else None


def width_of(words: str, size: float = TYPE) -> float:
    widths = (sum(1.2 if (one := _advance(letter)) is None else one for letter in line) for line in words.split("\n"))
    return max(widths) * size / 72


def height_of(words: str) -> float:
    return LINE * len(words.splitlines())


def wrapped(text: str, inches: float, most_lines: int | None = None, size: float = TYPE) -> str:
    """Literal, and no wider than this. Only prose may be given `most_lines`, since a name can differ anywhere."""
    text = printable(text, len(text))
    for letters in range(min(len(text), round(inches * 200 / size)), 1, -1):
        lines = textwrap.wrap(text, letters, break_on_hyphens=False, max_lines=most_lines, placeholder="…")
        if width_of(shown := "\n".join(lines), size) <= inches:
            return _literal(shown)
    return _literal(text[:1])


def missing_letters(figure: Figure) -> str:
    """Those that only an SVG can show, since its viewer has other fonts."""
    letters = {letter for label in figure.findobj(Text) for letter in label.get_text()} - {"\n"}
    return "".join(sorted(letter for letter in letters if _advance(letter) is None))


def new_figure(title: str, subtitle: str = "", width: float = PAGE, height: float = 2.8, note: str = "") -> Figure:
    """A space of this height between a heading and a note, which are taken literally."""
    zoom = min(1.3, width / PAGE)  # A wider figure will be shrunk to fit.
    room = (width - 2 * EDGE) / zoom
    title = wrapped(title, room / 1.15, size=_TITLE_TYPE)  # Bold type is wider.
    subtitle, note = wrapped(subtitle, room, 16), wrapped(note, room, 12)
    title_height = 1.4 * zoom * height_of(title)
    above = EDGE + title_height + zoom * height_of(subtitle) + (0.08 if title or subtitle else 0)
    below = EDGE + height_of(note) + (0.04 if note else 0)
    whole = above + height + below
    figure = Figure(figsize=(width, whole), dpi=_SCREEN_DPI, facecolor="white")
    FigureCanvasAgg(figure)
    figure.top = below + height
    figure.write(EDGE, whole - EDGE, title, size=zoom * _TITLE_TYPE, weight="bold")
    figure.write(EDGE, whole - EDGE - title_height, subtitle, size=zoom * TYPE, color=MUTED)
    figure.write(EDGE, EDGE + height_of(note), note, color=MUTED)
    return figure


class Legend(NamedTuple):
    """A band across the page, where it can hide no data."""

    names: Sequence[str]
    title: str = ""

    def _fitted(self) -> tuple[list[str], int]:
        labels = [wrapped(name, PAGE - 0.8) for name in self.names]
        return labels, min(len(labels), int(PAGE / (max(map(width_of, labels)) + 0.6)))

    @property
    def height(self) -> float:
        if not self.names:
            return 0
        labels, columns = self._fitted()
        extra = sum(height_of(label) - LINE for label in [*labels, wrapped(self.title, PAGE)] if label)
        return 0.17 * (math.ceil(len(labels) / columns) + bool(self.title)) + extra + 0.06

    def draw(self, figure: Figure, top: float, handles: Sequence[Artist]) -> None:
        if not self.names:
            return
        labels, columns = self._fitted()
        look: dict[str, Any] = {"frameon": False, "borderpad": 0, "borderaxespad": 0, "handlelength": 2.6}
        look |= {"loc": "upper center", "bbox_to_anchor": (0.5, top / figure.get_figheight()), "columnspacing": 1.5}
        legend = figure.legend(handles, ["-"] * len(labels), title=wrapped(self.title, PAGE), ncols=columns, **look)
        # Matplotlib would leave out a label that starts with an underscore.
        for shown, label in zip(legend.get_texts(), labels, strict=True):
            shown.set(text=label, color=INK)


def series_look(number: int) -> dict[str, Any]:
    """Series differ in marker and dashes too, for a page that is printed in grey."""
    colour, marker, dashes = (options[number % len(options)] for options in (COLOURS, _MARKERS, _DASHES))
    return {"color": colour, "marker": marker, "linestyle": dashes, "linewidth": 1, "markersize": 3.5}


def style(axes: Axes, grid: str) -> None:
    """Give axes the house style, with grid lines across the axis `grid`: x, y or both."""
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(MUTED)
    axes.set_axisbelow(True)
    axes.grid(axis=grid, color=GRID, linewidth=0.6)  # type: ignore[arg-type]
    axes.tick_params(which="both", colors=MUTED, labelcolor=INK, labelsize=TYPE, left=False, pad=2)


def png(figure: _figure.Figure) -> bytes:
    """For a screen."""
    content = io.BytesIO()
    with default_style():
        # Unlike `savefig`, this draws only once.
        FigureCanvasAgg(figure).print_png(content, metadata={"Software": None})
    return content.getvalue()


def picture(figure: Figure, format: str) -> bytes:
    """For print, as `pdf`, `svg` or `png`. The same figure gives the same bytes."""
    content = io.BytesIO()
    with default_style():
        figure.savefig(content, format=format, dpi=_PRINT_DPI, metadata=_UNDATED.get(format))
    return content.getvalue()
