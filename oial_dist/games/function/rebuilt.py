"""Games that version 1 stored. Their source was rebuilt from pieces of the user's file, and has a digest of its own."""

import ast
import hashlib
from contextlib import suppress

from oial_dist.games.function.declaring import Declared, game
from oial_dist.games.function.kept import SCORING_DIGITS, meaning


def read_rebuilt(source: str) -> tuple[str, Declared, dict[str, object]] | None:
    """Its name with its digest, its declarations and its defaults, if it has that form. Nothing of it is run."""
    with suppress(SyntaxError, ValueError, TypeError, RecursionError):
        match (module := ast.parse(source)).body[-1:]:
            case [ast.FunctionDef(decorator_list=[ast.Call(ast.Name(), [], said)]) as main]:
                told = Declared(**{str(one.arg): ast.literal_eval(one.value) for one in said})
                game(**told._asdict())
                names = [one.arg for one in (*main.args.posonlyargs, *main.args.args, *main.args.kwonlyargs)]
                values = [ast.literal_eval(one) for one in (*main.args.defaults, *filter(None, main.args.kw_defaults))]
                defaults = dict(zip(names[1:], values[len(values) - len(names) + 1 :], strict=True))
                main.decorator_list = []
                covered = repr((meaning(module), (told.higher_is_better, told.highest))).encode()
                return f"{main.name}@{hashlib.sha256(covered).hexdigest()[:SCORING_DIGITS]}", told, defaults
    return None


def may_be_rebuilt_from(source: str, originals: list[str]) -> bool:
    """False if the user's files now say otherwise of a function, a class or a plain constant of the same name."""
    was, now = _definitions([source]), _definitions(originals)
    return all(now.get(name, then) == then for name, then in was.items())


def _definitions(texts: list[str]) -> dict[str, object]:
    found: dict[str, object] = {}
    for node in (node for text in texts for node in ast.parse(text).body):
        match node:
            case ast.FunctionDef(name, _, body) | ast.ClassDef(name, _, _, body):
                found[name] = meaning(body)
            case ast.Assign([ast.Name(name)], value):
                with suppress(ValueError, TypeError):
                    found[name] = ast.literal_eval(value)
    return found
