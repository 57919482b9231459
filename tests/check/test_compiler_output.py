"""What `mlir-opt` 22 makes of random chains of layout ops. Its real faults are refuted, the rest proved."""

import pytest

from tests.check.pairs import check
from tests.check.pipelines import FAMILIES, compiled_pair

SEEDS = {"peel": 1, "round-trip": 4, "push-unpack": 2, "coalesce": 14}
FAULTS = {
    ("fold-into-pack", 0): "undefined-behavior",  # A pad of whole tiles is folded into the pack.
    ("simplify-pack", 0): "shape",  # An unpack that drops elements becomes a collapse.
    ("pack-op", 1): "value",  # The body keeps a linalg.index of a loop that was packed.
    ("threads", 1): "undefined-behavior",  # An idle thread slices past the source of an unpack.
    ("forall-dynamic", 19): "value",  # A run-time tile is taken to be aligned with an unpack's.
}


@pytest.mark.parametrize(
    ("family", "seed"), dict.fromkeys([*((family, SEEDS.get(family, 0)) for family in FAMILIES), *FAULTS])
)
def test_every_family_of_rewrites_is_decided(family, seed, tmp_path):
    pair = compiled_pair(family, seed, tmp_path)
    assert pair is not None
    result = check(*pair)
    assert (result.kind or result.verdict) == FAULTS.get((family, seed), "proved"), "".join(pair)
