"""What has no model: the same op on equal operands gives equal results, and nothing else is known."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from shapecheck import ir
from shapecheck.core.op_site import Site
from shapecheck.core.scope import OpaqueCall, Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import functions_in
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import (
    Scalar,
    Size,
    SymbolicIndex,
    SymbolicTensor,
    TensorType,
    Value,
    contents,
    element_type,
    equal,
    if_specified,
    in_bounds,
    shape_of,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_MAX_CANDIDATES = 16


def unknown_results(site: Site, shapes: Sequence[Vec[Term] | None], may_be_undefined: bool) -> list[Value]:
    """Values that are equal to no others, and differ between the executions of a region."""
    stem, point = site.scope.run.name(site.name), site.scope.point or ()
    site.scope.run.unknowns_made += 1
    site.scope.log.gaps.append(
        f"{site.name}{f' at {site.op.location}' if site.op and site.op.location else ''}"
    )
    if may_be_undefined:
        site.define(t.call(Function(f"{stem}.defined", boolean=True), *point), "it is defined")

    def unknown(number: int, shape: Vec[Term] | None) -> Value:
        type, name = site.result_types[number], f"{stem}.{number}"

        def element_at(index: SymbolicIndex) -> Term:
            is_specified = t.call(Function(f"{name}.specified", boolean=True), *point, *index)
            return t.ite(
                is_specified, t.call(contents(name, element_type(type)), *point, *index), t.UNSPECIFIED
            )

        def size(axis: Term, typed: Size) -> Term:
            dynamic = t.maximum(t.call(Function(f"{name}.size"), *point, axis), t.ZERO)
            return t.ite(typed.static, typed.value, dynamic)

        if isinstance(type, ir.ScalarType):
            return Scalar(element_at(Vec.of(())), type)
        return site.result(
            Vec.identity(type.rank).zip(type.sizes, size) if shape is None else shape, element_at, number
        )

    return [unknown(number, shape) for number, shape in enumerate(shapes)]


def shared_unknowns(
    site: Site, shapes: Sequence[Vec[Term] | None], may_be_undefined: bool
) -> tuple[list[Value], Term]:
    """Unknown results that a like op may be given too, and the condition that they are defined."""
    scope, run = site.scope, site.scope.run
    results = unknown_results(site, shapes, may_be_undefined=False)
    defined = Function(f"{run.name(site.name)}.defined", boolean=True)
    is_defined = t.call(defined, *(scope.point or ())) if may_be_undefined else t.TRUE
    site.define(is_defined, "it is defined")
    made = [
        term
        for result, shape in zip(results, shapes)
        for term in (
            result.at(Vec.identity(shape_of(result).length)),
            *(shape_of(result) if shape is None else ()),
        )
    ]
    run.shared_depths |= dict.fromkeys(functions_in([is_defined, *made]), len(scope.counters))
    return results, is_defined


def results_of_call(
    site: Site,
    signature: Hashable,
    operands: Sequence[Value],
    shapes: Sequence[Vec[Term] | None],
    may_be_undefined: bool,
    exactly: bool = False,
) -> list[Value]:
    """Those of an earlier call with the same signature, if its operands are proved to be the same.

    In after, operands that refine the earlier ones will do, unless they must match `exactly`, as
    callers ask of an op that may be undefined on some elements.
    """
    scope = site.scope
    if not scope.can_share:
        return unknown_results(site, shapes, may_be_undefined)
    types = (*(operand.type for operand in operands), *site.result_types)
    kinds = [
        (each.element, each.encoding, each.rank) if isinstance(each, TensorType) else each for each in types
    ]
    given = [
        str(result.type) for result, shape in zip(site.op.results if site.op else (), shapes) if shape is None
    ]
    calls = scope.run.opaque_calls.setdefault((site.name, signature, scope.point, *kinds, *given), [])
    candidates = sorted(calls, key=lambda call: call.is_matched) if scope.run.in_after else calls[::-1]
    for call in candidates[:_MAX_CANDIDATES]:
        if repeats(scope, call, operands, exactly or not scope.run.in_after):
            call.is_matched = scope.run.in_after
            site.define(call.is_defined if scope.point else t.TRUE, "it is defined")
            if scope.run.in_after and not exactly and _may_specify_more(scope, call, operands):
                return _refinements(site, call.results)
            return [
                site.result(result.shape, result.at, number) if isinstance(result, SymbolicTensor) else result
                for number, result in enumerate(call.results)
            ]
    results, is_defined = shared_unknowns(site, shapes, may_be_undefined)
    calls.append(OpaqueCall(scope.path, operands, results, is_defined=is_defined))
    return results


def repeats(scope: Scope, call: OpaqueCall, operands: Sequence[Value], exactly: bool) -> bool:
    run = scope.run
    return run.oracle.proves(scope.facts, call.path & _same_shapes(call, operands)) and all(
        run.proves_refinement(known, old, new) and (not exactly or run.proves_refinement(known, new, old))
        for known, old, new in _elements(scope, call, operands)
    )


def _same_shapes(call: OpaqueCall, operands: Sequence[Value]) -> Term:
    return t.all_of(equal(shape_of(old), shape_of(new)) for old, new in zip(call.operands, operands))


def _elements(
    scope: Scope, call: OpaqueCall, operands: Sequence[Value]
) -> Iterator[tuple[list[Term], Term, Term]]:
    """For each changed operand: what is known of an index, and the old and the new element there."""
    facts = [*scope.facts, _same_shapes(call, operands)]
    for old, new in zip(call.operands, operands):
        if old is not new:
            index = Vec(shape_of(old).length, lambda axis: t.variable(f"x{axis}"))
            yield [*facts, in_bounds(index, shape_of(old))], old.at(index), new.at(index)


def _may_specify_more(scope: Scope, call: OpaqueCall, operands: Sequence[Value]) -> bool:
    return not all(
        old.specified is None
        or scope.run.proves_refinement(known, if_specified([new], t.ZERO), if_specified([old], t.ZERO))
        for known, old, new in _elements(scope, call, operands)
    )


def _refinements(site: Site, results: Sequence[Value]) -> list[Value]:
    """Where the results are unspecified these may hold anything, such as a 0 that is then divided by."""
    others = unknown_results(site, [shape_of(result) for result in results], may_be_undefined=False)

    def refinement(result: Value, other: Value) -> Value:
        def element_at(index: SymbolicIndex) -> Term:
            return t.ite(t.specified(result.at(index)), result.at(index), other.at(index))

        if isinstance(other, SymbolicTensor):
            return SymbolicTensor(other.type, element_at)
        return Scalar(element_at(Vec.of(())), other.type)

    return list(map(refinement, results, others))
