"""The containers: an op, a block of ops, a function."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar, TypeVar, dataclass_transform

from msgspec import Struct

from shapecheck.ir.assumptions import Assumptions
from shapecheck.ir.inputs import Inputs
from shapecheck.ir.registry import DECLARED, expands
from shapecheck.ir.types import Location, MemRefType, Mixed, Type, Value, VectorType

_OpClass = TypeVar("_OpClass", bound="type[Op]")


class Role(Enum):
    """What a field of an op holds, where its value does not show that."""

    PLAIN = "values, blocks, or a small attribute"
    MIXED = "a list of numbers and index operands"
    AXES = "a list of axes"
    DATA = "numbers, perhaps very many"
    REMARK = "nothing that bears on the op's meaning"


def holding(role: Role, **default: Any) -> Any:
    return field(metadata={Role: role}, **default)


class Cut(Struct, frozen=True):
    """An op works tile by tile. Sample inputs are chosen around the multiples of the tile."""

    tile: Mixed
    tensor: Value | None = None
    """None for a loop."""
    axis: int = 0


@dataclass_transform(frozen_default=True, eq_default=False, kw_only_default=True, field_specifiers=(holding,))
def with_fields(cls: _OpClass) -> _OpClass:
    """A dataclass that inherits its methods. Compiling them anew for each op would slow every start."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out
    dataclass(init=False, repr=False, eq=False, kw_only=True)(cls)
    defaults = {each.name: each.default for each in fields(cls)}
    cls.field_names = {name for name in defaults if defaults[name] is MISSING}, set(defaults)
    return cls


@with_fields
class Op:
    """An op may break MLIR's verifier, since judging that is the checker's job.

    Only the kinds of its operands and results can be relied on: a field that names a tensor holds
    a ranked tensor, an index holds an `index`, and the count of results is right for an op that
    has a fixed one. Text that breaks these is read as `Malformed`.
    """

    mnemonic: ClassVar[str] = ""
    """Empty in a class that stands for several ops, which `spelling` then tells apart."""
    roles: ClassVar[Mapping[str, Role]] = {}
    """Of the fields that this kind of op adds to those of every op."""
    field_names: ClassVar[tuple[set[str], set[str]]]
    """Those that have no default, and all."""

    results: tuple[Value, ...] = ()
    location: Location | None = None
    spelling: str | None = None
    """The name in the text, where it is not `mnemonic`: an older one, or `linalg.add`."""
    tags: str = ""
    """Entries of its attribute dictionary that mean nothing, and are only printed. The reader keeps none."""

    def __init__(self, **given: object) -> None:
        required, allowed = self.field_names
        if not required <= given.keys() <= allowed:
            wrong = (required - given.keys()) | (given.keys() - allowed)
            raise TypeError(f"{type(self).__name__} lacks or does not take {', '.join(sorted(wrong))}")
        vars(self).update(given)
        self.__post_init__()

    def __post_init__(self) -> None:
        """As in any dataclass, a plug-in's op may check its fields here."""

    def __setattr__(self, name: str, value: object = None) -> None:
        raise FrozenInstanceError(f"cannot change {name} of an op")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(Op))
        return f"{type(self).__name__}({', '.join(shown)})"

    @property
    def name(self) -> str:
        return self.spelling or self.mnemonic

    @property
    def result(self) -> Value:
        (only,) = self.results
        return only

    @cached_property
    def expansion(self) -> Block | None:
        """The ops that define this one, if others do. They use its operands and yield its results."""
        expand = expands.of(type(self))
        return expand(self) if expand else None

    @property
    def scalar_constant(self) -> int | None:
        return None

    @property
    def uses_vscale(self) -> bool:
        return any(map(_is_scalable, self.results))

    def without_defaults(self) -> Op:
        """The same op, without the attributes that only spell out what holds anyway."""
        return self

    @property
    def has_effects(self) -> bool:
        """Whether it may work on memory or call a function, leaving aside what its regions do."""
        return any(isinstance(value.type, MemRefType) for value in (*self.results, *self.used_values()))

    @cached_property
    def uses_memory(self) -> bool:
        blocks = [self.expansion] if self.expansion else self.blocks()
        return self.has_effects or any(op.uses_memory for block in blocks for op in block.ops)

    @property
    def assumption(self) -> str | None:
        """What a proof about the op takes on trust."""
        return None

    @property
    def choices(self) -> tuple[str, ...]:
        """What a proof takes the op to mean, where MLIR leaves that open or its lowering departs."""
        return ()

    @property
    def unchecked(self) -> str | None:
        """As in `Function.unchecked`, for an op of which MLIR verifies more than its family does."""
        return None

    def blamed_for(self, inner: Op | None) -> Op:
        """The op of the text that answers for a fault in this one's expansion."""
        return inner if inner and any(inner in block.walk() for block in self.blocks()) else self

    def cuts(self) -> tuple[Cut, ...]:
        return ()

    def periods(self, constants: Mapping[Value, int]) -> list[object]:
        """The numbers at whose multiples the op behaves otherwise. Anything but a number is passed over."""
        return [constants.get(cut.tile) if isinstance(cut.tile, Value) else cut.tile for cut in self.cuts()]

    def own_fields(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.roles}

    def meaningful_fields(self) -> dict[str, object]:
        return {name: getattr(self, name) for name, role in self.roles.items() if role is not Role.REMARK}

    def used_values(self) -> list[Value]:
        """The operands, without the values that the blocks capture."""
        return [part for part in self._parts() if isinstance(part, Value)]

    def all_used_values(self) -> Iterator[Value]:
        """The operands, and whatever is used in the blocks, which includes their own values."""
        yield from self.used_values()
        for block in self.blocks():
            yield from (*block.yields, *(value for op in block.ops for value in op.all_used_values()))

    def blocks(self) -> Sequence[Block]:
        return self._blocks

    @cached_property
    def _blocks(self) -> tuple[Block, ...]:
        return tuple([part for part in self._parts() if isinstance(part, Block)])

    def _parts(self) -> Iterator[object]:
        for name, role in self.roles.items():
            part = getattr(self, name)
            yield from part if isinstance(part, tuple) and role is not Role.DATA else (part,)


@dataclass_transform(frozen_default=True, eq_default=False, kw_only_default=True, field_specifiers=(holding,))
def op_class(cls: _OpClass) -> _OpClass:
    with_fields(cls)
    own = fields(cls)[len(fields(Op)) :]
    cls.roles = {each.name: each.metadata.get(Role, Role.PLAIN) for each in own}
    DECLARED.append(cls)
    return cls


@dataclass(frozen=True, eq=False)
class Block:
    """A single-block region. Its terminator is not an op: `yields` holds the operands."""

    arguments: tuple[Value, ...]
    ops: tuple[Op, ...]
    yields: tuple[Value, ...]

    def values_from_outside(self) -> list[Value]:
        """Those that it uses and does not define."""
        ops = list(self.walk())
        own = {*self.arguments, *(value for op in ops for value in op.results)}
        own.update(value for op in ops for block in op.blocks() for value in block.arguments)
        used = (*(value for op in self.ops for value in op.all_used_values()), *self.yields)
        return [value for value in used if value not in own]

    def walk(self) -> Iterator[Op]:
        """Every op, nested ones included, each before those that it holds."""
        for op in self.ops:
            yield op
            for block in op.blocks():
                yield from block.walk()

    def walk_expanded(self) -> Iterator[Op]:
        """Like `walk`, with the expansion of an op in place of its own blocks."""
        for op in self.ops:
            yield op
            for block in [op.expansion] if op.expansion else op.blocks():
                yield from block.walk_expanded()

    def walk_with_replaced(self) -> Iterator[Op]:
        """Like `walk_expanded`, with the ops that an expansion may drop, as that of `vector.mask` does."""
        for op in self.walk_expanded():
            yield op
            for block in op.blocks() if op.expansion else ():
                yield from block.ops


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    body: Block
    result_types: tuple[Type, ...]
    """As declared. In invalid IR they may differ from the types of `body.yields`."""
    location: Location | None = None
    is_private: bool = False
    writable: Mapping[int, bool] = field(default_factory=dict)
    """By position, the arguments that have the attribute `bufferization.writable`."""
    assumptions: Assumptions = field(default_factory=Assumptions)
    """It counts as undefined on the inputs that break them."""
    promises: tuple[str, ...] = ()
    """The attributes on it, its arguments, its results and its ops that LLVM may rely on."""
    unchecked: frozenset[str] = frozenset()
    """The parts of its file that MLIR verifies and the reader cannot. The first line of each describes it."""

    @property
    def arguments(self) -> tuple[Value, ...]:
        return self.body.arguments

    @property
    def immutable_arguments(self) -> list[Value]:
        """Those whose buffer from `bufferization.to_buffer` may not be written."""
        return [value for position, value in enumerate(self.arguments) if not self.writable.get(position)]

    @cached_property
    def uses_vscale(self) -> bool:
        is_given = self.assumptions.uses_vscale or any(map(_is_scalable, self.arguments))
        return is_given or any(op.uses_vscale for op in self.body.walk())

    def hidden_inputs(self, inputs: Inputs) -> Inputs:
        return inputs[len(self.arguments) :]

    def vscale_in(self, inputs: Inputs) -> int:
        (vscale,) = self.hidden_inputs(inputs) or (1,)
        assert isinstance(vscale, int)
        return vscale


def _is_scalable(value: Value) -> bool:
    return isinstance(value.type, VectorType) and value.type.is_scalable
