"""What can be configured: the keys, the groups and the files of their presets.

Help and completion read this as `config` does, and cannot wait for Hydra to be imported.
"""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError

_PACKAGE_FOLDER = Path(__file__).resolve().parents[1]
# A wheel holds conf/ inside the package, and a checkout holds it beside.
BUILT_IN = _PACKAGE_FOLDER / "conf" if (_PACKAGE_FOLDER / "conf").is_dir() else _PACKAGE_FOLDER.parent / "conf"
ROOT = "oial"
SUFFIXES = (".yaml", ".yml")

ConfigDir = str | os.PathLike[str] | None


@dataclass(frozen=True)
class PrimaryConfig:
    """A folder of presets, with the file in it that takes the root's place. It goes wherever the folder does."""

    folder: str | os.PathLike[str]
    name: str

    def __fspath__(self) -> str:
        return os.fspath(self.folder)


class Key(NamedTuple):
    default: object
    about: str
    options: Collection[str] = ()


# Those in the root's defaults list.
GROUPS = {
    "rules": Key("classic", "a preset, or the path of a YAML or Python file"),
    "budget": Key("preset", "how many games to play"),
    "cluster": Key("local", "where the games are played"),
    "tracking": Key("local", "which MLflow records the run"),
    "sweep": Key(None, "a named sweep"),
}
# The games declare the other fields of the rules.
KEYS = {
    "rules.name": Key(None, "a label for reports; null is the preset's name"),
    "rules.games": Key(None, "the preset's own count of games"),
    "games": Key(None, "how many to play, such as 1e9; null is the preset's own count"),
    "seed": Key(0, "which deals: a whole number, or random"),
    "target": Key(None, "the score, or better, that counts as a win; null is the game's own"),
    "until.wins": Key(None, "stop at this many wins"),
    "until.precision": Key(None, "stop when the odds are known this well, such as 1%"),
    "until.margin": Key(None, "in a comparison or a race, the difference that counts as a tie, such as 2%"),
    "engine": Key("auto", "the code that plays", ("auto", "sliced", "scalar", "reference")),
    "store": Key("./oial-results", "where results are kept: a folder, or s3://BUCKET/PATH"),
    "cluster.kind": Key("local", "on Ray, or in this process", ("local", "inline")),
    "cluster.address": Key(None, "a running Ray cluster, such as auto or head:6379"),
    "cluster.workers": Key(None, "the most workers; null is every usable core, or 1 when inline"),
    "cluster.shard_games": Key(None, "games that a worker takes at a time; null is a few seconds' worth"),
    "cluster.timeout": Key(120.0, "seconds to wait for a cluster or a worker"),
    "tracking.uri": Key(None, "MLflow's address; null is MLFLOW_TRACKING_URI, else the store"),
    "tracking.experiment": Key("oial", "the MLflow experiment"),
    "sweep.points": Key([], "lines of KEY=VALUE words, each a point or a sweep"),
}


def configs_in(folder: Path) -> dict[str, Path]:
    """The files of a folder and its groups, by the path that Hydra knows them under."""
    files = sorted([*folder.glob("*.[yY]*"), *folder.glob("*/*.[yY]*")], reverse=True)
    return {
        file.relative_to(folder).with_suffix("").as_posix(): file
        for file in files
        if file.suffix.lower() in SUFFIXES and not file.name.startswith(".")
    }


def all_configs(config_dir: ConfigDir) -> dict[str, Path]:
    """The user's files win over the built-in ones."""
    if config_dir is None:
        return configs_in(BUILT_IN)
    folder = os.path.expanduser(config_dir) or "."  # noqa: PTH111 - Path raises for an unknown user.
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises for a name that is too long.
        raise InputError(f"{argument('config_dir', folder)}: there is no such folder.")
    return configs_in(BUILT_IN) | configs_in(Path(folder))


def groups_of(configs: Collection[str]) -> list[str]:
    """Ours first. A stray folder must not turn a plain key, such as `store`, into a group."""
    folders = {name.rpartition("/")[0] for name in configs}
    return [*GROUPS, *sorted(folders - {"", *GROUPS, *(key.partition(".")[0] for key in KEYS)})]
