"""For replay: a parallel reduction may round in any order."""

from __future__ import annotations

from shapecheck.concrete.leeway import has_leeway
from shapecheck.dialects.affine_loops.op import AffineParallel
from shapecheck.dialects.parallel.reference import leeway

has_leeway(AffineParallel)(leeway)
