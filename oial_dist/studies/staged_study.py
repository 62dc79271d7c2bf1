"""A study of several variants, which may decide as it goes. One procedure serves new, stored and foreseen games."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from msgspec import structs

from oial_dist.base.arguments import argument
from oial_dist.base.errors import CheckError, InputError
from oial_dist.base.record import Snapshot
from oial_dist.config import Settings
from oial_dist.games import Variant
from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.looks import Foresight, Looks
from oial_dist.sampling.pricing import Priced, Stored, price_games
from oial_dist.series import Counts, Series
from oial_dist.stats.sequential import mean_limits, rate_limits
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.run.numbers import Estimate, estimate
from oial_dist.studies.session import Session
from oial_dist.studies.study import Plan, Result, Study

Quantity = Literal["wins", "mean"]

_SECONDS_AHEAD = 0.3  # Of one core. A stage costs about as much in waiting and writing.


class StagedStudy(Study[Plan, Result]):
    """Its plan has `evidence` once it has ended."""

    @abstractmethod
    def wanted(self) -> list[Wanted]:
        """All that it may play, each up to its cap."""

    @abstractmethod
    def counts(self) -> list[int]:
        """Those at which it looks."""

    @abstractmethod
    def decide(self, looks: Looks) -> Result:
        """It must depend on nothing but the plan and the tallies."""

    @property
    def variants(self) -> Sequence[Variant]:
        return [variant for one in self.wanted() for variant in one.series.variants]

    def shown(self, stage: Snapshot, wanted: Sequence[Wanted], ended_games: int) -> Snapshot:
        """The progress of a stage. `ended_games` are those of the series that go no further."""
        done, total = stage.games_done + ended_games, stage.games_total + ended_games
        return replace(stage, games_done=done, games_total=total, wins=None)

    def compute(self, session: Session) -> Result:
        def fill(wanted: list[Wanted]) -> list[Filled]:
            going = {one.series for one in wanted}
            ended = sum(one.tally.span.size for series, one in looks.last.items() if series not in going)
            return session.showing(lambda stage: self.shown(stage, wanted, ended)).fill(wanted)

        functions = {code for one in self.wanted() for code in one.series.functions}
        while True:
            compiled = [code.may_be_compiled for code in functions]
            result = self.decide(looks := Looks(fill, self.counts(), _SECONDS_AHEAD))
            # If a function was found to be wrongly compiled, earlier stages may have decided on wrong scores.
            if compiled == [code.may_be_compiled for code in functions]:
                self.rest_on(looks.last.values())
                return result

    def audit(self, audit: RunAudit) -> None:
        audit.examine(self.evidence, lambda _parts: self._decide_again(audit))

    def _decide_again(self, audit: RunAudit) -> None:
        """From the tallies of every series at every look, up to where it ended."""
        counts = sorted({*self.counts(), *(one.games for one in self.wanted())})
        at_hand = audit.beginnings({one.series: [n for n in counts if n <= one.games] for one in self.evidence})

        def fill(wanted: list[Wanted]) -> list[Filled]:
            for one in wanted:
                if (one.series, one.games) not in at_hand:
                    raise CheckError(f"Series {one.series.key} was ended before its games had decided anything.")
            return [Filled(at_hand[one.series, one.games]) for one in wanted]

        if at_hand:
            audit.compare(self.decide(Looks(fill, self.counts())), self.result, ignoring=self.provenance)

    def foresee(self, stored: Stored) -> tuple[Priced, Result]:
        """The price of the games that it is likely to need, and what would come of them."""
        asked: dict[Series, int] = {}
        foresight = Foresight(stored)

        def fill(wanted: list[Wanted]) -> list[Filled]:
            asked.update((one.series, one.games) for one in wanted)
            return foresight(wanted)

        result = self.decide(Looks(fill, self.counts()))
        return price_games([replace(one, games=asked[one.series]) for one in self.wanted()], stored), result


def quantity_for(points: Sequence[Settings], asked: object) -> Quantity:
    """What is to decide between these: by default their wins, if all have any."""
    if asked == "wins" or (asked is None and all(point.target is not None for point in points)):
        for point in points:
            point.require_target(argument("on", "wins"))
        return "wins"
    if asked not in ("mean", None):
        raise InputError(f"{argument('on', asked)}: choose from wins, mean.")
    kinds = {(point.variant.unit, point.variant.higher_is_better): point for point in reversed(points)}
    if len(kinds) > 1:
        *_, other, one = (
            f"{point.label} counts {unit}, of which {'more' if more else 'fewer'} are better"
            for (unit, more), point in kinds.items()
        )
        raise InputError(f"mean scores cannot decide here, since {one}, and {other}.")
    return "mean"


def estimate_at_any_stop(tally: Counts, target: int | None, tail: float) -> Estimate:
    """Its intervals hold wherever play is stopped, and each of their ends is wrong with a chance of at most `tail`."""
    found, (variant,) = estimate(tally, target), tally.series.variants
    wins = rate_limits(found.wins, tally.span.size, found.undecided, tail)
    return structs.replace(
        found, win_interval=wins, mean_interval=mean_limits(found.histogram, variant.scores, found.undecided, tail)
    )
