"""A table as its user wants it for a paper: some of its rows and columns, or a grid of findings."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self, TypedDict

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError, join, suggest
from oial_dist.present.finding import Finding
from oial_dist.present.finding_tables import MEAN, MEAN_INTERVAL, odds_table, quantity_of
from oial_dist.present.tables import INTERVAL, Table

Listed = str | Sequence[str | int] | None

_SHORT = {"interval": INTERVAL, "mean": MEAN, "mean_interval": MEAN_INTERVAL}
_PLACES = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_LABEL = re.compile(r"[A-Za-z0-9:._-]{1,200}")  # It is written into LaTeX as it is.


class Shape(TypedDict, total=False):
    """As Python takes the choices."""

    rows: Listed
    columns: Listed
    caption: str | None
    label: str | None


class TableChoices(NamedTuple):
    rows: Sequence[str] = ()  # Places such as `1-10`, or else the fields that head the rows of a grid.
    columns: Mapping[str, str] = {}  # Each with the heading that it is to have.
    caption: str | None = None
    label: str | None = None

    @classmethod
    def of(
        cls, rows: Listed = None, columns: Listed = None, caption: str | None = None, label: str | None = None
    ) -> Self:
        if label is not None and not _LABEL.fullmatch(label):
            raise InputError(f"{argument('label', label)}: use only letters, digits and : . _ -, as in tab:odds.")
        named = (one.partition("=") for one in _items(columns))
        return cls(_items(rows), {_SHORT.get(name, name): heading for name, _, heading in named}, caption, label)

    @property
    def is_grid(self) -> bool:
        return not all(map(_PLACES.fullmatch, self.rows))

    def applied_to(self, tables: Sequence[Table]) -> list[Table]:
        """With any choice, only the first table that has the columns."""
        if not any(self):
            return list(tables)
        if self.is_grid:
            raise InputError(f"{argument('rows')}: this table has no fields to go by. Give places, as in 1-5,8.")
        return [self.named(self._rows_of(self._columns_of(tables)))]

    def named(self, table: Table) -> Table:
        return table.but(caption=self.caption or table.caption, label=self.label or "")

    def _columns_of(self, tables: Sequence[Table]) -> Table:
        table = max(tables, key=lambda one: len(self.columns.keys() & one.headings))
        for name in self.columns.keys() - table.headings:
            raise InputError(f"{argument('columns', name)}: the table has only {', '.join(table.headings)}.")
        table = table.with_columns(list(self.columns) or table.headings)
        return table.but(headings=[self.columns.get(name) or name for name in table.headings])

    def _rows_of(self, table: Table) -> Table:
        rows = []
        for places in filter(None, map(_PLACES.fullmatch, self.rows)):
            if not 1 <= (first := int(places[1])) <= (last := int(places[2] or first)) <= len(table.rows):
                raise InputError(f"{argument('rows', places[0])}: the table has the rows 1-{len(table.rows)}.")
            rows += table.rows[first - 1 : last]
        return table.but(rows=rows or table.rows)


def _items(given: Listed) -> list[str]:
    items = str(given).split(",") if isinstance(given, str | int) else map(str, given or ())
    return [item.strip().removeprefix("rules.") for item in items if item.strip()]


def grid(findings: Sequence[Finding], choices: TableChoices) -> Table:
    """The fields in `rows` head the rows. Those in `columns` have the other columns for each of their values."""
    plain = odds_table("", findings).without("name").noting(shared="")
    fields = list(map(_headed, findings))
    known = list(dict.fromkeys(name for its in fields for name in its))
    heads = dict(name.partition("=")[::2] for name in choices.rows)
    for option, names, valid in (("rows", heads, known), ("columns", choices.columns, [*plain.headings, *known])):
        for name in (name for name in names if name not in valid):
            raise InputError(f"{argument(option, name)}: these runs have no such field. {suggest(name, valid)}")
    spread = [name for name in choices.columns if name in known and name != "games"]
    usual = ["odds", INTERVAL] if quantity_of(findings) == "odds" else [MEAN, MEAN_INTERVAL]
    shown = [name for name in choices.columns if name not in spread] or usual
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    taken: dict[object, dict[str, str]] = {}
    words = [heading or name for name, heading in heads.items()]
    if len({*words, *(choices.columns.get(name) or name for name in shown)}) < len(words) + len(shown):
        raise InputError("two columns would have the same heading. Give each its own.")
    for its, line in zip(fields, plain.rows, strict=True):
        cells, row = dict(zip(plain.headings, line, strict=True)), tuple(its.get(name, "") for name in heads)
        above = ", ".join(f"{choices.columns[name] or name} {its.get(name, '')}" for name in spread)
        other = taken.setdefault((row, above), its)
        if apart := [name for name in known if name != "rules" and other.get(name) != its.get(name)]:
            advice = f"Add it to {argument('rows')} or {argument('columns')}, or choose fewer runs"
            raise InputError(f"two results would share a cell, and differ in {apart[0]}. {advice}.")
        for name in shown:
            own = (choices.columns.get(name) or name) if shown[1:] or not above else ""
            heading = ": ".join(filter(None, [above, own]))
            rows.setdefault(row, dict(zip(words, row, strict=False)))[heading] = cells.get(name, "")
            words += [heading] if name in (INTERVAL, MEAN_INTERVAL) else []
    caption = f"The {shown[0]} by {join([*heads, *spread], len(known))}"
    hidden = [name for name in known if name not in (*heads, *spread, "rules", "seed", "games")]
    differ = [name for name in hidden if len({its.get(name) for its in fields}) > 1]
    note = f"The results also differ in {join(differ, len(differ))}. " if differ else ""
    return choices.named(Table.of(caption, rows.values(), words, f"{note}{plain.note}".strip()))


def _headed(found: Finding) -> dict[str, str]:
    """What may head a row or a column, by the name that a user gives it."""
    fields = {key.removeprefix("rules."): value for key, value in found.fields().items()}
    return {"rules": found.rules.name, **fields, "games": str(found.games)}
