"""Writes a function as C."""
