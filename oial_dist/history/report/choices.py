"""The odds that the lifetime calculator offers. They are those that `oial odds` takes for the same run."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from oial_dist.history.odds import Counted
from oial_dist.history.report.chapters import USUAL_HABIT, Answer, Chapter, each_once
from oial_dist.history.report.words import with_interval
from oial_dist.present import rounding, text
from oial_dist.sampling.laws import known_law
from oial_dist.store import Store

_MOST_LADDERS = 100  # Further choices offer their own win alone, since ladders take time and room.


class Choice(Struct, frozen=True):
    name: str
    rungs: list[tuple[str, str, float, float, float]]  # What counts, its odds in words, its rate and its interval.
    win: int  # The place of the run's own target.


def choices(store: Store, chapters: Sequence[Chapter]) -> list[Choice]:
    answers = each_once(answer for chapter in chapters for answer in chapter.answers if answer.row.reliable)
    names, offered = Counter(answer.row.name for answer in answers), list[Choice]()
    failed = {run_id for chapter in chapters for run_id in chapter.audited("fail")}
    named = {chapter.record.run_id for chapter in chapters}
    for answer in answers:
        name = answer.row.name + (f" (run {answer.run_id})" if names[answer.row.name] > 1 else "")
        # To count a tiny deck's law again takes up to a second, which is too long for each point of a sweep.
        is_slow = answer.run_id not in named and getattr(answer.result, "law", None)
        chances = _chances(store, answer, has_ladder=len(offered) < _MOST_LADDERS and not is_slow)
        rungs = [(text.win_in_words(answer.variant, score), _odds(*one), *one) for score, one in chances.items()]
        shown = f"AUDIT FAILED: {name}" if answer.run_id in failed else name
        offered.append(Choice(shown, rungs, list(chances).index(answer.found.target)))
    return offered


def _chances(store: Store, answer: Answer, has_ladder: bool) -> dict[int, tuple[float, float, float]]:
    """The rate of each score or a better one, and its interval. An exact law goes before a sample."""
    target, evidence = answer.found.target, answer.evidence
    if has_ladder and answer.row.seed is not None and (law := known_law(answer.variant, store)):
        evidence = Counted(answer.variant, law)
    elif fit := getattr(answer.result, "law", None):
        return {target: (fit.win_rate,) * 3}
    rungs = (evidence.rung(score, USUAL_HABIT) for score in (evidence.rungs(target) if has_ladder else [target]))
    return {rung.score: (rung.or_better, *rung.or_better_interval) for rung in rungs}


def _odds(rate: float, low: float, high: float) -> str:
    if low < high:
        return with_interval(*rounding.odds(rate, (low, high)))
    return {0.0: "impossible", 1.0: "certain"}.get(rate) or f"{rounding.odds(rate, (low, high))[0]}, by the exact law"
