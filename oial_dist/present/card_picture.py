"""A whole game as one picture: the deal along the bottom, and above each card the row as it then settled."""

from collections.abc import Sequence

from matplotlib.patches import FancyBboxPatch

from oial_dist.cards import JOKER, RANKS, Card
from oial_dist.games import Variant
from oial_dist.games.steps import Playthrough, Step
from oial_dist.present.cards import SUIT_SYMBOLS, landing
from oial_dist.present.figures import INK, MUTED, Axes, Figure, default_style, new_figure

_RED = "#c8102e"
_CHANGED = "#ffe9a8"
_EDGE = "#c3c9d1"
_CARD_INCHES = 0.27
_CARD_ASPECT = 1.2
_DOTS_PER_INCH = 130
_LEAST_COLUMNS = 26
_MOST_COLUMNS = 52
_MARGIN = 2.6  # Columns on the left, for labels.
_HOW_TO_READ = (
    "Above each card are the top cards of the row after its moves, first pile lowest. Shaded piles have just grown."
)


@default_style()
def draw_game(title: str, variant: Variant, cards: Sequence[Card], played: Playthrough) -> Figure:
    if variant.tableau.in_pairs and played.steps:
        return _draw_pairs(title, [(step.row[0][0], step.row[1][0]) for step in played.steps])
    if variant.tableau.deals_first and played.steps:
        return _draw_solution(title, played.steps)
    settled: dict[int, Sequence[Card]] = {dealt: [] for dealt in range(1, len(cards) + 1)}
    settled |= {step.dealt: step.tops for step in played.steps}
    landings = ((step, landing(step.move)) for step in played.steps if step.move)
    moved = {(step.dealt, step.row[place][-1]) for step, place in landings if place is not None}
    numbers = range(1, len(cards) + 1)
    bands = [numbers[start : start + _MOST_COLUMNS] for start in range(0, len(cards), _MOST_COLUMNS)]
    heights = [max(len(settled[dealt]) for dealt in band) + 2.6 for band in bands]
    figure, axes = _canvas(
        title, _HOW_TO_READ if played.steps else "The deal, first card first.", len(bands[0]), sum(heights)
    )
    for number, band in enumerate(bands):
        floor = sum(heights[number + 1 :]) + 0.9
        _label(axes, -0.8, floor + 0.5, "dealt", "right")
        for pile in range(1, int(heights[number] - 2) + 1):
            if pile == 1 or pile % 5 == 0:
                _label(axes, -0.8, floor + 1 + pile, f"pile {pile}", "right")
        for column, dealt in enumerate(band):
            _label(axes, column, floor - 0.35, str(dealt))
            _card(axes, column, floor + 0.5, cards[dealt - 1], edge=INK)
            for pile, top in enumerate(settled[dealt], 1):
                _card(axes, column, floor + 1 + pile, top, is_shaded=(dealt, top) in moved)
    return figure


def _draw_solution(title: str, steps: Sequence[Step]) -> Figure:
    how_to_read = "The deal, and below it the top cards after each move. Shaded piles have just grown."
    figure, axes = _canvas(title, how_to_read, len(steps[0].row), len(steps) + 0.4)
    for number, step in enumerate(steps):
        height = len(steps) - number - 0.3
        _label(axes, -0.8, height, str(number) if number else "dealt", "right")
        for place, pile in enumerate(step.row):
            _card(axes, place, height, pile[-1], is_shaded=step.move is not None and place == step.move.target)
    return figure


def _draw_pairs(title: str, turned: Sequence[tuple[Card, Card]]) -> Figure:
    lines = -(-len(turned) // _LEAST_COLUMNS)
    figure, axes = _canvas(title, "The two decks are turned over in pairs. Identical pairs are shaded.", 1, 3.2 * lines)
    for place, (one, other) in enumerate(turned):
        line, column = divmod(place, _LEAST_COLUMNS)
        floor = 3.2 * (lines - 1 - line) + 1.4
        _label(axes, column, floor - 0.85, str(place + 1))
        for height, card, deck in ((floor + 1, one, "deck 1"), (floor, other, "deck 2")):
            _card(axes, column, height, card, is_shaded=one == other)
            if column == 0:
                _label(axes, -0.8, height, deck, "right")
    return figure


def _canvas(title: str, subtitle: str, columns: int, rows: float) -> tuple[Figure, Axes]:
    """Axes whose units are cards."""
    columns = max(columns, _LEAST_COLUMNS)
    drawn = rows * _CARD_INCHES * _CARD_ASPECT
    figure = new_figure(title, subtitle, (columns + _MARGIN) * _CARD_INCHES, drawn)
    figure.set_dpi(_DOTS_PER_INCH)
    (place,) = figure.grid(1, 1, (0, figure.top - drawn, figure.get_figwidth(), figure.top), (0, 0))
    axes = figure.add_subplot(place, xlim=(-_MARGIN, columns), ylim=(0, rows))
    axes.set_axis_off()
    return figure, axes


def _card(axes: Axes, x: float, y: float, card: Card, is_shaded: bool = False, edge: str = _EDGE) -> None:
    face = _CHANGED if is_shaded else "white"
    outline = "round,pad=0,rounding_size=0.12"
    shape = FancyBboxPatch((x - 0.44, y - 0.45), 0.88, 0.9, outline, facecolor=face, edgecolor=edge, linewidth=0.6)
    axes.add_artist(shape)
    colour = _RED if card.is_red else INK
    rank, suit = ("JK", "★") if card == JOKER else (RANKS[card.rank].replace("T", "10"), SUIT_SYMBOLS[card.suit])
    axes.text(x, y + 0.17, rank, ha="center", va="center", fontsize=8, fontweight="bold", color=colour)
    axes.text(x, y - 0.21, suit, ha="center", va="center", fontsize=9, color=colour)


def _label(axes: Axes, x: float, y: float, words: str, align: str = "center") -> None:
    axes.text(x, y, words, ha=align, va="center", fontsize=7.5, color=MUTED)
