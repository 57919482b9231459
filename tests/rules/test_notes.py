import pytest

from shapecheck import build, rule
from shapecheck.smt.solver import OutOfTime
from tests.rules.support import decided


@pytest.mark.parametrize(("name", "is_blank"), [("slice-of-empty", True), ("unpack-of-pack", False)])
def test_a_proof_says_when_it_compared_no_element(name, is_blank):
    result = decided(name, max_rank=1)
    assert result.verdict == "proved"
    assert ("specifies no element" in result.detail) == ("specifies_nothing" in result.extra) == is_blank


@pytest.mark.parametrize(("last_rank", "finished"), [(0, None), (3, 2)])
def test_a_time_out_keeps_the_ranks_that_were_finished(last_rank, finished):
    @rule("slow")
    def slow(m):
        cast = m.cast()
        if cast.rank == last_rank:
            raise OutOfTime
        m.replace(cast, build.cast(cast.source, cast.shape))

    result = decided(slow, any_rank=False)
    assert (result.verdict, result.extra["finished_rank"]) == ("unknown", finished)
    assert result.detail.endswith("ranks up to 2 hold") == (finished == 2)
