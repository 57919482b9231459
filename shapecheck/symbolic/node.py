"""The shared graph in which every term lives."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import field
from enum import IntEnum
from typing import Any
from weakref import WeakValueDictionary
from zlib import crc32

from shapecheck.records import frozen

_MOST_BITS = 8192


class TooMuchWork(Exception):
    """A term is too large to be written down."""

    def __init__(self, reason: str = "an element depends on too many others to be checked") -> None:
        super().__init__(reason)
        self.reason = reason


class Kind(IntEnum):
    """`data` and `args` of each kind of node are as `terms` builds them."""

    NUMBER = 0
    TRUTH = 1
    VARIABLE = 2
    CALL = 3
    SUM = 4
    PRODUCT = 5
    GROUP = 6
    DIV = 7
    MIN = 8
    ITE = 9
    NONNEGATIVE = 10
    ZERO = 11
    NOT = 12
    AND = 13
    OR = 14
    FORALL = 15
    VECTOR = 16


@frozen
class Monoid:
    """What is known of a function that is associative and commutative."""

    identities: tuple[int, ...]
    is_idempotent: bool = False
    rounds: bool = False
    """It is associative only but for rounding."""
    other_zero: int | None = None
    """An identity but for the sign of a zero."""


@frozen
class Function:
    """An uninterpreted function, with the few things that are known of it."""

    name: str
    boolean: bool = False
    commutative: bool = False
    bounds: tuple[int, int] | None = None
    """The least and the greatest result."""
    inverse: str | None = None
    """The name of its inverse, if it is a bijection of all the integers."""
    meaning: Callable[..., Any] | None = field(default=None, compare=False)
    """Gives a term equal to a call on the given terms, or None if it knows none."""
    origin: object = field(default=None, compare=False)
    """What it stands for, in the words of whoever made it. The name must determine it."""
    fact: Callable[[Any], Any] | None = field(default=None, compare=False)
    """Gives a formula that is true of a call."""
    is_finite: bool = False
    """Its results are floats, and none is infinite or not a number."""
    monoid: Monoid | None = field(default=None, compare=False)
    fuses: tuple[Function, Function] | None = field(default=None, compare=False)
    """The addition and the multiplication that it makes of `a * b + c`, but for rounding."""
    fold: Any = field(default=None, compare=False)
    """Of a fold: its `Definition`, and the number of the accumulator that it gives."""

    def inverted(self) -> Function:
        assert self.inverse is not None
        return Function(self.inverse, inverse=self.name)


class Node:
    """Equal terms are one object, so `is` compares them and shared subterms cost nothing.

    `digest` depends on structure alone. Sorting by it keeps solver input, and so every verdict
    and counterexample, independent of what the process did earlier.
    """

    __slots__ = ("__weakref__", "args", "boolean", "data", "digest", "kind", "nonlinear", "specified")

    kind: Kind
    data: Any
    args: tuple[Any, ...]
    boolean: bool
    digest: int
    nonlinear: bool
    specified: Any
    """For an element that may be unspecified, the condition under which it is not. Else None."""


_nodes: WeakValueDictionary[tuple[object, ...], Any] = WeakValueDictionary()


def intern(cls: type[Node], kind: Kind, data: object, args: tuple[Any, ...], boolean: bool) -> Any:
    key = (kind, data, args, boolean)
    node = _nodes.get(key)
    if node is None:
        if kind in (Kind.NUMBER, Kind.SUM) and _is_huge(data):
            raise TooMuchWork(f"a number in the program grows past {_MOST_BITS} bits")
        node = _nodes[key] = cls()
        node.kind, node.data, node.args, node.boolean = key
        label = data.name if isinstance(data, Function) else data
        # Python's own hash varies by process for text and None, and confuses -1 with -2.
        node.digest = hash((kind.value, crc32(repr(label).encode()), *[arg.digest for arg in args]))
        node.nonlinear = (
            kind is Kind.PRODUCT
            or (kind is Kind.DIV and args[1].kind is not Kind.NUMBER)
            or any(arg.nonlinear for arg in args)
        )
        node.specified = None
    return node


def _is_huge(data: object) -> bool:
    if isinstance(data, tuple):
        return any(map(_is_huge, data))
    return isinstance(data, int) and data.bit_length() > _MOST_BITS


def postorder(roots: Iterable[Any], skip: Callable[[Any], bool] = lambda node: False) -> list[Any]:
    """Each distinct subterm once, after its arguments. What `skip` accepts is not entered."""
    order, seen = [], set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        node, finished = stack.pop()
        if finished:
            order.append(node)
        elif node not in seen:
            seen.add(node)
            if not skip(node):
                stack.append((node, True))
                stack.extend([(arg, False) for arg in node.args])
    return order
