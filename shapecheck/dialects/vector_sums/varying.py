"""For hunting from a test input: how lanes are combined."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.dialects.varying import Change, Varying, varies
from shapecheck.dialects.vector_sums.op import Contract, MultiReduction, OuterProduct, Reduction, Scan


@varies(Contract, MultiReduction, OuterProduct, Reduction, Scan)
class _Combining(Varying[Contract | MultiReduction | OuterProduct | Reduction | Scan]):
    def changes(self) -> Iterator[Change]:
        is_float = self.op.results[0].element_type.is_float
        for kind in ("add", "mul", "maximumf" if is_float else "maxsi"):
            yield Change(f"has the kind {kind}", {"kind": kind})
