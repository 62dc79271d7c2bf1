"""`oial runs`: list past runs."""

import argparse

from oial_dist.cli.stored import add_filters, open_history

EXAMPLES = ["oial runs", "oial runs rules=far_first seed=7", "oial runs --kind verify --json store=s3://bucket/results"]

_SCREENFUL = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs", nargs="*", metavar="RUN", help="only these runs, and the points of those that are sweeps"
    )
    parser.add_argument(
        "--last", metavar="N", help=f"only the latest N (default: {_SCREENFUL} on a terminal, else all)"
    )
    add_filters(parser)


def execute(args: argparse.Namespace) -> int:
    import sys

    from oial_dist.model.quantities import parse_count
    from oial_dist.report import history as report
    from oial_dist.report import sheets, terminal

    last = None if args.last is None else parse_count("--last", args.last)
    if last is None and sys.stdout.isatty() and not args.json:
        last = _SCREENFUL
    history = open_history(args)
    found = history.records(args.runs)
    records = found[-last:] if last else found
    if args.json:
        for record, mlflow_id in history.with_mlflow_ids(records):
            terminal.print_json(sheets.json_line(record, mlflow_id))
    elif records:
        report.show_runs(records)
    if not records:
        terminal.note(history.why_empty())
    elif args.last is None and len(records) < len(found):
        terminal.note(f"These are the latest {last} of {len(found):,} runs. `--last N` lists more.")
    return 0
