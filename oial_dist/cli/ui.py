"""`oial ui`: the MLflow UI on a store."""

import argparse
import os
import sys
import webbrowser
from contextlib import suppress

from oial_dist.cli.stored import open_history

EXAMPLES = ["oial ui", "oial ui --port 8080 store=/data/results"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="N", help="listen here, on this machine alone (default: 5000, if it is free)")


def execute(args: argparse.Namespace) -> int:
    from oial_dist.api.browsing import open_ui
    from oial_dist.model.quantities import parse_count
    from oial_dist.report import terminal

    port = None if args.port is None else parse_count("--port", args.port, 65535)
    history = open_history(args)
    history.require_store()
    terminal.note("Opening MLflow, which takes some seconds...")
    with open_ui(history.store, history.tracking, port) as (url, server):
        if args.json:
            terminal.print_json({"url": url})
        else:
            print(url, flush=True)
        if _has_screen():
            webbrowser.open(url)
        if server:
            with suppress(KeyboardInterrupt):  # The usual way to end, and so no failure.
                terminal.note("Ctrl-C stops the server.")
                server.wait()
    return 0


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    is_graphical = sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY")))
    return is_graphical and sys.stdout.isatty()
