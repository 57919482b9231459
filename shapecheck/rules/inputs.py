"""The leaves of a match: tensors and scalars about which nothing is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from shapecheck import ir
from shapecheck.rules import values as v
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Index, Input, Provenance
from shapecheck.rules.trace import Trace
from shapecheck.rules.unknowns import free_rank, unknown_sizes, unknown_terms
from shapecheck.rules.values import leave_open, name_of, settle, shaped
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Axes, Size, Sizes, TensorType, contents, read
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


@contextmanager
def matching(trace: Trace) -> Iterator[None]:
    """Ops applied meanwhile belong to the matched program."""
    was_matching, trace.is_matching = trace.is_matching, True
    try:
        yield
    finally:
        trace.is_matching = was_matching


def input_name(trace: Trace, name: str) -> str:
    if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
        raise Misuse(f"the name of an input is made of letters, digits and _, unlike {name!r}")
    return trace.unique(name)


def with_rank(tensor: v.Tensor, rank: Term) -> v.Tensor:
    return shaped(tensor, lambda: unknown_sizes(f"{name_of(tensor)}.size", rank))


def open_input(trace: Trace, tensor: v.Tensor, define: Callable[[Sizes], None]) -> None:
    def define_once(sizes: Sizes | None) -> None:
        if sizes is None:
            sizes = unknown_sizes(f"{name_of(tensor)}.size", free_rank(trace))
        with matching(trace):
            define(sizes.map(lambda size: Size(size.value, size.static)))

    leave_open(tensor, define_once)


def argument(trace: Trace, name: str, element: ir.ScalarType) -> v.Tensor:
    tensor = v.Tensor(input_name(trace, name), element)
    elements = contents(f"%{name_of(tensor)}", element)

    def define(sizes: Sizes) -> None:
        trace.given(sizes.all(lambda size: size.value >= 0), "no size is negative")
        settle(
            tensor, symbolic.SymbolicTensor(TensorType(sizes, element), lambda index: read(elements, index))
        )
        trace.tensors.append(tensor)

    open_input(trace, tensor, define)
    return tensor


def scalar(trace: Trace, name: str, element: ir.ScalarType, is_constant: bool = False) -> v.Scalar:
    name = input_name(trace, name)
    core = symbolic.Scalar(t.call(contents(f"%{name}", element)), element)
    flag = t.TRUE if is_constant else t.variable(f"%{name}.constant", boolean=True)
    trace.scalars.append(v.Scalar(name, core, flag, t.variable(f"%{name}.alias") + len(trace.scalars)))
    return trace.scalars[-1]


def operands(
    trace: Trace, name: str, sizes: Sizes, axes: Axes | None = None, rank: Term | None = None
) -> Vec[Index]:
    """Inputs with the given values and flags. With `axes`, they are named after those axes of `rank`."""
    labels = Vec.identity(sizes.length) if axes is None else axes
    count = sizes.length if rank is None else rank
    constants = unknown_terms(f"{name}.constant", count, boolean=True)
    aliases = unknown_terms(f"{name}.alias", count)

    def operand(slot: Term) -> Index:
        size, axis = sizes.at(slot), labels.at(slot)
        is_constant = ~size.static & constants.at(axis)
        index = Index(
            Size(size.value, size.static, is_constant),
            Provenance(
                Input(f"{name.rpartition('.')[2]}{axis.number}"),
                is_input=~size.static & ~is_constant,
                # Inputs stay apart in a model unless something makes them one.
                identity=aliases.at(axis) + (0 if trace.is_any_rank else len(trace.indices)),
            ),
        )
        if not trace.is_any_rank:
            trace.indices.append(index)
        return index

    return Vec(sizes.length, operand)
