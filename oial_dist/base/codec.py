"""Between typed values and JSON. A plain class takes part through its `to_dict` and `from_dict`."""

import json
from typing import Any, TypeVar

import msgspec

Typed = TypeVar("Typed")


def to_json(typed: object) -> Any:
    plain = msgspec.to_builtins(typed, enc_hook=lambda one: one.item() if hasattr(one, "dtype") else one.to_dict())
    return json.loads(json.dumps(plain))


def from_json(stored: object, kind: type[Typed]) -> Typed:
    """Raises ValueError for values of another shape. Fields that the type does not know are passed over."""
    return msgspec.convert(stored, kind, str_keys=True, dec_hook=lambda own, value: own.from_dict(value))
