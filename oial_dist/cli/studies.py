"""A command for each study that declares one."""

from functools import partial
from typing import TYPE_CHECKING

from oial_dist.base.commands import AddOptions, switch
from oial_dist.base.errors import CheckError
from oial_dist.cli import inspecting
from oial_dist.cli.command import Arguments, Command
from oial_dist.studies.commands import USUAL_KIND, StudyCommand, commands

if TYPE_CHECKING:
    from oial_dist.studies.request import Request

MULTIRUN = switch("-m", "--multirun", help="sweep over every combination of values, as in KEY=a,b")
DRY_RUN = switch("--dry-run", help="say what it would cost and how precise it would be, and write nothing")


def study_commands() -> dict[str, Command]:
    return {
        kind: Command(declared.summary, _options(kind, declared), declared.examples, partial(_conduct, kind), True)
        for kind, declared in commands().items()
    }


def _options(kind: str, declared: StudyCommand) -> list[AddOptions]:
    options: list[AddOptions] = [*declared.options, *[MULTIRUN] * declared.sweeps, *[DRY_RUN] * (not declared.is_local)]
    return [*options, inspecting.options] if kind == USUAL_KIND else options


def request_of(kind: str, args: Arguments) -> "Request":
    from oial_dist.studies.request import Request

    arguments = {option.name: getattr(args, option.name) for option in commands()[kind].options}
    return Request(kind, args.overrides, arguments, args.config_dir, getattr(args, "multirun", False))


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
