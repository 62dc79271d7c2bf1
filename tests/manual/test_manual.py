"""The manual and the help are true: their examples run, and their links lead somewhere."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import oial_dist
from oial_dist.cli.main import COMMANDS, main
from tests.support.shared import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HEAVY = {"hydra", "matplotlib", "mlflow", "numba", "numpy", "pandas", "pyarrow", "ray", "rich", "scipy"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_citation_is_of_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text())["version"] == oial_dist.__version__


def test_the_architecture_names_files_that_there_are():
    named = re.findall(r"`((?:\w+/)+(?:\w+\.\w+)?)`", prose(ROOT / "docs/architecture.md"))
    assert [
        path
        for path in named
        if not any(ROOT.glob(f"oial_dist/**/{path}")) and not any(ROOT.glob(path.replace("NAME", "*")))
    ] == []


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8") for page in PAGES[1:])


@pytest.mark.parametrize("command", COMMANDS)
def test_every_commands_help_has_an_example_of_it(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    examples = capsys.readouterr().out.partition("examples:")[2].strip().splitlines()
    assert examples and all(shlex.split(example)[:2] == ["oial", command] for example in examples)


def test_help_and_completion_import_no_heavy_library():
    script = f"""
import contextlib, sys
from oial_dist.cli.main import COMMANDS, main
for words in [["--help"], *([command, "--help"] for command in COMMANDS)]:
    with contextlib.suppress(SystemExit):
        main(words)
for word in ["", "rules=", "rules.player=", "-cn ", "store="]:
    main(["__complete", "bash", "oial run " + word])
sys.exit(", ".join({HEAVY!r} & set(sys.modules)) or 0)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("examples:") == len(COMMANDS)


def with_its_marks(page):
    starts_ray = any(re.search(r"^oial (run|compare) (?!.*(inline|--cfg))", code, re.M) for code in blocks(page, "sh"))
    is_reference = page.name not in ("README.md", "start.md")
    marks = [pytest.mark.xdist_group("ray")] * starts_ray + [pytest.mark.lengthy] * is_reference
    return pytest.param(page, id=page.name, marks=marks)


@pytest.mark.extended
@pytest.mark.timeout(400)
@pytest.mark.parametrize("page", [with_its_marks(page) for page in PAGES if blocks(page, "(?:sh|python)")])
def test_the_examples_run(page, tmp_path):
    """Blocks marked `sh` and `python` run in order, in an empty folder. Those marked otherwise need more than that."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, interpreter in (("sh", ["bash", "-eo", "pipefail"]), ("python", [sys.executable])):
        if script := "\n".join(blocks(page, language)):
            # In a file, since a game's source must be found.
            (file := tmp_path / f"examples.{language}").write_text(script, encoding="utf-8")
            done = subprocess.run(
                [*interpreter, file],
                cwd=tmp_path,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, done.stderr


@pytest.mark.extended
@pytest.mark.lengthy
@pytest.mark.timeout(900)
def test_the_findings_page_is_what_its_script_writes(tmp_path, monkeypatch):
    """With few games, so that all but the figures must be the same."""
    monkeypatch.syspath_prepend(ROOT / "docs/findings")
    script = runpy.run_path(ROOT / "docs/findings/make.py")
    script["make"](["all", "games=2000", "engine=scalar", "cluster=inline", f"store={tmp_path / 'store'}"], tmp_path)

    def words(page):
        lines = page.read_text(encoding="utf-8").splitlines()
        return [re.sub(r"`\w{16}`|[\d,.]+", "", line.split("|")[1] if line.startswith("|") else line) for line in lines]

    assert words(tmp_path / "findings.md") == words(ROOT / "docs/findings.md")
    assert len(list((tmp_path / "findings").glob("*.png"))) == 6
