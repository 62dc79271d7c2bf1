"""How a reader checks a run, with nothing but this page and oial-dist."""

from collections.abc import Iterator
from datetime import UTC, datetime

from oial_dist.history.citing import names_own_files, version_of
from oial_dist.history.report import words
from oial_dist.history.report.chapters import Chapter
from oial_dist.history.report.figures import Figures
from oial_dist.present.pages.markup import Content, tag
from oial_dist.present.tables import Table

_MOST_CHECKSUMS_LISTED = 5


def how_to_check(chapter: Chapter, figures: Figures) -> Content:
    facts = tag("dl", ([tag("dt", label), tag("dd", fact)] for label, fact in _facts(chapter)))
    points, rows = {one.run_id: one for one in chapter.points}, []
    for found in chapter.findings if _has_table(chapter) else ():
        rows.append({"point": found.name, "checksum": found.checksum or ""})
        if point := points.get(found.run_id):
            rows[-1] |= {"command": point.command, "run": point.run_id}
            rows[-1]["audit"] = words.audit(chapter.audits[point.run_id])
    table = rows and figures.detail(
        Table.of("How to check each setting alone" if points else "Checksums", rows, rows[0])
    )
    return [tag("p", _steps(chapter)), facts, table or None]


def _has_table(chapter: Chapter) -> bool:
    return bool(chapter.points or chapter.findings[_MOST_CHECKSUMS_LISTED:])


def _steps(chapter: Chapter) -> Iterator[Content]:
    record, variants = chapter.record, [*chapter.study.variants_with_code]
    yield f"Install oial-dist {version_of(record).partition('+')[0]} on any computer, and run the command below. "
    if any(found.checksum for found in chapter.findings):
        yield ["It plays the very same games. Then ", tag("code", "oial export --output runs.csv")]
        yield " lists the checksums, which must equal these. "
    code = [one.function.code.file for one in variants if one.function and one.function.code.file in record.command]
    if names_own_files(record):
        yield "The command names files of its author's, which are not on this page."
        yield " Each setting's own command needs no presets." if chapter.points else ""
    elif code:
        yield f"The rules are the author's code in {' and '.join(dict.fromkeys(code))}, so ask for that. "
        packing = tag("code", f"oial export {record.run_id} --format store -o FOLDER")
        yield ["The author can pack it with ", packing, "."]
    else:
        yield "You need no file of ours."


def _facts(chapter: Chapter) -> Iterator[tuple[str, Content]]:
    record, own = chapter.record, [] if _has_table(chapter) else chapter.findings
    yield "Command", tag("code", record.command)
    for found in own:
        whose = f" for {found.name}" if len(own) > 1 else ""
        yield "Checksum", [tag("code", found.checksum), whose] if found.checksum else "None, since no game was played."
    yield "Our audit", words.audit(chapter.audits[record.run_id])
    begun = datetime.fromtimestamp(record.started, UTC)
    yield "Run", f"{record.run_id}, begun on {begun.day} {begun:%B %Y at %H:%M} UTC with oial-dist {version_of(record)}"
