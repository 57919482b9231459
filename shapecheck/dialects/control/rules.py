"""For rules: building an `scf.if`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from shapecheck import ir
from shapecheck.core.op_site import Site
from shapecheck.dialects.arith.op import Constant, Elementwise
from shapecheck.dialects.control import op
from shapecheck.rules.applying import Numbers, as_indices, evaluate_all, lifted, record
from shapecheck.rules.conditions import term_of
from shapecheck.rules.fields import Field, Writer
from shapecheck.rules.numbers import Index, size_of
from shapecheck.rules.trace import current
from shapecheck.rules.values import Scalar, Tensor, as_tensor, meaning_of, settle
from shapecheck.rules.vectors import Vector
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size, SymbolicTensor, same_type
from shapecheck.symbolic.terms import Term


@dataclass(frozen=True)
class _AnyZero(Field):
    indices: Vector

    @property
    def term(self) -> Term:
        return term_of((self.indices == 0).any())

    @property
    def uses(self) -> Sequence[object]:
        return [self.indices]

    def lifted(self, site: Site) -> Term:
        lifted(site, self.indices)
        return self.term

    def written(self, writer: Writer) -> ir.Value:
        boolean = partial(writer.emit, Elementwise, ir.I1, "is_zero")
        zero = Index(Size.fixed(0))
        tests = [
            boolean(
                spelling="arith.cmpi", predicate="eq", operands=(writer.operand(each), writer.operand(zero))
            )
            for each in self.indices
            if not writer.holds(size_of(each).static & ~t.eq(size_of(each).value, 0))
        ]
        if not tests:
            return writer.emit(Constant, ir.I1, "never", value=0)
        return reduce(lambda one, other: boolean(spelling="arith.ori", operands=(one, other)), tests)


@dataclass(frozen=True)
class _Branch(Field):
    built: Sequence[Tensor | Scalar]
    result: Tensor

    @property
    def uses(self) -> Sequence[object]:
        return [self.result]

    def lifted(self, site: Site) -> SymbolicTensor:
        return meaning_of(self.result)

    def written(self, writer: Writer) -> ir.Block:
        return writer.block((), lambda: [*map(writer.value, [*self.built, self.result])][-1:])


def _branch(condition: Term, build: Callable[[], Tensor]) -> _Branch:
    trace = current()
    outer, start = trace.branch, len(trace.applications)
    trace.branch = condition if outer is None else outer & condition
    try:
        result = as_tensor(build())
    finally:
        trace.branch = outer
    inside = trace.applications[start:]
    nested = [each.built for op in inside for each in op.fields.values() if isinstance(each, _Branch)]
    built = [each.result for each in inside]
    return _Branch(
        [each for each in built if not any(each is other for some in nested for other in some)], result
    )


def _either(site: Site, condition: Term, then: SymbolicTensor, otherwise: SymbolicTensor) -> SymbolicTensor:
    site.require(same_type(then.type, otherwise.type), "both branches yield one type")
    return then.merged(condition, otherwise)


def if_any_zero(indices: Numbers, then: Callable[[], Tensor], otherwise: Callable[[], Tensor]) -> Tensor:
    """An `scf.if` on whether one of the indices is 0 at run time. The functions build its branches."""
    condition = _AnyZero(as_indices(indices))
    first, second = _branch(condition.term, then), _branch(~condition.term, otherwise)
    fields = {"condition": condition, "then": first, "otherwise": second}
    result = Tensor("either")
    settle(result, *evaluate_all(op.If, [meaning_of(first.result).type], fields, _either))
    record(op.If, fields, result)
    return result
