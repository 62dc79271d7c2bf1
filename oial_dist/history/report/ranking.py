"""Findings side by side, for a reader who is no user: each once, with its rules in words, and the family's first."""

from collections.abc import Sequence

from oial_dist.history.report.chapters import is_familys
from oial_dist.history.report.words import spoken
from oial_dist.present.finding import Finding, names_apart
from oial_dist.present.finding_tables import MEAN, MEAN_INTERVAL, in_rank_order, ranked_table
from oial_dist.present.tables import Table

IN_WORDS = "in words"


def surest_of_each(findings: Sequence[Finding]) -> list[Finding]:
    """One for each set of rules and win, in the order in which those first came."""
    surest: dict[object, Finding] = {}
    for found in findings:
        rival = surest.setdefault(key := (found.variant, found.target), found)
        surest[key] = min(rival, found, key=lambda one: (not one.reliable, one.win_interval[1] - one.win_interval[0]))
    return list(surest.values())


def ranking(caption: str, findings: Sequence[Finding]) -> Table:
    table = ranked_table(caption, findings).without("law")
    ordered = [findings[at] for at, _ in in_rank_order(findings)]
    named = table.headings.index("name")
    lines = sorted(zip(ordered, table.rows, strict=True), key=lambda line: not is_familys(line[0]))
    rows = [[*row[:named], _described(found), *map(spoken, row[named + 1 :])] for found, row in lines]
    first = "The family's game stands first, whatever its rank." if lines[0][0] is not ordered[0] else ""
    headings = [*table.headings[:named], "rules", *table.headings[named + 1 :]]
    table = table.but(headings=headings, rows=rows, notes={"first": first, **table.notes, "shared": ""})
    return table.without("wins", MEAN, MEAN_INTERVAL) if all(found.has_win for found in findings) else table


def _described(found: Finding) -> str:
    """The words tell all that the fields in a name do."""
    return found.in_words if found.rules.name == "classic" else f"{found.rules.name}: {found.in_words}"


def in_words(findings: Sequence[Finding]) -> Table:
    named = zip(names_apart(findings).names, findings, strict=True)
    rows = [{"name": name, "odds": one.odds().value, IN_WORDS: one.in_words} for name, one in named]
    return Table.of("The rules behind the names", rows, ["name", IN_WORDS])
