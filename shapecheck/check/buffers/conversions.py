"""Whether a function has tensors and buffers that share memory and are both at work."""

from __future__ import annotations

from shapecheck import ir

_CONVERSIONS = ("bufferization.to_tensor", "bufferization.to_buffer", "iree_codegen.load_from_buffer")


def mixes_tensors_and_buffers(function: ir.Function) -> bool:
    """False if it only converts arguments that it uses in no other way, and results as it returns them."""
    body = function.body
    in_use = {value for op in body.ops if op.mnemonic not in _CONVERSIONS for value in op.all_used_values()}

    def is_at_the_edge(op: ir.Op) -> bool:
        (source,) = set(op.used_values())  # an op that is kept as text lists it twice
        if isinstance(source.type, ir.TensorType):
            return source in body.arguments and source not in in_use
        return op in body.ops and op.result not in in_use

    return not all(is_at_the_edge(op) for op in body.walk_with_replaced() if op.mnemonic in _CONVERSIONS)
