"""The vector ops that only move lanes."""

DIALECTS = ("vector",)
