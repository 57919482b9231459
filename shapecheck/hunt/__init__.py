"""Searches a real compiler for faults, with variants of test inputs or instances of rules, and for drift."""
