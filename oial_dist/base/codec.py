"""Between typed values and JSON. A plain class takes part through its `to_dict` and `from_dict`."""

import json
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias, TypeVar

import msgspec

Typed = TypeVar("Typed")

if TYPE_CHECKING:
    OfWins: TypeAlias = Annotated[Typed, "never None in memory"]
else:
    OfWins = Typed | None


class MayLackWin(msgspec.Struct, frozen=True, kw_only=True):
    """Where nothing wins, the fields that are `OfWins` are zeros in memory, so that sums hold, and null in JSON."""

    target: int | None

    zeros: ClassVar[dict[str, object]] = {"wins": 0, "win_rate": 0.0, "win_interval": (0.0, 0.0)}

    def __post_init__(self) -> None:
        if self.target is None:
            for name, zero in self.zeros.items():
                msgspec.structs.force_setattr(self, name, zero)
        elif getattr(self, "win_rate", 0) is None:
            raise ValueError("a win rate is missing")


def _without_wins(typed: object, plain: Any) -> None:
    if isinstance(typed, list) and typed and isinstance(typed[0], msgspec.Struct):
        for pair in zip(typed, plain, strict=True):
            _without_wins(*pair)
    elif isinstance(typed, MayLackWin) and typed.target is None:
        plain.update(dict.fromkeys(typed.zeros))
    elif isinstance(typed, msgspec.Struct):
        for name in plain.keys() & typed.__struct_fields__:
            _without_wins(getattr(typed, name), plain[name])


def to_json(typed: object) -> Any:
    plain = msgspec.to_builtins(typed, enc_hook=lambda one: one.item() if hasattr(one, "dtype") else one.to_dict())
    _without_wins(typed, plain)
    return json.loads(json.dumps(plain))


def from_json(stored: object, kind: type[Typed]) -> Typed:
    """Raises ValueError for values of another shape. Fields that the type does not know are passed over."""
    return msgspec.convert(stored, kind, str_keys=True, dec_hook=lambda own, value: own.from_dict(value))
