"""Between typed values and JSON. A plain class takes part through its `to_dict` and `from_dict`."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

Typed = TypeVar("Typed")

# Where the target is None, nothing wins. These are then zeros in memory, so that sums hold, and null in JSON.
_OF_WINS = {"wins": 0, "win_rate": 0.0, "win_interval": [0.0, 0.0], "win_fraction": "0"}


def _recode(plain: object, of_wins: Mapping[str, object]) -> Any:
    def recode(fields: dict[str, object]) -> dict[str, object]:
        has_no_win = fields.get("target", 0) is None and "win_rate" in fields
        return {name: of_wins.get(name, value) for name, value in fields.items()} if has_no_win else fields

    return json.loads(json.dumps(plain), object_hook=recode)


def to_json(typed: object) -> Any:
    plain = msgspec.to_builtins(typed, enc_hook=lambda one: one.item() if hasattr(one, "dtype") else one.to_dict())
    return _recode(plain, dict.fromkeys(_OF_WINS))


def from_json(stored: object, kind: type[Typed]) -> Typed:
    """Raises ValueError for values of another shape. Fields that the type does not know are passed over."""
    plain = _recode(stored, _OF_WINS)
    return msgspec.convert(plain, kind, str_keys=True, dec_hook=lambda own, value: own.from_dict(value))
