"""An audit's findings, for the terminal and as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.text import Text

from oial_dist.present import terminal, text
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.studies.audit import Audit

_PROBLEMS_SHOWN = 5


def json_line(audit: Audit) -> dict[str, Any]:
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


def name(audit: Audit) -> str:
    return audit.record.name if audit.record else ""


def summary(verdicts: Counter[str]) -> str:
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items())
    return f"{text.counted(verdicts.total(), 'run')} audited: {counts}"


def row(audit: Audit) -> dict[str, Any]:
    line = json_line(audit)
    told = {"problems": " ".join(line["problems"]), "unchecked": "; ".join(dict.fromkeys(line["unchecked"]))}
    return {"run_id": audit.run_id, "name": name(audit)} | {key: line[key] for key in line if key != "checks"} | told


def rounded_table(audits: Sequence[Audit]) -> RoundedTable:
    rows = (
        {"run": one["run_id"], "name": one["name"], "verdict": one["verdict"]}
        | {"played again": f"{_share(one['replayed_share'])} of {one['games']:,}" if one["games"] else ""}
        | {"problems": one["problems"], "not checked": one["unchecked"]}
        for one in map(row, audits)
    )
    return RoundedTable.of("Audit", rows, ("run", "name", "verdict", "problems", "not checked"))


def show(audit: Audit, is_brief: bool) -> None:
    """Briefly, a sound run takes one line."""
    heading = Text.assemble(
        (audit.verdict, terminal.VERDICTS[audit.verdict]), f"  {audit.run_id}  {terminal.plain(name(audit))}"
    )
    if audit.record and audit.record.result is None:
        heading.append(f"  ({audit.record.status}, with no result)", terminal.QUIET)
    if is_brief and audit.replayed_share is not None:
        heading.append(f"  ({_share(audit.replayed_share)} replayed)", terminal.QUIET)
    terminal.console().print(heading, soft_wrap=True)
    facts: list[tuple[str, str | Text]] = []
    for check, sound in _findings(audit).items():
        lines = [Text(terminal.plain(line), terminal.ALARM) for line in _shortened(audit.problems.get(check, []))]
        if check in audit.unchecked:
            lines.append(Text(terminal.plain(f"not checked: {audit.unchecked[check]}"), "yellow"))
        elif check in audit.problems and not lines and not is_brief:
            lines.append(Text(sound))
        facts += [(f"  {'' if place else check}", line) for place, line in enumerate(lines)]
    terminal.show_facts(facts)


def _findings(audit: Audit) -> dict[str, str]:
    """What each check has shown when it finds no problem."""
    replayed = f"{audit.games_replayed:,} of {text.counted(audit.games, 'game')} ({_share(audit.replayed_share or 0)})"
    return {
        "files": "every file matches its checksum",
        "cover": "the stored spans count each game exactly once",
        "points": f"every point passes, with {replayed} played again" if audit.games else "every point passes",
        "numbers": "every reported number follows from the games",
        "replay": f"{replayed} were played again, and all came out the same",
        "best": f"the reference engine confirms the {text.counted(audit.best_replayed, 'best game')}",
        "mlflow": "MLflow's copy says the same",
    }


def _shortened(problems: list[str]) -> list[str]:
    more = len(problems) - _PROBLEMS_SHOWN
    return [*problems[:_PROBLEMS_SHOWN], f"...and {more:,} more, which --json lists."] if more > 0 else problems


def _share(share: float) -> str:
    """Never rounded up to all."""
    return "100%" if share == 1 else text.percent(min(share, 0.999))
