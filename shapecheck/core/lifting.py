"""Turns a function into symbolic values and conditions."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Hashable, MutableMapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, structs

from shapecheck import ir
from shapecheck.core.op_site import Region, Site, meaning, meaning_in
from shapecheck.core.scope import Scope
from shapecheck.core.sharing import Known
from shapecheck.core.stops import Illegal, NotModelled
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Scalar, Size, SymbolicTensor, Value, type_of
from shapecheck.symbolic.vectors import Vec

Environment = MutableMapping[ir.Value, Value]


class _Region(Struct, frozen=True):
    block: ir.Block
    outer: Environment
    owner: ir.Op | None

    def __call__(self, scope: Scope, arguments: Sequence[Value]) -> list[Value]:
        environment = ChainMap(dict(zip(self.block.arguments, arguments)), self.outer)
        writes = []
        for op in self.block.ops:
            results = _apply(op, environment, scope, self.owner)
            environment.update(zip(op.results, results))
            writes += results[len(op.results) :]
        return [*(environment[value] for value in self.block.yields), *writes]


def closed_region(block: ir.Block) -> Region:
    """Of a block that uses nothing from outside."""
    return _Region(block, {}, None)


def threaded(function: ir.Function) -> ir.Function:
    """With tensors in place of its buffers. Raises `NotModelled`."""
    if not any(op.uses_memory for op in function.body.ops):
        return function
    from shapecheck.core.buffers import effects, threading  # noqa: F401

    return threading.on_tensors(function)


def lift(function: ir.Function, arguments: Sequence[Value], scope: Scope, known: Known) -> list[Value]:
    function = threaded(function)
    environment = dict(zip(function.arguments, arguments))
    for op in function.body.ops:
        scope.run.allow_for_op()
        tensors: list[Value] = []
        form = _fingerprint(op, environment, {}, tensors)
        results = known.results(scope, form, tuple(tensors), partial(_apply, op, environment, scope, None))
        environment.update(zip(op.results, results))
    if tuple(value.type for value in function.body.yields) != function.result_types:
        raise Illegal(None, "it returns the types that it declares")
    return [environment[value] for value in function.body.yields]


def _apply(op: ir.Op, environment: Environment, scope: Scope, parent: ir.Op | None) -> list[Value]:
    if isinstance(op, ir.Malformed):
        raise Illegal(scope.expanding or op, op.reason)
    if isinstance(op, ir.Unsupported):
        raise NotModelled(scope.expanding or op, op.reason)
    scope.run.spend()
    if not meaning.of(type(op)) and op.expansion:
        return _Region(op.expansion, environment, parent)(
            structs.replace(scope, expanding=scope.expanding or op), ()
        )
    site = Site(scope, op.name, tuple(type_of(result.type) for result in op.results), op, parent)

    def size(mixed: ir.Mixed) -> Size:
        if isinstance(mixed, int):
            return Size.fixed(mixed)
        operand = environment[mixed]
        assert isinstance(operand, Scalar)
        return Size(site.index(operand), t.FALSE, t.truth(operand.is_constant))

    def lifted(name: str, field: Any) -> object:
        if isinstance(field, ir.Value):
            return environment[field]
        if isinstance(field, ir.Block):
            return _Region(field, environment, op)
        if field is not None and op.roles[name] is ir.Role.MIXED:
            return Vec.of(map(size, field))
        if op.roles[name] is ir.Role.AXES:
            return Vec.of(map(t.integer, field))
        if isinstance(field, tuple) and field and isinstance(field[0], ir.Value):
            return tuple(environment[each] for each in field)
        return field

    fields = {name: lifted(name, field) for name, field in op.meaningful_fields().items()}
    results = meaning_in(type(op))(site, **fields)
    return list(results) if isinstance(results, Sequence) else [results]


def _fingerprint(
    op: ir.Op, environment: Environment, inner: dict[ir.Value, int], tensors: list[Value]
) -> Hashable:
    """Equal for two ops only if they do the same to their `tensors`. `inner` numbers values of regions."""

    def of(part: object) -> Hashable:
        if isinstance(part, ir.Value):
            if part in inner:
                return ("inner", inner[part])
            if not isinstance(environment[part], SymbolicTensor):
                return environment[part]
            tensors.append(environment[part])
            return part.type
        if isinstance(part, ir.Block):
            inner.update({value: len(inner) + at for at, value in enumerate(part.arguments)})
            ops = []
            for each in part.ops:
                ops.append(_fingerprint(each, environment, inner, tensors))
                inner.update({value: len(inner) + at for at, value in enumerate(each.results)})
            return (*(value.type for value in part.arguments), tuple(ops), of(part.yields))
        return tuple(map(of, part)) if isinstance(part, tuple) else part

    fields = op.meaningful_fields().items()
    return (
        type(op),
        op.mnemonic or op.name,
        tuple(result.type for result in op.results),
        *(field if op.roles[name] is ir.Role.DATA else of(field) for name, field in fields),
    )
