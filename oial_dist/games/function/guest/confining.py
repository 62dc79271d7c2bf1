"""All that a game takes from outside its own file. That is first noted, and afterwards nothing else is allowed."""

import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import decode_source
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import oial_dist
from oial_dist.games.function.code import MODULE
from oial_dist.games.function.dealt import Refusal
from oial_dist.games.function.kept import Inputs

_MOST_BYTES = 200_000  # Of a data file that is kept with the game.
_NOT_THE_USERS = (sysconfig.get_path("stdlib"), str(Path(oial_dist.__file__).parent), "/proc/", "/sys/", "/dev/")
_UNSEEN = dict.fromkeys(("os.listdir", "os.scandir"), "lists a folder")
_UNSEEN |= dict.fromkeys(("subprocess.Popen", "os.system", "os.exec", "os.fork", "os.posix_spawn"), "starts a program")
_UNSEEN |= {"socket.connect": "uses the network", "sqlite3.connect": "opens a database"}
_AT_THE_TOP = "but not when it was first tried, so a change to that would pass unseen. Do it at the top of the file"


@cache
def is_users(file: str) -> bool:
    return not (file.startswith(("<", *_NOT_THE_USERS)) or {"site-packages", "dist-packages"} & set(Path(file).parts))


class Confinement:
    def __init__(self, folder: Path, allowed: Inputs | None) -> None:
        """With nothing yet `allowed`, it takes notes."""
        self._folder, self._allowed = folder, allowed
        self._data: dict[str, bytes] = {}
        self._elsewhere: dict[str, str] = {}
        self._written: set[Path] = set()
        self._ours = set(sys.modules)
        self._checked = set(sys.modules)
        self.is_watching = False
        sys.addaudithook(self._note)
        os.environ.__class__ = type("Watched", (type(os.environ),), {"__getitem__": _variable})

    def _note(self, event: str, given: tuple[Any, ...]) -> None:
        if not self.is_watching or (event != "open" and event not in _UNSEEN) or not _is_for_the_game(sys._getframe(1)):
            return
        if event != "open":
            if given[0] != ":memory:":
                raise Refusal(
                    f"this {_UNSEEN[event]}, and a game may depend only on its deal, its code and files that it names. "
                    'If the game does not need it, put it under `if __name__ == "__main__":`'
                )
        elif not isinstance(given[0], int):
            self.is_watching = False
            try:
                self.note_file(Path(os.fsdecode(given[0])), given[2])
            finally:
                self.is_watching = True

    def note_file(self, path: Path, flags: int = os.O_RDONLY) -> None:
        if flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self._written.add(path.absolute())
        if path.absolute() in self._written or not is_users(str(path.absolute())) or path.is_dir():
            return
        name = os.path.normpath(path.relative_to(self._folder) if path.is_relative_to(self._folder) else path)
        status = path.stat() if path.is_file() else None
        content = _digest_of(path.absolute(), status.st_size, status.st_mtime_ns) if status else ""
        if self._allowed is not None:
            known = {*self._allowed.elsewhere.values(), *map(_digest, self._allowed.data.values())} - {""}
            if content not in known and self._allowed.elsewhere.get(name) != content:
                if name in self._allowed.elsewhere:
                    raise Refusal(f"{name} is not as it was when the game was first tried. Every node needs that file")
                raise Refusal(f"this opens {name}, {_AT_THE_TOP}")
        elif status and status.st_size <= _MOST_BYTES and not name.startswith("/"):
            self._data[name] = path.read_bytes()
        elif status and not name.startswith("/"):
            raise Refusal(f"{name} has over {_MOST_BYTES:,} bytes. Put it in another folder, and give its whole path")
        else:
            self._elsewhere[name] = content

    def pass_over_new_modules(self) -> None:
        self._checked |= sys.modules.keys()

    def _new_modules(self, known: set[str]) -> Iterator[tuple[str, ModuleType, str]]:
        for name in sorted(sys.modules.keys() - known - {MODULE}):
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
            if file and name.partition(".")[0] not in {*sys.stdlib_module_names, "oial_dist"}:
                yield name, sys.modules[name], file

    def users_modules(self) -> dict[str, ModuleType]:
        return {name: module for name, module, file in self._new_modules(self._ours) if is_users(file)}

    def inputs(self) -> Inputs:
        modules = {
            name.replace(".", "/") + ("/__init__.py" if hasattr(module, "__path__") else ".py"): module.__file__ or ""
            for name, module in self.users_modules().items()
        }
        texts = {name: decode_source(Path(file).read_bytes()) for name, file in modules.items() if file.endswith(".py")}
        return Inputs(texts, dict(sorted(self._data.items())), dict(sorted(self._elsewhere.items())), self._libraries())

    def _libraries(self) -> dict[str, str]:
        found = ((name, module, file) for name, module, file in self._new_modules(self._ours) if "." not in name)
        return {name: _version(module) for name, module, file in found if not is_users(file)}

    def check_libraries(self) -> None:
        for name, version in self._libraries().items():
            if self._allowed and (wanted := self._allowed.libraries.get(name, version)) != version:
                raise Refusal(f"the game was named with {name} {wanted}, and this machine has {version}")
        self.pass_over_new_modules()

    def check_imports(self) -> None:
        """Those that were made during play."""
        if self._allowed is not None and len(sys.modules) != len(self._checked):
            for name, _, file in self._new_modules(self._checked):
                top = name.partition(".")[0]
                if not (file.startswith(str(self._folder)) or top in self._allowed.libraries or top in self._checked):
                    raise Refusal(f"it imports {top}, {_AT_THE_TOP}")
            self.check_libraries()


def _is_for_the_game(frame: FrameType | None) -> bool:
    """What importing reads is not, and nor is what a library does as it loads."""
    while frame and not is_users(file := frame.f_code.co_filename):
        if "importlib" in file:
            return False
        frame = frame.f_back
    return frame is not None


def _variable(environment: Any, name: str) -> Any:
    frame: Any = sys._getframe(1)
    while frame.f_code.co_name in ("get", "getenv", "__contains__") and not is_users(frame.f_code.co_filename):
        frame = frame.f_back
    if is_users(frame.f_code.co_filename):
        raise Refusal(
            f"this reads the variable {name}, whose changes would pass unseen. Make it an argument of the game"
        )
    return super(type(environment), environment).__getitem__(name)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@lru_cache(maxsize=256)
def _digest_of(path: Path, _size: int, _time: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


@cache
def _version(library: ModuleType) -> str:
    """One that is all Python is the same on every machine, and so is known by its text too."""
    files = [file for folder in getattr(library, "__path__", ()) for file in sorted(Path(folder).rglob("*"))]
    files = [file for file in files or [Path(library.__file__ or "")] if file.suffix != ".pyc" and file.is_file()]
    version = str(vars(library).get("__version__", ""))
    if version and any(file.suffix == ".so" for file in files):
        return version
    return f"{version}+{_digest(b''.join(file.read_bytes() for file in files))[:12]}".lstrip("+")
