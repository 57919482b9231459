"""Exact division, in the form in which the solver can use it."""

from shapecheck import Match, Vector, ceildiv, vector


def tile_counts(m: Match, sizes: Vector, tiles: Vector) -> Vector:
    """`ceildiv(sizes, tiles)`. Call it before building anything.

    The solver makes little of a remainder of 0, and much of `size == count * tile`. So where static tiles
    divide static sizes, the counts are new unknowns with that equation. They always exist, so no program is
    left out, and the tensor whose type holds them is used by no op.
    """
    if not m.case((sizes.attribute % tiles.attribute == 0).all()):
        return vector(ceildiv(sizes, tiles))
    counts = m.tensor("counts", rank=sizes.length).shape
    # Without their ?, the sizes compare by a bare equation, which the solver substitutes.
    size, count, tile = (each.attribute.or_else(0).attribute for each in (sizes, counts, tiles))
    are_static = (sizes.is_static & counts.is_static & tiles.is_static).all()
    return m.choice([count.or_else(0)] if m.case(are_static & (size == count * tile).all()) else [])
