"""The symbolic meaning of each op: static legality, definedness, shape and element.

Each function takes a `Site` and the op's fields, with vectors in place of lists.
"""

from collections.abc import Callable
from typing import Any

from shapecheck import ir
from shapecheck.ops import (
    affine,
    arithmetic,
    control,
    creation,
    generic,
    named,
    opaque,
    packing,
    padding,
    reshapes,
    slices,
)

SEMANTICS: dict[type[ir.Op], Callable[..., Any]] = {
    ir.Affine: affine.affine,
    ir.Broadcast: named.broadcast,
    ir.Cast: reshapes.cast,
    ir.CollapseShape: reshapes.collapse_shape,
    ir.Concat: padding.concat,
    ir.Constant: creation.constant,
    ir.Copy: named.copy,
    ir.Delinearize: affine.delinearize,
    ir.Dim: creation.dim,
    ir.Elementwise: arithmetic.elementwise,
    ir.Empty: creation.empty,
    ir.ExpandShape: reshapes.expand_shape,
    ir.Extract: creation.extract,
    ir.ExtractSlice: slices.extract_slice,
    ir.Fill: named.fill,
    ir.For: control.for_,
    ir.Forall: control.forall,
    ir.FromElements: creation.from_elements,
    ir.Generate: creation.generate,
    ir.Generic: generic.generic,
    ir.If: control.if_,
    ir.Insert: creation.insert,
    ir.InsertSlice: slices.insert_slice,
    ir.Linearize: affine.linearize,
    ir.LoopIndex: generic.loop_index,
    ir.Opaque: opaque.opaque,
    ir.Pack: packing.pack,
    ir.Pad: padding.pad,
    ir.ParallelInsertSlice: slices.parallel_insert_slice,
    ir.Poison: creation.poison,
    ir.Splat: creation.splat,
    ir.Transpose: named.transpose,
    ir.Unpack: packing.unpack,
}
