"""Which values an affine op may take as the dims and symbols of its maps."""

from __future__ import annotations

from functools import lru_cache

from shapecheck import ir
from shapecheck.dialects.affine_loops.op import AffineFor, AffineParallel

_DIM_OPS = ("memref.dim", "tensor.dim")
_KEEP_DIMS = ("affine.apply", "affine.linearize_index", "affine.delinearize_index")


class Identifiers:
    """A symbol is fixed in every loop of the function. A dim may follow the counters of affine loops too."""

    def __init__(self, function: ir.Function) -> None:
        self.ops = set(function.body.walk())
        self.no_symbols: set[ir.Value] = set()
        self.no_dims: set[ir.Value] = set()
        self._carried: set[ir.Value] = set()
        for op in function.body.ops:
            self._enter(op)

    def _enter(self, op: ir.Op) -> None:
        for block in op.blocks():
            counters = (
                1 if isinstance(op, AffineFor) else len(block.arguments) * isinstance(op, AffineParallel)
            )
            self._carried.update(block.arguments)
            self.no_symbols.update(block.arguments)
            self.no_dims.update(block.arguments[counters:])
            for inner in block.ops:
                self._enter(inner)
                self._classify(inner)

    def _classify(self, op: ir.Op) -> None:
        if not self._gives_symbols(op):
            self.no_symbols.update(op.results)
            if op.name not in _KEEP_DIMS or not self.no_dims.isdisjoint(op.used_values()):
                self.no_dims.update(op.results)

    def _gives_symbols(self, op: ir.Op) -> bool:
        operands = op.used_values()
        if op.name in _DIM_OPS:
            return operands[0] not in self._carried
        are_symbols = all(each.type == ir.INDEX and each not in self.no_symbols for each in operands)
        return isinstance(op, ir.Unsupported) or (are_symbols and not op.has_effects)


identifiers_of = lru_cache(maxsize=4)(Identifiers)
