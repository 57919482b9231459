"""Applies an op for a rule: by the same semantics as for MLIR files, and noted for printing later."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from shapecheck import ir
from shapecheck.core.conditions import Condition as Claim
from shapecheck.core.op_site import Meaning, Site, meaning_in
from shapecheck.core.stops import Illegal
from shapecheck.rules.choices import NoMatch
from shapecheck.rules.conditions import Condition, term_of
from shapecheck.rules.fields import Field, Form
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, Index, as_dim, as_index, as_number, provenance_of, size_of
from shapecheck.rules.trace import Application, current
from shapecheck.rules.values import Scalar, Tensor, meaning_of, settle
from shapecheck.rules.vectors import Axes, Vector, located, terms_of, vec_of, vector
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.vectors import Vec

Handle = TypeVar("Handle", bound=Tensor)
Numbers = Vector | Sequence[Any]


@dataclass(frozen=True)
class DynamicSizes:
    """A size for every axis, of which those that the type leaves dynamic become operands."""

    sizes: Vec[Index | Dim]


@dataclass(frozen=True)
class Operands:
    """Indices that are SSA values even where they are static."""

    indices: Vec[Index]


@dataclass(frozen=True)
class Hint:
    """Helps the semantics, and is no part of the op."""

    axes: Axes


def as_indices(numbers: Numbers) -> Vector:
    return Vector(vec_of(vector(numbers)).map(as_index))


def as_sizes(numbers: Numbers) -> symbolic.Sizes:
    return vec_of(vector(numbers)).map(lambda number: size_of(as_number(number)))


def element_named(name: str | None) -> ir.ScalarType:
    type = current().element if name is None else ir.ScalarType(str(name))
    if type.width is None and not type.is_index:
        raise Misuse(f"an element type is index, an integer or a float, such as i8 or f32, not {name!r}")
    return type


def typed(shape: Numbers, element: ir.ScalarType) -> symbolic.TensorType:
    if isinstance(shape, list | tuple) and any(isinstance(size, int) and size < 0 for size in shape):
        raise Misuse("a size in a type cannot be negative; ? is DYNAMIC")
    return symbolic.TensorType(vec_of(vector(shape)).map(lambda size: size_of(as_dim(size))), element)


def evaluate(op: type[ir.Op], type: symbolic.Type, fields: dict[str, Any]) -> Any:
    return evaluate_all(op, [type], fields, meaning_in(op))[0]


def evaluate_all(
    op: type[ir.Op], types: Sequence[symbolic.Type], fields: dict[str, Any], meaning: Meaning
) -> Sequence[Any]:
    trace = current()
    trace.has_built |= not trace.is_matching
    site = Site(trace.scope, op.mnemonic, tuple(types))
    try:
        results = meaning(site, **{name: lifted(site, field) for name, field in fields.items()})
    except Illegal as illegal:
        if trace.is_matching:
            raise NoMatch from None
        # The rule goes on, since a later guard may yet rule this case out.
        trace.obligations.legal.append(Claim(t.FALSE, illegal.reason))
        return list(map(_unspecified, types))
    return results if isinstance(results, list | tuple) else [results]


def _unspecified(type: symbolic.Type) -> symbolic.Value:
    if isinstance(type, ir.ScalarType):
        return symbolic.Scalar(t.UNSPECIFIED, type)
    return symbolic.SymbolicTensor(type, lambda _: t.UNSPECIFIED)


def record(
    op: type[ir.Op],
    fields: dict[str, Any],
    result: Tensor | Scalar,
    earlier_results: Sequence[Tensor] = (),
    form: Form | None = None,
) -> None:
    trace = current()
    rest = tuple(earlier_results), form, trace.branch is not None
    trace.applications.append(Application(op, fields, result, trace.is_matching, *rest))


def apply(
    result: Handle,
    op: type[ir.Op],
    type: symbolic.TensorType,
    fields: dict[str, Any],
    form: Form | None = None,
    /,
    **attributes: object,
) -> Handle:
    """Gives `result` its value, and the attributes through which a rule reads the op."""
    settle(result, evaluate(op, type, fields))
    vars(result).update(attributes)
    record(op, fields, result, form=form)
    return result


def lifted(site: Site, field: object) -> object:
    match field:
        case Tensor() | Scalar():
            return meaning_of(field)
        case Axes():
            return located(field) if current().is_matching else terms_of(field)
        case Field():
            return field.lifted(site)
        case Hint():
            return lifted(site, field.axes)
        case Vector():
            return _computed(site, vec_of(field))
        case Operands():
            return symbolic.values(_computed(site, field.indices))
        case DynamicSizes():
            return _dynamic_sizes(site, field.sizes)
        case Condition():
            return term_of(field)
        case (Tensor(), *_):
            return tuple(lifted(site, each) for each in field)
    return field


def _computed(site: Site, indices: Vec[Index]) -> symbolic.Sizes:
    site.define(
        indices.all(lambda index: provenance_of(index).defined),
        "no operand is computed with a divisor below 1",
    )
    return indices.map(lambda index: size_of(index))


def _dynamic_sizes(site: Site, given: Vec[Index | Dim]) -> Vec[t.Term]:
    typed_sizes = site.result_type.sizes
    has_operands = typed_sizes.all_with(
        given, lambda size, each: size.static | (size_of(each).static if isinstance(each, Dim) else t.TRUE)
    )
    site.require(has_operands, "there is an operand for each dynamic size")
    computable = typed_sizes.all_with(
        given,
        lambda size, each: size.static | (provenance_of(each).defined if isinstance(each, Index) else t.TRUE),
    )
    site.define(computable, "no operand is computed with a divisor below 1")
    return typed_sizes.zip(given, lambda size, each: t.ite(size.static, size.value, size_of(each).value))
