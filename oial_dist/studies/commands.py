"""The studies that there are, and the arguments of each. The command line, the API and jobs are made from these."""

import importlib
import pkgutil
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from oial_dist import studies
from oial_dist.base.commands import Option, option

USUAL_KIND = "run"  # A job is one unless it says otherwise. Its command has Hydra's flags, and its help the keys.

ON = option(
    "--on",
    choices=["wins", "mean"],
    help="what decides: the win rate (the default, where there are wins) or the mean score",
)


class StudyCommand(NamedTuple):
    summary: str
    examples: Sequence[str]  # Each is what follows the command's name.
    options: Sequence[Option] = ()
    uses: Sequence[str] = ("games", "rules.games", "seed")  # The keys that bear on it. Others are `target` and `until`.
    sweeps: bool = False
    is_local: bool = False  # It is about this machine or its files, so it is neither priced nor sent as a job.
    listed_at: int = 100


@cache
def kinds() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(studies.__path__) if module.ispkg]


@cache
def commands() -> dict[str, StudyCommand]:
    """By kind. A study that is only asked for through others has none."""
    modules = {kind: f"{studies.__name__}.{kind}.command" for kind in kinds()}
    found = {kind: importlib.import_module(name).COMMAND for kind, name in modules.items() if find_spec(name)}
    return dict(sorted(found.items(), key=lambda item: item[1].listed_at))
