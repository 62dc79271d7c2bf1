"""An exact count or law in words and tables."""

from collections.abc import Iterator
from fractions import Fraction

from oial_dist.present import rounding, text
from oial_dist.present.document import Fact, Sheets
from oial_dist.present.finding import Finding
from oial_dist.present.finding_document import FindingDocument, histogram_columns
from oial_dist.present.tables import Table


class ExactDocument(FindingDocument):
    def __init__(self, found: Finding, is_by_formula: bool) -> None:
        scope = f"all {found.effort()}" if found.games > 1 else "the only deal"
        if is_by_formula and found.variant.tableau.in_pairs:
            scope = f"all {found.variant.deck.size}! orders of the second deck"
        super().__init__(found, scope)
        self._is_by_formula = is_by_formula

    def headline(self) -> str:
        if not self.found.has_win:
            return f"mean {self.found.mean_score()} over {self.scope}"
        odds = self.found.odds().value if self.found.wins else "no win"
        return f"{odds} over {self.scope}, mean {self.found.mean_score()}"

    def facts(self) -> Iterator[Fact]:
        found, odds, wins = self.found, self.odds_fact(), self.found.wins or 0
        mean = Fraction(sum(score * deals for score, deals in found.histogram.items()), found.games)
        if found.has_win:
            yield Fact("odds", f"{odds.text}, exactly {Fraction(wins, found.games)}") if wins else odds
            yield Fact("wins", f"{text.counted(wins, 'deal')} with {found.win}")
        yield Fact("mean", f"{self.mean_fact().text}, exactly {mean}")
        yield self.rules_fact()
        yield Fact("checksum", found.checksum or "")

    def _fractions(self) -> dict[int, Fraction]:
        return {score: Fraction(deals, self.found.games) for score, deals in self.found.histogram.items()}

    def tables(self) -> Iterator[Table]:
        odds, scores = super().tables()
        yield from (odds, scores.but(only="paper" if self._is_by_formula else None))
        if self._is_by_formula:  # Its fractions are too long for a page.
            found, fractions = self.found, self._fractions()
            rows = [
                [str(score), str(rounding.chance(float(one), [float(one)] * 2)), str(one)]
                for score, one in fractions.items()
            ]
            tones = ["win" if score in found.variant.winning_scores(found.target) else "" for score in fractions]
            yield Table(self.title, [found.variant.unit, "chance", "exactly"], rows, [2], only="terminal", tones=tones)

    def sheets(self) -> Sheets:
        return {
            "histogram": lambda: {**histogram_columns(self.found), "fraction": [*map(str, self._fractions().values())]}
        }
