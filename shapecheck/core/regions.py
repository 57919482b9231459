"""Regions that compute one element."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shapecheck import ir
from shapecheck.core.op_site import Region, Site
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Scalar, SymbolicIndex, contents
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


def require_signature(
    site: Site, body: Region, arguments: Sequence[ir.Type], yields: Sequence[ir.Type]
) -> None:
    for values, types, what in (
        (body.block.arguments, arguments, "takes"),
        (body.block.yields, yields, "yields"),
    ):
        site.require([value.type for value in values] == list(types), f"its region {what} the right types")


def placeholder(name: str, type: ir.ScalarType) -> Scalar:
    """Any element, which may be unspecified."""
    is_specified = t.variable(f"{name}.specified", boolean=True)
    return Scalar(t.ite(is_specified, t.call(contents(name, type)), t.UNSPECIFIED), type)


def element_function(
    site: Site,
    body: Region | Scalar,
    shape: Vec[Term],
    runs_at: Callable[[SymbolicIndex], Term] = lambda _: t.TRUE,
) -> Callable[[SymbolicIndex], Term]:
    """What the region of a pad or a generate yields at each index. A scalar stands for yielding just that."""
    element = site.result_type.element
    if isinstance(body, Scalar):
        site.require(body.type == element, "its region yields an element of the result")
        return body.at
    require_signature(site, body, [ir.INDEX] * len(shape), [element])
    if body.block.ops:  # Only an op has conditions, and most regions of a pad just yield a value.
        scope, point = site.scope.each(shape)
        body(scope.where(runs_at(point)), [Scalar(each, ir.INDEX) for each in point])

    def element_at(index: SymbolicIndex) -> Term:
        return body(site.scope.on_demand(index), [Scalar(each, ir.INDEX) for each in index])[0].at(index)

    return element_at
