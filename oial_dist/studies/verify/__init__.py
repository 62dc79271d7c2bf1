"""A verification: our engines, an outside program or a table of results against the rules, or a shuffle."""

import math
import os
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any, get_args

import numpy as np
from msgspec.structs import replace

from oial_dist import config
from oial_dist.base.errors import InputError, RunError
from oial_dist.base.quantities import parse_count
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.engines.machine import build_id
from oial_dist.games import Variant, parse_variant
from oial_dist.games.playing import affordable
from oial_dist.readers.cells import Role, Scoring
from oial_dist.readers.deck_arrays import Decks, read_array
from oial_dist.readers.decks import read_deals
from oial_dist.readers.tables import MAX_WIDE_LINES, read_table
from oial_dist.readers.text import Source, blocks, name_of
from oial_dist.sampling.filling import Wanted
from oial_dist.sampling.laws import known_law
from oial_dist.series import Sampled
from oial_dist.studies.audit import Audit
from oial_dist.studies.protocol import Study
from oial_dist.studies.runner import Conducted, conduct
from oial_dist.studies.session import Session
from oial_dist.studies.verify.by_decks import check_decks
from oial_dist.studies.verify.by_game import check_program
from oial_dist.studies.verify.by_table import Reference, check_table
from oial_dist.studies.verify.engines import check_engines
from oial_dist.studies.verify.function import Function, Scorer
from oial_dist.studies.verify.numbers import Request, Result
from oial_dist.studies.verify.program import Program
from oial_dist.studies.verify.suspects import Claim
from oial_dist.studies.verify.view import VerifyView

Table = Source | Mapping[Any, float]

MAX_PROGRAM_GAMES = 10**6
MAX_DECKS = 10**6
MAX_NAME = 100

_PROGRAM_GAMES = 10_000
_PROGRAM_SECONDS = 60.0
_LONGEST_TIMEOUT = 86_400.0
# Our own sample adds little to the noise at ten times the table's size.
_SAMPLE_RATIO, _LEAST_SAMPLE, _SAMPLE_SECONDS = 10, 10**6, 5
# `mysim 1.2`, `mysim-v2` and `mysim@9f3c1e` have versions.
_NAME_AND_VERSION = re.compile(r"(.*?\S)(?:\s*(?:@|==)\s*(\S+)|[\s:-]+(v?[0-9]\S*))")


class VerifyStudy(Study[Request, Result], kind="verify"):
    view_type = VerifyView
    check: Callable[[Session], Result]

    @property
    def variants(self) -> list[Variant]:
        return [parse_variant(self.record.config["rules"])]

    def compute(self, session: Session) -> Result:
        asked = self.request
        return replace(self.check(session), implementation=asked.implementation, rules=asked.rules, seed=asked.seed)

    def audit(self, audit: Audit) -> None:
        """What was verified is not in the store, so the checks of the record's files and MLflow's copy are all."""


class Verification:
    """A method for each thing that can be verified."""

    def __init__(
        self,
        overrides: Sequence[str],
        config_dir: config.ConfigDir,
        name: str | None,
        games: object,
        show_progress: bool = True,
    ) -> None:
        games = None if games is None else parse_count("--games", games)
        if name is not None and (not name.strip() or printable(name, MAX_NAME) != name):
            raise InputError(f"--name {printable(name, 40)}: give 1 to {MAX_NAME} printable characters.")
        self._settings = settings = config.load(overrides, config_dir)
        self._overrides = overrides
        self._config_dir, self._name, self._games_flag = config_dir, name and name.strip(), games
        self._games_key = settings.games if settings.was_given("games") else None  # A preset's own is meant for runs.
        self._games, self._show_progress = games or self._games_key, show_progress

    def of(
        self,
        program: str | Scorer | None,
        histogram: Table | None,
        decks: Source | Decks | None,
        timeout: float | None,
        judge: bool,
        columns: str | None = None,
    ) -> Conducted:
        """The one thing that is given, or else our engines."""
        given = {"program": program, "histogram": histogram, "decks": decks}
        if len(subjects := [name for name, subject in given.items() if subject is not None]) > 1:
            raise InputError(f"--{subjects[1]} is not allowed with --{subjects[0]}. Verify one thing at a time.")
        if not isinstance(program, str) and (judge or timeout is not None):
            only = "" if program is None else " only if that is a shell command"
            raise InputError(f"{'--judge' if judge else '--timeout'} goes with --program{only}.")
        if columns is not None and histogram is None:
            raise InputError("--columns goes with --histogram.")
        # Beside a table, --games is its size and games= that of our own sample. Elsewhere they are one setting.
        used = ["games", "workers"] if histogram is not None else [] if self._games_flag else ["games"]
        config.refuse_unused(self._overrides, "this verification", *config.RULES, "seed", *used)
        if program is not None:
            return self.of_program(program, timeout, judge)
        if histogram is not None:
            return self.of_table(histogram, columns)
        return self.of_engines() if decks is None else self.of_decks(decks)

    def _claim(self) -> Claim:
        settings = self._settings
        return Claim(settings.variant, settings.label, settings.rules.words, config.presets(self._config_dir))

    def of_engines(self) -> Conducted:
        """Every preset, or the rules that were named."""
        settings, games, is_named = self._settings, self._games, self._settings.was_given("rules")
        variants = {settings.label: settings.variant} if is_named else config.presets(self._config_dir)

        def check(session: Session) -> Result:
            found = check_engines(variants, settings.seed, games, session.note)
            return replace(found, plays_like=settings.rules.words) if is_named and found.verdict == "pass" else found

        return self._conduct("engines", "oial-dist", [f"games={games}"] if games else [], check, build_id())

    def of_program(self, given: str | Scorer, timeout: float | None, judge: bool) -> Conducted:
        command = f"python:{getattr(given, '__name__', 'function')}" if callable(given) else given
        variant, seed = self._settings.variant, self._settings.seed
        games = self._games or min(_PROGRAM_GAMES, affordable(variant, 1))
        if variant.random_choice:
            raise InputError(f"{variant.random_choice}: a program tosses its own coins, so verify it with --histogram.")
        if not isinstance(command, str) or not command.strip() or "\0" in command:
            raise InputError("--program: give a shell command that reads decks and prints scores.")
        if games > MAX_PROGRAM_GAMES:
            raise InputError(f"--games {games:,}: a program is asked about at most {MAX_PROGRAM_GAMES:,} deals.")
        if timeout is not None and not 0 < timeout <= _LONGEST_TIMEOUT:
            raise InputError(f"--timeout {timeout:g}: give more than 0 and at most {_LONGEST_TIMEOUT:,.0f} seconds.")
        program = Program(command, timeout or _PROGRAM_SECONDS, judge, Scoring.of(variant))
        program = Function(**vars(program), function=given) if callable(given) else program
        claim, shown = self._claim(), without_credentials(command)
        words = ["--program", shown, "--games", str(games), *(["--timeout", f"{timeout:g}"] if timeout else [])]
        words += ["--judge"] if judge else []
        check = partial(check_program, program, claim, seed, games)
        return self._conduct("program", printable(shown, 60), words, lambda session: check(session.note))

    def of_table(self, given: Table, columns: str | None = None) -> Conducted:
        path, name = _path_and_name(given, "histogram")
        written = blocks(given) if isinstance(given, str | os.PathLike) else [_as_csv(given)]
        table = read_table(written, name, self._games_flag, Scoring.of(self._settings.variant), _roles(columns))
        settings, claim = self._settings, self._claim()
        wanted = self._games_key or max(_SAMPLE_RATIO * table.games, _LEAST_SAMPLE)
        asked_seconds = (self._games_key or 0) / affordable(settings.variant, 1, settings.engine)
        # A slow suspect gets about the time that the claimed rules get, rather than their games.
        seconds, self._settings = max(_SAMPLE_SECONDS, 2 * asked_seconds), settings.for_work(asked_seconds)

        def check(session: Session) -> Result:
            def reference_for(variant: Variant) -> Reference:
                if law := known_law(variant, session.store):
                    return Reference(law, is_exact=True)
                engine = settings.engine if settings.engine in variant.kernels.speeds else "auto"
                games = min(wanted, affordable(variant, seconds, engine))
                (filled,) = session.fill([Wanted(Sampled(variant, settings.seed), games, engine)])
                histogram, undecided = variant.split(filled.tally.histogram)
                if not histogram:
                    raise RunError("the search left all of our games undecided, so there is nothing to compare with.")
                return Reference(histogram, is_exact=False, undecided=undecided)

            return check_table(table, claim, settings.seed, reference_for, session.note)

        words = ["--histogram", path, *(["--games", str(self._games_flag)] if self._games_flag else [])]
        words += ["--columns", columns] if columns else []
        words += [f"games={self._games_key}"] if self._games_key else []
        return self._conduct("histogram", Path(name).name, words, check)

    def of_decks(self, given: Source | Decks) -> Conducted:
        """The file's decks, or the first `games` of them. Of the rules only the deck matters."""
        variant, games = parse_variant({"deck": self._settings.variant.to_dict()["deck"]}), self._games
        if games and games > MAX_DECKS:
            raise InputError(f"--games {games:,}: at most {MAX_DECKS:,} decks are tested.")
        path, name = _path_and_name(given, "decks")
        if isinstance(given, str | os.PathLike):
            decks = read_deals(blocks(path), name, variant)
        else:
            decks = map(bytes, read_array(given, variant))
        codes = np.frombuffer(b"".join(islice(decks, games or MAX_DECKS)), np.uint8).reshape(-1, variant.deck.size)
        if not len(codes):
            raise InputError(f"{name}: there are no decks in it.")
        has_more = not games and next(decks, None) is not None

        def check(session: Session) -> Result:
            if has_more:
                session.note(f"Only the first {MAX_DECKS:,} decks are tested.")
            return check_decks(codes, self._settings.seed)

        words = ["--decks", path, *(["--games", str(games)] if games else [])]
        return self._conduct("decks", Path(name).name, words, check)

    def _conduct(
        self, method: str, name: str, words: list[str], check: Callable[[Session], Result], version: str | None = None
    ) -> Conducted:
        settings = self._settings
        if self._name:
            parts = _NAME_AND_VERSION.fullmatch(self._name)
            name, version = (parts[1], parts[2] or parts[3]) if parts else (self._name, None)
        rules = settings.rules if method != "engines" or settings.was_given("rules") else None
        whole_name, label = " ".join(filter(None, (name, version))), settings.label if rules else "every preset"
        folder = self._config_dir and os.fspath(self._config_dir)  # No primary config: the rules are spelt out.
        words += [*config.folder_words(folder), *(["--name", self._name] if self._name else [])]
        command = shlex.join(["oial", "verify", *words, *(rules.words if rules else []), f"seed={settings.seed}"])
        claimed = "a fair shuffle" if method == "decks" else label
        title = f"verify {whole_name} as {claimed}" if rules else "verify engines"
        request = Request(method, whole_name, name, version, label, rules, settings.seed)
        study = VerifyStudy.new(title, command, settings.resolved, request)
        study.check = check
        return conduct(study, settings, show_progress=self._show_progress)


def _path_and_name(given: object, argument: str) -> tuple[str, str]:
    """What is in memory would reach the command line on its standard input."""
    return (os.fspath(given), name_of(given)) if isinstance(given, str | os.PathLike) else ("-", argument)


def _roles(columns: str | None) -> list[Any]:
    roles = [] if columns is None else str(columns).replace(" ", "").lower().split(",")
    if roles and (roles.count("score") != 1 or not set(roles) <= set(get_args(Role))):
        advice = "name each column: one as score, and any other as games, share, cumulative, game, label or skip"
        raise InputError(f"--columns {printable(str(columns), 60)}: {advice}.")
    return roles


def _as_csv(games: Mapping[Any, float]) -> str:
    """From games or shares by score, in a mapping or a pandas series."""
    if not hasattr(games, "items"):
        raise InputError(f"--histogram: give a file, or a mapping of score to games, not this {type(games).__name__}.")
    lines = ["score,games"]
    for score, count in islice(games.items(), MAX_WIDE_LINES):
        if not (re.fullmatch(r"[0-9]+(\+|-[0-9]+)?", str(score)) and isinstance(count, Real) and 0 <= count < math.inf):
            pair = printable(f"{score}: {count}", 60)
            raise InputError(f"--histogram: {{{pair}}} is not a score, such as 4 or '6+', and its games.")
        lines.append(f"{score},{count}")
    return "\n".join(lines)
