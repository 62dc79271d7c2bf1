"""A benchmark as a table for each suite."""

from itertools import groupby

from msgspec.structs import asdict

from oial_dist.present import terminal, text
from oial_dist.present.documents import Columns, as_columns
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.studies.bench.numbers import Request, Result
from oial_dist.studies.protocol import Artifacts, View


class BenchView(View[Request, Result]):
    def headline(self) -> str:
        first = self.result.figures[0]
        return f"{first.name}: {_amount(first.value, first.unit)} {first.unit}".rstrip()

    def _machine(self) -> str:
        return "{cpu}, {cores} cores, {vector_bits}-bit vectors".format_map(self.result.hardware)

    def show(self) -> None:
        terminal.show_heading(self.request.label, self._machine())
        for number, table in enumerate(self.rounded_tables()):
            if number:
                terminal.console().print()
            terminal.show_rounded(table)

    def rounded_tables(self) -> list[RoundedTable]:
        tables = []
        for suite, readings in groupby(self.result.figures, lambda reading: reading.suite):
            rows = []
            for one in readings:
                value, low, high = (_amount(amount, one.unit) for amount in (one.value, one.low, one.high))
                ends = f"{low} to {high}" if low != high else ""
                rows.append({suite: one.name, "median": value, "unit": one.unit, "range": ends})
            tables.append(RoundedTable.of(f"{self.request.label}: {self._machine()}", rows, (suite, "unit", "range")))
        return tables

    def table(self) -> Columns:
        return as_columns(map(asdict, self.result.figures))

    def facts(self) -> dict[str, str]:
        return {"machine": self._machine(), "first figure": self.headline()}

    def params(self) -> dict[str, object]:
        suites, seconds, rounds = " ".join(self.request.suites), self.request.seconds, self.request.rounds
        return {"rules": self.request.label, "suites": suites, "seconds": seconds, "rounds": rounds}

    def metrics(self) -> dict[str, float]:
        plain = str.maketrans({"÷": "over", **dict.fromkeys("(),:'")})
        return {f"{one.suite}/{one.name.translate(plain)}": one.value for one in self.result.figures}

    def artifacts(self) -> Artifacts:
        return {"figures.csv": self.table}


def _amount(value: float, unit: str) -> str:
    if unit == "p":
        return "< 1e-300" if value <= 1e-300 else f"{value:.2g}"
    return text.compact(value) if unit in ("games/s", "") else text.figure(value)
