"""YAML as people save it, read into plain values.

Scalars stay text, so that YAML's guesses (`010` is 8, `no` is false, `1.000` is 1) never change what was written.
"""

import re
from pathlib import Path
from typing import Any

import yaml

from oial_dist.base.errors import InputError, line_error
from oial_dist.base.safe_text import printable
from oial_dist.readers.text import name_of, read_text

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 10

_NULLS = ("", "~", "null", "Null", "NULL")
_PACKAGE = re.compile(r"(?:\s*#.*\n)*?\s*#\s*@package\s+(\S+)")


def read_yaml(path: Path) -> tuple[dict[str, Any], str | None]:
    """The file's fields, and the package that its `# @package` header names."""
    # Editors and web pages put in spaces that YAML does not take for spaces.
    text = re.sub("[\u00a0\u202f]", " ", read_text(path, MAX_CHARACTERS))
    try:
        root = yaml.compose(text.expandtabs(4), yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{name_of(path)}, line {mark.line + 1}" if mark else name_of(path)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        advice = " The file has tabs: indent with spaces alone." if "\t" in text else ""
        raise InputError(f"{place}: this is not valid YAML: {printable(problem)}.{advice}") from None
    except RecursionError:
        raise InputError(f"{name_of(path)}: it is nested more than {MAX_DEPTH} deep.") from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError(f"{name_of(path)}: write one `field: value` a line, with a space after the colon.")
    header = _PACKAGE.match(text)
    return _Reading(path).mapping(root, 0), header[1] if header else None


class _Reading:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen: set[int] = set()

    def _error(self, node: yaml.Node, problem: str) -> InputError:
        return line_error(name_of(self._path), node.start_mark.line + 1, problem)

    def _value(self, node: yaml.Node, depth: int) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return None if node.style is None and node.value in _NULLS else node.value
        # Aliases of aliases let a small file grow without bound.
        if id(node) in self._seen:
            raise self._error(node, "a list or mapping cannot be repeated by an alias. Write it out")
        if depth > MAX_DEPTH:
            raise self._error(node, f"it is nested more than {MAX_DEPTH} deep")
        self._seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            return self.mapping(node, depth)
        return [self._value(item, depth + 1) for item in node.value]

    def mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Any]:
        """Keys are taken in any case, and `deck.ranks: 8` is the nested form's equal."""
        fields: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(key, "a field's name must be a plain word")
            *parents, name = key.value.strip().lower().split(".", MAX_DEPTH)
            holder = fields
            for parent in parents:
                holder = holder.setdefault(parent, {}) if isinstance(holder, dict) else holder
            if not isinstance(holder, dict) or name in holder:
                raise self._error(key, f"{printable(key.value)} is given twice")
            holder[name] = self._value(value, depth + 1)
        return fields
