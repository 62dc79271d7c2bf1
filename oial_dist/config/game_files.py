"""Games in Python files, as `rules=` and `game:` name them: FILE.py[:NAME][@DIGEST]."""

import importlib
import linecache
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from types import ModuleType

from oial_dist.configurable import BUILT_IN
from oial_dist.errors import InputError, OialError, suggest
from oial_dist.games.function.declaring import declared
from oial_dist.games.function.definition import FILE_NAME, GAME_NAME, Definition
from oial_dist.games.function.extracting import MAX_CHARACTERS, is_library
from oial_dist.readers.text import line_error, name_of, read_text
from oial_dist.safe_text import printable

REFERENCE = re.compile(FILE_NAME + r"(?:@(?P<digest>[0-9a-f]+))?")

_MODULE = "oial_rules"


def is_function(game: object) -> bool:
    return isinstance(game, str) and bool(REFERENCE.fullmatch(game) or GAME_NAME.fullmatch(game))


def beside(yaml_file: Path, game: str) -> str:
    """A YAML file names its game from its own folder. A run's saved one lies beside the source that it ran."""
    if not GAME_NAME.fullmatch(game):
        return str(yaml_file.parent / Path(game).expanduser())
    name, _, digest = game.partition("@")
    if not (kept := kept_beside(yaml_file).get(digest)):
        raise InputError(f"{name_of(yaml_file)}: put the {name}.py that was kept with this run beside it, unchanged.")
    return kept


def kept_beside(yaml_file: Path) -> dict[str, str]:
    """The references to the sources that were kept with a run, by their digests. Nothing of them is run."""
    found = {}
    for file in yaml_file.parent.glob("*.py"):
        with suppress(InputError):
            if kept := Definition.of_kept(read_text(file, MAX_CHARACTERS), ""):
                found[kept.code.digest] = f"{file}@{kept.code.digest}"
    return found


def load_game(reference: str) -> Definition:
    parts = REFERENCE.fullmatch(reference)
    if not parts:
        return Definition.known_as(reference)
    path, name = Path(parts["file"]).expanduser(), parts["name"]
    if parts["digest"] and not path.exists():
        raise InputError(
            f"{name_of(path)}: no such file. Give the copy that is kept with the run, in runs/ of its store."
        )
    text, file = read_text(path, MAX_CHARACTERS), name_of(path)
    typed = (path.name if BUILT_IN in path.parents else parts["file"]) + (f":{name}" if name else "")
    # The digest does not cover a kept copy's neighbours, so nothing may be imported from its folder.
    if (kept := Definition.of_kept(text, typed)) and kept.code.game == f"{name or kept.code.name}@{parts['digest']}":
        return kept.trust()
    # Web pages and word processors put in spaces that Python does not take for spaces.
    text = re.sub("[\u00a0\u202f]", " ", text)
    with _as_a_script(text, path):
        values = _run(text, path)
        games = {key: value for key, value in values.items() if declared(value)}
        own = [key for key, value in games.items() if value.__module__ == _MODULE] or list(games)
        if not games:
            line = text[: found.start()].count("\n") + 1 if (found := re.search("^def ", text, re.MULTILINE)) else 1
            raise line_error(file, line, "no function is a game. Put @game(win=0) above the one that scores a deal")
        if name and name not in games:
            raise InputError(f"{file} has no game {name}. {suggest(name, games)}")
        if not name and len(own) > 1:
            raise InputError(f"{file} has the games {', '.join(own)}. Name one, as in {file}:{own[0]}.")
        definition = Definition.of(games[name or own[0]], typed)
    if not definition.code.digest.startswith(parts["digest"] or ""):
        raise InputError(
            f"{file} has changed since @{parts['digest']}. Leave that out to play it as it is now, "
            "or give the copy that is kept with the run."
        )
    return definition


@contextmanager
def _as_a_script(text: str, path: Path) -> Iterator[None]:
    """The file may import its neighbours. They are then forgotten, since the next file may have others of one name."""
    file, loaded, was_quiet = name_of(path), set(sys.modules), sys.dont_write_bytecode
    # `inspect` must find the very text that was run.
    linecache.cache[file] = len(text), None, [f"{line}\n" for line in text.split("\n")], file
    sys.path.insert(0, folder := str(path.absolute().parent))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        for module in [module for module in sys.modules.keys() - loaded if _is_neighbour(module, folder)]:
            del sys.modules[module]
        sys.dont_write_bytecode = was_quiet
        sys.path.remove(folder)
        linecache.cache.pop(file, None)


def _is_neighbour(module: str, folder: str) -> bool:
    return Path(getattr(sys.modules[module], "__file__", None) or "").is_relative_to(folder) and not is_library(module)


def _run(text: str, path: Path) -> dict[str, object]:
    file = name_of(path)
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = file
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(text, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        problem = str(error) if isinstance(error, OialError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and not lines:
            lines, problem = [error.lineno], f"this is not valid Python: {error.msg}"
        elif isinstance(error, TypeError) and "game() takes 0 positional" in problem:
            problem = "@game takes named arguments in brackets, as in @game(win=0)"
        raise line_error(file, (lines[-1] if lines else None) or 1, printable(problem, 300).rstrip(".")) from None
    return vars(module)
