"""The odds of the solitaire Once In A Lifetime and its variations.

    import oial_dist

    result = oial_dist.run("classic", games=10**9)
    print(result.win_rate, result.win_interval)

Each name is imported when it is first used, so that the command line and the workers load only what they need.
"""

import importlib
from typing import TYPE_CHECKING

from oial_dist.errors import CheckError, InputError, OialError, RunError
from oial_dist.version import VERSION

if TYPE_CHECKING:
    from oial_dist.api.comparing import Comparison, compare
    from oial_dist.api.decks import PlayedDeck, play_deck
    from oial_dist.api.history import list_runs, load_run
    from oial_dist.api.results import Result, Run, Sweep
    from oial_dist.api.running import run, sweep

__version__ = VERSION
__all__ = [
    "CheckError",
    "Comparison",
    "InputError",
    "OialError",
    "PlayedDeck",
    "Result",
    "Run",
    "RunError",
    "Sweep",
    "compare",
    "list_runs",
    "load_run",
    "play_deck",
    "run",
    "sweep",
]

_HOMES = {
    "comparing": ("Comparison", "compare"),
    "decks": ("PlayedDeck", "play_deck"),
    "history": ("list_runs", "load_run"),
    "results": ("Result", "Run", "Sweep"),
    "running": ("run", "sweep"),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"oial_dist.api.{module}"), name)
        raise AttributeError(f"module 'oial_dist' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
