"""The requests that a guest answers."""

import ast
import faulthandler
import os
import random
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from oial_dist.base.errors import InputError, suggest
from oial_dist.games.function.clock import cpu_time
from oial_dist.games.function.code import MODULE
from oial_dist.games.function.dealt import Dealt, Renumbered
from oial_dist.games.function.declaring import HIGHEST_SCORE, declared
from oial_dist.games.function.describing import describe, named_numbers
from oial_dist.games.function.guest.confining import Confinement
from oial_dist.games.function.guest.playing import DealPlayer
from oial_dist.games.function.guest.protocol import IN_PYTHON, Blackboard, DifferenceError, FaultError, Terms
from oial_dist.games.function.guest.python import FILE, Impatience, Script, at_most, is_truth, new_output, quietly
from oial_dist.games.function.kept import Description, Inputs, Kept

_TRIAL_SECONDS = 0.3
_LONGEST_TRIAL = 2.0


class Guest:
    player: DealPlayer | None = None  # It answers the requests that are about play.

    def __init__(self, folder: Path) -> None:
        self._folder, self._board = folder, Blackboard.in_folder(folder)

    def _unpack(self, inputs: Inputs) -> Path:
        """Into a new working directory, deep enough for paths that lead out of it."""
        files = {name: text.encode() for name, text in inputs.modules.items()} | dict(inputs.data)
        folder = self._folder.joinpath(*["game"] * max(name.count("../") + 3 for name in ["", *files]))
        folder.mkdir(parents=True)
        for name, content in files.items():
            (path := folder / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        os.chdir(folder)
        return folder / Path(inputs.file or f"{MODULE}.py").name

    def _load(self, text: str, path: Path, allowed: Inputs | None) -> None:
        sys.path.insert(0, str(path.parent))
        random.seed(allowed is None)  # Chance at the top of a file must show, and must be the same on every node.
        self._script = Script(text, path, Confinement(path, allowed))

    def load_kept(self, kept: Kept) -> None:
        with quietly():
            self._load(kept.text, self._unpack(kept.inputs), kept.inputs)
        self._script.name, self._description = kept.description.name, kept.description
        self.player = DealPlayer(self._script, self._board, kept.description.limits.megabytes)

    def load_in_place(self, text: str, home: Path | Inputs, directory: str, import_path: Sequence[str]) -> None:
        """As the user's own Python would: at its path, unless it brings its files with it."""
        os.chdir(directory)
        sys.path[:] = import_path
        self._load(text, home if isinstance(home, Path) else self._unpack(home), None)

    def choose(self, name: str | None, file: str) -> tuple[Description, Inputs]:
        games = {key: value for key, value in vars(self._script.module).items() if declared(value)}
        own = [key for key, value in games.items() if value.__module__ == MODULE] or list(games)
        if not games:
            line = self._script.text.partition("\ndef ")[0].count("\n") + 2 if "\ndef " in self._script.text else 1
            raise FaultError("no function is a game. Put @game(win=0) above the one that scores a deal", FILE, line)
        if name and name not in games:
            raise InputError(f"{file} has no game {name}. {suggest(name, games)}")
        if not name and len(own) > 1:
            raise InputError(f"{file} has the games {', '.join(own)}. Name one, as in {file}:{own[0]}.")
        self._script.name = name = name or own[0]
        self._description = describe(games[name], name, f"{file}, line {games[name].__code__.co_firstlineno}")
        return self.findings()

    def _first_number(self, result: object) -> object:
        """The names are learnt from the first result that has any."""
        numbers, about = named_numbers(result), self._description
        if numbers and not about.measures:
            if not all(isinstance(name, str) and name.isidentifier() and name.isascii() for name in numbers):
                raise InputError(f"{about.name} must name each of its numbers by one word, such as cards_left.")
            self._description = about = about._replace(choices={**about.choices, "return": tuple(numbers)})
        return numbers.get(about.measures[0]) if numbers else result

    def findings(self) -> tuple[Description, Inputs]:
        # A library may open a file without Python's knowing.
        for node in ast.walk(ast.parse(self._script.text)):
            if isinstance(node, ast.Constant) and str(node.value).startswith("/") and os.path.isfile(str(node.value)):  # noqa: PTH113 - It never raises.
                self._script.confinement.note_file(Path(str(node.value)))
        return self._description, self._script.confinement.inputs()

    def trial(self, deals: Sequence[bytes], is_renumbered: bool = False) -> list[object]:
        """What the first few deals give by default: a score, a truth or a fault."""
        began, outcomes, Dealt.shift = time.perf_counter(), list[object](), 2 * is_renumbered
        self._board.doing = IN_PYTHON
        with quietly(), suppress(Impatience), at_most(_LONGEST_TRIAL):
            for deal in deals:
                cards = [Renumbered(code << Dealt.shift | 1) for code in deal] if is_renumbered else deal
                try:
                    given = self._script.call(cards, Terms(self._description.defaults, len(deal), HIGHEST_SCORE, True))
                    given = self._first_number(given)
                    outcomes.append(
                        bool(given) if is_truth(given) else given.__index__() if hasattr(given, "__index__") else None
                    )
                except FaultError as fault:
                    outcomes.append(fault)
                if time.perf_counter() > began + _TRIAL_SECONDS:
                    break
        Dealt.shift = 0
        return outcomes


def serve(connection: Connection) -> None:
    sys.dont_write_bytecode = True
    faulthandler.enable(2)
    faulthandler.register(signal.SIGUSR1, 2)
    guest = Guest(connection.recv())
    connection.send(os.getpid())
    while True:
        name, given = connection.recv()
        sys.stdout = sys.stderr = printed = new_output()
        began = cpu_time()
        try:
            answer = getattr(guest if hasattr(guest, name) else guest.player, name)(*given)
        except (FaultError, DifferenceError, InputError) as error:
            answer = error
        finally:
            sys.stderr = sys.__stderr__
        connection.send((answer, printed.buffer.getvalue().decode(errors="replace"), cpu_time() - began))
