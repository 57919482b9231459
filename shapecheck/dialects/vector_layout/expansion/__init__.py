"""Each of these ops is a lookup, or a few."""

from shapecheck.dialects.vector_layout.expansion import parts, wholes

__all__ = ["parts", "wholes"]
