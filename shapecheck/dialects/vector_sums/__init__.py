"""The vector ops that combine lanes: reductions, contractions and products."""

DIALECTS = ("vector",)
