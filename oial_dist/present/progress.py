"""The progress display: a live bar on a terminal, and a plain line now and then anywhere else."""

import math
import sys
import threading
import time
from itertools import accumulate

from rich.text import Text

from oial_dist.base.quantities import amount
from oial_dist.base.record import Snapshot
from oial_dist.present import terminal, text

_LONGEST_GAP_SECONDS = 60.0
_LONGEST_BAR = 30
_ROOM_FOR_ODDS = 90
_ERASE_BELOW = "\r\x1b[J"


class ProgressDisplay:
    """Notes go through it too, so that they never land in the middle of the bar."""

    def __init__(self, first_line_seconds: float = 2.0, *, is_shown: bool = True) -> None:
        self._first_line_seconds = first_line_seconds if is_shown else math.inf
        self._console = terminal.console(stderr=True)
        self._is_live = is_shown and sys.stderr.isatty() and not self._console.is_dumb_terminal
        self._lock = threading.Lock()
        self._is_drawn = False
        self._began = self._next_line = 0.0

    def note(self, message: str) -> None:
        with self._lock:
            self._erase()
            terminal.note(message)

    def update(self, snapshot: Snapshot) -> None:
        now = time.monotonic()
        if not self._began:
            self._began, self._next_line = now, now + self._first_line_seconds
        with self._lock:
            if self._is_live:
                self._draw(self._bar(snapshot), Text("  ".join(_details(snapshot)), terminal.QUIET))
            elif now >= self._next_line and snapshot.games_per_second:
                terminal.note(f"{_percent(snapshot):3}%  {', '.join([*_facts(snapshot), *_details(snapshot)])}")
                # Lines grow rarer, so that a day's log stays short.
                self._next_line = now + min(_LONGEST_GAP_SECONDS, max(5.0, (now - self._began) / 4))

    def wait_for(self, what: str) -> None:
        """Say, until the next note or `clear`, what is taking its time. Only a terminal shows it."""
        with self._lock:
            if self._is_live:
                self._draw(Text(f"{what}...", terminal.QUIET))

    def clear(self) -> None:
        with self._lock:
            self._erase()
        self._began = 0.0

    def _bar(self, snapshot: Snapshot) -> Text:
        words = f"{_percent(snapshot):3}%  {'  '.join(_facts(snapshot))}"
        # The words change their length all the time, and the bar must not.
        width = max(0, min(_LONGEST_BAR, self._console.width - 66))
        full, empty = ("━", "─") if "utf" in self._console.encoding else ("=", "-")
        filled = width * snapshot.games_done // snapshot.games_total
        return Text.assemble((full * filled, terminal.ACCENT), (empty * (width - filled), terminal.QUIET), " ", words)

    def _draw(self, *lines: Text) -> None:
        """The cursor is left on the first line, so that all of them can be erased from there."""
        drawn: list[str] = []
        for line in filter(None, lines):
            line.truncate(self._console.width - 1, overflow="ellipsis" if drawn else "crop")
            with self._console.capture() as captured:
                self._console.print(line, end="", soft_wrap=True)
            drawn.append(captured.get())
        back = "\x1b[A" * (len(drawn) - 1)
        print("\r", "\x1b[K\n".join(drawn), "\x1b[J", back, "\r", sep="", end="", file=sys.stderr, flush=True)
        self._is_drawn = True

    def _erase(self) -> None:
        if self._is_drawn:
            print(_ERASE_BELOW, end="", file=sys.stderr, flush=True)
            self._is_drawn = False


def how_far(snapshot: Snapshot) -> str:
    """Such as `43%: 430M of 1.00B games, 2 of 6 points`."""
    return f"{_percent(snapshot)}%: {', '.join([_games(snapshot), *_points(snapshot)])}"


def odds_so_far(snapshot: Snapshot) -> str:
    """Such as `1 in 1,730`. Where a run has several such numbers, as many as a line holds come with their names."""
    told = [
        (f"{terminal.plain(one.name)}: " if snapshot.has_several_odds else "")
        + (text.one_in(one.win_rate) if one.win_rate else "no win")
        for one in snapshot.odds
    ]
    fitting = sum(length <= _ROOM_FOR_ODDS for length in accumulate(len(one) + 2 for one in told))
    return "; ".join(told[: fitting or 1])


def _percent(snapshot: Snapshot) -> int:
    return 100 * snapshot.games_done // snapshot.games_total


def _games(snapshot: Snapshot) -> str:
    return f"{text.compact(snapshot.games_done)} of {amount(text.compact(snapshot.games_total), 'games')}"


def _points(snapshot: Snapshot) -> list[str]:
    return [f"{snapshot.points_done:,} of {text.counted(snapshot.points, 'point')}"] if snapshot.points else []


def pace(snapshot: Snapshot) -> list[str]:
    """The speed and the time left."""
    if snapshot.games_per_second is None:
        return ["compiling" if snapshot.workers else "starting workers"]
    left = "waiting for workers" if snapshot.seconds_left is None else f"{text.duration(snapshot.seconds_left)} left"
    return [f"{text.compact(snapshot.games_per_second)}/s", left]


def _facts(snapshot: Snapshot) -> list[str]:
    *speed, last = pace(snapshot)
    wins = [text.counted(snapshot.wins, "win")] if speed and snapshot.wins is not None else []
    return [_games(snapshot), *speed, *(_points(snapshot) or wins), last]  # A sweep's wins add up to no odds.


def _details(snapshot: Snapshot) -> list[str]:
    workers = [text.counted(snapshot.workers, "worker")] if snapshot.workers else []
    return [*workers, *([f"so far {odds_so_far(snapshot)}"] if snapshot.odds else [])]
