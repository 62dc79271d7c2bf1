"""Loading the settings of one point, and every preset."""

import os
import re
from collections.abc import Sequence

from oial_dist.base.configurable import ConfigDir
from oial_dist.config.catalogue import Catalogue, Purpose
from oial_dist.config.composing import Composer
from oial_dist.config.overrides import Assignment, Word, parse_word
from oial_dist.config.settings import Settings, parse_target, validate
from oial_dist.config.sweeps import load_sweep
from oial_dist.games import Variant

_MOST_KEPT = 1000
_kept: dict[tuple[str, ...], Settings] = {}


def load(overrides: Sequence[Word], config_dir: ConfigDir = None, purpose: Purpose = "read") -> Settings:
    """One validated point."""
    return load_sweep(overrides, config_dir, False, purpose, None).points[0].settings


def load_again(overrides: Sequence[Word], config_dir: ConfigDir = None) -> Settings:
    """As `load`, for loops. Settings that follow from the words alone are kept. Users' files are read every time."""
    words = tuple(map(str, overrides))
    if config_dir is None and (kept := _kept.get(words)):
        return kept
    loaded = load_sweep(overrides, config_dir, False, "read", None)
    if config_dir is None and not any(loaded.files) and not re.search(r"(?i)seed=random|\$\{", " ".join(words)):
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[words] = loaded.points[0].settings
    return loaded.points[0].settings


def given_target(variant: Variant, overrides: Sequence[Word], config_dir: ConfigDir) -> int | None:
    """For the rules of a past run, which may no longer be had by any words."""
    catalogue = Catalogue(config_dir, "read")
    composed = Composer(catalogue).compose([parse_word(word, catalogue, False).assignments[0] for word in overrides])
    return parse_target(composed.values["target"], variant) if "target" in composed.given else None


def presets(config_dir: ConfigDir = None) -> dict[str, Variant]:
    """Every preset by name, `classic` first."""
    catalogue = Catalogue(config_dir and os.fspath(config_dir))  # A primary config is no part of a preset.
    composer = Composer(catalogue)
    names = sorted(catalogue.get_group_options("rules"), key=lambda name: name != "classic")
    return {name: validate(composer.compose([Assignment("", "rules", name)]), 0).variant for name in names}
