"""Prints a generic that was read from a named op under that name, if the name still says all of it."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.generic.op import Generic
from shapecheck.dialects.generic.printing import arrow, ins_and_outs
from shapecheck.dialects.named.operands import all_parallel, identity_map
from shapecheck.dialects.named.payloads import CONTRACTIONS, ELEMENTWISE, WINDOWED
from shapecheck.dialects.named.sums import (
    OBEY_CAST,
    OWN_MAPS,
    OWN_MAPS_SINCE,
    Traits,
    is_in_release,
    loops_and_accesses,
    projections,
)
from shapecheck.dialects.named.syntax import elementwise
from shapecheck.dialects.opaque.building import block_text
from shapecheck.mlir.codecs import bracketed
from shapecheck.mlir.reading.attributes import Tagged
from shapecheck.mlir.reading.statement import SEGMENTS, NotModelled, Rejected, Statement
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.forms import Printer, prints_as_spelled, types_of

_SIMPLE = [name for name in ELEMENTWISE if not name.startswith(("linalg.elementwise", "linalg.elemwise"))]
_KINDS = [
    *(name.removeprefix("linalg.") for name in _SIMPLE if name not in ("linalg.max", "linalg.min")),
    *("max_signed", "min_signed", "max_unsigned", "min_unsigned"),
]
_RELEASES = {True: range(19, 23), False: range(22, 100)}
"""Those known to have the simple ops, such as `linalg.add`, and to have `linalg.elementwise`."""


@prints_as_spelled(*CONTRACTIONS, *WINDOWED)
def _sum(op: ir.Op, printer: Printer) -> str | None:
    if not (isinstance(op, Generic) and len(op.inits) == 1 and op.maps):
        return None
    traits = _traits(op)
    if not is_in_release(op.name, printer.llvm) or (traits.maps and printer.llvm < OWN_MAPS_SINCE):
        return None
    try:
        implied = traits.op(op.name, (*op.inputs, *op.inits), printer.llvm)
    except (Rejected, NotModelled):
        return None
    if _nest(implied) != _nest(op):
        return None
    attributes = {
        key: f"dense<{bracketed(each)}> : tensor<{len(each)}xi64>" for key, each in traits.steps.items()
    }
    if traits.is_unsigned:
        attributes["cast"] = "#linalg.type_fn<cast_unsigned>"
    maps = f"indexing_maps = {bracketed([*map(literals.affine_map, traits.maps)])}" if traits.maps else ""
    head = "".join(f" {part}" for part in (maps, literals.dictionary(attributes)) if part)
    return f"{head}{ins_and_outs(op.inputs, op.inits, printer)}{arrow(op)}"


def _nest(op: Generic) -> object:
    return op.maps, op.iterators, block_text(op.body, [])


def _traits(op: Generic) -> Traits:
    """A guess."""
    if op.name in CONTRACTIONS:
        has_own_maps = op.name in OWN_MAPS and op.maps != projections(*loops_and_accesses(op.name))
        is_unsigned = any(
            each.name in ("arith.extui", "arith.uitofp", "arith.fptoui") for each in op.body.ops
        )
        return Traits(op.maps if has_own_maps else (), is_unsigned and op.name in OBEY_CAST)
    sums = [expr for expr in op.maps[0].results if isinstance(expr, ir.AffineBinary)]
    strides, dilations = (tuple(_factor(getattr(each, side)) for each in sums) for side in ("left", "right"))
    return Traits(
        strides=() if set(strides) <= {1} else strides, dilations=() if set(dilations) <= {1} else dilations
    )


def _factor(expr: ir.AffineExpr) -> int:
    return expr.right if isinstance(expr, ir.AffineBinary) and isinstance(expr.right, int) else 1


@prints_as_spelled("linalg.reduce")
def _reduce(op: ir.Op, printer: Printer) -> str | None:
    if not (isinstance(op, Generic) and op.inputs and types_of(op.results) == types_of(op.inits)):
        return None
    count, rank, source = len(op.inputs), len(op.iterators), op.inputs[0].type
    kept = [loop for loop, kind in enumerate(op.iterators) if kind == "parallel"]
    if not (isinstance(source, ir.TensorType) and source.rank == rank):
        return None
    shapes = [source.shape] * count + [tuple(source.shape[axis] for axis in kept)] * count
    maps = (identity_map(rank),) * count + (ir.AffineMap.projection(rank, kept),) * count
    if op.maps != maps or [getattr(each.type, "shape", None) for each in (*op.inputs, *op.inits)] != shapes:
        return None
    reduced = bracketed([loop for loop in range(rank) if loop not in kept])
    arguments = literals.commas(f"{printer.values(each)}: {each.type}" for each in op.body.arguments)
    body = printer.region(op, op.body, header=False)
    return f"{ins_and_outs(op.inputs, op.inits, printer)} dimensions = {reduced} ({arguments}) {body}"


@prints_as_spelled(*_SIMPLE, "linalg.elementwise")
def _elementwise(op: ir.Op, printer: Printer) -> str | None:
    is_simple, llvm = op.name in _SIMPLE, printer.llvm
    if not (isinstance(op, Generic) and len(op.inits) == 1 and llvm in _RELEASES[is_simple]):
        return None
    for kind in [None] if is_simple else _KINDS:
        statement = Statement(op.name, operands=op.used_values(), has_implicit_body=True, llvm=llvm)
        statement.attributes = {
            SEGMENTS: (len(op.inputs), 1),
            "kind": Tagged("", kind or ""),
            "indexing_maps": op.maps,
        }
        try:
            implied = elementwise(statement)
        except (Rejected, NotModelled):
            continue
        if isinstance(implied, Generic) and _nest(implied) == _nest(op):
            head = (
                "" if is_simple else f" <{kind}>" if llvm >= 24 else f" kind=#linalg.elementwise_kind<{kind}>"
            )
            if not is_simple and set(op.maps) != {identity_map(len(op.iterators))}:
                head += f" indexing_maps = {bracketed([*map(literals.affine_map, op.maps)])}"
            return f"{head}{ins_and_outs(op.inputs, op.inits, printer)}{arrow(op)}"
    return None


@prints_as_spelled("linalg.map")
def _map(op: ir.Op, printer: Printer) -> str | None:
    if not (isinstance(op, Generic) and len(op.inits) == 1 and types_of(op.results) == types_of(op.inits)):
        return None
    shapes = {getattr(each.type, "shape", None) for each in op.used_values()}
    if len(shapes) > 1 or _nest(all_parallel(op.inputs, op.inits[0], op.body)) != _nest(op):
        return None
    *inputs, out = op.body.arguments
    if printer.llvm >= 22:
        inputs.append(out)
    elif out in op.all_used_values():
        return None
    arguments = literals.commas(f"{printer.values(each)}: {each.type}" for each in inputs)
    body = printer.region(op, op.body, header=False)
    return f"{ins_and_outs(op.inputs, op.inits, printer)} ({arguments}) {body}"
