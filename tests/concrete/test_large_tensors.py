"""A tensor too large to store is read an element at a time, by code of its own."""

import pytest
from hypothesis import given, settings

from shapecheck.concrete.interpreter import CannotRun, attempt, guarded, run
from shapecheck.concrete.tensors import cell_at, points, shape_of
from shapecheck.fuzz.programs import KINDS
from tests.concrete.snippets import as_inputs, function
from tests.strategies import programs


@pytest.mark.parametrize("kind", KINDS)
def test_single_elements_agree_with_whole_arrays(kind):
    compared = []

    @settings(max_examples=25)
    @given(programs(kinds=[kind], steps=2))
    def check(program):
        try:
            results = attempt(*program, llvm=22, max_elements=0).results
        except CannotRun:
            return
        with guarded():
            found = [
                (shape_of(each), [cell_at(each, at) for at in points(shape_of(each))]) for each in results
            ]
        assert found == [(each.shape, list(each.elements)) for each in run(*program).encoded]
        compared.append(program)

    check()
    assert len(compared) >= 5


def test_a_huge_tensor_has_a_shape_and_elements_but_no_array():
    huge = function(
        "%x: tensor<?x?xi64>",
        "%r = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xi64> into tensor<?xi64>",
    )
    execution = run(huge, as_inputs((10**6, 10**6)))
    assert execution.results[0].shape == (10**12,)
    assert execution.results[0].at((10**11,)) == 10**11 + 1
    with pytest.raises(CannotRun, match="too large"):
        _ = execution.encoded
