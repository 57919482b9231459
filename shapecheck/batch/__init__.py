"""Runs many checks: the work behind `prove`, `validate`, `opt` and `dump`."""
