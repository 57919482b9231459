import pytest

from shapecheck.batch.shard import take_shard
from shapecheck.errors import InputError


@pytest.mark.parametrize("parts", [1, 3, 9])
def test_shards_split_the_items_evenly_in_whatever_order_they_are_found(parts):
    items = list("shardby")
    shards = [take_shard(items, (part, parts), str) for part in range(1, parts + 1)]
    assert sorted(item for shard in shards for item in shard) == sorted(items)
    assert max(map(len, shards)) - min(map(len, shards)) <= 1
    assert take_shard(items[::-1], (1, parts), str) == shards[0][::-1]


@pytest.mark.parametrize("shard", [(0, 2), (3, 2), (0, 0)])
def test_a_shard_must_exist(shard):
    with pytest.raises(InputError, match="from 1 to N"):
        take_shard(["a"], shard, str)
