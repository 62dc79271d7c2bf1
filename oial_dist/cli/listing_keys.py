"""The groups, presets and keys that help and completion offer."""

import re
import shutil
import textwrap
from contextlib import suppress
from pathlib import Path

from oial_dist.base.configurable import GROUPS, KEYS, Key, all_configs, groups_of
from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.games import all_fields
from oial_dist.games.fields import spelt

_FIRST_COMMENT = re.compile(r"\s*(?:#\s*@package.*\s*)?#+[ \t]*(?!\s*@package)(.*)")
_OWN_GROUP = Key(None, "a group of your own")


def plain_keys() -> dict[str, Key]:
    fields = {f"rules.{name}": Key(field.default, field.about, field.options) for name, field in all_fields().items()}
    return fields | KEYS


def groups(config_dir: str | None) -> dict[str, tuple[Key, dict[str, Path]]]:
    """Each with its presets' files."""
    files = sorted(all_configs(config_dir).items())
    return {
        group: (
            GROUPS.get(group, _OWN_GROUP),
            {file.stem: file for name, file in files if name.startswith(f"{group}/")},
        )
        for group in groups_of(dict(files))
    }


def about(preset: Path) -> str:
    """The first line of the comment that opens its file."""
    from oial_dist.readers.text import blocks

    with suppress(InputError):
        if preset.is_file() and (comment := _FIRST_COMMENT.match(next(blocks(preset), ""))):
            return printable(comment[1].strip(), 120)
    return ""


def as_help(config_dir: str | None) -> str:
    lines = ["groups, with their defaults and presets. Choose one with GROUP=PRESET:"]
    for group, (key, presets) in groups(config_dir).items():
        lines += [_key_line(group, key), *(_line(f"  {name}", about(file)) for name, file in presets.items())]
    lines += ["", "keys, with their defaults. Set one with KEY=VALUE:"]
    return "\n".join([*lines, *(_key_line(name, key) for name, key in plain_keys().items())])


def _key_line(name: str, key: Key) -> str:
    default = "null" if key.default is None else spelt(key.default).removesuffix(".0")
    return _line(f"{name}={default}", f"{key.about}: {', '.join(key.options)}" if key.options else key.about)


def _line(term: str, meaning: str) -> str:
    width = max(shutil.get_terminal_size((120, 0)).columns, 60)
    return textwrap.fill(f"  {printable(term):<25} {meaning}", width, subsequent_indent=" " * 28)
