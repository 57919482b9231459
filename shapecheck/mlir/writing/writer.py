"""Lays out functions, regions and ops."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from shapecheck import ir
from shapecheck.mlir.vocabulary import NAMES_BEFORE_17
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.custom_form import custom_form, typed
from shapecheck.mlir.writing.generic_form import generic_form
from shapecheck.mlir.writing.literals import commas
from shapecheck.mlir.writing.names import Names
from shapecheck.mlir.writing.releases import for_release, op_name


class Writer:
    def __init__(self, names: Names, llvm: int, generic: bool) -> None:
        self._names = names
        self._llvm = llvm
        self._generic = generic

    def function(self, function: ir.Function) -> str:
        block = function.body
        whole = next((op for op in block.ops if isinstance(op, ir.Foreign) and op.is_whole_body), None)
        if whole:
            lines = [self._as_read(whole)]
        else:
            lines = [*self._ops(block.ops), self._terminator("func.return", block.yields)]
        # A body as read may say `return`, which only the custom form of a function knows.
        if whole or not self._generic:
            results = f" -> {literals.result_types(function.result_types)}" if function.result_types else ""
            signature = f"@{literals.identifier(function.name)}({self._arguments(block)}){results}"
            return f"func.func {signature} {_braces('', lines)}\n"
        attributes = {
            "function_type": literals.function_type((a.type for a in block.arguments), function.result_types),
            "sym_name": literals.quoted(function.name),
        }
        body = _braces(self._header(block), lines)
        return self._generic_op("func.func", (), (), attributes, [body]) + "\n"

    def values(self, *items: ir.Mixed) -> str:
        return commas(self._names.use(item) if isinstance(item, ir.Value) else item for item in items)

    def region(self, owner: ir.Op, block: ir.Block, *, header: bool = True) -> str:
        if isinstance(owner, ir.Forall):
            lines = self._parallel_body(owner, block)
        else:
            dialect = owner.name.partition(".")[0]
            lines = self._ops(block.ops)
            if self._generic or block.yields or dialect != "scf":
                lines.append(self._terminator(f"{dialect}.yield", block.yields))
        return _braces(self._header(block) if header else "", lines)

    def _parallel_body(self, owner: ir.Forall, block: ir.Block) -> list[str]:
        end = len(block.ops)
        while end and isinstance(block.ops[end - 1], ir.ParallelInsertSlice):
            end -= 1
        name = "scf.forall.in_parallel"
        name = name if op_name(owner, self._llvm) == owner.mnemonic else NAMES_BEFORE_17[name]
        lines, inserts = self._ops(block.ops[:end]), self._ops(block.ops[end:])
        if self._generic or block.yields:
            region = _braces("" if inserts else "^bb0:", inserts)
            return [*lines, self._generic_op(name, block.yields, (), {}, [region])]
        return [*lines, f"{name} {_braces('', inserts)}"]

    def _arguments(self, block: ir.Block) -> str:
        return commas(f"{self.values(argument)}: {argument.type}" for argument in block.arguments)

    def _header(self, block: ir.Block) -> str:
        return f"^bb0({self._arguments(block)}):" if block.arguments else ""

    def _terminator(self, name: str, yields: Sequence[ir.Value]) -> str:
        if self._generic or (name == "tensor.yield" and len(yields) != 1):
            return self._generic_op(name, yields, (), {}, ())
        keyword = name.removeprefix("func.")
        return f"{keyword} {typed(yields, self)}" if yields else keyword

    def _ops(self, ops: Iterable[ir.Op]) -> list[str]:
        spelled = (new for op in ops for new in for_release(op, self._llvm))
        return [self._names.define(op.results) + self._op(op) for op in spelled]

    def _op(self, op: ir.Op) -> str:
        if isinstance(op, ir.Foreign) and op.text:
            return self._as_read(op)
        name = op_name(op, self._llvm)
        if not self._generic and (text := custom_form(op, self)) is not None:
            return name + text
        form = generic_form(op, self._llvm)
        if form.has_segments:
            key = "operand_segment_sizes" if self._llvm < 17 else "operandSegmentSizes"
            form.attributes[key] = f"array<i32: {commas(map(len, form.segments))}>"
        # Generic form has no implicit terminators.
        inner = Writer(self._names, self._llvm, self._generic or isinstance(op, ir.If | ir.For))
        regions = [inner.region(op, block) if block else "{\n}" for block in form.regions]
        operands = [operand for segment in form.segments for operand in segment]
        return self._generic_op(name, operands, op.results, form.attributes, regions)

    def _generic_op(
        self,
        name: str,
        operands: Sequence[ir.Value],
        results: Sequence[ir.Value],
        attributes: Mapping[str, str],
        regions: Sequence[str],
    ) -> str:
        entries = commas(f"{key} = {text}" if text else key for key, text in sorted(attributes.items()))
        parts = [f"({commas(regions)})"] if regions else []
        if entries:
            parts = [*parts, f"{{{entries}}}"] if self._llvm < 17 else [f"<{{{entries}}}>", *parts]
        signature = literals.function_type((o.type for o in operands), [r.type for r in results])
        return " ".join([f"{literals.quoted(name)}({self.values(*operands)})", *parts, ":", signature])

    def _as_read(self, op: ir.Foreign) -> str:
        names = dict(enumerate(map(self._names.use, op.operands)))
        for part in op.text:
            if isinstance(part, int) and part not in names:
                names[part] = f"%{self._names.fresh('')}"
        return "".join(names[part] if isinstance(part, int) else part for part in op.text)


def _braces(header: str, lines: Iterable[str]) -> str:
    body = "".join(f"\n{line}".replace("\n", "\n  ") for line in lines)
    return "{" + (f"\n{header}" if header else "") + body + "\n}"
