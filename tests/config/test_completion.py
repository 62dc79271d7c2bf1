"""What Tab offers, and what it leaves on the line in each real shell."""

import json
import os
import shlex
import sys
from pathlib import Path

import pexpect
import pytest

from oial_dist.base.commands import option
from oial_dist.cli.candidates import candidates
from oial_dist.cli.command import COMMANDS, Command
from tests.support.command import oial

HOSTILE = "odd $(touch ran) `touch ran`;'\"!*\\:=x.txt"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for folder in ("my presets/rules", "my presets/trial", "oial-results/runs/r3fa9", "other/runs/r77b0"):
        (home / folder).mkdir(parents=True)
    for file in ("my presets/rules/zebra.yaml", "my presets/trial/short.yml", "my presets/thesis.yaml", HOSTILE):
        (home / file).write_text("# It is $(touch ran): `touch ran`\nseed: 1\n")
    for file in ("kin.py", "argparse.py"):
        (home / file).write_text("open('ran', 'w')\n")
    (home / "kin.txt").touch()
    (home / "two\nlines").touch()
    return home


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ru|", "run runs"),
        ("run --con|", "--config-dir --config-name"),
        ("run ru|", "rules= rules."),
        ("run ++rules.dec|", "++rules.deck."),
        ("run rules.prefer=|", "rules.prefer=near rules.prefer=far rules.prefer=random"),
        ("run engine=sliced,s|", "engine=sliced,sliced engine=sliced,scalar"),
        ("run rules=ki|", "rules=kin.py"),
        ("run rules=kin.py rules.pl|", "rules.player="),
        ("run +tri| -cd 'my presets'", "+trial="),
        ("run '--config-dir=my presets' trial=|", "trial=short"),
        ("run -cd 'my presets' -cn |", "oial thesis"),
        ("run -cd nowhere rules=|", ""),
        ("run -cd o|", "oial-results/ other/"),
        ("run --info d|", "defaults defaults-tree"),
        ("run -c job -p unt|", "until until.wins until.precision until.margin"),
        ("compare classic g|", "greedy games="),
        ("export --output=kin|", "--output=kin.py --output=kin.txt"),
        ("export > kin.t|", "kin.txt"),
        ("show |", "r3fa9"),
        ("delete r3fa9 | store=other", "r77b0"),
        ("show r3fa9 st|", "store="),
        ("submit |", "run compare race exact rare list follow stop"),
        ("completion |", "bash zsh fish"),
        ("completion bash |", ""),
        ("score ~nobody-at-all/|", ""),
        ("nothing |", ""),
    ],
)
def test_candidates(home, monkeypatch, line, offered):
    monkeypatch.chdir(home)
    *earlier, word = shlex.split(line.partition("|")[0] + "|")
    assert set(candidates(earlier, word[:-1], shlex.split(line.replace("|", "")))) == set(offered.split())
    assert not (home / "ran").exists()


def test_a_new_command_needs_nothing(monkeypatch):
    monkeypatch.setitem(COMMANDS, "paint", Command("paint", [option("--ink", choices=["red"])], [""], print, True))
    assert [*candidates([], "pai", []), *candidates(["paint", "--ink"], "", [])] == ["paint", "red"]


@pytest.mark.parametrize("line", ["oial score tw", "oial score 'odd", 'oial score "odd $', 'oial score "odd\\', ""])
def test_bash_gets_nothing_that_cannot_be_put_on_the_line_safely(home, monkeypatch, line):
    monkeypatch.chdir(home)
    status, out, err = oial("__complete", "bash", line, line, line.partition("score ")[2].lstrip("'\""))
    assert (status, err) == (0, "") and "touch" not in out and "lines" not in out


# The keys that are typed, and the words that `oial` then gets.
TYPED = {
    "exa\trules.pla\tgr\tX": ["exact", "rules.player=greedy", "X"],
    "run -m rules=classic,far\t": ["run", "-m", "rules=classic,far_first"],
    "compare -cd ~/my\t ze\t": ["compare", "-cd", "HOME/my presets/", "zebra"],
    "score od\t": ["score", HOSTILE],
    "score odd\\ \\$\\(touch\\ ran\\)\\ \\`touch\\ ran\\`\\;\\'\\\"\\!\\*\\\\:\t": ["score", HOSTILE],
    "run 'rules=ki\t": ["run", "rules=kin.py"],
}
SHELLS = {
    "bash --norc --noprofile": 'PS1=type:; oial() { TELL "$@"; }; eval "$(command oial completion bash)"',
    "zsh -f": 'PS1=type:; oial() { TELL "$@"; }; eval "$(command oial completion zsh)"',
    "fish --no-config": "function fish_prompt; echo type:; end; function oial; TELL $argv; end; "
    "command oial completion fish | source",
}


@pytest.mark.parametrize(
    "shell",
    [pytest.param(one, marks=[] if "bash" in one else [pytest.mark.extended], id=one.split()[0]) for one in SHELLS],
)
def test_in_a_real_shell(home, shell):
    tell = shlex.join([sys.executable, "-I", "-S", "-c", "import json, sys; print('got', json.dumps(sys.argv[1:]))"])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"HOME": str(home), "PATH": path, "TERM": "xterm", "LANG": "C.UTF-8"}
    with pexpect.spawn(shell, cwd=home, env=environment, encoding="utf-8", dimensions=(24, 300)) as terminal:
        terminal.sendline(SHELLS[shell].replace("TELL", tell))
        for keys, words in TYPED.items():
            # Keys that arrive before the prompt would be taken by the terminal, and not by the shell's editor.
            terminal.sendline("oial ready")
            terminal.expect(r'got \["ready"\].*type:')
            terminal.send(f"oial {keys}\r")
            terminal.expect(r"got (\[.*?\])\r")
            assert json.loads(terminal.match[1].replace(str(home), "HOME")) == words
    assert not (home / "ran").exists()
