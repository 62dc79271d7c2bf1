"""Every key of the configuration, with its type and default."""

from dataclasses import dataclass, field
from typing import Any

from oial_dist.cluster import ClusterSettings
from oial_dist.games.variant import Variant

# A number as it was typed, such as 1e9 or 10M. It stays text until it is parsed exactly.
Number = int | float | str

_CLASSIC = Variant()


@dataclass
class DeckSchema:
    ranks: Number = _CLASSIC.deck.ranks
    suits: Number = _CLASSIC.deck.suits
    packs: Number = _CLASSIC.deck.packs


@dataclass
class RulesSchema:
    name: str | None = None  # A label. By default, the name of the preset's file.
    game: str = _CLASSIC.game
    deck: DeckSchema = field(default_factory=DeckSchema)
    reach: Any = field(default_factory=lambda: list(_CLASSIC.reach))  # A list, or text such as "1, 3".
    match: str = _CLASSIC.match
    moves: str = _CLASSIC.moves
    cascade: str = _CLASSIC.cascade
    prefer: str = _CLASSIC.prefer
    player: str = _CLASSIC.player
    games: Number | None = None  # The preset's own count, used when `games` is not given.


@dataclass
class UntilSchema:
    wins: Number | None = None
    precision: Number | None = None


@dataclass
class ClusterSchema:
    kind: str = "local"
    address: str | None = None
    workers: Number | None = None
    shard_games: Number | None = None
    timeout: Number = ClusterSettings.timeout


@dataclass
class TrackingSchema:
    uri: str | None = None
    experiment: str = "oial"


@dataclass
class SweepSchema:
    points: list[str] = field(default_factory=list)  # Lines of overrides, each of which may sweep.


@dataclass
class Schema:
    rules: RulesSchema = field(default_factory=RulesSchema)
    games: Number | None = None
    seed: Number = 0
    target: Number | None = None
    until: UntilSchema = field(default_factory=UntilSchema)
    engine: str = "auto"
    store: str = "./oial-results"
    cluster: ClusterSchema = field(default_factory=ClusterSchema)
    tracking: TrackingSchema = field(default_factory=TrackingSchema)
    sweep: SweepSchema = field(default_factory=SweepSchema)
