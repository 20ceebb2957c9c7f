"""A broker that fails."""

from contextlib import ExitStack

import pytest

from kubedns_common.answer.table import Table
from kubedns_common.api.keys import ZONE, Key
from kubedns_common.bus import subjects
from kubedns_common.bus.link import Link
from kubedns_common.bus.tail import Tail
from kubedns_common.bus.versions import Slot, fetch
from tests.faults.brokers import STREAMS
from tests.support.stack import paused
from tests.support.waiting import until

KEPT = 8  # seconds, for tombstones


@pytest.fixture
def brokers(system):
    system.excuse(*system.servers)
    return system.brokers


@pytest.mark.parametrize("stream", STREAMS)
def test_the_node_that_leads_a_stream_is_lost(system, brokers, healed, stream):
    """Its loss is to be survived, so the time runs from the election of another."""
    brokers.leader(stream).kill()
    for name in STREAMS:
        brokers.leader(name)
    healed()


@pytest.mark.short
def test_a_replay_comes_from_the_node_that_leads_the_stream(system):
    async def nodes(client):
        found = set()
        for _ in range(8):
            tail = Tail(Link(client), "OBJECTS")
            await tail.open(f"{subjects.OBJECTS}.>")
            assert await tail.advance()
            found.add((await client.jetstream().consumer_info("OBJECTS", tail._name)).cluster.leader)
            await tail.close()
        return found

    assert system.brokers.run(nodes) == {system.brokers.leader("OBJECTS").name}


@pytest.mark.short
def test_a_zone_is_read_while_a_node_takes_requests_and_is_silent(system, brokers, healed):
    """Until the others drop their routes to it, it gets a third of all reads."""
    table, prefix = Table(), subjects.zone("other", Key("", "default", ZONE, "large"))
    for n in range(2000):
        table.put(b"name%d" % n, b"value")
    content = table.content([b"\0"])

    async def write(client):
        await Slot(Link(client), prefix).write(content.head(1), content.pages, lambda: None)

    async def read(client):
        return await fetch(Link(client), prefix, None)

    brokers.run(write)
    silent = next(node for node in brokers.nodes if node not in map(brokers.leader, STREAMS))
    with silent.host.cut_off():
        found = brokers.run(read, without=silent)
    assert found.pages == content.pages
    brokers.mend()
    brokers.run(lambda client: client.jetstream().purge_stream("ZONES", subject=f"{prefix}.>"))
    healed()


def test_a_node_is_cut_off(system, brokers, healed, dice):
    with brokers.leader(dice.choice(STREAMS)).host.cut_off():
        system.endure(dice.uniform(15, 18))
    brokers.mend()  # the node forces elections when its routes are back, which can be 10 s later
    healed()


@pytest.mark.parametrize("how", ["kill", "stop"])
def test_all_nodes_restart(system, brokers, healed, how):
    for node in brokers.nodes:
        getattr(node, how)()
    system.endure(edits=10)
    brokers.start()
    healed()


def test_one_store_is_wiped(system, brokers, healed, dice):
    brokers.leader(dice.choice(STREAMS)).wipe()
    system.endure(edits=10)
    brokers.start()
    healed()


@pytest.mark.short
def test_all_stores_are_wiped(system, brokers, healed):
    with ExitStack() as watchers:
        for pod in system.pods["watcher"]:  # so the others get to see an empty broker
            watchers.enter_context(paused(pod))
        for node in brokers.nodes:
            node.wipe()
        brokers.start()
        system.endure(edits=10)
    healed()


@pytest.mark.parametrize("count", [1, 3])
def test_stores_are_full(system, brokers, healed, dice, count):
    nodes = brokers.nodes if count == 3 else [brokers.leader(dice.choice(STREAMS))]
    with ExitStack() as disks:
        for node in nodes:
            disks.enter_context(node.disk.full())
        for _ in range(30):
            system.endure(edits=1)
            for node in nodes:
                node.disk.fill()  # again, since a node frees what it compacts
    for node in nodes:  # nats-server 2.9 does not recover without a restart
        node.kill()
    brokers.start()
    if count == 3:  # a split shows only once something is written
        system.endure(edits=20)
        brokers.mend()
    healed()


def test_consumers_are_away_for_longer_than_tombstones_are_kept(system, brokers, healed):
    """They are kept for 8 s here, and not for 300."""
    roles = "snapshot", "deployer", "cname-provider", "replicator", "restapi"
    consumers, watchers = [pod for role in roles for pod in system.pods[role]], system.pods["watcher"]
    for pod in (*consumers, *watchers):
        pod.call("keep_tombstones", KEPT, pod in watchers)
    system.excuse("restapi", down=True)
    living = [entry for entry in system.model.entries.values() if entry.values[-1] and entry.zone == "main"]
    with ExitStack() as away:
        for pod in consumers:
            away.enter_context(paused(pod))
            away.enter_context(pod.host.cut_off())
        gone = until(lambda: [entry.name for entry in living if not entry.values[-1]])[0]
        until(lambda: not any(subject.endswith(f".{gone}") for subject in brokers.subjects("OBJECTS")))
    try:
        healed()
    finally:
        for pod in (*consumers, *watchers):
            pod.call("undo")
