"""The progress display: a live bar on a terminal, and a plain line now and then anywhere else."""

import sys
import threading
import time

from rich.text import Text

from oial_dist.record import Standing
from oial_dist.render import terminal, text
from oial_dist.sampling.progress import Progress

_LONGEST_GAP_SECONDS = 60.0
_LONGEST_BAR = 30
_LONGEST_NAME = 44
_ERASE_BELOW = "\r\x1b[J"


class ProgressDisplay(Progress):
    """Notes go through it too, so that they never land in the middle of the bar."""

    def __init__(self, first_line_seconds: float = 2.0) -> None:
        self._first_line_seconds = first_line_seconds
        self._console = terminal.console(stderr=True)
        self._is_live = sys.stderr.isatty() and not self._console.is_dumb_terminal
        self._lock = threading.Lock()
        self._is_drawn = False
        self._began = self._next_line = 0.0

    def note(self, message: str) -> None:
        with self._lock:
            self._erase()
            terminal.note(message)

    def update(self, standing: Standing) -> None:
        now = time.monotonic()
        if not self._began:
            self._began, self._next_line = now, now + self._first_line_seconds
        with self._lock:
            if self._is_live:
                self._draw(self._bar(standing), Text("  ".join(_details(standing)), terminal.QUIET))
            elif now >= self._next_line and standing.games_per_second:
                terminal.note(f"{_percent(standing):3}%  {', '.join([*_facts(standing), *_details(standing)])}")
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

    def _bar(self, standing: Standing) -> Text:
        words = f"{_percent(standing):3}%  {'  '.join(_facts(standing))}"
        # The words change their length all the time, and the bar must not.
        width = max(0, min(_LONGEST_BAR, self._console.width - 66))
        full, empty = ("━", "─") if "utf" in self._console.encoding else ("=", "-")
        filled = width * standing.games_done // standing.games_total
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


def how_far(standing: Standing) -> str:
    """Such as `43%: 430M of 1.00B games, 2 of 6 points`."""
    return f"{_percent(standing)}%: {', '.join([_games(standing), *_points(standing)])}"


def odds_so_far(standing: Standing) -> str:
    """Such as `1 in 1,730`, with names where a run has more than one such number."""
    is_named = standing.points or (standing.wins is None and any(one.wins is not None for one in standing.odds))
    return "; ".join(
        (f"{text.shortened(terminal.plain(one.name), _LONGEST_NAME)}: " if is_named else "")
        + (text.one_in(one.win_rate) if one.win_rate else "no win")
        for one in standing.odds
    )


def _percent(standing: Standing) -> int:
    return 100 * standing.games_done // standing.games_total


def _games(standing: Standing) -> str:
    return f"{text.compact(standing.games_done)} of {text.compact(standing.games_total)} games"


def _points(standing: Standing) -> list[str]:
    return [f"{standing.points_done:,} of {text.counted(standing.points, 'point')}"] if standing.points else []


def pace(standing: Standing) -> list[str]:
    """The speed and the time left."""
    if standing.games_per_second is None:
        return ["starting workers"]
    left = "waiting for workers" if standing.seconds_left is None else f"{text.duration(standing.seconds_left)} left"
    return [f"{text.compact(standing.games_per_second)}/s", left]


def _facts(standing: Standing) -> list[str]:
    *speed, last = pace(standing)
    wins = [text.counted(standing.wins, "win")] if speed and standing.wins is not None else []
    return [_games(standing), *speed, *(_points(standing) or wins), last]  # A sweep's wins add up to no odds.


def _details(standing: Standing) -> list[str]:
    workers = [text.counted(standing.workers, "worker")] if standing.workers else []
    return [*workers, *([f"so far {odds_so_far(standing)}"] if standing.odds else [])]
