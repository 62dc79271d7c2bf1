"""`oial submit`: send a run or sweep to a Ray cluster, and follow, list or stop it."""

import json
import shlex
import time
from dataclasses import asdict
from typing import TYPE_CHECKING

from oial_dist.base.errors import InputError, RunError
from oial_dist.base.safe_text import printable
from oial_dist.cli.command import Arguments, command, option, switch
from oial_dist.cli.studies import DRY_RUN

if TYPE_CHECKING:
    from oial_dist.submitting import DetachedJob, Jobs

_COMMAND_NOT_FOUND = 127


@command(
    "send a run to a Ray cluster as a detached job",
    option("action", nargs="?", choices=["list", "follow", "stop"], help="without one, send a job"),
    option("job", nargs="?", metavar="JOB", help="the job to follow or stop: its id, or how that begins"),
    switch("-m", "--multirun", help="send a sweep, as with `oial run -m`"),
    switch("--follow", help="stay, and print the job's output until it ends"),
    DRY_RUN,
    examples=[
        "cluster.address=http://head:8265 -m rules=classic,far_first games=1e9 store=s3://bucket/oial",
        "list cluster.address=http://head:8265",
        "follow oial-1f2e3d4c cluster.address=http://head:8265",
        "stop oial-1f2e3d4c cluster.address=http://head:8265",
    ],
)
def submit(args: Arguments) -> int:
    from oial_dist.present.terminal import note

    if (args.action in ("follow", "stop")) != (args.job is not None):
        raise InputError(f"`oial submit {args.action}` takes {'no' if args.job else 'the id of a'} job.")
    if args.action and (args.multirun or args.follow):
        raise InputError(f"-m and --follow are for sending a job, not for `oial submit {args.action}`.")
    if args.action and args.dry_run:
        raise InputError(f"--dry-run prices a job that is yet to be sent, and is not for `oial submit {args.action}`.")
    if args.dry_run and args.follow:
        raise InputError("--dry-run sends no job, so there is none to --follow.")

    from oial_dist.config import refuse_unused
    from oial_dist.submitting import Jobs

    if args.action:
        refuse_unused(args.overrides, f"`oial submit {args.action}`", "workers")
    jobs = Jobs(args.overrides, args.config_dir, args.multirun)
    if args.dry_run:
        jobs.price(args.json, note)
    elif args.action == "list":
        found = jobs.all()
        for job in found:
            _print(job, args.json)
        if not found:
            note(f"No jobs have been sent to {jobs.address}.")
    elif args.action == "stop":
        _print(jobs.stop(jobs.find(args.job)), args.json)
    elif args.action == "follow":
        return _follow(jobs, jobs.find(args.job), args.json)
    else:
        job = jobs.submit(args.json)
        note(f"Sent {job.job_id}. It goes on without you, and `{_command('follow', jobs, job)}` shows how far it is.")
        if args.follow:
            return _follow(jobs, job, args.json)
        _print(job, args.json)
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
        raise RunError("the head node has no `oial` on its PATH. Install oial-dist there, and start Ray from it.")
    if job.status == "stopped":
        raise RunError(f"{job.job_id} was stopped. Send the same command again to go on.")
    if job.exit_status not in (0, 1, 2, 3):
        cause = printable(job.error or f"its exit status was {job.exit_status}.", 400)
        raise RunError(f"{job.job_id} ended early: {cause} Send the same command again to go on.")
    return job.exit_status


def _command(action: str, jobs: "Jobs", job: "DetachedJob") -> str:
    return shlex.join(["oial", "submit", action, job.job_id, f"cluster.address={jobs.address}"])
