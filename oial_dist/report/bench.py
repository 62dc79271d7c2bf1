"""A benchmark: for the terminal, and for MLflow."""

from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from rich.text import Text

from oial_dist.model.record import RunRecord, RunView
from oial_dist.report import documents, terminal, text


def headline(record: RunRecord) -> str:
    first = _figures(record)[0]
    return f"{first['name']}: {_amount(first['value'], first['unit'])} {first['unit']}".rstrip()


def show(record: RunRecord) -> None:
    out, request = terminal.console(), record.request
    out.print(Text.assemble((terminal.plain(request["label"]), "bold"), f"  {_machine(record)}"), soft_wrap=True)
    for suite, figures in groupby(_figures(record), itemgetter("suite")):
        made = terminal.table(suite, "median", "", "range", left=(0, 2, 3))
        for figure in figures:
            value, low, high = (_amount(figure[key], figure["unit"]) for key in ("value", "low", "high"))
            made.add_row(
                Text(terminal.plain(figure["name"])), value, figure["unit"], f"{low} to {high}" * (low != high)
            )
        out.print()
        terminal.show_table(made)


def view(record: RunRecord) -> RunView:
    request, figures = record.request, _figures(record)
    facts = {"machine": _machine(record), "first figure": headline(record)} if figures else {}
    artifacts = {"config.yaml": partial(documents.to_yaml, record.config)}
    if figures:
        columns = {key: [figure[key] for figure in figures] for key in figures[0]}
        artifacts["figures.csv"] = partial(documents.to_csv, columns)
    return RunView(
        description=documents.description(record.name, facts, record),
        params={"rules": request["label"], "suites": " ".join(request["suites"])}
        | {key: str(request[key]) for key in ("seconds", "rounds")},
        metrics={f"{figure['suite']}/{_metric_name(figure['name'])}": figure["value"] for figure in figures},
        artifacts=artifacts,
    )


def _figures(record: RunRecord) -> list[dict[str, Any]]:
    return list(record.result["figures"]) if record.result else []


def _machine(record: RunRecord) -> str:
    hardware = (record.result or {})["hardware"]
    return f"{hardware['cpu']}, {hardware['cores']} cores, {hardware['vector_bits']}-bit vectors"


def _metric_name(name: str) -> str:
    return name.replace("÷", "over").translate(str.maketrans("", "", "(),:'"))


def _amount(value: float, unit: str) -> str:
    if unit == "p":
        return text.p_value(value).removeprefix("p ").removeprefix("= ")
    return text.compact(value) if unit in ("games/s", "") else text.figure(value)
