"""`oial show`: one past run."""

import argparse

from oial_dist.cli.stored import open_history

EXAMPLES = ["oial show r3fa9", "oial show 9c1e07b2 --json store=/data/results"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="our id, MLflow's id, or the beginning of either")


def execute(args: argparse.Namespace) -> int:
    from oial_dist.report import history as report
    from oial_dist.report import sheets, terminal

    history = open_history(args)
    history.require_store()
    ((record, mlflow_id),) = history.with_mlflow_ids([history.store.load_run(args.run)])
    if args.json:
        terminal.print_json(sheets.json_line(record, mlflow_id))
    else:
        folder = history.store.run_folder(record.run_id)
        report.show_run(record, mlflow_id, folder.address(""), folder.audit())
    return 0
