"""A server's large jobs leave room for queries: each does a bounded amount in one turn of the event loop."""

import asyncio
import sys
from collections import Counter
from contextlib import asynccontextmanager

import dns.message
import pytest

from kubedns_common.answer import nodes
from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.nodes import A, RRset
from kubedns_common.answer.table import Table
from kubedns_common.api.keys import Shard
from kubedns_nameserver.serve import slices
from kubedns_nameserver.serve.handlers.transfer import content, notify
from kubedns_nameserver.serve.handlers.transfer.slots import MAX_TENANT_TRANSFERS
from kubedns_nameserver.serve.zones import domains
from kubedns_nameserver.serve.zones.store import ZoneStore
from tests.support import needs
from tests.support.objects import entry, zone
from tests.support.primary import OPEN, Server
from tests.support.waiting import eventually, running
from tests.support.world import World, zone_key

MAIN, EX, EU = zone_key(), b"\2ex\4test\0", b"\2eu\2ex\4test\0"


@asynccontextmanager
async def work_by_turn(monkeypatch, owner, name, size=lambda *arguments: 1):
    """Give a count of the work that a function gets in each turn of the event loop."""
    work, turn, function = Counter(), 0, getattr(owner, name)

    def counted(*arguments):
        work[turn] += size(*arguments)
        return function(*arguments)

    async def count_turns():
        nonlocal turn
        while True:
            turn += 1
            await asyncio.sleep(0)

    monkeypatch.setattr(owner, name, counted)
    async with running(count_turns()):
        await asyncio.sleep(0)
        yield work


def large_version(serial, *objects):
    """The objects' names and 3,000 more, all of which differ from those of another serial."""
    table = Table()
    for name, node in World(zone(), *objects).versions[MAIN].items():
        table.put(name, node)
    for number in range(3000):
        table.put(b"\4%04d" % number + EX, nodes.encode([RRset(A, 60, (serial.to_bytes(4),))]))
    return table.content([EX]).version(serial)


async def load(store, version):
    async with store.prepared(MAIN, version):
        assert store.keeps_serials(MAIN, version)
        lost = store.lost_apexes(MAIN, version)
        await store.advance(MAIN, version, {})
    return lost


async def test_a_large_version_is_searched_for_nested_zones_in_slices(monkeypatch):
    monkeypatch.setattr(slices, "NAMES_PER_SLICE", 100)
    store = ZoneStore(Catalog(), "default", Shard(), None)

    def names_in(buckets):
        return sum(map(len, buckets))

    async with work_by_turn(monkeypatch, domains, "_apexes_in", names_in) as work:
        assert await load(store, large_version(1, zone("eu", "eu", parentRef="main"))) == set()
        assert await load(store, large_version(2)) == {EU}
    assert 9000 < work.total() < 9100 and max(work.values()) < 400


@pytest.mark.skipif(sys.platform != "linux", reason="the compiled loop needs Linux")
async def test_a_large_version_is_copied_for_the_workers_in_slices(monkeypatch):
    needs.compiled_loop()
    from kubedns_nameserver.serve.native import _core
    from kubedns_nameserver.serve.native.mirror import Mirror

    monkeypatch.setattr(slices, "NAMES_PER_SLICE", 100)
    catalog = Catalog()
    mirror = Mirror(catalog)
    store = ZoneStore(catalog, "default", MAIN, None, mirror)
    query = dns.message.make_query("0007.ex.test", "A").to_wire()
    async with work_by_turn(monkeypatch, _core, "make_page", len) as work:
        for serial in (1, 2):
            await load(store, large_version(serial))
            mirror.open_if_complete()
            assert mirror.core.answer(query, False, bytes(4), 0, 0, None).endswith(serial.to_bytes(4))
    assert 6000 < work.total() < 6100 and max(work.values()) < 400


async def test_transfers_take_turns(monkeypatch):
    names = [f"n{number}" for number in range(500)]
    server = Server(zone(transfer=OPEN), entry("many", names, A=["192.0.2.1"]))
    query = dns.message.make_query("ex.test", "AXFR").to_wire()
    async with work_by_turn(monkeypatch, content, "_copied") as work:
        first, *others = await asyncio.gather(*(server.raw(query) for _ in range(2 * MAX_TENANT_TRANSFERS)))
    assert all(other == first for other in others)
    assert work.total() > 8 * 500 and max(work.values()) == content.NAMES_BETWEEN_PAUSES


async def test_the_zones_of_a_start_are_announced_one_in_each_turn(monkeypatch):
    server = Server(*(zone(f"z{number}", f"z{number}.test", transfer=OPEN) for number in range(30)))
    async with work_by_turn(monkeypatch, notify, "_secondaries") as work, running(server.primary.run()):
        await eventually(lambda: work.total() >= 30)
    assert max(work.values()) == 1
