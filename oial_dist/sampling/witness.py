"""Holding a run's tallies against a user's function on the driver, which alone may have the function itself."""

import random

from oial_dist.base.errors import MiscompiledError
from oial_dist.series import Counts, Piece
from oial_dist.series.counts import CountedSeries

_QUICK_SECONDS = 0.1  # For a game in Python. The driver must not keep the workers waiting.


class Witness:
    """Workers hold what they play against the code that they were sent. This covers what they cannot."""

    def __init__(self) -> None:
        self._seen: set[CountedSeries] = set()

    def hold(self, piece: Piece) -> None:
        """A series' first piece, be it stored or new, and others as long as the function has time to spare."""
        tally, series = piece.tally, piece.tally.series
        if not (series.functions and isinstance(tally, Counts) and isinstance(series, CountedSeries)):
            return
        from oial_dist.games.function.live import wants_holding

        if any(variant.searches for variant in series.variants):
            return  # Paired with a search, which Python may have no room for. It is held on its own as well.
        is_first = series not in self._seen and sum(series.costs("reference").values()) < _QUICK_SECONDS
        self._seen.add(series)
        if is_first or any(map(wants_holding, series.functions)):
            for game, outcome in tally.best[:1]:
                if (found := series.outcome(game)) != outcome:
                    reason = f"game {game} of series {series.key} came to {outcome}, and Python gives {found}."
                    raise MiscompiledError(reason, *(code.scorer for code in series.functions))
        for _ in range(min(tally.span.size, 1000)):
            if not any(map(wants_holding, series.functions)):
                break
            series.outcome(random.SystemRandom().randrange(*tally.span))
