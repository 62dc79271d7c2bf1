"""The commands that ask a question and record its answer."""

from typing import TYPE_CHECKING, Any

from oial_dist.base.errors import CheckError, InputError, suggest
from oial_dist.cli import inspecting
from oial_dist.cli.command import Arguments, command, option, switch

if TYPE_CHECKING:
    from oial_dist.config import Settings
    from oial_dist.studies.protocol import Study
    from oial_dist.studies.runner import Conducted

_SUITES = {
    "engines": "each engine on one core",
    "stages": "draw, shuffle, play and tally",
    "variants": "every preset and three house rules",
    "sweep": "eight variants on shared deals",
    "ray": "a run against bare kernels",
    "rare": "the CPU time of `oial rare`",
    "decks": "`oial score` and `play_deck`",
    "points": "sweeps of many small points, and a stored run",
    "startup": "a small run against a bare script",
    "memory": "runs of `games` and of ten times that",
    "deals": "statistical tests on `games` deals",
}
_USUAL_SUITES = ("engines", "stages", "ray")
_LONGEST_SECONDS, _MOST_ROUNDS = 600, 1000

MULTIRUN = switch("-m", "--multirun", help="sweep over every combination of values, as in KEY=a,b")
DRY_RUN = switch("--dry-run", help="say what it would cost and how precise it would be, and write nothing")


def _report(args: Arguments, done: "Conducted", tell_where: bool = True, is_shown: bool = False) -> None:
    from oial_dist.present import terminal

    if args.json:
        for run in done.points or [done.run]:
            terminal.print_json(run.json_line())
    else:
        if not is_shown:
            done.view.show()
        if tell_where:
            terminal.show_facts([("run", done.run.record.run_id), *(("plot", plot) for plot in done.plots)])


def _price(args: Arguments, study: "Study[Any, Any]", settings: "Settings") -> None:
    from oial_dist.studies.dry_run import dry_run

    dry_run(study, settings, args.json)


@command(
    "play many games of one variant, or sweep over several",
    MULTIRUN,
    DRY_RUN,
    inspecting.options,
    examples=[
        "rules=classic games=1e9 seed=7",
        "rules.reach='[1,2]' until.wins=1000",
        "-m rules=classic,far_first rules.deck.ranks='range(4,14)' games=1e7",
        "sweep=skill",
        "--dry-run sweep=findings cluster.workers=64",
    ],
)
def run(args: Arguments) -> None:
    if inspecting.is_asked(args):
        inspecting.show(args)
        return

    from oial_dist import config
    from oial_dist.studies.sweep import run_or_sweep, study_for

    asked = config.load_sweep(args.overrides, args.config_dir, args.multirun)
    if args.dry_run:
        _price(args, study_for(asked), asked.points[0].settings)
    else:
        _report(args, run_or_sweep(asked, show_result=not args.json), is_shown=True)


@command(
    "play variants on the same deals and test their differences",
    option(
        "variants",
        metavar="VARIANT",
        nargs="*",
        help="two or more: a preset or a YAML or Python file, perhaps with fields, as in 'classic prefer=far'",
    ),
    switch("--all-pairs", help="compare every pair, and not only each with the first"),
    DRY_RUN,
    examples=[
        "classic far_first games=1e9",
        "classic greedy house_rules.yaml --all-pairs target=2",
        "classic 'classic reach=[1,2]' rules.deck.ranks=8",
    ],
)
def compare(args: Arguments) -> None:
    from oial_dist.studies.compare import compare, load_comparison

    asked = args.variants, args.all_pairs, args.overrides, args.config_dir
    if args.dry_run:
        _price(args, *load_comparison(*asked))
    else:
        _report(args, compare(*asked))


@command(
    "give exact odds, by playing every deal of a small deck or from a formula",
    examples=[
        "rules.deck.ranks=5 rules.deck.suits=2",
        "rules=hindsight rules.deck.ranks=4 rules.deck.suits=3",
        "rules=all_pairs",
    ],
)
def exact(args: Arguments) -> None:
    from oial_dist.studies.exact import count

    _report(args, count(args.overrides, args.config_dir))


@command(
    "estimate odds that are too long to sample, and find a deal that wins",
    switch("--ladder", help="also estimate the chance of every score"),
    MULTIRUN,
    DRY_RUN,
    examples=[
        "rules=adjacent_only",
        "rules=no_cascade until.precision=1% games=1e9",
        "--ladder rules=classic",
        "-m rules=adjacent_only rules.deck.ranks='range(8,14)'",
    ],
)
def rare(args: Arguments) -> None:
    from oial_dist.studies.sweep import load_rare, rare_or_sweep

    words = args.overrides, args.config_dir, args.multirun, args.ladder
    if args.dry_run:
        asked, study = load_rare(*words)
        _price(args, study, asked.points[0].settings)
    else:
        _report(args, rare_or_sweep(*words, show_result=not args.json), is_shown=True)


@command(
    "check our engines, an outside program, a table of results or a shuffle",
    option("--program", metavar="COMMAND", help="a shell command: a deck a line in, a score a line out"),
    option("--histogram", metavar="FILE", help="a table of games or percentages by score; - for stdin"),
    option("--columns", metavar="NAMES", help="the columns: score, games, share, cumulative, game, label, skip"),
    option("--decks", metavar="FILE", help="decks from a shuffle, to test its fairness; - for stdin"),
    switch("--judge", help="send the program decks as UVa 127 does: 26 cards a line, then #"),
    option("--games", metavar="N", help="how many games to check, or how many a table of percentages is of"),
    option("--name", help="the implementation's name and version, as in 'mysim 1.2'"),
    option("--timeout", metavar="SECONDS", type=float, help="for one run of the program (default: 60)"),
    examples=[
        "",
        "--program 'julia classic.jl' --name 'classic.jl 1.0'",
        "--histogram results.csv rules=far_first",
        "--histogram percentages.txt --games 1e6",
        "--histogram log.csv --columns game,score",
        "--program ./accordian --judge rules=uva127",
        "--decks shuffled.txt",
    ],
)
def verify(args: Arguments) -> int:
    from oial_dist.present import terminal
    from oial_dist.studies.verify import Verification

    verification = Verification(args.overrides, args.config_dir, args.name, args.games)
    done = verification.of(args.program, args.histogram, args.decks, args.timeout, args.judge, args.columns)
    for plot in done.plots:
        terminal.note(f"The plot is in {plot}")
    _report(args, done, tell_where=False)
    return 0 if done.view.result.verdict == "pass" else CheckError.exit_status


@command(
    "measure the speed of engines, stages and the path through Ray",
    option(
        "suites",
        nargs="*",
        metavar="SUITE",
        help="; ".join(f"{name}: {about}" for name, about in _SUITES.items())
        + f" (default: {' '.join(_USUAL_SUITES)})",
    ),
    option(
        "--beside",
        action="append",
        default=[],
        metavar="COMMAND",
        help="also time this command, which prints `N games/s` or takes {games} as an argument; may be repeated",
    ),
    option(
        "--seconds",
        type=float,
        default=0.5,
        help="the length of one measurement; runs on Ray take ten times as long (default: 0.5)",
    ),
    option("--rounds", type=int, default=5, help="measurements of each figure (default: 5)"),
    examples=["", "engines --beside './my_player {games}'", "ray --seconds 6 --rounds 3"],
)
def bench(args: Arguments) -> None:
    from oial_dist.studies.bench import bench, measuring

    suites = list(dict.fromkeys(args.suites or _USUAL_SUITES))
    if (unknown := next((suite for suite in suites if suite not in _SUITES), None)) is not None:
        raise InputError(f"{unknown!r}: no such suite. {suggest(unknown, _SUITES)}")
    if not 0.01 <= args.seconds <= _LONGEST_SECONDS:
        raise InputError(f"--seconds {args.seconds:g}: give from 0.01 to {_LONGEST_SECONDS}.")
    if not 1 <= args.rounds <= _MOST_ROUNDS:
        raise InputError(f"--rounds {args.rounds}: give from 1 to {_MOST_ROUNDS:,}.")
    if args.beside and not {"engines", "variants", "rare", "decks"} & set(suites):
        raise InputError("--beside: only the suites engines, variants, rare and decks time other commands.")
    done = bench(suites, args.beside, measuring.Effort(args.seconds, args.rounds), args.overrides, args.config_dir)
    _report(args, done, tell_where=False)
