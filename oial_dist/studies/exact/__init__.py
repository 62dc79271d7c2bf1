"""An exact count: every deal of a small deck, or a game's own law."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from oial_dist import config
from oial_dist.base.errors import InputError, RunError
from oial_dist.base.safe_text import without_credentials
from oial_dist.games import Variant
from oial_dist.sampling.filling import Filled
from oial_dist.sampling.laws import deals_by_score, why_uncountable
from oial_dist.series import Evidence, Exhaustive, typical_speed
from oial_dist.store import Store
from oial_dist.studies.exact.numbers import Request, Result
from oial_dist.studies.exact.view import ExactView
from oial_dist.studies.protocol import Sample, SeriesStudy
from oial_dist.studies.runner import Conducted, conduct


def count(overrides: Sequence[str], config_dir: config.ConfigDir = None, show_progress: bool = True) -> Conducted:
    config.refuse_unused(overrides, "an exact count, which covers every deal", *config.RULES, "target", "workers")
    settings, evidence = replace(config.load(overrides, config_dir), until=config.Until()), []
    if not settings.variant.law():
        if reason := why_uncountable(settings.variant):
            raise InputError(reason)
        series = Exhaustive(settings.variant)
        evidence = [Evidence(series, series.size)]
        settings = settings.for_work(series.size / typical_speed([series], settings.engine))
    resolved = {key: value for key, value in settings.resolved.items() if key not in ("games", "seed", "until")}
    command = shlex.join(["oial", "exact", *settings.rules.words, *settings.win_words])
    request = Request(settings.rules, settings.label, settings.target, evidence)
    again = shlex.join(["oial", "exact", *config.folder_words(config_dir), *map(without_credentials, overrides)])
    study = ExactStudy.new(f"exact {settings.label}", command, resolved, request)
    return conduct(study, settings, again, show_progress)


class ExactStudy(SeriesStudy[Request, Result], kind="exact"):
    view_type = ExactView

    @property
    def variants(self) -> list[Variant]:
        return [self.request.rules.variant]

    def answer(self, filled: Sequence[Filled], store: Store) -> Result:
        variant, target = self.request.rules.variant, self.request.target
        law = deals_by_score(filled[0].tally) if filled else variant.law() or {}
        if undecided := variant.split(law)[1]:
            raise RunError(
                f"{self.request.label}: the search leaves {undecided:,} of the deals undecided, so there is no exact "
                "count. `oial run` gives intervals that allow for them."
            )
        deals, wins = sum(law.values()), variant.count_wins(law, target)
        mean = Fraction(sum(score * count for score, count in law.items()), deals)
        return Result(
            rules=self.request.rules,
            deals=deals,
            histogram=law,
            fractions={score: str(Fraction(count, deals)) for score, count in law.items()},
            target=target,
            wins=wins,
            win_rate=wins / deals,
            win_fraction=str(Fraction(wins, deals)),
            mean=float(mean),
            mean_fraction=str(mean),
            checksum=filled[0].tally.checksum_text if filled else None,
            engine=filled[0].engine if filled else None,
        )

    def samples(self) -> list[Sample]:
        found = self.result
        return [Sample(found.rules.variant, found.histogram, found.target, (found.win_rate, found.win_rate))]
