"""The operands, attributes and regions that each op has in generic form."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from shapecheck import ir
from shapecheck.ir.arithmetic import conversion
from shapecheck.mlir.vocabulary import DYNAMIC, OVERFLOW_FLAGS, PREDICATES, UNIT_FLAGS
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.literals import commas
from shapecheck.mlir.writing.releases import is_normalized

UNIT = ""


@dataclass
class GenericForm:
    groups: Sequence[Sequence[ir.Mixed]]
    """The operands by segment. Numbers among them are left out."""
    attributes: dict[str, str] = field(default_factory=dict)
    regions: Sequence[ir.Block | None] = ()
    has_segments: bool = False

    @property
    def segments(self) -> list[list[ir.Value]]:
        return [[item for item in group if isinstance(item, ir.Value)] for group in self.groups]


def generic_form(op: ir.Op, llvm: int) -> GenericForm:
    match op:
        case ir.Constant():
            return GenericForm([], {"value": literals.constant(op.value, constant_type(op))})
        case ir.Poison():
            return GenericForm([], {"value": "#ub.poison"})
        case ir.Elementwise():
            return GenericForm([op.operands], _elementwise_attributes(op))
        case ir.Affine():
            return GenericForm([op.operands], {"map": literals.affine_map(op.map)})
        case ir.Linearize():
            attributes = _arrays(static_basis=op.basis) | ({"disjoint": UNIT} if op.disjoint else {})
            return GenericForm([op.indices, op.basis], attributes, has_segments=True)
        case ir.Delinearize():
            return GenericForm([[op.index], op.basis], _arrays(static_basis=op.basis) if llvm >= 20 else {})
        case ir.Concat():
            return GenericForm([op.inputs], {"dim": f"{op.axis} : i64"})
        case ir.ExtractSlice() | ir.InsertSlice() | ir.ParallelInsertSlice():
            tensors = [[op.source]] if isinstance(op, ir.ExtractSlice) else [[op.source], [op.dest]]
            attributes = _arrays(static_offsets=op.offsets, static_sizes=op.sizes, static_strides=op.strides)
            return GenericForm([*tensors, op.offsets, op.sizes, op.strides], attributes, has_segments=True)
        case ir.Pad():
            attributes = _arrays(static_low=op.low, static_high=op.high) | (
                {"nofold": UNIT} if op.nofold else {}
            )
            return GenericForm([[op.source], op.low, op.high], attributes, [op.body], has_segments=True)
        case ir.ExpandShape() if op.output_shape is not None:
            attributes = {"reassociation": reassociation(op.groups)} | _arrays(
                static_output_shape=op.output_shape
            )
            return GenericForm([[op.source], op.output_shape], attributes)
        case ir.ExpandShape() | ir.CollapseShape():
            return GenericForm([[op.source]], {"reassociation": reassociation(op.groups)})
        case ir.Pack() | ir.Unpack():
            return _relayout(op)
        case ir.Fill():
            return GenericForm(
                [[op.value], [op.init]], {}, [_moving_body(op.value, op.init)], has_segments=True
            )
        case ir.Copy():
            attributes = {"cast": "#linalg.type_fn<cast_unsigned>"} if op.unsigned else {}
            body = _moving_body(op.source, op.init, unsigned=op.unsigned)
            return GenericForm([[op.source], [op.init]], attributes, [body], has_segments=True)
        case ir.Transpose():
            body = _moving_body(op.source, op.init, converts=False)
            return GenericForm([[op.source, op.init]], _arrays(permutation=op.permutation), [body])
        case ir.Broadcast():
            body = _moving_body(op.source, op.init, converts=False)
            return GenericForm([[op.source, op.init]], _arrays(dimensions=op.dimensions), [body])
        case ir.Generic():
            attributes = {
                "indexing_maps": f"[{commas(map(literals.affine_map, op.maps))}]",
                "iterator_types": f"[{commas(f'#linalg.iterator_type<{kind}>' for kind in op.iterators)}]",
            }
            return GenericForm([op.inputs, op.inits], attributes, [op.body], has_segments=True)
        case ir.LoopIndex():
            return GenericForm([], {"dim": f"{op.loop} : i64"})
        case ir.If():
            return GenericForm([[op.condition]], {}, [op.then, op.otherwise if has_else(op) else None])
        case ir.Forall() if llvm < 17 and is_normalized(op):
            return GenericForm([op.uppers, op.inits], {}, [op.body], has_segments=True)
        case ir.Forall():
            attributes = _arrays(staticLowerBound=op.lowers, staticUpperBound=op.uppers, staticStep=op.steps)
            return GenericForm(
                [op.lowers, op.uppers, op.steps, op.inits], attributes, [op.body], has_segments=True
            )
    return GenericForm([op.used_values()], {}, op.blocks())


def has_else(op: ir.If) -> bool:
    return bool(op.results or op.otherwise.arguments or op.otherwise.ops or op.otherwise.yields)


def reassociation(groups: ir.Groups) -> str:
    return f"[{commas(f'[{commas(group)}]' for group in groups)}]"


def constant_type(op: ir.Constant) -> ir.ScalarType | ir.TensorType:
    """The type of the value: that of the result, unless the value cannot have it."""
    type_, element = op.result.type, op.result.element_type
    count = len(op.value) if isinstance(op.value, tuple) else None
    if not isinstance(type_, ir.TensorType):
        return element if count is None else ir.TensorType((count,), element)
    if None not in type_.shape and count in (None, math.prod(size or 0 for size in type_.shape)):
        return type_
    return ir.TensorType((1 if count is None else count,), element)


def split_flags(flags: Iterable[str]) -> tuple[list[str], list[str], list[str]]:
    """The unit flags, the overflow flags and the fast-math flags."""
    unit: list[str] = []
    overflow: list[str] = []
    fast_math: list[str] = []
    for flag in flags:
        (unit if flag in UNIT_FLAGS else overflow if flag in OVERFLOW_FLAGS else fast_math).append(flag)
    return unit, overflow, fast_math


def _arrays(**lists: Sequence[ir.Mixed]) -> dict[str, str]:
    static = {
        name: commas(i if isinstance(i, int) else DYNAMIC for i in items) for name, items in lists.items()
    }
    return {name: f"array<i64: {items}>" if items else "array<i64>" for name, items in static.items()}


def _elementwise_attributes(op: ir.Elementwise) -> dict[str, str]:
    unit, overflow, fast_math = split_flags(op.flags)
    attributes = {UNIT_FLAGS[flag]: UNIT for flag in unit}
    if overflow:
        attributes["overflowFlags"] = f"#arith.overflow<{commas(overflow)}>"
    if fast_math:
        attributes["fastmath"] = f"#arith.fastmath<{commas(fast_math)}>"
    if op.predicate in PREDICATES.get(op.name, ()):
        attributes["predicate"] = f"{PREDICATES[op.name].index(op.predicate)} : i64"
    return attributes


def _relayout(op: ir.Pack | ir.Unpack) -> GenericForm:
    attributes = _arrays(inner_dims_pos=op.inner_dims_pos, static_inner_tiles=op.tiles)
    if op.outer_dims_perm:
        attributes |= _arrays(outer_dims_perm=op.outer_dims_perm)
    if isinstance(op, ir.Unpack):
        return GenericForm([[op.source, op.dest], op.tiles], attributes)
    padding = [op.padding] if op.padding else []
    return GenericForm([[op.source], [op.dest], padding, op.tiles], attributes, has_segments=True)


def _moving_body(
    source: ir.Value, init: ir.Value, *, converts: bool = True, unsigned: bool = False
) -> ir.Block:
    arguments = (ir.Value(source.element_type, "in"), ir.Value(init.element_type, "out"))
    name = conversion(source.element_type, init.element_type, unsigned) if converts else None
    if name is None:
        return ir.Block(arguments, (), arguments[:1])
    cast = ir.Elementwise(spelling=name, operands=arguments[:1], results=(ir.Value(init.element_type),))
    return ir.Block(arguments, (cast,), cast.results)
