"""Runs many checks: the work behind `prove`, `validate` and `opt`."""
