"""The ops that make a tensor from scalars, or take a scalar from one."""

DIALECTS = ("tensor",)
