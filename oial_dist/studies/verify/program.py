"""Asking an outside program for scores: decks on its standard input, a score a line on its standard output."""

import os
import re
import selectors
import signal
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from subprocess import PIPE, Popen
from typing import IO, Any

from oial_dist.base.safe_text import printable
from oial_dist.cards import MAX_CARDS
from oial_dist.games.function.declaring import HIGHEST_SCORE, declared
from oial_dist.readers.cards import spell
from oial_dist.readers.cells import USUAL, Scoring

Scorer = Callable[[list[Any]], int]

MAX_LINE_BYTES = 4096

_POLL_SECONDS = 0.05
_JUDGE_CARDS_A_LINE = 26


class ProgramError(Exception):
    """The program did not give one score for each deck. The message goes on from "The program"."""


@dataclass(frozen=True)
class Program:
    command: str  # For the shell.
    timeout: float  # Seconds for one run, from start to exit.
    judge: bool = False  # Whether it gets the layout of UVa 127: 26 cards a line, and `#` at the end.
    scoring: Scoring = USUAL

    def scores(self, decks: Sequence[bytes]) -> list[int]:
        """Run the program once, in a process group of its own that is ended however the run goes."""
        answers = _Answers(len(decks), self.scoring)
        with _piped(decks, self.judge) as cards:
            process = Popen(self.command, shell=True, stdin=cards, stdout=PIPE, stderr=PIPE, start_new_session=True)
        with process:
            try:
                _listen(process, answers, time.monotonic() + self.timeout)
            except TimeoutError:
                raise ProgramError(
                    f"had not ended after {self.timeout:g} s, with {answers.progress}. It must read decks until "
                    "its input ends; if it is only slow, raise --timeout or lower --games."
                ) from None
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
        return answers.finish(process.returncode)


@dataclass(frozen=True, kw_only=True)
class Function(Program):
    """In a program's place. It gets the cards' names, or their numbers if it has `@game`, and has no time limit."""

    function: Scorer

    def scores(self, decks: Sequence[bytes]) -> list[int]:
        return list(map(self._score, decks))

    def _score(self, deck: bytes) -> int:
        try:
            score = self.function(list(deck) if declared(self.function) else spell(deck).split())
        except Exception as error:
            raise ProgramError(f"raised {printable(repr(error))} on {spell(deck)}.") from error
        if not (isinstance(score, Integral) and 0 <= score <= HIGHEST_SCORE):
            raise ProgramError(f"returned {printable(repr(score), 60)}, which is no score, on {spell(deck)}.")
        return int(score)


class _Answers:
    """What the program prints, judged as it arrives, so that a flood is stopped at once and never stored."""

    def __init__(self, expected: int, scoring: Scoring) -> None:
        unit = rf"(?:pile|stack|pair)s?|{scoring.unit}"
        piles = r"(?::[0-9\s]*(?:#.*)?)?"  # The moves of an open deal follow as a comment.
        self._score = re.compile(rf"({scoring.number})(?:\.0+)?(?:\s+(?:{unit})(?: remaining)?{piles})?", re.I)
        self._expected = expected
        self._scores: list[int] = []
        self._lines = 0
        self._unfinished = b""
        self._complaints = b""

    @property
    def progress(self) -> str:
        return f"{len(self._scores):,} of {self._expected:,} scores printed"

    def take_output(self, output: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + output).split(b"\n")
        for line in lines:
            self._take_line(line.decode("utf-8-sig", "replace").strip())
        if len(self._unfinished) > MAX_LINE_BYTES:
            raise ProgramError(f"flooded its output: line {self._lines + 1:,} is over {MAX_LINE_BYTES:,} bytes long.")

    def take_complaints(self, output: bytes) -> None:
        self._complaints = (self._complaints + output)[-MAX_LINE_BYTES:]

    def _take_line(self, line: str) -> None:
        self._lines += 1
        if score := self._score.fullmatch(line):
            self._scores.append(int(score[1]))
        elif line:
            raise ProgramError(
                f'printed "{printable(line, 60)}" on line {self._lines:,}, which is no score. Print 3 or '
                '"3 piles remaining: 50 1 1" for each deck, and all else to standard error.'
            )
        if len(self._scores) > self._expected or self._lines > 10 * self._expected:
            raise ProgramError(f"flooded its output: it printed more lines than the {self._expected:,} decks it got.")

    def finish(self, status: int) -> list[int]:
        self.take_output(b"\n")
        if status == 0 and len(self._scores) == self._expected:
            return self._scores
        said = self._complaints.decode(errors="replace").strip().splitlines()
        # Python names the cause after its stack trace, and most other languages before theirs.
        cause = [line for line in said if re.search("error|exception|panic", line, re.IGNORECASE)] or said
        last_words = f" It said: {printable(cause[-1].strip())}" if cause else ""
        if status == 0:
            raise ProgramError(f"printed too few lines: it ended with {self.progress}.{last_words}")
        ending = f"was killed ({signal.strsignal(-status)})" if status < 0 else f"failed with exit status {status}"
        raise ProgramError(f"{ending}, with {self.progress}.{last_words}")


def _piped(decks: Iterable[bytes], judge: bool) -> IO[bytes]:
    """A thread writes them, since the program may read no more until it has been heard."""
    (reading, writing), width = os.pipe(), _JUDGE_CARDS_A_LINE if judge else MAX_CARDS

    def write() -> None:
        with suppress(BrokenPipeError), os.fdopen(writing, "w") as pipe:
            pipe.writelines(f"{spell(deck[at : at + width])}\n" for deck in decks for at in range(0, len(deck), width))
            pipe.write("#\n" if judge else "")

    threading.Thread(target=write, name="oial-decks", daemon=True).start()
    return os.fdopen(reading, "rb")


def _listen(process: "Popen[bytes]", answers: _Answers, deadline: float) -> None:
    """Until the program has ended and all that it said is read."""
    assert process.stdout and process.stderr
    with selectors.DefaultSelector() as pipes:
        pipes.register(process.stdout, selectors.EVENT_READ, answers.take_output)
        pipes.register(process.stderr, selectors.EVENT_READ, answers.take_complaints)
        while time.monotonic() < deadline:
            # A child that it left behind may hold the pipes open, so their closing is no sign of the end.
            has_ended = process.poll() is not None
            ready = pipes.select(0 if has_ended else _POLL_SECONDS)
            if has_ended and not ready:
                return
            for pipe, _ in ready:
                if output := os.read(pipe.fd, 1 << 16):
                    pipe.data(output)
                else:
                    pipes.unregister(pipe.fileobj)
    raise TimeoutError
