"""Casts and reshapes."""

DIALECTS = ("tensor",)
