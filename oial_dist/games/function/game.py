"""The variant that a user's function makes."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from oial_dist.base.errors import InputError, MiscompiledError
from oial_dist.cards import Card, Deck
from oial_dist.games.fields import DEALT, Field, spelt, whole
from oial_dist.games.function.declaring import HIGHEST_SCORE, Declared
from oial_dist.games.function.definition import Definition
from oial_dist.games.function.guest.protocol import Speed
from oial_dist.games.kernels import Codes, Kernels, Scores
from oial_dist.games.rule_fields import RuleFields
from oial_dist.games.steps import Playthrough
from oial_dist.games.variant import Variant

if TYPE_CHECKING:
    from oial_dist.games.function.running import Runner

_DEALING = {"sliced": 1e-7, "scalar": 4e-7, "reference": 5e-4}  # Rough seconds for 52 cards.
_PYTHON_TRIALS = 8
_COMPILED_TRIALS = 256


@dataclass(frozen=True, kw_only=True)
class FunctionGame(Variant):
    definition: Definition
    arguments: tuple[tuple[str, object], ...]
    dealt: object = DEALT.default
    measure: str | None = None  # Of several named numbers, one other than the first.

    usual_games = 10**6

    def __post_init__(self) -> None:
        vars(self).update(unit=self._told.unit, higher_is_better=self._told.higher_is_better)
        vars(self).update(game=self.definition.code.game, added_later=tuple(self.definition.added_fields))

    @property
    def _told(self) -> Declared:
        """`@game` speaks only of the first number, but for a dict of the highest ones."""
        return Declared(unit=self.measure.replace("_", " ")) if self.measure else self.definition.told

    @classmethod
    def of(cls, definition: Definition, deck: Deck, values: Mapping[str, object]) -> Self:
        arguments = tuple((name, values.get(name, default)) for name, default in definition.defaults.items())
        added = {name: value for name, value in values.items() if name not in definition.defaults}
        measure = next((name for name in definition.measures[1:] if name == added.get("score")), None)
        dealt = added.get("dealt", DEALT.default)
        variant = cls(deck, definition=definition, arguments=arguments, dealt=dealt, measure=measure).checked()
        if isinstance(tops := definition.told.highest, dict) and (stray := tops.keys() - {*definition.measures}):
            raise InputError(f"highest names {min(map(str, stray))}, and the function returns no number of that name.")
        if variant.has_win and variant.win not in variant.scores:
            raise InputError(f"win={variant.win} is above the highest score, which is {variant.scores[-1]}.")
        return variant

    def score(self, cards: Sequence[Card]) -> int:
        return self.play(cards).score

    def play(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> Playthrough:
        codes = bytes(card.code for card in cards[self.cut])
        return Playthrough(self.runner(seed, index).score([codes], False)[0], (), ())

    def runner(self, seed: int = 0, first_index: int = 0) -> "Runner":
        from oial_dist.games.function.running import Runner

        def deal_in_words(row: int, codes: bytes) -> str:
            cards, index = tuple(map(Card.from_code, codes)), first_index + row
            which = f"game {index} of seed {seed}" if cards == self.deal(seed, index)[self.cut] else "this"
            fields = "".join(f" {word}" for word in self.overrides(self._plain))
            return f"{which}{f', with{fields}' if fields else ''}: {' '.join(map(str, cards))}"

        return Runner(self.definition, dict(self.arguments), self._scored, self.scores[-1], deal_in_words)

    @property
    def _scored(self) -> str | None:
        """The name of the number that is the score, where numbers have names."""
        return self.measure or next(iter(self.definition.measures), None)

    @property
    def _plain(self) -> Self:
        return type(self)(definition=self.definition, arguments=tuple(self.definition.defaults.items()))

    @property
    def in_words(self) -> str:
        return f"The rules are those of {self.definition.code.file}."

    @property
    def scores(self) -> range:
        highest = self.definition.told.highest
        if isinstance(highest, dict) or self.measure:
            highest = (highest if isinstance(highest, dict) else {}).get(self._scored or "", HIGHEST_SCORE)
        return range((self.cards_played if highest == "cards" else highest) + 1)

    @property
    def has_win(self) -> bool:
        return self.measure is None

    @property
    def win(self) -> int | None:
        return super().win if self._told.win is None else self._told.win

    @classmethod
    def suspects(cls, claimed: Variant) -> list[Variant]:
        """The same function with one switch turned."""
        if not isinstance(claimed, cls):
            return []
        given = dict(claimed.arguments)
        turned = (given | {name: not value} for name, value in given.items() if isinstance(value, bool))
        return [replace(claimed, arguments=tuple(values.items())) for values in turned]

    @property
    def function(self) -> Definition:
        return self.definition

    @property
    def kernels(self) -> "_FunctionKernels":
        return _FunctionKernels(self)

    # The fields.

    def fields(self) -> dict[str, Field]:  # type: ignore[override]
        return self.definition.fields

    def own_values(self) -> dict[str, object]:
        added = {"dealt": self.dealt, "score": self._scored}
        return dict(self.arguments) | {name: added[name] for name in self.added_later}

    def identity(self) -> dict[str, Any]:
        return super().identity() | {"game": self.definition.code.scorer}

    def to_dict(self) -> dict[str, Any]:
        return super().identity() | {"code": self.definition.to_dict()}

    def changes(self, base: RuleFields | None = None) -> dict[str, str]:
        """The fields of another game mean nothing here, but its deck stays."""
        deck = base.deck if base else Deck()
        others = (base if base and base.game == self.game else replace(self._plain, deck=deck)).flat_fields()
        others["game"] = spelt(base and base.game)
        return {name: value for name, value in self.flat_fields().items() if value != others.get(name)}


class _FunctionKernels(Kernels[FunctionGame]):
    plays_sliced = False
    speeds = dict.fromkeys(_DEALING, 0.0)  # `seconds` tries the function.

    @property
    def stand_in(self) -> Variant:
        return _Weighing(self.variant.deck, len(self.variant.scores))

    def seconds(self, engine: str) -> float:
        playing = _python_seconds(self.variant)
        if engine != "reference" and self.variant.definition.code.may_be_compiled:
            speed = _speed(self.variant)
            playing = speed.seconds + speed.share_left * playing
        return _DEALING[engine] * self.variant.deck.size / 52 + playing

    def warning(self, engine: str) -> str | None:
        code = self.variant.definition.code
        if engine == "reference" or not code.may_be_compiled:
            return None
        # A function that fails on most deals does so before the wait for the compiler.
        in_python, speed = _python_seconds(self.variant), _speed(self.variant)
        if speed.share_left * in_python < speed.seconds and speed.share_left < 0.5:
            return None
        cause, file, line = speed.setback or ("this program", "", 0)
        deals = "" if speed.share_left > 0.95 else f" in about {speed.share_left:.0%} of the deals"
        rate = float(f"{1 / self.seconds('sliced'):.1g}")
        return (
            f"{code.place(line, file) if file else code.place()}: {cause} cannot be compiled, so {code.name} runs as "
            f"plain Python{deals}: about {rate:,.{0 if rate >= 1 else 4}f} games a second a core."
        )

    def scalar(self, decks: Codes, seed: int, first_index: int) -> Scores:
        import numpy as np

        return np.frombuffer(self.variant.runner(seed, first_index).score(decks, True), np.uint16)


@dataclass(frozen=True)
class _Weighing(Variant):
    """Every card and its place bear on the score. It checks an engine with no call of a function that may be slow."""

    count: int = whole(1, 1, 2**16, "scores").declared()

    game = "weighing"

    @property
    def kernels(self) -> "_WeighingKernels":
        return _WeighingKernels(self)

    @property
    def scores(self) -> range:
        return range(self.count)

    def score(self, cards: Sequence[Card]) -> int:
        return sum(card.code * place**2 for place, card in enumerate(cards, 1)) % 65521 % self.count

    def overrides(self, base: RuleFields | None = None) -> list[str]:
        return ["any function"]


class _WeighingKernels(Kernels[_Weighing]):
    plays_sliced = False
    speeds = dict.fromkeys(_DEALING, 1e4)


@lru_cache(maxsize=16384)
def _python_seconds(variant: FunctionGame) -> float:
    from oial_dist.games.function.discovering import trial_deals

    deals = [deal[variant.cut] for deal in trial_deals(variant.deck, _PYTHON_TRIALS)]
    return float(variant.runner().ask("try_python", deals))


@lru_cache(maxsize=16384)
def _speed(variant: FunctionGame) -> Speed:
    with suppress(MiscompiledError):  # It will be played in Python.
        return Speed(*variant.runner().ask("try_compiled", [deal[variant.cut] for deal in _any_deals(variant.deck)]))
    return Speed(0.0, 1.0, None)


@lru_cache(maxsize=16)
def _any_deals(deck: Deck) -> list[bytes]:
    """The true ones would take longer to deal in Python than to play."""
    chance, codes = random.Random(0), [card.code for card in deck.cards]
    return [bytes(chance.sample(codes, len(codes))) for _ in range(_COMPILED_TRIALS)]
