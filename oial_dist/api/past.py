"""The functions that read a store."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Unpack

from oial_dist import config
from oial_dist.api.recorded import Result, Whereabouts, result_of
from oial_dist.api.unrecorded import Audit, Odds
from oial_dist.base.arguments import called_from_python
from oial_dist.base.errors import InputError
from oial_dist.base.record import Recorded
from oial_dist.config import Options, Rules, words_of
from oial_dist.config.catalogue import Catalogue
from oial_dist.history import auditing
from oial_dist.history.lifetime import lifetime, parse_habit
from oial_dist.history.publishing import format_for, publish
from oial_dist.history.report.saving import save_report
from oial_dist.history.selection import History
from oial_dist.present.table_choices import Listed, TableChoices
from oial_dist.tracking.given_tags import parse_tags


@called_from_python()
def load_run(run: str, **options: Unpack[Options]) -> Result:
    """One past run, by our id, MLflow's id, or the beginning of either."""
    history, (run_id,) = _find([run], options)
    return _results(history, [history.load(run_id)], options)[0]


@called_from_python()
def list_runs(
    rules: Rules | None = None,
    *,
    kind: str | None = None,
    status: str | None = None,
    name: str | None = None,
    tags: Mapping[str, object] | None = None,
    **options: Unpack[Options],
) -> list[Result]:
    """Past runs, oldest first, as `oial runs` lists them. `rules`, `seed`, `games` and `target` are filters too."""
    words = [*([] if rules is None else ["rules=classic"]), *words_of(rules, options)]
    config.refuse_unused(words, "a list of runs", *config.FILTERS)
    tagged = list(map("=".join, parse_tags(tags).items()))
    history = History(config.load(words, options.get("config_dir")), kind, status, name, tagged)
    return _results(history, history.with_mlflow_ids(history.records()), options)


@called_from_python()
def odds(
    run: Result | Rules | None = None,
    *,
    rules: Rules | None = None,
    per_week: float = 7,
    years: float = 40,
    wins: int = 1,
    **options: Unpack[Options],
) -> Odds:
    """The odds of a lifetime of play, as `oial odds` gives them. `run` is a result, a run's id, or rules."""
    habit, place, run_id = parse_habit(per_week, years, wins), Whereabouts(), None
    if isinstance(run, Result):
        place, run_id = run._place, run.run_id
    elif isinstance(run, str) and _is_id(run, options):
        run_id = run
    elif run is not None:
        if rules is not None:
            raise InputError("rules: the first argument gives the rules already.")
        rules = run
    words, folder = place.under(options)
    return Odds(lifetime(habit, run_id, [*words_of(rules, {}), *words], folder, options.get("progress", True)))


@called_from_python()
def audit(*runs: Result | str, full: bool = False, run_code: bool = False, **options: Unpack[Options]) -> Audit:
    """Check that past runs still hold, as `oial audit` does: those given, or else all. A failure raises nothing."""
    history, run_ids = _find(runs, options, "workers", *(() if runs else config.FILTERS))
    found = auditing.audit(history, run_ids, full, run_code, options.get("progress", True))
    return Audit(list(found), run_ids)


@called_from_python()
def report(
    *runs: Result | str, output: str | os.PathLike[str], title: str | None = None, **options: Unpack[Options]
) -> None:
    """Write runs as one web page, as `oial report` does. The first gives its opening answer."""
    if not runs:
        raise InputError("give the runs to report on, as results or ids. `list_runs` finds them.")
    history, run_ids = _find(runs, options)
    records = list(map(history.store.load_run, dict.fromkeys(run_ids)))
    save_report(history.store, records, os.fspath(output), title, are_named=True)


@called_from_python()
def export(
    *runs: Result | str,
    output: str | os.PathLike[str],
    format: str | None = None,
    histogram: bool = False,
    rows: Listed = None,
    columns: Listed = None,
    caption: str | None = None,
    label: str | None = None,
    **options: Unpack[Options],
) -> None:
    """Write runs to a file, or with `format="store"` to a new folder, as `oial export` does."""
    if not runs or not os.fspath(output):
        raise InputError("give the runs to export, as results or ids, and a path as output.")
    form, choices = format_for(format, os.fspath(output)), TableChoices.of(rows, columns, caption, label)
    history, run_ids = _find(runs, options)
    publish(history, history.records(run_ids), form, os.fspath(output), histogram, choices)


def _is_id(text: str, options: Options) -> bool:
    """A preset may be called `face`."""
    presets = Catalogue(options.get("config_dir")).get_group_options("rules")
    return bool(re.fullmatch(r"r?[0-9a-f]+", text.strip().lower())) and text not in presets


def _find(runs: Sequence[Result | str], options: Options, *used: str) -> tuple[History, list[str]]:
    """The store, which results know themselves, and the runs' whole ids."""
    for run in runs:
        if not isinstance(run, Result | str):
            raise InputError(f"a run is a result or its id, not this {type(run).__name__}. Unpack a list, as in *runs.")
    place = next((run._place for run in runs if isinstance(run, Result)), Whereabouts()).under(options)
    config.refuse_unused(place.words, "these runs", *used)
    history = History(config.load(*place))
    history.require_store()
    return history, [history.store.find_run(run if isinstance(run, str) else run.run_id) for run in runs]


def _results(history: History, runs: Sequence[Recorded], options: Options) -> list[Result]:
    points, place = defaultdict(list), Whereabouts.of(options)
    for point in history.with_mlflow_ids(history.points_of(run.record for run in runs)):
        points[point.record.parent_id].append(point)
    return [result_of(run, place, points[run.record.run_id]) for run in runs]
