"""The memory of one run."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property

from msgspec import Struct, field

from shapecheck.concrete.arrays import np
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Datum, Ints, filled, fits
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.ir import Op, ScalarType, Value
from shapecheck.ir.storage import Storage

_MAX_CELLS = 2**18
MARK = 1 << 2000
"""Added to an address, it gives a number that no element is."""


def op_text(op: Op) -> str:
    return f"{op.name} at {op.location}" if op.location else op.name


class Allocation(Struct, eq=False):
    value: Value
    """The memref that spans it."""
    element: ScalarType
    storage: Storage
    cells: dict[int, Cell]
    """By address. The gaps of a layout are left out."""
    indices: dict[int, Ints]
    ended_by: str | None = None
    """Says what freed it."""
    is_of_tensor: bool = False

    @property
    def outlives_function(self) -> bool:
        return not self.ended_by and self.storage is not Storage.STACK

    @property
    def name(self) -> str:
        return f"%{self.value.name}" if self.value.name else "a buffer"

    def element_text(self, address: int) -> str:
        return f"{self.name}{list_text(self.indices[address])}"


class Buffer(ConcreteTensor, frozen=True, eq=False, kw_only=True, dict=True):
    """Its array holds the address of each element."""

    allocation: Allocation
    element: ScalarType
    offset: int
    strides: Ints
    start: int = 0
    """The address from which the offset counts."""

    @cached_property
    def marks(self) -> Array:
        """In the place of each element, `MARK` plus its address."""
        marks = filled(self.shape, MARK)
        marks += self.data
        return marks

    @property
    def addresses(self) -> list[int]:
        addresses: list[int] = self.data.ravel().tolist()
        return addresses


def addresses_of(shape: Ints, offset: int, strides: Ints) -> Array:
    if not fits(shape, _MAX_CELLS):
        raise CannotRun(f"a buffer of shape {shape_text(shape)} is too large to store")
    steps = (np.arange(size, dtype=object) * stride for size, stride in zip(shape, strides))
    return np.asarray(sum(np.meshgrid(*steps, indexing="ij", sparse=True), offset), dtype=object)


def dense_strides(shape: Ints) -> Ints:
    strides = [1]
    for size in reversed(shape):
        strides.insert(0, strides[0] * size)
    return tuple(strides[1:])


class Watcher:
    """Is told of each access before it happens."""

    def reads(self, op: Op, allocation: Allocation, addresses: Sequence[int], cells: list[Cell]) -> None:
        """It may change `cells`, which are what the op is about to get."""

    def writes(self, op: Op, allocation: Allocation, addresses: Sequence[int], cells: Sequence[Cell]) -> None:
        pass


class Memory(Struct):
    immutable: Collection[Value] = ()
    """The tensor arguments whose buffers may not be written."""
    watchers: list[Watcher] = field(default_factory=list)
    allocations: list[Allocation] = field(default_factory=list)
    globals: dict[str, Buffer] = field(default_factory=dict)
    constants: dict[str, Buffer] = field(default_factory=dict)
    calls: list[tuple[Op, str, list[tuple[ScalarType, Datum]]]] = field(default_factory=list)
    """To functions without a body: the op, the function's name and the arguments."""

    def allocate(
        self, value: Value, storage: Storage, shape: Ints, offset: int, strides: Ints
    ) -> Buffer | None:
        """Nothing in it is specified. None if two of its elements would have one address."""
        array = addresses_of(shape, offset, strides)
        indices = dict(zip(array.ravel().tolist(), np.ndindex(shape)))
        if len(indices) < array.size:
            return None
        element = value.element_type
        self.allocations.append(Allocation(value, element, storage, dict.fromkeys(indices), indices))
        return Buffer(
            shape, array, allocation=self.allocations[-1], element=element, offset=offset, strides=strides
        )

    def free(self, op: Op, buffer: Buffer) -> None:
        allocation = _living(buffer)
        if allocation.storage is not Storage.HEAP:
            raise Undefined(f"it frees {allocation.name}, which {allocation.storage.value}")
        allocation.ended_by = f"{op_text(op)} has freed it"

    def peek(self, buffer: Buffer, addresses: Sequence[int]) -> list[Cell]:
        allocation = buffer.allocation
        if buffer.element.name != allocation.element.name:
            raise CannotRun(f"{allocation.name} is used for both {allocation.element} and {buffer.element}")
        try:
            return [allocation.cells[address] for address in addresses]
        except KeyError as outside:
            raise Undefined(f"no element of {allocation.name} has the address {outside.args[0]}") from None

    def read(self, op: Op, buffer: Buffer, addresses: Sequence[int]) -> list[Cell]:
        allocation, cells = _living(buffer), self.peek(buffer, addresses)
        for watcher in self.watchers:
            watcher.reads(op, allocation, addresses, cells)
        return cells

    def write(self, op: Op, buffer: Buffer, addresses: Sequence[int], cells: Sequence[Cell]) -> None:
        allocation = _living(buffer)
        self.peek(buffer, addresses)
        if addresses and allocation.storage is Storage.CONSTANT:
            raise Undefined(f"it writes {allocation.name}, which {allocation.storage.value}")
        if len(set(addresses)) < len(addresses):
            raise Undefined(f"it writes through a view in which elements of {allocation.name} come up twice")
        for watcher in self.watchers:
            watcher.writes(op, allocation, addresses, cells)
        allocation.cells.update(zip(addresses, cells))


def _living(buffer: Buffer) -> Allocation:
    allocation = buffer.allocation
    if allocation.ended_by:
        raise Undefined(f"it uses {allocation.name} after {allocation.ended_by}")
    return allocation
