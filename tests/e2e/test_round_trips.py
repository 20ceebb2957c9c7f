"""How many requests to NATS a change and a leader's start cost."""

import pytest

from kubedns_common.answer.table import Table
from kubedns_common.api.keys import DEFAULT_CLUSTER, Key
from kubedns_common.bus import subjects
from kubedns_common.bus.link import OBJECTS, ZONES
from kubedns_common.bus.tail import Tail
from kubedns_common.bus.versions import Slot, fetch
from tests.support.objects import zone
from tests.support.waiting import eventually, until

PREFIX = f"{subjects.ZONES}.test"


def always_leader():
    """Stand in for the check that stops a writer which has lost its Lease."""


def content(value):
    table = Table()
    table.put(b"name", value)
    return table.content()


async def test_a_follower_asks_whether_it_has_caught_up_only_after_a_missing_sequence(link, monkeypatch):
    monkeypatch.setattr("kubedns_common.bus.tail.IDLE_CHECK", 3600)
    ours, theirs = f"{subjects.OBJECTS}.ours.a", f"{subjects.OBJECTS}.theirs.a"
    await link.put(ours, b"first", after=None)
    tail = Tail(link, OBJECTS)
    await tail.open(f"{subjects.OBJECTS}.ours.>")
    await tail.advance()
    questions = await link.client.subscribe("$JS.API.CONSUMER.INFO.>")

    async def questions_after(*written):
        for subject in written:
            await link.put(subject, b"next", after=None)
        assert [message.data for message in await tail.advance()] == [b"next"]
        await link.client.flush()
        return questions.pending_msgs

    assert await questions_after(ours) == 0
    assert await questions_after(theirs, ours) > 0


@pytest.mark.parametrize(
    "announced", [content(b"b").head(2).encode(), content(b"c").head(3).encode(), b"junk"]
)
async def test_a_reader_gets_the_stored_version_whatever_was_announced(link, announced):
    slot = await Slot.load(link, PREFIX)
    await slot.write(content(b"b").head(2), content(b"b").pages, always_leader)
    await slot.stage(content(b"c").pages, always_leader)
    found = await fetch(link, PREFIX, None, announced=announced)
    assert (found.head.serial, found.version.get(b"name")) == (2, b"b")


async def test_a_writer_without_a_listing_finds_the_pages_of_the_head_and_misses_a_lost_one(link):
    stored = content(b"a")
    await Slot(link, PREFIX).write(stored.head(1), stored.pages, always_leader)

    async def holds():
        slot = Slot(link, PREFIX)
        await slot.refresh()
        return slot.holds(stored.content_hash, 1)

    assert await holds()
    await link.jetstream.purge_stream(ZONES, subject=subjects.page(PREFIX, None))
    assert not await holds()


def test_a_new_leader_lists_pages_once_for_all_zones_and_drops_those_left_behind(stack, cluster):
    stack.add_watcher()
    snapshot = stack.add_snapshot()
    stack.add_server()
    cluster.serve(*(zone(f"z{n}", f"z{n}.test") for n in range(8)))
    snapshot.stop()
    left_behind = subjects.page(subjects.zone(DEFAULT_CLUSTER, Key.of(zone("z0"))), bytes(16))

    async def restart(link):
        listings = []
        await link.put(left_behind, b"", after=0)
        await link.listen(f"$JS.API.STREAM.INFO.{ZONES}", lambda message: listings.append(message.data))
        await link.client.flush()
        snapshot.start()
        cluster.serve(zone("z0", "z0.test", TTL=60))
        await eventually(lambda: snapshot.metric("kubedns_queue_done_total", queue="publish") >= 8)
        await link.client.flush()
        return [request for request in listings if b".zones.zone." in request]

    assert len(stack.on_bus(restart)) == 1
    until(lambda: left_behind not in stack.stored(ZONES))
