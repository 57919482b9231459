"""For hunting from a test input: partial tiles, padding values and the order of the outer axes."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck import ir
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.dialects.varying import Change, Varying, constant, swaps, varies


@varies(Pack, Unpack)
class _Relayout(Varying[Pack | Unpack]):
    def numbers(self, field: str, now: int) -> tuple[int, ...]:
        return 1, now + 1, 2 * now

    def changes(self) -> Iterator[Change]:
        op = self.op
        plain = op.source if isinstance(op, Pack) else op.dest
        if not op.outer_dims_perm:
            identity = tuple(range(plain.tensor_type.rank))
            for order in (identity, *swaps(identity)):
                yield Change(f"has outer_dims_perm = {list(order)}", {"outer_dims_perm": order})
        if isinstance(op, Pack) and op.padding is None:
            value, zero = ir.Value(plain.element_type, "padding"), constant(0, plain.element_type)
            yield Change("has a padding value", {"padding": value}, {value: None})
            for axis, sizes in self._partial_tiles(plain):
                what = f"pads a partial tile of axis {axis} with"
                yield Change(f"{what} an argument", {"padding": value}, {value: None}, sizes=sizes)
                yield Change(f"{what} 0", {"padding": zero.result}, ops=(zero,), sizes=sizes)
        else:
            for axis, sizes in self._partial_tiles(plain):
                yield Change(f"has a partial tile on axis {axis}", sizes=sizes)

    def _partial_tiles(self, plain: ir.Value) -> Iterator[tuple[int, dict[tuple[ir.Value, int], int]]]:
        """One element short of whole tiles, which keeps their count, and less than one tile."""
        input = self.held.get(plain)
        for axis, tile in zip(self.op.inner_dims_pos, self.op.tiles):
            size = tile if isinstance(tile, int) else self.held.get(tile)
            if isinstance(input, ir.TensorInput) and isinstance(size, int) and size > 1:
                whole = max(-(-input.shape[axis] // size), 1) * size
                for partial in dict.fromkeys([whole - 1, size - 1]):
                    yield axis, {(plain, axis): partial}
