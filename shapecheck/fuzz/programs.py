"""Seeded random programs, each with an input on which it is valid and defined."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from shapecheck.concrete.contents import materialize
from shapecheck.dialects.draft import RECIPES, Draft, Seed
from shapecheck.ir import Block, Function, Inputs, ScalarType, Value
from shapecheck.ir.registry import import_everywhere
from shapecheck.options import DEFAULT_LLVM

import_everywhere("recipes")

KINDS = tuple(sorted(RECIPES))
"""Only `inexact_math` and `softmax` have results whose last bits may differ from machine to machine."""
ELEMENTS = tuple(map(ScalarType, ("i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64")))


class Program(NamedTuple):
    function: Function
    inputs: Inputs


def random_program(
    seed: Seed,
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
    recipes = [RECIPES[kind] for kind in kinds if RECIPES[kind].since <= llvm]
    weights = [recipe.weight for recipe in recipes]
    results: list[Value] = []
    for recipe in draft.random.choices(recipes, weights, k=steps or draft.between(1, 5)):
        made = recipe.add(draft)
        results += made if isinstance(made, tuple) else [made]
    used = {value for op in draft.scope.ops for value in op.used_values()}
    yields = tuple(value for value in dict.fromkeys(results) if value not in used) or (results[-1],)
    body = Block(tuple(draft.inputs), tuple(draft.scope.ops), yields)
    name = f"program_{seed}" if isinstance(seed, int) else "program"
    function = Function(name, body, tuple(value.type for value in yields))
    hidden = [draft.vscale] if function.uses_vscale else []
    return Program(function, materialize(function, (*draft.inputs.values(), *hidden)))
