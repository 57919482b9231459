"""Prints fill, copy, transpose and broadcast, with the bodies that generic form spells out."""

from __future__ import annotations

from msgspec import structs

from shapecheck import ir
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.arith.signatures import conversion
from shapecheck.dialects.generic.printing import arrow, ins_and_outs
from shapecheck.dialects.moves.op import Broadcast, Copy, Fill, Transpose
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.declared import declared_generic_form
from shapecheck.mlir.writing.forms import (
    GenericForm,
    Printer,
    prints,
    prints_generic,
)
from shapecheck.mlir.writing.literals import commas

_UNSIGNED = {"cast": "#linalg.type_fn<cast_unsigned>"}


@prints(Fill)
def _print_fill(op: Fill, printer: Printer) -> str | None:
    return ins_and_outs([op.value], [op.init], printer) + arrow(op) if _converts(op.value, op.init) else None


@prints(Copy)
def _print_copy(op: Copy, printer: Printer) -> str | None:
    cast = f" {literals.dictionary(_UNSIGNED)}" if op.unsigned else ""
    text = cast + ins_and_outs([op.source], [op.init], printer) + arrow(op)
    return text if _converts(op.source, op.init) else None


@prints(Transpose, Broadcast)
def _print_with_axes(op: Transpose | Broadcast, printer: Printer) -> str | None:
    name, axes = (
        ("permutation", op.permutation) if isinstance(op, Transpose) else ("dimensions", op.dimensions)
    )
    text = f"{ins_and_outs([op.source], [op.init], printer)} {name} = [{commas(axes)}]"
    return text if op.result.type == op.init.type else None


@prints_generic(Fill)
def _generic_fill(op: Fill, llvm: int) -> GenericForm:
    return GenericForm([[op.value], [op.init]], {}, [_moving_body(op.value, op.init)], has_segments=True)


@prints_generic(Copy)
def _generic_copy(op: Copy, llvm: int) -> GenericForm:
    body = _moving_body(op.source, op.init, unsigned=op.unsigned)
    return GenericForm(
        [[op.source], [op.init]], {**_UNSIGNED} if op.unsigned else {}, [body], has_segments=True
    )


@prints_generic(Transpose, Broadcast)
def _generic_with_axes(op: Transpose | Broadcast, llvm: int) -> GenericForm:
    return structs.replace(
        declared_generic_form(op), regions=[_moving_body(op.source, op.init, converts=False)]
    )


def _moving_body(
    source: ir.Value, init: ir.Value, *, converts: bool = True, unsigned: bool = False
) -> ir.Block:
    arguments = (ir.Value(source.element_type, "in"), ir.Value(init.element_type, "out"))
    name = conversion(source.element_type, init.element_type, unsigned) if converts else None
    if name is None:
        return ir.Block(arguments, (), arguments[:1])
    cast = Elementwise(spelling=name, operands=arguments[:1], results=(ir.Value(init.element_type),))
    return ir.Block(arguments, (cast,), cast.results)


def _converts(source: ir.Value, init: ir.Value) -> bool:
    elements = source.element_type, init.element_type
    return elements[0] == elements[1] or (conversion(*elements) is not None and not elements[1].is_index)
