"""The parts of a report, in their order."""

from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.resources import files

from oial_dist.base.version import VERSION
from oial_dist.history.report import words
from oial_dist.history.report.best_games import best_games
from oial_dist.history.report.chapters import Chapter
from oial_dist.history.report.checking import how_to_check
from oial_dist.history.report.choices import choices
from oial_dist.history.report.figures import Figures
from oial_dist.history.report.ranking import in_words, ranking, surest_of_each
from oial_dist.present import pages
from oial_dist.present.charts import Chart
from oial_dist.present.finding import Summary, each_result_once
from oial_dist.present.finding_charts import ladder_charts, odds_chart
from oial_dist.present.pages.markup import Content, Markup, tag
from oial_dist.present.plot_choices import AUTOMATIC
from oial_dist.store import Store

_HERE = files(__package__)
_PARTS = ("report.css", "lifetime.js", "calculator.js", "stepper.js", "tables.js", "charts.js", "main.js")
_HEADINGS = {"ranking": "All the odds, ranked", "calculator": "The odds of a lifetime", "best-game": "A best game"}
_MOST_ALARMS = 10
_MOST_ROWS_DRAWN = 40
_MOST_LADDERS = 6
_NO_SCRIPT = "The charts, the calculator and the best game need JavaScript. Save this page, and open it in a browser."
_KEY = (
    "A 95% interval is worked out so that it holds the true value 19 times in 20. A seed is a number that fixes all "
    "the shuffles, and a checksum stands for the scores of all the games. An audit checks the stored files, works out "
    "the numbers anew, and plays some or all of the games again."
)


def assemble(store: Store, chapters: Sequence[Chapter], lead: Chapter, title: str | None) -> bytes:
    title, figures = title or words.heading(lead), Figures()
    offered, games = choices(store, [lead, *chapters]), best_games([lead, *chapters])
    tools = {"calculator": _own("calculator.html") if offered else None}
    tools |= {"best-game": _own("stepper.html") if games else None}
    answer = _answer(lead), tag("noscript", tag("p.notice", _NO_SCRIPT))
    if list(chapters) == [lead]:
        numbers = _section("The numbers", _numbers(lead, figures), "numbers")
        checking = _section("How to check it", how_to_check(lead, figures), lead.record.run_id)
        main = [_notices(lead), answer, numbers, *(_section(_HEADINGS[at], tools[at], at) for at in tools), checking]
    else:
        shared = {at: part for at, part in ({"ranking": _ranking(chapters, figures)} | tools).items() if part}
        main = [_alarms(chapters), answer, _contents(chapters, list(shared))]
        main += [_section(_HEADINGS[at], part, at) for at, part in shared.items()]
        main += [_chapter(chapter, figures, "ranking" in shared) for chapter in chapters]
    latest = datetime.fromtimestamp(max(one.record.ended or one.record.started for one in chapters), UTC)
    header = tag("header", tag("h1", title), tag("p.muted", f"Results up to {latest.day} {latest:%B %Y}"))
    footer = tag("footer.muted", tag("p", _KEY), tag("p", f"Written by oial-dist {VERSION}."))
    data = {"choices": offered, "games": games, "charts": figures.charts, "rows": figures.rows}
    return pages.assemble(title, data, [_HERE / part for part in _PARTS], [header, tag("main", main), footer])


def _own(name: str) -> Markup:
    return Markup((_HERE / name).read_text("utf-8"))


def _section(heading: str, content: Content, anchor: str) -> Content:
    return tag("section.panel", tag("h2", heading), content, id=anchor) if content else None


def _link(chapter: Chapter) -> Markup:
    return tag("a", words.title(chapter), href=f"#{chapter.record.run_id}")


def _notices(chapter: Chapter) -> Content:
    return [tag(f"p.notice.{level}", told) for level, told in words.notices(chapter)]


def _alarms(chapters: Sequence[Chapter]) -> Content:
    """A failure anywhere is told before the answer."""
    failed = [chapter for chapter in chapters if words.failures(chapter)]
    links = [tag("li", _link(chapter), f": {words.failures(chapter)}") for chapter in failed[:_MOST_ALARMS]]
    links += [tag("li", "The contents mark the others.")] if failed[_MOST_ALARMS:] else []
    heading = tag("b", f"Something failed in {len(failed):,} of these {len(chapters):,} runs.")
    return tag("div.notice.fail", heading, tag("ul", links)) if failed else None


def _answer(chapter: Chapter) -> Markup:
    figure, (first, *others) = words.key_figure(chapter), [*words.sentences(chapter), *words.the_game(chapter)]
    levels = "".join(f".{level}" for level, _ in words.notices(chapter))
    stands_out = tag(f"p.key-figure{levels}", figure) if figure else None
    return tag("section.panel", stands_out, tag("p.lead", first), (tag("p", one) for one in others), id="answer")


def _contents(chapters: Sequence[Chapter], anchors: Sequence[str]) -> Markup:
    def entry(chapter: Chapter) -> Markup:
        failures = words.failures(chapter)
        return tag(
            "li", _link(chapter), tag("b.fail", failures) if failures else tag("span.muted", words.brief(chapter))
        )

    links = tag("p.buttons", (tag("a", _HEADINGS[anchor], href=f"#{anchor}") for anchor in anchors))
    return tag("nav.panel", tag("h2", "Contents"), links, tag("ol", map(entry, chapters)))


def _ranking(chapters: Sequence[Chapter], figures: Figures) -> Content:
    """Numbers that failed their audit would look like any others here."""
    with_odds = [chapter for chapter in chapters if chapter.has_odds]
    if len(sound := [chapter for chapter in with_odds if not chapter.audited("fail")]) < 2:
        return None
    rows = surest_of_each([found for chapter in sound for found in chapter.findings if found.has_win])
    table = figures.table(ranking("The surest result for each set of rules", rows).without("seed"))
    # Beside odds too long to sample, all others would lie on one spot.
    drawn = map(figures.chart, _rows_chart([found for found in rows if not found.is_guided]))
    return [table, tag("p.muted", "Runs that failed their audit are left out.") if sound != with_odds else None, *drawn]


def _chapter(chapter: Chapter, figures: Figures, is_ranked_above: bool) -> Content:
    told = [_notices(chapter), *(tag("p", sentence) for sentence in words.sentences(chapter))]
    numbers = _numbers(chapter, figures, is_ranked_above)
    parts = [told, numbers, tag("h3", "How to check it"), how_to_check(chapter, figures)]
    return _section(words.title(chapter), parts, chapter.record.run_id)


def _numbers(chapter: Chapter, figures: Figures, is_ranked_above: bool = False) -> Content:
    if not (document := chapter.document):
        return None
    tables, own = document.tables_for("paper"), [] if chapter.points else chapter.findings
    plots = [] if document.is_one_number else [plot(AUTOMATIC) for plot in document.plots().values()]
    charts = [chart for plot in plots for chart in plot.charts]
    charts = [*(_rows_chart(own) if own[1:] else ()), *charts, *ladder_charts(own[:_MOST_LADDERS])]
    if chapter.points and chapter.findings:
        ranked = ranking("The settings, ranked", each_result_once(chapter.findings))
        first = [figures.folded(ranked) if is_ranked_above else figures.table(ranked)]
        first.append(figures.folded(tables[0].but(caption="The same by their fields, with wins and mean scores")))
        first += [tag("p", sentence) for sentence in document.sentences()]
    else:
        first = [*map(figures.table, tables[:1]), *([figures.detail(in_words(own))] if own[1:] else [])]
    return [*first, *map(figures.chart, charts), *map(figures.detail, tables[1:])]


def _rows_chart(findings: Sequence[Summary]) -> list[Chart]:
    """A row for each, if that can be taken in."""
    rows = [found for found in findings if found.has_win and found.reliable and not found.impossible]
    return [odds_chart(rows)] if 0 < len(rows) <= _MOST_ROWS_DRAWN else []
