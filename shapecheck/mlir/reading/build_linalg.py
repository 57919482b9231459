"""Builds linalg's structured ops."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.mlir.reading.attributes import I64, Tagged
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.opaque import block_text, destinations, opaque
from shapecheck.mlir.reading.payloads import CONTRACTIONS, ELEMENTWISE, WINDOWED, Payload, arity
from shapecheck.mlir.reading.statement import (
    Builder,
    NotModelled,
    Rejected,
    Statement,
    as_keyword,
    as_list,
    counted,
    index,
    only,
    scalar,
    tensor,
)
from shapecheck.mlir.reading.windows import Steps, are_usual_maps

_YIELD = "linalg.yield"
_MEMOIZED = "linalg.memoized_indexing_maps"
_TAKE_MAPS = ("linalg.matmul", "linalg.batch_matmul", "linalg.batch_reduce_matmul", "linalg.contract")
_TAKE_CAST = (*_TAKE_MAPS, "linalg.matmul_transpose_a", "linalg.matmul_transpose_b")


def _operands(statement: Statement, count: int) -> tuple[list[ir.Value], ir.Value]:
    """The inputs and the one init."""
    inputs, inits = statement.segments(2)
    return counted(inputs, count, "input"), tensor(only(inits, "destination"))


def _rank(value: ir.Value) -> int:
    return value.type.rank if isinstance(value.type, ir.TensorType) else 0


def _identity(rank: int) -> ir.AffineMap:
    return ir.AffineMap.projection(rank, range(rank))


def _is_unsigned(statement: Statement) -> bool:
    cast = statement.keyword("cast", "cast_signed")
    if cast not in ("cast_signed", "cast_unsigned"):
        raise NotModelled(f"it converts by {cast}")
    return cast == "cast_unsigned"


def _body(statement: Statement, unsigned: bool, compute: Callable[[Payload], ir.Value]) -> ir.Block:
    """The region of generic form, or the one that custom form implies."""
    if not statement.has_implicit_body:
        return statement.body(_YIELD)
    payload = Payload(statement, unsigned)
    return payload.block(compute(payload))


def _check_moves(statement: Statement, unsigned: bool = False) -> None:
    """The ops that only move elements keep no body, so the one in the text must do just that."""
    tensor(statement.result())
    if statement.has_implicit_body:
        return
    body = statement.body(_YIELD)
    if [value.type for value in body.arguments] != [value.element_type for value in statement.operands]:
        raise Rejected("the arguments of its body must have the element types of its operands")
    source, init = body.arguments
    if not body.ops and body.yields == (source,):
        if source.type != init.type:
            raise Rejected(f"its body yields {source.type}, but its destination holds {init.type}")
        return
    payload = Payload(statement, unsigned)
    converts = statement.name in ("linalg.fill", "linalg.copy")
    if not converts or block_text(body, []) != block_text(payload.block(payload.cast(*payload.inputs)), []):
        raise NotModelled("its body is not the usual one")


def _converted(statement: Statement) -> tuple[ir.Value, ir.Value]:
    """The input and the init of a fill or a copy. Custom form can convert from `index`, but not to it."""
    (source,), init = _operands(statement, 1)
    if statement.has_implicit_body and init.element_type.is_index and not source.element_type.is_index:
        raise Rejected(f"it cannot convert {source.element_type} to index")
    return source, init


def _fill(statement: Statement) -> ir.Op:
    value, init = _converted(statement)
    if isinstance(value.type, ir.TensorType) and value.type.rank == 0:
        raise NotModelled("its value is a tensor")
    _check_moves(statement)
    return ir.Fill(value=scalar(value), init=init)


def _copy(statement: Statement) -> ir.Op:
    source, init = _converted(statement)
    unsigned = _is_unsigned(statement)
    if _rank(source) == 0 and (_rank(init) or isinstance(source.type, ir.ScalarType)):
        body = _body(statement, unsigned, lambda payload: payload.cast(*payload.inputs))
        return _all_parallel([source], init, body)
    _check_moves(statement, unsigned)
    return ir.Copy(source=source, init=init, unsigned=unsigned)


def _transpose(statement: Statement) -> ir.Op:
    source, init = map(tensor, statement.exactly(2))
    _check_moves(statement)
    return ir.Transpose(source=source, init=init, permutation=statement.integers("permutation"))


def _broadcast(statement: Statement) -> ir.Op:
    source, init = map(tensor, statement.exactly(2))
    _check_moves(statement)
    return ir.Broadcast(source=source, init=init, dimensions=statement.integers("dimensions"))


def _generic(statement: Statement) -> ir.Op:
    inputs, inits = statement.segments(2)
    for remark in ("doc", "library_call"):
        statement.flag(remark)
    listed = as_list(statement.required("iterator_types"), "iterator_types")
    iterators = tuple(as_keyword(iterator, "iterator_types") for iterator in listed)
    if not {"parallel", "reduction"}.issuperset(iterators):
        raise Rejected("each of its iterators must be parallel or reduction")
    return ir.Generic(
        inputs=tuple(inputs),
        inits=tuple(map(tensor, inits)),
        maps=statement.maps("indexing_maps"),
        iterators=iterators,
        body=statement.body(_YIELD),
    )


def _all_parallel(inputs: Sequence[ir.Value], init: ir.Value, body: ir.Block) -> ir.Generic:
    """An input of rank 0 is read at every point."""
    rank = _rank(init)
    maps = tuple(_identity(rank) if _rank(value) else ir.AffineMap(rank, 0, ()) for value in (*inputs, init))
    return ir.Generic(
        inputs=tuple(inputs), inits=(init,), maps=maps, iterators=("parallel",) * rank, body=body
    )


def _elementwise(statement: Statement) -> ir.Op:
    name = statement.name.removeprefix("linalg.")
    converts = name.startswith("elemwise_")
    if converts:
        function = statement.keyword("fun", "exp" if name == "elemwise_unary" else "add")
    else:
        function = statement.keyword("kind") if name == "elementwise" else name
    inputs, init = _operands(statement, arity(function))
    body = _body(
        statement,
        converts and _is_unsigned(statement),
        lambda payload: payload.apply(
            function, *(map(payload.cast, payload.inputs) if converts else payload.inputs)
        ),
    )
    op = _all_parallel(inputs, init, body)
    if name != "elementwise":
        return op
    has_maps = "indexing_maps" in statement.attributes
    return replace(op, maps=statement.maps("indexing_maps") if has_maps else op.maps[-1:] * len(op.maps))


def _map(statement: Statement) -> ir.Op:
    statement.leading(1)
    *inputs, init = map(tensor, statement.operands)
    if any(value.tensor_type.shape != init.tensor_type.shape for value in inputs):
        raise Rejected("its inputs must have the shape of its destination")
    body = statement.body(_YIELD)
    # Before LLVM 22, the body has no argument for the init.
    if len(body.arguments) == len(inputs):
        body = replace(body, arguments=(*body.arguments, ir.Value(init.element_type, "out")))
    return _all_parallel(inputs, init, body)


def _reduce(statement: Statement) -> ir.Op:
    count, odd = divmod(len(statement.operands), 2)
    if odd or not count:
        raise Rejected("it must have as many destinations as inputs, and at least one")
    operands = tuple(map(tensor, statement.operands))
    shape, reduced = operands[0].tensor_type.shape, statement.integers("dimensions")
    if list(reduced) != [axis for axis in range(len(shape)) if axis in reduced]:
        raise Rejected("its dimensions must be axes of its input, in increasing order")
    kept = [axis for axis in range(len(shape)) if axis not in reduced]
    shapes = [shape] * count + [tuple(shape[axis] for axis in kept)] * count
    if [value.tensor_type.shape for value in operands] != shapes:
        raise Rejected(
            "its inputs must have one shape, and its destinations that shape without the dimensions"
        )
    return ir.Generic(
        inputs=operands[:count],
        inits=operands[count:],
        maps=(_identity(len(shape)),) * count + (ir.AffineMap.projection(len(shape), kept),) * count,
        iterators=tuple("parallel" if axis in kept else "reduction" for axis in range(len(shape))),
        body=statement.body(_YIELD),
    )


def _memoized(statement: Statement) -> tuple[ir.AffineMap, ...]:
    """MLIR trusts this cache over the op's name and strides, even if a pass has left it stale."""
    return statement.maps(_MEMOIZED) if _MEMOIZED in statement.attributes else ()


def _contraction(statement: Statement) -> ir.Op:
    inputs, init = _operands(statement, 4 if "quantized" in statement.name else 2)
    loops, _, accesses = CONTRACTIONS[statement.name].partition(": ")
    maps = usual = tuple(
        ir.AffineMap.projection(len(loops), map(loops.index, a)) for a in accesses.split(",")
    )
    if not loops or (statement.name in _TAKE_MAPS and "indexing_maps" in statement.attributes):
        maps = statement.maps("indexing_maps")
        if len(maps) != len(statement.operands):
            raise Rejected("it must have an indexing map for each operand")
        if not all(isinstance(axis, ir.AffineDim) for each in maps for axis in each.results):
            raise Rejected("each result of its indexing maps must be a dimension")
    elif _memoized(statement) not in ((), usual):
        raise NotModelled(f"its {_MEMOIZED} are not the maps of the op")
    written = usual[-1] if loops else maps[-1]
    iterators = (
        "parallel" if ir.AffineDim(loop) in written.results else "reduction" for loop in range(written.dims)
    )
    unsigned = (statement.name in _TAKE_CAST and _is_unsigned(statement)) or statement.name.endswith(
        "unsigned"
    )
    body = _body(statement, unsigned, Payload.multiply_add)
    return ir.Generic(inputs=tuple(inputs), inits=(init,), maps=maps, iterators=tuple(iterators), body=body)


def _windowed(statement: Statement) -> ir.Op:
    _, init = _operands(statement, 4 if statement.name.endswith("_q") else 2)
    pooling = re.fullmatch(r"linalg\.pooling_[a-z]+_(\w+)", statement.name)

    def compute(payload: Payload) -> ir.Value:
        if pooling:
            return payload.apply(pooling[1], payload.out, payload.cast(payload.inputs[0]))
        return payload.multiply_add()

    body = _body(statement, statement.name.endswith("unsigned"), compute)
    steps = {name: _steps(statement, name) for name in ("strides", "dilations")}
    memoized = _memoized(statement)
    maps = () if are_usual_maps(statement.name, memoized, **steps) else memoized
    return opaque(statement, destinations(statement, [init]), body, maps=maps, **steps)


def _steps(statement: Statement, name: str) -> Steps:
    """None for the default, which is 1 on every axis."""
    if name not in statement.attributes:
        return None
    steps = statement.required(name)
    shaped = isinstance(steps, Tagged) and re.fullmatch(r"(?:vector|tensor)<([123])xi64>", str(steps.type))
    if not (isinstance(steps, Tagged) and shaped and steps.tag == "dense"):
        raise Rejected(f"{name} must be dense elements of i64, one for each axis of the window")
    value = dense_value(replace(steps, type=ir.TensorType((int(shaped[1]),), I64)))
    return None if value == 1 else value


def _index(statement: Statement) -> ir.Op:
    statement.exactly(0)
    index(statement.result())
    return ir.LoopIndex(loop=statement.integer("dim"))


BUILDERS: dict[str, Builder] = {
    **dict.fromkeys(ELEMENTWISE, _elementwise),
    **dict.fromkeys(CONTRACTIONS, _contraction),
    **dict.fromkeys(WINDOWED, _windowed),
    "linalg.fill": _fill,
    "linalg.copy": _copy,
    "linalg.transpose": _transpose,
    "linalg.broadcast": _broadcast,
    "linalg.generic": _generic,
    "linalg.map": _map,
    "linalg.reduce": _reduce,
    "linalg.index": _index,
}
