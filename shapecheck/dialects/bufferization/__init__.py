"""The ops that guide bufferization, and those that stand between tensors and buffers."""

DIALECTS = ("bufferization",)
