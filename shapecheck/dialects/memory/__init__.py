"""Allocating and freeing buffers, and reading and writing their elements."""

DIALECTS = ("memref",)
