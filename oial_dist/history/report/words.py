"""What runs have found, in sentences for a reader who knows no statistics."""

import re
from collections.abc import Iterator, Mapping, Sequence

from oial_dist.base.errors import join
from oial_dist.config.names import apart, in_order, name_of, parts_of, saved_sweep_in
from oial_dist.history.audit_document import replayed
from oial_dist.history.report.chapters import FAMILY, Chapter, is_familys, name_without
from oial_dist.present import rounding, text
from oial_dist.present.finding import Finding, Summary, names_apart
from oial_dist.present.rule_words import authors_fields, key_in_words
from oial_dist.stats.lifetime import Habit

_USUAL_HABIT = Habit.of(per_week=7, years=40, wins=1)
_ENDINGS = {"running": "is still running", "failed": "failed", "interrupted": "was interrupted"}
_MOST_SIDES_TOLD = 3
_ALL_BUT_SURE = 0.99
_GAME = "Once In A Lifetime"


def spoken(figures: str) -> str:
    """With `88 billion` for `88,000,000,000`."""

    def spelt(found: re.Match[str]) -> str:
        digits = found[0].replace(",", "")
        return text.round_count(int(digits)) if len(digits.rstrip("0")) <= 3 else found[0]

    return re.sub(r"\d+(?:,\d{3}){2,}", spelt, figures)


def _rules(row: Finding) -> str:
    return name_without(row, "seed", "games", "target")


def _odds(row: Finding, as_share: bool = True) -> str:
    """Or else the mean."""
    if not row.has_win:
        return f"{row.mean_score().value} {row.variant.unit}"
    if row.impossible or not row.is_estimated:
        return "impossible" if row.impossible else "no win seen" if row.reliable else "not yet known"
    if row.win_rate == 1:
        return "a win every time"
    # These sentences say "about", so three digits are enough where the interval would allow more.
    if as_share and row.win_rate > 0.5:
        shares = rounding.share(row.win_rate, row.win_interval).value, text.percent(row.win_rate)
        return min(shares, key=lambda share: (share.startswith("100"), len(share)))
    return spoken(min(row.odds().value, text.one_in(row.win_rate), key=len))


def heading(lead: Chapter) -> str:
    """It names the family's game only over that game's own odds."""
    if not (findings := lead.findings):
        return lead.name
    if all(is_familys(found) for found in findings):
        return f"The odds of {_GAME}"
    subject = "The odds of" if lead.has_odds else "The scores of"
    if all(found.variant.game == FAMILY.game for found in findings):
        return f"{subject} {'variations' if findings[1:] else 'a variation'} on {_GAME}"
    return f"{subject} {'several card games' if findings[1:] else _rules(findings[0])}"


def title(chapter: Chapter) -> str:
    """A run's name, without our words for kinds of runs."""
    points = chapter.study.summaries() if chapter.document else []
    if any(point.swept for point in points) or (chapter.study.swept_keys and not points):
        return _title_of_many(chapter, points)
    if len(found := chapter.findings) != 1:
        return chapter.name
    basis = ", from guided games" if found[0].is_guided else ", exactly" if found[0].is_exact else ""
    return ("The family's game" if is_familys(found[0]) else _rules(found[0])) + basis


def _title_of_many(chapter: Chapter, points: Sequence[Summary]) -> str:
    told = (
        "A race of " * (chapter.record.kind == "race") + text.counted(len(points), "setting") if points else "Settings"
    )
    keys = in_order(dict.fromkeys([*chapter.study.swept_keys, *(key for point in points for key in point.swept)]))
    keys = [key for key in keys if len({point.swept.get(key) for point in points}) > 1] or keys  # It may be cut short.
    saved_as, authors = saved_sweep_in(chapter.name), authors_fields(chapter.study.variants_with_code)
    if keys == ["rules"] and chapter.findings:
        told += f": {join([found.rules.name for found in chapter.findings])}"
    elif not saved_as:  # Else only its author can say what unites them.
        worded = join([key_in_words(key, authors) for key in keys])
        told += f" of {worded}" if len(points) == 1 else f" that differ in {worded}"
    remarks = ", ".join(filter(None, [saved_as, _in_common(chapter.findings)]))
    return f"{told} ({remarks})" if remarks else told


def _in_common(findings: Sequence[Finding]) -> str:
    """What all their names have, besides the family's own preset."""
    preset, fields = parts_of(apart([found.name for found in findings], room=0).shared)
    return name_of("" if preset == "classic" else preset, fields)


def the_game(lead: Chapter) -> list[str]:
    """For a reader who has never played it."""
    if not any(found.variant.game == FAMILY.game and found.has_win for found in lead.findings):
        return []
    return [f"In the family's game, {_GAME}, a pack is dealt card by card into a row of piles. {FAMILY.in_words}"]


def _in_words(row: Finding) -> str:
    """A name alone tells a reader nothing."""
    is_other = row.variant.game != FAMILY.game
    return f"This is {row.rules.name}, not the family's game. " * is_other + row.in_words


def _what_wins(findings: Sequence[Finding]) -> str:
    wins = list(dict.fromkeys(found.win for found in findings if found.has_win))
    if wins[1:]:
        return f"What wins depends on the rules: a game that ends with {text.listed(wins, _MOST_SIDES_TOLD, ', or ')}."
    return f"A win is a game that ends with {wins[0]}." if wins else ""


def key_figure(chapter: Chapter) -> str:
    """The few words that stand out over the answer."""
    rows = chapter.findings
    is_range = chapter.points or (rows[2:] and not rows[0].swept)  # The first of a race is its winner.
    if is_range and (won := _ranked(rows)):
        ends = dict.fromkeys(_odds(row, as_share=False) for row in (won[0], won[-1]))
        return "from " * (len(ends) > 1) + " to ".join(ends)
    if chapter.points and rows:  # None was won, and only what holds of all may be said.
        return _odds(min(rows, key=lambda row: (row.reliable, bool(row.impossible))))
    if rows:
        return " vs ".join(map(_odds, rows[: 2 if len(rows) == 2 else 1]))
    return f"the check {text.VERDICTS[chapter.verdict[0]]}" if chapter.verdict else ""


def brief(chapter: Chapter) -> str:
    """For the contents."""
    if not chapter.document or chapter.record.status != "finished":
        return chapter.record.status
    rows = chapter.findings
    if len(rows) > 1 and not chapter.points:
        return text.listed([_odds(found) for found in rows[:3]], 2, " vs ", f"{len(rows) - 2:,} more")
    if len(rows) == 1 and not is_familys(rows[0]):
        return f"{key_figure(chapter)} · {rows[0].in_words}"
    return key_figure(chapter) or chapter.document.brief()


def sentences(chapter: Chapter) -> list[str]:
    """Each is a paragraph, and the first is the answer."""
    status, document, rows = chapter.record.status, chapter.document, chapter.findings
    if not document:
        return [f"The run “{chapter.name}” {_ENDINGS.get(status, status)}, and has no result."]
    if not rows:
        return list(document.sentences())
    if len(rows) == 1:
        (row,) = rows
        rules = "Under the family's rules" if is_familys(row) else f"Under the rules “{_rules(row)}”"
        told = [f"{rules}, {_how_often(row)}", "" if is_familys(row) else _in_words(row)]
        return list(filter(None, [*told, f"{_what_wins(rows)} {_lifetime(row)}".strip(), spoken(_basis(row))]))
    if chapter.points:
        (answer, played), won = _of_sweep(rows), _ranked(rows)
        ends = ("The easiest", "The hardest that was won") if won and won[0].has_win else ("The highest", "The lowest")
        sides = dict(zip(ends, won[:1] + won[1:][-1:], strict=False))
        if (familys := next(filter(is_familys, rows), None)) and not any(map(is_familys, sides.values())):
            sides["For comparison"] = familys
        last = played
    else:
        most = "up to " * (len({row.games for row in rows}) > 1) + text.counted(max(row.games for row in rows), "game")
        answer, last = document.headline(), f"A computer played {spoken(most)} of each."
        sides = {f"“{name}”": row for name, row in zip(names_apart(rows).names, rows[:_MOST_SIDES_TOLD], strict=False)}
    each = (f"{who}: {_in_words(row)} Played so, {_how_often(row)} {_lifetime(row)}" for who, row in sides.items())
    return list(filter(None, [answer, _what_wins(rows), *map(str.strip, each), last]))


def _how_often(row: Finding) -> str:
    shown, won = _odds(row), "shown to be won" if row.undecided else "won"
    if not row.has_win:
        return f"the average game has {shown}."
    if shown == "impossible":
        return f"no game can be won, since {row.impossible}."
    if not row.reliable:
        return "the odds are not yet known: the estimate needs more games to be reliable."
    if row.win_rate in (0, 1):
        return f"{'every' if row.win_rate else 'no'} game {'is' if row.is_exact else 'was'} won."
    if row.win_rate > 0.5:
        return f"about {shown} of games are {won}."
    return f"the game is {won} about {shown.replace('1 in', '1 time in')}."


def _lifetime(row: Finding) -> str:
    chance = spoken(_in_a_lifetime(row))
    return chance and f"With a game a day for 40 years, the chance of at least one win is {chance}."


def _in_a_lifetime(row: Finding) -> str:
    if not row.has_win or not row.reliable or row.impossible:
        return ""
    chance = _USUAL_HABIT.chance(row.win_rate or row.win_interval[1])
    if not row.win_rate:
        return f"under {text.chance(chance, 2, text.UP)}" if chance < _ALL_BUT_SURE else "not yet known"
    or_more = " or more" * bool(row.undecided)  # The rate counts only proven wins.
    told = "over 99%" if chance > _ALL_BUT_SURE else f"about {text.chance(chance, 2)}{or_more}"
    expected = round(text.significant(_USUAL_HABIT.games * row.win_rate, 2))
    return told + f", and about {expected:,} wins{or_more} can be expected" * (expected > 1 and row.win_rate < 1)


def _basis(row: Finding) -> str:
    if row.impossible or not row.reliable:
        return ""
    if row.is_exact:
        return "This is no estimate: it takes every possible deal into account."
    played = f"A computer played {text.counted(row.games, 'game')}"
    if not row.has_win:
        played += f". It could not decide {row.undecided:,} of them" if row.undecided else ""
        ends = row.mean_score().interval
        return f"{played}. With 95% confidence, the true average is {ends}." if ends else f"{played}."
    if row.is_guided:
        played += ", steering them towards a win and allowing for that"
    else:
        played += f" and won {row.wins:,}" if row.wins else " and won none"
    if row.undecided:
        played += f". It could not decide {row.undecided:,} of them, which may be wins"
    if not (ends := row.odds()[1]):
        return f"{played}."
    if row.win_rate in (0, 1):
        sure = ends if row.win_rate else f"a win is {ends}"
    elif row.win_rate > 0.5:
        sure = f"the true share is {rounding.share(row.win_rate, row.win_interval).interval}"
    else:
        sure = f"the true odds lie between 1 in {ends.replace(' to ', ' and 1 in ')}"
    return f"{played}. With 95% confidence, {sure}."


def _ranked(rows: Sequence[Finding]) -> list[Finding]:
    """Those that were won, the easiest first. Without odds it is all of one unit, the highest mean first."""
    if not any(row.has_win for row in rows):
        return sorted(
            (row for row in rows if row.variant.unit == rows[0].variant.unit), key=lambda row: -(row.mean or 0)
        )
    return sorted((row for row in rows if row.has_win and row.reliable and row.win_rate), key=lambda row: -row.win_rate)


def _of_sweep(rows: Sequence[Finding]) -> list[str]:
    games = spoken(text.counted(sum(row.games for row in rows), "game"))
    played, won = f"A computer played {games} in all.", _ranked(rows)
    if not won:
        return ["No setting gave a win, or a reliable estimate of one.", played]
    first, last, among = _odds(won[0], as_share=False), _odds(won[-1], as_share=False), f"Among {len(rows):,} settings"
    if not won[0].has_win:
        return [f"{among}, the average game has from {last} to {first}.", played]
    answer = f"{among}, the odds of a win run from {first} to {last}." if won[1:] else f"{among}, only one gave a win."
    rows = [row for row in rows if row.has_win]
    low, _ = won[0].interval_among(len(rows))
    if rivals := sum(row.interval_among(len(rows))[1] >= low for row in rows) - 1:
        answer += f" The easiest cannot be told apart from {text.counted(rivals, 'other setting')}."
    if unwon := len(rows) - len(won):
        played += f" {text.counted(unwon, 'setting')} gave no win, or no reliable estimate."
    return [answer, played]


def notices(chapter: Chapter) -> Iterator[tuple[str, str]]:
    """What nobody must miss, each after `fail` or `inconclusive`."""
    record, verdict = chapter.record, chapter.verdict
    if failed := chapter.audited("fail"):
        whose = "This run" if failed[0] == record.run_id else f"Its point {failed[0]}"
        problems = chapter.audits[failed[0]].get("problems", "")
        yield "fail", f"{whose} failed its last audit, so do not rely on its numbers. {problems}"
    if record.status in _ENDINGS and (record.error or record.result or record.status == "failed"):
        cause = f": {record.error.rstrip('.')}" if record.error else ""
        yield "fail" if record.status == "failed" else "inconclusive", f"This run {_ENDINGS[record.status]}{cause}."
    if verdict and verdict[0] != "pass":
        yield verdict[0], f"A check {text.VERDICTS[verdict[0]]}: {verdict[1].rstrip('.')}."
    if chapter.lost_points:
        yield "inconclusive", f"The store has no sound record of {chapter.lost_points:,} of its points."


def failures(chapter: Chapter) -> str:
    """What has failed in a run, in a few words, or nothing."""
    has_failed = {
        "its audit": bool(chapter.audited("fail")),
        "the run itself": chapter.record.status == "failed",
        "a check": bool(chapter.verdict and chapter.verdict[0] == "fail"),
    }
    failed = " and ".join(what for what in has_failed if has_failed[what])
    return failed and f"{failed} failed"


def audit(found: Mapping[str, object]) -> str:
    if not found:
        return "Not audited yet."
    told = f"It {text.VERDICTS.get(str(found['verdict']), 'was audited')} on {str(found['time'])[:10]}"
    if isinstance(share := found.get("replayed_share"), int | float):
        told += f", with {'all' if share == 1 else replayed(share)} of the games played again"
    return f"{told}." if found.get("unchecked", "none") == "none" else f"{told}. Not checked: {found['unchecked']}."
