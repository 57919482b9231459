"""IREE's barriers, promises and constant globals, which pass their operands on."""

DIALECTS = ("util", "iree_tensor_ext", "iree_codegen")
