"""The index dialect, read as the arith ops that it equals."""

DIALECTS = ("index",)
