"""Builds the pure ops that have no model."""

from __future__ import annotations

import re
from collections.abc import Sequence

from shapecheck import ir
from shapecheck.mlir.reading.statement import Builder, NotModelled, Rejected, Statement, index, tensor


def _each(dialect: str, names: str, rule: str) -> dict[str, str]:
    return {f"{dialect}.{name}": rule for name in names.split()}


SCALAR_OPS = {
    **_each("arith", "mulsi_extended mului_extended", "pair"),
    **_each("arith", "addui_extended", "second result"),
    **_each("math", "ipowi", "same"),
    **_each("math", "fpowi", "second operand"),
    **_each("math", "sincos", "pair"),
    **_each("math", "isnan isinf isfinite isnormal", "i1"),
    **_each("complex", "add sub mul div neg conj exp log sqrt", "same"),
    **_each("complex", "re im abs", "part"),
    **_each("complex", "create", "whole"),
}
"""With the way that custom form gives the types of each."""

_TOSA = (
    "abs add argmax arithmetic_right_shift avg_pool2d bitwise_and bitwise_not bitwise_or bitwise_xor cast "
    "ceil clamp clz concat const conv2d conv3d cos depthwise_conv2d equal erf exp fft2d floor "
    "fully_connected gather greater greater_equal identity int_div intdiv log logical_and logical_left_shift "
    "logical_not logical_or logical_right_shift logical_xor matmul max_pool2d maximum minimum mul negate pad "
    "pow reciprocal reduce_all reduce_any reduce_max reduce_min reduce_prod reduce_product reduce_sum "
    "rescale reshape resize reverse rfft2d rsqrt scatter select sigmoid sin slice sub table tanh tile "
    "transpose transpose_conv2d"
)
"""The pure ops of TOSA, which are read in generic form only."""
_REFERS_ELSEWHERE = re.compile(r"dense_resource|distinct|@|[#!][\w$-]++(?![.<])")


def opaque(
    statement: Statement, shaped_like: Sequence[int] = (), body: ir.Block | None = None, **attributes: object
) -> ir.Opaque:
    """`attributes` are all that bear on the results, each in one spelling, and empty for a default."""
    parts = [f"{name}={value!r}" for name, value in sorted(attributes.items()) if value not in (None, ())]
    captured: list[ir.Value] = []
    if body:
        for op in body.walk():
            if isinstance(op, ir.Malformed):
                raise Rejected(f"at its {op.name}, {op.reason}")
        parts.append(block_text(body, captured))
    return ir.Opaque(
        operands=(*statement.operands, *captured),
        signature=" ".join([statement.name, *parts]),
        shaped_like=tuple(shaped_like),
    )


def block_text(block: ir.Block, captured: list[ir.Value]) -> str:
    """Equal for blocks that differ only in names and locations. Adds outside values to `captured`."""
    names: dict[ir.Value, str] = {}

    def define(values: Sequence[ir.Value]) -> str:
        for value in values:
            names[value] = f"%{len(names)}"
        return ", ".join(f"{names[value]}: {value.type}" for value in values)

    def text(part: object) -> str:
        match part:
            case ir.Value() if part not in names:
                names[part] = f"captured{len(captured)}"
                captured.append(part)
                return names[part]
            case ir.Value():
                return names[part]
            case ir.Block():
                return f"{{({define(part.arguments)}) {text(part.ops)} yield {text(part.yields)}}}"
            case ir.Op():
                fields = tuple(field for name, field in part.own_fields().items() if name != "text")
                return f"{part.name}{text(fields)} -> {define(part.results)}"
            case tuple():
                return f"({', '.join(map(text, part))})"
        return repr(part)

    return text(block)


def destinations(statement: Statement, inits: Sequence[ir.Value]) -> range:
    """The positions of the inits, which are the last operands, of a destination-style op."""
    if [tensor(init).type for init in inits] != [result.type for result in statement.results]:
        raise Rejected("its results must have the types of its destinations")
    return range(len(statement.operands) - len(inits), len(statement.operands))


def _tensors(statement: Statement, count: int) -> list[ir.Value]:
    tensor(statement.result())
    return list(map(tensor, statement.exactly(count)))


def _softmax(statement: Statement) -> ir.Op:
    source, init = _tensors(statement, 2)
    axis = statement.integer("dimension")
    if axis not in range(source.tensor_type.rank):
        raise Rejected("its dimension must be an axis of its input")
    return opaque(statement, destinations(statement, [init]), dimension=axis)


def _bitcast(statement: Statement) -> ir.Op:
    _tensors(statement, 1)
    return opaque(statement)


def _reshape(statement: Statement) -> ir.Op:
    _tensors(statement, 2)
    return opaque(statement)


def _gather(statement: Statement) -> ir.Op:
    _tensors(statement, 2)
    return opaque(statement, dims=statement.integers("gather_dims"), unique=statement.flag("unique"))


def _scatter(statement: Statement) -> ir.Op:
    _, dest, _ = _tensors(statement, 3)
    destinations(statement, [dest])
    return opaque(statement, [1], dims=statement.integers("scatter_dims"), unique=statement.flag("unique"))


def _vscale(statement: Statement) -> ir.Op:
    statement.exactly(0)
    index(statement.result())
    return opaque(statement)


def _with_all_attributes(statement: Statement) -> ir.Op:
    attributes = repr(sorted(statement.attributes.items()))
    # The same name may stand for different things in the two files.
    if _REFERS_ELSEWHERE.search(attributes):
        raise NotModelled("an attribute of it refers to something outside it")
    statement.attributes.clear()
    return opaque(statement, attributes=attributes)


BUILDERS: dict[str, Builder] = {
    **{f"tosa.{name}": _with_all_attributes for name in _TOSA.split()},
    "vector.vscale": _vscale,
    "linalg.softmax": _softmax,
    "tensor.bitcast": _bitcast,
    "tensor.reshape": _reshape,
    "tensor.gather": _gather,
    "tensor.scatter": _scatter,
}
