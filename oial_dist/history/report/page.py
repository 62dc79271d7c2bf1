"""The order of a report's parts, and their HTML."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from importlib.resources import files

from oial_dist import pages
from oial_dist.history.report import charts, words
from oial_dist.history.report.best_games import best_games
from oial_dist.history.report.chapters import Chapter
from oial_dist.history.report.choices import choices
from oial_dist.history.tabulating import across_runs
from oial_dist.pages.markup import Content, Markup, tag
from oial_dist.render import text
from oial_dist.render.rounded_tables import RoundedTable
from oial_dist.store import Store
from oial_dist.version import VERSION

_HERE = files(__package__)
_PARTS = ("report.css", "lifetime.js", "calculator.js", "stepper.js", "tables.js", "charts.js", "main.js")
_ROWS_A_PAGE = 100
_MOST_ALARMS = 10
_LONGEST_UNBROKEN = 28
_FILTER = Markup('<input type="search" placeholder="Filter the rows" aria-label="Filter the rows" class="scripted">')
_NO_SCRIPT = "The charts, the calculator and the best game need JavaScript. Save this page, and open it in a browser."
_KEY = (
    "A 95% interval is worked out so that it holds the true value 19 times in 20. The command plays the same games "
    "again, and the checksum sums up all their scores, so both can be checked. An audit checks the stored files, works "
    "out the numbers anew, and plays some or all of the games again."
)


class Page:
    def __init__(self, store: Store, chapters: Sequence[Chapter], title: str | None) -> None:
        self._chapters, self._title = chapters, title or "The odds of Once In A Lifetime"
        self._choices = choices(store, chapters)
        self._games = best_games(chapters)
        self._charts: list[charts.Chart] = []
        self._rows: list[list[list[str]]] = []

    def assemble(self) -> bytes:
        body = list(self._body())  # This gathers the charts and the rows.
        data = {"choices": self._choices, "games": self._games, "charts": self._charts, "rows": self._rows}
        return pages.assemble(self._title, data, [_HERE / part for part in _PARTS], body)

    def _body(self) -> Iterator[Content]:
        chapters = self._chapters
        lead = next((chapter for chapter in chapters if chapter.record.result), chapters[0])
        tools = [("calculator", self._choices), ("stepper", self._games)]
        scripted = [Markup((_HERE / f"{name}.html").read_text("utf-8")) for name, data in tools if data]
        latest = datetime.fromtimestamp(max(one.record.ended or one.record.started for one in chapters), UTC)
        yield tag("header", tag("h1", self._title), tag("p.muted", f"Results up to {latest.day} {latest:%B %Y}"))
        opening = [self._alarms(), self._answer(lead), tag("noscript", tag("p.notice", _NO_SCRIPT))]
        if len(chapters) == 1:
            checking = tag("section.panel", tag("h2", "How to check it"), self._provenance(lead))
            numbers = lead.record.result and tag("section.panel", tag("h2", "The numbers"), self._numbers(lead))
            yield tag("main", opening, numbers or None, scripted, checking)
        else:
            overview = self._overview()
            yield tag("main", opening, self._contents(bool(overview)), overview, scripted, map(self._chapter, chapters))
        yield tag("footer.muted", tag("p", _KEY), tag("p", f"Written by oial-dist {VERSION}."))

    def _alarms(self) -> Content:
        """A failure anywhere is told before the answer."""
        told = [(chapter, notice) for chapter in self._chapters for notice in words.notices(chapter)]
        if len(self._chapters) == 1:
            return [_notice(notice) for _, notice in told]
        failed = list(dict.fromkeys(chapter for chapter, notice in told if notice.level == "fail"))
        links = [tag("li", _link(chapter), f": {words.trouble(chapter)}") for chapter in failed[:_MOST_ALARMS]]
        more = tag("li", "The contents mark the others.") if failed[_MOST_ALARMS:] else None
        heading = tag("b", f"Something failed in {len(failed):,} of these {len(self._chapters):,} runs.")
        return tag("div.notice.fail", heading, tag("ul", links, more)) if failed else None

    def _answer(self, chapter: Chapter) -> Markup:
        figure, (first, *others) = words.key_figure(chapter), words.sentences(chapter)
        is_failed = any(notice.level == "fail" for notice in words.notices(chapter))
        stands_out = tag("p.key-figure.failed" if is_failed else "p.key-figure", figure) if figure else None
        return tag("section.panel", stands_out, tag("p.lead", first), (tag("p", one) for one in others), id="answer")

    def _contents(self, has_overview: bool) -> Markup:
        parts = [
            ("ranking", "All the odds, ranked", has_overview),
            ("calculator", "The odds of a lifetime", self._choices),
        ]
        parts += [("best-game", "A best game", self._games)]
        links = tag("p.buttons", (tag("a", name, href=f"#{place}") for place, name, is_there in parts if is_there))
        lines = []
        for chapter in self._chapters:
            trouble = words.trouble(chapter)
            brief = chapter.view.brief() if chapter.record.result else chapter.record.status
            lines.append(tag("li", _link(chapter), tag("b.failed", trouble) if trouble else tag("span.muted", brief)))
        return tag("nav.panel", tag("h2", "Contents"), links, tag("ol", lines))

    def _overview(self) -> Content:
        # Numbers that failed their audit would look like any others here.
        sound = [chapter for chapter in self._chapters if chapter.answers and not chapter.audited("fail")]
        if len(sound) < 2:
            return None
        left_out = any(chapter.audited("fail") for chapter in self._chapters)
        note = tag("p.muted", "Runs that failed their audit are left out.") if left_out else None
        table = self._table(across_runs([chapter.record for chapter in sound]))
        drawn = map(self._chart, charts.of_all([answer for chapter in sound for answer in chapter.answers]))
        return tag("section.panel", tag("h2", "All the odds, ranked"), note, table, drawn, id="ranking")

    def _chapter(self, chapter: Chapter) -> Markup:
        opening = [tag("h2", chapter.view.name), map(_notice, words.notices(chapter))]
        told = (tag("p", sentence) for sentence in words.sentences(chapter))
        numbers = self._numbers(chapter) if chapter.record.result else None
        checking = tag("h3", "How to check it"), self._provenance(chapter)
        return tag("section.panel", opening, told, numbers, checking, id=chapter.record.run_id)

    def _numbers(self, chapter: Chapter) -> Content:
        """The main table, the charts, and then the details."""
        main, *others = chapter.view.rounded_tables()
        details = (tag("details", tag("summary", table.caption), self._table(table)) for table in others)
        return [self._table(main), *map(self._chart, charts.of_chapter(chapter)), *details]

    def _provenance(self, chapter: Chapter) -> Content:
        record, answers = chapter.record, chapter.answers
        audit = [
            words.audit(chapter.audits[record.run_id]),
            " To audit it: ",
            tag("code", f"oial audit {record.run_id}"),
        ]
        started = f"{datetime.fromtimestamp(record.started, UTC):%Y-%m-%d %H:%M} UTC"
        version = record.environment.get("code_version", "")
        facts: list[tuple[str, Content]] = [("Command", tag("code", record.command))]
        for answer in answers if not chapter.points else ():
            whose = f" for {answer.row.name}" if len(answers) > 1 else ""
            checksum = answer.found.checksum or getattr(answer.result, "checksum", None)
            facts.append(
                ("Checksum", [tag("code", checksum), whose] if checksum else "None, since a formula gives it.")
            )
        facts += [
            ("Audit", audit),
            ("Run", [tag("code", record.run_id), f", begun {started} with oial-dist {version}"]),
        ]
        listed = tag("dl", ([tag("dt", label), tag("dd", fact)] for label, fact in facts))
        if not chapter.points:
            return listed
        checksums = {answer.run_id: answer.found.checksum or "" for answer in answers}
        rows = [
            [one.name, one.run_id, checksums.get(one.run_id, ""), words.audit(chapter.audits[one.run_id]), one.command]
            for one in chapter.points
        ]
        headings = ["point", "run", "checksum", "audit", "command"]
        table = RoundedTable("The checksum, audit and command of each point", headings, rows, list(range(5)))
        return listed, tag("details", tag("summary", table.caption), self._table(table))

    def _table(self, table: RoundedTable) -> Markup:
        """Numbers and short words stay on one line."""
        kinds = [".prose" if width > _LONGEST_UNBROKEN else "" for width in table.widths()]
        kinds = [kind if at in table.left else ".number" for at, kind in enumerate(kinds)]
        kinds = [".odds" if name == "odds" else kind for name, kind in zip(table.headings, kinds, strict=True)]
        head = tag(
            "tr", (tag(f"th{kind}", name, scope="col") for kind, name in zip(kinds, table.headings, strict=True))
        )
        rows = (
            [tag(f"td{kind}", cell) for kind, cell in zip(kinds, row, strict=True)] for row in table.rows[:_ROWS_A_PAGE]
        )
        grid = tag("table", tag("thead", head), tag("tbody", (tag("tr", row) for row in rows)))
        scrolling = tag("div.scrolling", grid, tabindex=0, role="group", aria_label=table.caption)
        caption, note = tag("figcaption", table.caption), tag("p.muted", table.note) if table.note else None
        if len(table.rows) <= _ROWS_A_PAGE:
            return tag("figure", caption, scrolling, note)
        self._rows.append(table.rows)
        place = tag("output.muted", f"The first {_ROWS_A_PAGE} of {text.counted(len(table.rows), 'row')}")
        pager = tag(
            "div.buttons.pager", _FILTER, place, tag("button.scripted", "Previous"), tag("button.scripted", "Next")
        )
        return tag("figure", caption, pager, scrolling, note, data_rows=len(self._rows) - 1)

    def _chart(self, chart: charts.Chart) -> Markup:
        self._charts.append(chart)
        panels = tag("div.panels", (tag("div") for _ in chart.panels))
        parts = tag("figcaption", chart.caption), tag("div.legend"), panels, tag("p.muted", chart.note)
        return tag("figure.scripted", parts, data_chart=len(self._charts) - 1)


def _notice(notice: words.Notice) -> Markup:
    return tag("p.notice.fail" if notice.level == "fail" else "p.notice", notice.words)


def _link(chapter: Chapter) -> Markup:
    return tag("a", chapter.view.name, href=f"#{chapter.record.run_id}")
