from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct

from oial_dist.config import NamedRules
from oial_dist.games import Variant
from oial_dist.games.playing import score_span
from oial_dist.present.charts import Axis, Chart, Mark, Measure, Panel, Plot
from oial_dist.present.document import Document
from oial_dist.series import Evidence, Sampled, Series, Tally
from oial_dist.studies.point_study import PointStudy


@dataclass(frozen=True)
class Loss(Tally):
    total: int  # A whole number, so that the sum does not depend on how the games are cut into shards.


@dataclass(frozen=True)
class Staked(Series, kind="staked"):
    """A study that counts scores needs no series of its own, and takes `Sampled`."""

    variant: Variant
    seed: int
    power: int

    columns: ClassVar = {"total": "uint64"}

    @classmethod
    def play_together(cls, together, span, engine):
        scores = {one: score_span(one.variant, one.seed, span, engine).tolist() for one in together}
        return [Loss(one, span, sum(score**one.power for score in scores[one])) for one in together]

    def prepare(self, engine):
        Sampled(self.variant, self.seed).prepare(engine)

    def add_up(self, span, parts):
        return Loss(self, span, sum(part.total for part in parts))

    def encode(self, tally):
        return [tally.total]

    def decode(self, span, row):
        return Loss(self, span, *row)


class StakesPlan(Struct, frozen=True):
    rules: NamedRules
    power: int
    evidence: list[Evidence]


class StakesResult(Struct, frozen=True):
    rules: NamedRules
    games: int
    mean: float
    games_reused: int


class StakesDocument(Document):
    def __init__(self, name, result):
        super().__init__(name, f"{result.games:,} games")
        self._mean = result.mean

    def headline(self):
        return f"a game costs {self._mean:.2f}"

    def plots(self):
        panel = Panel(Axis.of_names("", [self.name]), Measure("cost", reference=0), [Mark(0, self._mean)])
        return {"cost": lambda _choices: Plot(self.name, self.scope, [Chart("What a game costs", [panel])])}


class Stakes(PointStudy[StakesPlan, StakesResult], kind="stakes"):
    @classmethod
    def plan_for(cls, settings, power):
        series = Staked(settings.variant, settings.seed, power)
        return StakesPlan(settings.rules, power, [Evidence(series, settings.games)])

    def answer(self, filled, store):
        (played,) = filled
        games = played.tally.span.size
        return StakesResult(self.rules, games, played.tally.total / games, played.games_reused)

    def document(self):
        return StakesDocument(self.record.name, self.result)
