"""A variant as one argument: a preset or a file, perhaps with fields of its own, as in `classic deck.ranks=8`."""

import os
from collections.abc import Mapping

from oial_dist import config
from oial_dist.config.names import BEFORE_A_FIELD


def variant_words(rules: config.Rules, base: config.NamedRules | None = None) -> list[config.Word]:
    """Fields that follow no preset change `base`."""
    if base and isinstance(rules, Mapping) and "game" not in rules:
        return [*base.words, *config.rules_words(rules)]
    if not isinstance(rules, str) or os.path.lexists(rules):
        return config.rules_words(rules)
    preset, *fields = BEFORE_A_FIELD.split(f"{' ' if base else ''}{rules.strip()}")
    chosen = base.words if base and not preset else config.rules_words(preset.strip())
    return [*chosen, *(f"rules.{field.removeprefix('rules.')}" for field in fields)]


def as_argument(rules: config.NamedRules) -> str:
    """The argument that gives these rules on any machine."""
    words = [word.removeprefix("rules.") for word in rules.words if not BEFORE_A_FIELD.search(word)]
    preset = words.pop(0).removeprefix("rules=") if words and words[0].startswith("rules=") else "classic"
    if preset.startswith("'") and rules.variant.function:  # An argument takes a file's name with no quotes.
        preset = rules.variant.function.origin
    return " ".join([preset, *words])
