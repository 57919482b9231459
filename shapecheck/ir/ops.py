"""The modelled ops, as plain data. docs/ops.md gives their meaning."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeVar, dataclass_transform

from shapecheck.ir.affine import AffineMap
from shapecheck.ir.program import Block, Op
from shapecheck.ir.types import Mixed, Value

_OpClass = TypeVar("_OpClass", bound=type[Op])

Groups = tuple[tuple[int, ...], ...]
"""A reassociation: for each collapsed axis, the expanded axes that make it up."""


@dataclass_transform(frozen_default=True, eq_default=False, kw_only_default=True)
def op_class(cls: _OpClass) -> _OpClass:
    dataclass(frozen=True, eq=False, kw_only=True, repr=False)(cls)
    return cls


@op_class
class Constant(Op):
    """One number for a scalar or a splat, else a number per element in row-major order.

    An integer is its signed value, except that `i1` is 0 or 1. Anything else is its bit pattern,
    read as unsigned.
    """

    mnemonic = "arith.constant"
    value: int | tuple[int, ...]


@op_class
class Poison(Op):
    mnemonic = "ub.poison"


@op_class
class Elementwise(Op):
    """An op of `ir.arithmetic.SIGNATURES`, named by `spelling`, on scalars or on tensors."""

    operands: tuple[Value, ...]
    predicate: str | None = None
    """Of `arith.cmpi` and `arith.cmpf`, as in custom form: `slt`, `oeq`."""
    flags: tuple[str, ...] = ()
    """Sorted, as in custom form: `nsw`, `nuw`, `exact`, `nneg`, fast-math flags. Never `none`."""


@op_class
class Affine(Op):
    kind: Literal["apply", "min", "max"]
    map: AffineMap
    operands: tuple[Value, ...]

    @property
    def name(self) -> str:
        return f"affine.{self.kind}"


@op_class
class Linearize(Op):
    """The basis may leave out its outermost size."""

    mnemonic = "affine.linearize_index"
    indices: tuple[Value, ...]
    basis: tuple[Mixed, ...]
    disjoint: bool = False


@op_class
class Delinearize(Op):
    """The basis may leave out its outermost size."""

    mnemonic = "affine.delinearize_index"
    index: Value
    basis: tuple[Mixed, ...]


@op_class
class Empty(Op):
    mnemonic = "tensor.empty"
    dynamic_sizes: tuple[Value, ...]


@op_class
class Splat(Op):
    mnemonic = "tensor.splat"
    value: Value
    dynamic_sizes: tuple[Value, ...]


@op_class
class Generate(Op):
    mnemonic = "tensor.generate"
    dynamic_sizes: tuple[Value, ...]
    body: Block


@op_class
class FromElements(Op):
    mnemonic = "tensor.from_elements"
    elements: tuple[Value, ...]


@op_class
class Dim(Op):
    mnemonic = "tensor.dim"
    source: Value
    axis: Value


@op_class
class Cast(Op):
    mnemonic = "tensor.cast"
    source: Value


@op_class
class Concat(Op):
    mnemonic = "tensor.concat"
    inputs: tuple[Value, ...]
    axis: int


@op_class
class Extract(Op):
    mnemonic = "tensor.extract"
    source: Value
    indices: tuple[Value, ...]


@op_class
class Insert(Op):
    mnemonic = "tensor.insert"
    value: Value
    dest: Value
    indices: tuple[Value, ...]


@op_class
class ExtractSlice(Op):
    mnemonic = "tensor.extract_slice"
    source: Value
    offsets: tuple[Mixed, ...]
    sizes: tuple[Mixed, ...]
    strides: tuple[Mixed, ...]


@op_class
class InsertSlice(Op):
    mnemonic = "tensor.insert_slice"
    source: Value
    dest: Value
    offsets: tuple[Mixed, ...]
    sizes: tuple[Mixed, ...]
    strides: tuple[Mixed, ...]


@op_class
class ParallelInsertSlice(Op):
    """Has no result, and stands only at the end of the body of a `Forall`."""

    mnemonic = "tensor.parallel_insert_slice"
    source: Value
    dest: Value
    offsets: tuple[Mixed, ...]
    sizes: tuple[Mixed, ...]
    strides: tuple[Mixed, ...]


@op_class
class Pad(Op):
    """The arguments of `body` are indices of the result."""

    mnemonic = "tensor.pad"
    source: Value
    low: tuple[Mixed, ...]
    high: tuple[Mixed, ...]
    body: Block
    nofold: bool = False


@op_class
class ExpandShape(Op):
    mnemonic = "tensor.expand_shape"
    source: Value
    groups: Groups
    output_shape: tuple[Mixed, ...] | None
    """None in the form from before LLVM 19, where a group's one `?` is found by division."""


@op_class
class CollapseShape(Op):
    mnemonic = "tensor.collapse_shape"
    source: Value
    groups: Groups


@op_class
class Pack(Op):
    """An empty `outer_dims_perm` is the identity, here and in `Unpack`."""

    mnemonic = "linalg.pack"
    source: Value
    dest: Value
    padding: Value | None
    inner_dims_pos: tuple[int, ...]
    tiles: tuple[Mixed, ...]
    outer_dims_perm: tuple[int, ...] = ()


@op_class
class Unpack(Op):
    mnemonic = "linalg.unpack"
    source: Value
    dest: Value
    inner_dims_pos: tuple[int, ...]
    tiles: tuple[Mixed, ...]
    outer_dims_perm: tuple[int, ...] = ()


@op_class
class Fill(Op):
    mnemonic = "linalg.fill"
    value: Value
    init: Value


@op_class
class Copy(Op):
    """Converts as `ir.arithmetic.conversion` says, if the element types differ."""

    mnemonic = "linalg.copy"
    source: Value
    init: Value
    unsigned: bool = False


@op_class
class Transpose(Op):
    mnemonic = "linalg.transpose"
    source: Value
    init: Value
    permutation: tuple[int, ...]


@op_class
class Broadcast(Op):
    mnemonic = "linalg.broadcast"
    source: Value
    init: Value
    dimensions: tuple[int, ...]


@op_class
class Generic(Op):
    """Also stands for the named ops whose maps and body are known: map, add, matmul, reduce.

    An input may be a scalar. `body` has an argument per input and per init.
    """

    mnemonic = "linalg.generic"
    inputs: tuple[Value, ...]
    inits: tuple[Value, ...]
    maps: tuple[AffineMap, ...]
    iterators: tuple[str, ...]
    body: Block


@op_class
class LoopIndex(Op):
    """Refers to the innermost `Generic` around it."""

    mnemonic = "linalg.index"
    loop: int


@op_class
class If(Op):
    mnemonic = "scf.if"
    condition: Value
    then: Block
    otherwise: Block


@op_class
class For(Op):
    """The arguments of `body` are the induction variable, an `index`, and the carried values."""

    mnemonic = "scf.for"
    lower: Value
    upper: Value
    step: Value
    inits: tuple[Value, ...]
    body: Block


@op_class
class Forall(Op):
    """The arguments of `body` are the induction variables and the shared outputs. It yields nothing."""

    mnemonic = "scf.forall"
    lowers: tuple[Mixed, ...]
    uppers: tuple[Mixed, ...]
    steps: tuple[Mixed, ...]
    inits: tuple[Value, ...]
    body: Block
