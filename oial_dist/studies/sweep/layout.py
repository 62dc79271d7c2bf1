"""Where each point of a sweep goes in its figure, whatever draws it.

Points that were swept over the same keys make a chart. One key runs along its axis, a second tells its series apart,
and the others make panels. Points that differ only in keys for which there is no room stand side by side.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from oial_dist.base.errors import InputError
from oial_dist.base.quantities import whole_number
from oial_dist.base.safe_text import printable
from oial_dist.games import all_fields
from oial_dist.present import text
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.studies.sweep.numbers import Point

_MOST_SERIES = 16
_USUAL_SERIES = 8
_MOST_PANELS = 30
_MOST_CHARTS = 6
_MOST_ROWS = 300
_MOST_SEEDS_IN_ROWS = 20
_LETTERS_ACROSS = 84
_RATIO_FOR_A_LOG_SCALE = 50
# Other fields of the rules are described by their help.
_WORDS = {
    "rules": "rules",
    "rules.game": "game",
    "rules.deck.ranks": "ranks in the deck",
    "rules.deck.suits": "suits in the deck",
    "rules.deck.jokers": "jokers in the deck",
    "games": "games played",
    "seed": "seed of the deals",
    "target": "score that counts as a win",
    "until.wins": "wins to stop at",
    "until.precision": "precision to stop at",
}

_Group = TypeVar("_Group", bound=Hashable)


class Mark(NamedTuple):
    place: float  # On a linear axis, and shifted a little from its tick so that it hides no other mark.
    point: Point


class Panel(NamedTuple):
    title: str  # A line for each key.
    series: dict[str, list[Mark]]  # By their names in the legend, each in the order of its places.


class Chart(NamedTuple):
    title: str  # What its points have in common, and other points of the sweep may not.
    axis: str  # In words.
    ticks: list[tuple[float, str]]  # The place and the label of every value, in order.
    is_joined: bool  # Whether a line joins the marks of a series.
    is_sideways: bool  # Whether each tick is a row, with the odds running across.
    legend: str  # What the series differ in. It is empty if there is one series, whose name is empty too.
    series: list[str]
    panels: list[Panel]
    columns: int
    note: str  # What a reader must be told.

    @property
    def extent(self) -> tuple[float, float]:
        first, last = self.ticks[0][0], self.ticks[-1][0]
        margin = max(0.55 * _least_gap(self.ticks), 0 if self.is_sideways else 0.03 * (last - first))
        return first - margin, last + margin

    def spaced_ticks(self, letters: float) -> list[tuple[float, str]]:
        """Those whose labels fit side by side on an axis that is so many letters long."""
        (start, stop), gap = self.extent, _least_gap(self.ticks)
        needed = (stop - start) * (max(len(label) for _, label in self.ticks) + 1) / letters / gap
        step = next(step for power in range(400) for digit in (1, 2, 5) if (step := digit * 10**power) >= needed)
        kept = self.ticks[:1]
        for tick in self.ticks[1:]:
            overhang = len(tick[1]) / 2 - letters * (stop - tick[0]) / (stop - start)
            if tick[0] - kept[-1][0] >= (step - 0.01) * gap and overhang < 2:
                kept.append(tick)
        return kept


def lay_out(points: Sequence[Point], choices: PlotChoices = AUTOMATIC) -> list[Chart]:
    """Every point is in exactly one panel of one chart. A choice holds in the charts whose points have its key."""
    chosen = _chosen_keys(points, choices)
    families: list[list[Point]] = []
    odd_ones: list[Point] = []
    for keys, family in _grouped(points, lambda point: frozenset(point.swept)).items():
        is_grid = 1 < len(family) == len({frozenset(point.swept.items()) for point in family})
        if (is_grid or keys & {*chosen.values()}) and len(families) < _MOST_CHARTS:
            families.append(family)
        else:
            odd_ones += family
    charts = len(families) + bool(odd_ones)
    return [_chart(family, chosen, charts) for family in families] + ([_list(odd_ones, charts)] if odd_ones else [])


def in_words(key: str) -> str:
    """`ranks in the deck`, for `rules.deck.ranks`."""
    field = all_fields().get(_short(key))
    return _WORDS.get(key) or (re.split(r":| \(", field.about)[0] if field else _short(key).replace("_", " "))


def _short(key: str) -> str:
    return key.removeprefix("rules.")


def _grouped(points: Iterable[Point], group_of: Callable[[Point], _Group]) -> dict[_Group, list[Point]]:
    groups: defaultdict[_Group, list[Point]] = defaultdict(list)
    for point in points:
        groups[group_of(point)].append(point)
    return groups


def _chosen_keys(points: Sequence[Point], choices: PlotChoices) -> dict[str, str]:
    """By their roles."""
    swept, chosen = {_short(key): key for point in points for key in point.swept}, dict[str, str]()
    for role, most in (("x", math.inf), ("colour", _MOST_SERIES), ("panel", _MOST_PANELS)):
        if (given := getattr(choices, role)) is None:
            continue
        if (key := swept.get(_short(given))) is None:
            valid = f"Choose from {', '.join(swept)}." if swept else "No key was."
            raise InputError(f"--{role} {printable(given)}: that key was not swept. {valid}")
        if key in chosen.values():
            raise InputError(
                f"--{role} {printable(given)}: the axis, the colours and the panels each need a key of their own."
            )
        if (count := len({point.swept[key] for point in points if key in point.swept})) > most:
            raise InputError(f"--{role} {printable(given)}: it has {count:,} values, and the limit is {most}.")
        chosen[role] = key
    return chosen


def _list(points: Sequence[Point], charts: int) -> Chart:
    """Points that fit no grid have a row each."""
    fits = len(points) <= _MOST_ROWS // charts
    ticks = [(float(place), point.name if fits else f"{place + 1:,}") for place, point in enumerate(points)]
    panel = Panel("", {"": [Mark(place, point) for place, point in enumerate(points)]})
    return Chart("", "" if fits else "point, in the order played", ticks, False, fits, "", [""], [panel], 1, "")


def _chart(points: Sequence[Point], chosen: Mapping[str, str], charts: int) -> Chart:
    values = {key: list(dict.fromkeys(point.swept[key] for point in points)) for key in points[0].swept}
    x, colour, panel_keys, crowded = _roles(values, chosen, _MOST_PANELS // charts)
    scale = _scale(x, values[x])
    places = scale or {value: float(place) for place, value in enumerate(values[x])}
    ticks = sorted((place, _label(value) if scale else value) for value, place in places.items())
    names = values[colour] if colour else [""]
    grouped = _grouped(points, lambda point: tuple(values[key].index(point.swept[key]) for key in panel_keys))
    columns = _columns(len(grouped), len(values[panel_keys[-1]]) if panel_keys else 1)

    # Numbers must stay near their true places. Names and crowds may fill the room between two ticks.
    gap = _least_gap(ticks)
    room = 0.8 * gap if crowded else min(0.2 * gap, 0.07 * (ticks[-1][0] - ticks[0][0])) if scale else 0.6 * gap
    panels = []
    for _, inside in sorted(grouped.items()):
        series: dict[str, list[Mark]] = {name: [] for name in names}
        for (name, value), crowd in _grouped(inside, lambda one: (one.swept.get(colour, ""), one.swept[x])).items():
            for number, point in enumerate(crowd):
                share = (names.index(name) + 0.1 + 0.8 * (number + 0.5) / len(crowd)) / len(names)
                series[name].append(Mark(places[value] + room * (share - 0.5), point))
        in_order = {name: sorted(marks, key=lambda mark: mark.place) for name, marks in series.items() if marks}
        panels.append(Panel(_title(inside[0], panel_keys), in_order))

    fits_across = sum(len(label) + 2 for _, label in ticks) * columns <= _LETTERS_ACROSS
    is_plain_list = len(panels) == len(names) == 1 and chosen.get("x") != x
    rows = len(ticks) * math.ceil(len(panels) / columns) * max(1, len(names) / 3)
    fits_down = rows <= (_MOST_SEEDS_IN_ROWS if x == "seed" else _MOST_ROWS // charts)
    notes = [f"In the headings, {_glossary(panel_keys)}."] if _is_terse(panel_keys) and _glossary(panel_keys) else []
    notes += [f"Marks in a cluster differ in “{'”, “'.join(map(in_words, crowded))}”."] if crowded else []
    fixed = [key for key in values if len(values[key]) == 1 and key not in (x, colour, *panel_keys)]
    return Chart(
        title="; ".join(_title(points[0], [key]) for key in fixed),
        axis=in_words(x),
        ticks=ticks,
        is_joined=bool(scale) and not crowded,
        is_sideways=not scale and fits_down and (is_plain_list or not fits_across),
        legend=in_words(colour) if colour else "",
        series=names,
        panels=panels,
        columns=columns,
        note=" ".join(notes),
    )


def _roles(
    values: Mapping[str, Sequence[str]], chosen: Mapping[str, str], most_panels: int
) -> tuple[str, str, list[str], list[str]]:
    """The key of the axis, that of the series if there is one, those of the panels, and those left over."""
    x, colour, panel = (chosen[role] if chosen.get(role) in values else "" for role in ("x", "colour", "panel"))
    free = [key for key in values if len(values[key]) > 1 and key not in (x, colour, panel)]

    def claim_to_the_axis(key: str) -> tuple[int, bool, bool, int]:
        count = len(values[key])
        return count if count > _MOST_SERIES else 0, bool(_scale(key, values[key])), key != "seed", count

    x = x or max(free or values, key=claim_to_the_axis)
    few = [key for key in free if key != x and len(values[key]) <= _USUAL_SERIES]
    colour = colour or max(few, key=lambda key: (key != "seed", len(values[key])), default="")
    panel_keys, crowded = [panel] if panel else [], list[str]()
    for key in (key for key in free if key not in (x, colour)):
        # Seeds only repeat an experiment, and are best seen together.
        fits = key != "seed" and math.prod(len(values[one]) for one in (*panel_keys, key)) <= most_panels
        (panel_keys if fits else crowded).append(key)
    return x, colour, panel_keys, crowded


def _number(value: str) -> float:
    try:
        return float(whole_number(value) or value)
    except (ValueError, OverflowError):
        return math.nan


def _scale(key: str, values: Sequence[str]) -> dict[str, float]:
    """The place of each value, if they are distinct quantities."""
    numbers = list(map(_number, values))
    if key == "seed" or not all(abs(number) < 2**53 for number in numbers) or len(set(numbers)) < len(values):
        return {}
    steps = {round(high - low, 9) for low, high in pairwise(sorted(numbers))}
    is_even = len(numbers) > 2 and len(steps) == 1
    is_log = not is_even and 0 < _RATIO_FOR_A_LOG_SCALE * min(numbers) <= max(numbers)
    return dict(zip(values, map(math.log10, numbers) if is_log else numbers, strict=True))


def _label(value: str) -> str:
    number = _number(value)
    return text.round_count(number) if number >= 1e6 and number == float(f"{number:.3g}") else f"{number:,.16g}"


def _least_gap(ticks: Sequence[tuple[float, str]]) -> float:
    return min((high - low for (low, _), (high, _) in pairwise(ticks) if high > low), default=1)


def _columns(panels: int, values_of_the_last_key: int) -> int:
    """If it can, that key has a column for each value, so that the panels can be read down as well as across."""
    if values_of_the_last_key < panels <= 9 * values_of_the_last_key and values_of_the_last_key <= 4:
        return 4 if values_of_the_last_key == 2 and panels > 8 else values_of_the_last_key
    return min(panels, 2 if panels == 4 else 3 if panels <= 15 else 4)


def _is_terse(keys: Sequence[str]) -> bool:
    return len(keys) > 2


def _title(point: Point, keys: Sequence[str]) -> str:
    if _is_terse(keys):
        return ", ".join(f"{_short(key).removeprefix('deck.')}={point.swept[key]}" for key in keys)
    return "\n".join(f"{in_words(key)}: {point.swept[key]}" for key in keys)


def _glossary(keys: Sequence[str]) -> str:
    names = {_short(key).removeprefix("deck."): in_words(key) for key in keys}
    return "; ".join(f"“{name}” is {words}" for name, words in names.items() if name.replace("_", " ") not in words)
