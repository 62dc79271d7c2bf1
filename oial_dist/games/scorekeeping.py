"""What is known of a game's scores: their scale, which of them win, and which can happen."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from oial_dist.base.errors import InputError

UNDECIDED = 255  # In place of a score, for a deal that outgrew the budget of a search. No row has so many piles.


class Scorekeeping:
    unit: ClassVar[str] = "points"  # What the score counts.
    higher_is_better: ClassVar[bool] = False

    @property
    def scores(self) -> range:
        """Every score lies in this part of 0 to 65,535. The narrower it is, the narrower is the interval of a mean."""
        return range(256)

    @property
    def has_win(self) -> bool:
        """A measure such as the moves made has none, and so has no odds unless the user gives a target."""
        return True

    @property
    def win(self) -> int | None:
        """The score, or better, that wins. Wherever a target is None, nothing does."""
        return self.scale[0] if self.has_win else None

    def law(self) -> dict[int, int] | None:
        """Deals by score, where a formula gives them."""
        return None

    def why_impossible(self, target: int) -> str | None:
        """The reason why no deal can reach `target`, where the rules alone show it."""
        return None

    @property
    def searches(self) -> bool:
        """Whether a game may take very long in Python, or be given up as UNDECIDED."""
        return False

    # The rest follows from the above.

    @cached_property
    def scale(self) -> range:
        """`scores`, best first. So `scale.index` sorts the better score first."""
        return self.scores[::-1] if self.higher_is_better else self.scores

    @property
    def is_wide(self) -> bool:
        """Whether a score may need more than a byte."""
        return self.scores[-1] > 255

    def winning_scores(self, target: int | None) -> range:
        return range(0) if target is None else self.scale[: self.scale.index(target) + 1]

    def count_wins(self, histogram: Mapping[int, int], target: int | None) -> int:
        winning = self.winning_scores(target)
        return sum(games for score, games in histogram.items() if score in winning)

    def why_no_win(self, target: int | None) -> str | None:
        """`why_impossible`, where there is a target at all."""
        return None if target is None else self.why_impossible(target)

    def is_undecided(self, outcome: int) -> bool:
        return outcome == UNDECIDED and self.searches

    def split(self, outcomes: Mapping[int, int]) -> tuple[dict[int, int], int]:
        """The decided games by score, and how many games are undecided."""
        histogram = dict(outcomes.items())
        undecided = histogram.pop(UNDECIDED, 0) if self.searches else 0
        return histogram, undecided

    def possible_scores(self) -> list[int]:
        """Those that the rules alone do not rule out, best first unless a law gives them."""
        return list(self.law() or (score for score in self.scale if not self.why_impossible(score)))

    def resolve_target(self, target: int | None) -> int | None:
        if target is not None and target not in self.scores:
            lowest, highest = self.scores[0], self.scores[-1]
            raise InputError(f"target={target}: scores under these rules run from {lowest} to {highest}.")
        return self.win if target is None else target
