"""No command accepts a setting and ignores it."""

import re

import pytest

import oial_dist
from oial_dist.base.errors import InputError
from oial_dist.cli import main  # noqa: F401 - It declares the commands.
from oial_dist.cli.command import COMMANDS
from tests.support.command import oial
from tests.support.reports import RUN, released_store

WORDS = {
    "rules": "rules.prefer=near",
    "name": "rules.name=mine",
    "count": "rules.games=50",
    "games": "games=50",
    "budget": "budget=million",
    "seed": "seed=3",
    "target": "target=3",
    "until": "until.wins=2",
    "margin": "until.margin=2%",
    "workers": "cluster.address=127.0.0.1:1",
}
ALL = " ".join(WORDS)
NO_FILTERS = "name count workers"
ONE_GAME = "count games budget target until workers"
# Each way to use each command, and the settings that it has no use for.
UNUSED = {
    "run": "margin",
    "race rules.prefer=near,far": "until",
    "compare classic far_first": "until",
    "exact rules=until_miss": "count games budget seed until",
    "rare --dry-run": "count until",
    "verify --program false": "count target until workers",
    "verify --decks none.txt --games 5": ONE_GAME,
    "verify --histogram none.txt": "count target until",
    "bench stages --seconds 0.01 --rounds 1": ONE_GAME,
    "bench deals": "rules name count target until workers",
    "submit list": ALL.removesuffix(" workers"),
    "watch": NO_FILTERS,
    f"watch {RUN}": ALL,
    "runs": NO_FILTERS,
    f"show {RUN}": ALL,
    "export": NO_FILTERS,
    "best": f"name {ONE_GAME}",
    f"odds {RUN}": "rules name count games budget seed until workers",
    "odds rules=until_miss": "count games budget seed until workers",
    "audit --all": "name count",
    f"audit {RUN}": ALL.removesuffix(" workers"),
    "sync": ALL,
    "ui": ALL,
    f"plot {RUN} --output odds.svg": NO_FILTERS,
    "report --output report.html": NO_FILTERS,
    f"tag {RUN}": ALL.removesuffix(" workers"),
    f"delete {RUN}": ALL.removesuffix(" workers"),
    "prune": ALL.removesuffix(" workers"),
    "deals": f"rules name {ONE_GAME}",
    "score none.txt": ONE_GAME,
    "replay 369": ONE_GAME,
    "advise --dealt KH": "count until workers",
    "play 369": "count games budget until workers",
    "play --output game.html": "count target until workers",
}


def test_every_command_that_takes_keys_is_listed():
    assert {line.split()[0] for line in UNUSED} == {name for name, command in COMMANDS.items() if command.takes_keys}


@pytest.mark.parametrize("line", UNUSED)
def test_a_command_refuses_each_setting_that_it_would_ignore(refusal, line):
    takes_margin = line.startswith(("compare", "race"))
    for word in map(WORDS.get, {*UNUSED[line].split(), *["margin"] * (not takes_margin)}):
        named = re.match(r"error: (\w+)", refusal(*line.split(), word))[1]
        assert word.startswith(named) or (named, word) == ("games", "budget=million")


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        (f"audit {RUN} --kind sweep", "--kind"),
        ("run --cfg job --dry-run", "--dry-run"),
        ("submit --dry-run --follow", "--follow"),
    ],
)
def test_a_flag_that_would_be_ignored_is_refused(refusal, line, flag):
    assert flag in refusal(*line.split())


def test_a_file_of_settings_serves_every_command(tmp_path):
    (tmp_path / "mine.yaml").write_text("defaults: [oial, _self_]\ngames: 50\nseed: 3\ntarget: 2")
    assert oial("deals", "-cd", tmp_path, "-cn", "mine") == oial("deals", "seed=3")


def test_python_refuses_them_too(tmp_path):
    store = released_store(tmp_path).location
    with pytest.raises(InputError, match="target: it would have no effect"):
        oial_dist.load_run(RUN, store=store, target=3)
    with pytest.raises(InputError, match="seed: it would have no effect"):
        oial_dist.report(RUN, output=tmp_path / "report.html", store=store, seed=3)
