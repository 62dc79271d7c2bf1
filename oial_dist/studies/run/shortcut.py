"""Whether `oial rare` would reach a run's precision far sooner than the run."""

import math

from oial_dist.base.quantities import MAX_GAMES
from oial_dist.present import text
from oial_dist.present.finding_document import rare_command
from oial_dist.sampling.pricing import price_goals, stored_in
from oial_dist.sampling.stages import Goal
from oial_dist.sampling.trials import Subject, Trial
from oial_dist.series import Sampled, Span, Splitting
from oial_dist.stats.intervals import wins_for_precision
from oial_dist.store import Store, choose
from oial_dist.studies.run.numbers import RunPlan

LONG_SECONDS = 60.0  # Of one core. A shorter run is not kept waiting for the trials.
_FAR = 2.0


def quicker_way(plan: RunPlan, store: Store) -> str | None:
    variant, precision, command = plan.rules.variant, plan.until.precision, rare_command(plan.rules, plan.target)
    if not (precision and command) or plan.by or plan.target is None:
        return None
    if (wins := wins_for_precision(precision)) != plan.until_wins:
        return None
    series, stored, winning = Sampled(variant, plan.seed), stored_in(store), variant.winning_scores(plan.target)
    splitting, subject = Splitting.of(variant, plan.seed, winning), Subject(series, series.engines[0])
    had = sum(piece.tally.span.size for piece in choose(stored(series), Span(0, plan.games)).pieces)
    # A pilot on the scalar engine may itself take minutes.
    if "sliced" not in splitting.engines or (plan.games - had) * subject.guess < LONG_SECONDS:
        return None
    trial = Trial(subject)

    def seconds_at(rate: float) -> float:
        return (min(plan.games, wins / rate if rate else math.inf) - had) * trial.seconds_an_index

    if seconds_at(variant.count_wins(trial.tally.histogram, plan.target) / trial.tally.span.size) < LONG_SECONDS:
        return None
    guided = price_goals([Goal(splitting, precision, MAX_GAMES)], stored)
    rate, reached = guided.forecasts[0].win_rate, guided.forecasts[0].precision
    if not (rate and reached) or (wins / rate - had) * trial.seconds_an_index < _FAR * guided.core_seconds:
        return None
    if wins > rate * plan.games:
        outlook = f"is not likely to reach that precision in {text.counted(plan.games, 'game')}"
    else:
        outlook = f"needs about {text.duration(seconds_at(rate))} of one core"
    return (
        f"This run {outlook}. By a short trial, `{command} until.precision={text.share_as_typed(precision)}` needs "
        f"about {text.duration(guided.core_seconds)}, though it gives only the odds of a win."
    )
