"""The command that writes past runs as a web page."""

from oial_dist.base.commands import option
from oial_dist.base.errors import InputError
from oial_dist.cli.command import Arguments, command
from oial_dist.cli.command import report as tell
from oial_dist.cli.selecting import filters, history_of


@command(
    "write past runs as one web page, to hand over",
    option("runs", nargs="*", metavar="RUN", help="in this order (default: all, the latest first)"),
    option("-o", "--output", metavar="FILE.html", required=True, help="the page, which needs no server or network"),
    option("--title", metavar="TEXT", help="its heading"),
    filters,
    examples=["--output report.html", "r3fa9 r77c0 --output odds.html --title 'Our odds'", "--tag paper -o paper.html"],
)
def report(args: Arguments) -> None:
    from oial_dist.history.report.saving import save_report
    from oial_dist.present import terminal, text

    history = history_of(args, is_filtered=True)
    found = {record.run_id: record for record in history.records(args.runs)[:: 1 if args.runs else -1]}
    named = set(map(history.store.find_run, args.runs))
    records = [record for record in found.values() if record.run_id in named or record.parent_id not in found]
    if not records:
        raise InputError(history.why_empty())
    save_report(history.store, records, args.output, args.title, are_named=bool(named))
    line = {"output": args.output, "run_ids": [record.run_id for record in records]}
    tell(args, lambda: [line], lambda: terminal.note(f"Wrote {text.counted(len(records), 'run')} to {args.output}"))
