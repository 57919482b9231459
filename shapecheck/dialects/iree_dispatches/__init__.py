"""IREE's dispatches, and the loads and stores by which their bodies reach tensors."""

DIALECTS = ("flow", "iree_tensor_ext", "iree_codegen")
