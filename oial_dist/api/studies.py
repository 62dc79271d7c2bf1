"""The functions that ask a question and record its answer."""

import os
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, Unpack

from oial_dist import config
from oial_dist.api.arguments import place_of, words_of
from oial_dist.base.errors import InputError
from oial_dist.config.arguments import Options, Rules, option_words, typed
from oial_dist.readers.deck_arrays import Decks
from oial_dist.results.flags import naming_arguments
from oial_dist.results.recorded import Comparison, Exact, Rare, Run, Sweep, Verification
from oial_dist.studies import compare as comparing
from oial_dist.studies import verify as verifying
from oial_dist.studies.exact import count
from oial_dist.studies.sweep import rare_or_sweep, run_or_sweep


@naming_arguments()
def run(
    rules: Rules | None = None,
    *,
    until_wins: int | None = None,
    until_precision: float | None = None,
    **options: Unpack[Options],
) -> Run:
    """Play many games of one variant, as `oial run` does."""
    words = words_of(rules, options, until_wins=until_wins, until_precision=until_precision)
    asked = config.load_sweep(words, options.get("config_dir"), False)
    if not asked.is_single:
        raise InputError(f"{asked.name}: call `sweep` for a sweep.")
    return Run(*run_or_sweep(asked, show_progress=options.get("progress", True)).run, place=place_of(options))


@naming_arguments()
def sweep(
    over: str | Mapping[str, Iterable[Any]],
    rules: Rules | None = None,
    *,
    until_wins: int | None = None,
    until_precision: float | None = None,
    **options: Unpack[Options],
) -> Sweep:
    """Play a named sweep, or every combination of some keys' values: `{"rules.deck.ranks": range(4, 14)}`."""
    swept = [f"sweep={typed(over)}"] if isinstance(over, str) else [_sweep_word(*item) for item in over.items()]
    words, place = words_of(rules, options, until_wins=until_wins, until_precision=until_precision), place_of(options)
    asked = config.load_sweep([*words, *swept], options.get("config_dir"))
    done = run_or_sweep(asked, show_progress=options.get("progress", True))
    return Sweep(*done.run, [Run(*point, place=place) for point in done.points], place=place)


@naming_arguments()
def compare(*rules: Rules, all_pairs: bool = False, **options: Unpack[Options]) -> Comparison:
    """Play variants on the same deals and hold each against the first, or with `all_pairs` against every other."""
    words, folder = option_words(options), options.get("config_dir")
    done = comparing.compare(rules, all_pairs, words, folder, options.get("progress", True))
    return Comparison(*done.run, place=place_of(options))


@naming_arguments()
def exact(rules: Rules | None = None, **options: Unpack[Options]) -> Exact:
    """Count every deal of a small deck, or give a matching game's law, as `oial exact` does."""
    done = count(words_of(rules, options), options.get("config_dir"), options.get("progress", True))
    return Exact(*done.run, place=place_of(options))


@naming_arguments()
def rare(
    rules: Rules | None = None,
    *,
    until_precision: float | None = None,
    ladder: bool = False,
    **options: Unpack[Options],
) -> Rare:
    """Estimate the chance of a win however small it is, and with `ladder` that of every score, as `oial rare` does."""
    words, folder = words_of(rules, options, until_precision=until_precision), options.get("config_dir")
    config.load(words, folder, "play")  # It refuses a sweep.
    done = rare_or_sweep(words, folder, False, ladder, show_progress=options.get("progress", True))
    return Rare(*done.run, place=place_of(options))


@naming_arguments()
def verify(
    rules: Rules | None = None,
    *,
    program: str | Callable[[list[Any]], int] | None = None,
    histogram: str | os.PathLike[str] | Mapping[Any, float] | None = None,
    columns: str | None = None,
    decks: str | os.PathLike[str] | Decks | None = None,
    judge: bool = False,
    name: str | None = None,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Verification:
    """Check a program or function, games by score, a shuffle's decks, or else our engines, as `oial verify` does.

    A failure is a verdict, and raises nothing. `games` is the command's `--games`.
    """
    games = options.pop("games", None)
    words, folder = words_of(rules, options), options.get("config_dir")
    verification = verifying.Verification(words, folder, name, games, options.get("progress", True))
    done = verification.of(program, histogram, decks, timeout, judge, columns)
    return Verification(*done.run, place=place_of(options))


def _sweep_word(key: str, values: Iterable[object]) -> str:
    if isinstance(values, range):
        return f"{key}=range({values.start},{values.stop},{values.step})"
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{key}: give a list of values to sweep over, not {values!r}.")
    choices = [typed(value, among_others=True) for value in islice(values, config.MAX_POINTS + 1)]
    if not 0 < len(choices) <= config.MAX_POINTS:
        raise InputError(f"{key}: a sweep takes from 1 to {config.MAX_POINTS:,} values.")
    return f"{key}=choice({','.join(choices)})"
