"""A verification in words, tables and a plot."""

import shlex
from bisect import bisect_right
from contextlib import suppress
from itertools import groupby

from msgspec.structs import asdict, replace
from rich.text import Text

from oial_dist.base.errors import InputError, RunError
from oial_dist.base.record import COLOUR_TAG
from oial_dist.cards import Card
from oial_dist.present import binning, terminal, text
from oial_dist.present.cards import CardPrinter
from oial_dist.present.documents import Columns, as_columns
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.stats.fit import FAIL_LEVEL, PASS_DISTANCE, Off
from oial_dist.studies.protocol import Artifacts, Plot, View
from oial_dist.studies.verify.by_decks import ENOUGH_DECKS
from oial_dist.studies.verify.numbers import BestFit, OfDecks, OfEngines, OfProgram, OfTable, Request, Result

_MOST_OFF_SHOWN = 12
_COLOURS = {"pass": "#277c43", "fail": "#c82d4c", "inconclusive": "#de7921"}


class VerifyView(View[Request, Result]):
    @property
    def name(self) -> str:
        request = self.request
        against = {"engines": f"on {request.label}", "decks": "against a fair shuffle"}
        return f"{request.implementation} {against.get(request.method, f'against {request.label}')}"

    def headline(self) -> str:
        return ", ".join([f"{self.result.implementation}: {self.result.verdict}", *self._measures()])

    def verdict(self) -> tuple[str, str]:
        result, facts = self.result, _facts(self.result)
        causes = [facts.get(label) for label in ("failure", "faults", "to tell")]
        causes.append(None if result.plays_like else result.diagnosis)
        if isinstance(result, OfEngines):
            laws = ((check.rules, check.law.verdict) for check in result.checks if check.law)
            causes += [f"exact law of {rules}: {verdict}" for rules, verdict in laws if verdict != "pass"]
        return result.verdict, "; ".join(filter(None, [", ".join(self._measures()), *causes]))

    def _measures(self) -> list[str]:
        result, parts = self.result, []
        if result.mismatch_rate is not None:
            parts.append(f"{text.percent(result.mismatch_rate)} of {text.counted(result.games, 'game')} differ")
        elif result.p_value is not None:
            distance = None if result.distance is None else f"distance {text.figure(result.distance, 2)}"
            size = distance or text.counted(result.games, "deck")
            parts += [size, text.p_value(result.p_value)]
        if result.verdict == "fail" and result.plays_like:
            parts.append(f"plays like {' '.join(result.plays_like)}")
        return parts

    def show(self) -> None:
        result, out = self.result, terminal.console()
        terminal.show_heading(self.name, "")
        if isinstance(result, OfProgram):
            _show_mismatch(result)
        elif not isinstance(result, OfTable) or result.off:
            details, faulty = _details(result)
            terminal.show_rounded(details, [terminal.ALARM if is_faulty else None for is_faulty in faulty])
            if isinstance(result, OfTable) and (more := len(result.off) - _MOST_OFF_SHOWN) > 0:
                out.print(f"and {text.counted(more, 'more score')} that {'is' if more == 1 else 'are'} less far off")
            out.print()
        verdict = Text(result.verdict, terminal.VERDICTS[result.verdict])
        terminal.show_facts({"run": self.record.run_id, **self._lines(), "verdict": verdict})

    def _lines(self) -> dict[str, str]:
        result = self.result
        undecided = f"{text.counted(result.undecided, 'game')} of ours, which may have any score"
        lines = _facts(result) | {"undecided": undecided if result.undecided else ""}
        lines |= {"diagnosis": result.diagnosis or "", "verdict": result.verdict}
        if result.rules and not isinstance(result, OfDecks):
            lines["plays like"] = shlex.join(result.plays_like or []) or "no overrides are known to reproduce it"
        return {label: line for label, line in lines.items() if line}

    def facts(self) -> dict[str, str]:
        cases = _mismatches(self.result) if isinstance(self.result, OfProgram) else {}
        return self._lines() | {label: " ".join(case) for label, case in cases.items()}

    def params(self) -> dict[str, object]:
        request = self.request
        # A chart's axis can be a param, but not a tag. It would take a bare version of 1.10 for the number 1.1.
        params = {"method": request.method, "verified": request.implementation, "seed": request.seed}
        return params | (request.rules.params if request.rules else {})

    def request_tags(self) -> dict[str, str | None]:
        asked = self.request
        return {"implementation": asked.implementation_name, "implementation_version": asked.implementation_version}

    def tags(self) -> dict[str, str]:
        verdict = self.result.verdict
        return {
            "verdict": verdict,
            "plays_like": shlex.join(self.result.plays_like or []),
            COLOUR_TAG: _COLOURS[verdict],
        }

    def metrics(self) -> dict[str, float | None]:
        measured = {name: getattr(self.result, name) for name in ("games", "mismatch_rate", "distance", "p_value")}
        if isinstance(self.result, OfProgram) and self.result.failure:
            measured["mismatch_rate"] = 1  # It gave no right score, and with no value a chart would leave it out.
        return measured | {"passed": self.result.verdict == "pass"}

    def table(self) -> Columns:
        """A row for each check of the engines, each test of the decks or each score. A failed program has none."""
        result = self.result
        if isinstance(result, OfEngines):
            return as_columns(
                {name: getattr(check, name) for name in ("rules", "games", "reference_games", "mismatches")}
                | {f"law_{name}": getattr(check.law, name, None) for name in ("verdict", "p_value", "distance")}
                | {"name": check.rules}
                for check in result.checks
            )
        if isinstance(result, OfDecks):
            return as_columns(map(asdict, result.tests))
        rows = [asdict(row) | {"games": row.observed} for row in result.scores]
        return as_columns(rows) if rows else super().table()

    def rounded_tables(self) -> list[RoundedTable]:
        result, tables = self.result, list(super().rounded_tables())
        if isinstance(result, OfProgram) or (isinstance(result, OfTable) and not result.off):
            return tables
        return [*tables, _details(result)[0]]

    def artifacts(self) -> Artifacts:
        result = self.result
        if isinstance(result, OfEngines | OfDecks):
            return {"checks.csv" if isinstance(result, OfEngines) else "tests.csv": self.table}
        return {"scores.csv": self.table, "fit.png": self.plot} if result.scores else {}

    def plot(self, choices: PlotChoices = AUTOMATIC) -> Plot:
        from oial_dist.studies.verify.plot import plot_fit

        result = self.result
        if not isinstance(result, OfProgram | OfTable) or not result.scores:
            drawn = "only the scores of a program or a table are drawn, and this verification has none"
            raise InputError(f"run {self.record.run_id} has nothing to draw: {drawn}.")
        choices.allow("a verification", "histogram")
        assert result.rules
        subtitle = result.diagnosis or f"{text.counted(result.games, 'game')}, {_fit(result)}"
        expected = {self.request.label: [row.expected for row in result.scores]}
        if isinstance(result, OfTable) and (best := result.best_fit):
            expected[" ".join(word.removeprefix("rules").lstrip(".=") for word in best.overrides)] = best.expected
        rows, variant = result.scores, result.rules.variant
        bins = binning.table_rows({row.low: row.observed + row.expected for row in rows}, variant, variant.win)
        starts = [scores.start for scores in bins]
        bars = [list(some) for _, some in groupby(range(len(rows)), lambda at: bisect_right(starts, rows[at].low))]
        observed = {
            _scores_in(replace(rows[bar[0]], high=rows[bar[-1]].high)): sum(rows[at].observed for at in bar)
            for bar in bars
        }
        expected = {name: [sum(games[at] for at in bar) for bar in bars] for name, games in expected.items()}
        return plot_fit(observed, expected, variant.unit, *choices.heading(f"{self.name}: {result.verdict}", subtitle))


def _details(result: OfEngines | OfTable | OfDecks) -> tuple[RoundedTable, list[bool]]:
    """The table, and for each row whether it shows a fault."""
    rows, faulty = [], []
    if isinstance(result, OfEngines):
        for check in result.checks:
            fit = f"{check.law.verdict}, {text.p_value(check.law.p_value)}" if check.law else "has none"
            counts = map("{:,}".format, (len(check.engines), check.games, check.reference_games, check.mismatches))
            counted = dict(zip(("engines", "games", "on reference", "differ"), counts, strict=True))
            rows.append({"rules": check.rules, **counted, "exact law": fit})
            faulty.append(bool(check.fault or (check.law and check.law.verdict != "pass")))
        return RoundedTable.of("The engines against each other", rows, ("rules", "exact law")), faulty
    if isinstance(result, OfDecks):
        for test in result.tests:
            subject = "each deck against the one before" if test.against_previous else "the decks"
            rows.append({"test": test.test, "of": subject, "result": text.p_value(test.p_value)})
            faulty.append(test.p_value < FAIL_LEVEL)
        return RoundedTable.of("The tests of the shuffle", rows, rows[0]), faulty
    worst = sorted(result.off, key=lambda row: -((row.observed - row.expected) ** 2) / (row.expected + 1))
    for row in sorted(worst[:_MOST_OFF_SHOWN], key=lambda row: row.low):
        counted = {"games": f"{row.observed:,.0f}", "expected": text.figure(row.expected, 2)}
        rows.append({"score": _scores_in(row), **counted, "": "too many" if row.observed > row.expected else "too few"})
    return RoundedTable.of("The scores that are furthest off", rows, [""]), faulty


def _scores_in(row: Off) -> str:
    """`4`, `6+` or `10-14`."""
    return f"{row.low}+" if row.high is None else str(row.low) if row.low == row.high else f"{row.low}-{row.high}"


def _mismatches(result: OfProgram) -> dict[str, tuple[str, str]]:
    """The cards that the program gets wrong, each after a sentence about them."""
    cases = {}
    if first := result.first_mismatch:
        deal = "a made-up deal" if first.index is None else f"game {first.index} of seed {result.seed}"
        cases["mismatch"] = f"The first mismatch is {deal}.", first
    if result.shrunk:
        cases["shrunk"] = f"It shrinks to {text.counted(len(result.shrunk.cards), 'card')}.", result.shrunk
    return {
        label: (f"{opening} The program says {case.theirs}, and we say {case.ours}:", " ".join(case.cards))
        for label, (opening, case) in cases.items()
    }


def _show_mismatch(result: OfProgram) -> None:
    out = terminal.console()
    for sentence, cards in _mismatches(result).values():
        out.print(f"{sentence}\n  {cards}", end="\n\n", soft_wrap=True)
    if (shortest := result.shrunk or result.first_mismatch) and result.rules:
        with suppress(RunError):  # The search in Python has a lower bound than the compiled one that gave our score.
            played = result.rules.variant.play(list(map(Card.named, shortest.cards)))
            CardPrinter(out).show_all_moves(result.rules.variant, played.steps, "Our moves:\n")


def _facts(result: Result) -> dict[str, str]:
    if isinstance(result, OfEngines):
        faults = [f"{check.rules}, {check.fault}" for check in result.checks if check.fault]
        return {"games": f"{result.games:,} compared between engines", "faults": "; ".join(faults)}
    if isinstance(result, OfProgram):
        share = f" ({text.percent(result.mismatch_rate)})" if result.mismatch_rate else ""
        outcome = {"failure": result.failure} if result.failure else {"mismatches": f"{result.mismatches:,}{share}"}
        return {"deals": f"{result.games:,}, of which we win {result.won_games:,}"} | outcome
    if isinstance(result, OfTable):
        return _table_facts(result)
    too_few = f"nothing is amiss so far, but a pass takes {ENOUGH_DECKS:,} decks"
    return {
        "decks": f"{result.decks:,}, of which {result.distinct_decks:,} distinct",
        "fit": f"{text.p_value(result.p_value or 0)}; a fair shuffle fails at most {text.one_in(FAIL_LEVEL)} times",
        "to tell": too_few if result.verdict == "inconclusive" else "",
    }


def _table_facts(result: OfTable) -> dict[str, str]:
    ours = f"{result.our_games:,} of ours" if result.our_games else "the exact law"
    held = [row for row in result.scores if row.observed]
    highest = f"{held[-1].low} or more" if held[-1].high is None else held[-1].high
    lines = {
        "games": f"{result.games:,} in the table, against {ours}",
        "scores": f"{held[0].low} to {highest} in the table",
    }
    if (foreign := result.foreign_scores) and result.rules:
        scores, unit = result.rules.variant.scores, result.rules.variant.unit
        named = f"{len(foreign)} scores, from {foreign[0]} to {foreign[-1]}" if len(foreign) > 1 else foreign[0]
        lines["doubt"] = (
            f"this deck gives {scores[0]} to {scores[-1]} {unit}, but the table has {named}. "
            "Does it count something else, or is its deck another?"
        )
    lines["fit"] = _fit(result)
    if result.verdict != "fail":
        lines["fit"] += f"; the true distance is below {text.figure(result.distance_bound, 2, text.UP)}"
    if result.verdict == "inconclusive":
        remedy = "more games, finer bins or more decimals in the table"
        if result.our_games and result.our_games < result.games:
            remedy = "a larger sample of ours, as in games=1e9"
        lines["to tell"] = f"a pass needs that bound below {PASS_DISTANCE}, which takes {remedy}"
    if best := result.best_fit:
        lines["best fit"] = f"{shlex.join(best.overrides)}: {_fit(best)}"
    lines["shuffle"] = "a table cannot tell whether it is fair; oial verify --decks FILE tests the decks themselves"
    return lines


def _fit(fit: OfProgram | OfTable | BestFit) -> str:
    return f"{text.p_value(fit.p_value or 0)}, distance {text.figure(fit.distance or 0, 2)}"
