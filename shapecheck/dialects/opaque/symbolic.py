"""For proofs: the pure ops that have no model."""

from __future__ import annotations

import re
from collections.abc import Sequence
from hashlib import sha256

from msgspec import structs

from shapecheck import ir
from shapecheck.core.op_site import Site, meaning
from shapecheck.core.opaque_calls import results_of_call
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import Scalar, SymbolicTensor, Value, contents, element_type
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_INTEGER_DIVISION = re.compile(r"(div|rem)[su]i|int_?div")


def _on_scalars(site: Site, signature: str, operands: Sequence[Scalar]) -> list[Value]:
    described = (
        site.name,
        signature,
        [str(each.type) for each in operands],
        list(map(str, site.result_types)),
    )
    stem = f"{site.name}.{sha256(repr(described).encode()).hexdigest()[:24]}"
    site.scope.log.gaps.append(site.name)
    # Nothing is known of what it does with an unspecified operand, so that is one more value.
    arguments = [
        part
        for each in operands
        for part in (
            t.ite(t.specified(each.value), t.ONE, t.ZERO),
            t.ite(t.specified(each.value), each.value, t.ZERO),
        )
    ]
    site.define(t.call(Function(f"{stem}.defined", boolean=True), *arguments), "it is defined")
    results: list[Value] = []
    for number, type in enumerate(map(element_type, site.result_types)):
        is_specified = t.call(Function(f"{stem}.{number}.specified", boolean=True), *arguments)
        value = t.call(contents(f"{stem}.{number}", type), *arguments)
        results.append(Scalar(t.ite(is_specified, value, t.UNSPECIFIED), type))
    return results


@meaning(Opaque)
def opaque(
    site: Site, operands: tuple[Value, ...], signature: str, shaped_like: tuple[int, ...]
) -> list[Value]:
    scalars = [operand for operand in operands if isinstance(operand, Scalar)]
    if len(scalars) == len(operands) and all(isinstance(type, ir.ScalarType) for type in site.result_types):
        return _on_scalars(site, signature, scalars)
    shapes: list[Vec[Term] | None] = [None] * len(site.result_types)
    for number, position in enumerate(shaped_like):
        dest = operands[position]
        assert isinstance(dest, SymbolicTensor)
        structs.replace(site, result_types=site.result_types[number:]).require_result_like(dest)
        shapes[number] = dest.shape
    divides = bool(_INTEGER_DIVISION.search(signature))
    return results_of_call(site, signature, operands, shapes, may_be_undefined=True, exactly=divides)
