"""Where presets come from: the user's folder, then the built-in one.

Hydra composes from this catalogue alone, so neither its global state nor a calling app's configs come into play.
"""

import copy
import os
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from hydra.core.object_type import ObjectType
from hydra.plugins.config_source import ConfigResult
from omegaconf import DictConfig

from oial_dist.base.configurable import (
    BUILT_IN,
    ROOT,
    SUFFIXES,
    ConfigDir,
    PrimaryConfig,
    all_configs,
    configs_in,
    groups_of,
)
from oial_dist.base.errors import InputError, suggest
from oial_dist.base.safe_text import printable
from oial_dist.config.files import read_yaml
from oial_dist.config.game_files import REFERENCE, beside, is_function, kept_beside, load_game
from oial_dist.config.hydra_private import Repository
from oial_dist.config.keys import NO_HYDRA
from oial_dist.config.saved import check_kind, deciding_fields, is_saved
from oial_dist.games.function.definition import Definition
from oial_dist.readers.text import name_of

# What a saved configuration is given for: to be played again, to be read, or as a variant and no more.
Purpose = Literal["play", "read", "rules"]


class GameFile(NamedTuple):
    path: Path
    written: str  # Its path as it was typed, or as it stands in a YAML file.
    named_in: Path | None  # That file.
    source: str  # Of the one game, with all that it uses.


class UserFiles(NamedTuple):
    """Those that some settings were read from."""

    presets: list[Path]  # In the folder of presets.
    rules: dict[str, Path]  # Those that `rules=PATH` named, by the path as it was typed.
    games: list[GameFile]  # Once for each place that names them.


class Catalogue(Repository):
    def __init__(self, config_dir: ConfigDir, purpose: Purpose = "read") -> None:
        super().__init__()
        self._purpose = purpose
        self._files = all_configs(config_dir)
        self._folder = None if config_dir is None else Path(config_dir).expanduser()
        self._groups = groups_of(self._files)
        self.root = self._primary(config_dir.name) if isinstance(config_dir, PrimaryConfig) else ROOT
        self._adopted: dict[str, Path] = {}
        self._rule_files: dict[str, Path] = {}  # By the path as it was typed.
        self.saved: set[Path] = set()  # Those that hold a whole configuration.
        self._loaded: dict[Path, ConfigResult] = {}
        self._functions: dict[str, Definition] = {}
        self._kept: dict[str, str] = {}  # A saved sweep's lines name files that may have changed since.
        self._namings: defaultdict[str, list[tuple[str, Path | None]]] = defaultdict(list)  # As written, and where.

    def _primary(self, name: str) -> str:
        for known in (name, name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name):
            if known in self._files:
                return known
        hint = suggest(name, sorted(known for known in self._files if "/" not in known))
        raise InputError(f"--config-name {printable(name)}: {name_of(self._folder or '')} has no such file. {hint}")

    def function(self, game: object) -> Definition | None:
        """The game that this value of `rules.game` names, if it is a function. Its file is run once."""
        if not is_function(game):
            return None
        if (reference := str(game)) not in self._functions:
            self._functions[reference] = load_game(reference)
        return self._functions[reference]

    @property
    def files_read(self) -> UserFiles:
        files = []
        for reference, found in self._functions.items():
            if (parts := REFERENCE.fullmatch(reference)) and BUILT_IN not in (path := Path(parts["file"])).parents:
                for written, named_in in self._namings[reference] or [(reference, None)]:
                    file = as_written["file"] if (as_written := REFERENCE.fullmatch(written)) else path.name
                    files.append(GameFile(path, file, named_in, found.code.source))
        own = configs_in(self._folder).values() if self._folder else ()
        return UserFiles([path for path in own if path in self._loaded], self._rule_files, files)

    def choose(self, group: str, choice: str) -> str:
        """The name under which Hydra finds a group's option. Rules may also be given as the path of a file."""
        if f"{group}/{choice}" in self._files:
            return choice
        if group == "rules" and is_function(choice):
            name, path = f"file_{len(self._adopted)}", Path(self._kept.get(choice.rpartition("@")[2], choice))
            self._namings[str(path)].append((choice, None))
            self._adopted[f"rules/{name}"] = path
            return name
        if group == "rules" and (choice.lower().endswith(SUFFIXES) or "/" in choice):
            bare = f"rules/{choice.rpartition('.')[0]}"
            path = Path(choice).expanduser()
            name = f"file_{len(self._adopted)}"
            path = path if os.path.lexists(path) else self._files.get(bare, path)
            self._adopted[f"rules/{name}"] = self._rule_files[choice] = path
            return name
        hint = suggest(choice, self.get_group_options(group))
        if group == "rules" and os.path.lexists(f"{choice}.py"):
            hint = f"For the file, write rules={printable(choice)}.py."
        if self._folder is not None and choice in self._files:
            hint = f"Move {name_of(self._files[choice])} into {name_of(self._folder / group)}."
        raise InputError(f"{group}={printable(choice)}: no such preset. {hint}")

    def file_of(self, config_path: str) -> Path | None:
        name = config_path.removesuffix(".yaml")
        return self._adopted.get(name) or self._files.get(name)

    def config_exists(self, config_path: str) -> bool:
        return self.file_of(config_path) is not None

    def group_exists(self, config_path: str) -> bool:
        return config_path in self._groups

    def get_group_options(self, group_name: str, results_filter: ObjectType | None = ObjectType.CONFIG) -> list[str]:
        prefix = f"{group_name}/"
        return sorted(name.removeprefix(prefix) for name in self._files if name.startswith(prefix))

    def load_config(self, config_path: str) -> ConfigResult | None:
        path = self.file_of(config_path)
        if path is None:
            return None
        if path not in self._loaded:
            self._loaded[path] = self._load(path, is_rules=config_path.startswith("rules/"))
        # Hydra writes its choices into the defaults list.
        return replace(self._loaded[path], defaults_list=copy.deepcopy(self._loaded[path].defaults_list))

    def _load(self, path: Path, is_rules: bool) -> ConfigResult:
        if is_function(str(path)):
            return ConfigResult("oial", name_of(path), DictConfig({"game": str(path)}), {"package": None}, None)
        fields, package = read_yaml(path)
        rules = fields["rules"] if isinstance(fields.get("rules"), dict) else fields
        if is_function(written := str(rules.get("game"))):
            rules.pop("code", None)  # A saved configuration shows it. What runs is the file beside.
            rules["game"] = beside(path, written)
            self._namings[rules["game"]].append((written, path))
        if path == self.file_of(self.root) and is_saved(fields):
            check_kind(path, fields, self._purpose == "play")
            self._kept |= kept_beside(path) if "sweep" in fields else {}
        elif is_rules and package is None and is_saved(fields):
            if fields.keys() == {"rules"} or (self._purpose == "rules" and "rules" in fields):
                fields = fields["rules"]
            else:
                check_kind(path, fields, self._purpose == "play")
                fields, package = deciding_fields(fields), "_global_"
                self.saved.add(path)
                self._kept |= kept_beside(path) if "sweep" in fields else {}
        config = DictConfig(fields)
        defaults = self.pop_defaults(config, name_of(path))
        if any(getattr(entry, "group", "").lstrip("/").startswith("hydra/") for entry in defaults):
            raise InputError(f"{name_of(path)}: defaults: {NO_HYDRA}")
        return ConfigResult("oial", name_of(path), config, {"package": package}, defaults)
