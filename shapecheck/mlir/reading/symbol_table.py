"""The symbols of one module, or of another region outside a function."""

from __future__ import annotations

from collections import Counter

from shapecheck import ir
from shapecheck.ir.symbols import External, Global, Symbol, Unread
from shapecheck.mlir.reading.attributes import UNIT, Attributes
from shapecheck.mlir.reading.linking import defines_symbol, linked
from shapecheck.mlir.reading.module_attributes import with_fault
from shapecheck.mlir.reading.statement import Rejected, as_string
from shapecheck.mlir.reading.unchecked import around_functions, on_symbol


class SymbolTable:
    def __init__(self, holder: str, location: ir.Location | None, unchecked: set[str]) -> None:
        self.symbols: list[Symbol] = []
        self._holder, self._location, self._unchecked = holder, location, unchecked
        self._faults: list[ir.Malformed] = []

    def define(self, symbol: Symbol, op_name: str, location: ir.Location) -> None:
        self.symbols.append(symbol)
        if isinstance(symbol, Global | External) and symbol.fault:
            self._reject(op_name, location, symbol.fault)

    def define_other(
        self, op_name: str, attributes: Attributes, location: ir.Location, llvm: int | None
    ) -> None:
        """A symbol that is no function."""
        define = defines_symbol.of(op_name)
        assert define
        try:
            name = as_string(attributes.get("sym_name", UNIT), "sym_name")
            self.define(define(attributes, llvm) or Unread(name), op_name, location)
            self._unchecked.update(on_symbol(op_name, attributes))
        except Rejected as error:
            self._reject(op_name, location, str(error))

    def _reject(self, op_name: str, location: ir.Location | None, reason: str) -> None:
        """Each function becomes invalid, whether or not it uses that op."""
        self._faults.append(ir.Malformed(spelling=op_name, location=location, reason=reason))

    def functions(self, written: set[str]) -> dict[Symbol, ir.Function]:
        """Each function as it is to be checked. `written` is as `written_globals` gives it."""
        counts = Counter(each.name for each in self.symbols)
        self._unchecked.update(
            f"{count} symbols called @{name}" for name, count in counts.items() if count > 1
        )
        try:
            self._unchecked.update(around_functions(self._holder) if self.symbols else ())
        except Rejected as error:
            self._reject(self._holder, self._location, str(error))
        functions = linked([self._unless_written(each, written) for each in self.symbols])
        if self._faults:
            return {symbol: with_fault(each, self._faults[0]) for symbol, each in functions.items()}
        return functions

    def _unless_written(self, symbol: Symbol, written: set[str]) -> Symbol:
        is_constant = isinstance(symbol, Global) and not isinstance(symbol.type, ir.MemRefType)
        if not is_constant or written.isdisjoint((symbol.name, "")):
            return symbol
        self._unchecked.add(f"an op that may write the constant @{symbol.name}")
        return Unread(symbol.name)
