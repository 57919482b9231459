"""The ops that guide bufferization."""

DIALECTS = ("bufferization",)
