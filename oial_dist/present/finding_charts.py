"""Findings as charts: their odds or means, their games by score, and the chance of each score or a better one."""

from collections.abc import Iterator, Sequence

from oial_dist.base.quantities import amount
from oial_dist.present import binning, rounding, text
from oial_dist.present.charts import INTERVALS, Axis, Chart, Layer, Mark, Measure, Panel
from oial_dist.present.finding import Finding, Summary, down_to_the_worst_seen, names_apart

MEASURES = {"odds": Measure("chance of a win", "odds"), "mean": Measure("mean score")}

_MOST_BARS = 40


def mark_of(found: Summary, place: float, series: int = 0, quantity: str = "odds") -> Mark:
    shown = found.mean_score() if quantity == "mean" else found.odds()
    mark = Mark(place, None, None, series, (found.name, str(shown)), shown.value, "unknown")
    if quantity == "mean":
        is_known = found.mean is not None
        return mark._replace(value=found.mean, interval=found.mean_interval, kind="estimate") if is_known else mark
    if found.is_estimated:
        return mark._replace(value=found.win_rate, interval=found.win_interval, kind="estimate")
    if found.impossible or not found.reliable:
        return mark._replace(kind="impossible" if found.impossible else "unknown")
    return mark._replace(value=found.win_interval[1], caption=shown.interval, kind="at most")


def odds_chart(findings: Sequence[Summary]) -> Chart:
    """A row for each, the best first."""
    rows = sorted(findings, key=lambda found: -found.win_rate)
    return rows_chart("The odds of a win", rows)


def rows_chart(caption: str, rows: Sequence[Summary], quantity: str = "odds") -> Chart:
    (names, shared), marks = names_apart(rows), [mark_of(row, at, 0, quantity) for at, row in enumerate(rows)]
    panel = Panel(Axis.of_names("", names), MEASURES[quantity], marks)
    return Chart(caption, [panel], is_sideways=True, title=shared, note=INTERVALS)


def share_panels(axis: Axis, marks: Sequence[Mark], per: str = "") -> list[Panel]:
    """A linear one for the shape, and a logarithmic one for the rare scores."""
    linear = Panel(axis, Measure(f"share of games{per}", "share"), marks)
    return [linear, Panel(axis, Measure(f"share{per or ' of games'}, on a log scale", "odds"), marks)]


def histogram_chart(findings: Sequence[Finding]) -> Chart:
    """Bars for one finding, with its wins picked out, or a line for each of several."""
    first, binnings = findings[0], [binning.score_bins(one.histogram, one.variant, one.target) for one in findings]
    marks = [
        _bin_mark(
            found, scores, number if findings[1:] else int(scores[0] in found.variant.winning_scores(found.target))
        )
        for number, (found, bins) in enumerate(zip(findings, binnings, strict=True))
        for scores in bins
    ]
    label = f"score, in {' or '.join(dict.fromkeys(found.variant.unit for found in findings))}"
    start, stop = min(bins[0].start for bins in binnings) - 0.9, max(bins[-1].stop for bins in binnings) - 0.1
    is_binned = any(len(scores) > 1 for bins in binnings for scores in bins)
    linear, logarithmic = share_panels(Axis.of_numbers(label, start, stop), marks, " per score" * is_binned)
    if is_binned:  # A long tail is left to the log scale.
        stop = max(binning.without_long_tail(bins).stop for bins in binnings)
        shown = [mark for mark in marks if mark.place < stop]
        linear = linear._replace(axis=Axis.of_numbers(label, start, stop - 0.5), marks=shown)
    names, shared = names_apart(findings)
    if findings[1:]:
        series = [Layer(f"{name}: {one.key_figure().value}", "line") for name, one in zip(names, findings, strict=True)]
    else:
        series = [Layer("", "bars"), Layer(f"a win: {first.win}" if first.wins else "", "bars")]
    note = "The shares are exact." if first.is_exact else "Upright lines are 95% intervals."
    return Chart("How the games end", [linear, logarithmic], series, shared, columns=2, note=note)


def _bin_mark(found: Finding, scores: range, series: int) -> Mark:
    """Its height is the share for each of its scores, so that bins of any widths can stand side by side."""
    games, variant, size = binning.games_in(found.histogram, scores), found.variant, len(scores)
    share, (low, high) = games / found.games, found.interval_of(games)
    name = amount(binning.name_of(scores), variant.unit)
    words = [name, str(rounding.share(share, (low, high))), *([] if found.is_exact else [text.counted(games, "game")])]
    interval = (low / size, high / size) if games and not found.is_exact else None
    return Mark((scores[0] + scores[-1]) / 2, share / size, interval, series, words, width=size - 0.18)


def ladder_charts(findings: Sequence[Finding]) -> Iterator[Chart]:
    """One for each thing that scores count."""
    for unit in dict.fromkeys(found.variant.unit for found in findings):
        alike = [found for found in findings if found.variant.unit == unit]
        ladders = [[one for one in down_to_the_worst_seen(it.ladder(it.target)) if one.or_better] for it in alike]
        if len(scores := sorted({chance.score for ladder in ladders for chance in ladder})) < 2:
            continue
        marks = []
        for series, (found, ladder) in enumerate(zip(alike, ladders, strict=True)):
            for chance in sorted(ladder, key=lambda one: one.score):
                rate, ends = chance.or_better, chance.or_better_interval
                words = [text.win_in_words(found.variant, chance.score), str(rounding.chance(rate, ends))]
                marks.append(
                    Mark(scores.index(chance.score), rate, ends, series, words + [found.name] * bool(findings[1:]))
                )
        panel = Panel(Axis.of_names(f"score, in {unit}", list(map(str, scores))), Measure("chance", "odds"), marks)
        (names, shared), note = names_apart(alike), "" if alike[0].is_exact else INTERVALS
        named = [Layer(name if findings[1:] else "", "line") for name in names]
        yield Chart("The odds of each score or a better one", [panel], named, shared, note=note)


def bar_chart(label: str, marks: Sequence[Mark]) -> Chart:
    """A row for each of a few shares, under the first of its words."""
    shown, bars = marks[:_MOST_BARS], [Layer("", "bars")] * 2
    note = f"The first {_MOST_BARS} of {len(marks):,} are shown." if marks[_MOST_BARS:] else ""
    panel = Panel(Axis.of_names("", [mark.words[0] for mark in shown]), Measure(label, "share"), shown)
    return Chart(label, [panel], bars, is_sideways=True, note=note)
