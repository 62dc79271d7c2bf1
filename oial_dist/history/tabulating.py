"""Past runs as tables for a paper."""

from collections.abc import Sequence

from oial_dist.base.record import RunRecord
from oial_dist.present import text
from oial_dist.present.finding import Summary, as_points
from oial_dist.present.finding_tables import ranked_table, score_table, shared_keys
from oial_dist.present.tables import Table
from oial_dist.studies.registry import study_of


def tables_of(records: Sequence[RunRecord]) -> list[Table]:
    """Runs with one variant's odds are ranked together. Others have their own, and a sweep's stands for its points."""
    finished = {record.run_id: record for record in records if record.result}
    studies = {
        study: study.findings()
        for study in (study_of(one) for one in finished.values() if one.parent_id not in finished)
    }
    single = {study: rows[0] for study, rows in studies.items() if len(rows) == 1 and rows[0].has_win}
    others = (study for study in studies if study not in single or len(single) < 2)
    points = as_points(list(single.values()))
    ranked = [across_runs(points, shared_keys(points))] if len(single) > 1 else []
    return ranked + [table for study in others for table in study.document().tables_for("paper")]


def across_runs(rows: Sequence[Summary], keys: Sequence[str] = ()) -> Table:
    """What was asked for twice has one row."""
    distinct = list({(row.name, row.seed, row.games, row.win_rate, row.mean): row for row in rows}.values())
    seeds = {row.seed for row in distinct} - {None}
    scope = [text.counted(len(distinct), "result"), *(f"seed {seed}" for seed in seeds if len(seeds) == 1)]
    return ranked_table(f"The odds of a win: {', '.join(scope)}", distinct, keys)


def score_tables(records: Sequence[RunRecord]) -> list[Table]:
    findings = (found for record in records if record.result for found in study_of(record).findings())
    return [score_table(found) for found in findings if not found.is_guided]
