"""Draw the pictures in this folder anew, or only those that are named: run, sweep, game, mlflow.

It needs the `dev` extra and Chromium, and keeps its runs in the current folder, which should be empty.
"""

import io
import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pexpect
from playwright.sync_api import Page, sync_playwright
from rich.console import Console
from rich.text import Text

import oial_dist

HERE = Path(__file__).resolve().parent
OIAL = [sys.executable, "-m", "oial_dist"]
COLUMNS = 100
SHOWN_IN_MLFLOW = [
    "compare classic far_first games=5e5",
    "run rules=piquet games=1e5",
    "exact rules=all_pairs",
    "race rules.reach=[1,2],[1,3],[1,4] rules.deck.ranks=8 until.margin=5%",
    "verify --odds '1 in 1,250' --games 1e6 games=1e6",
    "audit --all",
]


def run() -> None:
    """Only standard output goes to the terminal, so no progress is in the picture."""
    command = f"{shlex.join(OIAL)} run games=1e9 2>/dev/null"
    printed = pexpect.spawn("sh", ["-c", command], dimensions=(100, COLUMNS), timeout=600, encoding="utf-8").read()
    console = Console(file=io.StringIO(), width=COLUMNS, record=True)
    console.print(Text.from_ansi(printed.replace("\r", "").replace(f"{Path.cwd()}/", "").rstrip()))
    picture = console.export_svg(title="oial run games=1e9")
    # Its fonts would be fetched from another host.
    (HERE / "run.svg").write_text(re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", picture, flags=re.S), encoding="utf-8")


def sweep() -> None:
    """That of docs/publishing.md."""
    over = {"rules.deck.ranks": [4, 5, 6], "rules.prefer": ["near", "far", "random"], "rules.reach": [[1, 2], [1, 3]]}
    figure = oial_dist.sweep(over, games=10**4).plot(x="deck.ranks", colour="prefer", panel="reach", title="")
    figure.savefig(HERE / "sweep.png", dpi=150, metadata={"Software": None})


@contextmanager
def opened(address: str, width: int, height: int) -> Iterator[Page]:
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        page.goto(address)
        yield page


def game() -> None:
    """At a choice, once the row has grown long."""
    subprocess.run([*OIAL, "play", "2", "games=1000", "--output", "game.html"], check=True)
    with opened(Path("game.html").resolve().as_uri(), 900, 509) as page:
        page.keyboard.press("Escape")
        page.keyboard.press("n")
        while page.locator("#cards .card").count() < 14:
            page.keyboard.type("1n")
        page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
        page.screenshot(path=HERE / "game.png")


def mlflow() -> None:
    for words in SHOWN_IN_MLFLOW:
        subprocess.run([*OIAL, *shlex.split(words)], stdout=subprocess.DEVNULL)  # The verification is meant to fail.
    with subprocess.Popen([*OIAL, "ui", "--json"], stdout=subprocess.PIPE, text=True) as ui:
        try:
            with opened(json.loads(ui.stdout.readline())["url"], 1280, 520) as page:
                page.get_by_text("classic vs far_first").first.wait_for(timeout=120_000)
                page.wait_for_timeout(3000)  # For the columns to settle.
                page.screenshot(path=HERE / "mlflow-runs.png")
        finally:
            ui.send_signal(signal.SIGINT)


if __name__ == "__main__":
    pictures = {make.__name__: make for make in (run, sweep, game, mlflow)}
    for name in sys.argv[1:] or pictures:
        pictures[name]()
