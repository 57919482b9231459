"""The ops that a reduction may apply in any order, and their neutral values."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.symbolic.node import Monoid

_FRACTION_BITS = {"f16": 10, "bf16": 7, "f32": 23, "f64": 52}


def monoid_of(name: str, type: ir.ScalarType) -> Monoid | None:
    if type.width is None or type.width == 1:
        return None
    sign = 1 << type.width - 1
    if type.is_integer:
        identities = {"addi": 0, "muli": 1, "xori": 0}
        idempotent = {"andi": -1, "ori": 0, "minsi": sign - 1, "maxsi": -sign, "minui": -1, "maxui": 0}
        identity = (identities | idempotent).get(name)
        return None if identity is None else Monoid((identity,), is_idempotent=name in idempotent)
    unit = 1 << _FRACTION_BITS[type.name]
    infinity = sign - unit
    nan = infinity + unit // 2
    return {
        "addf": Monoid((sign,), rounds=True, other_zero=0),
        "mulf": Monoid((sign // 2 - unit,), rounds=True),
        "minimumf": Monoid((infinity,), is_idempotent=True),
        "maximumf": Monoid((sign + infinity,), is_idempotent=True),
        "minnumf": Monoid((nan, sign + nan), is_idempotent=True),
        "maxnumf": Monoid((nan, sign + nan), is_idempotent=True),
    }.get(name)
