"""What a user can see of the product. The same code observes the release, for the pins, and today's, for the tests.

Nothing here may know how the package is laid out inside.
"""

import csv
import inspect
import io
import json
import re
import shutil
from contextlib import chdir, contextmanager, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

import yaml

import oial_dist
from oial_dist.cli.main import main
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of

HERE = Path(__file__).parent
STORE = Path("oial-results")
QUICK = ("cluster=inline", "engine=scalar")
SEED = "seed=7"
PRESET_GAMES = {"hindsight": 20, "greedy": 300}
# These say where and when MLflow's copy was made, or are prose that may be reworded.
UNPINNED_TAG_VALUES = (
    "store",
    "mlflow.note.content",
    "mlflow.parentRunId",
    "mlflow.user",
    "oial.edition",
    "oial.revision",
)
# The changelog gives the upgrade step for each of these.
COMPARED = {
    "paired compare": ("classic_deck_ranks_4", "far_first_deck_ranks_4"),
    "unpaired compare": ("classic_deck_ranks_6", "piquet"),
}
RENAMED_COLUMNS = {"win_low": "win_rate_low", "win_high": "win_rate_high", "count": "games"}


def released_rows(file):
    """Under today's names for their columns."""
    pinned = rows((HERE / "pins" / file).read_text(encoding="utf-8"))
    return [{RENAMED_COLUMNS.get(name, name): cell for name, cell in row.items()} for row in pinned]


def released_copies():
    """What the release gave MLflow. A comparison's metrics now name its variants by their places."""
    copies = pins("mlflow")
    for step, (first, second) in COMPARED.items():
        places = {first: "variant 1", second: "variant 2", f"{second} vs {first}": "variant 2 vs 1"}
        metrics = copies[step]["metrics"].items()
        copies[step]["metrics"] = {
            re.sub(".+(?=/)", lambda name, its=places: its[name[0]], key): value for key, value in metrics
        }
    return copies


def pins(name):
    return yaml.safe_load((HERE / f"pins/{name}.yaml").read_text(encoding="utf-8"))


@contextmanager
def working_in(folder):
    """Plots take longer to draw than all else here, and would make the kept store large, so each is one pixel."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    def print_pixel(_canvas, file, **_):
        Image.new("1", (1, 1)).save(file, "png")

    with chdir(folder), patch.object(FigureCanvasAgg, "print_png", print_pixel):
        yield


def json_lines(*words, status=0):
    outcome = oial(*words, "--json")
    assert outcome.status == status, outcome.err
    return outcome.lines


def series_keys():
    return {folder.name for folder in STORE.glob("series/*")}


def played(*words):
    """The JSON lines of a command, and the keys of the series that it adds to the store."""
    before = series_keys()
    lines = json_lines(*words)
    return lines, " ".join(sorted(series_keys() - before))


def preset_run(name, engine):
    games = PRESET_GAMES.get(name, 3000)
    (line,), key = played("run", f"rules={name}", f"games={games}", SEED, "cluster=inline", f"engine={engine}")
    return {
        "series": key,
        "checksum": line["checksum"],
        "histogram": " ".join(f"{score}:{count}" for score, count in line["histogram"].items()),
        "best": " ".join(f"{game['index']}:{game['score']}" for game in line["best"]),
    }


def preset_game(name):
    """A move is written as cards dealt:source>target."""
    (line,) = json_lines("replay", 1729, f"rules={name}", SEED)
    return {
        "cards": " ".join(line["cards"]),
        "moves": " ".join("{dealt}:{source}>{target}".format(**move) for move in line["moves"]),
        "piles": " ".join(map(str, line["piles"])),
        "score": line["score"],
    }


def flat(value, prefix=""):
    """Nested mappings as one, with dotted keys."""
    if not isinstance(value, dict):
        return {prefix.removesuffix("."): value}
    return {path: leaf for key, inner in value.items() for path, leaf in flat(inner, f"{prefix}{key}.").items()}


def configuration(*words):
    return flat(json_lines("run", "--cfg", "job", *words)[0])


def fields(value, path=""):
    """Every field of a JSON value with its type, as in `best[].index:number`. A score as a key is written `*`."""
    if isinstance(value, dict):
        inner = [(f"{path}.{'*' if key.isdigit() else key}".lstrip("."), item) for key, item in value.items()]
    elif isinstance(value, list):
        inner = [(f"{path}[]", item) for item in value]
    else:
        kind = {bool: ":boolean", int: ":number", float: ":number", str: ":text", type(None): ""}[type(value)]
        return {path + kind}
    return {field for place, item in inner for field in fields(item, place)} or {path}


def missing_fields(pinned, lines):
    """A field that was null or empty is pinned by its name alone, and may now hold anything."""
    found = {field for line in lines for field in fields(line)}
    names = {field[: end.start()] for field in found for end in re.finditer(r"[.:\[]|$", field)}
    return set(pinned.split()) - found - names


def flags(command):
    """The flags that a command's help lists, and each choice as in `--format=csv`."""
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        main([command, "--help"])
    found = set()
    for entry in re.findall(r"^  (-\S+(?: \S+)*)", printed.getvalue(), re.M):
        names = re.findall(r"(?:^|, )(-[\w-]+)", entry)
        choices = re.search(r"\{([\w,]+)\}", entry)
        found |= {*names, *(f"{names[-1]}={choice}" for choice in (choices[1].split(",") if choices else ()))}
    return found


def parameters(function):
    """Each as it would be written in a `def`, without its annotation. A keyword-only one follows `*, `."""
    written = []
    for parameter in inspect.signature(getattr(oial_dist, function)).parameters.values():
        text = str(parameter.replace(annotation=parameter.empty))
        written.append(f"*, {text}" if parameter.kind is parameter.KEYWORD_ONLY else text)
    return written


def exported(*words):
    outcome = oial("export", *words)
    assert outcome.status == 0, outcome.err
    return outcome.out


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def copy_kept_store():
    shutil.copytree(HERE / "store", STORE)


def kept_record(run_id):
    return json.loads((HERE / f"store/runs/{run_id}/run.json").read_text(encoding="utf-8"))["content"]


def mlflow_copies():
    """What the store's MLflow holds of each run, by our id."""
    client = client_of(STORE)
    return {
        run_id: {
            "status": run.info.status,
            "params": run.data.params,
            "metrics": run.data.metrics,
            "tags": {name: None if name in UNPINNED_TAG_VALUES else text for name, text in run.data.tags.items()},
            "artifacts": sorted(artifact.path for artifact in client.list_artifacts(run.info.run_id)),
        }
        for run_id, run in runs_of(client).items()
    }
