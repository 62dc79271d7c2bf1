"""Comparisons of variants on the same deals."""

import copy
import os
import re
import shlex
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from oial_dist import config, kernels
from oial_dist.api.options import Options, Rules, option_words, rules_words
from oial_dist.api.results import Result
from oial_dist.api.session import Session
from oial_dist.errors import InputError
from oial_dist.model.record import RunRecord
from oial_dist.model.scoring import resolve_target
from oial_dist.model.secrets import without_credentials
from oial_dist.report import compare as report
from oial_dist.report import compare_tables, compare_words
from oial_dist.runs.comparison import Entrant, Plan, answer
from oial_dist.runs.filling import Wanted, fill
from oial_dist.runs.progress import Progress, Standing

if TYPE_CHECKING:
    from oial_dist.report.figures import Figure

MAX_VARIANTS = 64

_NAMED_IN_FULL = 4
_DECIDING_KEYS = ("rules", "games", "seed", "target")
_BEFORE_A_FIELD = re.compile(r"\s+(?=[\w.]+=)")


class Comparison(Result):
    """Variants on the same deals. Its table has a row for each pair that was compared, and its plot is the forest."""

    @property
    def seed(self) -> int:
        return int(self.record.request["seed"])

    @property
    def games(self) -> int:
        """How many games each variant played."""
        return int(self.record.request["games"])

    @property
    def variants(self) -> dict[str, dict[str, Any]]:
        """Each variant's rules, histogram, odds and mean, by its label."""
        return {variant["label"]: variant for variant in copy.deepcopy(self._result["variants"])}

    @property
    def comparisons(self) -> list[dict[str, Any]]:
        """For each pair, the ratios and differences of `second` to `first`, the test and the verdicts."""
        return list(copy.deepcopy(self._result["comparisons"]))

    @property
    def verdict(self) -> str:
        """The outcome in plain words."""
        return str(self._result["verdict"])

    def plot_histograms(self) -> "Figure":
        """The variants' histograms, one over another."""
        return report.overlay(self._finished())

    def _columns(self) -> Mapping[str, Sequence[Any]]:
        return compare_tables.comparisons(self._result)

    def _figure(self) -> "Figure":
        return report.forest(self._finished())


def compare(*rules: Rules, all_pairs: bool = False, **options: Unpack[Options]) -> Comparison:
    """Play variants on the same deals and hold each against the first, or with `all_pairs` against every other."""
    return execute(rules, all_pairs, options).result


class Executed(NamedTuple):
    result: Comparison
    plots: list[str]  # Where they are.


def execute(rules: Sequence[Rules], all_pairs: bool, options: Options) -> Executed:
    points = _load(rules, options)
    settings = points[0]
    plan = Plan(_entrants(points), min(point.games for point in points), settings.seed, all_pairs)
    wanted = [Wanted(series, plan.games, settings.engine) for series in plan.series()]
    for one in wanted:
        kernels.choose_engine(one.series, one.engine)
    record = _record(plan, points)
    try:
        with Session(settings, options.get("progress", True)) as session:
            session.recorder.begin(record)
            filled = fill(wanted, session.store, session.pool, _PerVariant(session.progress, len(wanted)))
            record.environment["cluster"] = session.pool.describe()
            session.release_workers()
            result = answer(record.request, [one.tally for one in filled])
            result |= {
                "verdict": compare_words.summary(result),
                "games_reused": min(one.games_reused for one in filled),
                "engine": ",".join(sorted({name for one in filled for name in one.engine.split(",")})),
            }
            session.recorder.finish(record, result)
            plots = [session.recorder.artifact_path(record, name) for name in report.PLOTS]
            return Executed(Comparison(record, session.recorder.mlflow_run_id(record)), plots)
    except KeyboardInterrupt as interrupt:
        again = f"{record.command} {shlex.join(_place_words(options))}".strip()
        interrupt.add_note(f"Interrupted. The games played so far are kept. To go on:\n  {again}")
        raise


class _PerVariant:
    """Progress in games of each variant, as they were asked for, and not summed over histograms and joint tables."""

    def __init__(self, display: Progress, series: int) -> None:
        self._display, self._series = display, series

    def update(self, standing: Standing) -> None:
        speed = standing.games_per_second and standing.games_per_second / self._series
        self._display.update(Standing(standing.games // self._series, standing.total // self._series, speed, None))

    def clear(self) -> None:
        self._display.clear()


def _load(rules: Sequence[Rules], options: Options) -> list[config.Settings]:
    if not 2 <= len(rules) <= MAX_VARIANTS:
        raise InputError(
            f"a comparison takes from 2 to {MAX_VARIANTS} variants, and was given {len(rules):,}. "
            "Name them before any KEY=VALUE, as in `oial compare classic far_first`."
        )
    shared, folder = option_words(options), options.get("config_dir")
    if "rules" in config.keys_of(shared):
        raise InputError("rules=: a comparison names its variants without it, as in `oial compare classic far_first`.")
    first = config.load([*shared, *_variant_words(rules[0])], folder)
    if first.until:
        raise InputError("until: a comparison has no stop rules, since its tests need a count fixed in advance.")
    # `seed=random` is drawn once for all.
    return [first, *(config.load([*shared, f"seed={first.seed}", *_variant_words(one)], folder) for one in rules[1:])]


def _variant_words(rules: Rules) -> list[str]:
    """A preset or a file may be followed by fields of its own, as in `classic deck.ranks=8`."""
    if not isinstance(rules, str) or os.path.lexists(rules):
        return rules_words(rules)
    preset, *fields = _BEFORE_A_FIELD.split(rules.strip())
    return [*rules_words(preset), *(f"rules.{field.removeprefix('rules.')}" for field in fields)]


def _as_argument(settings: config.Settings) -> str:
    """The argument that gives these rules on any machine."""
    words = [word.removeprefix("rules.") for word in settings.rules_words if not _BEFORE_A_FIELD.search(word)]
    preset = words.pop(0).removeprefix("rules=") if words and words[0].startswith("rules=") else "classic"
    return " ".join([preset, *words])


def _place_words(options: Options) -> list[str]:
    """The words that say where and how the games are played, which a record's command leaves out."""
    folder = ["--config-dir", str(options["config_dir"])] if options.get("config_dir") else []
    words = [word for word in option_words(options) if not word.lstrip("+~").startswith(_DECIDING_KEYS)]
    return [*folder, *map(without_credentials, words)]


def _entrants(points: Sequence[config.Settings]) -> tuple[Entrant, ...]:
    entrants: dict[str, Entrant] = {}
    for point in points:
        label, copies = point.label, 1
        while label in entrants:
            copies += 1
            label = f"{point.label} ({copies})"
        entrants[label] = Entrant(label, point.name, point.variant, point.target)
    return tuple(entrants.values())


def _record(plan: Plan, points: Sequence[config.Settings]) -> RunRecord:
    labels = [entrant.label for entrant in plan.entrants]
    named = labels if len(labels) <= _NAMED_IN_FULL else [labels[0], f"{len(labels) - 1} others"]
    words = [*map(_as_argument, points), *["--all-pairs"] * plan.all_pairs, f"games={plan.games}", f"seed={plan.seed}"]
    if any(point.target != resolve_target(point.variant, None) for point in points):
        words.append(f"target={points[0].target}")
    request = plan.to_request()
    resolved = {key: value for key, value in points[0].resolved.items() if key not in ("rules", "target", "until")}
    resolved |= {"games": plan.games, "variants": request["variants"], "all_pairs": plan.all_pairs}
    return RunRecord("compare", " vs ".join(named), shlex.join(["oial", "compare", *words]), resolved, request)
