"""The ops that make a mask, and the one that puts another op under it."""

DIALECTS = ("vector",)
