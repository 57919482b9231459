import pytest

from tests.rules.support import decided


@pytest.mark.parametrize(("name", "is_blank"), [("slice-of-empty", True), ("unpack-of-pack", False)])
def test_a_proof_says_when_it_compared_no_element(name, is_blank):
    result = decided(name, max_rank=1)
    assert result.verdict == "proved"
    assert ("specifies no element" in result.detail) == ("specifies_nothing" in result.extra) == is_blank
