"""What a win rate means over years of play.

Each figure only rises, or only falls, with the rate. So the ends of the rate's interval give the ends of its own,
at the same level.
"""

from typing import Self

from msgspec import Struct

from oial_dist.stats.tails import at_least

WEEKS_A_YEAR = 52


class LifetimeOdds(Struct, frozen=True):
    """A win that was never seen has bounds but no estimates. A wait with no end is None too."""

    chance: float | None
    chance_interval: tuple[float, float]
    expected_wins: float | None
    expected_wins_interval: tuple[float, float]
    wait_games: float | None
    wait_games_interval: tuple[float | None, float | None]
    wait_years: float | None
    wait_years_interval: tuple[float | None, float | None]


class Habit(Struct, frozen=True):
    per_week: float
    years: float
    wins: int  # The number of wins that is asked about.
    games: int

    @classmethod
    def of(cls, per_week: float, years: float, wins: int) -> Self:
        return cls(per_week, years, wins, round(per_week * WEEKS_A_YEAR * years))

    def chance(self, rate: float) -> float:
        """The probability of at least `wins` wins."""
        return at_least(self.wins, self.games, rate)

    def outlook(self, rate: float, interval: tuple[float, float]) -> LifetimeOdds:
        (low, high), games_a_year = interval, self.per_week * WEEKS_A_YEAR
        is_estimated = rate > 0 or high == 0

        def wait(at: float, games_a_unit: float = 1) -> float | None:
            return self.wins / at / games_a_unit if at else None

        return LifetimeOdds(
            *(self.chance(rate) if is_estimated else None, (self.chance(low), self.chance(high))),
            *(self.games * rate if is_estimated else None, (self.games * low, self.games * high)),
            *(wait(rate), (wait(high), wait(low))),
            *(wait(rate, games_a_year), (wait(high, games_a_year), wait(low, games_a_year))),
        )
