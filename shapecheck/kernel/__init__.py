"""Emits programs as C, builds them for a target and runs them."""
