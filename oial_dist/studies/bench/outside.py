"""Timing other programs."""

import re
import resource
import shlex
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from subprocess import DEVNULL

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.studies.bench.measuring import Meter, speed_meter

TIMEOUT_SECONDS = 300

_PLACEHOLDER = "{games}"
_OWN_REPORT = re.compile(r"([0-9][0-9,]*(?:\.[0-9]+)?(?:e\+?[0-9]+)?) games/s")
_OWN_FORECAST = re.compile(r"1% at 95% would take ([0-9]+(?:\.[0-9]+)?) CPU s")
_OWN_WORTH = re.compile(
    r"1 in ([0-9]+(?:\.[0-9]+)?) .* as good as ([1-9][0-9]*(?:\.[0-9]+)?(?:e\+[0-9]+)?) plain games a"
)


class Outside:
    """A command that plays games. It is run without a shell, with `{games}` replaced by a count."""

    def __init__(self, command: str) -> None:
        self._shown = f"--beside {printable(command)}"
        try:
            self._words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"{self._shown}: {str(error).lower()}.") from None
        if not self._words:
            raise InputError("--beside: give a command, such as './player {games}'.")
        self._takes_count = _PLACEHOLDER in command
        self.name = f"{printable(' '.join(Path(one).name for one in self._words if one != _PLACEHOLDER), 60)} (outside)"

    @property
    def from_anywhere(self) -> list[str]:
        """Its words, for running it in another folder."""
        if not (program := shutil.which(self._words[0])):
            raise InputError(f"{self._shown}: there is no such program.")
        return [str(Path(program).absolute()), *self._words[1:]]

    def meter(self, seconds: float) -> Meter:
        if not self._takes_count:
            return partial(self._speed, 0)
        # A program may round its count down to whole blocks.
        return speed_meter(self._speed, seconds, fewest=4096)

    def precision_meter(self, precision: float) -> Meter:
        """The CPU time that it would need, from the time that it prints for a precision of 1%, or from its worth."""

        def seconds() -> float:
            printed = self._run(0)[0]
            if worth := _OWN_WORTH.search(printed):
                return (float(worth[1]) - 1) * (1.96 / precision) ** 2 / float(worth[2])
            if not (reported := _OWN_FORECAST.search(printed)) or not float(reported[1]):
                raise InputError(f"{self._shown}: it must print `1% at 95% would take N CPU s`.")
            return float(reported[1]) * (0.01 / precision) ** 2

        return seconds

    def _speed(self, games: int) -> float:
        """The speed that it prints as `N games/s`, which spares it its start-up; else by its CPU time."""
        printed, seconds = self._run(games)
        if (reported := _OWN_REPORT.search(printed)) and (speed := float(reported[1].replace(",", ""))):
            return speed
        if not self._takes_count:
            raise InputError(f"{self._shown}: it must print `N games/s`, or take {_PLACEHOLDER} as an argument.")
        return games / seconds

    def _run(self, games: int) -> tuple[str, float]:
        """What it prints, and its CPU time."""
        words = [word.replace(_PLACEHOLDER, str(games)) for word in self._words]
        with tempfile.TemporaryFile() as output:
            began = _cpu_seconds_of_children()
            try:
                subprocess.run(words, stdin=DEVNULL, stdout=output, stderr=output, timeout=TIMEOUT_SECONDS, check=True)
            except OSError as error:
                raise InputError(f"{self._shown}: {error.strerror}.") from None
            except subprocess.CalledProcessError as error:
                raise InputError(f"{self._shown}: it failed with exit status {error.returncode}.") from None
            except subprocess.TimeoutExpired:
                raise InputError(f"{self._shown}: it had not ended after {TIMEOUT_SECONDS} s.") from None
            seconds = _cpu_seconds_of_children() - began
            output.seek(0)
            return output.read(1 << 16).decode(errors="replace"), seconds


def _cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
