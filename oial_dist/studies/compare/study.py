"""Playing variants on the same deals, each alone and in pairs."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from msgspec import structs

from oial_dist import config
from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError
from oial_dist.base.record import Snapshot
from oial_dist.config.saved import is_comparison, read_comparison
from oial_dist.present.finding import Finding, with_ends
from oial_dist.sampling.filling import Wanted, engines_of
from oial_dist.sampling.looks import Foresight, Looks, counts_up_to
from oial_dist.sampling.pricing import Priced, Stored, price_games
from oial_dist.series import Counts, Series
from oial_dist.studies.compare import numbers, sequential, wording
from oial_dist.studies.compare.document import CompareDocument
from oial_dist.studies.compare.numbers import ComparePlan, CompareResult, Entrant
from oial_dist.studies.request import Request
from oial_dist.studies.staged_study import StagedStudy, quantity_for
from oial_dist.studies.study import Launch, Tracked
from oial_dist.studies.variant_arguments import as_argument, variant_words

MAX_VARIANTS = 64
_FIRST_LOOK, _LOOKS_A_DOUBLING = 16, 4
_NAMED_IN_FULL = 4
_LONGEST_KEY = 80


class CompareStudy(StagedStudy[ComparePlan, CompareResult], kind="compare"):
    provenance = (*StagedStudy.provenance, "verdict")

    @classmethod
    def ask(cls, request: Request) -> Launch:
        if len(variants := request.arguments["variants"]) == 1 and is_comparison(variants[0]):
            return cls.ask(_as_saved(request, Path(variants[0]).expanduser()))
        if not 2 <= len(variants) <= MAX_VARIANTS:
            raise InputError(
                f"a comparison takes from 2 to {MAX_VARIANTS} variants, and was given {len(variants):,}. "
                "Name them before any KEY=VALUE, as in `oial compare classic far_first`."
            )
        if "rules" in map(config.key_of, request.overrides):
            raise InputError(
                "rules=: a comparison names its variants without it, as in `oial compare classic far_first`."
            )
        first = request.load("rules", variant_words(variants[0]))
        if (settings := first.points[0].settings).until:
            raise InputError("until: a comparison has no stop rules but until.margin, as in until.margin=2%.")
        if (on := request.arguments.get("on")) and not settings.margin:
            raise InputError(f"{argument('on', on)}: it says when to stop, so give until.margin too, such as 2%.")
        # `seed=random` is drawn once for all.
        request = replace(request, overrides=[*request.without("seed").overrides, f"seed={settings.seed}"])
        loaded = [first, *(request.load("rules", variant_words(one)) for one in variants[1:])]
        points = [one.points[0].settings for one in loaded]
        study = cls.of(request, points)
        for one in study.wanted():
            one.series.choose_engine(settings.engine)
        typed = [
            one if isinstance(one, str) else as_argument(its.rules) for one, its in zip(variants, points, strict=True)
        ]
        request = replace(request, arguments={**request.arguments, "variants": typed})
        return Launch(study, request, settings, [one.files for one in loaded])

    @classmethod
    def of(cls, request: Request, points: Sequence[config.Settings]) -> Self:
        entrants, has_wins = dict[str, Entrant](), all(point.target is not None for point in points)
        # Functions of one name are numbered, since their digests would tell a reader nothing.
        fields = [one.variant.flat_fields() | {"game": one.variant.game.partition("@")[0]} for one in points]
        names = config.apart([one.label for one in points], fields, math.inf)
        for point, name in zip(points, names.names, strict=True):
            label, copies = name, 1
            while label in entrants:
                copies += 1
                label = f"{name} ({copies})"
            entrants[label] = Entrant(label, point.rules, point.target if has_wins else None)
        (labels, shared), first = config.apart(list(entrants)), points[0]
        on = quantity_for(points, request.arguments.get("on"))
        games, margin = min(point.cap if first.margin else point.games for point in points), first.margin
        plan = ComparePlan(
            [*entrants.values()], games, first.seed, bool(request.arguments.get("all_pairs")), [], margin, on
        )
        words = [f"games={games}", f"seed={first.seed}", *([f"until.margin={margin}"] if margin else [])]
        words += [f"target={first.target}"] if any(point.target != point.variant.win for point in points) else []
        resolved = {key: value for key, value in first.resolved.items() if key not in ("rules", "target", "until")}
        resolved |= {"games": games, "variants": plan.variants, "all_pairs": plan.all_pairs}
        resolved |= {"until": {"margin": margin}, "on": on} if margin else {}
        named = labels if len(labels) <= _NAMED_IN_FULL else [labels[0], f"{len(labels) - 1} others"]
        spelt_out = request.spelt_out(words, variants=[as_argument(point.rules) for point in points])
        return cls.new(" vs ".join(named) + (shared and f": {shared}"), spelt_out, resolved, plan.with_evidence())

    def wanted(self) -> list[Wanted]:
        """With each variant's target and label, so that its odds can be followed."""
        plan = self.plan
        wanted = {series: Wanted(series, plan.games, self.engine) for series in plan.series_of(plan.pairs())}
        names = config.apart([one.label for one in plan.variants]).names
        for one, name in reversed(list(zip(plan.variants, names, strict=True))):
            wanted[plan.alone(one)] = replace(wanted[plan.alone(one)], target=one.target, name=name)
        return list(wanted.values())

    def counts(self) -> list[int]:
        return counts_up_to(self.plan.games, _FIRST_LOOK, _LOOKS_A_DOUBLING) if self.plan.margin else [self.plan.games]

    def shown(self, stage: Snapshot, wanted: Sequence[Wanted], ended_games: int) -> Snapshot:
        return stage.for_each_of(len({one.series for one in wanted}))

    def decide(self, looks: Looks) -> CompareResult:
        wanted = {one.series: one for one in self.wanted()}

        def look(games: int, series: Sequence[Series]) -> dict[Series, Counts]:
            return dict(zip(series, looks.at(games, [wanted[one] for one in series]), strict=True))

        if self.plan.margin:
            result = sequential.answer(self.plan, looks.counts, look)
        else:
            result = numbers.answer(self.plan, look(self.plan.games, list(wanted)))
        if self.plan.variants[0].target is None:
            result = structs.replace(result, comparisons=[pair.without_wins() for pair in result.comparisons])
        reused, engine = min(looks.games_reused), engines_of(looks.last.values())
        return structs.replace(result, verdict=wording.summary(result), games_reused=reused, engine=engine)

    def price(self, stored: Stored) -> Priced:
        plan, stop = self.plan, ""
        if plan.margin:
            priced, result = self.foresee(stored)
            forecasts = [one._replace(precision=None) for one in priced.forecasts]  # That is for a fixed count.
            priced, stop = (
                priced._replace(forecasts=forecasts, is_foreseen=bool(result.decided)),
                wording.foreseen_stop(result, plan),
            )
        else:
            priced = price_games(self.wanted(), stored)
        shows = sequential.least_difference(
            plan, {one.tally.series: one.tally for one in Foresight(stored)(self.wanted())}
        )
        return priced._replace(
            games=max(one.games for one in priced.forecasts),
            games_stored=min(one.games_stored for one in priced.forecasts),
            counted=" for each variant",
            shows=shows,
            facts={"stop": stop, "difference": wording.least_difference(shows, plan)},
        )

    def findings(self) -> list[Finding]:
        result, run_id = self.result, self.record.run_id
        found = (
            one.finding(run_id, one.label, result.seed, one.games or result.games, one.rules) for one in result.variants
        )
        return [structs.replace(one, is_sequential=bool(result.margin)) for one in found]

    def document(self) -> CompareDocument:
        return CompareDocument(self.record.name, self.findings(), self.result)

    def _keys(self) -> dict[str, str]:
        """A distinct name for each label, in the characters that MLflow allows in a key."""
        labels = [entrant.label for entrant in self.plan.variants]
        plain = [re.sub(r"\W+", "_", label, flags=re.ASCII).strip("_").lower()[:_LONGEST_KEY] for label in labels]
        return {
            label: key if key and plain.count(key) == 1 else f"{number}-{key or 'variant'}"
            for number, (label, key) in enumerate(zip(labels, plain, strict=True), 1)
        }

    def tracked_plan(self) -> Tracked:
        plan, keys = self.plan, self._keys()
        params: dict[str, object] = {"seed": plan.seed, "games": plan.games, "all_pairs": plan.all_pairs}
        params |= {"until.margin": plan.margin, "on": plan.margin and plan.on}
        for one in plan.variants:
            fields = " ".join(f"{name}={value}" for name, value in one.rules.variant.recorded_fields().items())
            params |= {f"rules.{keys[one.label]}": fields, f"target.{keys[one.label]}": one.target}
        return Tracked(params, {f"series.{keys[one.label]}": plan.alone(one).key for one in plan.variants})

    def tracked_result(self) -> Tracked:
        """No metric's key holds a name, so that one column or chart serves all comparisons."""
        result, keys, (pair, *others) = self.result, self._keys(), self.result.comparisons
        tags = {"engine": result.engine} | {f"checksum.{keys[side.label]}": side.checksum for side in result.variants}
        tags |= {
            f"verdict.{keys[one.second]} vs {keys[one.first]}": wording.verdict(result, one) for one in (pair, *others)
        }
        places = {label: place for place, label in enumerate(keys, 1)}
        groups = {
            f"variant {places[one.name]}": one.numbers() | {"undecided": one.undecided or None}
            for one in self.findings()
        }
        groups |= {f"variant {places[one.second]} vs {places[one.first]}": one.numbers() for one in (pair, *others)}
        metrics = {f"{group}/{name}": value for group, its in groups.items() for name, value in its.items()}
        pair = result.clearest
        sides = zip(("first", "second"), result.sides(pair), strict=True)
        metrics |= {f"one_in_{place}": 1 / side.win_rate if side.wins else None for place, side in sides}
        metrics |= with_ends("win_ratio", pair.win_ratio, pair.win_ratio_interval)
        metrics |= {"mean_difference": pair.mean_difference, "p_value": pair.p_corrected if others else pair.p_value}
        metrics |= {"games": result.games, "games_reused": result.games_reused, "decided": result.decided}
        return Tracked(tags=tags, metrics=metrics)


def _as_saved(request: Request, path: Path) -> Request:
    """The request's own keys and arguments win over the file's."""
    if request.without("rules").overrides != list(request.overrides):
        raise InputError("rules: a saved comparison has its own. Name the variants in its place to change them.")
    keys, arguments = read_comparison(path)
    saved = [config.override(key, value) for key, value in keys.items()]
    given = {name: value for name, value in request.arguments.items() if value and name != "variants"}
    return replace(request, overrides=[*saved, *request.overrides], arguments=arguments | given)
