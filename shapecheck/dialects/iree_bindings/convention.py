"""Makes the function of a dispatch a plain one.

It takes the push constants and what the subspans hold, and gives what is left in those that may be written.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.check.conventions import NotComparable, Plain, convention
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.iree_bindings.constants import Constants, words_of
from shapecheck.dialects.iree_bindings.expansion import resolving
from shapecheck.dialects.iree_bindings.grid import Grid
from shapecheck.dialects.iree_bindings.interface import Interface, without_dead_halves
from shapecheck.dialects.iree_bindings.memory import APART, Area, Memory, areas
from shapecheck.dialects.iree_bindings.op import CountHint, PushConstant, Subspan, WorkgroupCount, WorkgroupId
from shapecheck.dialects.iree_hints.op import Assume
from shapecheck.ir.assumptions import Formula, Quantity
from shapecheck.ir.symbols import External, references
from shapecheck.mlir.reading.statement import Rejected

_STREAM = "IREE's stream scheduling"
_ALIGNED = "each binding is as aligned as after says"


@convention(PushConstant, Subspan, WorkgroupId, WorkgroupCount, CountHint)
def as_plain(before: ir.Function, after: ir.Function) -> Plain:
    old, new = Interface(before), Interface(after)
    counts = [(len(each.scalars), len(each.function.arguments)) for each in (old, new)]
    if after.arguments and counts[0] != counts[1]:
        raise NotComparable(f"its arguments change along with {_STREAM}, which is not modelled", _STREAM)
    # It would be handed the bare address of a buffer, and could reach any of its elements.
    called = (op for each in (before, after) for op in references(each) if isinstance(op.target, External))
    if call := next(called, None):
        raise NotComparable(f"it calls @{call.symbol}, which has no body")
    listed = areas(old, new)
    try:
        plain = _plain(old, old, new, listed), _plain(new, old, new, listed)
    except Rejected as error:
        raise NotComparable(f"the two do not agree on a binding: {error}") from None

    assumptions = [APART] * any(area.is_written for area in listed)
    assumptions += [each for area in listed for each in area.assumptions] + Grid(old, new, old).assumptions
    assumptions += [_ALIGNED] * (bool(before.arguments) and any(each.op.alignment > 1 for each in new.spans))
    unfounded = {op.name for op in after.body.walk() if isinstance(op, Subspan | PushConstant | WorkgroupId)}
    # While the function has arguments, a pass on the module can see what the host passes.
    return Plain(*plain, assumptions, unfounded | ({Assume.mnemonic} if before.arguments else set()))


def _plain(own: Interface, old: Interface, new: Interface, listed: Sequence[Area]) -> ir.Function:
    function = own.function
    constants = Constants([*old.constants, *new.constants], words_of(old, new), own)
    memory, grid = Memory(listed, own is new), Grid(old, new, own)

    def resolved(op: ir.Op) -> ir.Op:
        ops = Expander(op.location)
        if op in memory:
            return resolving(op, ops.block((), lambda: [memory.entered(ops, op)]))
        return constants.joined(op) or op

    body = [resolved(op) for op in own.ops if op in memory or not isinstance(op, Subspan)]
    body = [constants.loaded(op) or op for op in without_dead_halves(body, function.body.yields)]
    ops = Expander(function.location)
    start = ops.block((), lambda: constants.begin(ops))
    end = ops.block((), lambda: [*function.body.yields, *memory.left(ops), *grid.counts(ops)])
    arguments = (*constants.arguments, *memory.arguments, *grid.arguments)
    block = ir.Block(arguments, (*start.ops, *grid.run(body), *end.ops), end.yields)

    def quantity(position: int, axis: int | None) -> Formula:
        argument = function.arguments[position]
        if axis is None:
            return constants.number(own.scalars.index(argument), arguments)
        contents = memory.contents_of(argument)
        if contents is None:
            raise NotComparable(
                f"an assumption names a size of argument {position}, which before does not use"
            )
        return Quantity(arguments.index(contents), axis)

    inputs = (position for position, each in enumerate(arguments) if each not in memory.outputs)
    return replace(
        function,
        body=block,
        result_types=tuple(each.type for each in end.yields),
        writable={},
        assumptions=function.assumptions.restated(quantity, inputs),
    )
