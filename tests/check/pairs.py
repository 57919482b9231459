"""Checks pairs of functions that are given as text."""

from shapecheck.check.function_pair import check_pair
from shapecheck.mlir.reader import read_text
from shapecheck.options import Options


def check(before, after, **options):
    (old,), (new,) = read_text(before, "before.mlir"), read_text(after, "after.mlir")
    return check_pair(old, new, Options(**options))


def outcome(before, after, **options):
    """The kind of a fault, or else the verdict."""
    result = check(before, after, **options)
    return result.kind or result.verdict
