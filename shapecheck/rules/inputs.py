"""The leaves of a match: tensors and scalars about which nothing is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from shapecheck import ir
from shapecheck.rules import values as v
from shapecheck.rules.applying import DynamicSizes, apply
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.trace import Trace
from shapecheck.rules.unknowns import free_rank, operands, unknown_sizes
from shapecheck.rules.vectors import Vector
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size, Sizes, TensorType, contents, read
from shapecheck.symbolic.terms import Term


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


def is_open(tensor: v.Tensor) -> bool:
    """Whether it is an input that has no rank yet."""
    return v.as_tensor(tensor)._settled is None


def shaped(tensor: v.Tensor, sizes: Callable[[], Sizes]) -> v.Tensor:
    """Gives an open input the sizes that its op requires, which spares the solver those equations."""
    if is_open(tensor) and tensor._settle is not None:
        tensor._settle(sizes())
    return tensor


def with_rank(tensor: v.Tensor, rank: Term) -> v.Tensor:
    return shaped(tensor, lambda: unknown_sizes(f"{tensor._name}.size", rank))


def _open(trace: Trace, tensor: v.Tensor, define: Callable[[Sizes], None]) -> None:
    def settle(sizes: Sizes | None) -> None:
        if sizes is None:
            sizes = unknown_sizes(f"{tensor._name}.size", free_rank(trace))
        with matching(trace):
            define(sizes.map(lambda size: Size(size.value, size.static)))

    tensor._settle = settle


def argument(trace: Trace, name: str, element: ir.ScalarType) -> v.Tensor:
    tensor = v.Tensor(input_name(trace, name), element)
    elements = contents(f"%{tensor._name}", element)

    def define(sizes: Sizes) -> None:
        trace.given(sizes.all(lambda size: size.value >= 0), "no size is negative")
        tensor._settled = symbolic.Tensor(TensorType(sizes, element), lambda index: read(elements, index))
        trace.tensors.append(tensor)

    _open(trace, tensor, define)
    return tensor


def empty(trace: Trace, name: str, element: ir.ScalarType) -> v.Empty:
    tensor = v.Empty(input_name(trace, name), element)

    def define(sizes: Sizes) -> None:
        given = operands(trace, f"{tensor._name}.n", sizes)
        fields = {"dynamic_sizes": DynamicSizes(given.map(lambda index: index))}
        apply(tensor, ir.Empty, TensorType(sizes, element), fields, operands=Vector(given))

    _open(trace, tensor, define)
    return tensor


def splat_constant(trace: Trace, name: str, element: ir.ScalarType) -> v.Splat:
    tensor = v.Splat(input_name(trace, name), element)
    tensor.value = scalar(trace, f"{name}_value", element, is_constant=True)

    def define(sizes: Sizes) -> None:
        apply(tensor, ir.Constant, TensorType(sizes, element), {"value": tensor.value})

    _open(trace, tensor, define)
    return tensor


def scalar(trace: Trace, name: str, element: ir.ScalarType, is_constant: bool = False) -> v.Scalar:
    name = input_name(trace, name)
    core = symbolic.Scalar(t.call(contents(f"%{name}", element)), element)
    flag = t.TRUE if is_constant else t.variable(f"%{name}.constant", boolean=True)
    trace.scalars.append(v.Scalar(name, core, flag, t.variable(f"%{name}.alias") + len(trace.scalars)))
    return trace.scalars[-1]
