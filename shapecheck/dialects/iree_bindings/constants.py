"""The push constants of a dispatch, as arguments.

IREE passes an index as one `i32` or as two. Here that index is the argument and the `i32`s are cut from
it, so a size is a plain unknown, and not a formula over bits.
"""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.check.conventions import NotComparable
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.iree_bindings.expansion import resolving
from shapecheck.dialects.iree_bindings.interface import I32, Interface
from shapecheck.dialects.iree_bindings.op import PushConstant
from shapecheck.dialects.iree_hints.expansion import promise
from shapecheck.dialects.iree_hints.op import Range
from shapecheck.ir.assumptions import Applied, Formula, Quantity

Word = tuple[int, ...]
"""The ordinals of the `i32`s of an index, from the low one."""


def words_of(*interfaces: Interface) -> list[Word]:
    """No two share an ordinal."""
    words: list[Word] = []
    for word in sorted((word for each in interfaces for word in each.words.values()), key=len, reverse=True):
        if all(set(word).isdisjoint(other) for other in words):
            words.append(word)
    return sorted(words)


class Constants:
    def __init__(self, loads: Sequence[PushConstant], words: Sequence[Word], own: Interface) -> None:
        types = {op.ordinal: op.result.type for op in loads}
        if any(types[op.ordinal] != op.result.type for op in loads):
            raise NotComparable("a push constant is loaded with two types")
        self._own = own
        self._words = {word: ir.Value(ir.INDEX, "constant" + ".".join(map(str, word))) for word in words}
        self._places = {ordinal: (word, at) for word in words for at, ordinal in enumerate(word)}
        others = sorted(types.keys() - self._places.keys())
        self._others = {ordinal: ir.Value(types[ordinal], f"constant{ordinal}") for ordinal in others}
        self.arguments = [*self._words.values(), *self._others.values()]

    def begin(self, ops: Expander) -> Sequence[ir.Value]:
        for word, value in self._words.items():
            if len(word) == 1:
                promise(ops, value, [Range(umax=2**32 - 1)], "a push constant has 32 bits")
        return ()

    def joined(self, op: ir.Op) -> ir.Op | None:
        """For the op that gives an index which is an argument."""
        word = self._own.words.get(op.results[0], ()) if op.results else ()
        return resolving(op, ir.Block((), (), (self._words[word],))) if word in self._words else None

    def loaded(self, op: ir.Op) -> ir.Op | None:
        if not isinstance(op, PushConstant):
            return None
        ops = Expander(op.location)

        def load() -> list[ir.Value]:
            value = self._others.get(op.ordinal) or self._half(ops, *self._places[op.ordinal])
            if op.ranges:
                promise(ops, value, op.ranges, "it has one of the values that it declares")
            return [value]

        return resolving(op, ops.block((), load))

    def number(self, ordinal: int, arguments: Sequence[ir.Value]) -> Formula:
        """What `loaded` gives, for a user's assumption on a function of these arguments."""
        if ordinal in self._others:
            return Quantity(arguments.index(self._others[ordinal]))
        word, at = self._places[ordinal]
        shifted = Applied("//", (Quantity(arguments.index(self._words[word])), 2 ** (32 * at)))
        return Applied("-", (Applied("%", (Applied("+", (shifted, 2**31)), 2**32)), 2**31))

    def _half(self, ops: Expander, word: Word, at: int) -> ir.Value:
        shifted = ops.arith("arith.shrsi", self._words[word], ops.constant(32 * at))
        return ops.arith("arith.index_cast", shifted, type=I32)
