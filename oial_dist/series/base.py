"""Series: endless, numbered lists of games whose outcomes never change, and tallies, which spans of them add up to.

The key of a series names what is played, and nothing of how much, where or by which engine. A series alone knows
what its tallies hold: the scheduler and the store carry them without looking inside.
"""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

from oial_dist.base.errors import CheckError, InputError
from oial_dist.cards.deal import DEAL_VERSION
from oial_dist.cards.span import Span
from oial_dist.games import Variant, parse_variant
from oial_dist.games.function.code import Code
from oial_dist.games.playing import ENGINES

_KINDS: dict[str, type["Series"]] = {}


@dataclass(frozen=True, slots=True)
class Tally:
    """Each kind of series has a subclass with what it counts."""

    series: "Series"
    span: Span

    def fingerprint(self) -> int:
        """Equal for the same games, however they were cut into shards."""
        return hash(repr((self.span, self.series.encode(self))))


@dataclass(frozen=True, slots=True)
class Piece:
    """A tally, and who made it in how many seconds of one core."""

    tally: Tally
    engine: str
    build: str
    host: str
    seconds: float


@dataclass(frozen=True)
class Series(ABC):
    """The fields of a subclass are all that defines it: first its variants, then whole numbers or tuples of them."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind:
            cls.kind = kind
            _KINDS[kind] = cls

    @classmethod
    @abstractmethod
    def play_together(cls, together: Sequence[Self], span: Span, engine: str) -> Sequence[Tally]:
        """A tally for each of some series that have one `deal_source`."""

    @abstractmethod
    def prepare(self, engine: str) -> None:
        """Compile or load what playing needs and check it against known answers, or raise CheckError."""

    @abstractmethod
    def add_up(self, span: Span, parts: Sequence[Any]) -> Tally:
        """The tally of `span` from those of its parts. It must not depend on where the cuts are."""

    @property
    @abstractmethod
    def columns(self) -> Mapping[str, str]:
        """What `encode` gives: Arrow's name of each type, with [] for a list."""

    @abstractmethod
    def encode(self, tally: Any) -> Sequence[object]:
        """A value for each of `columns`."""

    @abstractmethod
    def decode(self, span: Span, row: Sequence[Any]) -> Tally:
        """The inverse of `encode`. Raises ValueError, in words that follow a file's name, for a row that is unsound."""

    @property
    def deal_source(self) -> Hashable:
        """Equal for series that play the same deals, and so can share a shard."""
        return self

    @property
    def games_an_index(self) -> int:
        """For showing how far a run has come."""
        return 1

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        return tuple(value for one in fields(self) if isinstance(value := getattr(self, one.name), Variant))

    @property
    def functions(self) -> list[Code]:
        """The code of those variants that users wrote."""
        return [variant.function.code for variant in self.variants if variant.function]

    @property
    def why_unplayable(self) -> str | None:
        is_trusted = all(code.is_trusted for code in self.functions)
        return None if is_trusted else "the game is code from the store, which is run only with --run-code"

    @cached_property
    def engines(self) -> tuple[str, ...]:
        """Those that can play it, fastest first."""
        return tuple(engine for engine in ENGINES if all(engine in variant.kernels.speeds for variant in self.variants))

    def choose_engine(self, requested: str = "auto") -> str:
        if requested == "auto":
            return self.engines[0]
        if requested not in ENGINES:
            raise InputError(f"engine={requested}: choose from auto, {', '.join(ENGINES)}.")
        if requested not in self.engines:
            able = ", ".join(self.engines)
            raise InputError(f"engine={requested}: it cannot play these rules. Choose from auto, {able}.")
        return requested

    def costs(self, engine: str) -> Mapping[Hashable, float]:
        """The seconds that an index takes, by part. Series that are played together pay once for a common part."""
        return {variant: variant.kernels.seconds(self.choose_engine(engine)) for variant in self.variants}

    def to_dict(self) -> dict[str, Any]:
        own = {one.name: getattr(self, one.name) for one in fields(self)[len(self.variants) :]}
        return {
            "kind": self.kind,
            "rules": [variant.to_dict() for variant in self.variants],
            "rules_versions": [variant.version for variant in self.variants],
            **({"seed": own.pop("seed"), "deal_version": DEAL_VERSION} if "seed" in own else {}),
            **{name: list(value) if isinstance(value, tuple) else value for name, value in own.items()},
        }

    @staticmethod
    def from_dict(described: Any) -> "Series":
        try:
            kind, variants = _KINDS[described["kind"]], [parse_variant(rules) for rules in described["rules"]]
            own = [described[one.name] for one in fields(kind)[len(variants) :]]
            series = kind(*variants, *(tuple(value) if isinstance(value, list) else value for value in own))
            if series.to_dict() == described:
                return series
        except (KeyError, InputError):
            pass
        raise InputError("this series was made with rules or deals that this version of oial-dist does not have.")

    @cached_property
    def key(self) -> str:
        identity = self.to_dict() | {"rules": [variant.identity() for variant in self.variants]}
        return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:24]


class Evidence:
    """The first `games` games of a series, on which an answer rests."""

    def __init__(self, series: Series, games: int) -> None:
        self.series, self.games = series, games

    def to_dict(self) -> dict[str, object]:
        return {"series": self.series.to_dict(), "games": self.games}

    @classmethod
    def from_dict(cls, stored: Any) -> Self:
        return cls(Series.from_dict(stored["series"]), stored["games"])


AnyTally = TypeVar("AnyTally", bound=Tally)


def play(together: Sequence[Series], span: Span, engine: str = "auto") -> list[Any]:
    """One tally for each series. They share the work of dealing."""
    if len({series.deal_source for series in together}) != 1:
        raise ValueError("series that are played together must have the same deals")
    return list(together[0].play_together(together, span, engine))


def typical_speed(together: Sequence[Series], engine: str = "auto") -> float:
    """A rough guess at the indices a second that one core gets through, playing all the series on each."""
    return 1 / sum({part: seconds for series in together for part, seconds in series.costs(engine).items()}.values())


def merge(tallies: Iterable[AnyTally]) -> AnyTally:
    """One tally for spans that join up, in any order. Overlaps, gaps and foreign series are refused."""
    ordered = sorted(tallies, key=lambda tally: tally.span)
    series, start = ordered[0].series, ordered[0].span.start
    stop = start
    for tally in ordered:
        if tally.series.key != series.key:
            raise CheckError(f"games of series {tally.series.key} cannot be added to series {series.key}.")
        if tally.span.start != stop:
            fault = "overlap" if tally.span.start < stop else "leave a gap after"
            raise CheckError(f"series {series.key}: games {tally.span} {fault} games {Span(start, stop)}.")
        stop = tally.span.stop
    return series.add_up(Span(start, stop), ordered)  # type: ignore[return-value]
