"""A sub-zone goes from root to nested and back. Its name exists all along, so no server may deny it.

The test writes the stream in the order in which `snapshot` does, and decides what the server looks at when.
"""

import asyncio
import itertools
from contextlib import asynccontextmanager

import dns.message
import nats
import pytest
from dns.rcode import NOERROR, NXDOMAIN, SERVFAIL

from kubedns.local.broker import Broker
from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.pages import Head
from kubedns_common.answer.query import rcode_of
from kubedns_common.answer.respond import respond
from kubedns_common.answer.table import Table
from kubedns_common.api.keys import Shard
from kubedns_common.bus import subjects
from kubedns_common.bus.link import ZONES, Link
from kubedns_common.bus.versions import Slot, index_item
from kubedns_common.service import queue
from kubedns_nameserver.serve.handlers.transfer.primary import Primary
from kubedns_nameserver.serve.zones import follower
from kubedns_nameserver.serve.zones.store import ZoneStore
from kubedns_nameserver.snapshot.index import Index
from tests.support.objects import entry, zone
from tests.support.world import World, zone_key

MAIN, EU, INDEX = zone_key(), zone_key("eu"), Shard()
WWW = entry("www", zone="eu", A=["192.0.2.1"])
QUERY = dns.message.make_query("www.eu.ex.test", "A").to_wire()
PATIENCE = 30

ALONE = World(zone()).engine.view.root(MAIN).content()
NESTED = World(zone(), zone("eu", "eu", parentRef="main"), WWW).engine.view.root(MAIN).content()
ROOT = World(zone("eu", "eu.ex.test"), WWW).engine.view.root(EU).content()

# Each step is what one head of the stream becomes. None takes the sub-zone away.
TO_NESTED = [(MAIN, NESTED), (EU, None), (INDEX, None)]
TO_ROOT = [(INDEX, ROOT), (EU, ROOT), (MAIN, ALONE)]
# The sub-zone is a root again before the index has left it out.
BACK_AT_ONCE = [(MAIN, NESTED), (EU, None), (EU, ROOT), (MAIN, ALONE)]
# A new root zone is published only after a pause, for which its parent does not wait.
PARENT_FIRST = [(MAIN, NESTED), (EU, None), (MAIN, ALONE), (EU, ROOT)]
STEPS = [*TO_NESTED, *TO_ROOT, *BACK_AT_ONCE, *PARENT_FIRST, *TO_NESTED, *TO_ROOT, *TO_NESTED]

_clusters = itertools.count()


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    broker = Broker(tmp_path_factory.mktemp("broker"))
    broker.start()
    yield broker
    broker.stop()


class Pool:
    """One shard's part of the stream, and a server that hears no announcement and does not poll."""

    def __init__(self, link):
        cluster = f"c{next(_clusters)}"
        self.link = link
        self.index = Index(link, subjects.index(cluster, INDEX), lambda: None)
        self.slots = {key: Slot(link, subjects.zone(cluster, key)) for key in (MAIN, EU)}
        self.serials = itertools.count(1)
        self.catalog = Catalog()
        self.store = ZoneStore(self.catalog, cluster, INDEX, None)
        secondaries = Primary(self.catalog, None, []).secondaries
        self.follower = follower.ZoneFollower(link, self.store, secondaries, "test", follower.Freshness())
        self.rcodes = set()  # The name is asked for after each change of the catalog.
        self.catalog.attach_mirror(lambda domains: self.rcodes.add(self.rcode()))

    def rcode(self):
        return rcode_of(respond(QUERY, self.catalog))

    async def publish(self, *steps):
        for target, content in steps:
            if target == INDEX:
                self.index.put(EU, content.domains if content else ())
                await self.index.flush()
                continue
            slot = self.slots[target]
            if content:
                await slot.write(content.head(next(self.serials)), content.pages, lambda: None)
            else:
                await slot.write(Head(slot.head.serial), {}, lambda: None)

    async def look_at(self, *targets):
        """Have the server read these heads in turn, and do all that follows from each."""
        for target in targets:
            self.follower._enqueue(target)
            async with asyncio.timeout(PATIENCE):
                while not self._is_at_rest():
                    await asyncio.sleep(0.001)

    def _is_at_rest(self):
        queues = self.follower._index_queue, self.follower._zone_queue
        return not self.follower._leaving and not any(each.busy() or each._timers for each in queues)


@pytest.fixture(autouse=True)
def only_what_the_test_asks_for(monkeypatch):
    monkeypatch.setattr(follower, "POLL", 3600)
    monkeypatch.setattr(queue, "FIRST_RETRY", 0.001)


@asynccontextmanager
async def pool_with_root(broker):
    """Yield a pool that serves the sub-zone as a root.

    The server shares the writer's connection, which does not hear itself.
    """
    async with await nats.connect(broker.url, no_echo=True) as client:
        link = Link(client)
        await link.ensure_stream(ZONES)
        pool = Pool(link)
        pool.index.put(MAIN, ALONE.domains)
        await pool.publish(*TO_ROOT)
        running = asyncio.create_task(pool.follower.run())
        try:
            await pool.follower._freshness.tried.wait()
            await pool.look_at(INDEX, MAIN, EU)
            assert pool.rcode() == NOERROR
            yield pool
        finally:
            running.cancel()
            await asyncio.wait([running])


async def test_a_dropped_zone_that_is_still_listed_is_not_denied_by_its_parent(broker):
    async with pool_with_root(broker) as pool:
        await pool.publish((MAIN, NESTED), (EU, None))
        await pool.look_at(MAIN, EU)
        assert pool.rcode() == NOERROR
        await pool.publish((MAIN, ALONE))
        await pool.look_at(MAIN)
        assert pool.rcode() == SERVFAIL


@pytest.mark.parametrize("stride", [1, 2, 3, 5])
@pytest.mark.parametrize("order", list(itertools.permutations([INDEX, MAIN, EU])))
async def test_the_name_is_never_denied_whichever_head_the_server_reads_first(broker, order, stride):
    async with pool_with_root(broker) as pool:
        for at in range(0, len(STEPS), stride):
            await pool.publish(*STEPS[at : at + stride])
            await pool.look_at(*order)
        assert NXDOMAIN not in pool.rcodes
        assert (pool.rcode(), list(pool.store.versions)) == (NOERROR, [MAIN])
        assert list(pool.catalog.domains) == list(ALONE.domains)


async def test_a_version_that_is_outdated_while_it_loads_does_not_deny_the_name(broker, monkeypatch):
    async with pool_with_root(broker) as pool:
        await pool.publish(*TO_NESTED)
        await pool.look_at(MAIN, INDEX)
        await pool.publish(*TO_ROOT)
        fetch = follower.fetch

        async def fetch_and_nest_again(*arguments):
            found = await fetch(*arguments)
            monkeypatch.setattr(follower, "fetch", fetch)
            await pool.publish(*TO_NESTED)
            return found

        monkeypatch.setattr(follower, "fetch", fetch_and_nest_again)
        await pool.look_at(MAIN)
        assert NXDOMAIN not in pool.rcodes
        assert pool.store.versions[MAIN].head == pool.slots[MAIN].head


@pytest.mark.parametrize("deletion", [[(EU, None), (INDEX, None)], [*TO_NESTED, (MAIN, ALONE)]])
async def test_a_sub_zone_that_is_deleted_is_denied(broker, deletion):
    async with pool_with_root(broker) as pool:
        for step in deletion:
            await pool.publish(step)
            target, _ = step
            await pool.look_at(target)
        assert pool.rcode() == NXDOMAIN


async def test_a_late_copy_of_an_older_index_drops_no_zone(broker):
    async with pool_with_root(broker) as pool:
        await pool.publish((INDEX, None), (INDEX, ROOT))
        await pool.look_at(INDEX)
        prefix = subjects.index(pool.store.cluster_id, INDEX)
        older = Table()
        older.put(*index_item(MAIN, ALONE.domains))
        slot = await Slot.load(pool.link, prefix)
        await slot.write(older.content().head(1), older.content().pages, lambda: None)
        with pytest.raises(queue.NotYetError):
            await pool.follower._load(INDEX)

        # The leader starts again from the copy, and what it writes then is taken at once.
        pool.index = Index(pool.link, prefix, lambda: None)
        await pool.index.load()
        await pool.publish((INDEX, ROOT))
        await pool.follower._load(INDEX)
        await pool.look_at(EU)
        assert pool.rcode() == NOERROR
        assert NXDOMAIN not in pool.rcodes
