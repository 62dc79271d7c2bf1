"""A class statement registers a game, a player or a study. No test may leave one behind."""

import importlib
import shutil
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from oial_dist import studies
from oial_dist.base.configurable import BUILT_IN
from oial_dist.cli import submit
from oial_dist.cli.main import COMMANDS
from oial_dist.cli.studies import study_commands
from oial_dist.games import GAMES
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.series.base import _KINDS
from oial_dist.studies.commands import commands, kinds
from oial_dist.studies.registry import study_type
from oial_dist.studies.study import STUDIES

TOY_STUDIES = Path(__file__).parents[1] / "extending/studies"


@contextmanager
def registries_restored():
    for kind in kinds():  # Or one that is first imported meanwhile would be forgotten too.
        study_type(kind)
    with ExitStack() as exits:
        for entries in (GAMES, PLAYERS, _KINDS, STUDIES, COMMANDS):
            exits.enter_context(patch.dict(entries))
        yield


def _find_studies_again():
    kinds.cache_clear()
    commands.cache_clear()
    COMMANDS.update(study_commands())
    importlib.reload(submit)


@contextmanager
def extended_by(*toys):
    """Import these files of tests/extending, as a user's program would. A folder is as if it lay in `studies/`."""
    folders = [toy for toy in toys if (TOY_STUDIES / toy).is_dir()]
    names = [f"oial_dist.studies.{toy}.study" if toy in folders else f"tests.extending.{toy}" for toy in toys]
    with registries_restored():
        try:
            with patch.object(studies, "__path__", [*studies.__path__, *[str(TOY_STUDIES)] * bool(folders)]):
                _find_studies_again()
                yield [importlib.import_module(name) for name in names]
        finally:
            for name in names:
                sys.modules.pop(name, None)
            _find_studies_again()


def package_with_toy_studies(folder):
    """A copy of the package, with the toys' folders in `studies/` and no other edit. It is for PYTHONPATH."""
    package = shutil.copytree(
        Path(studies.__file__).parents[1], folder / "oial_dist", ignore=lambda *_: ["__pycache__"]
    )
    shutil.copytree(BUILT_IN, package / "conf", dirs_exist_ok=True)
    shutil.copytree(TOY_STUDIES, package / "studies", dirs_exist_ok=True)
    return folder
