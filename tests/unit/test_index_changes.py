"""A server reads only the pages of the index that have changed."""

import random

import pytest

from kubedns_common.answer.table import Table
from kubedns_common.bus.versions import index_changes, index_item, read_index
from tests.support.world import zone_key


@pytest.mark.parametrize("seed", range(5))
def test_the_changes_lead_from_each_index_to_the_next(seed):
    rng, table = random.Random(seed), Table()
    old, listed = None, {}
    for serial in range(60):
        share_removed = 0.1 if serial < 30 else 0.95  # so that the number of buckets rises and falls
        for _ in range(rng.choice([1, 3, 100])):
            name, value = index_item(zone_key(f"z{rng.randrange(300)}"), (b"\1%d\0" % rng.randrange(3),))
            table.put(name, None if rng.random() < share_removed else value)
        new = table.content().version(serial, old)
        whole = read_index(new)
        differing = {key for key in listed.keys() | whole.keys() if listed.get(key) != whole.get(key)}
        assert index_changes(old, new) == {key: whole.get(key) for key in differing}
        old, listed = new, whole
