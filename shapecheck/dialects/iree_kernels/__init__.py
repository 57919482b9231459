"""IREE's micro-kernels for mmt4d, pack and unpack, by their specification."""

DIALECTS = ("iree_codegen",)
