"""What some audits have found, as a document and as JSON."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import Any

from rich.text import Text

from oial_dist.present import terminal, text
from oial_dist.present.charts import Mark, Plot
from oial_dist.present.document import Document, Plots, Sheets
from oial_dist.present.finding_charts import bar_chart
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.tables import Table, as_columns
from oial_dist.studies.audit import RunAudit

WORST_FIRST = ("fail", "inconclusive", "pass")
_PROBLEMS_SHOWN = 5


def json_line(audit: RunAudit) -> dict[str, Any]:
    checks = dict.fromkeys(audit.problems, "pass") | dict.fromkeys(audit.unchecked, "inconclusive")
    return {
        "run_id": audit.run_id,
        "verdict": audit.verdict,
        "checks": checks | {check: "fail" for check, problems in audit.problems.items() if problems},
        "problems": [problem for problems in audit.problems.values() for problem in problems],
        "unchecked": list(audit.unchecked.values()),
        "games": audit.games,
        "games_replayed": audit.games_replayed,
        "replayed_share": audit.replayed_share,
    }


class AuditDocument(Document):
    def __init__(self, audits: Sequence[RunAudit], named: Container[str] = ()) -> None:
        """Runs that were not `named` are shown briefly."""
        super().__init__("Audit")
        self._audits, self._named = audits, named

    def headline(self) -> str:
        verdicts = Counter(audit.verdict for audit in self._audits)
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items())
        return f"{text.counted(verdicts.total(), 'run')} audited: {counts}"

    def show(self) -> None:
        for audit in self._audits:
            _show(audit, is_brief=audit.run_id not in self._named)

    def tables(self) -> list[Table]:
        rows = (
            {"run": one["run_id"], "name": one["name"], "verdict": one["verdict"]}
            | {"played again": f"{replayed(one['replayed_share'])} of {one['games']:,}" if one["games"] else ""}
            | {"problems": one["problems"], "not checked": one["unchecked"]}
            for one in map(_row, self._audits)
        )
        return [Table.of(self.name, rows, ("run", "name", "verdict", "problems", "not checked"))]

    def sheets(self) -> Sheets:
        return {"audits": lambda: as_columns(map(_row, self._audits))}

    def plots(self) -> Plots:
        return {"replayed": self._plot}

    def _plot(self, choices: PlotChoices) -> Plot:
        """The share of each run's games that was played again, worst verdict first."""
        marks = []
        for place, one in enumerate(sorted(self._audits, key=lambda one: WORST_FIRST.index(one.verdict))):
            series, name = int(one.verdict != "pass"), _name(one) or one.run_id
            marks.append(Mark(place, one.replayed_share or 0, None, series, [name], one.verdict))
        return Plot(self.headline(), "", [bar_chart("games played again", marks)])


def _name(audit: RunAudit) -> str:
    return audit.record.name if audit.record else ""


def _row(audit: RunAudit) -> dict[str, Any]:
    line = json_line(audit)
    told = {"problems": " ".join(line["problems"]), "unchecked": "; ".join(dict.fromkeys(line["unchecked"]))}
    return {"run_id": audit.run_id, "name": _name(audit)} | {key: line[key] for key in line if key != "checks"} | told


def _show(audit: RunAudit, is_brief: bool) -> None:
    """Briefly, a sound run takes one line."""
    heading = Text.assemble(
        (audit.verdict, terminal.VERDICTS[audit.verdict]), f"  {audit.run_id}  {terminal.plain(_name(audit))}"
    )
    if audit.record and audit.record.result is None:
        heading.append(f"  ({audit.record.status}, with no result)", terminal.QUIET)
    if is_brief and audit.replayed_share is not None:
        heading.append(f"  ({replayed(audit.replayed_share)} replayed)", terminal.QUIET)
    terminal.console().print(heading, soft_wrap=True)
    facts: list[tuple[str, str | Text]] = []
    for check, sound in _when_sound(audit).items():
        lines = [Text(terminal.plain(line), terminal.ALARM) for line in _shortened(audit.problems.get(check, []))]
        if check in audit.unchecked:
            lines.append(Text(terminal.plain(f"not checked: {audit.unchecked[check]}"), "yellow"))
        elif check in audit.problems and not lines and not is_brief:
            lines.append(Text(sound))
        facts += [(f"  {'' if place else check}", line) for place, line in enumerate(lines)]
    terminal.show_facts(facts)


def _when_sound(audit: RunAudit) -> dict[str, str]:
    """What each check has shown when it finds no problem."""
    again = f"{audit.games_replayed:,} of {text.counted(audit.games, 'game')} ({replayed(audit.replayed_share or 0)})"
    return {
        "files": "every file matches its checksum",
        "cover": "the stored spans count each game exactly once",
        "points": f"every point passes, with {again} played again" if audit.games else "every point passes",
        "numbers": "every reported number follows from the games",
        "replay": f"{again} were played again, and all came out the same",
        "best": f"the reference engine confirms the {text.counted(audit.best_replayed, 'best game')}",
        "mlflow": "MLflow's copy says the same",
    }


def _shortened(problems: list[str]) -> list[str]:
    more = len(problems) - _PROBLEMS_SHOWN
    return [*problems[:_PROBLEMS_SHOWN], f"...and {more:,} more, which --json lists."] if more > 0 else problems


def replayed(share: float) -> str:
    """Never rounded up to all."""
    return "100%" if share == 1 else text.percent(min(share, 0.999))
