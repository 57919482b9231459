"""Parses a function's signature in custom form, and joins it to its body."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.ir.symbols import External
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.attributes import UNIT, Attribute, Attributes, FunctionType, Number
from shapecheck.mlir.reading.bodies import BodyParser
from shapecheck.mlir.reading.cursor import Cursor, Kind, unquoted
from shapecheck.mlir.reading.op_parser import Argument, parse_new_name
from shapecheck.mlir.reading.promises import promises_in, promises_on_values
from shapecheck.mlir.reading.statement import Rejected, as_boolean, as_dictionaries
from shapecheck.mlir.reading.unchecked import on_op, on_value

_VISIBILITIES = ("public", "private", "nested")
_ACCESS, _WRITABLE = "bufferization.access", "bufferization.writable"
_LAYOUT = "bufferization.buffer_layout"


def parse_symbol(cursor: Cursor) -> str:
    return unquoted(cursor.take(Kind.AT_IDENT, "a name such as @f")[1:])


def check_visibility(attributes: Attributes) -> None:
    if attributes.get("sym_visibility", "public") not in _VISIBILITIES:
        raise Rejected("its visibility must be public, private or nested")


def _fault_in_head(
    signature: FunctionType, attributes: Attributes, has_body: bool, unchecked: set[str]
) -> str | None:
    try:
        check_visibility(attributes)
        if attributes.get("no_inline", UNIT) != UNIT:
            unchecked.add("a value for no_inline")
        unchecked.update(on_op("a function", attributes))
        for name, types in (("arg_attrs", signature.inputs), ("res_attrs", signature.results)):
            listed = as_dictionaries(attributes.get(name, ({},) * len(types)), name)
            if len(listed) != len(types):
                return f"{name} must have {len(types)} entries"
            for type_, marks in zip(types, listed):
                unchecked.update(on_value(type_, marks))
                if bare := next((each for each in marks if "." not in each), None):
                    raise Rejected(f"the attribute {bare} of an argument or result must name its dialect")
                if name == "arg_attrs":
                    _check_marks(marks, has_body)
    except Rejected as error:
        return str(error)
    is_public = attributes.get("sym_visibility", "public") == "public"
    return "a function without a body cannot be public" if is_public and not has_body else None


def _check_marks(marks: Attributes, has_body: bool) -> None:
    """Those of one argument. The bufferization dialect does not verify those of a result."""
    for name, mark in marks.items():
        if name.startswith("bufferization.") and name not in (_ACCESS, _WRITABLE, _LAYOUT):
            raise Rejected(f"an argument cannot have {name}")
        if name == _ACCESS and mark not in ("none", "read", "write", "read-write"):
            raise Rejected(f"{name} must be none, read, write or read-write")
        if name == _WRITABLE:
            as_boolean(mark, name)
            if not has_body:
                raise Rejected(f"a function without a body cannot have {name}")
        if name == _LAYOUT and not isinstance(mark, ir.AffineMap | ir.Strided):
            raise Rejected(f"{name} must be the layout of a memref")


def make_function(
    name: str,
    signature: FunctionType,
    body: ir.Block | None,
    location: ir.Location,
    attributes: Attributes,
    parser: BodyParser,
) -> ir.Function | External:
    """`attributes` are as in generic form."""
    reason = _fault_in_head(signature, attributes, body is not None, parser.unchecked)
    own_promises = set() if reason else promises_in(attributes) | promises_on_values(attributes)
    promises = tuple(sorted(own_promises | parser.promises))
    access = _of_arguments(attributes, _ACCESS)
    if body is None:
        only_reads, never_reads = (
            frozenset(position for position, kind in access.items() if kind in (own, "none"))
            for own in ("read", "write")
        )
        is_pure = "nosideeffects" in attributes
        return External(
            name, signature.inputs, signature.results, is_pure, only_reads, reason, promises, never_reads
        )
    # Bufferization takes such a mark on trust, and does not look at the body.
    promises += (_ACCESS,) * any(kind != "read-write" for kind in access.values())
    if tuple(argument.type for argument in body.arguments) != signature.inputs:
        reason = "the arguments of its body differ from those of its type"
    if body.ops and isinstance(body.ops[0], ir.Unsupported):
        values = tuple(map(ir.Value, signature.results))
        body = ir.Block(body.arguments, (replace(body.ops[0], results=values),), values)
    elif reason:
        fault = ir.Malformed(spelling="func.func", location=location, reason=reason)
        body = replace(body, ops=(*body.ops, fault))
    marks = _of_arguments(attributes, _WRITABLE)
    writable = {position: mark != Number("false", ir.I1) for position, mark in marks.items()}
    is_private = attributes.get("sym_visibility") == "private"
    return ir.Function(name, body, signature.results, location, is_private, writable, promises=promises)


def _of_arguments(attributes: Attributes, name: str) -> dict[int, Attribute]:
    listed = attributes.get("arg_attrs")
    each = enumerate(listed if isinstance(listed, tuple) else ())
    return {position: own[name] for position, own in each if isinstance(own, dict) and name in own}


class FunctionParser:
    def __init__(self, cursor: Cursor, attributes: AttributeParser) -> None:
        self._cursor = cursor
        self._attributes = attributes
        self._named: list[Argument] = []

    def parse(self, op_name: str, location: ir.Location) -> ir.Function | External:
        """What follows `func.func` or `util.func`."""
        cursor = self._cursor
        attributes: Attributes = {}
        if cursor.token in _VISIBILITIES:
            attributes["sym_visibility"] = cursor.advance()
        name = parse_symbol(cursor)
        inputs = cursor.bracketed("(", self._argument)
        attributes["arg_attrs"] = tuple(own for _, own in inputs)
        results: list[tuple[ir.Type, Attributes]] = []
        if cursor.accept("->"):
            is_list = cursor.token == "("
            results = (
                cursor.bracketed("(", lambda: self._marked(self._type())) if is_list else [(self._type(), {})]
            )
        attributes["res_attrs"] = tuple(own for _, own in results)
        if cursor.accept("attributes"):
            given = (key for key, each in attributes.items() if not isinstance(each, tuple) or any(each))
            attributes |= self._attributes.dictionary({"sym_name", "function_type", *given})
        body, start, parser = None, cursor.start, BodyParser(cursor, self._attributes)
        if cursor.token == "{":
            body = parser.function_body(op_name, self._named)
            if body is None:
                cursor.fail("the body of a function cannot be empty", start)
        signature = FunctionType(tuple(type_ for type_, _ in inputs), tuple(type_ for type_, _ in results))
        return make_function(name, signature, body, location, attributes, parser)

    def _argument(self) -> tuple[ir.Type, Attributes]:
        if self._cursor.kind is not Kind.PERCENT_IDENT:
            return self._marked(self._type())
        name = parse_new_name(self._cursor)
        self._cursor.expect(":")
        self._named.append((name, self._attributes.type()))
        return self._marked(self._named[-1][1])

    def _marked(self, type_: ir.Type) -> tuple[ir.Type, Attributes]:
        attributes = self._attributes.dictionary() if self._cursor.token == "{" else {}
        self._cursor.skip_location()
        return type_, attributes

    def _type(self) -> ir.Type:
        """In `util.func`, a result may be tied to an argument: `%x`, or `%x as type`."""
        cursor = self._cursor
        tied = next((type_ for name, type_ in self._named if cursor.token == f"%{name.text}"), None)
        if tied is None:
            return self._attributes.type()
        cursor.advance()
        return self._attributes.type() if cursor.accept("as") else tied
