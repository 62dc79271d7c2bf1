"""The commands that read a store."""

import os
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path

from oial_dist.base.commands import option, switch
from oial_dist.base.errors import CheckError, InputError, RunError
from oial_dist.base.quantities import parse_count
from oial_dist.cli.command import Arguments, command, report
from oial_dist.cli.selecting import NAMED, filters, history_of
from oial_dist.history.formats import FORMATS
from oial_dist.present import text

_SCREENFUL = 50


@command(
    "list past runs",
    option("runs", nargs="*", metavar="RUN", help="only these runs. A sweep is listed with its points"),
    switch("--points", help="list the points of every sweep, as --json does"),
    option("--last", metavar="N", help=f"only the latest N (default: {_SCREENFUL} on a terminal, else all)"),
    filters,
    examples=["", "rules=far_first seed=7", "--kind verify --json store=s3://bucket/results"],
)
def runs(args: Arguments) -> None:
    from oial_dist.history import exporting, listing
    from oial_dist.history.selection import warn_of_failed_audits, without_points
    from oial_dist.present import terminal

    last = None if args.last is None else parse_count("--last", args.last)
    if last is None and sys.stdout.isatty() and not (args.json or args.runs):
        last = _SCREENFUL
    history = history_of(args, is_filtered=True)
    if not (found := history.records(args.runs)):
        return terminal.note(history.why_empty())
    with_points = found
    if not (args.runs or args.points or args.json):
        found = without_points(found)
    records = found[-last:] if last else found
    tags, progress = history.tags_of(records), history.store.progress(records)
    report(
        args,
        lambda: (exporting.json_line(run, tags, progress) for run in history.with_mlflow_ids(records)),
        lambda: listing.show_runs(records, tags, progress),
    )
    listed = {record.run_id for record in records}
    warn_of_failed_audits(history.store, [one for one in with_points if {one.run_id, one.parent_id} & listed])
    if args.last is None and len(records) < len(found):
        terminal.note(f"These are the latest {last} of {len(found):,} runs. `--last N` lists more.")
    return None


@command(
    "show one past run",
    option("run", metavar="RUN", help=NAMED),
    examples=["r3fa9", "9c1e07b2 --json store=/data/results"],
)
def show(args: Arguments) -> None:
    from oial_dist.history import exporting, listing

    history = history_of(args)
    run = history.load(args.run)
    tags, progress = history.tags_of([run.record]), history.store.progress([run.record])
    report(args, lambda: [exporting.json_line(run, tags, progress)], lambda: listing.show_run(run, history.store, tags))


@command(
    "write past runs as data, as tables or a method for a paper, or as a store of their own",
    option("runs", nargs="*", metavar="RUN", help="these runs, and the points of sweeps (default: all)"),
    option("--format", type=str.lower, choices=FORMATS, help="what to write (default: by the file's ending, else csv)"),
    option("-o", "--output", metavar="FILE", help="write here, and not to stdout. For a store, a new folder"),
    switch("--histogram", help="a row for each score of each run"),
    option("--rows", metavar="LIST", help="of a table: places, as in 1-5,8, or the fields that head a grid's rows"),
    option("--columns", metavar="LIST", help="of a table: in this order, each as NAME or NAME=HEADING"),
    option("--caption", metavar="TEXT", help="of a table"),
    option("--label", metavar="NAME", help="by which a paper refers to the table"),
    filters,
    examples=[
        "--kind run --output runs.parquet",
        "r3fa9 --histogram --format json",
        "r3fa9 --rows deck.ranks --columns prefer,odds --label tab:odds -o odds.tex",
        "r3fa9 --format store --output for-ann",
    ],
)
def export(args: Arguments) -> None:
    from oial_dist.history.publishing import format_for, publish
    from oial_dist.present import terminal
    from oial_dist.present.table_choices import TableChoices

    if args.json and args.format not in (None, "json", "jsonl"):
        raise InputError(f"--json contradicts --format {args.format}.")
    output = None if args.output == "-" else args.output
    chosen = "jsonl" if args.json else format_for(args.format, output)
    if chosen == "parquet" and not output and sys.stdout.isatty():
        raise InputError("Parquet is not text: give --output FILE.")
    choices = TableChoices.of(args.rows, args.columns, args.caption, args.label)
    history = history_of(args, is_filtered=True)
    records = history.records(args.runs)
    content = publish(history, records, chosen, output, args.histogram, choices)
    if not records:
        terminal.note(history.why_empty())
    if output:
        terminal.note(f"Wrote {text.counted(len(records), 'run')} to {Path(output).expanduser()}")
    elif hasattr(sys.stdout, "buffer"):
        rest = memoryview(content)
        while rest:  # An unbuffered stdout takes what fits on the disk, and fails only at the next write.
            rest = rest[sys.stdout.buffer.write(rest) :]
    else:
        sys.stdout.write(content.decode())


@command(
    "list the best games of each variant in a store",
    option("--top", metavar="N", default=3, help="games for each variant, up to 10 (default: 3)"),
    examples=["", "--top 10 rules=classic seed=7"],
)
def best(args: Arguments) -> None:
    from oial_dist.history import leaderboard
    from oial_dist.present import terminal
    from oial_dist.series import BEST_KEPT

    top, history = parse_count("--top", args.top, BEST_KEPT), history_of(args, "rules", "seed")
    if not (boards := leaderboard.leaderboard(history, top)):
        terminal.note(history.why_empty("games"))
    report(args, lambda: boards, lambda: leaderboard.show(boards))


@command(
    "turn a result into the odds of a lifetime of play",
    option(
        "run", metavar="RUN", nargs="?", help="a past run (default: the exact law, the largest stored run or a new one)"
    ),
    option("--per-week", metavar="N", default="7", help="games played a week (default: 7)"),
    option("--years", metavar="N", default="40", help="years of play, of 52 weeks each (default: 40)"),
    option("--wins", metavar="K", default="1", help="ask for at least this many wins (default: 1)"),
    examples=["--per-week 10 --years 40 --wins 3", "r3fa9 target=2", "rules=until_miss"],
)
def odds(args: Arguments) -> None:
    from oial_dist.history.lifetime import lifetime, parse_habit
    from oial_dist.history.lifetime_document import LifetimeDocument

    found = lifetime(parse_habit(args.per_week, args.years, args.wins), args.run, args.overrides, args.config_dir)
    report(args, lambda: [found], LifetimeDocument(found).show)


@command(
    "check that past runs still hold",
    option("runs", nargs="*", metavar="RUN", help=NAMED),
    switch("--all", help="every run in the store that passes the filters"),
    switch("--full", help="play every game again, and not a random sample"),
    switch("--run-code", help="run the code of games that were written as functions. Only for a store that you trust"),
    filters,
    examples=["r3fa9", "--all --kind run", "r3fa9 --full cluster.address=head:6379"],
)
def audit(args: Arguments) -> int:
    from oial_dist.history import auditing
    from oial_dist.history.audit_document import AuditDocument, json_line
    from oial_dist.present import terminal

    if bool(args.runs) == args.all:
        raise InputError("name the runs to audit, or give --all. `oial runs` lists them.")
    audits, history = [], history_of(args, "workers", is_filtered=args.all)
    history.require_store()
    named = [history.store.find_run(name) for name in args.runs]
    for found in auditing.audit(history, named, args.full, args.run_code):
        audits.append(found)
        if args.json:
            terminal.print_json(json_line(found))
        else:
            AuditDocument([found], named).show()
    if len(audits) > 1:
        terminal.note(f"{AuditDocument(audits).headline()}.")
    verdicts = {found.verdict for found in audits}
    return CheckError.exit_status if "fail" in verdicts else RunError.exit_status if "inconclusive" in verdicts else 0


@command(
    "bring MLflow up to date from the store",
    examples=["", "store=s3://bucket/results tracking.uri=http://localhost:5000"],
)
def sync(args: Arguments) -> None:
    from oial_dist.history.syncing import sync
    from oial_dist.present import terminal

    line = sync(history_of(args))
    restored = f" ({line.restored:,} restored from MLflow's deleted runs)" if line.restored else ""
    counts = f"{text.counted(line.updated, 'run')} updated{restored}, {line.unchanged:,} already up to date"
    counts += f", {line.deleted:,} deleted" if line.deleted else ""
    report(args, lambda: [line._asdict()], lambda: print(terminal.plain(f"{line.tracking_uri}: {counts}.")))
    if line.failed:
        raise RunError(f"{text.counted(line.failed, 'run')} could not be synced.")


@command(
    "open the MLflow UI on a store",
    option("--port", metavar="N", help="listen here, on this machine alone (default: 5000, if it is free)"),
    examples=["", "--port 8080 store=/data/results"],
)
def ui(args: Arguments) -> None:
    from oial_dist.history.syncing import open_ui
    from oial_dist.present import terminal

    port = None if args.port is None else parse_count("--port", args.port, 65535)
    with open_ui(history_of(args), port) as (url, server):
        report(args, lambda: [{"url": url}], lambda: print(url, flush=True))
        # Without a screen, `webbrowser` would take over the terminal with a text browser.
        if sys.stdout.isatty() and (sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY")))):
            webbrowser.open(url)
        if server:
            with suppress(KeyboardInterrupt):  # The usual way to end, and so no failure.
                terminal.note("Ctrl-C stops the server.")
                server.wait()
