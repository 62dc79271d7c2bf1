"""Hydra's flags that show the configuration and play nothing."""

import argparse
import sys

from oial_dist.cli.command import Arguments
from oial_dist.render import documents, encoding


def options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cfg", choices=["job"], help="print the composed configuration, and play nothing")


def is_asked(args: Arguments) -> bool:
    return bool(args.cfg)


def show(args: Arguments) -> None:
    from oial_dist import config
    from oial_dist.render import terminal

    asked = config.load_sweep(args.overrides, args.config_dir, args.multirun)
    if args.json:
        for point in asked.points:
            terminal.print_json(point.settings.resolved)
    else:
        pages = (documents.to_yaml(point.settings.resolved, encoding.is_unicode(sys.stdout)) for point in asked.points)
        print(b"---\n".join(pages).decode(), end="")
