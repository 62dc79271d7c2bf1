"""One validated request, from composed values."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

from oial_dist.base.configurable import BUILT_IN
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import MAX_GAMES, parse_count, parse_seed, whole_number
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.cluster import ClusterSettings
from oial_dist.config import names
from oial_dist.config.composing import Composed
from oial_dist.config.files import read_yaml
from oial_dist.config.game_files import beside, is_function, load_game
from oial_dist.config.keys import nest, shown
from oial_dist.config.overrides import quoted
from oial_dist.games import Variant, parse_variant
from oial_dist.readers.text import name_of
from oial_dist.series import Sampled, typical_speed
from oial_dist.tracking import TrackingSettings

MAX_WORKERS = 100_000
MAX_TIMEOUT = 10**7  # Seconds.
MAX_NAME = 100
FINEST_PRECISION = 1e-7  # It takes 4 × 10^14 wins.

_WHOLE_DECK_GAMES = ("clock", "frustration", "hit_or_miss", "royal_marriage")
_USUAL_GAMES = 10**8
_MOST_DEFAULT_SECONDS = 30
_CAP_IN_USUAL_COUNTS = 100


@dataclass(frozen=True)
class Until:
    """Stop rules. Play ends as soon as one is met."""

    wins: int | None = None
    precision: float | None = None

    def __bool__(self) -> bool:
        return self.wins is not None or self.precision is not None


class NamedRules:
    """A variant, under the name of the preset that it came from."""

    def __init__(self, name: str, variant: Variant) -> None:
        self.name, self.variant = name, variant

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NamedRules) and vars(self) == vars(other)

    def to_dict(self) -> dict[str, object]:
        return {"name": self.name} | self.variant.to_dict()

    @classmethod
    def from_dict(cls, stored: Any) -> Self:
        return cls(stored["name"], parse_variant(stored))

    @classmethod
    def nearest(cls, variant: Variant) -> Self:
        """Under the name of its function, or of the built-in preset that it differs least from."""
        if variant.function:
            return cls(variant.game.partition("@")[0], variant)
        return cls(min(_plain_presets(), key=lambda name: len(variant.changes(_built_in(name)))), variant)

    @property
    def is_built_in(self) -> bool:
        """Whether its name is that of a preset that every machine has."""
        return _base_of(self.name, self.variant) is not None

    @property
    def label(self) -> str:
        """With the fields that differ from the built-in preset of its name, or else from its function's defaults."""
        return names.name_of(self.name, self.changes)

    @property
    def changes(self) -> dict[str, str]:
        base = _base_of(self.name, self.variant)
        changes = self.variant.changes(base) if base or self.variant.function else {}
        return {key: value for key, value in changes.items() if base or key != "game"}

    def replay_command(self, game: int | Sequence[object], seed: int) -> str:
        """For the index of a game, or for its cards."""
        command = shlex.join(
            ["oial", "replay", str(game) if isinstance(game, int) else "-", *self.words, f"seed={seed}"]
        )
        return command if isinstance(game, int) else f"{command} <<< '{' '.join(map(str, game))}'"

    @property
    def words(self) -> list[str]:
        """The overrides that give these rules on any machine, with none of the user's files but a game's code."""
        variant, named = self.variant, f"rules.name={quoted(self.name)}"
        if base := _base_of(self.name, variant):
            return [f"rules={self.name}", *variant.overrides(base)]
        if not variant.function:
            return [named, *variant.overrides()]
        function = variant.game.partition("@")[0]
        is_preset = _base_of(function, variant) or (variant.function.origin == f"{function}.py" and _built_in(function))
        rules = function if is_preset else quoted(variant.function.origin)
        fields = [word for word in variant.overrides() if not word.startswith("rules.game=")]
        return [f"rules={rules}", *([] if self.name == function else [named]), *fields]

    @property
    def params(self) -> dict[str, str]:
        """As MLflow has them."""
        return {"rules": self.name} | {f"rules.{key}": value for key, value in self.variant.recorded_fields().items()}


@dataclass(frozen=True)
class Settings:
    rules: NamedRules
    changes: Mapping[str, str]  # The fields that were changed from the preset.
    games: int
    seed: int
    engine: str
    target: int | None  # None for a measure that has no natural win, unless one is given.
    until: Until
    margin: float | None  # `until.margin`, which is no stop rule of a run.
    store: str
    cluster: ClusterSettings
    tracking: TrackingSettings
    given: frozenset[str] = field(compare=False)  # The dotted keys that the user set, by whatever means.

    @property
    def variant(self) -> Variant:
        return self.rules.variant

    @property
    def label(self) -> str:
        return names.name_of(self.rules.name, self.changes)

    @property
    def names_cluster(self) -> bool:
        """If it does, even the least work goes there."""
        return any(self.was_given(f"cluster.{key}") for key in ("kind", "address", "workers"))

    @property
    def cap(self) -> int:
        """For a study that stops when it has decided. A preset's own count would often be too few."""
        return self.games if self.was_given("games") else min(_CAP_IN_USUAL_COUNTS * self.games, MAX_GAMES)

    def was_given(self, key: str) -> bool:
        """Whether the user set this key, or any in this section, rather than leaving it to its default."""
        return any(f"{one}.".startswith(f"{key}.") for one in self.given)

    @property
    def resolved(self) -> dict[str, Any]:
        """The whole configuration as JSON values, without credentials."""
        cluster = vars(self.cluster) | {"address": self.cluster.address and without_credentials(self.cluster.address)}
        return {
            "rules": self.rules.to_dict(),
            "games": self.games,
            "seed": self.seed,
            "target": self.target,
            "until": dict(vars(self.until)),
            "engine": self.engine,
            "store": without_credentials(self.store),
            "cluster": cluster,
            "tracking": vars(self.tracking) | {"uri": self.tracking.uri and without_credentials(self.tracking.uri)},
        }

    def require_target(self, purpose: str) -> int:
        if self.target is None:
            raise InputError(f"{self.label}: nothing wins under this score, and {purpose} needs a win. Give target=.")
        return self.target

    @property
    def win_values(self) -> dict[str, object]:
        """The keys that say what wins and when to stop, if any do."""
        target = {} if self.target == self.variant.win else {"target": self.target}
        return target | {f"until.{rule}": value for rule, value in vars(self.until).items() if value is not None}

    @property
    def words(self) -> list[str]:
        """The overrides that decide the answer."""
        values = {"games": self.games, "seed": self.seed, **self.win_values}
        return [*self.rules.words, *(f"{key}={value}" for key, value in values.items())]


def validate(composed: Composed, drawn_seed: int) -> Settings:
    values = composed.values
    variant = _variant(composed)
    function = variant.game.partition("@")[0]
    if variant.cut.stop and function in _WHOLE_DECK_GAMES and _base_of(function, variant):
        raise InputError(
            f"rules.dealt={variant.dealt}: {function} tells the deck's ranks from its cards, and needs all."
        )
    name = _text("rules.name", values["rules.name"] or _default_name(composed), MAX_NAME)
    seed = drawn_seed if str(values["seed"]).lower() == "random" else parse_seed(shown(values["seed"]))
    engine = shown(values["engine"]).lower()
    Sampled(variant, seed).choose_engine(engine)
    uri = _text("tracking.uri", values["tracking.uri"]) if values["tracking.uri"] else None
    return Settings(
        rules=NamedRules(name, variant),
        changes=_changes(name, variant, composed),
        games=_count(values, "games") or _default_games(variant, composed),
        seed=seed,
        engine=engine,
        target=parse_target(values["target"], variant),
        until=Until(_count(values, "until.wins"), _share(values, "until.precision")),
        margin=_share(values, "until.margin"),
        store=_text("store", values["store"]),
        cluster=_cluster(values),
        tracking=TrackingSettings(uri, _text("tracking.experiment", values["tracking.experiment"], MAX_NAME)),
        given=composed.given,
    )


def _default_name(composed: Composed) -> str:
    if composed.function and (is_function(str(composed.preset)) or "rules.game" in composed.overridden):
        return composed.function.code.name
    return (composed.preset or Path("classic")).stem


def _variant(composed: Composed) -> Variant:
    fields = {
        key: [shown(item) for item in value] if isinstance(value, list) else shown(value)
        for key, value in composed.values.items()
        if key.startswith("rules.") and key != "rules.games" and value is not None
    }
    try:
        return parse_variant(nest(fields).get("rules", {}), composed.function)
    except InputError as error:
        key = str(error).partition("=")[0]
        if composed.function:
            raise InputError(f"{composed.function.code.place()}: {error}") from None
        if composed.preset is None or key in composed.overridden:
            raise
        place = f"rules={composed.preset.stem}" if BUILT_IN in composed.preset.parents else name_of(composed.preset)
        raise InputError(f"{place}: {error}") from None


@cache
def _built_in(name: str) -> Variant | None:
    files = [file for file in (BUILT_IN / "rules").glob("*.yaml") if file.stem == name]
    if not files:
        return None
    fields = {key: value for key, value in read_yaml(files[0])[0].items() if key != "games"}
    return parse_variant(
        fields, load_game(beside(files[0], fields["game"])) if is_function(fields.get("game")) else None
    )


@cache
def _plain_presets() -> list[str]:
    """The built-in ones that are no functions, `classic` first."""
    files = sorted((BUILT_IN / "rules").glob("*.yaml"), key=lambda file: (file.stem != "classic", file.stem))
    return [file.stem for file in files if not is_function(read_yaml(file)[0].get("game"))]


def _base_of(name: str, variant: Variant) -> Variant | None:
    """The built-in preset of this name, if overrides lead from it to the variant. None lead to other code."""
    base = _built_in(name)
    return base if base and (base.game == variant.game or not (base.function or variant.function)) else None


def _changes(name: str, variant: Variant, composed: Composed) -> dict[str, str]:
    if base := _base_of(name, variant):
        return variant.changes(base)
    if "rules.name" in composed.overridden and name != variant.game.partition("@")[0]:
        return {}  # The user's own name stands for the whole of the rules.
    overridden = composed.overridden - ({"rules.game"} if variant.function else set())
    return {key: value for key, value in variant.flat_fields().items() if f"rules.{key}" in overridden}


def _text(key: str, value: object, longest: int = 2000) -> str:
    text = "" if value is None else str(value)
    if not text.strip() or len(text) > longest or printable(text, longest) != text:
        raise InputError(f"{key}={shown(value)}: give 1 to {longest:,} printable characters.")
    if re.search(r"://(?:\*\*\*@|.*=\*\*\*)", text):
        raise InputError(f"{key}={shown(value)}: its credentials were masked when it was saved. Give {key} again.")
    return text


def _count(values: Mapping[str, object], key: str, **limit: int) -> int | None:
    return None if values[key] is None else parse_count(key, shown(values[key]), **limit)


def _default_games(variant: Variant, composed: Composed) -> int:
    """The preset's own count, cut by tens where changed rules would make it take far longer."""
    own = _count(composed.values, "rules.games")
    changed = composed.overridden - {"rules.name"}
    if own and (not changed or "rules.games" in changed):
        return own
    if variant.usual_games:
        return min(own or variant.usual_games, variant.usual_games)
    games = own or _USUAL_GAMES
    affordable = typical_speed([Sampled(variant, 0)]) * _MOST_DEFAULT_SECONDS
    while games > max(affordable, 100):
        games //= 10
    return games


def parse_target(value: object, variant: Variant) -> int | None:
    target = None if value is None else whole_number(value)
    if value is not None and target is None:
        raise InputError(f"target={shown(value)}: give a score from {variant.scores[0]} to {variant.scores[-1]}.")
    return variant.resolve_target(target)


def _share(values: Mapping[str, object], key: str) -> float | None:
    if (value := values[key]) is None:
        return None
    parts = re.fullmatch(r"([0-9]*\.?[0-9]+(?:e-?[0-9]{1,2})?) ?(%?)", str(value).lower())
    share = float(parts[1]) / (100 if parts[2] else 1) if parts else 0.0
    if not FINEST_PRECISION <= share < 1:
        raise InputError(
            f"{key}={shown(value)}: give a share from {FINEST_PRECISION:g} to below 1, such as 0.01 or 1%."
        )
    return share


def _cluster(values: Mapping[str, object]) -> ClusterSettings:
    kind, address = values["cluster.kind"], values["cluster.address"]
    if kind not in ("local", "inline"):
        raise InputError(f"cluster.kind={shown(kind)}: choose from local, inline.")
    if kind == "inline" and address is not None:
        raise InputError(f"cluster.address={shown(address)}: cluster=inline uses no Ray. Leave one of the two out.")
    return ClusterSettings(
        kind=str(kind),
        address=None if address is None else _text("cluster.address", address),
        workers=_count(values, "cluster.workers", highest=MAX_WORKERS),
        shard_games=_count(values, "cluster.shard_games"),
        timeout=parse_count("cluster.timeout", shown(values["cluster.timeout"]), MAX_TIMEOUT),
    )
