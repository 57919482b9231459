"""Parses the body of a function: its regions, and ops in generic form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice

from shapecheck import ir
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.attributes import first_unfamiliar
from shapecheck.mlir.reading.building import (
    build,
    builder_of,
    check_terminator,
    custom_form_of,
    is_terminator,
)
from shapecheck.mlir.reading.cursor import Cursor, Kind, unquoted
from shapecheck.mlir.reading.numbers import BadLiteral
from shapecheck.mlir.reading.op_parser import Argument, OpParser, parse_argument, terminators
from shapecheck.mlir.reading.promises import promises_in
from shapecheck.mlir.reading.scope import Name, Scope
from shapecheck.mlir.reading.statement import SEGMENTS, NotModelled, Region, Rejected, Statement
from shapecheck.mlir.reading.unchecked import in_older_release, on_op
from shapecheck.mlir.vocabulary import current_name, is_discardable

_FUNC_OPS = ("return", "call", "call_indirect", "constant")
"""Directly in a function, these may leave out their dialect."""

terminators("func.return", "util.return")


class BodyParser:
    def __init__(self, cursor: Cursor, attributes: AttributeParser) -> None:
        self._cursor = cursor
        self._attributes = attributes
        self._scope = Scope(cursor)
        self._body: Region | None = None
        self.promises: set[str] = set()
        """Of the ops that it has read."""
        self.unchecked = attributes.unchecked

    def function_body(self, op_name: str, arguments: Sequence[Argument]) -> ir.Block | None:
        """None for an empty region. Of a body that is not modelled, only an `Unsupported` is left."""
        cursor = self._cursor
        brace = cursor.start
        region = self._body = self._open(arguments)
        start = cursor.start
        try:
            self._fill(region)
        except NotModelled as error:
            cursor.seek(brace)
            cursor.skip_brackets("{")
            culprit = error.statement or Statement("func.func", cursor.location(brace))
            from shapecheck.mlir.reading.obstacles import obstacles

            others = obstacles(cursor, self._attributes, brace, cursor.end)
            first = [] if error.is_about_type and others else [culprit.name]
            op = ir.Unsupported(
                spelling=culprit.name,
                location=culprit.location,
                reason=error.reason,
                operands=region.arguments,
                is_whole_body=True,
                obstacles=tuple(dict.fromkeys([*first, *others])),
            )
            return ir.Block(region.arguments, (self._as_read(op, start, cursor.end - 1),), ())
        self._scope.check_all_defined()
        if not region.has_block:
            return None
        try:
            return region.block(op_name.replace(".func", ".return"), "func.return")
        except Rejected as error:
            end = ir.Malformed(spelling="func.func", location=cursor.location(brace), reason=str(error))
            return ir.Block(region.arguments, (*region.ops, end), ())

    def block_on(self, values: Mapping[str, ir.Value]) -> ir.Block:
        """A region that may use these values by name."""
        for name, value in values.items():
            self._scope.define(Name(name, 0), [value])
        region = self.region(())
        self._scope.check_all_defined()
        return region.block("func.return")

    def region(self, arguments: Sequence[Argument]) -> Region:
        with self._cursor.nested(), self._scope.region():
            region = self._open(arguments)
            self._fill(region)
        return region

    def _open(self, arguments: Sequence[Argument]) -> Region:
        cursor = self._cursor
        cursor.expect("{")
        has_block = bool(arguments) or cursor.token != "}"
        if not arguments and cursor.kind is Kind.CARET_IDENT:
            cursor.advance()
            if cursor.token == "(":
                arguments = cursor.bracketed(
                    "(", lambda: parse_argument(cursor, self._attributes, is_of_label=True)
                )
            cursor.expect(":")
        values = (self._scope.define(name, [ir.Value(type_, name.text)])[0] for name, type_ in arguments)
        return Region(tuple(values), has_block=has_block)

    def _fill(self, region: Region) -> None:
        cursor = self._cursor
        with self._scope.region():
            while not cursor.accept("}"):
                if cursor.kind is Kind.CARET_IDENT:
                    raise NotModelled("it has several blocks")
                self._op(region)

    def _op(self, region: Region) -> None:
        cursor = self._cursor
        names = self._result_names()
        start, is_generic = cursor.start, cursor.at_string
        statement = Statement(
            self._op_name(region is not self._body),
            cursor.location(start),
            llvm=cursor.llvm,
            names_results=bool(names),
        )
        try:
            name = current_name(statement.name)
            form = (_generic_form if builder_of(name) else None) if is_generic else custom_form_of(name)
            if form is None:
                raise NotModelled
            parser = OpParser(statement, cursor, self._attributes, self._scope, self.region)
            types = form(parser)
            if self._attributes.has_met_unfamiliar and (unfamiliar := first_unfamiliar(statement.attributes)):
                raise NotModelled(f"it has an attribute of the unknown form {unfamiliar.tag}")
            end = cursor.end
            cursor.skip_location()
            self._define_results(statement, names, types, start)
            if "operand_segment_sizes" in statement.attributes:
                statement.attributes[SEGMENTS] = statement.attributes.pop("operand_segment_sizes")
            self._note_unread(statement)
            if is_terminator(name) and (cursor.token == "}" or cursor.kind is Kind.CARET_IDENT):
                region.terminator = check_terminator(statement)
                self.promises |= promises_in(statement.attributes)
                return
            op = build(statement)
            self.promises |= statement.promises | promises_in(statement.attributes)
        except BadLiteral as error:
            cursor.fail(str(error), start)
        except NotModelled as error:
            error.statement = error.statement or statement
            raise
        region.ops.append(self._as_read(op, start, end) if isinstance(op, ir.Foreign) else op)

    def _note_unread(self, statement: Statement) -> None:
        """A builder reads no attribute that has a prefix, and checks those that it does read."""
        unread = {name: each for name, each in statement.attributes.items() if is_discardable(name)}
        try:
            self.unchecked.update(on_op(statement.name, unread), in_older_release(statement))
        except Rejected as error:
            statement.fault = str(error)

    def _result_names(self) -> list[tuple[Name, int]]:
        cursor = self._cursor

        def group() -> tuple[Name, int]:
            name = Name(cursor.token[1:], cursor.start)
            cursor.take(Kind.PERCENT_IDENT, "the name of a result")
            count = cursor.integer() if cursor.accept(":") else 1
            if count < 1:
                cursor.fail("a name must stand for at least one result", name.position)
            return name, count

        if cursor.kind is not Kind.PERCENT_IDENT:
            return []
        names = cursor.separated(group)
        cursor.expect("=")
        return names

    def _op_name(self, is_nested: bool) -> str:
        cursor = self._cursor
        if cursor.token in _FUNC_OPS:
            if is_nested:
                self.unchecked.add(f"{cursor.token} without its dialect in the region of an op")
            return f"func.{cursor.advance()}"
        if not (cursor.at_string or (cursor.kind is Kind.BARE_IDENT and "." in cursor.token)):
            cursor.missing("an op or '}'")
        return unquoted(cursor.advance())

    def _define_results(
        self, statement: Statement, names: list[tuple[Name, int]], types: Sequence[ir.Type], start: int
    ) -> None:
        if early := next(filter(self._scope.is_used_early, statement.operands), None):
            statement.fault = f"%{early.name} is used before its definition"
        if not names:
            statement.results = tuple(map(ir.Value, types))
            return
        named = sum(count for _, count in names)
        if named != len(types):
            self._cursor.fail(
                f"the number of results is {len(types)}, but there are names for {named}", start
            )
        remaining = iter(types)
        results: list[ir.Value] = []
        for name, count in names:
            labels = [f"{name.text}#{number}" for number in range(count)] if count > 1 else [name.text]
            results += self._scope.define(name, list(map(ir.Value, islice(remaining, count), labels)))
        statement.results = tuple(results)

    def _as_read(self, op: ir.Foreign, start: int, end: int) -> ir.Foreign:
        line = self._cursor.line_before(start)
        indent = len(line) - len(line.lstrip())
        source = self._attributes.without_aliases(self._cursor.text[start:end])
        from shapecheck.mlir.reading.verbatim import with_text

        return with_text(op, source, indent, self._scope)


def read_block(text: str, values: Mapping[str, ir.Value]) -> ir.Block:
    """Ops that end in a `return`. Raises `InputError`, `Rejected` or `NotModelled`."""
    cursor = Cursor(f"{{{text}\n}}", "<expansion>")
    block = BodyParser(cursor, AttributeParser(cursor)).block_on(values)
    if cursor.token:
        cursor.fail("a brace closes nothing")
    return block


def _generic_form(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    names = cursor.bracketed("(", parser.name)
    parser.properties()
    if cursor.accept("("):
        cursor.separated(parser.region)
        cursor.expect(")")
    parser.dictionary()
    return parser.signature(names)
