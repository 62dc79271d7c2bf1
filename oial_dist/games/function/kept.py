"""All that a game's scores depend on, as one Python file: the user's own, with the rest written at its end."""

import ast
import hashlib
import pprint
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, Self

from oial_dist.games.function.declaring import Declared, Limits, game

MAX_CHARACTERS = 1_000_000
SCORING_DIGITS = 16  # Of a digest. Those that follow cover what has no bearing on a score, such as `win`.

_MARK = "\n\n# Added by oial-dist: what the game above declares, and all else that it uses.\nOIAL_KEPT = "
_NO_BEARING = ("annotation", "returns", "type_comment", "kind", "ctx")
_TELLING = ("win", "unit", "seconds", "megabytes")
_READS_ITSELF = re.compile(r"__doc__|__annotations__|singledispatch|get_type_hints|inspect|pydantic")


class Inputs(NamedTuple):
    modules: Mapping[str, str] = {}  # The user's other Python files, by their paths from the game's folder.
    data: Mapping[str, bytes] = {}  # Likewise.
    elsewhere: Mapping[str, str] = {}  # The digests of files that stay where they are. A missing one has none.
    libraries: Mapping[str, str] = {}  # Their versions.
    file: str = ""  # The name of the game's own, if it opens others, whose names it may take from that.


class Description(NamedTuple):
    name: str
    told: Declared
    limits: Limits
    defaults: Mapping[str, object]
    choices: Mapping[str, tuple[object, ...]]  # By argument. As in annotations, `return` stands for the result.

    @property
    def measures(self) -> tuple[str, ...]:
        """The names of the numbers that it returns, if it returns several."""
        return tuple(map(str, self.choices.get("return", ())))


class Kept(NamedTuple):
    text: str
    description: Description
    inputs: Inputs

    @property
    def source(self) -> str:
        about = self.description
        written = about._asdict() | {"told": about.told._asdict(), "limits": about.limits._asdict()}
        return f"{self.text}{_MARK}{pprint.pformat(written | self.inputs._asdict(), width=120, sort_dicts=False)}\n"

    @property
    def game(self) -> str:
        """NAME@DIGEST."""
        about, inputs = self.description, self.inputs
        code = [_meaning_of(text) for text in (self.text, *inputs.modules.values())]
        scoring = about.name, about.told.higher_is_better, about.told.highest, about.defaults, code, [*inputs.modules]
        return f"{about.name}@{digest(scoring, inputs[1:])}{digest(about)[:4]}"

    @classmethod
    @lru_cache(maxsize=64)
    def read(cls, source: str) -> Self | None:
        """None unless the source has this form. Nothing of it is run."""
        text, _, end = source.rpartition(_MARK)
        with suppress(SyntaxError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            written = ast.literal_eval(end)
            game(**written["told"], **written["limits"])
            written |= {"told": Declared(**written["told"]), "limits": Limits(**written["limits"])}
            kept = cls(text, *(part(*map(written.get, part._fields)) for part in (Description, Inputs)))  # type: ignore[arg-type]
            return kept if kept.game else None
        return None


def without_end(source: str) -> str:
    return source.partition(_MARK)[0]


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:SCORING_DIGITS]


@lru_cache(maxsize=64)
def _meaning_of(text: str) -> str:
    """Comments, layout, docstrings and annotations are left out, unless they can do something."""
    module = ast.parse(text)
    for node in ast.walk(module):
        for call in getattr(node, "decorator_list", ()):
            if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] == "game":
                call.keywords = [one for one in call.keywords if one.arg not in _TELLING or _acts(one)]
    fields = (one for node in ast.walk(module) if isinstance(node, ast.ClassDef) for one in node.body)
    kept = [one.annotation for one in fields if isinstance(one, ast.AnnAssign)]  # ClassVar makes a field none.
    annotations = (getattr(node, name, None) for node in ast.walk(module) for name in ("annotation", "returns"))
    kept += [one for one in annotations if one and _acts(one)]
    return digest(text if _READS_ITSELF.search(text) else (meaning(module), meaning(kept)))


def _acts(node: ast.AST) -> bool:
    return any(isinstance(one, ast.Call | ast.NamedExpr) for one in ast.walk(node))


def meaning(node: Any) -> object:
    """A syntax tree less its docstrings and annotations. `ast.dump` differs between versions of Python."""
    if isinstance(node, list):
        return [meaning(item) for item in node if not (isinstance(item, ast.Expr) and type(item.value) is ast.Constant)]
    if not isinstance(node, ast.AST):
        return ascii(node)
    parts = ((name, value) for name, value in ast.iter_fields(node) if name not in _NO_BEARING)
    return type(node).__name__, {name: meaning(value) for name, value in parts if value not in (None, [])}
