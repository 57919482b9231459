"""Wraps both functions so that they take and give the same values, and no buffers.

Each buffer that a caller hands over is entered from a tensor argument, and whatever the caller can
observe becomes a result. Proof and replay both start from the wrapped functions.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, product
from typing import Any

from shapecheck import ir
from shapecheck.check.buffers.conversions import mixes_tensors_and_buffers
from shapecheck.check.buffers.signatures import LeftIn, Pairing, Returned, contents_type
from shapecheck.check.pairs import Harness, assumptions_of
from shapecheck.concrete.leeway import Leeway, leeway_of
from shapecheck.core.buffers.loans import is_tensor
from shapecheck.ir.cloning import with_ops
from shapecheck.ir.effects import (
    TRACE,
    Apart,
    Disjoint,
    Enter,
    Lasts,
    Leave,
    NamedBuffer,
    Outside,
    Outward,
    SameShape,
    Trace,
)
from shapecheck.ir.storage import Arrangement, Storage
from shapecheck.mlir.printer import value_names

_NO_OVERLAP = "memref arguments and globals overlap neither each other nor themselves"
_MAY_BE_WRITTEN = "a memref argument that after writes is not in read-only memory"
_TENSOR_IS_APART = "the buffer of a tensor argument overlaps no other argument and no global"
_EXTERNAL = (
    "a function without a body returns, frees no buffer, "
    "and touches only the globals, and the buffers that this call hands it"
)
_NO_SHARING_NEEDED = "the caller does not count on a returned buffer being one that it has in another way"
_TENSOR_MAY_SHARE = (
    "the caller writes and frees no buffer while it still needs a tensor result that is in it, "
    "and updates no such result in place while it still needs the buffer"
)
_BUFFER_MAY_SHARE = (
    "the caller treats a result from to_buffer as read-only, and as possibly part of any other buffer"
)
_CONVERSIONS_COPY = "once bufferized, no write shows through the memory that a tensor shares with a buffer"
_SHORTEN_A_LIFE = ("memref.alloca", "memref.dealloc", "bufferization.dealloc")


def arrangements(before: ir.Function, after: ir.Function) -> list[tuple[ir.Function, ir.Function]]:
    ops = [op for each in (before, after) for op in each.body.walk_expanded()]
    if not any(isinstance(op, Enter) and op.result.memref_type.has_open_layout for op in ops):
        return [(before, after)]
    return [(_arranged(before, each), _arranged(after, each)) for each in Arrangement]


def _arranged(function: ir.Function, arrangement: Arrangement) -> ir.Function:
    def changed(op: ir.Op) -> ir.Op:
        fields: dict[str, Any] = {"arrangement": arrangement}
        return replace(op, **fields) if fields.keys() <= op.roles.keys() else op

    return replace(function, body=with_ops(function.body, changed))


def globals_of(function: ir.Function) -> dict[str, ir.Type]:
    """Those that may be written."""
    return {op.symbol: op.result.type for op in function.body.walk_expanded() if isinstance(op, NamedBuffer)}


def harnessed(before: ir.Function, after: ir.Function, pairing: Pairing) -> Harness:
    outs, named = after.arguments[len(before.arguments) :], globals_of(before)
    storages = _storages(before)
    old, new = _Wrapper(before, outs, named, storages), _Wrapper(after, (), named, storages)
    assumptions = [_NO_OVERLAP] if new.entries else []
    assumptions += [_MAY_BE_WRITTEN] * (Storage.HEAP in storages.values())
    assumptions += [_TENSOR_IS_APART] * _may_expose_an_argument(before, after, new)
    for number, (value, place) in enumerate(zip(before.body.yields, pairing)):
        subject = "the result" if len(pairing) == 1 else f"result {number}"
        expected = old.give(value, subject)
        if isinstance(place, Returned):
            new.give(after.body.yields[place.position], subject)
            continue
        name = new.name(place.position)
        new.give(after.arguments[place.position], f"{subject}, left in {name},")
        assumptions.append(f"after leaves {subject} in {name}")
        if old.is_out_parameter(place):
            old.exits.append(
                SameShape(one=expected, other=old.arguments[place.position], spelling="func.return")
            )
            assumptions[-1] += ", which has that result's shape"
    for position, (was, argument) in enumerate(zip(before.arguments, after.arguments)):
        if isinstance(was.type, ir.MemRefType):
            for side, value in ((old, was), (new, argument)):
                side.give(value, f"the argument {old.name(position)}")
    ops = [op for each in (before, after) for op in each.body.walk_expanded()]
    is_traced = any(isinstance(op, Outward) for op in ops)
    is_exact = all(leeway_of(op) in Leeway.ROUNDS | Leeway.KEEPS_NAN for op in ops)
    for side in (old, new):
        for symbol, buffer in side.globals.items():
            side.give(buffer, f"the global @{symbol}")
        if is_traced:
            side.give_result_of(Trace(results=(ir.Value(TRACE),), has_floats=is_exact))
    if before is not after and any(op.name in _SHORTEN_A_LIFE for op in after.body.walk_expanded()):
        # Elements that before leaves unspecified cannot show that their buffer is gone.
        for pair in zip(old.given, new.given):
            if isinstance(pair[1][0].type, ir.MemRefType):
                for side, (value, subject) in zip((old, new), pair):
                    side.give_result_of(Lasts(source=value, subject=subject, results=(ir.Value(ir.I1),)))
    assumptions += _observe_sharing(old, new, pairing)
    assumptions += [_TENSOR_MAY_SHARE] * _may_share_a_tensor(old, new, pairing, after)
    assumptions += [_BUFFER_MAY_SHARE] * _may_return_a_tensors_buffer(before)
    assumptions += [_CONVERSIONS_COPY] * any(map(mixes_tensors_and_buffers, (before, after)))
    assumptions += [_EXTERNAL] * is_traced + assumptions_of(before, after)
    forbidden = {position: False for position, is_writable in before.writable.items() if not is_writable}
    wrapped = old.wrapped(), replace(new.wrapped(), writable={**after.writable, **forbidden})
    return Harness(*wrapped, tuple(dict.fromkeys(assumptions)), dict(zip(wrapped, (before, after))))


def _storages(before: ir.Function) -> dict[int, Storage]:
    """A memref argument may be freed. For a tensor that is not writable, a caller may pass a constant."""
    owned = (at for at, each in enumerate(before.arguments) if isinstance(each.type, ir.MemRefType))
    read_only = (at for at, is_writable in before.writable.items() if not is_writable)
    return dict.fromkeys(read_only, Storage.CONSTANT) | dict.fromkeys(owned, Storage.HEAP)


def _observe_sharing(old: _Wrapper, new: _Wrapper, pairing: Pairing) -> list[str]:
    """A caller may write and free a buffer that before returns. Gives the assumptions."""
    buffers = [at for at, (value, _) in enumerate(old.given) if isinstance(value.type, ir.MemRefType)]
    returned = [at for at, place in enumerate(pairing) if at in buffers and isinstance(place, Returned)]
    others = [at for at in buffers if at not in returned]
    pairs = [*combinations_with_replacement(returned, 2), *product(returned, others)]
    for side, (one, other) in product((old, new), pairs):
        (source, subject), (rival, rival_subject) = side.given[one], side.given[other]
        for kind in (Apart, partial(Disjoint, stem=f"shared{one}.{other}")):
            side.give_result_of(
                kind(
                    source=source,
                    other=None if one == other else rival,
                    results=(ir.Value(ir.I1),),
                    subject=subject,
                    other_subject=rival_subject,
                )
            )
    # The caller may reuse what it lends for a tensor or a result, and would so change or free this result.
    lent = [at for at, each in enumerate(new.parameters) if each.type != old.parameters[at].type]
    for side, one, at in product((old, new), returned, lent):
        source, subject = side.given[one]
        side.give_result_of(
            Outside(
                source=source,
                other=side.parameters[at],
                results=(ir.Value(ir.I1),),
                subject=subject,
                other_subject=f"the argument {new.name(at)}",
            )
        )
    # An out-parameter gets a copy, so it shares nothing either.
    moved = [at for at, place in enumerate(pairing) if at in buffers and old.is_out_parameter(place)]
    return [_NO_SHARING_NEEDED] if (returned or moved) and len(buffers) > 1 else []


def _may_share_a_tensor(old: _Wrapper, new: _Wrapper, pairing: Pairing, after: ir.Function) -> bool:
    """Whether after may return a tensor result in the memory of something that is a buffer in before too."""
    borrows = any(op.name == "bufferization.to_tensor" for op in after.body.walk_expanded())
    return any(isinstance(value.type, ir.MemRefType) for value, _ in old.given) and any(
        isinstance(was.type, ir.TensorType) and (borrows or isinstance(value.type, ir.MemRefType))
        for (was, _), (value, _), place in zip(old.given, new.given, pairing)
        if isinstance(place, Returned)
    )


def _may_return_a_tensors_buffer(before: ir.Function) -> bool:
    """Bufferization decides where such a buffer lies, so a proof does not compare that."""
    return any(isinstance(type, ir.MemRefType) for type in before.result_types) and _has_to_buffer(before)


def _may_expose_an_argument(before: ir.Function, after: ir.Function, new: _Wrapper) -> bool:
    """Whether a to_buffer may be the caller's own memory, which is also written in another way."""
    may_write = bool(new.entries) or any((*before.writable.values(), *after.writable.values()))
    return (
        may_write
        and any(map(is_tensor, before.arguments))
        and sum(map(is_tensor, new.arguments)) > 1
        and any(map(_has_to_buffer, (before, after)))
    )


def _has_to_buffer(function: ir.Function) -> bool:
    names = "bufferization.to_buffer", "bufferization.to_memref"
    return any(op.name in names for op in function.body.walk_with_replaced())


class _Wrapper:
    def __init__(
        self,
        function: ir.Function,
        unused: Sequence[ir.Value],
        named: Mapping[str, ir.Type],
        storages: Mapping[int, Storage],
    ) -> None:
        """`storages` are those of the arguments, by position. Any other is lent."""
        self._function, self._names = function, value_names(function)
        self.entries: list[ir.Op] = []
        self.exits: list[ir.Op] = []
        self.given: list[tuple[ir.Value, str]] = []
        self._yields: list[ir.Value] = []
        self.globals = {symbol: ir.Value(type, f"@{symbol}") for symbol, type in named.items()}
        unread = [ir.Value(contents_type(each.type), each.name) for each in unused]
        self.parameters = [*function.arguments, *unread]
        """One for each argument of after, as this function sees it."""
        self.arguments = [
            *(
                self._entered(each, storages.get(at, Storage.LENT), f"arg{at}")
                for at, each in enumerate(function.arguments)
            ),
            *unread,
            *(self._entered(each, Storage.GLOBAL, symbol) for symbol, each in self.globals.items()),
        ]

    def name(self, position: int) -> str:
        return f"%{self._names[self._function.arguments[position]]}"

    def is_out_parameter(self, place: Returned | LeftIn) -> bool:
        return isinstance(place, LeftIn) and place.position >= len(self._function.arguments)

    def _entered(self, value: ir.Value, storage: Storage, identity: str) -> ir.Value:
        if not isinstance(value.type, ir.MemRefType):
            return value
        source = ir.Value(value.type.tensor, value.name)
        enter = Enter(source=source, storage=storage, identity=identity, results=(value,))
        self.entries.append(replace(enter, spelling="func.func", location=self._function.location))
        return source

    def give(self, value: ir.Value, subject: str) -> ir.Value:
        self.given.append((value, subject))
        if not isinstance(value.type, ir.MemRefType):
            self._yields.append(value)
            return value
        return self.give_result_of(
            Leave(source=value, subject=subject, results=(ir.Value(value.type.tensor),))
        )

    def give_result_of(self, op: ir.Op) -> ir.Value:
        self.exits.append(replace(op, spelling="func.return", location=self._function.location))
        self._yields.append(op.result)
        return op.result

    def wrapped(self) -> ir.Function:
        ops = (*self.entries, *self._function.body.ops, *self.exits)
        body = ir.Block(tuple(self.arguments), ops, tuple(self._yields))
        return replace(self._function, body=body, result_types=tuple(each.type for each in self._yields))
