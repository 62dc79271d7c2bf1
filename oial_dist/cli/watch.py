"""`oial watch`: the progress of a run that is played elsewhere."""

from oial_dist.base.commands import option
from oial_dist.base.errors import RunError
from oial_dist.cli.command import Arguments, command
from oial_dist.cli.selecting import NAMED, history_of


@command(
    "follow a run's progress from any machine that can read its store",
    option("run", metavar="RUN", nargs="?", help=f"{NAMED} (default: the latest that is going on)"),
    examples=["", "r3fa9 --json store=s3://bucket/results"],
)
def watch(args: Arguments) -> int:
    from oial_dist.history import listing, watching
    from oial_dist.present import terminal
    from oial_dist.present.progress import ProgressDisplay

    history, display = history_of(args, is_filtered=args.run is None), ProgressDisplay(first_line_seconds=0)
    history.store.note = display.note
    record = watching.run_to_watch(history, args.run, display.note)
    if record.status == "running":
        display.note(f"Watching {record.run_id} on {record.environment.get('host')}: {record.name}")
        display.wait_for("Waiting for its first games")
    try:
        for update in watching.follow(history.store, record, display.note):
            if args.json:
                display.clear()
                terminal.print_json(watching.json_line(history.store, record, update))
            else:
                display.update(update.snapshot)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note("The run goes on.")
        raise
    finally:
        display.clear()
    run = history.load(record.run_id)
    if args.json:
        terminal.print_json(
            watching.json_line(history.store, run.record, history.store.progress([run.record]).get(record.run_id))
        )
    else:
        listing.show_run(run, history.store, history.tags_of([run.record]))
    return 0 if run.record.status == "finished" else RunError.exit_status
