"""Extracting and inserting slices."""

DIALECTS = ("tensor",)
