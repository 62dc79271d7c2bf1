"""Games in Python files, as `rules=` and `game:` name them: FILE.py[:NAME][@DIGEST]."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from oial_dist.base.configurable import BUILT_IN
from oial_dist.base.errors import InputError
from oial_dist.games import Variant
from oial_dist.games.function import FunctionGame
from oial_dist.games.function.code import Code
from oial_dist.games.function.declaring import declared
from oial_dist.games.function.definition import FILE_NAME, GAME_NAME, Definition
from oial_dist.games.function.describing import describe
from oial_dist.games.function.kept import MAX_CHARACTERS, Inputs, Kept, without_end
from oial_dist.games.function.rebuilt import may_be_rebuilt_from
from oial_dist.readers.text import name_of, read_text

REFERENCE = re.compile(FILE_NAME + r"(?:@(?P<digest>[0-9a-f]+))?")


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
    text = read_text(path, MAX_CHARACTERS)
    if BUILT_IN in path.parents:
        definition = Definition.of(_built_in(text), path.name)
    else:
        definition = _users(text, path, parts["file"] + (f":{name}" if name else ""), name, parts["digest"])
    if not definition.code.digest.startswith(parts["digest"] or "") and not _is_kept_as(text, name, parts["digest"]):
        raise InputError(
            f"{name_of(path)} or what it uses has changed since @{parts['digest']}, or that digest is from version 1. "
            "Leave it out to play the file as it is now, or give the copy that is kept with the run."
        )
    return definition.trust()


def _is_kept_as(text: str, name: str | None, digest: str | None) -> bool:
    kept = Definition.of_kept(text, "")
    return kept is not None and kept.code.game == f"{name or kept.code.name}@{digest}"


def _users(text: str, path: Path, typed: str, name: str | None, digest: str | None = None) -> Definition:
    from oial_dist.games.function.discovering import discover

    kept, is_named = Kept.read(text), _is_kept_as(text, name, digest)
    if kept and is_named:
        return Definition.of(kept, typed)
    # A kept copy brings its files. No digest covers those beside it.
    brought = kept.inputs if kept and (kept.inputs.modules or kept.inputs.data) else Inputs() if is_named else None
    # Web pages and word processors put in spaces that Python does not take for spaces.
    text = re.sub("[\u00a0\u202f]", " ", without_end(text))
    home = path.absolute() if brought is None else brought
    return Definition.of(discover(Code("@", text, typed), home, name or (kept and kept.description.name)), typed)


@cache
def _built_in(text: str) -> Kept:
    """A preset's code is ours, and uses nothing else."""
    exec(text, names := dict[str, object]())
    ((name, function),) = (item for item in names.items() if declared(item[1]))
    return Kept(text, describe(function, name, name), Inputs())


def trust_stored(variant: Variant, runs_code: bool) -> str | None:
    """Let an audit play a stored function, if it may. Returns why a replay that agrees will not clear it, if so."""
    if not isinstance(variant, FunctionGame):
        return None
    code, preset = variant.definition.code, BUILT_IN / "rules" / variant.definition.code.file
    is_preset = code.file == f"{code.name}.py" and preset.is_file()
    if not code.is_rebuilt:
        if runs_code or (is_preset and load_game(str(preset)).code == code):
            variant.definition.trust()
        return None
    for reference in [*([str(preset)] if is_preset else []), *([code.file] if runs_code else [])]:
        with suppress(InputError):
            original = load_game(reference if ":" in code.file else f"{reference}:{code.name}").code
            if original.kept and may_be_rebuilt_from(
                code.source, [*original.kept.inputs.modules.values(), original.kept.text]
            ):
                code.trust(original)
                return None
    if not runs_code:
        return None
    code.trust(_users(code.source, Path(code.file), code.file, code.name, code.digest).code)
    return (
        f"version 1 kept only a copy that it had rebuilt from {code.file}, and the copy may differ from the function. "
        "Audit it where that file is as it was"
    )
