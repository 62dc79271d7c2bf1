"""A command for each study that declares one."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from oial_dist.base.commands import AddOptions, option, switch
from oial_dist.base.errors import CheckError
from oial_dist.cli import inspecting
from oial_dist.cli.command import Arguments, Command
from oial_dist.studies.commands import USUAL_KIND, StudyCommand, commands

if TYPE_CHECKING:
    from oial_dist.studies.request import Request

MULTIRUN = switch("-m", "--multirun", help="sweep over every combination of values, as in KEY=a,b")
TAG = option("--tag", metavar="KEY=VALUE", action="append", help="say why the run is made; may be repeated")
DRY_RUN = switch("--dry-run", help="say what it would cost and how precise it would be, and write nothing")


def study_commands() -> dict[str, Command]:
    return {
        kind: Command(declared.summary, _options(kind, declared), declared.examples, partial(_conduct, kind), True)
        for kind, declared in commands().items()
    }


def _options(kind: str, declared: StudyCommand) -> list[AddOptions]:
    options: list[AddOptions] = [
        *declared.options,
        TAG,
        *[MULTIRUN] * declared.sweeps,
        *[DRY_RUN] * (not declared.is_local),
    ]
    return [*options, inspecting.options] if kind == USUAL_KIND else options


def request_of(kind: str, args: Arguments) -> "Request":
    from oial_dist.config.saved import is_comparison
    from oial_dist.studies.request import Request
    from oial_dist.tracking.given_tags import parse_tags

    arguments = {option.name: getattr(args, option.name) for option in commands()[kind].options}
    request = Request(kind, args.overrides, arguments, args.config_dir, getattr(args, "multirun", False))
    files = [word.removeprefix("rules=") for word in args.overrides if word.startswith("rules=")]
    if kind == USUAL_KIND and not (request.multirun or args.by) and files and is_comparison(files[-1]):
        others = [word for word in args.overrides if not word.startswith("rules=")]
        request = replace(request, kind="compare", overrides=others, arguments={"variants": files[-1:]})
    return replace(request, tags=parse_tags(args.tag))


def _conduct(kind: str, args: Arguments) -> int:
    if kind == USUAL_KIND and inspecting.is_asked(args):
        inspecting.show(args)
        return 0

    from oial_dist.present import terminal
    from oial_dist.studies.registry import ask
    from oial_dist.studies.runner import conduct

    launch = ask(request_of(kind, args))
    if getattr(args, "dry_run", False):
        from oial_dist.studies.dry_run import dry_run

        dry_run(launch, args.json)
        return 0
    done = conduct(launch, show_result=not args.json)
    if args.json:
        for run in done.points or [done.run]:
            terminal.print_json(run.json_line())
    else:
        terminal.show_facts([("run", done.run.record.run_id), *(("plot", plot) for plot in done.plots)])
    return 0 if launch.study.has_passed else CheckError.exit_status
