"""Which values an affine op may take as the dims and symbols of its maps."""

from __future__ import annotations

from functools import lru_cache

from shapecheck import ir
from shapecheck.dialects.affine_loops.op import AffineFor, AffineParallel
from shapecheck.dialects.arith.op import Constant, Elementwise
from shapecheck.dialects.control.op import For
from shapecheck.dialects.memory.op import Alloc
from shapecheck.dialects.views.op import ByteView, CastView, SubView

_DIM_OPS = ("memref.dim", "tensor.dim")
_KEEP_DIMS = ("affine.apply", "affine.linearize_index", "affine.delinearize_index")
_DIVISIONS = ("arith.divsi", "arith.divui", "arith.ceildivsi", "arith.ceildivui")
_LATER_DIVISIONS = ("arith.floordivsi", "arith.remsi", "arith.remui")
"""MLIR has come to see that these may trap too."""
_UNORDERED = ("scf.forall", "scf.parallel", "affine.parallel")


class Identifiers:
    """A symbol is fixed in every loop of the function. A dim may follow the counters of affine loops too."""

    def __init__(self, function: ir.Function, llvm: int) -> None:
        self._llvm = llvm
        self.ops = set(function.body.walk())
        self.no_symbols: set[ir.Value] = set()
        self.no_dims: set[ir.Value] = set()
        self._inner: set[ir.Value] = set()
        self._makers = {value: op for op in self.ops for value in op.results}
        for op in function.body.ops:
            self._enter(op)

    def _enter(self, op: ir.Op) -> None:
        for block in op.blocks():
            counters = (
                1 if isinstance(op, AffineFor) else len(block.arguments) * isinstance(op, AffineParallel)
            )
            self._inner.update(block.arguments)
            self.no_symbols.update(block.arguments)
            self.no_dims.update(block.arguments[counters:])
            for inner in block.ops:
                self._enter(inner)
                self._classify(inner)
                self._inner.update(inner.results)

    def _classify(self, op: ir.Op) -> None:
        if not self._gives_symbols(op):
            self.no_symbols.update(op.results)
            if op.name not in _KEEP_DIMS or not self.no_dims.isdisjoint(op.used_values()):
                self.no_dims.update(op.results)

    def _gives_symbols(self, op: ir.Op) -> bool:
        operands = op.used_values()
        if op.name in _DIM_OPS:
            return operands[0] not in self._inner or self._is_fixed_size(*operands)
        if op.name == "tensor.rank":  # it is read as a constant, but has an operand that is no symbol
            return False
        are_symbols = all(each.type == ir.INDEX and each not in self.no_symbols for each in operands)
        return isinstance(op, ir.Unsupported) or (are_symbols and not op.has_effects and self._may_move(op))

    def _is_fixed_size(self, shaped: ir.Value, axis: ir.Value) -> bool:
        """Of a value from inside a region. MLIR follows that back to three kinds of op only."""
        maker, number = self._makers.get(shaped), self._constant(axis)
        while isinstance(maker, CastView):
            maker = self._makers.get(maker.source)
        if number is None or not isinstance(maker, Alloc | ByteView | SubView):
            return isinstance(maker, ir.Unsupported)
        given = maker.sizes if isinstance(maker, SubView) else maker.dynamic_sizes
        dynamic = (each for each in given if isinstance(each, ir.Value))
        sizes = [next(dynamic, None) if size is None else size for size in maker.result.memref_type.shape]
        return 0 <= number < len(sizes) and sizes[number] not in self.no_symbols

    def _may_move(self, op: ir.Op) -> bool:
        """Whether MLIR counts it as speculatable: it cannot trap, and is sure to end."""
        if not all(self._may_move(inner) for block in op.blocks() for inner in block.ops):
            return False
        if isinstance(op, AffineFor | For):
            return (op.step if isinstance(op, AffineFor) else self._constant(op.step)) == 1
        if isinstance(op, Elementwise) and op.is_of_index_dialect:
            return op.name not in (*_DIVISIONS, *_LATER_DIVISIONS)
        if op.name in _DIVISIONS or (op.name in _LATER_DIVISIONS and self._llvm >= 23):
            maker = self._makers.get(op.used_values()[-1])
            return isinstance(maker, Constant) and _cannot_trap(op.name, maker)
        if op.name in _DIM_OPS and not isinstance(op, ir.Unsupported | ir.Malformed):
            shaped, axis = op.used_values()
            rank = shaped.type.rank if isinstance(shaped.type, ir.TensorType | ir.MemRefType) else 0
            return self._constant(axis) in range(rank)
        return op.name not in _UNORDERED

    def _constant(self, value: ir.Value) -> int | None:
        return self._makers[value].scalar_constant if value in self._makers else None


def _cannot_trap(division: str, divisor: Constant) -> bool:
    """MLIR looks only at the range of the elements."""
    numbers = [divisor.value] if isinstance(divisor.value, int) else list(divisor.value) or [0]
    if division.endswith("ui"):
        return 0 not in numbers
    return min(numbers) > 0 or max(numbers) < (-1 if division.endswith("divsi") else 0)


identifiers_of = lru_cache(maxsize=4)(Identifiers)
