"""Loads and stores of vectors, which are transfers that stay in bounds."""

DIALECTS = ("vector",)
