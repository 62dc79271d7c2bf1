"""Past runs as tables for a paper."""

from collections.abc import Sequence

from msgspec.structs import replace

from oial_dist.base.record import RunRecord
from oial_dist.present import text
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.studies.odds_table import ranked_table, score_table
from oial_dist.studies.registry import study_of


def tables_of(records: Sequence[RunRecord]) -> list[RoundedTable]:
    """Runs of one variant each are ranked in one table. Others have their own, and a sweep's stands for its points."""
    finished = {record.run_id: record for record in records if record.result}
    views = [study_of(record).view for record in finished.values() if record.parent_id not in finished]
    single = [view for view in views if len(view.odds_rows()) == 1]
    if len(single) < 2:
        return [table for view in views for table in view.rounded_tables()]
    others = (table for view in views if len(view.odds_rows()) != 1 for table in view.rounded_tables())
    return [across_runs([view.record for view in single]), *others]


def across_runs(records: Sequence[RunRecord]) -> RoundedTable:
    """All the odds that some runs have found. What was asked for twice has one row."""
    views = [study_of(record).view for record in records if record.result]
    rows = [replace(row, names={}) for view in views for row in view.odds_rows()]
    distinct = list({(row.name, row.seed, row.games, row.win_rate, row.mean): row for row in rows}.values())
    seeds = {row.seed for row in distinct} - {None}
    scope = [text.counted(len(distinct), "result"), *(f"seed {seed}" for seed in seeds if len(seeds) == 1)]
    return ranked_table(f"The odds of a win: {', '.join(scope)}", distinct)


def score_tables(records: Sequence[RunRecord]) -> list[RoundedTable]:
    tables = []
    for study in (study_of(record) for record in records if record.result):
        for row, sample in zip(study.view.odds_rows(), study.samples(), strict=False):
            variant, histogram, target, *_ = sample
            tables.append(score_table(row.name, variant, histogram, target, sample.undecided, sample.seed is None))
    return tables
