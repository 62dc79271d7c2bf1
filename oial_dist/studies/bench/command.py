"""`oial bench`."""

from typing import NamedTuple

from oial_dist.base.commands import option
from oial_dist.studies.commands import StudyCommand


class Suite(NamedTuple):
    about: str
    uses: tuple[str, ...] = ()  # The settings that it acts on.
    times_others: bool = False


_PLAYING = ("rules", "rules.name", "seed")
SUITES = {
    "engines": Suite("each engine on one core", _PLAYING, times_others=True),
    "stages": Suite("draw, shuffle, play and tally", _PLAYING),
    "variants": Suite("every preset and three house rules", _PLAYING, times_others=True),
    "sweep": Suite("eight variants on shared deals", (*_PLAYING, "workers")),
    "ray": Suite("a run against bare kernels", (*_PLAYING, "workers")),
    "rare": Suite("the CPU time of `oial rare`", (*_PLAYING, "games", "target", "until"), times_others=True),
    "decks": Suite("`oial score` and `play_deck`", times_others=True),
    "points": Suite("sweeps of many small points, and a stored run"),
    "startup": Suite("the waits for a first run, a later one and a sweep", times_others=True),
    "memory": Suite("runs of `games` and of ten times that", ("games",)),
    "deals": Suite("statistical tests on `games` deals", ("games", "seed")),
}
USUAL_SUITES = ("engines", "stages", "ray")

_SUITES = "; ".join(f"{name}: {suite.about}" for name, suite in SUITES.items())
_BESIDE = (
    "also time this command, which prints `N games/s` or takes {games} as an argument, "
    "or for startup is another `oial`; may be repeated"
)
_SECONDS = "the length of one measurement; runs on Ray take ten times as long (default: 0.5)"

COMMAND = StudyCommand(
    "measure the speed of engines, stages and the path through Ray",
    examples=["", "engines --beside './my_player {games}'", "ray --seconds 6 --rounds 3"],
    options=[
        option("suites", nargs="*", metavar="SUITE", help=f"{_SUITES} (default: {' '.join(USUAL_SUITES)})"),
        option("--seconds", type=float, default=0.5, help=_SECONDS),
        option("--rounds", type=int, default=5, help="measurements of each figure (default: 5)"),
        option("--beside", action="append", default=[], metavar="COMMAND", help=_BESIDE),
    ],
    is_local=True,
    listed_at=201,
)
