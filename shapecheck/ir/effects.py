"""The ops on memory that the frameworks themselves need. No text spells them."""

from __future__ import annotations

from shapecheck.ir.program import Block, Op, Role, holding, op_class
from shapecheck.ir.storage import Arrangement, Storage
from shapecheck.ir.types import ScalarType, Value

TRACE = ScalarType("i64")
"""The type of what `Trace` gives."""


class Effect(Op):
    @property
    def has_effects(self) -> bool:
        return True


@op_class
class Demand(Op):
    """Undefined unless the `i1` is true."""

    condition: Value
    reason: str = holding(Role.REMARK)


@op_class
class Enter(Effect):
    """A buffer that holds the elements of a tensor, and overlaps no other."""

    source: Value
    storage: Storage
    identity: str | None = None
    """Equal in the two programs where they are handed the same buffer. For any global, its name."""
    is_dense: bool = False
    """Whether its rows lie one after another, though its type leaves the strides open."""
    occasion: object = holding(Role.DATA, default=None)
    """Two buffers share the unknowns of their layout only if this is equal. Equal elements do not suffice."""
    arrangement: Arrangement = holding(Role.REMARK, default=Arrangement.GAPS)


@op_class
class Leave(Effect):
    """What the caller finds in a buffer. If that is freed or was on the stack, nothing is specified."""

    source: Value
    subject: str
    """What to call it in a counterexample."""


@op_class
class Lasts(Effect):
    """An `i1`: true if the caller may go on using a value, and unspecified if it is a buffer that is gone."""

    source: Value
    subject: str


@op_class
class Apart(Effect):
    """An `i1`: true if two buffers last and are of different allocations, and otherwise unspecified.

    Without an `other`, it is true if the source is on the heap, so that the caller may write and free it.
    Nothing is known of the buffer of a tensor, or of whether two constants are one.
    """

    source: Value
    other: Value | None
    subject: str
    other_subject: str


@op_class
class Disjoint(Apart):
    """As `Apart`, but it is enough that the two have no element in common.

    Without an `other`, it is true if the caller may write each element without changing another.
    """

    stem: str
    """Equal in the two programs where they are asked about the same results."""


@op_class
class Outside(Apart):
    """As `Apart`, for an `other` that is an argument and a buffer only in after. Nothing lies in a tensor."""

    other: Value


@op_class
class NamedBuffer(Effect):
    """The buffer that was entered for a global."""

    symbol: str


@op_class
class StackFrame(Effect):
    """Runs its block. What that puts on the stack is gone afterwards."""

    body: Block


@op_class
class SameShape(Op):
    """Undefined unless the two tensors have one shape."""

    one: Value
    other: Value


@op_class
class Trace(Effect):
    """An `i64` that stands for the calls so far to functions without a body, with their arguments."""

    has_floats: bool = holding(Role.REMARK, default=True)
    """Whether a replay may tell two calls apart by a float alone."""


class Outward(Effect):
    """An op that the world outside sees, and so the `Trace` records."""
