"""Fill, copy, transpose and broadcast: the linalg ops that only move elements."""

DIALECTS = ("linalg",)
