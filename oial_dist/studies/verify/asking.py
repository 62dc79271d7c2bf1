"""From a request to the check that it asks for: of our engines, an outside program, a table, odds or a shuffle."""

import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from oial_dist import config
from oial_dist.base.arguments import argument
from oial_dist.base.chances import parse_chance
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
from oial_dist.studies.request import Request
from oial_dist.studies.session import Session
from oial_dist.studies.verify.by_decks import check_decks
from oial_dist.studies.verify.by_game import check_program
from oial_dist.studies.verify.by_odds import check_odds, games_to_match, games_to_pass
from oial_dist.studies.verify.by_table import Reference, check_table
from oial_dist.studies.verify.engines import check_engines
from oial_dist.studies.verify.numbers import VerifyPlan, VerifyResult
from oial_dist.studies.verify.program import Function, Program, Scorer
from oial_dist.studies.verify.suspects import Claim

Table = Source | Mapping[Any, float]

MAX_PROGRAM_GAMES = 10**6
MAX_DECKS = 10**6
MAX_NAME = 100

_PROGRAM_GAMES = 10_000
_PROGRAM_SECONDS = 60.0
_LONGEST_TIMEOUT = 86_400.0
# Our own sample adds little to the noise at ten times the table's size.
_SAMPLE_RATIO, _LEAST_SAMPLE, _SAMPLE_SECONDS = 10, 10**6, 5
_SECONDS_FOR_A_PASS = 60
# `mysim 1.2`, `mysim-v2` and `mysim@9f3c1e` have versions.
_NAME_AND_VERSION = re.compile(r"(.*?\S)(?:\s*(?:@|==)\s*(\S+)|[\s:-]+(v?[0-9]\S*))")


class Check(NamedTuple):
    method: str
    name: str  # Of what is checked.
    make: Callable[[Session], VerifyResult]
    arguments: Mapping[str, object] = {}  # Those that a command gives otherwise than the request did.
    words: Sequence[str] = ()
    version: str | None = None


class Examiner:
    """A method for each thing that can be verified."""

    def __init__(self, request: Request) -> None:
        name, games = request.arguments["name"], request.arguments["games"]
        games = None if games is None else parse_count(argument("games"), games)
        if name is not None and (not name.strip() or printable(name, MAX_NAME) != name):
            raise InputError(f"{argument('name', printable(name, 40))}: give 1 to {MAX_NAME} printable characters.")
        self.settings = settings = request.load().points[0].settings
        self._request, self._name, self._games_flag = request, name and name.strip(), games
        self._games_key = settings.games if settings.was_given("games") else None  # A preset's own is meant for runs.
        self._games = games or self._games_key

    def check(self) -> Check:
        """Of the one thing that is given, or else of our engines."""
        given = self._request.arguments
        program, histogram, judge = given["program"], given["histogram"], given["judge"]
        subjects = [argument(one) for one in ("program", "histogram", "odds", "decks") if given[one] is not None]
        if len(subjects) > 1:
            raise InputError(f"{subjects[1]} is not allowed with {subjects[0]}. Verify one thing at a time.")
        if not isinstance(program, str) and (judge or given["timeout"] is not None):
            only = "" if program is None else " only if that is a shell command"
            raise InputError(f"{argument('judge' if judge else 'timeout')} goes with {argument('program')}{only}.")
        if given["columns"] is not None and histogram is None:
            raise InputError(f"{argument('columns')} goes with {argument('histogram')}.")
        if given["odds"] is not None:
            return self._of_odds(given["odds"])
        # Beside a table, --games is its size and games= that of our own sample. Elsewhere they are one setting.
        used = ["games", "workers"] if histogram is not None else [] if self._games_flag else ["games"]
        config.refuse_unused(self._request.overrides, "this verification", *config.RULES, "seed", *used)
        if program is not None:
            return self._of_program(program, given["timeout"], judge)
        if histogram is not None:
            return self._of_table(histogram, given["columns"])
        return self._of_engines() if given["decks"] is None else self._of_decks(given["decks"])

    def plan(self, check: Check) -> VerifyPlan:
        settings, name, version = self.settings, check.name, check.version
        if self._name:
            parts = _NAME_AND_VERSION.fullmatch(self._name)
            name, version = (parts[1], parts[2] or parts[3]) if parts else (self._name, None)
        rules = settings.rules if check.method != "engines" or settings.was_given("rules") else None
        whole_name, label = " ".join(filter(None, (name, version))), settings.label if rules else "every preset"
        return VerifyPlan(check.method, whole_name, name, version, label, rules, settings.seed)

    def _claim(self) -> Claim:
        settings = self.settings
        return Claim(settings.variant, settings.label, settings.rules.words, config.presets(self._request.config_dir))

    def _reference(self, session: Session, variant: Variant, games: int, engine: str) -> Reference:
        if law := known_law(variant, session.store):
            return Reference(law, is_exact=True)
        (filled,) = session.fill([Wanted(Sampled(variant, self.settings.seed), games, engine)])
        histogram, undecided = variant.split(filled.tally.histogram)
        return Reference(histogram, is_exact=False, undecided=undecided)

    def _of_engines(self) -> Check:
        """Every preset, or the rules that were named."""
        settings, games, is_named = self.settings, self._games, self.settings.was_given("rules")
        variants = {settings.label: settings.variant} if is_named else config.presets(self._request.config_dir)

        def check(session: Session) -> VerifyResult:
            found = check_engines(variants, settings.seed, games, session.note)
            return replace(found, plays_like=settings.rules.words) if is_named and found.verdict == "pass" else found

        return Check("engines", "oial-dist", check, {"games": games}, version=build_id())

    def _of_program(self, given: str | Scorer, timeout: float | None, judge: bool) -> Check:
        command = f"python:{getattr(given, '__name__', 'function')}" if callable(given) else given
        variant, seed = self.settings.variant, self.settings.seed
        games = self._games or min(_PROGRAM_GAMES, affordable(variant, 1))
        if variant.random_choice:
            raise InputError(
                f"{variant.random_choice}: a program tosses its own coins, so verify it with {argument('histogram')}."
            )
        if not isinstance(command, str) or not command.strip() or "\0" in command:
            raise InputError(f"{argument('program')}: give a shell command that reads decks and prints scores.")
        if games > MAX_PROGRAM_GAMES:
            raise InputError(
                f"{argument('games', games)}: a program is asked about at most {MAX_PROGRAM_GAMES:,} deals."
            )
        if timeout is not None and not 0 < timeout <= _LONGEST_TIMEOUT:
            named = argument("timeout", f"{timeout:g}")
            raise InputError(f"{named}: give more than 0 and at most {_LONGEST_TIMEOUT:,.0f} seconds.")
        program = Program(command, timeout or _PROGRAM_SECONDS, judge, Scoring.of(variant))
        program = Function(**vars(program), function=given) if callable(given) else program
        claim, shown = self._claim(), without_credentials(command)
        check, arguments = partial(check_program, program, claim, seed, games), {"program": shown, "games": games}
        return Check("program", printable(shown, 60), lambda session: check(session.note), arguments)

    def _of_table(self, given: Table, columns: str | None = None) -> Check:
        path, name = _path_and_name(given, "histogram")
        written = blocks(given) if isinstance(given, str | os.PathLike) else [_as_csv(given)]
        table = read_table(written, name, self._games_flag, Scoring.of(self.settings.variant), _roles(columns))
        settings, claim = self.settings, self._claim()
        wanted = self._games_key or max(_SAMPLE_RATIO * table.games, _LEAST_SAMPLE)
        asked_seconds = (self._games_key or 0) / affordable(settings.variant, 1, settings.engine)
        # A slow suspect gets about the time that the claimed rules get, rather than their games.
        seconds = max(_SAMPLE_SECONDS, 2 * asked_seconds)

        def check(session: Session) -> VerifyResult:
            def reference_for(variant: Variant) -> Reference:
                engine = settings.engine if settings.engine in variant.kernels.speeds else "auto"
                ours = self._reference(session, variant, min(wanted, affordable(variant, seconds, engine)), engine)
                if not ours.histogram:
                    raise RunError("the search left all of our games undecided, so there is nothing to compare with.")
                return ours

            return check_table(table, claim, settings.seed, reference_for, session.note)

        words = [f"games={self._games_key}"] if self._games_key else []
        return Check("histogram", Path(name).name, check, {"histogram": path, "games": self._games_flag}, words)

    def _of_odds(self, given: object) -> Check:
        settings, figure = self.settings, parse_chance(argument("odds"), given)
        variant, target, asked = settings.variant, settings.require_target(argument("odds")), self._games_key
        used = "seed", "games", "workers", "target"
        config.refuse_unused(self._request.overrides, "this verification", *config.RULES, *used)
        # As beside a table, --games is the size of their sample. If the figure has its own error, it can only be ours.
        if not (figure.error or figure.games):
            figure = figure._replace(games=self._games_flag)
        elif asked and self._games_flag:
            raise InputError(f"{argument('games')}: this figure gives its own error, and games= our sample. Drop one.")
        else:
            asked = self._games
        speed, enough = affordable(variant, 1, settings.engine), games_to_pass(figure) or 0
        usual = min(max(games_to_match(figure), _LEAST_SAMPLE), speed * _SAMPLE_SECONDS)
        games = asked or (enough if usual < enough <= speed * _SECONDS_FOR_A_PASS else usual)

        def check(session: Session) -> VerifyResult:
            if variant.why_impossible(target):
                return check_odds(figure, target, 0, 1, 0, is_exact=True)
            histogram, is_exact, undecided = self._reference(session, variant, games, settings.engine)
            wins, total = variant.count_wins(histogram, target), sum(histogram.values()) + undecided
            return check_odds(figure, target, wins, total, undecided, is_exact)

        words = [f"games={self._games_key}"] if self._games_key else []
        words += [f"target={target}"] if target != variant.win else []
        return Check("odds", printable(figure.text, 60), check, {"odds": figure.text, "games": self._games_flag}, words)

    def _of_decks(self, given: Source | Decks) -> Check:
        """The file's decks, or the first `games` of them. Of the rules only the deck matters."""
        variant, games = parse_variant({"deck": self.settings.variant.to_dict()["deck"]}), self._games
        if games and games > MAX_DECKS:
            raise InputError(f"{argument('games', games)}: at most {MAX_DECKS:,} decks are tested.")
        path, name = _path_and_name(given, "decks")
        if isinstance(given, str | os.PathLike):
            decks = read_deals(blocks(path), name, variant)
        else:
            decks = map(bytes, read_array(given, variant))
        codes = np.frombuffer(b"".join(islice(decks, games or MAX_DECKS)), np.uint8).reshape(-1, variant.deck.size)
        if not len(codes):
            raise InputError(f"{name}: there are no decks in it.")
        has_more = not games and next(decks, None) is not None

        def check(session: Session) -> VerifyResult:
            if has_more:
                session.note(f"Only the first {MAX_DECKS:,} decks are tested.")
            return check_decks(codes, self.settings.seed)

        return Check("decks", Path(name).name, check, {"decks": path, "games": games})


def _path_and_name(given: object, argument: str) -> tuple[str, str]:
    """What is in memory would reach the command line on its standard input."""
    return (os.fspath(given), name_of(given)) if isinstance(given, str | os.PathLike) else ("-", argument)


def _roles(columns: str | None) -> list[Any]:
    roles = [] if columns is None else str(columns).replace(" ", "").lower().split(",")
    if roles and (roles.count("score") != 1 or not set(roles) <= set(get_args(Role))):
        advice = "name each column: one as score, and any other as games, share, cumulative, game, label or skip"
        raise InputError(f"{argument('columns', printable(str(columns), 60))}: {advice}.")
    return roles


def _as_csv(games: Mapping[Any, float]) -> str:
    """From games or shares by score, in a mapping or a pandas series."""
    if not hasattr(games, "items"):
        raise InputError(f"histogram: give a file, or a mapping of score to games, not this {type(games).__name__}.")
    lines = ["score,games"]
    for score, count in islice(games.items(), MAX_WIDE_LINES):
        if not (re.fullmatch(r"[0-9]+(\+|-[0-9]+)?", str(score)) and isinstance(count, Real) and 0 <= count < math.inf):
            pair = printable(f"{score}: {count}", 60)
            raise InputError(f"histogram: {{{pair}}} is not a score, such as 4 or '6+', and its games.")
        lines.append(f"{score},{count}")
    return "\n".join(lines)
