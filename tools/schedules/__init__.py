"""Applies seeded schedules to seeded programs with `mlir-opt`, and validates what comes out."""
