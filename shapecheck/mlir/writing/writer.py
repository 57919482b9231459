"""Lays out functions, regions and ops."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from shapecheck import ir
from shapecheck.mlir.vocabulary import name_in, yield_count
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.declared import declared_custom_form, declared_generic_form
from shapecheck.mlir.writing.forms import (
    names_itself,
    prints,
    prints_as_spelled,
    prints_body,
    prints_generic,
    respells,
    types_of,
)
from shapecheck.mlir.writing.literals import commas
from shapecheck.mlir.writing.names import Names


class Writer:
    def __init__(self, names: Names, llvm: int, generic: bool) -> None:
        self._names = names
        self.llvm = llvm
        self._generic = generic

    def function(self, function: ir.Function) -> str:
        block = function.body
        whole = next((op for op in block.ops if isinstance(op, ir.Foreign) and op.is_whole_body), None)
        if whole:
            lines = [self._as_read(whole)]
        else:
            lines = [*self.lines(block.ops), self.terminator("func.return", block.yields)]
        marks = {
            at: f"{{bufferization.writable = {str(it).lower()}}}" for at, it in function.writable.items()
        }
        # A body as read may say `return`, which only the custom form of a function knows.
        if whole or not self._generic:
            results = f" -> {literals.result_types(function.result_types)}" if function.result_types else ""
            arguments = commas(
                f"{self.values(each)}: {each.type} {marks.get(at, '')}".rstrip()
                for at, each in enumerate(block.arguments)
            )
            signature = f"@{literals.identifier(function.name)}({arguments}){results}"
            return f"func.func{' private' * function.is_private} {signature} {_braces('', lines)}\n"
        attributes = {
            "function_type": literals.function_type((a.type for a in block.arguments), function.result_types),
            "sym_name": literals.quoted(function.name),
        }
        if marks:
            attributes["arg_attrs"] = f"[{commas(marks.get(at, '{}') for at in range(len(block.arguments)))}]"
        body = _braces(self._header(block), lines)
        return self._generic_op("func.func", (), (), attributes, [body]) + "\n"

    def values(self, *items: ir.Mixed) -> str:
        return commas(self._names.use(item) if isinstance(item, ir.Value) else item for item in items)

    def typed(self, values: Sequence[ir.Value]) -> str:
        return f"{self.values(*values)} : {commas(types_of(values))}"

    def region(
        self, owner: ir.Op, block: ir.Block, *, header: bool = True, implicit_end: bool = False
    ) -> str:
        if lay_out := prints_body.of(type(owner)):
            lines = lay_out(owner, block, self)
        else:
            lines = self.lines(block.ops)
            if block.yields or not implicit_end:
                lines.append(
                    self.terminator(f"{(owner.mnemonic or owner.name).partition('.')[0]}.yield", block.yields)
                )
        return _braces(self._header(block) if header else "", lines)

    def _arguments(self, block: ir.Block) -> str:
        return commas(f"{self.values(argument)}: {argument.type}" for argument in block.arguments)

    def _header(self, block: ir.Block) -> str:
        return f"^bb0({self._arguments(block)}):" if block.arguments else ""

    def terminator(self, name: str, yields: Sequence[ir.Value], inner: Sequence[ir.Op] | None = None) -> str:
        if inner is not None:
            if not (self._generic or yields):
                return f"{name} {_braces('', self.lines(inner))}"
            return self._generic_op(
                name, yields, (), {}, [_braces("" if inner else "^bb0:", self.lines(inner))]
            )
        if self._generic or yield_count.of(name) not in (None, len(yields)):
            return self._generic_op(name, yields, (), {}, ())
        keyword = name.removeprefix("func.")
        return f"{keyword} {self.typed(yields)}" if yields else keyword

    def lines(self, ops: Iterable[ir.Op]) -> list[str]:
        spelled = (new for op in ops for new in self._respelled(op))
        return [self._names.define(op.results) + self._op(op) for op in spelled]

    def _respelled(self, op: ir.Op) -> list[ir.Op]:
        respell = respells.of(type(op))
        return respell(op, self.llvm) if respell else [op]

    def _op(self, op: ir.Op) -> str:
        if isinstance(op, ir.Foreign) and op.text:
            return self._as_read(op)
        short_form = None if self._generic else prints_as_spelled.of(op.name)
        if short_form and (text := short_form(op, self)) is not None:
            return op.name + _with_tags(text, op.tags)
        own_name = names_itself.of(type(op))
        name = own_name(op, self.llvm) if own_name else name_in(op.mnemonic or op.name, self.llvm)
        custom_form = prints.of(type(op)) or declared_custom_form
        if not (self._generic or op.tags) and (text := custom_form(op, self)) is not None:
            return name + text
        generic_form = prints_generic.of(type(op))
        form = generic_form(op, self.llvm) if generic_form else declared_generic_form(op)
        if form.has_segments:
            key = "operand_segment_sizes" if self.llvm < 17 else "operandSegmentSizes"
            form.attributes[key] = f"array<i32: {commas(map(len, form.segments))}>"
        regions = [self.region(op, block) if block else "{\n}" for block in form.regions]
        operands = [operand for segment in form.segments for operand in segment]
        return self._generic_op(name, operands, op.results, form.attributes, regions, op.tags)

    def _generic_op(
        self,
        name: str,
        operands: Sequence[ir.Value],
        results: Sequence[ir.Value],
        attributes: Mapping[str, str],
        regions: Sequence[str],
        tags: str = "",
    ) -> str:
        entries = literals.dictionary(attributes)
        parts = [f"({commas(regions)})"] if regions else []
        if entries and self.llvm >= 17:
            parts, entries = [f"<{entries}>", *parts], ""
        if others := commas(filter(None, [entries[1:-1], tags])):
            parts.append(f"{{{others}}}")
        signature = literals.function_type((o.type for o in operands), [r.type for r in results])
        return " ".join([f"{literals.quoted(name)}({self.values(*operands)})", *parts, ":", signature])

    def _as_read(self, op: ir.Foreign) -> str:
        names = dict(enumerate(map(self._names.use, op.operands)))
        for part in op.text:
            if isinstance(part, int) and part not in names:
                names[part] = f"%{self._names.fresh('')}"
        return "".join(names[part] if isinstance(part, int) else part for part in op.text)


def _with_tags(named_op: str, tags: str) -> str:
    """A named op of linalg has its dictionary before its operands, unless it shows a body."""
    head, ins, rest = named_op.partition(" ins(")
    if not tags or named_op.endswith("}"):
        return named_op
    return f"{head[:-1]}, {tags}}}{ins}{rest}" if head.endswith("}") else f"{head} {{{tags}}}{ins}{rest}"


def _braces(header: str, lines: Iterable[str]) -> str:
    body = "".join(f"\n{line}".replace("\n", "\n  ") for line in lines)
    return "{" + (f"\n{header}" if header else "") + body + "\n}"
