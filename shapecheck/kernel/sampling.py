"""Chooses the inputs that a kernel runs."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate

from shapecheck.concrete.contents import materialize
from shapecheck.ir import Function
from shapecheck.kernel.cases import BITS_PER_VSCALE, PairWithRuns, Run
from shapecheck.kernel.settings import Settings
from shapecheck.results import Counterexample
from shapecheck.search.samples import element_count, sample_inputs

_MAX_SPELLED_ELEMENTS = 1 << 14
_RANDOM_ELEMENTS = 1 << 23
"""In all the random inputs of a case. It keeps functions with large static sizes quick."""


def counterexample_case(fault: Counterexample, settings: Settings) -> PairWithRuns:
    """With the very elements that the interpreter saw the fault on, unless there are too many to spell."""
    inputs = fault.inputs
    assert inputs is not None
    if element_count(inputs) <= _MAX_SPELLED_ELEMENTS:
        inputs = materialize(fault.before, inputs)
    shortest = min(settings.toolchain.target.vector_bits, default=None)
    return PairWithRuns(fault.before, fault.after, (Run(inputs, shortest),))


def sampled_case(
    before: Function,
    after: Function,
    count: int,
    settings: Settings,
    seconds: float,
    tiles: Mapping[int, int] | None = None,
) -> PairWithRuns:
    """The boundaries, and random inputs up to `count`, at each vector length that the target has.

    `tiles` gives, by position, the arguments that are a multiple of vscale, and their factors.
    """
    lengths = settings.toolchain.target.vector_bits or (None,)
    runs: list[Run] = []
    for group in [(bits,) for bits in lengths] if tiles else [lengths]:
        vscale = (group[0] or BITS_PER_VSCALE) // BITS_PER_VSCALE
        samples = sample_inputs(
            before,
            count,
            settings.seed,
            settings.options.llvm,
            {position: factor * vscale for position, factor in (tiles or {}).items()},
            rewritten=after,
            timeout=seconds * len(group) / len(lengths),
        )
        totals = accumulate(map(element_count, samples.random))
        random = [each for each, total in zip(samples.random, totals) if total <= _RANDOM_ELEMENTS]
        runs += [
            Run(each, bits, tuple(tiles or ())) for each in (*samples.boundaries, *random) for bits in group
        ]
    return PairWithRuns(before, after, tuple(runs))
