"""A cluster's zone that forwards, with every kind of name that cluster DNS has."""

from tests.support.discovery import member, part, service
from tests.support.objects import zone
from tests.support.world import World, zone_key

CLUSTER = zone_key("cluster", "dns-system")
ALLOW = ["192.0.2.0/25", "10.0.0.0/9", "fd00::/8"]
SOURCES = {"services": {"namespaces": ["shop"]}}


def cluster_zone(**forward):
    setting = {"to": ["127.0.0.1:1"], "allow": ALLOW, "stubs": {"corp.test": ["127.0.0.1:2"]}} | forward
    return zone("cluster", "cluster.local", namespace="dns-system", sources=SOURCES, forward=setting)


def endpoints(name, count, network=1):
    """Return the endpoints of a headless Service. They share a host name, so that the zone has few names."""
    return part(name, *(member(f"10.{network}.{n // 250}.{n % 250 + 1}", "one") for n in range(count)))


def alias(name, target):
    return service(name, type="ExternalName", externalName=target)


def cluster_dns():
    return World(
        cluster_zone(),
        zone("plain", "plain.test"),
        service("web", "10.0.0.1", "fd00::1"),
        service("api", "10.0.0.2"),
        service("db"),
        part("db", member("10.2.0.1", "db-0"), member("10.2.0.2", "db-1"), member("10.2.0.3")),
        part("db", member("fd00::a", "db-0"), member("fd00::b", "db-1"), suffix="b"),
        service("some"),
        endpoints("some", 40, network=3),
        service("many"),
        endpoints("many", 900),
        service("wide"),
        part("wide", *(member(f"fd00:1::{n + 1:x}") for n in range(35))),
        alias("to-db", "db.shop.svc.cluster.local"),
        alias("to-many", "many.shop.svc.cluster.local"),
        alias("to-pod", "10-0-0-9.shop.pod.cluster.local"),
        alias("to-nothing", "nothing.shop.svc.cluster.local"),
        alias("to-itself", "to-itself.shop.svc.cluster.local"),
        alias("to-plain", "plain.test"),
        alias("to-out", "out.test"),
    )
