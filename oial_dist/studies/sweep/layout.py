"""Where each point of a sweep goes in its figure.

Points that were swept over the same keys make a chart. One key runs along its axis, a second tells its series apart,
and the others make panels. Points that differ only in keys for which there is no room stand side by side.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import whole_number
from oial_dist.present import text
from oial_dist.present.charts import INTERVALS, Axis, Chart, Layer, Panel, least_gap
from oial_dist.present.finding import Summary
from oial_dist.present.finding_charts import MEASURES, mark_of, rows_chart
from oial_dist.present.finding_tables import quantity_of
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rule_words import key_in_words, value_in_words

_MOST_SERIES = 16
_USUAL_SERIES = 8
_MOST_PANELS = 30
_MOST_CHARTS = 6
_MOST_ROWS = 300
_MOST_CELLS_A_POINT = 10
_MOST_SEEDS_IN_ROWS = 20
_LETTERS_ACROSS = 84
_RATIO_FOR_A_LOG_SCALE = 50

_Group = TypeVar("_Group", bound=Hashable)


def lay_out(points: Sequence[Summary], choices: PlotChoices = AUTOMATIC, authors: Container[str] = ()) -> list[Chart]:
    """Every point is in exactly one panel of one chart. A choice holds in the charts whose points have its key."""
    chosen = _chosen_keys(points, choices)
    families: list[list[Summary]] = []
    odd_ones: list[Summary] = []
    for keys, family in _grouped(points, lambda point: frozenset(point.swept)).items():
        if (is_grid(family) or keys & {*chosen.values()}) and len(families) < _MOST_CHARTS:
            families.append(family)
        else:
            odd_ones += family
    count, quantity = len(families) + bool(odd_ones), choices.y or quantity_of(points)
    charts = [_chart(family, chosen, count, quantity, authors) for family in families]
    return charts + ([_list(odd_ones, count, quantity)] if odd_ones else [])


def is_grid(points: Sequence[Summary]) -> bool:
    """A few points that differ in many keys would leave a grid's panels all but empty."""
    cells = math.prod(len({point.swept[key] for point in points}) for key in points[0].swept)
    is_distinct = len(points) == len({frozenset(point.swept.items()) for point in points})
    return is_distinct and len(points) > max(1, cells / _MOST_CELLS_A_POINT)


def _short(key: str) -> str:
    return key.removeprefix("rules.")


def _grouped(points: Iterable[Summary], group_of: Callable[[Summary], _Group]) -> dict[_Group, list[Summary]]:
    groups: defaultdict[_Group, list[Summary]] = defaultdict(list)
    for point in points:
        groups[group_of(point)].append(point)
    return groups


def _chosen_keys(points: Sequence[Summary], choices: PlotChoices) -> dict[str, str]:
    """By their roles."""
    swept, chosen = {_short(key): key for point in points for key in point.swept}, dict[str, str]()
    for role, most in (("x", math.inf), ("colour", _MOST_SERIES), ("panel", _MOST_PANELS)):
        if (given := getattr(choices, role)) is None:
            continue
        if (key := swept.get(_short(given))) is None:
            valid = f"Choose from {', '.join(swept)}." if swept else "No key was."
            raise InputError(f"{argument(role, given)}: that key was not swept. {valid}")
        if key in chosen.values():
            raise InputError(
                f"{argument(role, given)}: the axis, the colours and the panels each need a key of their own."
            )
        if (count := len({point.swept[key] for point in points if key in point.swept})) > most:
            raise InputError(f"{argument(role, given)}: it has {count:,} values, and the limit is {most}.")
        chosen[role] = key
    return chosen


def _list(points: Sequence[Summary], charts: int, quantity: str) -> Chart:
    """Points that fit no grid have a row each."""
    chart = rows_chart(f"The {MEASURES[quantity].label}", points, quantity)
    if len(points) <= _MOST_ROWS // charts:
        return chart
    axis = Axis.of_names("point, in the order played", [f"{place + 1:,}" for place in range(len(points))])
    return chart._replace(panels=[chart.panels[0]._replace(axis=axis)], is_sideways=False)


def _chart(
    points: Sequence[Summary], chosen: Mapping[str, str], charts: int, quantity: str, authors: Container[str]
) -> Chart:
    values = {key: list(dict.fromkeys(point.swept[key] for point in points)) for key in points[0].swept}
    x, colour, panel_keys, crowded = _roles(values, chosen, _MOST_PANELS // charts)
    scale = _scale(x, values[x])
    places = scale or {value: float(place) for place, value in enumerate(values[x])}
    ticks = sorted(
        (place, _label(value) if scale else value_in_words(x, value, authors)) for value, place in places.items()
    )
    names = values[colour] if colour else [""]
    grouped = _grouped(points, lambda point: tuple(values[key].index(point.swept[key]) for key in panel_keys))
    columns = _columns(len(grouped), len(values[panel_keys[-1]]) if panel_keys else 1)

    fits_across = sum(len(label) + 2 for _, label in ticks) * columns <= _LETTERS_ACROSS
    is_plain_list = len(grouped) == len(names) == 1 and chosen.get("x") != x
    rows = len(ticks) * math.ceil(len(grouped) / columns) * max(1, len(names) / 3)
    fits_down = rows <= (_MOST_SEEDS_IN_ROWS if x == "seed" else _MOST_ROWS // charts)
    is_sideways = not scale and fits_down and (is_plain_list or not fits_across)

    # Numbers must stay near their true places. Names and crowds may fill the room between two ticks.
    gap, first, last = least_gap(ticks), ticks[0][0], ticks[-1][0]
    room = 0.8 * gap if crowded else min(0.2 * gap, 0.07 * (last - first)) if scale else 0.6 * gap
    margin = max(0.55 * gap, 0 if is_sideways else 0.03 * (last - first))
    axis, panels = Axis(key_in_words(x, authors), ticks, (first - margin, last + margin)), []
    for _, inside in sorted(grouped.items()):
        marks = []
        for (name, value), crowd in _grouped(inside, lambda one: (one.swept.get(colour, ""), one.swept[x])).items():
            for number, point in enumerate(crowd):
                share = (names.index(name) + 0.1 + 0.8 * (number + 0.5) / len(crowd)) / len(names)
                marks.append(mark_of(point, places[value] + room * (share - 0.5), names.index(name), quantity))
        marks.sort(key=lambda mark: (mark.series, mark.place))
        panels.append(Panel(axis, MEASURES[quantity], marks, _title(inside[0], panel_keys, authors)))

    glossary = _glossary(panel_keys, authors) if _is_terse(panel_keys) else ""
    clusters = "”, “".join(key_in_words(key, authors) for key in crowded)
    notes = [f"In the headings, {glossary}."] if glossary else []
    notes += [f"Marks in a cluster differ in “{clusters}”."] if crowded else []
    fixed = [key for key in values if len(values[key]) == 1 and key not in (x, colour, *panel_keys)]
    return Chart(
        caption=f"The {MEASURES[quantity].label}",
        panels=panels,
        series=[
            Layer(value_in_words(colour, name, authors), "line" if scale and not crowded else "marks") for name in names
        ],
        legend=key_in_words(colour, authors) if colour else "",
        is_sideways=is_sideways,
        columns=columns,
        title="; ".join(_title(points[0], [key], authors) for key in fixed),
        note=" ".join([INTERVALS, *notes]),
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


def _columns(panels: int, values_of_the_last_key: int) -> int:
    """If it can, that key has a column for each value, so that the panels can be read down as well as across."""
    if values_of_the_last_key < panels <= 9 * values_of_the_last_key and values_of_the_last_key <= 4:
        return 4 if values_of_the_last_key == 2 and panels > 8 else values_of_the_last_key
    return min(panels, 2 if panels == 4 else 3 if panels <= 15 else 4)


def _is_terse(keys: Sequence[str]) -> bool:
    return len(keys) > 2


def _title(point: Summary, keys: Sequence[str], authors: Container[str]) -> str:
    values = {key: value_in_words(key, point.swept[key], authors) for key in keys}
    if _is_terse(keys):
        return "; ".join(f"{_short(key).removeprefix('deck.')}: {values[key]}" for key in keys)
    return "\n".join(f"{key_in_words(key, authors)}: {values[key]}" for key in keys)


def _glossary(keys: Sequence[str], authors: Container[str]) -> str:
    names = {_short(key).removeprefix("deck."): key_in_words(key, authors) for key in keys}
    return "; ".join(f"“{name}” is {words}" for name, words in names.items() if name.replace("_", " ") not in words)
