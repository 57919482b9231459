"""The shared graph in which every term lives."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, ClassVar
from weakref import ref
from zlib import crc32

from msgspec import Struct

_MOST_BITS = 8192


class TooMuchWork(Exception):
    """A term is too large to be written down."""

    def __init__(self, reason: str = "an element depends on too many others to be checked") -> None:
        super().__init__(reason)
        self.reason = reason


class Kind(int):
    """`data` and `args` of each kind of node are as `terms` builds them.

    Not an `Enum`, whose members take five times as long to look up in Python 3.11.
    """

    name: str

    NUMBER: ClassVar[Kind]
    TRUTH: ClassVar[Kind]
    VARIABLE: ClassVar[Kind]
    CALL: ClassVar[Kind]
    SUM: ClassVar[Kind]
    PRODUCT: ClassVar[Kind]
    GROUP: ClassVar[Kind]
    DIV: ClassVar[Kind]
    MIN: ClassVar[Kind]
    ITE: ClassVar[Kind]
    NONNEGATIVE: ClassVar[Kind]
    ZERO: ClassVar[Kind]
    NOT: ClassVar[Kind]
    AND: ClassVar[Kind]
    OR: ClassVar[Kind]
    FORALL: ClassVar[Kind]
    VECTOR: ClassVar[Kind]


for _number, _name in enumerate(filter(str.isupper, Kind.__annotations__)):
    setattr(Kind, _name, Kind(_number))
    getattr(Kind, _name).name = _name


class Monoid(Struct, frozen=True):
    """What is known of a function that is associative and commutative."""

    identities: tuple[int, ...]
    is_idempotent: bool = False
    rounds: bool = False
    """It is associative only but for rounding."""
    other_zero: int | None = None
    """An identity but for the sign of a zero."""


@dataclass(frozen=True)
class Function:
    """An uninterpreted function, with the few things that are known of it."""

    name: str
    boolean: bool = False
    commutative: bool = False
    bounds: tuple[int, int] | None = None
    """The least and the greatest result."""
    inverse: str | None = None
    """The name of its inverse, if it is a bijection of all the integers."""
    undone_by: Function | None = None
    """A function that takes each of its results back to the argument."""
    definition: object = None
    """Of a function on the groups of a reshape: the call that it stands for, or their `Extent`."""
    meaning: Callable[..., Any] | None = field(default=None, compare=False)
    """Gives a term equal to a call on the given terms, or None if it knows none."""
    example: Callable[..., Any] | None = field(default=None, compare=False)
    """Gives one result that a call on constants may have, where several are allowed. No proof uses it."""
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

    def __hash__(self) -> int:
        return hash(self.name)

    def inverted(self) -> Function:
        assert self.inverse is not None
        return _bijection(self.inverse, self.name)


@lru_cache(maxsize=256)
def _bijection(name: str, inverse: str) -> Function:
    return Function(name, inverse=inverse)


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


_nodes: dict[tuple[object, ...], ref[Any]] = {}


def intern(cls: type[Node], kind: Kind, data: Any, args: tuple[Any, ...], boolean: bool) -> Any:
    key = (kind, data, args, boolean)
    if (known := _nodes.get(key)) and (node := known()) is not None:
        return node
    digests = [kind, _label(kind, data.name if kind is Kind.CALL else data)]
    nonlinear = kind is Kind.PRODUCT or (kind is Kind.DIV and args[1].kind is not Kind.NUMBER)
    for arg in args:
        digests.append(arg.digest)
        nonlinear = nonlinear or arg.nonlinear
    node = cls()
    node.kind, node.data, node.args, node.boolean = key
    node.digest, node.nonlinear, node.specified = hash(tuple(digests)), nonlinear, None
    _nodes[key] = ref(node, partial(_nodes.pop, key))
    return node


@lru_cache(maxsize=4096)
def _label(kind: Kind, data: Any) -> int:
    numbers = (*data[0], data[1]) if kind is Kind.SUM else (data,) if kind is Kind.NUMBER else ()
    if any(number.bit_length() > _MOST_BITS for number in numbers):
        raise TooMuchWork(f"a number in the program grows past {_MOST_BITS} bits")
    # Python's own hash varies by process for text and None, and confuses -1 with -2.
    return crc32(repr(data).encode())


def postorder(roots: Iterable[Any], skip: Callable[[Any], bool] | None = None) -> list[Any]:
    """Each distinct subterm once, after its arguments. What `skip` accepts is not entered."""
    order: list[Any] = []
    entered: list[Any] = []
    seen = set()
    stack = list(roots)
    stack.reverse()
    while stack:
        node = stack.pop()
        if node is None:  # It stands below the arguments of the node that was entered last.
            order.append(entered.pop())
        elif node not in seen:
            seen.add(node)
            if skip and skip(node):
                continue
            if node.args:
                entered.append(node)
                stack.append(None)
                stack += node.args
            else:
                order.append(node)
    return order
