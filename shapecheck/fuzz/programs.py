"""Seeded random programs, each with an input on which it is valid and defined."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shapecheck.concrete.contents import materialize
from shapecheck.fuzz.draft import Draft
from shapecheck.fuzz.recipes import (
    affine,
    arithmetic,
    control,
    creation,
    packing,
    reshapes,
    slices,
    structured,
)
from shapecheck.ir import Block, Function, Inputs, ScalarType, Value
from shapecheck.options import DEFAULT_LLVM

_Recipe = Callable[[Draft], Value | tuple[Value, ...]]

_LAYOUT_RECIPES: tuple[_Recipe, ...] = (
    *(packing.pack, packing.unpack, structured.transpose),
    *(slices.extract_slice, slices.insert_slice, slices.pad),
    *(reshapes.expand_shape, reshapes.collapse_shape),
)
"""These are picked more often than the others."""
_OTHER_RECIPES: tuple[_Recipe, ...] = (
    *(reshapes.cast, slices.concat),
    *(creation.constant, creation.poison, creation.empty, creation.splat, creation.generate),
    *(creation.from_elements, creation.dim, creation.extract, creation.insert),
    *(structured.fill, structured.copy, structured.broadcast, structured.generic, structured.reduction),
    *(arithmetic.elementwise, arithmetic.inexact_math, arithmetic.index_arithmetic),
    *(affine.affine, affine.linearize, affine.delinearize),
    *(control.if_, control.tiled_for, control.tiled_forall, control.counted_for),
)
_RECIPES = {recipe.__name__.rstrip("_"): recipe for recipe in (*_LAYOUT_RECIPES, *_OTHER_RECIPES)}
_INTRODUCED = {"poison": 18, "concat": 18, "linearize": 20, "delinearize": 20}

KINDS = tuple(_RECIPES)
"""Only `inexact_math` has results whose last bits may differ from machine to machine."""
ELEMENTS = tuple(map(ScalarType, ("i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64")))


class Program(NamedTuple):
    function: Function
    inputs: Inputs


def random_program(
    seed: int,
    *,
    kinds: Sequence[str] = KINDS,
    steps: int | None = None,
    llvm: int = DEFAULT_LLVM,
    elements: Sequence[ScalarType] = ELEMENTS,
) -> Program:
    """A function of `steps` ops, by default 1 to 5, of those `kinds` that the release has.

    Other ops supply their operands. It returns every result that no later op uses, and the input gives
    every element.
    """
    draft = Draft(seed, llvm, elements)
    recipes = [_RECIPES[kind] for kind in kinds if _INTRODUCED.get(kind, 0) <= llvm]
    weights = [3 if recipe in _LAYOUT_RECIPES else 1 for recipe in recipes]
    results: list[Value] = []
    for recipe in draft.random.choices(recipes, weights, k=steps or draft.between(1, 5)):
        made = recipe(draft)
        results += made if isinstance(made, tuple) else [made]
    used = {value for op in draft.scope.ops for value in op.used_values()}
    yields = tuple(value for value in dict.fromkeys(results) if value not in used) or (results[-1],)
    body = Block(tuple(draft.inputs), tuple(draft.scope.ops), yields)
    function = Function(f"program_{seed}", body, tuple(value.type for value in yields))
    return Program(function, materialize(function, tuple(draft.inputs.values())))
