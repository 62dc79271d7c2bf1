"""Where a configuration comes from, in the sections of Hydra's `--info`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import hydra
from hydra.core.default_element import DefaultsTreeNode, GroupDefault, InputDefault

from oial_dist.base.configurable import BUILT_IN, ConfigDir
from oial_dist.base.errors import InputError
from oial_dist.config.catalogue import Catalogue
from oial_dist.config.composing import Composer
from oial_dist.config.keys import shown
from oial_dist.config.overrides import parse_word


def describe(topic: str, overrides: Sequence[str], config_dir: ConfigDir) -> str:
    catalogue = Catalogue(config_dir)
    words = [parse_word(text, catalogue, multirun=False) for text in overrides]
    if swept := [word.text for word in words if word.sweeps]:
        raise InputError(f"{shown(swept[0])}: --info describes one run, so give one value.")
    listed = Composer(catalogue).defaults_list([word.assignments[0] for word in words])
    own = [] if config_dir is None else [("command-line", f"file://{Path(config_dir).expanduser().absolute()}")]
    files = [
        (one.config_path, one.package, one.is_self, one.parent, catalogue.file_of(one.config_path or ""))
        for one in listed.defaults
    ]
    sections = {
        "plugins": [heading("Plugins"), f"Hydra {hydra.__version__} composes the files, and no plugin is used."],
        "searchpath": [
            heading("Config search path"),
            *_table(("Provider", "Search path"), *own, ("main", f"file://{BUILT_IN}")),
        ],
        "defaults-tree": [heading("Defaults Tree"), *_tree(listed.defaults_tree)],
        "defaults": [heading("Defaults List"), *_table(("Config path", "Package", "_self_", "Parent", "File"), *files)],
    }
    topics = {"all": list(sections), "config": list(sections)[1:]}.get(topic, [topic])
    return "\n\n".join("\n".join(sections[one]) for one in topics)


def heading(title: str) -> str:
    return f"{title}\n{'*' * len(title)}"


def _table(*rows: Sequence[object]) -> list[str]:
    cells = [["" if cell is None else shown(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    header, *lines = (f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
    return [header, "-" * len(header), *lines]


def _tree(tree: DefaultsTreeNode | InputDefault) -> Iterator[str]:
    node, children = (tree.node, tree.children or []) if isinstance(tree, DefaultsTreeNode) else (tree, [])
    is_group = isinstance(node, GroupDefault)
    name = f"{node.get_override_key()}: {shown(node.get_name())}" if is_group else shown(node.get_config_path())
    yield f"{name}:" if children else name
    yield from (f"  {line}" for child in children for line in _tree(child))
