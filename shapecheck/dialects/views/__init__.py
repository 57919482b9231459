"""The memref ops that give another view of the same elements."""

DIALECTS = ("memref",)
