"""Our use of NATS, against the ways in which it and its client library surprise."""

import asyncio
import itertools
import os
import random
import signal
import time

import pytest

from kubedns_common.answer.table import Table
from kubedns_common.api.keys import ENTRY, ZONE, Key, Shard
from kubedns_common.bus import link as link_module
from kubedns_common.bus import subjects
from kubedns_common.bus.events import DELETED, Header
from kubedns_common.bus.link import OBJECTS, ZONES, Bus, StaleError, each
from kubedns_common.bus.tail import Tail
from kubedns_common.bus.versions import Slot, fetch
from kubedns_common.bus.view import ObjectView
from kubedns_common.service.options import NatsOptions
from kubedns_common.service.tasks import forever, race
from kubedns_watcher import publisher
from kubedns_watcher.cluster import Cluster
from tests.support.objects import entry, zone
from tests.support.waiting import eventually

PREFIX = f"{subjects.ZONES}.test"


def still_leader():
    """Stand in for the check that raises an error once a writer has lost its lease."""


def content_with(value):
    """Return the content of a zone whose only name has this value."""
    table = Table()
    table.put(b"name", value)
    return table.content()


async def test_a_replay_is_whole_although_subjects_are_overwritten_meanwhile(link):
    names = [f"{subjects.OBJECTS}.a.{n}" for n in range(5000)]
    await each([*names, f"{subjects.OBJECTS}.b.0"], lambda name: link.put(name, bytes(2000), after=0))

    async def overwrite():
        rng = random.Random(1)
        while True:
            await each(rng.sample(names, 20), lambda name: link.put(name, bytes(2000), after=None))

    async def replay():
        for _ in range(3):
            tail = Tail(link, OBJECTS)
            await tail.open(f"{subjects.OBJECTS}.a.>")
            assert {message.subject for message in await tail.advance()} == set(names)
            await tail.close()

    await race(overwrite(), replay())


async def test_an_empty_filter_is_caught_up_at_once(link, monkeypatch):
    monkeypatch.setattr("kubedns_common.bus.tail.IDLE_CHECK", 3600)
    tail = Tail(link, OBJECTS)
    await tail.open(f"{subjects.OBJECTS}.none.>")
    assert await asyncio.wait_for(tail.advance(), 30) == []


async def test_a_follower_that_was_away_for_too_long_starts_again(link, monkeypatch):
    tail = Tail(link, OBJECTS)
    await tail.open(f"{subjects.OBJECTS}.>")
    monkeypatch.setattr("kubedns_common.bus.tail.TOMBSTONE_SECONDS", 0)
    with pytest.raises(StaleError, match="tombstones"):
        await tail.advance()


async def test_a_connection_that_breaks_with_unsent_data_leaves_no_task_behind(broker):
    before = asyncio.all_tasks()

    async def work(link):
        await link.listen(f"{PREFIX}.heard", print)
        os.kill(broker.process.pid, signal.SIGSTOP)
        # The socket's buffers fill up, and then the client keeps what follows.
        while link.client.pending_data_size < 500_000:
            await link.client.publish(f"{PREFIX}.unread", bytes(100_000))
            await asyncio.sleep(0)
        broker.process.kill()
        await forever()

    with pytest.raises(ConnectionError):
        await Bus(NatsOptions(broker.url), "test").run(work)
    await eventually(lambda: asyncio.all_tasks() == before, 5)


async def test_guards_and_sizes(link):
    subject = f"{PREFIX}.x"
    first = await link.put(subject, b"1", after=0)
    with pytest.raises(StaleError):
        await link.put(subject, b"2", after=0)
    with pytest.raises(ValueError, match="do not fit"):
        await link.put(subject, bytes(link.client.max_payload - 1), after=first)
    second = await link.put(subject, bytes(link.max_body), after=first)
    await link.remove(ZONES, first)
    assert (await link.get(ZONES, subject)).sequence == second


async def test_a_reader_always_gets_one_whole_version(link):
    async def write():
        slot, table = await Slot.load(link, PREFIX), Table()
        for serial in itertools.count(1):
            changed = range(300) if serial == 1 else (1, 2, 3)
            for name in changed:
                table.put(b"%d" % name, b"%d" % serial)
            content = table.content()
            await slot.write(content.head(serial), content.pages, still_leader)
            await slot.tidy()
            await asyncio.sleep(0.005)  # A real writer pauses to write a status.

    async def read():
        serials = set()
        while len(serials) < 30:
            if found := await fetch(link, PREFIX, None):
                assert {found.version.get(name) for name in (b"1", b"2", b"3")} == {b"%d" % found.head.serial}
                assert len(dict(found.version.items())) == 300
                serials.add(found.head.serial)

    await race(write(), read())


async def test_a_stale_writer_neither_replaces_the_head_nor_drops_its_pages(link):
    async def write(slot, serial, value):
        content = content_with(value)
        await slot.write(content.head(serial), content.pages, still_leader)

    old = await Slot.load(link, PREFIX)
    await write(old, 1, b"a")
    await write(old, 2, b"b")
    await write(await Slot.load(link, PREFIX), 3, b"a")
    await old.tidy()
    with pytest.raises(StaleError):
        await write(old, 3, b"c")
    assert (await fetch(link, PREFIX, None)).version.get(b"name") == b"a"


async def test_staged_pages_are_written_once_and_go_if_no_head_names_them(link):
    first, dropped, second = content_with(b"a"), content_with(b"b"), content_with(b"c")
    slot = await Slot.load(link, PREFIX)
    await slot.write(first.head(1), first.pages, still_leader)
    await slot.stage(dropped.pages, still_leader)
    await slot.stage(second.pages, still_leader)
    await slot.tidy()
    assert (await fetch(link, PREFIX, None)).version.get(b"name") == b"a"
    await slot.write(second.head(2), second.pages, still_leader)
    await slot.tidy()
    assert (await fetch(link, PREFIX, None)).version.get(b"name") == b"c"
    state = (await link.jetstream.stream_info(ZONES)).state
    assert (state.last_seq, state.messages) == (5, 2)
    await slot.write(dropped.head(3), dropped.pages, still_leader)
    assert (await fetch(link, PREFIX, None)).version.get(b"name") == b"b"


async def test_it_never_gives_up_connecting(broker, monkeypatch):
    monkeypatch.setattr(link_module, "RETRY", 0.001)
    failures, links = [], []

    async def work(link):
        links.append(link)
        await forever()

    async def drive():
        await eventually(lambda: links)
        broker.process.kill()
        await eventually(lambda: len(failures) > 100)
        await asyncio.to_thread(broker.start)
        await eventually(lambda: len(links) == 2, timeout=2)

    await race(Bus(NatsOptions(broker.url), "test").keep(work, lambda: failures.append(1)), drive())


def watched(*objects):
    """Return the watcher's copy of a cluster that has these objects."""
    cluster = Cluster()
    for kind in (ZONE, ENTRY):
        cluster.replace(kind, [obj for obj in objects if obj["kind"] == kind])
    return cluster


def publishing(broker, cluster):
    part = publisher.Part()
    return Bus(NatsOptions(broker.url), "watcher").keep(
        lambda link: publisher.Publisher(link, "c", part, still_leader).run(cluster, lambda: {""})
    )


async def test_a_consumer_sees_a_zone_arrive_and_move_in_one_step(broker):
    entries = [entry(f"e{n}", A=["192.0.2.1"]) for n in range(2000)]
    cluster, view = watched(*entries), ObjectView("c", "", "")

    async def drive():
        assert await view.changes() == {}
        for runtime, present in (("", True), ("other", False), ("", True)):
            cluster.change(zone(runtime=runtime), deleted=False)
            changes = await view.changes()
            assert (len(changes), {obj is not None for obj in changes.values()}) == (2001, {present})

    await race(
        publishing(broker, cluster), Bus(NatsOptions(broker.url), "consumer").keep(view.follow), drive()
    )


async def test_old_tombstones_are_removed_and_a_new_object_is_spared(broker, link, monkeypatch):
    monkeypatch.setattr(publisher, "TOMBSTONE_SECONDS", 0)
    gone, back = entry("gone", A=[]), entry("back", A=[])
    cluster = watched(zone(), gone, back)

    async def names():
        info = await link.jetstream.stream_info(OBJECTS, subjects_filter=f"{subjects.OBJECTS}.>")
        found = map(subjects.ObjectSubject.parse, info.state.subjects or ())
        return {where.key for where in found if where.key.kind == ENTRY}

    async def only_back():
        return await names() == {Key.of(back)}

    async def both():
        return len(await names()) == 2

    async def drive():
        await eventually(names)
        cluster.change(gone, deleted=True)
        cluster.change(back, deleted=True)
        cluster.change(back, deleted=False)
        await eventually(only_back)
        cluster.change(gone, deleted=False)
        await eventually(both)

    await race(publishing(broker, cluster), drive())


async def test_a_tombstone_keeps_its_age_on_a_new_link(link):
    async def put_tombstone(name):
        where = subjects.ObjectSubject(Shard(), "main", Key.of(entry(name)))
        await link.put(where.text("c"), b"", after=0, headers=Header(DELETED).encode(where.key))
        return where

    old = await put_tombstone("old")
    await asyncio.sleep(0.2)  # This is the age that must be kept.
    await put_tombstone("new")
    successor = publisher.Publisher(link, "c", publisher.Part(), still_leader)
    await successor._read_stream(f"{subjects.OBJECTS}.>")
    assert time.monotonic() - successor._tombstones[old] >= 0.2
