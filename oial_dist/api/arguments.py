"""The overrides that the functions' arguments become."""

import re

from oial_dist import config
from oial_dist.config.arguments import Options, Rules, option_words, rules_words, typed


def words_of(rules: Rules | None, options: Options, **keys: object) -> list[str]:
    """`until_wins` stands for the key `until.wins`. A key that is None is left to its default."""
    words = [f"{key.replace('_', '.')}={typed(value)}" for key, value in keys.items() if value is not None]
    return [*([] if rules is None else rules_words(rules)), *words, *option_words(options)]


def place_of(options: Options) -> Options:
    """Those that say where a run is kept."""
    words = [word for word in option_words(options) if re.match(r"\+*(store|tracking)\b", word)]
    return {"overrides": words, "config_dir": options.get("config_dir")}  # type: ignore[typeddict-item]


def at_place(place: Options, options: Options) -> Options:
    """The options, and those of the place that they leave open."""
    given = option_words(options)
    keys = config.keys_of(given)
    kept = [word for word in place.get("overrides", ()) if not config.keys_of([word]) & keys]
    folder = options.get("config_dir", place.get("config_dir"))
    return {"overrides": [*kept, *given], "config_dir": folder}  # type: ignore[typeddict-item]
