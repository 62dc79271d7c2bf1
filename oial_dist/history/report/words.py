"""What runs have found, in sentences for a reader who knows no statistics."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from oial_dist.history.report.chapters import USUAL_HABIT, Answer, Chapter
from oial_dist.render import earned, text
from oial_dist.studies.bench import BenchStudy
from oial_dist.studies.odds_table import OddsRow
from oial_dist.studies.verify import VerifyStudy

_ENDINGS = {"running": "is still running", "failed": "failed", "interrupted": "was interrupted"}
_CHECKS = {"pass": "passed", "fail": "failed", "inconclusive": "neither passed nor failed"}
_CHECKED = {
    "engines": "The program's engines played the same deals, and their scores were compared.",
    "program": "Another program was given deals to play, and its scores were compared with ours.",
    "histogram": "A table of scores was compared with what the rules give.",
    "decks": "Shuffled decks were tested for signs of an unfair shuffle.",
}


class Notice(NamedTuple):
    level: str  # `fail` or `inconclusive`.
    words: str


def odds(row: OddsRow) -> str:
    """With three digits, or fewer if the interval earns no more."""
    if row.impossible or not row.reliable or not row.win_rate:
        is_impossible = row.impossible or row.win_interval[1] == 0
        return "impossible" if is_impossible else "no win seen" if row.reliable else "not yet known"
    if row.win_rate > 0.5:
        return "no loss" if row.win_rate == 1 else text.percent(min(row.win_rate, 0.999))
    return min(row.odds()[0], text.one_in(row.win_rate), key=len)


def with_interval(value: str, ends: str) -> str:
    return f"{value} (95% interval: {ends})" if ends not in ("", "exact") else value


def key_figure(chapter: Chapter) -> str:
    """The few words that stand out over the answer."""
    if chapter.answers:
        is_pair = len(chapter.answers) == 2 and not chapter.points
        return " vs ".join(odds(answer.row) for answer in chapter.answers[: 2 if is_pair else 1])
    return f"The check {_CHECKS[chapter.verdict[0]]}" if chapter.verdict else ""


def sentences(chapter: Chapter) -> list[str]:
    """Each is a paragraph, and the first is the answer."""
    record, answers, study = chapter.record, chapter.answers, chapter.study
    if record.result is None:
        return [f"This run {_ENDINGS.get(record.status, record.status)}, and has no result."]
    if isinstance(study, VerifyStudy) and chapter.verdict:
        found = f"The check of {chapter.view.name} {_CHECKS[chapter.verdict[0]]}."
        return [found, _CHECKED[study.request.method]]
    if isinstance(study, BenchStudy):
        return ["This run measured the program itself, and found no odds.", f"First, {chapter.view.headline()}."]
    if not answers:
        headline = chapter.view.headline()
        return [f"{headline[:1].upper()}{headline[1:]}."]
    if len(answers) > 1 and not chapter.points:
        each = " ".join(_how_often(answer.row) for answer in answers[:3])
        return [
            chapter.view.headline(),
            f"{each} A computer played {text.counted(answers[0].row.games, 'game')} of each.",
        ]
    first = answers[0]
    win = f"A win is a game that ends with {text.win_in_words(first.variant, first.found.target)}."
    told = [f"{_how_often(first.row)} {win}", _lifetime(first.row), _basis(first.row), _spread(answers)]
    return list(filter(None, told))


def _how_often(row: OddsRow) -> str:
    rules, shown = f"Under the rules “{row.name}”", odds(row)
    if shown == "impossible":
        return f"{rules}, no game can be won, since {row.impossible or 'no deal reaches that score'}."
    if not row.reliable:
        return f"{rules}, the odds are not yet known: the estimate needs more games to be reliable."
    if row.win_rate in (0, 1):
        return f"{rules}, {'every' if row.win_rate else 'no'} game {'is' if row.seed is None else 'was'} won."
    if row.win_rate > 0.5:
        return f"{rules}, about {shown} of games are won."
    return f"{rules}, the game is won about {shown.replace('1 in', '1 time in')}."


def _lifetime(row: OddsRow) -> str:
    if not row.reliable or not 0 < row.win_rate < 1:
        return ""
    expected, someone = USUAL_HABIT.games * row.win_rate, "Someone who plays a game a day for 40 years"
    if expected < 2:
        return f"{someone} has a chance of about {text.chance(USUAL_HABIT.chance(row.win_rate), 2)} of ever winning."
    return f"{someone} can expect about {round(float(f'{expected:.2g}')):,} wins."


def _basis(row: OddsRow) -> str:
    if row.impossible or not row.reliable:
        return ""
    if row.seed is None:
        return "This is no estimate: it takes every possible deal into account."
    played = f"A computer played {text.counted(row.games, 'game')}"
    if row.wins is None:
        played += ", steering them towards a win and allowing for that"
    else:
        played += f" and won {row.wins:,}" if row.wins else " and won none"
    if row.undecided:
        played += f". It could not decide {row.undecided:,} of them, which may be wins"
    ends = row.odds()[1]
    sure = ends if row.wins else f"a win is {ends}"
    if 0 < row.win_rate < 1:
        sure = f"the true odds lie between 1 in {ends.replace(' to ', ' and 1 in ')}"
    if 0.5 < row.win_rate < 1:
        sure = f"the true share is {earned.chance(row.win_rate, row.win_interval)[1]}"
    return f"{played}. With 95% confidence, {sure}."


def _spread(answers: list[Answer]) -> str:
    won = sorted((one.row for one in answers if one.row.reliable and one.row.win_rate), key=lambda row: -row.win_rate)
    told = f"That is the first of {len(answers):,} settings that were tried." if len(answers) > 1 else ""
    if len(won) > 1:
        easiest, hardest = (f"“{row.name}” ({odds(row)})" for row in (won[0], won[-1]))
        told += f" Wins came most often with {easiest}, and least often with {hardest}"
        told += (
            f", leaving aside {rest:,} with no win or no reliable estimate."
            if (rest := len(answers) - len(won))
            else "."
        )
    return told


def notices(chapter: Chapter) -> Iterator[Notice]:
    """What nobody must miss."""
    record = chapter.record
    if failed := chapter.audited("fail"):
        whose = "This run" if failed[0] == record.run_id else f"Its point {failed[0]}"
        problems = chapter.audits[failed[0]].get("problems")
        yield Notice("fail", f"{whose} failed its last audit, so do not rely on its numbers. {problems}")
    if record.status in _ENDINGS and (record.error or record.result or record.status == "failed"):
        level, cause = (
            "fail" if record.status == "failed" else "inconclusive",
            f": {record.error}" if record.error else ".",
        )
        yield Notice(level, f"This run {_ENDINGS[record.status]}{cause}")
    if chapter.verdict and chapter.verdict[0] != "pass":
        yield Notice(chapter.verdict[0], f"A check {_CHECKS[chapter.verdict[0]]}: {chapter.verdict[1].rstrip('.')}.")


def audit(found: Mapping[str, object]) -> str:
    if not found:
        return "Not audited yet."
    told = f"{_CHECKS[str(found['verdict'])].capitalize()} on {str(found['time'])[:10]}"
    if isinstance(share := found.get("replayed_share"), int | float):
        told += f", with {'all' if share == 1 else text.percent(min(share, 0.999))} of the games played again"
    return f"{told}." if found.get("unchecked", "none") == "none" else f"{told}. Not checked: {found['unchecked']}."


def trouble(chapter: Chapter) -> str:
    """What has failed in a run, in a few words."""
    has_failed = {
        "its audit": bool(chapter.audited("fail")),
        "the run itself": chapter.record.status == "failed",
        "a check": bool(chapter.verdict and chapter.verdict[0] == "fail"),
    }
    failed = " and ".join(what for what in has_failed if has_failed[what])
    return failed and f"{failed} failed"
