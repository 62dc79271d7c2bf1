"""A tour of the commands, which leaves every kind of record in the working folder's store."""

import io
import json
import shlex
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest.mock import patch

from tests.release.observing import QUICK, json_lines, played
from tests.support.command import oial
from tests.support.outside import outside_program

# Commands whose games are kept, so that to repeat one plays nothing.
PLAYING = {
    "run": "run rules.deck.ranks=4 games=200000 seed=7",
    "stopped run": "run rules.deck.ranks=5 until.wins=3 games=1000 cluster.shard_games=256",
    "run with a law": "run rules=all_pairs games=500",
    "sweep": "run -m rules=classic,far_first rules.deck.ranks=3 games=300",
    "paired compare": "compare classic far_first rules.deck.ranks=4 games=600",
    "unpaired compare": "compare 'classic deck.ranks=6' piquet games=400",
    "exact by count": "exact rules.deck.ranks=3 rules.deck.suits=2",
    "exact by formula": "exact rules=until_miss rules.deck.ranks=2",
}
# With the exit status of each.
CHECKING = {
    "verify engines": ("verify rules=until_miss rules.deck.ranks=1 --games 50", 0),
    "passing program": ("verify --program 'sh player.sh' --name 'player 1.2' --games 40 rules.deck.ranks=4", 0),
    "failing program": ("verify --program 'sh player.sh far' --games 40 rules.deck.ranks=4", 1),
    "broken program": ("verify --program 'exit 3' --games 5 rules.deck.ranks=4", 1),
    "passing table": ("verify --histogram table.csv rules.deck.ranks=4 games=1e6", 0),
    "failing table": ("verify --histogram table.csv rules=no_cascade rules.deck.ranks=4 games=20000", 1),
    "bench": ("bench engines --seconds 0.01 --rounds 1 rules=until_miss rules.deck.ranks=1", 0),
}
READING = {
    "configuration": "run --cfg job",
    "deals": "deals --count 2",
    "score": "score decks.txt",
    "replay an index": "replay 369",
    "replay a file": "replay decks.txt",
    "odds of a run": "odds rules.deck.ranks=4 seed=7",
    "odds of a law": "odds rules=all_pairs",
    "best": "best",
    "runs": "runs",
    "export": "export",
    "export histograms": "export --histogram",
}


def take_tour():
    """The JSON lines of each step, and the keys of the series that it adds."""
    told, series = {}, {}
    for step, command in PLAYING.items():
        told[step], series[step] = played(*shlex.split(command), *QUICK)
    counts = told["run"][0]["histogram"].items()
    Path("table.csv").write_text("score,games\n" + "".join(f"{score},{games}\n" for score, games in counts))
    Path("player.sh").write_text(f'exec {outside_program()} "$@"\n')
    Path("decks.txt").write_text(oial("deals").out)
    for step, (command, status) in CHECKING.items():
        told[step] = json_lines(*shlex.split(command), *QUICK, status=status)
    told["play"] = play()
    told["audit"] = json_lines("audit", told["run"][0]["run_id"], *QUICK)
    told["show"] = json_lines("show", told["run"][0]["run_id"])
    told["show a sweep"] = json_lines("show", told["sweep"][0]["sweep_id"])
    told |= {step: json_lines(*shlex.split(command), *QUICK) for step, command in READING.items()}
    told["submit"] = submit()
    return told, series


def play():
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"finish\n"))):
        return json_lines("play", "rules=all_pairs", "rules.deck.ranks=2")


class Dashboard(BaseHTTPRequestHandler):
    """Enough of Ray's Jobs API to take a job and say that it is over."""

    def do_POST(self):
        self.server.job = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.do_GET()

    def do_PUT(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()

    def do_GET(self):
        ending = {"status": "SUCCEEDED", "start_time": 1000, "end_time": 2000, "driver_exit_code": 0}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.job | ending).encode())

    def log_message(self, *_):
        pass


def submit():
    with HTTPServer(("127.0.0.1", 0), Dashboard) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            return json_lines("submit", f"cluster.address=http://127.0.0.1:{server.server_port}", "store=/results")
        finally:
            server.shutdown()


def run_ids(told):
    """The id of each record that the tour made."""
    ids = {step: told[step][0]["run_id"] for step in (*PLAYING, *CHECKING)}
    return ids | {"sweep": told["sweep"][0]["sweep_id"], "sweep point": ids["sweep"]}
