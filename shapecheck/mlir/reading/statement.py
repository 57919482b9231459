"""An op as generic form has it, and the checks that take it apart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec import Struct, field

from shapecheck import ir
from shapecheck.ir.registry import NamedPart
from shapecheck.mlir.reading.attributes import I32, I64, UNIT, Array, Attribute, Attributes, Number, Tagged
from shapecheck.mlir.reading.cursor import unquoted
from shapecheck.mlir.reading.numbers import encode
from shapecheck.options import DEFAULT_LLVM

DYNAMIC = -(2**63)
"""In a list of static values, the mark of a place that an operand fills."""
SEGMENTS = "operandSegmentSizes"


class Rejected(Exception):
    """MLIR's verifier rejects the op for the number or kind of its parts. It becomes `Malformed`."""


class NotModelled(Exception):
    """The op makes its function `Unsupported`."""

    def __init__(self, reason: str = "", is_about_type: bool = False) -> None:
        self.reason = reason
        self.is_about_type = is_about_type
        """Any other op on that type would have fared the same."""
        self.statement: Statement | None = None
        """The innermost one that was being read."""


class Region(Struct):
    arguments: tuple[ir.Value, ...] = ()
    ops: list[ir.Op] = field(default_factory=list)
    terminator: Statement | None = None
    has_block: bool = True

    def block(self, *terminators: str) -> ir.Block:
        if self.terminator is None or self.terminator.name not in terminators:
            raise Rejected(f"its body must end in {terminators[0]}")
        if self.terminator.fault:
            raise Rejected(f"at its {self.terminator.name}, {self.terminator.fault}")
        return ir.Block(self.arguments, tuple(self.ops), tuple(self.terminator.operands))


class Statement(Struct):
    """The methods remove the attributes that they return, which leaves those that nothing has read."""

    name: str
    location: ir.Location | None = None
    operands: list[ir.Value] = field(default_factory=list)
    attributes: Attributes = field(default_factory=dict)
    regions: list[Region] = field(default_factory=list)
    results: tuple[ir.Value, ...] = ()
    properties: frozenset[str] = frozenset()
    """The attributes that the text marks as part of the op's meaning."""
    in_dictionary: set[str] = field(default_factory=set)
    """The attributes that stand in braces, where every release takes any name."""
    in_properties: frozenset[str] = frozenset()
    """Those that stand in `<{...}>`, from which a release drops the names that it does not know."""
    has_implicit_body: bool = False
    """Whether it is a named linalg op in custom form, which leaves out its region."""
    names_results: bool = False
    """Whether the text gives its results names."""
    fault: str | None = None
    """What the verifier rejects, whatever the op."""
    llvm: int | None = None
    """The release that the text is meant for, if that is known."""
    promises: set[str] = field(default_factory=set)
    """The attributes that its builder has read, and takes on trust."""

    def is_older_than(self, release: int) -> bool:
        """False if the release is not known, so that a newer compiler's output can be read without a flag."""
        return self.llvm is not None and self.llvm < release

    def ignores(self, attribute: str, since: int) -> bool:
        """Whether the release accepts the attribute as written, but is too old to give it a meaning."""
        if attribute in self.in_properties:
            return self.is_older_than(since)
        return attribute in self.in_dictionary and (self.llvm or DEFAULT_LLVM) < since

    def exactly(self, count: int) -> list[ir.Value]:
        return counted(self.operands, count, "operand")

    def leading(self, count: int) -> tuple[list[ir.Value], list[ir.Value]]:
        """The first operands, and the rest."""
        return counted(self.operands[:count], count, "operand"), self.operands[count:]

    def segments(self, count: int) -> list[list[ir.Value]]:
        sizes = self.array(SEGMENTS, I32)
        if len(sizes) != count or min(sizes) < 0 or sum(sizes) != len(self.operands):
            raise Rejected(f"{SEGMENTS} must split its {len(self.operands)} operands into {count} groups")
        return [self.operands[end - size : end] for size, end in zip(sizes, accumulate(sizes))]

    def result(self) -> ir.Value:
        return counted(self.results, 1, "result")[0]

    def take_regions(self, count: int) -> list[Region]:
        regions, self.regions = self.regions, []
        if len(regions) != count:
            raise Rejected(f"the number of its regions is {len(regions)}, but must be {count}")
        return regions

    def body(self, terminator: str) -> ir.Block:
        return self.take_regions(1)[0].block(terminator)

    def required(self, name: str) -> Attribute:
        if name not in self.attributes:
            raise Rejected(f"it lacks the attribute {name}")
        return self.attributes.pop(name)

    def skip(self, name: str, check: Callable[[Attribute, str], object] | None = None) -> None:
        """For an optional attribute that does not change what the op means."""
        if name in self.attributes:
            attribute = self.attributes.pop(name)
            if check:
                check(attribute, name)

    def flag(self, name: str, is_property: bool = False) -> bool:
        """A unit property, unlike a unit attribute, may also be `true` or `false`."""
        attribute = self.attributes.pop(name, None)
        if attribute is None or attribute == UNIT:
            return attribute is not None
        if not is_property:
            raise Rejected(f"{name} takes no value")
        return as_boolean(attribute, name)

    def integer(self, name: str, type: ir.Type = I64) -> int:
        return as_integer(self.required(name), name, type)

    def array(self, name: str, element: ir.Type = I64) -> tuple[int, ...]:
        return as_array(self.required(name), name, element)

    def integers(self, name: str) -> tuple[int, ...]:
        return as_integers(self.required(name), name)

    def mixed(self, name: str, operands: Sequence[ir.Value]) -> tuple[ir.Mixed, ...]:
        static = self.array(name)
        if static.count(DYNAMIC) != len(operands):
            raise Rejected(f"{name} leaves {static.count(DYNAMIC)} places for {len(operands)} operands")
        dynamic = iter(indices(operands))
        return tuple(next(dynamic) if item == DYNAMIC else item for item in static)

    def keyword(self, name: str, tag: str, default: str | None = None) -> str:
        """The `add` of `#linalg.binary_fn<add>`, whose tag is `#linalg.binary_fn`."""
        if default is not None and name not in self.attributes:
            return default
        return as_keyword(self.required(name), name, tag)

    def maps(self, name: str) -> tuple[ir.AffineMap, ...]:
        return tuple(as_map(item, name) for item in as_list(self.required(name), name))


Builder = Callable[[Statement], ir.Op]
"""Returns an op without its results and location. Raises `Rejected` or `NotModelled`."""

builds: NamedPart[Builder] = NamedPart("a builder", "syntax")

builds_on_buffers: NamedPart[Callable[[Statement, Builder], ir.Op]] = NamedPart("a form on buffers", "syntax")
"""For an op that may work on memrefs, or by its prefix for a whole dialect. It is given the usual builder."""


def takes_buffers(*names: str) -> None:
    """The usual builders of these ops accept memrefs."""
    builds_on_buffers(*names)(_as_usual)


def _as_usual(statement: Statement, builder: Builder) -> ir.Op:
    return builder(statement)


def as_integer(attribute: Attribute, name: str, type: ir.Type = I64) -> int:
    if isinstance(attribute, Number) and attribute.type == type:
        attribute = encode(attribute.text, I64)
    if not isinstance(attribute, int) or (type == I32 and not -(2**31) <= attribute < 2**32):
        raise Rejected(f"{name} holds something other than an integer of the type {type}")
    return attribute


def as_boolean(attribute: Attribute, name: str) -> bool:
    if not (isinstance(attribute, Number) and attribute.type == ir.I1):
        raise Rejected(f"{name} holds something other than true or false")
    return bool(encode(attribute.text, ir.I1))


def as_list(attribute: Attribute, name: str) -> tuple[Attribute, ...]:
    if not isinstance(attribute, tuple) or isinstance(attribute, Array):
        raise Rejected(f"{name} must be a list")
    return attribute


def as_array(attribute: Attribute, name: str, element: ir.Type = I64) -> tuple[int, ...]:
    """Custom form gives its numbers bare."""
    if isinstance(attribute, tuple) and getattr(attribute, "element", element) == element:
        numbers = tuple(item for item in attribute if isinstance(item, int))
        if len(numbers) == len(attribute):
            return numbers
    raise Rejected(f"{name} must be an array of {element}")


def as_integer_list(attribute: Attribute, name: str, element: ir.Type = I64) -> tuple[int, ...]:
    return tuple(as_integer(item, name, element) for item in as_list(attribute, name))


def as_integers(attribute: Attribute, name: str) -> tuple[int, ...]:
    """For what is a list in some releases, and an array in others."""
    return (as_array if isinstance(attribute, Array) else as_integer_list)(attribute, name)


def as_dictionaries(attribute: Attribute, name: str) -> list[Attributes]:
    listed = as_list(attribute, name)
    dictionaries = [each for each in listed if isinstance(each, dict)]
    if len(dictionaries) < len(listed):
        raise Rejected(f"{name} must be a list of dictionaries")
    return dictionaries


def as_string(attribute: Attribute, name: str) -> str:
    if not isinstance(attribute, str):
        raise Rejected(f"{name} holds something other than a string")
    return attribute


def as_keyword(attribute: Attribute, name: str, tag: str) -> str:
    """Custom form may leave out the tag, and its long form has only the dialect there."""
    if not (isinstance(attribute, Tagged) and attribute.tag in (tag, "", tag.partition(".")[0])):
        raise Rejected(f"{name} holds something other than a {tag}")
    return "".join(attribute.body.split())


def as_iterator(attribute: Attribute, name: str, tag: str) -> str:
    """Custom form has a string."""
    return attribute if isinstance(attribute, str) else as_keyword(attribute, name, tag)


def as_symbol(attribute: Attribute, name: str) -> str:
    if not (isinstance(attribute, Tagged) and attribute.tag.startswith("@")):
        raise Rejected(f"{name} holds something other than a symbol")
    if "::@" in attribute.tag:
        raise NotModelled("it refers to a symbol of another module")
    return unquoted(attribute.tag[1:])


def as_map(attribute: Attribute, name: str) -> ir.AffineMap:
    if not isinstance(attribute, ir.AffineMap):
        raise Rejected(f"{name} holds something other than an affine map")
    return attribute


def counted(values: Sequence[ir.Value], count: int, noun: str) -> list[ir.Value]:
    if len(values) != count:
        raise Rejected(f"the number of its {noun}s is {len(values)}, but must be {count:d}")
    return list(values)


def only(values: Sequence[ir.Value], noun: str) -> ir.Value:
    return counted(values, 1, noun)[0]


def tensor(value: ir.Value) -> ir.Value:
    return _of_kind(value, type(value.type) is ir.TensorType, "a ranked tensor")


def shaped(value: ir.Value) -> ir.Value:
    return _of_kind(value, type(value.type) in (ir.TensorType, ir.MemRefType), "a ranked tensor or memref")


def vector(value: ir.Value) -> ir.Value:
    return _of_kind(value, isinstance(value.type, ir.VectorType), "a vector")


def memref(value: ir.Value) -> ir.Value:
    return _of_kind(value, isinstance(value.type, ir.MemRefType), "a ranked memref")


def scalar(value: ir.Value) -> ir.Value:
    return _of_kind(value, isinstance(value.type, ir.ScalarType), "a scalar")


def index(value: ir.Value) -> ir.Value:
    return _of_kind(value, value.type == ir.INDEX, "an index")


def indices(values: Sequence[ir.Value]) -> tuple[ir.Value, ...]:
    return tuple(map(index, values))


def _of_kind(value: ir.Value, is_of_kind: bool, kind: str) -> ir.Value:
    if not is_of_kind:
        raise Rejected(
            f"{f'%{value.name}' if value.name else 'its result'} must be {kind}, but is {value.type}"
        )
    return value
