"""For proofs: constants and the elementwise ops of arith and math."""

from __future__ import annotations

from collections.abc import Callable

from shapecheck import ir
from shapecheck.core.certificates import simplest
from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.arith.op import Constant, Elementwise, Poison
from shapecheck.dialects.arith.symbolic.elements import compute
from shapecheck.dialects.arith.symbolic.integers import Arithmetic, can_divide, quotient_overflows
from shapecheck.dialects.elements.symbolic import listed, select
from shapecheck.ir.packed import Numbers, Packed
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tables import Table
from shapecheck.symbolic.tensors import (
    Scalar,
    SymbolicIndex,
    SymbolicTensor,
    Value,
    element_type,
    encoding_bounds,
    equal,
    values,
    where_specified,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_CHOOSING = ("arith.select", "arith.div", "arith.rem", "arith.ceildiv", "arith.floordiv")

_MAX_LISTED_ELEMENTS = 2048
"""Of a larger constant, the solver knows only the elements at constant positions."""


@meaning(Elementwise)
def elementwise(
    site: Site, operands: tuple[Value, ...], predicate: str | None, flags: tuple[str, ...]
) -> Value:
    """The types of these ops involve no sizes, so the concrete verifier alone judges them."""
    source, target = element_type(operands[-1].type), element_type(site.result_types[0])
    arithmetic = Arithmetic(site.name, source, target, predicate or "", flags)
    tensors = [operand for operand in operands if isinstance(operand, SymbolicTensor)]

    def element_at(index: SymbolicIndex) -> Term:
        return compute(arithmetic, [operand.at(index) for operand in operands])

    def define_division(site: Site, index: SymbolicIndex) -> None:
        elements = [operand.at(index) for operand in operands]
        site.define(can_divide(arithmetic, elements), "the division is not by 0 and does not overflow")
        if site.name == "arith.remsi":
            overflows = quotient_overflows(elements[0], elements[1], source)
            site.traps_unless(~overflows, "the quotient does not overflow")

    if not tensors:
        define_division(site, Vec.of(()))
        value = element_at(Vec.of(()))
        # The body of a linalg op is matched by its terms, which must not depend on what is known.
        has_choice = site.name.startswith(_CHOOSING) or "nuw" in flags
        may_choose = target.is_index and has_choice and site.scope.loop_indices is None
        return site.scalar(simplest(site.scope, value) if may_choose else value)
    if len(tensors) < len(operands):
        return _chosen_tensor(site, operands[0].at(Vec.of(())), tensors, element_at)
    shape = tensors[0].shape
    site.define(t.all_of(equal(shape, other.shape) for other in tensors), "the operands have one shape")
    if can_divide(arithmetic, [t.ZERO, t.ZERO]) is not t.TRUE:
        scope, index = site.scope.each(shape)
        define_division(site.within(scope), index)
    return site.result(shape, element_at)


def _chosen_tensor(
    site: Site, condition: Term, tensors: list[SymbolicTensor], element_at: Callable[[SymbolicIndex], Term]
) -> SymbolicTensor:
    """A select on a scalar condition picks a whole tensor, with its sizes."""
    first, second = (tensor.shape for tensor in tensors)
    site.define(t.specified(condition) | equal(first, second), "a condition that decides a size is specified")
    is_first = t.eq(where_specified(condition), 1)
    return site.result(first.zip(second, lambda one, other: t.ite(is_first, one, other)), element_at)


@meaning(Constant)
def constant(site: Site, value: Numbers | Scalar) -> Value:
    """A rule gives a splat's value as a scalar."""
    type = site.result_types[0]
    if isinstance(type, ir.ScalarType) or site.llvm >= 23:
        site.require(not element_type(type).name.startswith(("si", "ui")), "an integer is signless")
    if not isinstance(value, tuple | Packed):
        number = value.value if isinstance(value, Scalar) else t.integer(value)
        return (
            Scalar(number, type, True)
            if isinstance(type, ir.ScalarType)
            else listed(site, None, lambda _: number)
        )
    site.require(not isinstance(type, ir.ScalarType), "a scalar has one value")
    numbers = value
    if len(numbers) <= _MAX_LISTED_ELEMENTS:
        terms = [t.integer(number) for number in numbers]
        return listed(site, len(numbers), lambda position: select(terms, position))
    table = Table(numbers).function(encoding_bounds(element_type(type)))
    return listed(site, len(numbers), lambda position: t.call(table, position))


@meaning(Poison)
def poison(site: Site) -> Value:
    if isinstance(site.result_types[0], ir.ScalarType):
        return site.scalar(t.UNSPECIFIED)
    if site.result_type.sizes.all(lambda size: size.static) is not t.TRUE:
        raise site.not_modelled("a poison tensor of dynamic shape has no sizes")
    return site.result(values(site.result_type.sizes), lambda _: t.UNSPECIFIED)
