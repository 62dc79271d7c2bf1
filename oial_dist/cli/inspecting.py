"""Hydra's flags that show the configuration and play nothing."""

import argparse
import sys
from typing import Any

from oial_dist.base.errors import InputError, suggest
from oial_dist.base.safe_text import printable
from oial_dist.cli.command import Arguments
from oial_dist.games.fields import spelt
from oial_dist.present import encoding, files

_TOPICS = ("all", "config", "defaults", "defaults-tree", "plugins", "searchpath")


def options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Hydra's options, which play nothing").add_argument
    add("-c", "--cfg", choices=["job", "hydra", "all"], help="print the configuration. It has no hydra section")
    add("--resolve", action="store_true", help="with --cfg: fill in interpolations, as it does in any case")
    add("-p", "--package", metavar="KEY", help="with --cfg: print only this part, such as rules.deck")
    about = f"say which files make up the configuration: {', '.join(_TOPICS)}"
    add("-i", "--info", nargs="?", const="all", choices=_TOPICS, metavar="TOPIC", help=about)


def is_asked(args: Arguments) -> bool:
    return bool(args.cfg or args.info or args.resolve or args.package is not None)


def show(args: Arguments) -> None:
    if not args.cfg and (args.resolve or args.package is not None):
        raise InputError(f"{'--resolve' if args.resolve else '--package'} goes with `--cfg job`.")
    if args.info and (args.cfg or args.multirun or args.json):
        raise InputError("--info describes one run as text, and goes with none of --cfg, -m and --json.")
    if args.dry_run:
        raise InputError("--dry-run prices a run, and goes with neither --cfg nor --info.")
    if args.cfg == "hydra":
        raise InputError("--cfg hydra: there are no hydra.* keys here. `--cfg job` prints all that there are.")

    from oial_dist.config import info, load_sweep
    from oial_dist.present import terminal

    # The files can be listed even when their values are wrong, which is when one wants to know.
    if args.info:
        print(info.describe(args.info, args.overrides, args.config_dir))
        if args.info not in ("all", "config"):
            return
        print(f"\n{info.heading('Config')}")
    path = [] if args.package in (None, "_global_") else args.package.split(".")
    points = load_sweep(args.overrides, args.config_dir, args.multirun).points
    parts = [_select(point.settings.resolved, path) for point in points]
    if args.json:
        for part in parts:
            terminal.print_json(part)
    else:
        print("---\n".join(_page(part, path) for part in parts), end="")


def _select(part: Any, path: list[str]) -> Any:
    for name in path:
        if not isinstance(part, dict) or name not in part:
            hint = suggest(name, part) if isinstance(part, dict) else "Leave out its last part."
            raise InputError(f"--package {printable('.'.join(path))}: the configuration has no such part. {hint}")
        part = part[name]
    return part


def _page(part: Any, path: list[str]) -> str:
    if not isinstance(part, dict):
        return f"{'null' if part is None else spelt(part)}\n"
    header = f"# @package {'.'.join(path)}\n" if path else ""
    return header + files.to_yaml(part, encoding.is_unicode(sys.stdout)).decode()
