"""Dispatches. To its body, each tensor of a dispatch is a buffer."""

from __future__ import annotations

from dataclasses import dataclass, replace

from shapecheck import ir
from shapecheck.dialects.iree_flow.op import SOURCE
from shapecheck.ir import Block, Foreign, Mixed, Value
from shapecheck.ir.program import op_class, with_fields
from shapecheck.ir.symbols import Reference
from shapecheck.mlir.declaration import (
    INDEX,
    MEMREF,
    NO_RESULT,
    TENSOR,
    declare,
    mixed,
    one,
    operand,
    same_as,
    several,
    variadic,
)

_WINDOW = "offsets = [$offsets], sizes = [$sizes], strides = [$strides] attr-dict"


@dataclass(frozen=True)
class DispatchTensor(ir.MemRefType):
    access: str = "readwrite"
    encoding: str | None = None

    def __str__(self) -> str:
        return (
            f"!iree_tensor_ext.dispatch.tensor<{self.access}:{replace(self.tensor, encoding=self.encoding)}>"
        )


@op_class
class Region(Foreign):
    mnemonic = "flow.dispatch.region"

    result_dims: tuple[Value, ...]
    body: Block


@with_fields
class Launch(Foreign):
    """Runs a body on the arguments, and on a new tensor for each result that is not tied to one of them."""

    workload: tuple[Value, ...]
    arguments: tuple[Value, ...]
    argument_dims: tuple[Value, ...]
    result_dims: tuple[Value, ...]
    ties: tuple[int, ...]
    """For each result, the position of its argument, or -1."""


@op_class
class Workgroups(Launch):
    mnemonic = "flow.dispatch.workgroups"

    body: Block


@op_class
class Dispatch(Reference, Launch):
    mnemonic = "flow.dispatch"


@declare("iree_tensor_ext.dispatch.workgroup_count_from_slice", None, several(INDEX))
class DefaultCount(Foreign):
    """Leaves the number of workgroups to the passes that distribute the body, which until then runs once."""

    workload: tuple[Value, ...] = variadic(INDEX)


@declare("flow.dispatch.tie_shape", " $source attr-dict : type($result){{$source_dims}}?", one(MEMREF))
class TieBuffer(Foreign):
    source: Value = operand(MEMREF, same_as("result"))
    source_dims: tuple[Value, ...] = variadic(INDEX)


@declare(
    "iree_tensor_ext.dispatch.tensor.load", f" $source, {_WINDOW} : {SOURCE} -> type($result)", one(TENSOR)
)
class TensorLoad(Foreign):
    source: Value = operand(MEMREF)
    source_dims: tuple[Value, ...] = variadic(INDEX)
    offsets: tuple[Mixed, ...] = mixed("static_offsets")
    sizes: tuple[Mixed, ...] = mixed("static_sizes")
    strides: tuple[Mixed, ...] = mixed("static_strides")


@declare(
    "iree_tensor_ext.dispatch.tensor.store",
    f" $value, $dest, {_WINDOW} : type($value) -> " + "type($dest){{$dest_dims}}?",
    NO_RESULT,
)
class TensorStore(Foreign):
    value: Value = operand(TENSOR)
    dest: Value = operand(MEMREF)
    dest_dims: tuple[Value, ...] = variadic(INDEX)
    offsets: tuple[Mixed, ...] = mixed("static_offsets")
    sizes: tuple[Mixed, ...] = mixed("static_sizes")
    strides: tuple[Mixed, ...] = mixed("static_strides")


@declare("iree_codegen.load_from_buffer", " $source attr-dict : type($source) -> type($result)", one(TENSOR))
class LoadFromBuffer(Foreign):
    source: Value = operand(MEMREF)


@declare(
    "iree_codegen.store_to_buffer", " $value, $dest attr-dict : type($value) into type($dest)", NO_RESULT
)
class StoreToBuffer(Foreign):
    value: Value = operand(TENSOR)
    dest: Value = operand(MEMREF)
