"""What a paper must say of a run, so that its readers can find it, trust it and repeat it."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence

from oial_dist.base.errors import join
from oial_dist.base.record import RunRecord
from oial_dist.history.selection import findings_in
from oial_dist.present import text
from oial_dist.present.finding import Finding, Summary, names_apart
from oial_dist.present.pages.markup import fit_to_show
from oial_dist.studies.registry import study_of

CITATION = (
    "The oial-dist project. oial-dist: the odds of the solitaire Once In A Lifetime and its variations. Version {}."
)

_MOST_TOLD = 5
# Presets, programs, tables and decks. The code of a game is kept, and a run's own rules are spelt out in its command.
_OWN_FILES = re.compile(r" --(config-dir|program|histogram|decks)\b|\.ya?ml\b")


def names_own_files(record: RunRecord) -> bool:
    """Whether its command needs files that no store keeps."""
    return bool(_OWN_FILES.search(record.command))


def version_of(record: RunRecord) -> str:
    return str(record.environment.get("code_version", "unknown"))


def origin(records: Sequence[RunRecord]) -> str:
    """Their ids, checksums and versions. Points go under their sweep."""
    rows: dict[str, list[Summary]] = {}
    for record in records:
        run_id = record.parent_id if record.parent_id and records[_MOST_TOLD:] else record.run_id
        rows.setdefault(run_id, []).extend(study_of(record).summaries() if record.result else [])
    runs = "; ".join(f"{run_id}, {_checksums(its)}" for run_id, its in rows.items())
    versions = " and ".join(sorted(set(map(version_of, records))))
    return f"{text.plural(len(rows), 'Run')} {runs}; oial-dist {versions}."


def _checksums(rows: Sequence[Summary]) -> str:
    checksums = [row.checksum for row in rows if row.checksum]
    if len(checksums) > _MOST_TOLD:
        joint = hashlib.sha256(" ".join(sorted(checksums)).encode()).hexdigest()[:16]
        return f"joint checksum {joint} of {len(checksums):,} points"
    return f"{text.plural(len(checksums), 'checksum')} {join(checksums, _MOST_TOLD)}" if checksums else "no checksum"


def method(record: RunRecord, points: Sequence[RunRecord]) -> str:
    """A paragraph in plain text, and the citation."""
    record.require_result()
    document, version = study_of(record).document(), version_of(record).partition("+")[0]
    findings = findings_in([record, *points])
    told = [
        *(_played(findings, version) if findings else [f"We used oial-dist {version} for “{record.name}”."]),
        *_intervals(findings, any((one.result or {}).get("stopped_at") is not None for one in (record, *points))),
        document.method(),
        f"The run {record.status.replace('interrupted', 'was interrupted')}." * (record.status != "finished"),
        f"Result: {document.brief() if findings and not findings[1:] else document.headline().rstrip('.')}.",
        f"The command “{record.command}” reproduces it.",
        origin([record]),
    ]
    return f"{fit_to_show(' '.join(filter(None, told)))}\n\n{fit_to_show(CITATION.format(version))}\n"


def _played(findings: Sequence[Finding], version: str) -> Iterator[str]:
    first, tool = findings[0], f"oial-dist {version}"
    if first.is_exact:
        yield f"We found the exact odds with {tool}, over every possible deal."
    else:
        games = text.counted(sum(one.games for one in findings), "guided game" if first.is_guided else "game")
        seeds = list(map(str, sorted({one.seed or 0 for one in findings})))
        yield f"We played {games}{f' under {len(findings):,} settings' * (len(findings) > 1)} with {tool}."
        source = f"{text.plural(len(seeds), 'seed')} {join(seeds, _MOST_TOLD)}"
        yield f"Cards were drawn at random from {source}" + ("." if first.is_guided else ", by the ChaCha8 generator.")
    names = names_apart(findings).names
    yield f"One setting is “{names[0]}”." if findings[1:] else ""
    if first.variant.function:
        yield first.in_words
    else:
        yield first.variant.in_words if first.target == first.variant.win else first.variant.play_in_words
    yield f"In full, these rules are {_spelt(first.variant.flat_fields())}."
    for name, found in zip(names[1:], findings[1:], strict=True) if len(findings) <= _MOST_TOLD else ():
        changes = _spelt(found.variant.changes(first.variant))
        yield changes and f"“{name}” differs in {changes}."
    wins = list(dict.fromkeys(one.win for one in findings if one.has_win))
    if wins[1:]:
        yield f"What we counted as a win differs among the settings: {text.listed(wins, _MOST_TOLD, '; ')}."
    elif wins:
        yield f"We counted {wins[0]} as a win."


def _spelt(fields: Mapping[str, str]) -> str:
    return join([f"{name}={value}" for name, value in fields.items()], len(fields)) if fields else ""


def _intervals(findings: Sequence[Finding], is_stopped: bool) -> Iterator[str]:
    if not findings or findings[0].is_exact:
        return
    if findings[0].is_guided:
        yield "The odds were estimated by splitting (sequential Monte Carlo), which is unbiased."
        yield "Their approximate 95% interval comes from the spread of independent replicates."
    elif any(found.is_sequential for found in findings):
        yield "Play stopped once the question was decided, so the 95% intervals are confidence sequences from betting."
    else:
        yield "Play stopped at a number of wins that was set in advance, which the intervals allow for." * is_stopped
        yield "Intervals are two-sided at 95%: Clopper and Pearson's for win rates, and Gaffke's for mean scores."
    if undecided := sum(found.undecided for found in findings):
        yield f"The search left {text.counted(undecided, 'game')} undecided, and the intervals allow for any outcome."
