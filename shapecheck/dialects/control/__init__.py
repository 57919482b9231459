"""Branches and loops."""

DIALECTS = ("scf", "arith")
