"""Proves that one sum may replace another, without unrolling either."""
