"""From overrides and YAML files to validated settings. Hydra is used here and nowhere else."""

from oial_dist.base.configurable import BUILT_IN, ConfigDir
from oial_dist.config.arguments import Options, Rules, override, rules_words, sweeping, words_of
from oial_dist.config.loading import given_target, load, load_again, presets
from oial_dist.config.names import Apart, apart, in_order, name_of
from oial_dist.config.overrides import FILTERS, MAX_POINTS, RULES, Word, key_of, quoted, refuse_unused
from oial_dist.config.saved import COMMAND
from oial_dist.config.settings import NamedRules, Settings, Until
from oial_dist.config.sweeps import PLACES, LeftOut, Loaded, Point, left_out_in_words, load_sweep

__all__ = [
    "BUILT_IN", "COMMAND", "FILTERS", "MAX_POINTS", "PLACES", "RULES", "Apart", "ConfigDir", "LeftOut", "Loaded",
    "NamedRules", "Options", "Point", "Rules", "Settings", "Until", "Word", "apart", "given_target", "in_order",
    "key_of", "left_out_in_words", "load", "load_again", "load_sweep", "name_of", "override", "presets", "quoted",
    "refuse_unused", "rules_words", "sweeping", "words_of",
]  # fmt: skip
