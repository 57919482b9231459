"""For reducing a fault: branches and loops."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.control.op import For, Forall, If
from shapecheck.dialects.shrinking import Link, Shrinking, alongside, shrinks


def _with_results(op: ir.Op, *groups: Sequence[ir.Value]) -> list[Link]:
    return [link for group in groups for pair in zip(group, op.results) for link in alongside(*pair)]


@shrinks(If)
class _If(Shrinking[If]):
    def links(self, whole: bool) -> list[Link]:
        return _with_results(self.op, self.op.then.yields, self.op.otherwise.yields)


@shrinks(For)
class _For(Shrinking[For]):
    literals = ("lower", "step")

    def links(self, whole: bool) -> list[Link]:
        op = self.op
        return _with_results(op, op.inits, op.body.arguments[1:], op.body.yields)


@shrinks(Forall)
class _Forall(Shrinking[Forall]):
    def links(self, whole: bool) -> list[Link]:
        op = self.op
        return _with_results(op, op.inits, op.body.arguments[len(op.uppers) :])

    def shown_in_types(self, field: str) -> Sequence[int]:
        return super().shown_in_types(field) if field == "uppers" else ()
