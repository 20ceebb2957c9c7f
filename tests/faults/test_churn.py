"""Nothing grows while objects come and go. `make test-faults ARGS=--churn=600` runs it."""

import time
from collections import defaultdict

from kubedns_common.answer.pages import Head
from kubedns_common.bus import events, subjects
from kubedns_common.bus.link import Link
from kubedns_common.bus.tail import TOMBSTONE_SECONDS, Tail
from tests.faults.brokers import STREAMS

# What the second measure may exceed the first by: a share of it, and a number. They allow for the allocator,
# for requests that are under way, and for the snapshot's history of versions filling up.
SLACK = {"kB": (0.05, 1024), "objects": (0.01, 500), "tasks": (0, 3), "files": (0, 8)}
SAMPLES, SAMPLE_PAUSE = 12, 0.7  # They span 8 s, and do not keep step with work that is done each second.


def stored(system, stream):
    async def read(client):
        tail = Tail(Link(client), stream)
        await tail.open(f"kubedns.v1.{stream.lower()}.>")
        messages = await tail.advance()
        await tail.close()
        return messages

    return system.brokers.run(read)


def churn(system, seconds):
    """Let the edits go on, and force new connections too, since each could leave something behind."""
    for node in system.brokers.nodes:
        ends = time.monotonic() + seconds / len(system.brokers.nodes)
        system.excuse(*system.servers)
        node.stop()
        system.brokers.mend()
        system.proxy.cut()
        system.endure(max(0, ends - time.monotonic()))


def lowest_usage(system):
    """Return the fewest consumers in a while, and the least that each process used.

    A leak stays, while other things pass: a consumer that was passed over takes 5 s to expire, and each
    second a name server has a few tasks for every zone whose head it reads.
    """
    consumers, samples = [], defaultdict(list)
    for _ in range(SAMPLES):
        consumers.append(sum(system.brokers.state(name)["consumer_count"] for name in STREAMS))
        for pod in system.all():
            samples[pod.name].append(pod.call("usage"))
        system.endure(SAMPLE_PAUSE)
    usage = {name: {what: min(each[what] for each in samples[name]) for what in SLACK} for name in samples}
    return min(consumers), usage


def measure(system, kept):
    with system.writer.held():
        system.settle()
        consumers, usage = lowest_usage(system)
        objects, zones = stored(system, "OBJECTS"), stored(system, "ZONES")
    gone = [each for each in objects if each.headers["Kubedns-Action"] in (events.DELETED, events.MOVED)]
    oldest = max(time.time() - each.metadata.timestamp.timestamp() for each in gone)
    heads = {
        each.subject.removesuffix(".head"): each.data for each in zones if each.subject.endswith(".head")
    }
    needed = {subjects.page(zone, page) for zone in heads for page in Head.decode(heads[zone]).pages()}
    return usage, {
        "objects": len(objects) - len(gone),
        "consumers": consumers,
        "tombstones": len(gone),
        "overdue seconds": max(0, round(oldest - kept)),
        "heads": len(heads),
        "needless pages": len(zones) - len(heads) - len(needed),
        "OBJECTS bytes": system.brokers.state("OBJECTS")["bytes"],
        "ZONES bytes": system.brokers.state("ZONES")["bytes"],
    }


def changes(before, after):
    return ", ".join(f"{what} {before[what]} to {after[what]}" for what in before)


def test_nothing_grows(system, healed, report, pytestconfig):
    """The first measure is taken once tombstones expire as fast as they come."""
    seconds = pytestconfig.getoption("churn")
    kept = min(TOMBSTONE_SECONDS, seconds / 2)
    if kept < TOMBSTONE_SECONDS:
        for pod in system.pods["watcher"]:
            pod.call("keep_tombstones", kept, True)
    system.writer.pause = 0.1
    churn(system, seconds * 0.55)
    usage, streams = measure(system, kept)
    churn(system, seconds * 0.45)
    usage_after, after = measure(system, kept)
    report(f"streams: {changes(streams, after)}")
    for name in usage:
        report(f"{name}: {changes(usage[name], usage_after[name])}")
    healed()
    assert not [
        (name, what)
        for name in usage
        for what, (share, number) in SLACK.items()
        if usage_after[name][what] > usage[name][what] * (1 + share) + number
    ]
    assert (after["objects"], after["heads"]) == (streams["objects"], streams["heads"])
    assert after["needless pages"] == 0
    assert after["consumers"] <= streams["consumers"]
    assert after["overdue seconds"] < 60
    assert after["ZONES bytes"] < 1.1 * streams["ZONES bytes"]
