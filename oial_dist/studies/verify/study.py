"""A verification as a run. What was verified is not in the store, so an audit checks its record and no more."""

import os
import shlex
from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from oial_dist.base.record import COLOUR_TAG
from oial_dist.games import Variant, parse_variant
from oial_dist.studies.request import Request
from oial_dist.studies.session import Session
from oial_dist.studies.study import Launch, Study, Tracked
from oial_dist.studies.verify.asking import Examiner
from oial_dist.studies.verify.document import VerifyDocument
from oial_dist.studies.verify.numbers import VerifyPlan, VerifyResult

_COLOURS = {"pass": "#277c43", "fail": "#c82d4c", "inconclusive": "#de7921"}


class VerifyStudy(Study[VerifyPlan, VerifyResult], kind="verify"):
    _check: Callable[[Session], VerifyResult]

    @classmethod
    def ask(cls, request: Request) -> Launch:
        examiner = Examiner(request)
        check = examiner.check()
        plan, settings = examiner.plan(check), examiner.settings
        words = [*check.words, *(plan.rules.words if plan.rules else []), f"seed={settings.seed}"]
        # No primary config, since the rules are spelt out. Other presets are among the suspects.
        folder = None if request.config_dir is None else os.fspath(request.config_dir)
        spelt_out = replace(request.spelt_out(words, **check.arguments), config_dir=folder)
        claimed = "a fair shuffle" if plan.method == "decks" else plan.label
        name = f"verify {plan.implementation} as {claimed}" if plan.rules else "verify engines"
        study = cls.new(name, spelt_out, settings.resolved, plan)
        study._check = check.make
        return Launch(study, replace(spelt_out, overrides=[*request.without("seed").overrides, words[-1]]), settings)

    def compute(self, session: Session) -> VerifyResult:
        plan = self.plan
        return structs.replace(
            self._check(session), implementation=plan.implementation, rules=plan.rules, seed=plan.seed
        )

    @property
    def variants(self) -> list[Variant]:
        return [parse_variant(self.record.config["rules"])]

    @property
    def has_passed(self) -> bool:
        return self.result.verdict == "pass"

    def document(self) -> VerifyDocument:
        return VerifyDocument(self.plan, self.result)

    def tracked_plan(self) -> Tracked:
        plan = self.plan
        # A chart's axis can be a param, but not a tag. It would take a bare version of 1.10 for the number 1.1.
        params = {"method": plan.method, "verified": plan.implementation, "seed": plan.seed}
        tags = {"implementation": plan.implementation_name, "implementation_version": plan.implementation_version}
        return Tracked(params | (plan.rules.params if plan.rules else {}), tags)

    def tracked_result(self) -> Tracked:
        result, verdict = self.result, self.result.verdict
        measured = {name: getattr(result, name) for name in ("games", "mismatch_rate", "distance", "p_value")}
        tags = {"verdict": verdict, "plays_like": shlex.join(result.plays_like or []), COLOUR_TAG: _COLOURS[verdict]}
        return Tracked(tags=tags, metrics=measured | {"passed": self.has_passed})
