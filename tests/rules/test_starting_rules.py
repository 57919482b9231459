"""The gate checks the verdicts. These check their scope, and that the sound rules are not too narrow."""

import pytest

from shapecheck import all_of, any_of
from shapecheck.concrete.replay import is_defined, replay
from shapecheck.dialects.elements.op import Empty
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.dialects.padding.op import Pad
from shapecheck.dialects.slices.op import InsertSlice
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.instantiation import instantiate
from shapecheck.rules.preferences import is_ordinary, numbers
from shapecheck.search.faults import finder
from shapecheck.smt.prover import Prover
from tests.rules.support import STARTING_RULES, decided, table


@pytest.mark.parametrize("name", STARTING_RULES)
def test_the_sound_versions_hold_at_any_rank_with_no_assumption(name):
    result = decided(name)
    assert (result.verdict, result.ranks, result.assumptions) == ("proved", "any", ())


@pytest.mark.parametrize("name", ["infer-pack-shape/before-82539", "infer-unpack-shape/before-82539"])
def test_the_wrong_inference_shows_at_rank_3_and_no_lower(name):
    assert decided(name, max_rank=2).ranks == 2
    (op,) = [op for op in decided(name).counterexample.before.body.ops if isinstance(op, Pack | Unpack)]
    assert op.outer_dims_perm in ((1, 2, 0), (2, 0, 1))


def test_a_counterexample_is_as_small_as_the_fault_allows():
    found = decided("insert-pad-into-fill/llvm-22").counterexample
    # One element, one pad before it, and the stride of 2 that tells the two offsets apart.
    assert [each.shape for each in found.arguments if each.shape is not None] == [(1,), (3,)]


def dynamic(numbers):
    return (~numbers.constant.is_static).all()


def tiles(op, count=1):
    return op.layout.tiled_axes.length == count


WANTED = {
    "decompose-pack": {
        "a dynamic leading size that the dest says is 1": lambda ops: all_of(
            [
                tiles(pack := ops[Pack][0]),
                ~pack.layout.is_tiled[0],
                dynamic(pack.source.shape),
                pack.shape[0] == 1,
            ]
        ),
        "dynamic tiles and padding": lambda ops: all_of(
            [tiles(pack := ops[Pack][0], 2), dynamic(pack.layout.tiles), pack.padding is not None]
        ),
        "a dynamic untiled size": lambda ops: tiles(ops[Pack][0]) & ~ops[Pack][0].shape[0].is_static,
    },
    "push-unpack-through-pad": {
        "dynamic sizes, tiles and pads": lambda ops: all_of(
            [
                tiles(unpack := ops[Unpack][0]),
                dynamic(unpack.shape),
                dynamic(unpack.layout.tiles),
                dynamic(ops[Pad][0].low[unpack.layout.untiled_axes]),
            ]
        ),
    },
    "infer-pack-shape": {
        "a dynamic source and a permutation": lambda ops: all_of(
            [tiles(pack := ops[Pack][0]), dynamic(pack.source.shape), ~pack.layout.permutation.is_identity]
        ),
    },
    "infer-unpack-shape": {
        "a dynamic source and a permutation": lambda ops: all_of(
            [
                tiles(unpack := ops[Unpack][0]),
                dynamic(unpack.source.shape),
                ~unpack.layout.permutation.is_identity,
            ]
        ),
    },
    "insert-pad-into-fill": {
        "everything dynamic": lambda ops: all_of(
            map(dynamic, [(pad := ops[Pad][0]).source.shape, pad.low, ops[InsertSlice][0].strides])
        ),
        "two inserts in the way, apart on one axis": lambda ops: (
            (len(ops[InsertSlice]) == 3) & dynamic(ops[InsertSlice][-1].offsets[1:])
        ),
        "a negative stride": lambda ops: any_of(each.strides[0].attribute < 0 for each in ops[InsertSlice]),
    },
    "unpack-of-pack": {
        "a dynamic untiled size": lambda ops: all_of(
            [
                tiles(unpack := ops[Unpack][0]),
                Empty not in ops,
                dynamic(unpack.shape[unpack.layout.untiled_axes]),
            ]
        ),
        "dynamic tiles, into an empty of the same sizes": lambda ops: all_of(
            [tiles(unpack := ops[Unpack][0], 2), dynamic(unpack.shape), dynamic(unpack.layout.tiles)]
        ),
    },
}


@pytest.mark.parametrize(("name", "case"), [(name, case) for name, cases in WANTED.items() for case in cases])
def test_a_sound_version_fires_on(name, case):
    def narrow(trace):
        ops = {}
        for each in trace.applications:
            if each.is_matched:
                ops.setdefault(each.op, []).append(each.result)
        trace.given(WANTED[name][case](ops)._term)

    deriver = Deriver(
        table()[name], Prover(120), 22, afterwards=lambda trace: trace.rank == 2 and narrow(trace)
    )
    for derivation in deriver.at_rank(2):
        trace = derivation.trace
        search = finder(derivation.problem, deriver.prover.solver, trace.facts, numbers(trace), small=True)
        needs = [] if "negative" in case else [is_ordinary(trace)]
        if (model := search.find(needs)) is not None:
            pair = instantiate(name, trace, model)
            assert is_defined(pair.before, pair.inputs)
            assert replay(pair.before, pair.after, pair.inputs) is None
            return
    pytest.fail("it never fires")
