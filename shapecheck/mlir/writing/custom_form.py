"""The custom form of each op, for the ops that it can express."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from shapecheck import ir
from shapecheck.ir.arithmetic import SIGNATURES, conversion
from shapecheck.mlir.vocabulary import PREDICATES
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.generic_form import constant_type, has_else, reassociation, split_flags
from shapecheck.mlir.writing.literals import commas
from shapecheck.mlir.writing.releases import is_normalized

_INDEX_FIELDS = frozenset(
    {"indices", "index", "basis", "dynamic_sizes", "axis", "offsets", "sizes", "strides", "low", "high"}
    | {"output_shape", "tiles", "lower", "upper", "step", "lowers", "uppers", "steps"}
)


class Writer(Protocol):
    def values(self, *items: ir.Mixed) -> str: ...

    def region(self, owner: ir.Op, block: ir.Block, *, header: bool = True) -> str: ...


def custom_form(op: ir.Op, writer: Writer) -> str | None:
    """What follows the op's name. None if MLIR's parser would refuse that, or infer another op from it."""
    if not _indices_are_index(op):
        return None
    for family in (_scalar_op, _tensor_op, _layout_op, _structured_op, _control_flow):
        if (text := family(op, writer)) is not None:
            return text
    return None


def typed(values: Sequence[ir.Value], writer: Writer) -> str:
    return f"{writer.values(*values)} : {commas(_types(values))}"


def _types(values: Iterable[ir.Value]) -> list[ir.Type]:
    return [value.type for value in values]


def _all_index(values: Iterable[object]) -> bool:
    return all(value.type == ir.INDEX for value in values if isinstance(value, ir.Value))


def _indices_are_index(op: ir.Op) -> bool:
    fields = (field for name, field in op.own_fields().items() if name in _INDEX_FIELDS)
    return all(_all_index(field if isinstance(field, tuple) else [field]) for field in fields)


def _scalar_op(op: ir.Op, writer: Writer) -> str | None:
    show = writer.values
    match op:
        case ir.Constant() if constant_type(op) == op.result.type:
            return " " + literals.constant(op.value, constant_type(op))
        case ir.Poison():
            return f" : {op.result.type}"
        case ir.Elementwise() if types := _elementwise_types(op):
            unit, overflow, fast_math = split_flags(op.flags)
            words = [f"{op.predicate}," if op.predicate else "", show(*op.operands), *unit]
            words += [f"overflow<{commas(overflow)}>"] if overflow else []
            words += [f"fastmath<{commas(fast_math)}>"] if fast_math else []
            return f" {' '.join(filter(None, words))} : {types}"
        case ir.Affine() if _is_plain_affine(op):
            symbols = f"[{show(*op.operands[op.map.dims :])}]" if op.map.symbols else ""
            return f" {literals.affine_map(op.map)}({show(*op.operands[: op.map.dims])}){symbols}"
        case ir.Linearize():
            disjoint = " disjoint" if op.disjoint else ""
            return f"{disjoint} [{show(*op.indices)}] by ({show(*op.basis)}) : {op.result.type}"
        case ir.Delinearize() if op.results:
            return f" {show(op.index)} into ({show(*op.basis)}) : {commas(_types(op.results))}"
        case ir.LoopIndex():
            return f" {op.loop} : {op.result.type}"
    return None


def _is_plain_affine(op: ir.Affine) -> bool:
    has_results = len(op.map.results) == 1 or op.kind != "apply"
    has_operands = len(op.operands) == op.map.dims + op.map.symbols
    return has_results and has_operands and _all_index(op.operands + op.results)


def _elementwise_types(op: ir.Elementwise) -> str | None:
    signature, types, result = SIGNATURES[op.name], _types(op.operands), op.result.type
    if len(types) != signature.arity:
        return None
    if op.name == "arith.select":
        if types[1:] != [result, result]:
            return None
        return str(result) if types[0] == ir.I1 else f"{types[0]}, {result}"
    if signature.result not in ("same", "i1"):
        return f"{types[0]} to {result}"
    inferred = types[0]
    if signature.result == "i1":
        if op.predicate not in PREDICATES[op.name]:
            return None
        inferred = replace(inferred, element=ir.I1) if isinstance(inferred, ir.TensorType) else ir.I1
    return str(types[0]) if len(set(types)) == 1 and result == inferred else None


def _tensor_op(op: ir.Op, writer: Writer) -> str | None:
    show = writer.values
    match op:
        case ir.Empty():
            return f"({show(*op.dynamic_sizes)}) : {op.result.type}"
        case ir.Splat() if op.value.type == op.result.element_type:
            sizes = f"[{show(*op.dynamic_sizes)}]" if op.dynamic_sizes else ""
            return f" {show(op.value)}{sizes} : {op.result.type}"
        case ir.Generate():
            sizes = f" {show(*op.dynamic_sizes)}" if op.dynamic_sizes else ""
            return f"{sizes} {writer.region(op, op.body)} : {op.result.type}"
        case ir.FromElements() if _has_its_elements(op):
            return f" {show(*op.elements)} : {op.result.type}"
        case ir.Dim() if op.result.type == ir.INDEX:
            return f" {show(op.source, op.axis)} : {op.source.type}"
        case ir.Cast():
            return f" {show(op.source)} : {op.source.type} to {op.result.type}"
        case ir.Concat():
            signature = literals.function_type(_types(op.inputs), [op.result.type])
            return f" dim({op.axis}) {show(*op.inputs)} : {signature}"
        case ir.Extract() if op.result.type == op.source.element_type:
            return f" {show(op.source)}[{show(*op.indices)}] : {op.source.type}"
        case ir.Insert() if (op.value.type, op.result.type) == (op.dest.element_type, op.dest.type):
            return f" {show(op.value)} into {show(op.dest)}[{show(*op.indices)}] : {op.dest.type}"
    return None


def _has_its_elements(op: ir.FromElements) -> bool:
    result = op.result.tensor_type
    if None in result.shape or len(op.elements) != math.prod(size or 0 for size in result.shape):
        return False
    return all(element.type == result.element for element in op.elements)


def _layout_op(op: ir.Op, writer: Writer) -> str | None:
    show = writer.values
    match op:
        case ir.ExtractSlice():
            return f" {show(op.source)}{_slice(op, writer)} : {op.source.type} to {op.result.type}"
        case ir.InsertSlice() | ir.ParallelInsertSlice() if _types(op.results) in ([], [op.dest.type]):
            types = f"{op.source.type} into {op.dest.type}"
            return f" {show(op.source)} into {show(op.dest)}{_slice(op, writer)} : {types}"
        case ir.Pad():
            pads = f"{'nofold ' if op.nofold else ''}low[{show(*op.low)}] high[{show(*op.high)}]"
            types = f"{op.source.type} to {op.result.type}"
            return f" {show(op.source)} {pads} {writer.region(op, op.body)} : {types}"
        case ir.ExpandShape() | ir.CollapseShape():
            sizes = op.output_shape if isinstance(op, ir.ExpandShape) else None
            shape = "" if sizes is None else f" output_shape [{show(*sizes)}]"
            types = f"{op.source.type} into {op.result.type}"
            return f" {show(op.source)} {reassociation(op.groups)}{shape} : {types}"
        case ir.Pack() | ir.Unpack() if op.result.type == op.dest.type:
            text = f" {show(op.source)}"
            if isinstance(op, ir.Pack) and op.padding:
                text += f" padding_value({typed([op.padding], writer)})"
            if op.outer_dims_perm:
                text += f" outer_dims_perm = [{commas(op.outer_dims_perm)}]"
            text += f" inner_dims_pos = [{commas(op.inner_dims_pos)}] inner_tiles = [{show(*op.tiles)}]"
            return f"{text} into {show(op.dest)} : {op.source.type} -> {op.dest.type}"
    return None


def _slice(op: ir.ExtractSlice | ir.InsertSlice | ir.ParallelInsertSlice, writer: Writer) -> str:
    return " ".join(f"[{writer.values(*part)}]" for part in (op.offsets, op.sizes, op.strides))


def _structured_op(op: ir.Op, writer: Writer) -> str | None:
    def operands(inputs: Sequence[ir.Value], inits: Sequence[ir.Value]) -> str:
        groups = (("ins", inputs), ("outs", inits))
        return "".join(f" {keyword}({typed(values, writer)})" for keyword, values in groups if values)

    match op:
        case ir.Fill() if _converts(op.value, op.init):
            return operands([op.value], [op.init]) + _arrow(op)
        case ir.Copy() if _converts(op.source, op.init):
            cast = " {cast = #linalg.type_fn<cast_unsigned>}" if op.unsigned else ""
            return cast + operands([op.source], [op.init]) + _arrow(op)
        case ir.Transpose() if op.result.type == op.init.type:
            return f"{operands([op.source], [op.init])} permutation = [{commas(op.permutation)}]"
        case ir.Broadcast() if op.result.type == op.init.type:
            return f"{operands([op.source], [op.init])} dimensions = [{commas(op.dimensions)}]"
        case ir.Generic():
            maps, iterators = (
                commas(map(literals.affine_map, op.maps)),
                commas(map(literals.quoted, op.iterators)),
            )
            traits = f"{{indexing_maps = [{maps}], iterator_types = [{iterators}]}}"
            return f" {traits}{operands(op.inputs, op.inits)} {writer.region(op, op.body)}{_arrow(op)}"
    return None


def _converts(source: ir.Value, init: ir.Value) -> bool:
    elements = source.element_type, init.element_type
    return elements[0] == elements[1] or (conversion(*elements) is not None and not elements[1].is_index)


def _arrow(op: ir.Op) -> str:
    return f" -> {literals.result_types(_types(op.results))}" if op.results else ""


def _control_flow(op: ir.Op, writer: Writer) -> str | None:
    show = writer.values
    match op:
        case ir.If() if op.condition.type == ir.I1 and not op.then.arguments + op.otherwise.arguments:
            otherwise = f" else {writer.region(op, op.otherwise)}" if has_else(op) else ""
            results = f" -> ({commas(_types(op.results))})" if op.results else ""
            return f" {show(op.condition)}{results} {writer.region(op, op.then)}{otherwise}"
        case ir.For() if _carries_plainly(op, 1):
            bounds = (
                f"{show(op.body.arguments[0])} = {show(op.lower)} to {show(op.upper)} step {show(op.step)}"
            )
            return f" {bounds}{_loop_tail(op, 'iter_args', writer)}"
        case ir.Forall() if _carries_plainly(op, len(op.uppers)) and _has_all_bounds(op):
            bounds = f"= ({show(*op.lowers)}) to ({show(*op.uppers)}) step ({show(*op.steps)})"
            bounds = f"in ({show(*op.uppers)})" if is_normalized(op) else bounds
            counters = show(*op.body.arguments[: len(op.uppers)])
            return f" ({counters}) {bounds}{_loop_tail(op, 'shared_outs', writer)}"
    return None


def _has_all_bounds(op: ir.Forall) -> bool:
    return len(op.lowers) == len(op.uppers) == len(op.steps)


def _carries_plainly(op: ir.For | ir.Forall, loops: int) -> bool:
    carried = _types(op.inits)
    return _types(op.results) == carried and _types(op.body.arguments) == [ir.INDEX] * loops + carried


def _loop_tail(op: ir.For | ir.Forall, keyword: str, writer: Writer) -> str:
    body = writer.region(op, op.body, header=False)
    if not op.inits:
        return f" {body}"
    pairs = zip(op.body.arguments[-len(op.inits) :], op.inits)
    carried = commas(f"{writer.values(argument)} = {writer.values(init)}" for argument, init in pairs)
    return f" {keyword}({carried}) -> ({commas(_types(op.results))}) {body}"
