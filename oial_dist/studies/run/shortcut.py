"""Whether `oial rare` would reach a run's precision far sooner than the run."""

from oial_dist.base.errors import TooLargeError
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

LONG_SECONDS = 120.0  # Of one core. A shorter run is not kept waiting for the trials.
_FAR = 2.0


def quicker_way(plan: RunPlan, store: Store) -> str | None:
    variant, precision, command = plan.rules.variant, plan.until.precision, rare_command(plan.rules, plan.target)
    if not (precision and command) or plan.by or (wins := wins_for_precision(precision)) != plan.until_wins:
        return None
    series, stored = Sampled(variant, plan.seed), stored_in(store)
    subject = Subject(series, series.engines[0])
    had = sum(piece.tally.span.size for piece in choose(stored(series), Span(0, plan.games)).pieces)
    if (plan.games - had) * subject.guess < LONG_SECONDS:
        return None
    trial, winning = Trial(subject), variant.winning_scores(plan.target)
    seen = sum(games for score, games in trial.tally.histogram.items() if score in winning) / trial.tally.span.size
    if seen and (wins / seen - had) * trial.seconds_an_index < LONG_SECONDS:
        return None
    try:
        guided = price_goals([Goal(Splitting.of(variant, plan.seed, winning), precision, MAX_GAMES)], stored)
    except TooLargeError:
        return None
    rate, reached = guided.forecasts[0].win_rate, guided.forecasts[0].precision
    seconds = (wins / rate - had) * trial.seconds_an_index if rate and reached else 0.0
    if seconds < max(LONG_SECONDS, _FAR * guided.core_seconds):
        return None
    return (
        f"One core needs about {text.duration(seconds)} for that precision. `{command} "
        f"until.precision={text.share_as_typed(precision)}` needs about {text.duration(guided.core_seconds)}, "
        "though it gives only the odds of a win."
    )
