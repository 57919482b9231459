"""What the reader refuses, so that no input exhausts the stack or the memory."""

MAX_BYTES = 64 << 20
MAX_ALIAS_TEXT = 4 * MAX_BYTES
"""Characters that aliases stand for, over all the uses that are written out."""
MAX_NESTING = 64
MAX_RANK = 64
MAX_AFFINE_DEPTH = 200
"""Operators on one path through an affine expression."""
MAX_DIGITS = 400
MAX_RESULTS = 1 << 20
MAX_CONSTANT_BYTES = MAX_BYTES
MAX_CONSTANT_WIDTH = 1024
MAX_CALL_DEPTH = 24
MAX_INLINED_OPS = 20_000
