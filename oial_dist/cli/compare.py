"""`oial compare`: variants on the same deals, and whether they differ."""

import argparse

EXAMPLES = [
    "oial compare classic far_first games=1e9",
    "oial compare classic greedy house_rules.yaml --all-pairs target=2",
    "oial compare classic 'classic reach=[1,2]' rules.deck.ranks=8",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "variants",
        metavar="VARIANT",
        nargs="*",
        help="two or more: a preset or a YAML file, perhaps with fields of its own, as in 'classic prefer=far'",
    )
    parser.add_argument("--all-pairs", action="store_true", help="compare every pair, and not only each with the first")


def execute(args: argparse.Namespace) -> int:
    from oial_dist.api import comparing
    from oial_dist.report import terminal

    result, plots = comparing.execute(
        args.variants, args.all_pairs, {"overrides": args.overrides, "config_dir": args.config_dir}
    )
    if args.json:
        terminal.print_json(result.to_dict())
    else:
        result.show()
        terminal.show_facts([("run", result.run_id), *(("plot", plot) for plot in plots)])
    return 0
