"""`oial submit`: send a study to a Ray cluster, and follow, list or stop it."""

from oial_dist.base.commands import option, switch
from oial_dist.base.errors import InputError
from oial_dist.cli.command import Arguments, command
from oial_dist.cli.studies import DRY_RUN, TAG
from oial_dist.studies.commands import USUAL_KIND, commands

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
    from oial_dist.cli import jobs

    if args.dry_run and args.follow:
        raise InputError("--dry-run sends no job, so there is none to --follow.")
    return jobs.manage(args) if args.action in _ACTIONS else jobs.send(args.action or USUAL_KIND, args)
