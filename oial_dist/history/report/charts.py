"""What charts.js draws: marks that have their places, and the words that tell their values."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from oial_dist.history.report import axes
from oial_dist.history.report.chapters import Answer, Chapter
from oial_dist.history.report.words import with_interval
from oial_dist.present import binning, rounding, text
from oial_dist.stats.intervals import win_interval
from oial_dist.studies.odds_table import OddsRow
from oial_dist.studies.protocol import Sample
from oial_dist.studies.sweep import SweepStudy, layout
from oial_dist.studies.verify.numbers import OfProgram, OfTable

_MOST_ROWS = 40
_MOST_LADDERS = 6
_ODDS = "Odds of a win (log scale)"
_INTERVALS = "The line through a mark is its 95% interval, which may be too short to see."


class Mark(Struct, frozen=True, rename="camel", omit_defaults=True):
    at: float
    worth: float
    low: float
    high: float
    words: list[str]
    series: int = 0
    is_bound: bool = False
    breadth: float = 0  # Of a bar.


class Panel(Struct, frozen=True):
    title: str
    marks: list[Mark]


class Chart(Struct, frozen=True):
    caption: str
    form: Literal["marks", "lines", "rows"]
    along: axes.Axis
    value: axes.Axis
    panels: list[Panel]
    series: Sequence[str] = ()  # For the legend.
    note: str = ""
    columns: int = 1  # Of panels, where there is room.


def of_chapter(chapter: Chapter) -> Iterator[Chart]:
    answers, study = chapter.answers, chapter.study
    if isinstance(study, SweepStudy):
        rows = {point.run_id: row for point, row in zip(study.result.points, study.view.odds_rows(), strict=True)}
        yield from (_of_sweep(laid, rows) for laid in layout.lay_out(study.result.points))
    elif answers:
        if len(answers) == 1 and isinstance(sample := answers[0].found, Sample) and sample.histogram:
            yield _histogram(sample)
        ladders = list(_ladders(answers[:_MOST_LADDERS]))
        yield from of_all(answers) if len(answers) > 1 or not ladders else ()
        yield from ladders
    elif study.record.kind == "verify" and isinstance(found := study.result, OfProgram | OfTable) and found.scores:
        yield _fit(found)


def of_all(answers: Sequence[Answer]) -> Iterator[Chart]:
    """A row for each, if that can be taken in."""
    rows = sorted(filter(_can_be_drawn, (answer.row for answer in answers)), key=lambda row: -row.win_rate)
    if 0 < len(rows) <= _MOST_ROWS:
        names, along = axes.of_names("", [row.name for row in rows])
        scale, value = axes.of_odds(_ODDS, (end for row in rows for end in row.win_interval))
        marks = [_of_row(row, names.place(place), scale) for place, row in enumerate(rows)]
        yield Chart("The odds of a win", "rows", along, value, [Panel("", marks)], note=_key(rows))


def _can_be_drawn(row: OddsRow) -> bool:
    return row.reliable and not row.impossible and row.win_interval[1] > 0


def _key(rows: Sequence[OddsRow]) -> str:
    notes = {
        _INTERVALS: True,
        "A hollow mark is a bound, since no win was seen.": any(
            _can_be_drawn(row) and not row.win_rate for row in rows
        ),
        "Impossible wins and unreliable estimates have no mark.": not all(map(_can_be_drawn, rows)),
    }
    return " ".join(note for note in notes if notes[note])


def _mark(at: float, rate: float, ends: Sequence[float], scale: axes.Scale, words: list[str], series: int = 0) -> Mark:
    low, high = map(scale.place, ends)
    return Mark(at, scale.place(rate or ends[1]), low, high, words, series, is_bound=not rate)


def _of_row(row: OddsRow, at: float, scale: axes.Scale, series: int = 0) -> Mark:
    return _mark(at, row.win_rate, row.win_interval, scale, [row.name, with_interval(*row.odds())], series)


def _of_sweep(laid: layout.Chart, rows: Mapping[str, OddsRow]) -> Chart:
    own = [rows[mark.point.run_id] for panel in laid.panels for marks in panel.series.values() for mark in marks]
    scale, value = axes.of_odds(_ODDS, (end for row in own if _can_be_drawn(row) for end in row.win_interval))
    places, panels = axes.Scale(*laid.extent), []
    for panel in laid.panels:
        marks = [
            _of_row(rows[point.run_id], places.place(place), scale, laid.series.index(name))
            for name, series in panel.series.items()
            for place, point in series
            if _can_be_drawn(rows[point.run_id])
        ]
        panels.append(Panel(panel.title.replace("\n", "; "), marks))
    return Chart(
        caption="The odds of a win" + (f" ({laid.title})" if laid.title else ""),
        form="rows" if laid.is_sideways else "lines" if laid.is_joined else "marks",
        along=places.axis(laid.axis[:1].upper() + laid.axis[1:], laid.ticks),
        value=value,
        panels=panels,
        series=[f"{laid.legend}: {name}" for name in laid.series if laid.legend],
        note=f"{_key(own)} {laid.note}",
        columns=laid.columns,
    )


def _breadth(bars: int) -> float:
    return round(0.8 / max(bars, 6), 4)


def _histogram(sample: Sample) -> Chart:
    variant, histogram, total = sample.variant, sample.histogram, sum(sample.histogram.values()) + sample.undecided
    bins, wins = binning.table_rows(histogram, variant, sample.target), variant.winning_scores(sample.target)
    counts = [binning.games_in(histogram, scores) for scores in bins]
    ends = [
        (count / total,) * 2 if sample.seed is None else win_interval(count, total, undecided=sample.undecided)
        for count in counts
    ]
    names, along = axes.of_names(f"Score ({variant.unit})", list(map(binning.name_of, bins)))
    scale, value = axes.of_shares("Share of games", max(high for _, high in ends))
    marks = []
    for place, (scores, count, (low, high)) in enumerate(zip(bins, counts, ends, strict=True)):
        name = (
            text.score_in_words(variant, scores[0]) if len(scores) == 1 else f"{binning.name_of(scores)} {variant.unit}"
        )
        words = [name, with_interval(*rounding.chance(count / total, (low, high)))]
        words += [] if sample.seed is None else [text.counted(count, "game")]
        worths = scale.place(count / total), scale.place(low), scale.place(high)
        marks.append(Mark(names.place(place), *worths, words, int(scores[0] not in wins), breadth=_breadth(len(bins))))
    note = "" if sample.seed is None else "The line on a bar is its 95% interval."
    note += "" if len(set(map(len, bins))) == 1 else " Some bars gather more scores than others."
    return Chart("How the games end", "marks", along, value, [Panel("", marks)], ["won", "lost"], note)


def _ladders(answers: Sequence[Answer]) -> Iterator[Chart]:
    """A chart for each thing that scores count."""
    for unit in dict.fromkeys(answer.variant.unit for answer in answers):
        alike = [answer for answer in answers if answer.variant.unit == unit]
        rungs = [(series, rung) for series, one in enumerate(alike) for rung in one.ladder() if rung.or_better]
        if len(scores := sorted({rung.score for _, rung in rungs})) < 2:
            continue
        names, along = axes.of_names(f"Score ({unit})", list(map(str, scores)))
        scale, value = axes.of_odds("Odds (log scale)", (end for _, rung in rungs for end in rung.or_better_interval))
        marks = []
        for series, rung in rungs:
            score, rate, ends = rung.score, rung.or_better, rung.or_better_interval
            words = [text.win_in_words(alike[series].variant, score), with_interval(*rounding.chance(rate, ends))]
            words += [alike[series].row.name] if len(answers) > 1 else []
            marks.append(_mark(names.place(scores.index(score)), rate, ends, scale, words, series))
        marks.sort(key=lambda mark: (mark.series, mark.at))
        legend = [answer.row.name for answer in alike if len(answers) > 1]
        note = "" if alike[0].row.seed is None else _INTERVALS
        yield Chart("The odds of each score or a better one", "lines", along, value, [Panel("", marks)], legend, note)


def _fit(found: OfProgram | OfTable) -> Chart:
    rows, total = found.scores, sum(row.observed for row in found.scores)
    labels = [f"{row.low}+" if row.high is None else binning.name_of(range(row.low, row.high + 1)) for row in rows]
    names, along = axes.of_names("Score", labels)
    scale, value = axes.of_shares("Share of games", max(max(row.observed, row.expected) for row in rows) / total)
    marks = []
    for place, row in enumerate(rows):
        words = [f"Score {labels[place]}", f"{row.observed:,.0f} found, {text.figure(row.expected)} expected"]
        marks.append(
            Mark(names.place(place), scale.place(row.observed / total), 0, 0, words, breadth=_breadth(len(rows)))
        )
        marks.append(Mark(names.place(place), scale.place(row.expected / total), 0, 0, words, series=1))
    return Chart("The scores that were checked", "marks", along, value, [Panel("", marks)], ["found", "by the rules"])
