"""The odds that the lifetime calculator offers. They are those that `oial odds` takes for the same run."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from oial_dist.history.report.chapters import Chapter, each_once
from oial_dist.present import rounding, text
from oial_dist.present.finding import Finding
from oial_dist.sampling.laws import known_law
from oial_dist.store import Store

_MOST_LADDERS = 100  # Further choices offer their own win alone, since ladders take time and room.


class Choice(Struct, frozen=True):
    name: str
    about: str
    rungs: list[tuple[str, str, float, float, float]]  # What counts, its odds in words, its rate and its interval.
    win: int  # The place of the run's own target.


def choices(store: Store, chapters: Sequence[Chapter]) -> list[Choice]:
    findings = each_once(
        found for chapter in chapters for found in chapter.findings if found.reliable and found.has_win
    )
    names, offered = Counter(found.name for found in findings), list[Choice]()
    failed = {run_id for chapter in chapters for run_id in chapter.audited("fail")}
    named = {chapter.record.run_id for chapter in chapters}
    for found in findings:
        name = found.name + (f" (run {found.run_id})" if names[found.name] > 1 else "")
        assert found.target is not None
        # To count a tiny deck's law again takes up to a second, which is too long for each point of a sweep.
        is_slow = found.run_id not in named and found.law
        chances = _chances(store, found, found.target, has_ladder=len(offered) < _MOST_LADDERS and not is_slow)
        rungs = [(text.win_in_words(found.variant, score), _odds(*one), *one) for score, one in chances.items()]
        shown = f"AUDIT FAILED: {name}" if found.run_id in failed else name
        offered.append(Choice(shown, found.in_words, rungs, list(chances).index(found.target)))
    return offered


def _chances(store: Store, found: Finding, target: int, has_ladder: bool) -> dict[int, tuple[float, float, float]]:
    """The rate of each score or a better one, and its interval. An exact law goes before a sample."""
    if has_ladder and not found.is_exact and (law := known_law(found.variant, store)):
        found = Finding.of_law(found.rules, found.name, law, target)
    elif found.law_rate is not None:
        return {target: (found.law_rate,) * 3}
    ladder = found.ladder(target) if has_ladder else [found.chance(target)]
    return {chance.score: (chance.or_better, *chance.or_better_interval) for chance in ladder}


def _odds(rate: float, low: float, high: float) -> str:
    odds = rounding.odds(rate, (low, high))
    return str(odds) if low < high else {0.0: "impossible", 1.0: "certain"}.get(rate) or f"{odds}, by the exact law"
