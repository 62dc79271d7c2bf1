"""A comparison: variants on the same deals, and whether they differ."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from msgspec import structs

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.base.record import Snapshot
from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.progress import Progress
from oial_dist.series import Series
from oial_dist.store import Store
from oial_dist.studies.compare import numbers, wording
from oial_dist.studies.compare.numbers import Entrant, Request, Result
from oial_dist.studies.compare.view import CompareView
from oial_dist.studies.protocol import Sample, SeriesStudy
from oial_dist.studies.runner import Conducted, conduct
from oial_dist.studies.session import Session

MAX_VARIANTS = 64
_NAMED_IN_FULL = 4
_BEFORE_A_FIELD = re.compile(r"\s+(?=[\w.]+=)")


def compare(
    variants: Sequence[config.Rules],
    all_pairs: bool,
    overrides: Sequence[str],
    config_dir: config.ConfigDir,
    show_progress: bool = True,
) -> Conducted:
    study, settings = load_comparison(variants, all_pairs, overrides, config_dir)
    # A record's command leaves out the words that say where and how the games are played.
    again = shlex.join([*shlex.split(study.record.command), *settings.place_words])
    return conduct(study, settings, again, show_progress)


def load_comparison(
    variants: Sequence[config.Rules], all_pairs: bool, overrides: Sequence[str], config_dir: config.ConfigDir
) -> tuple["CompareStudy", config.Settings]:
    points = _load(variants, overrides, config_dir)
    study = CompareStudy.of(points, all_pairs)
    for one in study.evidence:
        one.series.choose_engine(points[0].engine)
    return study, points[0]


class CompareStudy(SeriesStudy[Request, Result], kind="compare"):
    view_type = CompareView
    provenance = (*SeriesStudy.provenance, "verdict")

    @classmethod
    def of(cls, points: Sequence[config.Settings], all_pairs: bool) -> Self:
        entrants: dict[str, Entrant] = {}
        for point in points:
            label, copies = point.label, 1
            while label in entrants:
                copies += 1
                label = f"{point.label} ({copies})"
            entrants[label] = Entrant(label, point.rules, point.target)
        first, games, labels = points[0], min(point.games for point in points), list(entrants)
        request = Request(list(entrants.values()), games, first.seed, all_pairs).with_evidence()
        flags = ["--all-pairs"] if all_pairs else []
        words = [*map(_as_argument, points), *flags, f"games={games}", f"seed={first.seed}"]
        if any(point.target != point.variant.win for point in points):
            words.append(f"target={first.target}")
        resolved = {key: value for key, value in first.resolved.items() if key not in ("rules", "target", "until")}
        resolved |= {"games": games, "variants": request.variants, "all_pairs": all_pairs}
        named = labels if len(labels) <= _NAMED_IN_FULL else [labels[0], f"{len(labels) - 1} others"]
        return cls.new(" vs ".join(named), shlex.join(["oial", "compare", *words]), resolved, request)

    def wanted(self) -> list[Wanted]:
        """With each variant's target and label, so that its odds can be followed."""
        entrants: dict[Series, Entrant] = {self.request.alone(one): one for one in reversed(self.request.variants)}
        return [
            replace(one, target=entrant.target, name=entrant.label) if (entrant := entrants.get(one.series)) else one
            for one in super().wanted()
        ]

    def compute(self, session: Session) -> Result:
        return super().compute(replace(session, progress=_PerVariant(session.progress, len(self.evidence))))

    def answer(self, filled: Sequence[Filled], store: Store) -> Result:
        result = numbers.answer(self.request, {one.tally.series: one.tally for one in filled})
        engines = ",".join(sorted({name for one in filled for name in one.engine.split(",")}))
        reused = min(one.games_reused for one in filled)
        return structs.replace(result, verdict=wording.summary(result), games_reused=reused, engine=engines)

    def samples(self) -> list[Sample]:
        return [side.sample(side.rules.variant, self.result.seed) for side in self.result.variants]


class _PerVariant(Progress):
    """Progress in games of each variant, as they were asked for, and not summed over histograms and joint tables."""

    def __init__(self, display: Progress, series: int) -> None:
        self._display, self._series = display, series

    def update(self, snapshot: Snapshot) -> None:
        speed = snapshot.games_per_second and snapshot.games_per_second / self._series
        done, total = snapshot.games_done // self._series, snapshot.games_total // self._series
        self._display.update(replace(snapshot, games_done=done, games_total=total, games_per_second=speed, wins=None))

    def clear(self) -> None:
        self._display.clear()


def _load(variants: Sequence[config.Rules], shared: Sequence[str], folder: config.ConfigDir) -> list[config.Settings]:
    if not 2 <= len(variants) <= MAX_VARIANTS:
        raise InputError(
            f"a comparison takes from 2 to {MAX_VARIANTS} variants, and was given {len(variants):,}. "
            "Name them before any KEY=VALUE, as in `oial compare classic far_first`."
        )
    if "rules" in config.keys_of(shared):
        raise InputError("rules=: a comparison names its variants without it, as in `oial compare classic far_first`.")
    first = config.load([*shared, *_variant_words(variants[0])], folder, "rules")
    if first.until:
        raise InputError("until: a comparison has no stop rules, since its tests need a count fixed in advance.")
    # `seed=random` is drawn once for all.
    shared = [*shared, f"seed={first.seed}"]
    return [first, *(config.load([*shared, *_variant_words(one)], folder, "rules") for one in variants[1:])]


def _variant_words(rules: config.Rules) -> list[str]:
    """A preset or a file may be followed by fields of its own, as in `classic deck.ranks=8`."""
    if not isinstance(rules, str) or os.path.lexists(rules):
        return config.rules_words(rules)
    preset, *fields = _BEFORE_A_FIELD.split(rules.strip())
    return [*config.rules_words(preset), *(f"rules.{field.removeprefix('rules.')}" for field in fields)]


def _as_argument(settings: config.Settings) -> str:
    """The argument that gives these rules on any machine."""
    words = [word.removeprefix("rules.") for word in settings.rules.words if not _BEFORE_A_FIELD.search(word)]
    preset = words.pop(0).removeprefix("rules=") if words and words[0].startswith("rules=") else "classic"
    if preset.startswith("'") and settings.variant.function:  # An argument takes a file's name with no quotes.
        preset = settings.variant.function.origin
    return " ".join([preset, *words])
