"""What a win rate means over years of play.

Each figure only rises, or only falls, with the rate. So the ends of the rate's interval give the ends of its own,
at the same level.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oial_dist.stats.tails import at_least

WEEKS_A_YEAR = 52


@dataclass(frozen=True)
class Habit:
    per_week: float
    years: float
    wins: int  # The number of wins that is asked about.

    @property
    def games(self) -> int:
        return round(self.per_week * WEEKS_A_YEAR * self.years)

    def chance(self, rate: float) -> float:
        """The probability of at least `wins` wins."""
        return at_least(self.wins, self.games, rate)

    def outlook(self, rate: float, interval: Sequence[float]) -> dict[str, Any]:
        """A win that was never seen has bounds but no estimates. A wait with no end is None too."""
        low, high = interval
        is_estimated = rate > 0 or high == 0

        def wait(at: float, games_a_unit: float = 1) -> float | None:
            return self.wins / at / games_a_unit if at else None

        games_a_year = self.per_week * WEEKS_A_YEAR
        return {
            "chance": self.chance(rate) if is_estimated else None,
            "chance_interval": [self.chance(low), self.chance(high)],
            "expected_wins": self.games * rate if is_estimated else None,
            "expected_wins_interval": [self.games * low, self.games * high],
            "wait_games": wait(rate),
            "wait_games_interval": [wait(high), wait(low)],
            "wait_years": wait(rate, games_a_year),
            "wait_years_interval": [wait(high, games_a_year), wait(low, games_a_year)],
        }
