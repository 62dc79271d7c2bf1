"""A benchmark as a table for each suite."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from statistics import median

from msgspec import Struct
from msgspec.structs import asdict

from oial_dist.present import text
from oial_dist.present.document import Document, Fact, Sheets
from oial_dist.present.tables import Table, as_columns


class Median(Struct, frozen=True):
    """Of a measurement's rounds, with their range."""

    suite: str
    name: str
    unit: str
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, suite: str, name: str, unit: str, rounds: Sequence[float]) -> "Median":
        return cls(suite, name, unit, median(rounds), min(rounds), max(rounds))


class BenchDocument(Document):
    def __init__(self, label: str, hardware: Mapping[str, str], figures: Sequence[Median]) -> None:
        super().__init__(f"bench of {label}", "{cpu}, {cores} cores, {vector_bits}-bit vectors".format_map(hardware))
        self._figures = figures

    def headline(self) -> str:
        first = self._figures[0]
        return f"{first.name}: {_amount(first.value, first.unit)} {first.unit}".rstrip()

    def sentences(self) -> list[str]:
        return [f"This run measured the program itself. Its first figure: {self.headline()}."]

    def facts(self) -> list[Fact]:
        return [Fact("first figure", self.headline(), only="paper")]

    def tables(self) -> Iterator[Table]:
        for suite, figures in groupby(self._figures, lambda figure: figure.suite):
            rows = []
            for one in figures:
                value, low, high = (_amount(amount, one.unit) for amount in (one.value, one.low, one.high))
                ends = f"{low} to {high}" if low != high else ""
                rows.append({suite: one.name, "median": value, "unit": one.unit, "range": ends})
            yield Table.of(self.title, rows, (suite, "unit", "range"))

    def sheets(self) -> Sheets:
        return {"figures": lambda: as_columns(map(asdict, self._figures))}


def _amount(value: float, unit: str) -> str:
    if unit == "p":
        return "< 1e-300" if value <= 1e-300 else f"{value:.2g}"
    return text.compact(value) if unit in ("games/s", "") else text.figure(value)
