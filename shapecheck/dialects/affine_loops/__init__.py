"""The loops, branches and accesses of the affine dialect, as `-lower-affine` defines them."""

DIALECTS = ("affine.for", "affine.if", "affine.load", "affine.parallel", "affine.store", "affine.yield")
