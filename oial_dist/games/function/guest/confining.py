"""All that a game takes from outside its own file. That is first noted, and afterwards nothing else is allowed."""

import hashlib
import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from importlib.util import decode_source, source_from_cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

import oial_dist
from oial_dist.games.function.code import MODULE
from oial_dist.games.function.dealt import Refusal
from oial_dist.games.function.kept import Inputs

_MOST_BYTES = 200_000  # Of a data file that is kept with the game.
_FOLDERS_UP = 2  # A whole path within so many of the game's is taken to be made from its `__file__`.
_READING_VARIABLES = ("get", "getenv", "setdefault", "pop", "copy", "__contains__", "__iter__")
_NOT_THE_USERS = (f"{sysconfig.get_path('stdlib')}/", f"{oial_dist.__path__[0]}/", "/proc/", "/sys/", "/dev/")
_UNSEEN = dict.fromkeys(("os.listdir", "os.scandir"), "lists a folder")
_UNSEEN |= dict.fromkeys(("subprocess.Popen", "os.system", "os.exec", "os.fork", "os.posix_spawn"), "starts a program")
_UNSEEN |= {"socket.connect": "uses the network", "sqlite3.connect": "opens a database"}
_AT_THE_TOP = "but not when it was first tried, so a change to that would pass unseen. Do it at the top of the file"


@cache
def is_users(file: str) -> bool:
    return not (file.startswith(("<", *_NOT_THE_USERS)) or {"site-packages", "dist-packages"} & set(Path(file).parts))


class Confinement:
    def __init__(self, file: Path, allowed: Inputs | None) -> None:
        """With nothing yet `allowed`, it takes notes."""
        self._file, self._folder, self._allowed = file, file.parent, allowed
        self._data: dict[str, bytes] = {}
        self._elsewhere: dict[str, str] = {}
        self._written: set[Path] = set()
        self._ours = set(sys.modules)
        self._checked = set(sys.modules)
        self.is_watching = False
        sys.addaudithook(self._note)
        os.stat = partial(self._stat, os.stat)  # type: ignore[assignment]
        os.environ.__class__ = type("Watched", (type(os.environ),), {"__getitem__": _variable})

    def _note(self, event: str, given: tuple[Any, ...]) -> None:
        if not self.is_watching or (event != "open" and event not in _UNSEEN):
            return
        if event == "open":
            self._note_from(sys._getframe(1), given[0], given[2])
        elif given[0] != ":memory:" and _is_for_the_game(
            sys._getframe(1), lambda code: "importlib" in code.co_filename
        ):
            raise Refusal(
                f"this {_UNSEEN[event]}, and a game may depend only on its deal, its code and files that it names. "
                'If the game does not need it, put it under `if __name__ == "__main__":`'
            )

    def _stat(self, stat: Callable[..., object], path: Any, **settings: Any) -> object:
        """Python tells no hook of the question whether a file is there."""
        if self.is_watching:
            self._note_from(sys._getframe(1), path, None)
        return stat(path, **settings)

    def _note_from(self, frame: FrameType, path: Any, flags: int | None) -> None:
        if not isinstance(path, int) and _is_for_the_game(frame, lambda code: code.co_name == "_find_and_load"):
            self.is_watching = False
            try:
                name = os.fsdecode(path)
                self.note_file(Path(source_from_cache(name) if "__pycache__/" in name else name), flags)
            finally:
                self.is_watching = True

    def note_file(self, path: Path, flags: int | None = os.O_RDONLY) -> None:
        """With no flags, the game has only asked whether it is there."""
        if flags and flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self._written.add(path.absolute())
        is_own = flags is None and path.name in (self._file.name, f"{MODULE}.py")
        if is_own or path.absolute() in self._written or not is_users(str(path.absolute())) or path.is_dir():
            return
        name = os.path.normpath(path)
        if path.is_absolute() and any(
            map(path.is_relative_to, [self._folder, *self._folder.parents[:-1][:_FOLDERS_UP]])
        ):
            name = os.path.relpath(path, self._folder)
        status = path.stat() if path.is_file() else None
        content = _digest_of(path.absolute(), status.st_size, status.st_mtime_ns) if status else ""
        if self._allowed is not None:
            self._require_known(name, content, self._allowed, is_read=flags is not None)
        elif status and flags is None and not name.startswith("/"):
            self._data.setdefault(name, b"")
        elif status and status.st_size <= _MOST_BYTES and not name.startswith("/"):
            self._data[name] = path.read_bytes()
        elif status and not path.is_absolute():
            raise Refusal(f"{name} has over {_MOST_BYTES:,} bytes, and cannot be kept. Give its whole path")
        else:
            self._elsewhere[str(path) if status else name] = content

    @staticmethod
    def _require_known(name: str, content: str, allowed: Inputs, is_read: bool) -> None:
        known = {*allowed.elsewhere.values(), *map(_digest, allowed.data.values())} - {""}
        if content not in known and allowed.elsewhere.get(name) != content:
            if name in allowed.elsewhere:
                raise Refusal(f"{name} is not as it was when the game was first tried. Every node needs that file")
            if is_read or not name.startswith(("/", "..")):
                raise Refusal(f"this opens {name}, {_AT_THE_TOP}")

    def pass_over_new_modules(self) -> None:
        self._checked |= sys.modules.keys()

    def _new_modules(self, known: set[str]) -> Iterator[tuple[str, ModuleType, str]]:
        for name in sorted(sys.modules.keys() - known - {MODULE}):
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
            if file and (is_users(file) or name.partition(".")[0] not in {*sys.stdlib_module_names, "oial_dist"}):
                yield name, sys.modules[name], file

    def users_modules(self) -> dict[str, ModuleType]:
        return {name: module for name, module, file in self._new_modules(self._ours) if is_users(file)}

    def inputs(self) -> Inputs:
        modules = {
            name.replace(".", "/") + ("/__init__.py" if hasattr(module, "__path__") else ".py"): module.__file__ or ""
            for name, module in self.users_modules().items()
        }
        texts = {name: decode_source(Path(file).read_bytes()) for name, file in modules.items() if file.endswith(".py")}
        data, elsewhere = dict(sorted(self._data.items())), dict(sorted(self._elsewhere.items()))
        return Inputs(texts, data, elsewhere, self._libraries(), self._file.name if data or elsewhere else "")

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


def _is_for_the_game(frame: FrameType | None, is_importing: Callable[[CodeType], bool]) -> bool:
    """What importing does is not, and nor is what a library does as it loads."""
    while frame and not is_users(frame.f_code.co_filename):
        if is_importing(frame.f_code):
            return False
        frame = frame.f_back
    return frame is not None


def _variable(environment: Any, name: str) -> Any:
    frame: Any = sys._getframe(1)
    while frame.f_code.co_name in _READING_VARIABLES and not is_users(frame.f_code.co_filename):
        frame = frame.f_back
    if is_users(frame.f_code.co_filename) and not name.endswith("_NUM_THREADS"):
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
