"""Branches and loops."""

DIALECTS = ("scf", "arith.select")
