"""What the functions share: their errors, and the words that their arguments become."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from oial_dist import config
from oial_dist.config.arguments import Options, Rules, option_words, rules_words, typed
from oial_dist.errors import OialError

# The flags that are arguments here, each with the space before its value if a value follows.
_FLAG = re.compile(
    r"(?<!\S)--(config-dir|decks|games|histogram|judge|name|output|partial|per-week|program|timeout|title|wins|years"
    r"|colour|panel|x|y)\b( (?=[-0-9N]|.*: ))?"
)


@contextmanager
def naming_arguments() -> Iterator[None]:
    """A decorator, under which an error says `per_week=0` where the command line says `--per-week 0`."""
    try:
        yield
    except OialError as error:
        error.args = (_FLAG.sub(lambda flag: flag[1].replace("-", "_") + ("=" if flag[2] else ""), str(error)),)
        raise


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
