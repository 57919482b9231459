"""For hunting from a test input: masks and permutation maps. `in_bounds` follows from the declaration."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import structs

from shapecheck import ir
from shapecheck.dialects.masks.op import ConstantMask, CreateMask
from shapecheck.dialects.transfers.op import Transfer, TransferRead, TransferWrite, mask_type, vector_axes
from shapecheck.dialects.varying import Change, Varying, swaps, varies, with_item
from shapecheck.mlir.writing.literals import affine_map


@varies(TransferRead, TransferWrite)
class _Transfer(Varying[Transfer]):
    def changes(self) -> Iterator[Change]:
        op, map = self.op, self.op.permutation_map
        yield from self._masks() if op.mask is None else [Change("has no mask", {"mask": None})]
        unused = [ir.AffineDim(axis) for axis in range(map.dims) if ir.AffineDim(axis) not in map.results]
        others = [*unused, *[0] * isinstance(op, TransferRead)]
        moved = (with_item(map.results, at, each) for at in range(len(map.results)) for each in others)
        for results in (*swaps(map.results), *moved):
            other = structs.replace(map, results=results)
            yield Change(f"has permutation_map = {affine_map(other)}", {"permutation_map": other})
        for axis, lane in vector_axes(map).items():
            size = op.vector.vector_type.shape_at(vscale=1)[lane]
            fields = {"in_bounds": with_item(op.in_bounds, lane, False)}
            yield Change(
                f"runs past the end of axis {axis}", fields, sizes={(op.base, axis): max(size - 1, 1)}
            )

    def _masks(self) -> Iterator[Change]:
        type = mask_type(self.op.permutation_map, self.op.vector.vector_type)
        lanes = type.shape_at(vscale=1)
        sizes = {ir.Value(ir.INDEX, "active"): count for count in lanes}
        made = CreateMask(sizes=tuple(sizes), results=(ir.Value(type, "mask"),))
        yield Change("has a mask from vector.create_mask", {"mask": made.result}, sizes, (made,))
        fewer = tuple(max(count - 1, 1) for count in lanes)
        fixed = ConstantMask(sizes=fewer, results=(ir.Value(type, "mask"),))
        yield Change("has a constant mask", {"mask": fixed.result}, ops=(fixed,))
        given = ir.Value(type, "mask")
        yield Change("has a mask that is an argument", {"mask": given}, {given: ir.TensorInput(lanes)})
