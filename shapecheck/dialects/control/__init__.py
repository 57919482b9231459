"""Branches and loops."""

DIALECTS = ("scf",)
