"""Explanations and the overview, on the compiler alone."""

import itertools
import random
import sys

import dns.message
import dns.rcode
import pytest

from kubedns_common.api.keys import Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.zones.domains import Pools
from kubedns_restapi.insight.explain import explain
from kubedns_restapi.insight.overview import overview
from kubedns_restapi.insight.requests import question_of
from kubedns_restapi.lookup import RestLookup
from tests.support.discovery import member, part, service, sky
from tests.support.objects import dns_record, dns_zone, endpoint, entry, records, target, zone
from tests.support.world import SERIAL, World, key

A = ["192.0.2.1"]
WEIGHTS = {"strategy": "roundRobin", "weight_eu_0_70": "192.0.2.1", "weight_us_0_30": "192.0.2.2"}
OBJECTS = [
    zone(sources={"dnsEndpoints": {}}),
    zone("eu", "eu", parentRef="main"),
    zone("us", "us", parentRef="main", email="nobody"),
    zone("deep", "a.b.ex.test"),
    zone("rival", "ex.test", "other"),
    zone("lab", "lab.ex.test", "other"),
    entry("www", A=A),
    entry("late", "www", CNAME="else.test."),
    entry("wild", "*.apps", A=A),
    entry("under", "x.db.apps", A=A),
    entry("blog", CNAME="x.apps.ex.test."),
    entry("out", CNAME="else.test."),
    entry("loop", CNAME="loop.ex.test."),
    entry("old", records=records(DNAME="apps.ex.test.")),
    entry("cut", NS=["ns.else.test."]),
    entry("to-lab", "lab", NS=["ns.else.test."]),
    entry("hidden", "w.cut", A=A),
    entry("bad", A=["x"]),
    entry("bad-wild", "*.void", A=["x"]),
    entry("bad-cut", "sub", NS=["a..b"]),
    entry("typo", zone="mian", A=A),
    entry("typo-elsewhere", "typo", "mian", "other", A=A),
    entry("full", "full.ex.test", A=A),
    entry("shop", zone="eu", A=A),
    entry("outer", "shop.eu", A=["192.0.2.9"]),
    entry("store", zone="us", A=A),
    endpoint("geo", target("geo.ex.test", ["192.0.2.1", "192.0.2.2"], strategy="geoip")),
    endpoint("drawn", target("drawn.ex.test", ["192.0.2.1", "192.0.2.2"], **WEIGHTS)),
    endpoint("skipped", target("skipped.ex.test", ["x"])),
    dns_zone("mk", "mk.test"),
    dns_record("host", "A", "192.0.2.1", zone="mk"),
    dns_record("wrong", "A", "x", zone="mk"),
]


def watched(*objects):
    """Return a world, and the REST service's index of it, which follows its changes."""
    world, rest = World(), RestLookup(Engine(Pools.PER_SHARD), "default")
    world.observers.append(rest.apply)
    world.apply(*objects)
    return world, rest.index


@pytest.fixture(scope="module")
def world_and_index():
    world, index = watched(*OBJECTS[:4])
    world.apply(*OBJECTS[4:])
    index.serials.update(dict.fromkeys(world.versions, SERIAL))
    return world, index


@pytest.fixture
def index(world_and_index):
    _, index = world_and_index
    return index


def ask(index, name, rtype="A", client=None, chosen=lambda key: key.name != "rival"):
    return explain(index, question_of("", name, rtype, client), chosen).explanations


def summary(found):
    parts = " ".join(f"{each.role}:{each.object.name}" for each in found.objects)
    return found.rcode, " ".join(why.reason for why in found.reasons), parts


@pytest.mark.parametrize(
    ("question", "rcode", "reasons", "objects"),
    [
        ("www.ex.test.", "NOERROR", "Exact", "Serves:www Conflict:late"),
        ("www.ex.test MX", "NOERROR", "NoData", "Serves:www Conflict:late"),
        ("ex.test SOA", "NOERROR", "Exact", "Serves:main"),
        ("x.www.ex.test", "NXDOMAIN", "NoName", ""),
        ("apps.ex.test", "NOERROR", "EmptyName", ""),
        ("b.ex.test", "NOERROR", "EmptyName", ""),
        ("a.b.apps.ex.test", "NOERROR", "Wildcard", "Serves:wild"),
        ("y.db.apps.ex.test", "NXDOMAIN", "NoName WildcardBlocked", ""),
        ("db.apps.ex.test", "NOERROR", "EmptyName WildcardBlocked", ""),
        ("x.db.apps.ex.test TXT", "NOERROR", "NoData WildcardBlocked", "Serves:under"),
        ("*.apps.ex.test TXT", "NOERROR", "NoData", "Serves:wild"),
        ("blog.ex.test", "NOERROR", "Alias Wildcard", "Serves:blog Serves:wild"),
        ("blog.ex.test CNAME", "NOERROR", "Exact", "Serves:blog"),
        ("out.ex.test", "NOERROR", "Alias AliasLeaves", "Serves:out"),
        ("loop.ex.test", "NOERROR", "Alias AliasLoop", "Serves:loop"),
        ("x.old.ex.test", "NOERROR", "Redirection Alias Wildcard", "Serves:old Serves:wild"),
        ("w.cut.ex.test", "NOERROR", "Delegation", "Serves:cut Hidden:hidden"),
        ("bad.ex.test", "NXDOMAIN", "NoName", "Invalid:bad"),
        ("x.bad.ex.test", "NXDOMAIN", "NoName", ""),
        ("x.void.ex.test", "NXDOMAIN", "NoName", "Invalid:bad-wild"),
        ("x.sub.ex.test", "NXDOMAIN", "NoName", "Invalid:bad-cut"),
        ("typo.ex.test", "NXDOMAIN", "NoName", "Invalid:typo"),
        ("full.ex.test", "NXDOMAIN", "NoName", "Misnamed:full"),
        ("shop.eu.ex.test", "NOERROR", "NestedZone Exact", "Serves:shop Hidden:outer"),
        ("store.us.ex.test", "NXDOMAIN", "NoName", "Invalid:us"),
        ("lab.ex.test SOA", "NOERROR", "Exact", "Serves:lab"),
        ("lab.ex.test DS", "NOERROR", "NoData", "Serves:to-lab"),
        ("geo.ex.test", "NOERROR", "Exact Geo", "Serves:geo"),
        ("drawn.ex.test", "NOERROR", "Exact Weighted", "Serves:drawn"),
        ("skipped.ex.test", "NXDOMAIN", "NoName", "Skipped:skipped"),
        ("host.mk.test", "NOERROR", "Exact", "Serves:host"),
        ("ns1.mk.test", "NOERROR", "Exact", "Serves:mk"),
        ("wrong.mk.test", "NXDOMAIN", "NoName", "Invalid:wrong"),
    ],
)
def test_the_reasons_and_objects_are_named_and_the_answer_is_that_of_dns(
    world_and_index, question, rcode, reasons, objects
):
    world, index = world_and_index
    (found,) = ask(index, *question.split())
    assert summary(found) == (rcode, reasons, objects)
    assert_same_as_dns(world, found, *question.split())


def assert_same_as_dns(world, found, name, rtype="A"):
    reply = dns.message.from_wire(world.wire(name, rtype, tcp=True), one_rr_per_rrset=True)
    assert found.rcode == dns.rcode.to_text(reply.rcode())
    assert [sorted(each) for each in (found.answer, found.authority, found.additional)] == [
        sorted(rrset.to_text() for rrset in section) for section in reply.sections[1:]
    ]


def test_a_zone_that_lost_its_domain_says_so_and_names_no_other_namespace(index):
    (found,) = ask(index, "www.ex.test", chosen=lambda key: key.namespace == "other")
    assert summary(found) == (None, "ZoneNotServed", "Invalid:rival")
    assert "held by a zone in another namespace" in found.objects[0].message


def test_another_tenants_zone_below_gives_no_answer_and_no_name(index):
    (found,) = ask(index, "x.lab.ex.test", chosen=lambda key: key.namespace == "default")
    assert (summary(found), found.zone.name) == ((None, "OtherZone", ""), "main")


def test_a_choice_by_place_is_made_with_a_database_and_else_said_to_be_unknown(index, monkeypatch):
    class GeoDatabase:
        def locate(self, address, fields):
            return ("eu" if address[-1] == 1 else "us",), 32

    (blind,) = ask(index, "geo.ex.test", client="198.51.100.2")
    assert len(blind.answer) == 2
    assert "no GeoIP database" in blind.unknown[-1]
    monkeypatch.setattr(index, "geo_database", GeoDatabase)
    (found,) = ask(index, "geo.ex.test", client="198.51.100.2")
    assert found.answer == ["geo.ex.test. 300 IN A 192.0.2.2"]
    assert "the client 198.51.100.2 is in us, 192.0.2.1 is in eu" in found.reasons[-1].message


def test_the_overview_is_a_tree_with_counts(index):
    def rows(zones):
        return [(each.zone.name, each.state, each.records, each.faults, rows(each.nested)) for each in zones]

    found = overview(index, "", "default")
    assert rows(found.zones) == [
        ("mk", "Pending", 4, 1, []),
        ("deep", "Ready", 2, 0, []),
        ("main", "Ready", 16, 7, [("eu", "Ready", 3, 0, []), ("us", "Failed", 0, 0, [])]),
    ]
    assert [each.name for each in found.homeless] == ["store", "typo"]
    assert [each.name for each in found.zones[0].faulty] == ["wrong"]


@pytest.mark.parametrize(
    ("kind", "holds", "is_fault"),
    [("Held", True, True), ("Held", False, False), ("Keys", False, True), ("Runtime", True, False)],
)
def test_the_overview_lists_what_a_zones_conditions_report(kind, holds, is_fault):
    reported = {"type": kind, "status": str(holds), "reason": "Why", "message": "text"}
    rest = RestLookup(Engine(), "default")
    rest.apply({key("main", "HostedZone"): zone() | {"status": {"conditions": [reported]}}})
    found = [(each.severity, each.reason) for each in overview(rest.index, "", None).problems]
    assert found == ([("Fault", "Why")] if is_fault else [])


def test_after_random_edits_it_says_what_a_fresh_start_says():
    rng = random.Random(1)
    world, index = watched()
    names = [f"{name}.ex.test" for name in ("www", "bad", "typo", "shop.eu", "store.us", "x.lab", "skipped")]
    for _ in range(50):
        obj = rng.choice(OBJECTS[:6] if rng.random() < 0.4 else OBJECTS)
        if Key.of(obj) in world.objects and rng.random() < 0.4:
            world.delete(Key.of(obj))
        else:
            world.apply(obj)
        fresh = RestLookup(Engine(Pools.PER_SHARD), "default")
        fresh.apply(dict(world.objects))
        assert overview(index, "", None) == overview(fresh.index, "", None)
        for name in names:
            assert ask(index, name, chosen=bool) == ask(fresh.index, name, chosen=bool)
    world.delete(*world.objects)
    assert not (index.objects or index.faulty or index.warned or index.zones or index.listings)


def test_an_explanation_does_the_same_work_in_a_zone_of_any_size():
    def steps(size):
        hosts = (entry(f"h{n}", A=A if n % 2 else ["x"]) for n in range(size))
        world, index = watched(zone(), *hosts)
        ask(index, "h0.ex.test")
        world.apply(entry("new", A=A))
        count = itertools.count()

        def trace(*event):
            next(count)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            _, _, objects = summary(ask(index, "h0.ex.test")[0])
            assert objects == "Invalid:h0"
        finally:
            sys.settrace(before)
        return next(count)

    assert steps(1000) < steps(10) + 100


EVERYWHERE = {"namespaces": ["*"]}
FORWARD = {
    "to": ["192.0.2.53"],
    "allow": ["10.0.0.0/8"],
    "stubs": {"corp.test": ["192.0.2.54"], "in.sky.test": ["192.0.2.54"]},
}
DISCOVERY = [
    zone(
        "cluster",
        "cluster.local",
        "dns-system",
        sources={"services": EVERYWHERE | {"pods": "insecure"}},
        forward=FORWARD,
    ),
    zone("sky", "sky.test", "dns-system", sources={"skydns": {}}),
    service("api", "10.96.7.1"),
    service("db"),
    part("db", member("10.1.0.1", "db-0"), member("10.1.0.2", "db-1", ready=False)),
    service("down"),
    service("ext", type="ExternalName", externalName="else.test"),
    sky("a.east.web", host="192.0.2.1"),
    sky("b.west.web", host="192.0.2.2"),
    sky("alias", host="a.east.web.sky.test"),
    sky("gone", host="192.0.2.3", expires="2001-01-01T00:00:00Z"),
    sky("bad", host="1.2.3"),
]
KEY_A, KEY_B = "Serves:k-a.east.web.sky.test", "Serves:k-b.west.web.sky.test"


@pytest.fixture(scope="module")
def discovered():
    world, index = watched(*DISCOVERY)
    index.serials.update(dict.fromkeys(world.versions, SERIAL))
    return world, index


@pytest.mark.parametrize(
    ("question", "rcode", "reasons", "objects"),
    [
        ("api.shop.svc.cluster.local", "NOERROR", "Exact", "Serves:api"),
        ("_web._tcp.db.shop.svc.cluster.local SRV", "NOERROR", "Exact", "Serves:db"),
        ("db-1.db.shop.svc.cluster.local", "NXDOMAIN", "NoName", "Idle:db"),
        ("down.shop.svc.cluster.local", "NXDOMAIN", "NoName", "Idle:down"),
        ("none.shop.svc.cluster.local", "NXDOMAIN", "NoName", ""),
        ("ext.shop.svc.cluster.local", "NOERROR", "Alias AliasLeaves", "Serves:ext"),
        ("10-1-0-9.shop.pod.cluster.local", "NOERROR", "Pod Exact", ""),
        ("dns-version.cluster.local TXT", "NOERROR", "Exact", "Serves:cluster"),
        ("1.7.96.10.in-addr.arpa PTR", "NOERROR", "Reverse", "Serves:api"),
        ("9.7.96.10.in-addr.arpa PTR", None, "Forwarded", ""),
        ("x.corp.test", None, "Forwarded", ""),
        ("x.in.sky.test", None, "Forwarded", ""),
        ("web.sky.test", "NOERROR", "Registered", f"{KEY_A} {KEY_B}"),
        ("a.*.web.sky.test SRV", "NOERROR", "Registered", KEY_A),
        ("alias.sky.test", "NOERROR", "Registered Alias Registered", f"Serves:k-alias.sky.test {KEY_A}"),
        ("gone.sky.test", "NOERROR", "Registered", ""),
        ("bad.sky.test", "NXDOMAIN", "NoName", "Invalid:k-bad.sky.test"),
        ("sky.test SOA", "NOERROR", "Exact", "Serves:sky"),
    ],
)
def test_services_registrations_and_forwarding_are_explained(discovered, question, rcode, reasons, objects):
    world, index = discovered
    (found,) = ask(index, *question.split())
    assert summary(found) == (rcode, reasons, objects)
    if rcode:
        assert_same_as_dns(world, found, *question.split())


def test_the_records_of_services_and_registrations_are_counted(discovered):
    _, index = discovered
    # The cluster's zone has its SOA, NS and version, four records of api (two SRVs, an A and a PTR),
    # five of db (the same and another A), and the alias of ext.
    counts = [(each.records, each.faults) for each in overview(index, "", None).zones]
    assert counts == [(13, 0), (6, 1)]
