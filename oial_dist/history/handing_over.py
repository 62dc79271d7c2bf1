"""Some runs as a store of their own, with all that a stranger needs to audit them and to play them again."""

import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord
from oial_dist.base.safe_text import printable
from oial_dist.history.citing import names_own_files, origin
from oial_dist.store import Store
from oial_dist.store.copying import copy_runs, new_folder
from oial_dist.store.run_folder import longest
from oial_dist.studies.registry import headline, study_of

_OPENING = """This folder is a store of oial-dist. To check it, install oial-dist and run this in the folder:

    oial audit --all --full store=.

That plays every game again. Without --full it plays a sample.
A run's own command reuses the games here. Without store=. it plays them anew.
"""
_CODE = """
Some of these games are Python code: {}.
Read it before you trust it. The commands below run it, and an audit does so only with --run-code.
Without that, the audit is inconclusive.
"""
_LACKS_FILES = "It names files that a store does not keep, so ask its author for those."


def save_store(store: Store, records: Sequence[RunRecord], path: str) -> None:
    """`records` has the points of each sweep too."""
    if "://" in path:
        raise InputError(f"{argument('output', path)}: name a new folder on this machine.")
    listed, needs, sources = {record.run_id: record for record in records}, list[tuple[str, int]](), dict[str, str]()
    commands = {}
    for record in records:
        study = study_of(record)
        if record.status == "running":
            raise InputError(f"run {record.run_id} is still running. Export it once it has ended.")
        try:
            needs += study.needs(store, listed) or ()
        except InputError as doubt:
            raise InputError(f"run {record.run_id}: {doubt}.") from None
        commands[record.run_id] = _with_sources(record, sources)
    told = [_OPENING + (_CODE.format(printable(", ".join(sources), 10_000)) if sources else "")]
    told += ["\n".join(_about(one, commands[one.run_id], records)) for one in records if one.parent_id not in listed]
    others = {name: content.encode() for name, content in (sources | {"README.txt": "\n".join(told)}).items()}
    with new_folder(Path(path).expanduser(), argument("output", path)) as folder:
        copy_runs(store, list(listed), longest(needs), others, folder)


def _with_sources(record: RunRecord, sources: dict[str, str]) -> str:
    """Its command in the new folder. Each game's source is put where that looks, and is not run."""
    command = record.command
    for function in (variant.function for variant in study_of(record).variants_with_code):
        if function and not function.code.is_rebuilt and (typed := re.sub(r":\w+$", "", function.code.file)) in command:
            path, source = PurePosixPath(typed), function.code.source
            is_inside = not (path.is_absolute() or typed.startswith("~") or ".." in path.parts)
            place = str(path) if is_inside else path.name
            if sources.setdefault(place, source) != source:  # Another version of the file has that place.
                sources[place := f"{function.code.digest}/{path.name}"] = source
            # With its digest, the copy is taken as it is, and does not look for the author's other files.
            found = rf"(?<![\w./-]){re.escape(typed)}(:\w+)?(@{function.code.digest}|(?![:@\w]))"
            command = re.sub(found, place.replace("\\", r"\\") + rf"\1@{function.code.digest}", command)
    return command


def _about(record: RunRecord, command: str, records: Sequence[RunRecord]) -> Iterator[str]:
    points = [one for one in records if one.parent_id == record.run_id]
    if points and names_own_files(record):
        command = shlex.join(["oial", points[0].kind, f"rules=runs/{record.run_id}/config.yaml"])
    for line in (f"{record.name}: {headline(record) or record.status}", origin([record]), f"    {command} store=."):
        yield printable(line, len(line))
    yield f"{_LACKS_FILES}\n" if names_own_files(record) and not points else ""
