"""Searches a real compiler for faults, and for drift from its rules, with instances of those rules."""
