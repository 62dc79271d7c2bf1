"""Past runs as tables for a paper. Each says which runs it is from."""

from collections.abc import Sequence

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord
from oial_dist.history.citing import origin
from oial_dist.history.selection import findings_in, without_points
from oial_dist.present import text
from oial_dist.present.finding import Finding, as_points, each_result_once, rules_key
from oial_dist.present.finding_tables import ranked_table, score_table, shared_keys
from oial_dist.present.table_choices import TableChoices, grid
from oial_dist.present.tables import Table
from oial_dist.studies.registry import study_of


def tables_of(records: Sequence[RunRecord], choices: TableChoices, by_score: bool = False) -> list[Table]:
    """A sweep's table stands for its points. With any choice there is one table."""
    finished = [record for record in records if record.result]
    leading = without_points(finished)
    if not any(choices):
        return _by_score(finished) if by_score else _as_they_are(leading, finished)
    if not leading:
        raise InputError("there is no finished run to make a table of.")
    findings = findings_in(finished)
    if by_score:
        tables = _by_score(finished)
        if len(tables) != 1:
            raise InputError(f"{argument('histogram')}: these are {len(tables):,} histograms. Choose one to shape it.")
    elif choices.is_grid and findings:
        return [_citing(grid(findings, choices), leading, findings)]
    elif leading[1:] and findings:
        tables = [_citing(_across_runs(findings), [one for one in leading if study_of(one).summaries()], findings)]
    else:
        tables = _as_they_are(leading, finished)
    return choices.applied_to(tables)


def _as_they_are(records: Sequence[RunRecord], with_points: Sequence[RunRecord]) -> list[Table]:
    """Runs with one variant's odds are ranked together, and others have their own."""
    found = ((record, study_of(record).findings()) for record in records)
    single = {record.run_id: rows[0] for record, rows in found if len(rows) == 1 and rows[0].has_win}
    ranked = [record for record in records if record.run_id in single and len(single) > 1]
    tables = [_citing(_across_runs(list(single.values())), ranked, list(single.values()))] if ranked else []
    for record in (record for record in records if not (ranked and record.run_id in single)):
        its = findings_in(one for one in with_points if record.run_id in (one.run_id, one.parent_id))
        own = study_of(record).document().tables_for("paper")
        tables += [_citing(table, [record], [] if at else its) for at, table in enumerate(own)]
    return tables


def _by_score(records: Sequence[RunRecord]) -> list[Table]:
    findings = ((record, found) for record in records for found in study_of(record).findings())
    return [_citing(score_table(found), [record], [found]) for record, found in findings if not found.is_guided]


def _citing(table: Table, records: Sequence[RunRecord], findings: Sequence[Finding]) -> Table:
    return table.noting(in_words=rules_key(findings), origin=origin(records))


def _across_runs(findings: Sequence[Finding]) -> Table:
    distinct = as_points(each_result_once(findings))
    seeds = {row.seed for row in distinct} - {None}
    scope = [text.counted(len(distinct), "result"), *(f"seed {seed}" for seed in seeds if len(seeds) == 1)]
    return ranked_table(f"The odds of a win: {', '.join(scope)}", distinct, shared_keys(distinct))
