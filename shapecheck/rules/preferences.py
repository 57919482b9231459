"""Which model of a rule's unknowns makes the plainest example."""

from __future__ import annotations

import numpy as np

from shapecheck import ir
from shapecheck.rules.conditions import term_of
from shapecheck.rules.numbers import provenance_of, size_of
from shapecheck.rules.trace import Trace
from shapecheck.rules.values import Tensor, identity_of, meaning_of
from shapecheck.rules.vectors import vec_of
from shapecheck.search.smallest import Preferences
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import subterms
from shapecheck.symbolic.tensors import Size, shape_of
from shapecheck.symbolic.terms import Term


def matched_sizes(trace: Trace) -> list[Size]:
    """Those of every tensor in the matched program."""
    results = [each.result for each in trace.applications if each.is_matched]
    return [
        size
        for each in (*trace.tensors, *results)
        if isinstance(each, Tensor)
        for size in meaning_of(each).sizes
    ]


def numbers(trace: Trace) -> list[Term]:
    sizes = [
        *(size for tensor in trace.tensors for size in meaning_of(tensor).sizes),
        *(size_of(each) for each in trace.indices),
    ]
    return [each for each in dict.fromkeys(size.value for size in sizes) if each.number is None]


def static_flags(trace: Trace) -> list[Term]:
    sizes = [*matched_sizes(trace), *(size_of(index) for index in trace.indices)]
    return [flag for flag in subterms(size.static for size in sizes) if flag.kind is Kind.VARIABLE]


def is_ordinary(trace: Trace) -> Term:
    """No tensor is empty, every stride goes forward, and no list of tiles is empty."""
    matched = [each for each in trace.applications if each.is_matched]
    strides = [
        size_of(stride).value
        for each in matched
        if "strides" in each.fields
        for stride in each.fields["strides"]
    ]
    tiles = [vec_of(each.fields["tiles"]).length for each in matched if "tiles" in each.fields]
    return t.all_of(value > 0 for value in (*(size.value for size in matched_sizes(trace)), *strides, *tiles))


def plain_operands(trace: Trace) -> list[Term]:
    """Wishes for no SSA constants, no operand used twice, and no flag such as `nofold`."""
    identities = [*(provenance_of(each).identity for each in trace.indices), *map(identity_of, trace.scalars)]
    known = (each for each in identities if each is not None)
    aliases = [term for term in subterms(known) if term.kind is Kind.VARIABLE]
    return [
        *(~flag for flag in trace.oddities),
        *(~size_of(index).ssa_constant for index in trace.indices),
        *(~term_of(scalar.is_constant) for scalar in trace.scalars),
        *(t.eq(alias, 0) for alias in aliases),
    ]


def readable_scalars(trace: Trace) -> list[Term]:
    """Wishes for -1, -2 and so on, which stand out among the elements."""
    return [
        t.eq(meaning_of(each).value, _encoded(-1 - at, meaning_of(each).type))
        for at, each in enumerate(trace.scalars)
    ]


def _encoded(number: int, type: ir.ScalarType) -> int:
    if not type.is_float:
        return number
    if type.name == "bf16":
        return _encoded(number, ir.F32) >> 16
    return int.from_bytes(np.array(number, f"<f{(type.width or 0) // 8}").tobytes(), "little")


def plainest(trace: Trace) -> Preferences:
    """Small and non-empty, then static wherever the fault allows, then with few elements to compare."""
    results = [size for old, _ in trace.replacements for size in shape_of(meaning_of(old))]
    return Preferences(
        numbers(trace),
        [*(size.value > 0 for size in matched_sizes(trace)), *(number >= 0 for number in numbers(trace))],
        [
            *plain_operands(trace),
            *static_flags(trace),
            *(size <= 1 for size in results),
            *readable_scalars(trace),
        ],
    )
