"""The vector ops that may work on a memref."""

from __future__ import annotations

from shapecheck.dialects.memory.syntax import without_hints
from shapecheck.mlir.reading.statement import builds_on_buffers

_NAMES = "load store maskedload maskedstore transfer_read transfer_write gather scatter"

builds_on_buffers(*(f"vector.{name}" for name in _NAMES.split()))(without_hints)
