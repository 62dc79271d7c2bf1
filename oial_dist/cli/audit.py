"""`oial audit`: check that past runs still hold."""

import argparse
from collections import Counter

from oial_dist.cli.stored import add_filters, open_history
from oial_dist.errors import CheckError, InputError, RunError

EXAMPLES = ["oial audit r3fa9", "oial audit --all --kind run", "oial audit r3fa9 --full cluster.address=head:6379"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="*", metavar="RUN", help="our id, MLflow's id, or the beginning of either")
    parser.add_argument("--all", action="store_true", help="every run in the store that passes the filters")
    parser.add_argument("--full", action="store_true", help="play every game again, and not a random sample")
    add_filters(parser)


def execute(args: argparse.Namespace) -> int:
    if bool(args.runs) == args.all:
        raise InputError("name the runs to audit, or give --all. `oial runs` lists them.")

    from oial_dist.api.auditing import audit
    from oial_dist.report import audit as report
    from oial_dist.report import terminal, text

    verdicts: Counter[str] = Counter()
    history = open_history(args)
    history.require_store()
    named = [history.store.find_run(name) for name in args.runs]
    for found in audit(history, named, args.full):
        verdicts[found.verdict] += 1
        if args.json:
            terminal.print_json(report.json_line(found))
        else:
            report.show(found, is_brief=found.run_id not in named)
    if verdicts.total() > 1:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items())
        terminal.note(f"{text.counted(verdicts.total(), 'run')} audited: {counts}.")
    if verdicts["fail"]:
        return CheckError.exit_status
    return RunError.exit_status if verdicts["inconclusive"] else 0
