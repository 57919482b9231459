"""The vector ops that combine lanes."""

from __future__ import annotations

from functools import partial

from shapecheck import ir
from shapecheck.dialects.arith.signatures import FAST_MATH_FLAGS
from shapecheck.dialects.vector_sums.kinds import FLOAT_KINDS, INTEGER_KINDS, OLDER_KINDS
from shapecheck.ir import Op, Value
from shapecheck.mlir.codecs import (
    AFFINE_MAPS,
    BOOLEAN,
    INTEGER_64,
    INTEGERS_64,
    Codec,
    any_attribute,
    list_of,
)
from shapecheck.mlir.declaration import (
    ANY,
    SCALAR,
    VECTOR,
    attribute,
    declare,
    one,
    operand,
    optional,
    same_as,
    several,
)
from shapecheck.mlir.reading.attributes import Attribute, Tagged
from shapecheck.mlir.reading.op_parser import OpParser
from shapecheck.mlir.reading.statement import NotModelled, Rejected, as_iterator, as_keyword
from shapecheck.mlir.writing.literals import commas


def _kind(attribute: Attribute, name: str) -> str:
    kind = as_keyword(attribute, name, "#vector.kind")
    if kind not in (*INTEGER_KINDS, *FLOAT_KINDS, *OLDER_KINDS):
        raise Rejected(f"there is no combining kind {kind}")
    return OLDER_KINDS.get(kind, kind)


def _flags(attribute: Attribute, name: str) -> tuple[str, ...]:
    flags = set(as_keyword(attribute, name, "#arith.fastmath").split(",")) - {"none"}
    if unknown := flags - {*FAST_MATH_FLAGS, "fast"}:
        raise NotModelled(f"it has the flag {min(unknown)!r}")
    return ("fast",) if "fast" in flags or flags.issuperset(FAST_MATH_FLAGS) else tuple(sorted(flags))


def _in_brackets(parser: OpParser) -> Attribute:
    return Tagged("", parser.cursor.skip_brackets("<"))


KIND = Codec(_kind, _in_brackets, "<{}>".format, "#vector.kind<{}>".format)
FAST_MATH = Codec(
    _flags,
    _in_brackets,
    lambda flags: f"<{commas(flags)}>",
    lambda flags: f"#arith.fastmath<{commas(flags)}>",
)
_iterator = partial(as_iterator, tag="#vector.iterator_type")
ITERATORS = list_of(Codec(_iterator, any_attribute, str, "#vector.iterator_type<{}>".format))


@declare(
    "vector.reduction",
    " $kind, $source{, $acc}?{ fastmath$fastmath}? attr-dict : type($source) into type($result)",
    one(SCALAR),
)
class Reduction(Op):
    kind: str = attribute(KIND)
    source: Value = operand(VECTOR)
    acc: Value | None = optional(SCALAR, same_as("result"), default=None)
    fastmath: tuple[str, ...] = attribute(FAST_MATH, since=18, default=())


@declare(
    "vector.multi_reduction",
    " $kind, $source, $acc{ fastmath$fastmath}? attr-dict $axes : type($source) to type($result)",
    one(ANY),
)
class MultiReduction(Op):
    kind: str = attribute(KIND)
    source: Value = operand(VECTOR)
    acc: Value = operand(ANY, same_as("result"))
    axes: tuple[int, ...] = attribute(INTEGERS_64, "reduction_dims")
    fastmath: tuple[str, ...] = attribute(FAST_MATH, since=23, default=())


@declare("vector.contract", None, one(ANY))
class Contract(Op):
    lhs: Value = operand(VECTOR)
    rhs: Value = operand(VECTOR)
    acc: Value = operand(ANY)
    maps: tuple[ir.AffineMap, ...] = attribute(AFFINE_MAPS, "indexing_maps")
    iterators: tuple[str, ...] = attribute(ITERATORS, "iterator_types")
    kind: str = attribute(KIND, default="add")
    fastmath: tuple[str, ...] = attribute(FAST_MATH, since=23, default=())


@declare("vector.outerproduct", None, one(VECTOR))
class OuterProduct(Op):
    lhs: Value = operand(VECTOR)
    rhs: Value = operand(ANY)
    acc: Value | None = optional(VECTOR, default=None)
    kind: str = attribute(KIND, default="add")


@declare("vector.fma", " $lhs, $rhs, $acc attr-dict : type($lhs)", one(VECTOR, same_as("lhs")))
class Fma(Op):
    lhs: Value = operand(VECTOR)
    rhs: Value = operand(VECTOR, same_as("lhs"))
    acc: Value = operand(VECTOR, same_as("lhs"))


@declare("vector.scan", None, several(VECTOR))
class Scan(Op):
    kind: str = attribute(KIND)
    source: Value = operand(VECTOR)
    initial: Value = operand(VECTOR)
    axis: int = attribute(INTEGER_64, "reduction_dim")
    inclusive: bool = attribute(BOOLEAN)


def outer_type(lhs: ir.Type, rhs: ir.Type) -> ir.Type:
    """Of an outer product."""
    if not (isinstance(lhs, ir.VectorType) and isinstance(rhs, ir.VectorType)):
        return lhs
    return ir.VectorType.of(lhs.lanes + rhs.lanes, lhs.element)
