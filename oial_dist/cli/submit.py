"""`oial submit`: send a study to a Ray cluster, and follow, list or stop it."""

import json
import shlex
import time
from dataclasses import asdict
from typing import TYPE_CHECKING

from oial_dist.base.commands import option, switch
from oial_dist.base.errors import InputError, RunError
from oial_dist.base.safe_text import printable
from oial_dist.cli.command import Arguments, command
from oial_dist.cli.studies import DRY_RUN, TAG, request_of
from oial_dist.studies.commands import USUAL_KIND, commands

if TYPE_CHECKING:
    from oial_dist.cli.jobs import DetachedJob, Jobs

_COMMAND_NOT_FOUND = 127
_ACTIONS = ("list", "follow", "stop")
_SENDABLE = [kind for kind, declared in commands().items() if not declared.is_local]


@command(
    "send a run or another study to a Ray cluster as a detached job",
    option("action", nargs="?", choices=[*_SENDABLE, *_ACTIONS], help="the study to send (default: run)"),
    option("job", nargs="?", metavar="JOB", help="the job to follow or stop: its id, or how that begins"),
    switch("-m", "--multirun", help="send a sweep, as with `oial run -m`"),
    switch("--follow", help="stay, and print the job's output until it ends"),
    DRY_RUN,
    TAG,
    examples=[
        "cluster.address=http://head:8265 -m rules=classic,far_first games=1e9 store=s3://bucket/oial",
        "compare classic far_first games=1e10 cluster.address=http://head:8265 store=/data/oial",
        "list cluster.address=http://head:8265",
        "follow oial-1f2e3d4c cluster.address=http://head:8265",
        "stop oial-1f2e3d4c cluster.address=http://head:8265",
    ],
)
def submit(args: Arguments) -> int:
    if args.dry_run and args.follow:
        raise InputError("--dry-run sends no job, so there is none to --follow.")
    return _manage(args) if args.action in _ACTIONS else _send(args.action or USUAL_KIND, args)


def _send(kind: str, args: Arguments) -> int:
    from oial_dist.cli.jobs import Jobs
    from oial_dist.present.terminal import note
    from oial_dist.studies.registry import ask

    if getattr(args, "job", None) is not None or any(one.name not in args for one in commands()[kind].options):
        raise InputError(f"{kind}: name the study first, as in `oial submit {kind} ...`.")
    if args.multirun and not commands()[kind].sweeps:
        raise InputError(f"-m: `oial {kind}` takes no sweep.")
    launch = ask(request_of(kind, args))
    jobs = Jobs(launch.settings)
    if args.dry_run:
        jobs.price(launch, args.json, note)
        return 0
    job = jobs.submit(launch, args.json)
    note(f"Sent {job.job_id}. It goes on without you, and `{_command('follow', jobs, job)}` shows how far it is.")
    if args.follow:
        return _follow(jobs, job, args.json)
    _print(job, args.json)
    return 0


def _manage(args: Arguments) -> int:
    from oial_dist import config
    from oial_dist.cli.jobs import Jobs
    from oial_dist.present.terminal import note

    if (args.action == "list") == (args.job is not None):
        raise InputError(f"`oial submit {args.action}` takes {'no' if args.job else 'the id of a'} job.")
    if args.multirun or args.follow or args.dry_run or args.by or args.tag:
        raise InputError(
            f"-m, --by, --tag, --follow and --dry-run are for sending a job, not for `oial submit {args.action}`."
        )
    config.refuse_unused(args.overrides, f"`oial submit {args.action}`", "workers")
    jobs = Jobs(config.load(args.overrides, args.config_dir))
    if args.action == "follow":
        return _follow(jobs, jobs.find(args.job), args.json)
    found = jobs.all() if args.action == "list" else [jobs.stop(jobs.find(args.job))]
    for job in found:
        _print(job, args.json)
    if not found:
        note(f"No jobs have been sent to {jobs.address}.")
    return 0


def _print(job: "DetachedJob", as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(job)))
    else:
        started = time.strftime("%Y-%m-%d %H:%M", time.localtime(job.started))
        print(printable(f"{job.job_id}  {job.status:<9}  {started}  {job.command}", 1000))


def _follow(jobs: "Jobs", job: "DetachedJob", as_json: bool) -> int:
    """Print a job's output, and return its exit status."""

    from oial_dist.present.terminal import note

    if as_json and "--json" not in shlex.split(job.command):
        raise InputError(f"{job.job_id} was sent without --json. `oial export` gives its results as JSON.")
    try:
        for line in jobs.follow(job, note):
            shown = printable(line.expandtabs(), 8 * len(line))
            # Ray keeps one log, of results and notes together.
            if as_json and not line.startswith("{"):
                note(shown)
            else:
                print(shown, flush=True)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"The job goes on. To end it: {_command('stop', jobs, job)}")
        raise
    job = jobs.refresh(job.job_id)
    if job.exit_status == _COMMAND_NOT_FOUND:
        raise RunError("the head node has no `python3` on its PATH. Start Ray there from an activated environment.")
    if job.status == "stopped":
        raise RunError(f"{job.job_id} was stopped. Send the same command again to go on.")
    if job.exit_status not in (0, 1, 2, 3):
        cause = printable(job.error or f"its exit status was {job.exit_status}.", 400)
        raise RunError(f"{job.job_id} ended early: {cause} Send the same command again to go on.")
    return job.exit_status


def _command(action: str, jobs: "Jobs", job: "DetachedJob") -> str:
    return shlex.join(["oial", "submit", action, job.job_id, f"cluster.address={jobs.address}"])
