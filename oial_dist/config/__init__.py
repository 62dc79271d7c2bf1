"""From overrides and YAML files to validated settings. Hydra is used here and nowhere else."""

from oial_dist.base.configurable import BUILT_IN, ConfigDir
from oial_dist.config.arguments import Rules, rules_words
from oial_dist.config.loading import load, load_again, presets
from oial_dist.config.overrides import FILTERS, MAX_POINTS, RULES, keys_of, quoted, refuse_unused
from oial_dist.config.settings import NamedRules, Settings, Until
from oial_dist.config.sweeps import Point, Sweep, folder_words, load_sweep

__all__ = [
    "BUILT_IN", "FILTERS", "MAX_POINTS", "RULES", "ConfigDir", "NamedRules", "Point", "Rules", "Settings", "Sweep",
    "Until", "folder_words", "keys_of", "load", "load_again", "load_sweep", "presets", "quoted", "refuse_unused",
    "rules_words",
]  # fmt: skip
