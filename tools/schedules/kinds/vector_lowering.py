"""Lowering and simplifying vector code. *Before* is a program that is already vectorized."""

from __future__ import annotations

from collections.abc import Sequence

from ..schedule import HANDLE, Kind, Schedule, Unsuited, kind
from . import vectorizing

_SUMS = (vectorizing.vectorize_sum, vectorizing.vectorize_scalable_sum, vectorizing.vectorize_static_sum)
_UNMASK = "vector.lower_masked_transfers"


def _vectorized(schedule: Schedule, kinds: Sequence[Kind] = vectorizing.VECTORIZATIONS, *first: str) -> None:
    schedule.random.choice(kinds)(schedule)
    schedule.patterns("canonicalization", *first)
    schedule.compare_from_here()


def _one_of(schedule: Schedule, *names: str) -> None:
    schedule.patterns(schedule.random.choice(names))


@kind
def vector_canonicalize(schedule: Schedule) -> None:
    schedule.random.choice(vectorizing.VECTORIZATIONS)(schedule)
    schedule.compare_from_here()
    schedule.passes += [
        "--canonicalize",
        *["--loop-invariant-code-motion"] * (schedule.random.random() < 0.7),
    ]
    schedule.patterns(_UNMASK)


@kind
def vector_lower_transfers(schedule: Schedule) -> None:
    _vectorized(schedule, (*_SUMS, vectorizing.vectorize_elementwise), _UNMASK)
    unrolled = "vector.transfer_to_scf max_transfer_rank = 1 full_unroll = true"
    _one_of(schedule, "vector.transfer_permutation_patterns", unrolled, "vector.materialize_masks")
    if schedule.random.random() < 0.3:
        schedule.passes.append("--convert-vector-to-scf=full-unroll lower-tensors")


@kind
def vector_lower_masks(schedule: Schedule) -> None:
    if not schedule.program.dynamic_share:
        raise Unsuited
    _vectorized(schedule)
    _one_of(schedule, _UNMASK, "vector.lower_masks", "vector.lower_create_mask")
    _one_of(schedule, "vector.materialize_masks", "vector.lower_masks")


@kind
def vector_lower_reductions(schedule: Schedule) -> None:
    _vectorized(schedule, _SUMS)
    strategy = schedule.random.choice(("innerparallel", "innerreduction"))
    _one_of(
        schedule,
        f'vector.lower_multi_reduction lowering_strategy = "{strategy}"',
        "vector.reduction_to_contract",
    )


@kind
def vector_lower_contractions(schedule: Schedule) -> None:
    if len(schedule.program.targets[0].operands) < 3:
        raise Unsuited
    kinds = (*_SUMS, vectorizing.vectorize_convolution)
    _vectorized(
        schedule, kinds, "vector.reduction_to_contract", "vector.transfer_permutation_patterns", _UNMASK
    )
    strategy = schedule.random.choice(("outerproduct", "outerproduct", "dot", "parallelarith"))
    schedule.patterns(f'vector.lower_contraction lowering_strategy = "{strategy}"')
    if schedule.random.random() < 0.5:
        schedule.patterns("vector.lower_outerproduct")


@kind
def vector_lower_layout(schedule: Schedule) -> None:
    _vectorized(
        schedule,
        (*_SUMS, vectorizing.vectorize_pack, vectorizing.vectorize_elementwise),
        "vector.transfer_permutation_patterns",
        _UNMASK,
    )
    strategy = schedule.random.choice(("eltwise", "shuffle_1d", "shuffle_16x16"))
    transpose = f'vector.lower_transpose lowering_strategy = "{strategy}"'
    _one_of(
        schedule,
        transpose,
        transpose,
        "vector.lower_shape_cast",
        "vector.lower_broadcast",
        "vector.lower_gather",
    )


@kind
def vector_unroll(schedule: Schedule) -> None:
    _vectorized(schedule, vectorizing.VECTORIZATIONS, "vector.reduction_to_contract", _UNMASK)
    names = ("unrolling-patterns", "transfer-unrolling-patterns", "to-vector-lowering=unroll")
    schedule.passes.append(f"--test-vector-{schedule.random.choice(names)}")


@kind
def vector_drop_unit_dims(schedule: Schedule) -> None:
    _vectorized(schedule, vectorizing.VECTORIZATIONS, _UNMASK)
    _one_of(schedule, "vector.cast_away_vector_leading_one_dim", "vector.drop_unit_dims_with_shape_cast")


@kind
def vector_fold_slices(schedule: Schedule) -> None:
    _vectorized(schedule, [vectorizing.vectorize_static_sum], _UNMASK)
    _one_of(schedule, "tensor.fold_tensor_subset_ops", "tensor.fold_tensor_subset_ops_into_vector_transfers")


@kind
def vector_hoist_transfers(schedule: Schedule) -> None:
    _vectorized(schedule, _SUMS, _UNMASK)
    schedule.steps.append(f"transform.apply_cse to {schedule.match('func.func')} : {HANDLE}")
    schedule.passes += ["--loop-invariant-code-motion", "--loop-invariant-subset-hoisting"]
