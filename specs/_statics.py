"""What the folds read from types and constants."""

from shapecheck import Condition, Tensor, Vector


def folded(indices: Vector) -> Vector:
    """Each `arith.constant` as an attribute, as the folding affine builders give it."""
    return indices.constant.or_else(indices)


def is_as_static(shape: Vector, other: Vector) -> Condition:
    """Whether `shape` has a number wherever `other` has."""
    return (shape.is_static | ~other.is_static).all()


def slice_verifies(large: Tensor, offsets: Vector, sizes: Vector, strides: Vector) -> Condition:
    """The verifier checks static positions even on an axis of size 0, which names none."""
    first = offsets.attribute
    last = first + (sizes.attribute - 1) * strides.attribute
    return ((first < 0) | (first >= large.shape) | (last >= large.shape)).none()
