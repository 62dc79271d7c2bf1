"""An outside program against us, game by game, and what it plays if it does not play the rules."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from oial_dist.base.errors import InputError, RunError
from oial_dist.games import Codes, Variant
from oial_dist.readers.cards import spell
from oial_dist.stats.fit import Off, fit_sample
from oial_dist.studies.verify.exam import Exam, set_exam
from oial_dist.studies.verify.numbers import Mismatch, OfProgram
from oial_dist.studies.verify.program import Program, ProgramError
from oial_dist.studies.verify.shrinking import shrink
from oial_dist.studies.verify.suspects import Claim

Scores = NDArray[np.int64]

# Most suspects are cleared by their first few games.
_SIEVE = (3, 30, 1000)
_ASKED_TWICE = 100
_LAYOUT_DECKS, _LAYOUT_SECONDS = 10, 10


class Likeness(NamedTuple):
    """Rules that give every one of a program's scores, perhaps after a slip that no field can express."""

    variant: Variant
    backwards: bool = False  # It deals from the end of the line.
    offset: int = 0  # It adds this to every score.

    def scores(self, decks: Codes) -> Scores:
        dealt = np.ascontiguousarray(decks[:, ::-1]) if self.backwards else decks
        return self.variant.kernels.score_decks(dealt).astype(np.int64) + self.offset


def check_program(program: Program, claim: Claim, seed: int, games: int, note: Callable[[str], None]) -> OfProgram:
    variant, exam = claim.variant, set_exam(claim.variant, seed, games)
    note(f"Asking the program for the scores of {len(exam.decks):,} deals.")
    won = variant.count_wins(Counter(exam.scores.tolist()), variant.win) if variant.has_win else None
    found, games = OfProgram(won, games=len(exam.scores), undecided=exam.undecided, verdict="fail"), exam.random_games
    started = time.monotonic()
    try:
        theirs = np.array(program.scores([deck.tobytes() for deck in exam.decks]))
    except ProgramError as error:
        advice = f" {_layout_advice(program)}" if _is_in_wrong_layout(program, exam.decks[:_LAYOUT_DECKS]) else ""
        return structs.replace(found, failure=f"The program {error}{advice}")
    # A program that waits for the rest of a short deck must not cost the whole time limit again.
    program = replace(program, timeout=min(program.timeout, 5 + 3 * (time.monotonic() - started)))

    wrong = np.flatnonzero(theirs != exam.scores)
    observed, expected = Counter(theirs[:games].tolist()), Counter(exam.scores[:games].tolist())
    rows = [Off(score, score, observed[score], expected[score]) for score in sorted({*observed, *expected})]
    found = structs.replace(
        found,
        mismatches=wrong.size,
        mismatch_rate=wrong.size / len(exam.scores),
        scores=rows,
        p_value=fit_sample(observed, exam.other_games, possible=variant.possible_scores()).p_value,
        # The same deals on both sides, so a right program is at distance 0.
        distance=sum(abs(row.observed - row.expected) for row in rows) / 2 / games,
    )
    if not wrong.size:
        return structs.replace(found, verdict="pass", plays_like=claim.words)
    note("Its scores differ from ours. Searching for the rules that it plays.")
    return _diagnosed(found, program, claim, exam, theirs)


def _diagnosed(found: OfProgram, program: Program, claim: Claim, exam: Exam, theirs: Scores) -> OfProgram:
    some = np.flatnonzero(theirs != exam.scores)[:_ASKED_TWICE]
    place, cards = int(some[0]), exam.decks[some[0]].tobytes()
    first = Mismatch(spell(cards).split(), int(theirs[place]), int(exam.scores[place]), exam.indices[place])
    # In the opposite order, or a program with a fixed seed or with state left over would repeat itself.
    if _ask(program, exam.decks[some[::-1]]) not in (None, theirs[some[::-1]].tolist()):
        erratic = (
            "It gives one deck different scores. If it chooses at random, verify it with --histogram; "
            "if not, one game leaks into the next."
        )
        return structs.replace(found, first_mismatch=first, diagnosis=erratic)
    telling_first = np.argsort(theirs == exam.scores, kind="stable")
    plays_like, diagnosis = None, "None of the rules tried, nor the original study's procedure, gives its scores."
    if not claim.variant.tableau.has_steps:
        diagnosis = "No other rules that were tried give its scores."
    if likeness := _identify(exam.decks[telling_first], theirs[telling_first], claim):
        slips = ["it deals from the end of the line"] if likeness.backwards else []
        slips += [f"every score is one too {'high' if likeness.offset > 0 else 'low'}"] if likeness.offset else []
        exception = f", except that {' and '.join(slips)}" if slips else " on every deal"
        plays_like = None if slips else claim.overrides(likeness.variant)
        diagnosis = f"It plays like {claim.phrase(likeness.variant)}{exception}."
    elif _ask(replace(program, judge=not program.judge), exam.decks[some]) == exam.scores[some].tolist():
        diagnosis = _layout_advice(program)
    # In the judge's layout, nothing tells where a short deck ends.
    can_shrink = claim.variant.tableau.has_steps and not (claim.variant.tableau.in_pairs or program.judge)
    shrunk = _shrunk(program, cards, claim.variant, likeness) if can_shrink else None
    return structs.replace(found, first_mismatch=first, shrunk=shrunk, diagnosis=diagnosis, plays_like=plays_like)


def _ask(program: Program, decks: Codes) -> list[int] | None:
    try:
        return program.scores([deck.tobytes() for deck in decks])
    except ProgramError:
        return None


def _is_in_wrong_layout(program: Program, decks: Codes) -> bool:
    """Both layouts get the same few decks, or a program that is only slow would seem cured."""
    program = replace(program, timeout=min(program.timeout, _LAYOUT_SECONDS))
    return bool(_ask(replace(program, judge=not program.judge), decks) and not _ask(program, decks))


def _layout_advice(program: Program) -> str:
    if program.judge:
        return "It expects a deck a line, so leave out --judge."
    return "It expects the judge's layout, with 26 cards a line and # at the end, so add --judge."


def _identify(decks: Codes, theirs: Scores, claim: Claim) -> Likeness | None:
    claimed, suspects = claim.variant, claim.suspects()
    usual, rest = ([one for one in some if one.deck == claimed.deck and not one.random_choice] for some in suspects)
    trials = [(usual, False), ([claimed], False), ([claimed, *usual], True), (rest, False)]
    for variants, backwards in trials:
        for variant in variants:
            if likeness := _explains(Likeness(variant, backwards), decks, theirs):
                return likeness
    return None


def _explains(likeness: Likeness, decks: Codes, theirs: Scores) -> Likeness | None:
    try:
        for count in (*_SIEVE, len(decks)):
            gaps = theirs[:count] - likeness.scores(decks[:count])
            if abs(gaps[0]) > 1 or (gaps != gaps[0]).any():
                return None
    except (RunError, InputError):  # A function fails under these fields.
        return None
    return likeness._replace(offset=int(gaps[0]))


def _shrunk(program: Program, deal: bytes, variant: Variant, likeness: Likeness | None) -> Mismatch | None:
    """None if the program takes only whole decks, or if no part of this one shows the fault."""
    found: dict[bytes, Mismatch] = {}

    def wrong_ones(sequences: Sequence[bytes]) -> list[bytes]:
        theirs = program.scores(sequences)
        # A program that pads a short deck, or reads stale cards, answers another question than ours.
        in_range = all(score <= len(cards) + 1 for score, cards in zip(theirs, sequences, strict=True))
        if not in_range or (likeness and theirs != _scores(likeness, sequences)):
            raise ProgramError("does not play short sequences.")
        scored = zip(sequences, theirs, _scores(Likeness(variant), sequences), strict=True)
        compared = ((cards, said, ours) for cards, said, ours in scored if not variant.is_undecided(ours))
        wrong = {cards: Mismatch(spell(cards).split(), said, ours) for cards, said, ours in compared if said != ours}
        found.update(wrong)
        return list(wrong)

    try:
        return found.get(shrink(deal, wrong_ones))
    except ProgramError:
        return None


def _scores(likeness: Likeness, sequences: Sequence[bytes]) -> list[int]:
    batches = (np.array([list(cards) for cards in equal], dtype=np.uint8) for _, equal in groupby(sequences, key=len))
    return [score for batch in batches for score in likeness.scores(batch).tolist()]
