"""What benchmarks look at inside the engines. Importing this module imports Numba."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from oial_dist.kernels.compiling import kernel
from oial_dist.kernels.sliced.pipeline import Pipeline
from oial_dist.model.series import Sampled
from oial_dist.model.span import Span


def up_to_each_stage(series: Sampled, span: Span) -> dict[str, Callable[[], object]]:
    """For each stage of the sliced engine, a call that takes the span through it and all before it.

    A stage on its own would meet the same cards again and again, and the CPU would learn its branches.
    """

    def only(*names: str) -> Pipeline:
        pipeline = Pipeline([series.variant], series.seed, span.size)
        pipeline.stages = [stage for stage in pipeline.stages if not names or stage.name in names]
        return pipeline

    drawing, dealing, playing = only("draw"), only("draw", "shuffle", "order_distances"), only()
    return {
        "draw": lambda: drawing.play(span),
        "shuffle": lambda: dealing.play(span),
        "play": lambda: playing.play(span),
        "tally": lambda: playing.play(span)[series.variant].tally(series),
    }


@kernel
def count_pairs(first: NDArray[np.uint8], second: NDArray[np.uint8], counts: NDArray[np.int64]) -> None:
    """Add up, position by position, how often each card code in `first` stands opposite each in `second`."""
    for position in range(first.shape[1]):
        for game in range(len(first)):
            counts[position, first[game, position], second[game, position]] += 1
