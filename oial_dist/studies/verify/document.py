"""A verification in words, tables and a plot."""

import shlex
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from msgspec.structs import asdict, astuple, replace

from oial_dist.base.errors import RunError
from oial_dist.cards import Card
from oial_dist.present import binning, terminal, text
from oial_dist.present.cards import CardPrinter
from oial_dist.present.charts import Axis, Chart, Layer, Mark, Plot
from oial_dist.present.document import Document, Fact, Plots, Sheets, Verdict
from oial_dist.present.finding_charts import share_panels
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.tables import Table, as_columns
from oial_dist.stats.fit import FAIL_LEVEL, PASS_DISTANCE, Off
from oial_dist.stats.intervals import win_interval
from oial_dist.studies.verify.by_decks import ENOUGH_DECKS
from oial_dist.studies.verify.numbers import OfDecks, OfEngines, OfOdds, OfProgram, OfTable, VerifyPlan, VerifyResult
from oial_dist.studies.verify.odds_words import odds_facts, our_odds

_MOST_OFF_SHOWN = 12
_METHODS = {
    "engines": "The same deals were played in several ways, and their scores were compared.",
    "program": "Another program was given deals to play, and its scores were compared with ours.",
    "histogram": "A table of scores was compared with what the rules give.",
    "odds": "A published chance of a win was compared with what the rules give.",
    "decks": "Shuffled decks were tested for signs of an unfair shuffle.",
}


class VerifyDocument(Document):
    def __init__(self, plan: VerifyPlan, result: VerifyResult) -> None:
        against = {"engines": f"on {plan.label}", "decks": "against a fair shuffle"}
        super().__init__(f"{plan.implementation} {against.get(plan.method, f'against {plan.label}')}")
        self._plan, self._result = plan, result

    def headline(self) -> str:
        result = self._result
        crash = ["the program gave no usable scores"] if isinstance(result, OfProgram) and result.failure else []
        return ", ".join([f"{result.implementation}: {result.verdict}", *crash, *self._measures()])

    def sentences(self) -> list[str]:
        return [f"The check of {self.name} {text.VERDICTS[self._result.verdict]}.", _METHODS[self._plan.method]]

    def verdict(self) -> Verdict:
        result, facts = self._result, _facts(self._result)
        causes = [facts.get(label) for label in ("failure", "faults", "to tell")]
        causes.append(None if result.plays_like else result.diagnosis)
        if isinstance(result, OfEngines):
            laws = ((check.rules, check.law.verdict) for check in result.checks if check.law)
            causes += [f"exact law of {rules}: {verdict}" for rules, verdict in laws if verdict != "pass"]
        return Verdict(result.verdict, "; ".join(filter(None, [", ".join(self._measures()), *causes])))

    def _measures(self) -> list[str]:
        result, parts = self._result, []
        if result.mismatch_rate is not None:
            parts.append(f"{text.percent(result.mismatch_rate)} of {text.counted(result.games, 'game')} differ")
        elif isinstance(result, OfOdds):
            parts += [f"we find {our_odds(result).value}", text.p_value(result.p_value or 0)]
        elif result.p_value is not None:
            distance = None if result.distance is None else f"distance {text.figure(result.distance, 2)}"
            size = distance or text.counted(result.games, "deck")
            parts += [size, text.p_value(result.p_value)]
        if result.verdict == "fail" and result.plays_like:
            parts.append(f"plays like {' '.join(result.plays_like)}")
        return parts

    def facts(self) -> Iterator[Fact]:
        result = self._result
        yield from (Fact(*fact) for fact in _facts(result).items())
        if result.undecided:
            yield Fact("undecided", f"{text.counted(result.undecided, 'game')} of ours, which may have any score")
        yield Fact("diagnosis", result.diagnosis or "")
        yield Fact("verdict", result.verdict, result.verdict)
        if result.rules and not isinstance(result, OfDecks | OfOdds):
            unknown = "" if "failure" in _facts(result) else "no overrides are known to reproduce it"
            yield Fact("plays like", shlex.join(result.plays_like or []) or unknown)
        if isinstance(result, OfProgram):
            yield from (Fact(label, " ".join(case), only="paper") for label, case in _mismatches(result).items())

    def tables(self) -> Iterator[Table]:
        yield self.table_of_facts()
        if isinstance(result := self._result, OfEngines | OfDecks) or (isinstance(result, OfTable) and result.off):
            yield _details(result)

    def show_facts(self) -> None:
        if isinstance(self._result, OfProgram):
            _show_mismatch(self._result)
        super().show_facts()

    def sheets(self) -> Sheets:
        """A row for each check of the engines, each test of the decks or each score. Others have none."""
        name, rows = _sheet(self._result)
        return {name: lambda: as_columns(rows)} if rows else {}

    def plots(self) -> Plots:
        return {"fit": self._plot} if isinstance(self._result, OfProgram | OfTable) and self._result.scores else {}

    def _plot(self, choices: PlotChoices) -> Plot:
        """Bars for the games in each bin, and a line for what each variant would give."""
        choices.allow("a verification", "histogram")
        result = self._result
        assert isinstance(result, OfProgram | OfTable) and result.rules
        rows, variant = result.scores, result.rules.variant
        games = {
            "observed": [row.observed for row in rows],
            f"expected of {self._plan.label}": [row.expected for row in rows],
        }
        if isinstance(result, OfTable) and (best := result.best_fit):
            games[f"expected of {' '.join(word.removeprefix('rules').lstrip('.=') for word in best.overrides)}"] = (
                best.expected
            )
        bins = binning.table_rows({row.low: row.observed + row.expected for row in rows}, variant, variant.win)
        starts, total, marks = [scores.start for scores in bins], sum(games["observed"]), []
        bars = [list(some) for _, some in groupby(range(len(rows)), lambda at: bisect_right(starts, rows[at].low))]
        names = [_scores_in(replace(rows[bar[0]], high=rows[bar[-1]].high)) for bar in bars]
        for series, (name, counts) in enumerate(games.items()):
            for place, count in enumerate(sum(counts[at] for at in bar) for bar in bars):
                interval = win_interval(round(count), round(total)) if count and not series else None
                words = f"score {names[place]}", f"{text.figure(count)} {name}"
                marks.append(Mark(place, count / total, interval, series, words))
        panels = share_panels(Axis.of_names(f"score, in {variant.unit}", names), marks)
        forms = [Layer(name, "line" if series else "bars") for series, name in enumerate(games)]
        note = "Upright lines are 95% intervals of the observed shares."
        subtitle = result.diagnosis or f"{text.counted(result.games, 'game')}, {_fit(result.p_value, result.distance)}"
        chart = Chart("The scores that were checked", panels, forms, columns=2, note=note)
        return Plot(f"{self.name}: {result.verdict}", subtitle, [chart])


def _sheet(result: VerifyResult) -> tuple[str, list[dict[str, object]]]:
    if isinstance(result, OfEngines):
        return "checks", [
            {"name": check.rules}
            | {name: getattr(check, name) for name in ("games", "reference_games", "mismatches")}
            | {f"law_{name}": getattr(check.law, name, None) for name in ("verdict", "p_value", "distance")}
            for check in result.checks
        ]
    if isinstance(result, OfDecks):
        return "tests", list(map(asdict, result.tests))
    bins = [] if isinstance(result, OfOdds) else result.scores
    return "scores", [dict(zip(("low", "high", "games", "expected"), astuple(one), strict=True)) for one in bins]


def _details(result: OfEngines | OfTable | OfDecks) -> Table:
    rows, tones = [], []
    if isinstance(result, OfEngines):
        for check in result.checks:
            fit = f"{check.law.verdict}, {text.p_value(check.law.p_value)}" if check.law else "has none"
            counts = map("{:,}".format, (len(check.engines), check.games, check.reference_games, check.mismatches))
            counted = dict(zip(("engines", "games", "on reference", "differ"), counts, strict=True))
            rows.append({"rules": check.rules, **counted, "exact law": fit})
            tones.append("fail" if check.fault or (check.law and check.law.verdict != "pass") else "")
        return Table.of("The engines against each other", rows, ("rules", "exact law")).but(tones=tones)
    if isinstance(result, OfDecks):
        for test in result.tests:
            subject = "each deck against the one before" if test.against_previous else "the decks"
            rows.append({"test": test.test, "of": subject, "result": text.p_value(test.p_value)})
            tones.append("fail" if test.p_value < FAIL_LEVEL else "")
        return Table.of("The tests of the shuffle", rows, rows[0]).but(tones=tones)
    worst = sorted(result.off, key=lambda row: -((row.observed - row.expected) ** 2) / (row.expected + 1))
    for row in sorted(worst[:_MOST_OFF_SHOWN], key=lambda row: row.low):
        counted = {"games": f"{row.observed:,.0f}", "expected": text.figure(row.expected, 2)}
        rows.append({"score": _scores_in(row), **counted, "": "too many" if row.observed > row.expected else "too few"})
    more = len(worst[_MOST_OFF_SHOWN:])
    note = f"And {text.counted(more, 'more score')} that {'is' if more == 1 else 'are'} less far off." if more else ""
    return Table.of("The scores that are furthest off", rows, [""], note)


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


def _facts(result: VerifyResult) -> dict[str, str]:
    if isinstance(result, OfEngines):
        faults = [f"{check.rules}, {check.fault}" for check in result.checks if check.fault]
        return {"games": f"{result.games:,} compared between engines", "faults": "; ".join(faults)}
    if isinstance(result, OfProgram):
        share = f" ({text.percent(result.mismatch_rate)})" if result.mismatch_rate else ""
        outcome = {"failure": result.failure} if result.failure else {"mismatches": f"{result.mismatches:,}{share}"}
        won = "" if result.won_games is None else f", of which we win {result.won_games:,}"
        return {"deals": f"{result.games:,}{won}"} | outcome
    if isinstance(result, OfTable):
        return _table_facts(result)
    if isinstance(result, OfOdds):
        return odds_facts(result)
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
    lines["fit"] = _fit(result.p_value, result.distance)
    if result.verdict != "fail":
        lines["fit"] += f"; the true distance is below {text.figure(result.distance_bound, 2, text.UP)}"
    if result.verdict == "inconclusive":
        remedy = "more games, finer bins or more decimals in the table"
        if result.our_games and result.our_games < result.games:
            remedy = "a larger sample of ours, as in games=1e9"
        lines["to tell"] = f"a pass needs that bound below {PASS_DISTANCE}, which takes {remedy}"
    if best := result.best_fit:
        lines["best fit"] = f"{shlex.join(best.overrides)}: {_fit(best.p_value, best.distance)}"
    lines["shuffle"] = "a table cannot tell whether it is fair; oial verify --decks FILE tests the decks themselves"
    return lines


def _fit(p_value: float | None, distance: float | None) -> str:
    return f"{text.p_value(p_value or 0)}, distance {text.figure(distance or 0, 2)}"
