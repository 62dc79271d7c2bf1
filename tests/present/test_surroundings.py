"""The user's Matplotlib settings and the encoding of stdout cost no result, and are left as they were."""

import io
import os
import subprocess
import sys

import matplotlib
import pytest
import yaml

from oial_dist.cli.main import COMMANDS, main
from oial_dist.games.accordion import Accordion
from oial_dist.present import figures, terminal
from tests.support.findings import counted, figure_of


def plot():
    return figure_of(counted(Accordion(), {1: 1, 3: 4}, 1, "far_first: $5 & 100%"))


def test_tex_is_never_asked_and_the_callers_settings_stay():
    with matplotlib.rc_context({"text.usetex": True, "text.parse_math": False}):
        assert figures.png(plot()).startswith(b"\x89PNG")
        plot().savefig(io.BytesIO(), format="svg", bbox_inches="tight")
        assert matplotlib.rcParams["text.usetex"]


def test_a_plot_in_the_default_style_is_the_same_for_everyone():
    expected = figures.png(plot())
    with matplotlib.rc_context({"text.usetex": True, "axes.facecolor": "black", "font.family": "serif"}):
        assert figures.png(figures.default_style()(plot)()) == expected
        assert matplotlib.rcParams["axes.facecolor"] == "black"


@pytest.mark.parametrize(("backend", "chosen"), [("absent", "None"), ("svg", "svg")])
def test_any_backend_may_be_inherited_and_stays_the_callers(backend, chosen):
    code = (
        "import os, oial_dist.present.figures, matplotlib;"
        "print(os.environ['MPLBACKEND'], matplotlib.get_backend(auto_select=False))"
    )
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | {"MPLBACKEND": backend}, capture_output=True)
    assert done.stdout.decode().split() == [backend, chosen], done.stderr


def on_ascii_stdout(monkeypatch, action):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr("sys.stdout", stream)
    action()
    stream.seek(0)
    return stream.read()


def test_a_configuration_printed_in_ascii_loses_nothing(monkeypatch):
    page = on_ascii_stdout(monkeypatch, lambda: main(["run", "rules.name=Mémé ♠", "--cfg", "job"]))
    assert yaml.safe_load(page)["rules"]["name"] == "Mémé ♠"


def test_numbers_are_spelled_out_in_ascii(monkeypatch):
    shown = on_ascii_stdout(monkeypatch, lambda: terminal.show_facts([("odds", "1 in 8.07 × 10⁶⁷… é")]))
    assert shown == "odds      1 in 8.07 x 10^67... \\xe9\n"


def test_whatever_a_command_prints_is_covered(monkeypatch):
    monkeypatch.setitem(COMMANDS, "run", COMMANDS["run"]._replace(summary="10⁹ games"))
    assert "10^9 games" in on_ascii_stdout(monkeypatch, lambda: main(["--help"]))
