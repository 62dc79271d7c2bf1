"""Loading the settings of one point, and every preset."""

import os
import re
from collections.abc import Sequence

from oial_dist.base.configurable import ConfigDir
from oial_dist.base.errors import InputError
from oial_dist.config.catalogue import Catalogue, Purpose
from oial_dist.config.composing import Composer
from oial_dist.config.overrides import Assignment
from oial_dist.config.settings import Settings, validate
from oial_dist.config.sweeps import Sweep, load_sweep
from oial_dist.games import Variant

_MOST_KEPT = 1000
_kept: dict[tuple[str, ...], Settings] = {}


def load(overrides: Sequence[str], config_dir: ConfigDir = None, purpose: Purpose = "read") -> Settings:
    """One validated point."""
    return _only_point(load_sweep(overrides, config_dir, multirun=False, purpose=purpose))


def load_again(overrides: Sequence[str], config_dir: ConfigDir = None) -> Settings:
    """As `load`, for loops. Settings that follow from the words alone are kept. Users' files are read every time."""
    if config_dir is None and (kept := _kept.get(tuple(overrides))):
        return kept
    request = load_sweep(overrides, config_dir, multirun=False, purpose="read")
    may_change = request.rule_files or request.game_files or re.search(r"(?i)seed=random|\$\{", " ".join(overrides))
    if config_dir is None and not may_change:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[tuple(overrides)] = _only_point(request)
    return _only_point(request)


def _only_point(request: Sweep) -> Settings:
    if not request.is_single:
        raise InputError(f"{request.name}: only `oial run`, `oial rare` and `oial submit` take a sweep.")
    return request.points[0].settings


def presets(config_dir: ConfigDir = None) -> dict[str, Variant]:
    """Every preset by name, `classic` first."""
    catalogue = Catalogue(config_dir and os.fspath(config_dir))  # A primary config is no part of a preset.
    composer = Composer(catalogue)
    names = sorted(catalogue.get_group_options("rules"), key=lambda name: name != "classic")
    return {name: validate(composer.compose([Assignment("", "rules", name)]), 0).variant for name in names}
