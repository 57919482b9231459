"""Pad and concat."""

DIALECTS = ("tensor",)
