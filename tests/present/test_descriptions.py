"""A run's description is legible as it is written, and shows users' text as text."""

import random
import shlex
import subprocess

import pytest
from markdown_it import MarkdownIt

from oial_dist.base.record import RunRecord
from oial_dist.base.safe_text import markdown
from oial_dist.present.files import description, wrapped

PIECES = [*"\\`*~|&><_[]():!#-+=./@$\"' é1a", "[1,3]", "<b>", "amp;", "1. ", "**", "<!--", "http://"]


def texts(count, longest):
    chance = random.Random(1)
    return ["".join(chance.choices(PIECES, k=chance.randint(1, longest))) for _ in range(count)]


def test_our_own_words_are_not_escaped():
    ours = "9.79 piles (95% interval: 9.7 to 9.9); far_first's reach=[1,3], p < 1e-300, all 52! orders: add --judge."
    assert markdown(ours) == ours


def test_any_text_stays_text():
    parser = MarkdownIt()
    for name in filter(str.strip, texts(2000, 7)):
        _, inline, _ = parser.parse(markdown(name))
        assert [(token.type, token.content) for token in inline.children] == [("text", " ".join(name.split()))]


def test_a_wrapped_command_is_the_same_command_to_a_shell():
    words = ["seed=" + ",".join(map(str, range(200))), "", "two\nlines", "a b " * 40, *texts(40, 60)]
    printed = subprocess.run(["sh"], input=wrapped(shlex.join(["printf", r"%s\0", *words])).encode(), stdout=-1).stdout
    assert printed.decode().split("\0")[:-1] == words
    assert max(map(len, wrapped(shlex.join(["oial", *words[:4]])).splitlines())) <= 72


@pytest.mark.parametrize("seeds", [5, 500, 5000])
def test_a_description_is_whole_within_what_mlflow_keeps(seeds):
    record = RunRecord("sweep", "name", "oial run -m seed=" + ",".join(map(str, range(seeds))), {}, {})
    page = description("title", [(f"point {number}", "<b> " * 50) for number in range(20)], record, "*" * 100)
    assert len(page) <= 5000 and "point 0" in page and f"`oial show {record.run_id}` prints the rest" in page
    assert page.endswith("```" if seeds < 5000 else "reproduces it.")
