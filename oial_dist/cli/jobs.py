"""What `oial submit` does: it sends a study as a detached job, and follows, lists or stops such jobs."""

import secrets
import shlex
import time
from dataclasses import replace

from oial_dist import config
from oial_dist.base.configurable import PrimaryConfig
from oial_dist.base.errors import InputError, RunError
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.cli.command import Arguments
from oial_dist.cli.studies import request_of
from oial_dist.cluster.addresses import AGAIN_KEY, COMMAND_KEY
from oial_dist.cluster.jobs_api import DetachedJob, JobsApi, UnreachableError
from oial_dist.config import shipping
from oial_dist.present.terminal import note, print_json
from oial_dist.store import Store
from oial_dist.studies.commands import USUAL_KIND, commands
from oial_dist.studies.dry_run import dry_run
from oial_dist.studies.registry import ask
from oial_dist.studies.request import Request
from oial_dist.studies.study import Launch

_COMMAND_NOT_FOUND = 127


def send(kind: str, args: Arguments) -> int:
    """Send a study with the files that it needs."""
    if getattr(args, "job", None) is not None or any(one.name not in args for one in commands()[kind].options):
        raise InputError(f"{kind}: name the study first, as in `oial submit {kind} ...`.")
    if args.multirun and not commands()[kind].sweeps:
        raise InputError(f"-m: `oial {kind}` takes no sweep.")
    launch = ask(request_of(kind, args))
    api = JobsApi(launch.settings.cluster.address)
    request, shipment = _for_the_head(launch)
    if args.dry_run:
        _price(api, launch, args.json)
        return 0
    words, job_id = [*request.words(), *["--json"] * args.json], f"oial-{secrets.token_hex(4)}"
    again = shlex.join(["oial", "submit", *launch.request.words()[launch.request.kind == USUAL_KIND :]])
    metadata = {COMMAND_KEY: shlex.join(["oial", *words]), AGAIN_KEY: again}
    api.submit(job_id, words, shipment.files, shipment.folder, metadata)
    note(f"Sent {job_id}. It goes on without you, and `{_command('follow', api, job_id)}` shows how far it is.")
    if args.follow:
        return _follow(api, job_id, launch.settings.cluster.timeout, args.json)
    _print(api.job(job_id), args.json)
    return 0


def manage(args: Arguments) -> int:
    if (args.action == "list") == (args.job is not None):
        raise InputError(f"`oial submit {args.action}` takes {'no' if args.job else 'the id of a'} job.")
    if args.multirun or args.follow or args.dry_run or args.by or args.tag:
        raise InputError(
            f"-m, --by, --tag, --follow and --dry-run are for sending a job, not for `oial submit {args.action}`."
        )
    config.refuse_unused(args.overrides, f"`oial submit {args.action}`", "workers")
    cluster = config.load(args.overrides, args.config_dir).cluster
    api = JobsApi(cluster.address)
    if args.action == "follow":
        return _follow(api, api.find(args.job), cluster.timeout, args.json)
    found = api.jobs() if args.action == "list" else [api.stop(api.find(args.job), cluster.timeout)]
    for job in found:
        _print(job, args.json)
    if not found:
        note(f"No jobs have been sent to {api.url}.")
    return 0


def _for_the_head(launch: Launch) -> tuple[Request, shipping.Shipment]:
    """The request as the head node must be given it, and its files. What could not last there is refused."""
    request, settings, store = launch.request, launch.settings, launch.settings.store
    if settings.cluster.kind == "inline":
        raise InputError("cluster=inline: a job plays on the cluster that it is sent to. Leave this out.")
    if any(without_credentials(text) != text for text in (*map(str, request.overrides), settings.tracking.uri or "")):
        raise InputError(
            "a job's command and files can be read by all who use the cluster, so they take no credentials. "
            "Put them in the head node's environment, such as MLFLOW_TRACKING_PASSWORD."
        )
    if not store.lower().startswith(("/", "s3://")):
        raise InputError(
            f"store={store}: a relative store would vanish with the job. "
            "Give an absolute path on the head node, or s3://BUCKET/PATH."
        )
    shipment, folder = shipping.pack(launch.files), request.config_dir
    if folder is None or not any(files.presets for files in launch.files):
        folder = None
    else:
        moved = shipping.relative(folder)
        folder = replace(folder, folder=moved) if isinstance(folder, PrimaryConfig) else moved
    request = request.with_paths(shipment.moved).without("store", "cluster.address")
    return replace(
        request, overrides=[*request.overrides, config.override("store", store)], config_dir=folder
    ), shipment


def _price(api: JobsApi, launch: Launch, as_json: bool) -> None:
    """A dry run on this machine, for the cluster's CPUs. It may be made before the cluster is up."""
    settings, store = launch.settings, Store(launch.settings.store, note)
    if store.folder and not store.exists():
        note(f"This machine has no store at {store.location}, so all games count as unplayed.")
    try:
        workers = settings.cluster.workers or api.cpus() or None
    except UnreachableError as error:
        note(f"The cluster's size is not known: {error}")
        workers = None
    dry_run(launch._replace(settings=replace(settings, cluster=replace(settings.cluster, workers=workers))), as_json)


def _print(job: DetachedJob, as_json: bool) -> None:
    if as_json:
        print_json(job._asdict())
    else:
        started = time.strftime("%Y-%m-%d %H:%M", time.localtime(job.started))
        print(printable(f"{job.job_id}  {job.status:<9}  {started}  {job.command}", 1000))


def _follow(api: JobsApi, job_id: str, patience: float, as_json: bool) -> int:
    """Print a job's output, and return its exit status."""
    if as_json and "--json" not in shlex.split(api.job(job_id).command):
        raise InputError(f"{job_id} was sent without --json. `oial export` gives its results as JSON.")
    try:
        for line in api.follow(job_id, patience, note):
            shown = printable(line.expandtabs(), 8 * len(line))
            # Ray keeps one log, of results and notes together.
            if as_json and not line.startswith("{"):
                note(shown)
            else:
                print(shown, flush=True)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"The job goes on. To end it: {_command('stop', api, job_id)}")
        raise
    job = api.job(job_id)
    if job.exit_status == _COMMAND_NOT_FOUND:
        raise RunError("the head node has no `python3` on its PATH. Start Ray there from an activated environment.")
    if job.status == "stopped":
        raise RunError(f"{job_id} was stopped. Send the same command again to go on.")
    if job.exit_status not in (0, 1, 2, 3):
        cause = printable(job.error or f"its exit status was {job.exit_status}.", 400)
        raise RunError(f"{job_id} ended early: {cause} Send the same command again to go on.")
    return job.exit_status


def _command(action: str, api: JobsApi, job_id: str) -> str:
    return shlex.join(["oial", "submit", action, job_id, f"cluster.address={api.url}"])
