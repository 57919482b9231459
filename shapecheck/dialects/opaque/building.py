"""Makes an op that has no model from a statement."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.mlir.reading.statement import Rejected, Statement, tensor


def opaque(
    statement: Statement, shaped_like: Sequence[int] = (), body: ir.Block | None = None, **attributes: object
) -> Opaque:
    """`attributes` are all that bear on the results, each in one spelling, and empty for a default."""
    parts = [f"{name}={value!r}" for name, value in sorted(attributes.items()) if value not in (None, ())]
    captured: list[ir.Value] = []
    if body:
        for op in body.walk():
            if isinstance(op, ir.Malformed):
                raise Rejected(f"at its {op.name}, {op.reason}")
        parts.append(block_text(body, captured))
    return Opaque(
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
