"""Constants, and the elementwise ops of arith and math."""

DIALECTS = ("arith", "math", "complex", "ub")
