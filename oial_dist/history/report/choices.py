"""The odds that the lifetime calculator offers."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from oial_dist.history.report.chapters import USUAL_HABIT, Chapter
from oial_dist.history.report.charts import with_interval
from oial_dist.render import earned, text
from oial_dist.store import Store

# Past so many, an answer offers its own win alone and is not held to a law, both of which take time and room.
_MOST_IN_FULL = 100


class Choice(Struct, frozen=True):
    name: str
    rungs: list[tuple[str, str, float, float, float]]  # What counts, its odds in words, its rate and its interval.
    win: int  # The place of the run's own target.


def choices(store: Store, chapters: Sequence[Chapter]) -> list[Choice]:
    answers = [answer for chapter in chapters for answer in chapter.answers]
    failed = {run_id for chapter in chapters for run_id in chapter.audited("fail")}
    names, offered = Counter(answer.row.name for answer in answers), []
    for answer in (one for one in answers if one.row.reliable):
        is_full, target = len(offered) < _MOST_IN_FULL, answer.found.target
        evidence = answer.best_evidence(store) if is_full or answer.row.law else answer.evidence
        scores, rungs = list(evidence.rungs(target)) if is_full else [target], []
        for score in scores:
            rung = evidence.rung(score, USUAL_HABIT)
            rate, interval = rung.or_better, rung.or_better_interval
            odds = with_interval(*earned.odds(rate, interval)) if interval[1] else "impossible"
            rungs.append((text.win_in_words(answer.variant, score), odds, rate, *interval))
        name = answer.row.name + (f" (run {answer.run_id})" if names[answer.row.name] > 1 else "")
        offered.append(
            Choice(f"AUDIT FAILED: {name}" if answer.run_id in failed else name, rungs, scores.index(target))
        )
    return offered
