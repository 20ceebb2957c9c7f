"""The holder of a name keeps it across a restart, although statuses wait during a bulk load."""

import itertools

from kubedns_nameserver.snapshot.throttle import BULK_CHANGES
from tests.support.cluster import Cluster
from tests.support.objects import endpoint, entry, target, zone
from tests.support.repeating import repeating
from tests.support.waiting import until

A = ["192.0.2.1"]


def bulk_load(plane):
    """Keep the namespace changing: each edit of this zone's TTL changes all of its entries."""
    cluster, ttls = Cluster(plane), itertools.count(60)
    return repeating(lambda: cluster.apply(zone("bulk", "bulk.test", TTL=next(ttls))), pause=0.1)


def test_older_objects_that_lost_a_name_do_not_get_it_by_a_restart(stack, cluster):
    # Within one second of creation the names rank them, and "early" comes first that way too.
    early = entry("early", CNAME="early.example.")
    holders = [entry(f"late-{name}", name, CNAME="late.example.") for name in ("www", "api")]
    cluster.apply(zone(sources={"dnsEndpoints": {}}), early, endpoint("early", target("old.ex.test", A)))
    cluster.apply(
        zone("bulk", "bulk.test"), *(entry(f"n{n}", zone="bulk", A=A) for n in range(BULK_CHANGES // 4))
    )
    stack.start()
    cluster.reaches(early)
    serial = stack.server.serial("bulk.test")

    with bulk_load(cluster.plane):
        until(lambda: stack.server.serial("bulk.test") >= serial + 5)
        cluster.apply(*holders)
        stack.server.answers("api.ex.test", ["late.example."])
        # A DNSEndpoint has no status that could say that it lost, so the holder's status must not wait.
        cluster.apply(endpoint("early", target("api.ex.test", A)))
        cluster.reaches(holders[1])
        cluster.apply(entry("early", "www", CNAME="early.example."))
        cluster.reaches(early, "Conflict")
        stack.snapshot.stop()

    stack.snapshot.start()
    cluster.serve(entry("proof", A=A))
    for name in ("www.ex.test", "api.ex.test"):
        assert stack.server.ask(name).values == ["late.example."]
    cluster.reaches(holders[0])
    cluster.reaches(early, "Conflict")
