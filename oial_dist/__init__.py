"""The odds of the solitaire Once In A Lifetime and its variations.

    import oial_dist

    result = oial_dist.run("classic", games=10**9)
    print(result.win_rate, result.win_interval)

The functions are imported when one is first used, so that the command line and the workers load only what they need.
"""

import importlib.util
from typing import TYPE_CHECKING

from oial_dist.base.errors import CheckError, InputError, OialError, RunError
from oial_dist.base.version import VERSION

if TYPE_CHECKING:
    from oial_dist.api.cards import advise, deals, play_deck, score
    from oial_dist.api.past import audit, export, list_runs, load_run, odds, report
    from oial_dist.api.recorded import Comparison, Exact, Race, Rare, Result, Run, Sweep, Verification
    from oial_dist.api.studies import compare, exact, race, rare, run, sweep, verify
    from oial_dist.api.unrecorded import Advice, Audit, Odds
    from oial_dist.games.function.declaring import game, rank, suit
    from oial_dist.play.decks import PlayedDeck

__version__ = VERSION
__all__ = [
    "Advice", "Audit", "CheckError", "Comparison", "Exact", "InputError", "Odds", "OialError", "PlayedDeck", "Race",
    "Rare", "Result", "Run", "RunError", "Sweep", "Verification", "advise", "audit", "compare", "deals", "exact",
    "export", "game", "list_runs", "load_run", "odds", "play_deck", "race", "rank", "rare", "report", "run", "score",
    "suit", "sweep", "verify",
]  # fmt: skip
_HOMES = {
    "api.cards": ("advise", "deals", "play_deck", "score"),
    "api.past": ("audit", "export", "list_runs", "load_run", "odds", "report"),
    "api.studies": ("compare", "exact", "race", "rare", "run", "sweep", "verify"),
    "games.function.declaring": ("game", "rank", "suit"),
    "play.decks": ("PlayedDeck",),
    "api.recorded": ("Comparison", "Exact", "Race", "Rare", "Result", "Run", "Sweep", "Verification"),
    "api.unrecorded": ("Advice", "Audit", "Odds"),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in (home for home, names in _HOMES.items() if name in names):
            return getattr(importlib.import_module(f"oial_dist.{home}"), name)
        # Python asks here for a subpackage before it imports one.
        is_foreign = name.startswith("_") or importlib.util.find_spec(f"oial_dist.{name}")
        if is_foreign or name not in importlib.import_module("oial_dist.studies.commands").commands():
            raise AttributeError(f"module 'oial_dist' has no attribute {name!r}")
        return importlib.import_module("oial_dist.api.studies").function_of(name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
