"""The scores of spans of games, on any engine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from oial_dist.base.errors import CheckError, MiscompiledError
from oial_dist.cards.span import Span
from oial_dist.games.kernels import Scores
from oial_dist.games.variant import Variant

if TYPE_CHECKING:
    from oial_dist.engines.tallying import Played

Result = TypeVar("Result")

ENGINES = ("sliced", "scalar", "reference")  # Fastest first.

# A span is played in chunks of about this long, so that memory stays flat and Ctrl-C is answered.
_CHUNK_SECONDS = 0.25
_MOST_IN_A_CHUNK = {"sliced": 2**20, "scalar": 2**15, "reference": 2**10}
_MOST_REPEATS = 100  # Other workers may tell of a slip after it has been dealt with.


def chunk_size(engines: Iterable[str], games_per_second: float) -> int:
    most = min(_MOST_IN_A_CHUNK[engine] for engine in engines)
    return min(most, 1 << int(games_per_second * _CHUNK_SECONDS).bit_length())


def score_span(variant: Variant, seed: int, span: Span, engine: str = "auto") -> Scores:
    if engine == "reference" or not span.size:
        deals = ((index, variant.deal(seed, index)) for index in range(*span))
        return np.array([variant.reference_score(cards, seed, index) for index, cards in deals], np.uint16)
    engine = next(iter(variant.kernels.speeds)) if engine == "auto" else engine
    size = chunk_size([engine], 1 / variant.kernels.seconds(engine))
    return np.concatenate([chunk[variant].as_array for chunk in score_chunks([variant], seed, span, size, engine)])


def score_chunks(
    variants: Sequence[Variant], seed: int | None, span: Span, size: int, engine: str
) -> "Iterator[dict[Variant, Played]]":
    """Variants of one deck on the compiled engines, each of which deals once. No seed means every order of the deck."""
    from oial_dist.engines.dealing import deal_span, enumerate_span
    from oial_dist.engines.sliced.pipeline import Pipeline
    from oial_dist.engines.sliced.rows import RowDealer
    from oial_dist.engines.tallying import ScoreArray

    deck = variants[0].deck
    fast = [one for one in variants if seed is not None and engine != "scalar" and "sliced" in one.kernels.speeds]
    sliced = [one for one in fast if one.kernels.plays_sliced]
    dealt_fast, scalar = [one for one in fast if one not in sliced], [one for one in variants if one not in fast]
    dealer = RowDealer(deck, seed or 0, min(size, span.size)) if dealt_fast else None
    pipeline = Pipeline(deck, seed or 0, min(size, span.size))
    buffers = [variant.kernels.sliced(pipeline) for variant in sliced]
    for chunk in span.chunks(size):
        scores: dict[Variant, Played] = dict(zip(sliced, pipeline.play(chunk, buffers), strict=True)) if sliced else {}
        if dealer:
            dealt = dealer.deal(chunk)
            parts = [[one.kernels.score_decks(rows, seed or 0, first) for one in dealt_fast] for first, rows in dealt]
            for variant, played_parts in zip(dealt_fast, zip(*parts, strict=True), strict=True):
                scores[variant] = ScoreArray(np.concatenate(played_parts), chunk.start)
        if scalar:
            decks = max(variant.decks for variant in scalar)
            cards = enumerate_span(deck, chunk) if seed is None else deal_span(deck, decks, seed, chunk)
        for variant in scalar:
            played = variant.kernels.score_decks(cards[:, : variant.decks * deck.size], seed or 0, chunk.start)
            scores[variant] = ScoreArray(played, chunk.start)
        yield scores


def or_in_python(
    work: Callable[[], Result],
    variants: Iterable[Variant],
    note: Callable[[str], None],
    set_aside: Callable[[MiscompiledError], str] = lambda _error: "",
) -> Result:
    """Do the work again from its start whenever one of the variants is found to be wrongly compiled.

    `set_aside` takes that function's stored games out of use, and says so.
    """
    functions = {one.function.code.scorer: one.function.code for one in variants if one.function}
    compiled, repeats = set(functions), 0
    while True:
        try:
            return work()
        except MiscompiledError as error:
            if functions.keys().isdisjoint(error.games):
                raise
            if slipping := compiled.intersection(error.games):
                note(f"{error} Its games are now played in plain Python, which is slower. {set_aside(error)}".rstrip())
                compiled -= slipping
                for game in slipping:
                    functions[game].keep_to_python()
            elif (repeats := repeats + 1) > _MOST_REPEATS:
                raise CheckError(str(error)) from None


def affordable(variant: Variant, seconds: float, engine: str = "scalar") -> int:
    """Roughly the games that one core plays in this time. It is the same on every machine, and so are the checks."""
    games = seconds * (1 / variant.kernels.seconds(next(iter(variant.kernels.speeds)) if engine == "auto" else engine))
    return max(1, int(float(f"{games:.0e}")))
