"""A pure op that has no model."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.arith.op import NAN_BITS_UNREAD
from shapecheck.dialects.arith.signatures import SIGNATURES
from shapecheck.ir.program import op_class


@op_class
class Opaque(ir.Foreign):
    """A pure, deterministic op on scalars and ranked tensors."""

    signature: str
    """Everything but the operands and the types that decides the results: attributes and regions."""
    shaped_like: tuple[int, ...] = ()
    """In a destination-style op, the position of the operand whose shape each result has."""

    @property
    def choices(self) -> tuple[str, ...]:
        return (NAN_BITS_UNREAD,) * (self.name == "tensor.bitcast" and self.operands[0].element_type.is_float)

    @property
    def unchecked(self) -> str | None:
        if self.name in SIGNATURES:
            return None
        operands, results = (", ".join(map(_without_sizes, each)) for each in (self.operands, self.results))
        return f"{self.name} of a type like ({operands}) -> ({results})\n{self.signature}"


def _without_sizes(value: ir.Value) -> str:
    """Folding a cast into an op changes which sizes are static."""
    type = value.type
    return str(replace(type, shape=(None,) * type.rank) if isinstance(type, ir.TensorType) else type)
