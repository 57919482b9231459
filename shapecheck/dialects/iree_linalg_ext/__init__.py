"""The ops of IREE's linalg_ext dialect that only move elements."""

DIALECTS = ("iree_linalg_ext",)
