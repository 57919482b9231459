"""Numbers the variants of a test input: itself, then every single step, then random walks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, zip_longest
from random import Random

from shapecheck.hunt.cases import ProgramWithInput
from shapecheck.hunt.samples import Sample
from shapecheck.hunt.variants.editing import Editor
from shapecheck.hunt.variants.variations import variations_by_kind
from shapecheck.mlir.printer import print_function
from shapecheck.smt.prover import Prover

_LENGTHS = (2, 2, 2, 3, 3, 4)
_TRIES_PER_STEP = 3


def variants(
    original: ProgramWithInput, numbers: range, seed: int, prover: Prover, llvm: int
) -> Iterator[Sample]:
    """A number has none if its variation cannot be made valid and defined, or changes nothing."""
    prover.solver.seconds_left()
    editor, prefix = Editor(original, prover, llvm), []
    if not original.is_defined(llvm) and (smaller := editor.with_small_numbers()):
        editor, prefix = Editor(smaller, prover, llvm), ["large sizes are small"]
    kinds = variations_by_kind(editor)
    for kind in kinds:
        Random(seed).shuffle(kind)
    # The kinds take turns, so that even a short hunt has some of each.
    singles = [each for each in chain.from_iterable(zip_longest(*kinds)) if each]
    unchanged = print_function(editor.case.function)
    for number in numbers:
        prover.solver.seconds_left()
        if number == 0:
            yield Sample(original, "aimed", None)
            continue
        if number <= len(singles):
            case, steps = singles[number - 1].make(), [singles[number - 1].what]
        else:
            case, steps = _walk(editor, Random(f"{seed} {number}"), prover, llvm)
        if case and print_function(case.function) != unchanged:
            yield Sample(case, "aimed", None, variation=(*prefix, *steps))


def _walk(start: Editor, random: Random, prover: Prover, llvm: int) -> tuple[ProgramWithInput, list[str]]:
    case = start.case
    steps: list[str] = []
    for _ in range(random.choice(_LENGTHS)):
        kinds = variations_by_kind(Editor(case, prover, llvm) if steps else start)
        for _ in range(_TRIES_PER_STEP):
            variation = random.choice(random.choice(kinds))
            if (made := variation.make()) and print_function(made.function) != print_function(case.function):
                case = made
                steps.append(variation.what)
                break
    return case, steps
