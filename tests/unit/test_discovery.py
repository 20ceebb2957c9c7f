"""The edge cases of cluster DNS, SkyDNS and a zone's `forward`. The usual cases are in tests/e2e."""

import random

import dns.message
import pytest

from kubedns_common.answer import causes
from kubedns_common.answer.listing import records
from kubedns_common.answer.names import to_text
from kubedns_common.answer.sky import MAX_VISITS
from kubedns_common.api.keys import Key
from kubedns_common.compile.parse.names import absolute_name
from kubedns_common.compile.parse.rdata import type_name
from tests.support.check_command import check
from tests.support.discovery import member, part, pod, service, sky
from tests.support.dns_client import cause_in
from tests.support.objects import condition, entry, zone
from tests.support.world import World, zone_key

EVERYWHERE = {"namespaces": ["*"]}
PTR = "1.7.96.10.in-addr.arpa"
FORWARD = {"to": ["192.0.2.53"], "allow": ["10.0.0.0/8"]}


def cluster(domains="cluster.local", name="cluster", namespace="dns-system", **selection):
    return zone(name, domains, namespace, sources={"services": EVERYWHERE | selection})


def registry(namespace="dns-system", **spec):
    return zone("sky", "sky.test", namespace, sources={"skydns": spec.pop("skydns", {})}, **spec)


def test_a_zone_that_does_not_ask_is_as_before():
    plain = World(zone(domains=["cluster.local", "sky.test"]))
    crowded = World(
        zone(domains=["cluster.local", "sky.test"]), service("api", "10.96.7.1", namespace="default")
    )
    crowded.apply(sky("a", namespace="default", host="192.0.2.1"))
    assert plain.versions[zone_key()].head == crowded.versions[zone_key()].head


@pytest.mark.parametrize(
    ("zones", "target", "missing"),
    [
        ([cluster()], "cluster.local", "REFUSED"),
        ([cluster(["k8s.test", "cluster.local", "in-addr.arpa"])], "k8s.test", "NXDOMAIN"),
        ([cluster(), cluster("10.in-addr.arpa", "back")], "cluster.local", "NXDOMAIN"),
        ([cluster("10.in-addr.arpa", domain="k8s.test")], "k8s.test", "NXDOMAIN"),
    ],
)
def test_reverse_names_with_and_without_a_zone_for_them(zones, target, missing):
    api = service("api", "10.96.7.1")
    world = World(*zones, api)
    assert world.ask(PTR, "PTR").values == [f"api.shop.svc.{target}."]
    assert world.ask(f"9{PTR}", "PTR").rcode == missing
    assert world.verdicts[Key.of(api)].fault is None


def test_a_tenant_answers_for_no_address_in_place_of_others():
    world = World(cluster("mine.test", namespace="evil"), service("x", "10.96.7.1", namespace="evil"))
    assert world.ask(PTR, "PTR").values == ["x.evil.svc.mine.test."]
    api = service("api", "10.96.7.1")
    world.apply(cluster(namespaces=["shop"]), api)
    assert world.ask(PTR, "PTR").values == ["api.shop.svc.cluster.local."]
    assert world.ask("api.shop.svc.mine.test").rcode == "NXDOMAIN"
    world.apply(zone(namespace="dns-system", forward=FORWARD), delete=[Key.of(api)])
    assert world.ask(PTR, "PTR").rcode == "REFUSED"


@pytest.mark.parametrize(("mode", "known"), [("insecure", {1, 2, 3}), ("verified", {1}), ("disabled", set())])
def test_pod_modes(mode, known):
    world = World(cluster(pods=mode, TTL=5), pod("a", "10.8.0.1"), pod("b", "10.8.0.2", phase="Failed"))
    world.apply(entry("x", "x.shop.pod", "cluster", "dns-system", TXT=["beside them"]))
    for n in (1, 2, 3):
        name = f"10-8-0-{n}.shop.pod.cluster.local."
        assert world.ask(name).answer == ([f"{name} 5 A 10.8.0.{n}"] if n in known else [])


def test_a_huge_service_keeps_its_name():
    slices = [part("db", *(member(f"10.8.{a}.{b}") for b in range(250)), suffix=str(a)) for a in range(9)]
    db = service("db")
    world = World(cluster(), db, *slices)
    assert len(world.ask("db.shop.svc.cluster.local").values) > 1500
    assert world.ask("10-8-8-249.db.shop.svc.cluster.local").values == ["10.8.8.249"]
    assert "only some of its A records" in world.verdicts[Key.of(db)].fault.message


@pytest.mark.parametrize("addresses", [[], ["10.96.7.1"]])
def test_a_bad_endpoint_fails_alone(addresses):
    members = member("010.8.0.1"), member("10.8.0.2", "a..b"), member("10.8.0.3")
    db = service("db", *addresses)
    world = World(cluster(), db, part("db", *members))
    world.apply(part("db", suffix="b", ports=[{"name": "a..b", "port": 80}]))
    assert world.ask("db.shop.svc.cluster.local").values == (addresses or ["10.8.0.3"])
    assert "EndpointSlice db-a: '010.8.0.1' is not an address" in world.verdicts[Key.of(db)].fault.message


def test_an_endpoint_change_touches_only_its_service():
    services = [service(f"s{n}") for n in range(50)]
    slices = [part(f"s{n}", member(f"10.8.0.{n}")) for n in range(50)]
    world = World(cluster(), *services, *slices)
    assert {key.name for key in world.apply(part("s7", member("10.8.1.1"))).objects} == {"s7", "s7-a"}


def test_only_one_zone_of_a_pool_forwards_and_it_keeps_that():
    older, newer = (zone(name, f"{name}.test", "dns-system") for name in ("older", "newer"))
    world = World(older, newer | {"spec": newer["spec"] | {"forward": FORWARD}})
    world.apply(older | {"spec": older["spec"] | {"forward": FORWARD | {"to": ["192.0.2.99"]}}})
    for each in (world, world.restarted()):
        assert each.catalog.forwarding.to == (("192.0.2.53", 53),)
        assert "spec.forward: HostedZone newer forwards" in each.verdicts[Key.of(older)].fault.message
        assert each.ask("older.test", "SOA").answer


@pytest.mark.parametrize(
    ("home", "selected", "counts"),
    [("dns-system", ["sky"], True), ("dns-system", ["*"], False), ("sky", ["sky"], False)],
)
def test_who_may_add_stubs(home, selected, counts):
    stub = sky("a.corp.test.stub.dns", namespace="sky", host="192.0.2.54")
    forwarder = registry(home, skydns={"namespaces": selected}, forward=FORWARD)
    world = World(forwarder, stub)
    stubs = world.catalog.forwarding.stubs if world.catalog.forwarding else ()
    servers = (("192.0.2.54", 53),)
    assert list(stubs) == ([(absolute_name("corp.test"), servers)] if counts else [])
    assert (world.verdicts[Key.of(stub)].fault is None) == counts
    assert (condition(world.objects[Key.of(forwarder)])["reason"] == "ForwardRefused") == (home == "sky")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"forward": {"to": ["dns.example.org"]}}, "spec.forward.to: 'dns.example.org' is not a server"),
        ({"forward": {"to": ["192.0.2.1:0"]}}, "is not a server"),
        ({"forward": {"to": ["0.0.0.0"]}}, "is not a server"),
        ({"forward": {"allow": ["10.0.0.0/33"]}}, "spec.forward.allow:"),
        ({"forward": {"stubs": {"a..b": ["192.0.2.1"]}}}, "spec.forward.stubs:"),
        ({"forward": {"stubs": {"a": []}}}, "is empty"),
        ({"sources": {"services": {"TTL": -1}}}, "spec.sources.services.TTL:"),
        ({"sources": {"skydns": {"priority": 65536}}}, "spec.sources.skydns.priority:"),
    ],
)
def test_bad_specs(spec, message):
    assert message in World(zone(**spec)).status(zone_key())["message"]


def nodes_by_zone(world):
    return {key: dict(version.items()) for key, version in world.versions.items()}


def test_any_order_of_edits_gives_the_same_zones():
    rng = random.Random(7)
    world = World(cluster(), registry(forward=FORWARD))
    for _ in range(300):
        path = ".".join(rng.choices("ab", k=rng.randint(1, 3))) + rng.choice(["", ".ns.dns", ".stub.dns"])
        obj = rng.choice(
            [
                sky(path, host=f"192.0.2.{rng.randrange(3)}"),
                service(rng.choice("ab"), *rng.choice([[], ["10.96.0.1"]])),
                part(rng.choice("ab"), member(f"10.8.0.{rng.randrange(3)}"), suffix=rng.choice("ab")),
                rng.choice([registry(forward=FORWARD), registry(), zone("sky", "sky.test", "dns-system")]),
            ]
        )
        if rng.random() < 0.4:
            world.delete(Key.of(obj))
        else:
            world.apply(obj)
        assert nodes_by_zone(world) == nodes_by_zone(world.restarted())


def test_a_subtree_too_large_to_read_is_never_denied():
    keys = (sky(f"k{n}.big", text="x") for n in range(MAX_VISITS + 1))
    world = World(registry(), *keys, sky("very-last.big", host="192.0.2.1"))
    assert world.ask("big.sky.test", "TXT").values == ['"x"']
    reply = dns.message.from_wire(world.wire("big.sky.test", use_edns=0))
    assert cause_in(reply) == causes.TOO_MANY_NAMES


def test_a_set_too_large_for_a_message_keeps_the_preferred_records():
    keys = (sky(f"{n:060}.big", host="192.0.2.1", port=n, priority=20 - n // 799) for n in range(800))
    found = World(registry(), *keys).ask("big.sky.test", "SRV").values
    assert len(found) > 500 and f"19 100 799 {799:060}.big.sky.test." in found


def test_the_name_above_the_local_one_exists():
    world = World(registry(skydns={"local": "a.sky.test"}), sky("a", host="192.0.2.1"))
    assert world.ask("local.dns.sky.test").values == ["192.0.2.1"]
    assert world.ask("dns.sky.test").rcode == "NOERROR"


@pytest.mark.parametrize("ending", ["", "T00:00:00z", "T00:00:00+0100", "T00:00:00.5-01:00"])
def test_spellings_of_an_expiry(ending):
    keys = (sky(year, host="192.0.2.1", expires=f"{year}-01-01{ending}") for year in ("2001", "2099"))
    world = World(registry(), *keys)
    assert [world.ask(f"{year}.sky.test").values for year in (2001, 2099)] == [[], ["192.0.2.1"]]


@pytest.mark.parametrize("year", [2200, 9999])
def test_a_far_expiry_gives_the_largest_ttl(year):
    world = World(registry(), sky("a", host="192.0.2.1", expires=f"{year}-12-31T00:00:00Z"))
    assert dns.message.from_wire(world.wire("a.sky.test")).answer[0].ttl == 2**31 - 1


def test_a_copy_gets_what_registrations_answer():
    world = World(
        registry(),
        sky("a.web", host="192.0.2.1", expires="2099-01-01T00:00:00Z"),
        sky("in", host="web.sky.test"),
        sky("out", host="www.out.test"),
    )
    version = world.versions[zone_key("sky", "dns-system")]
    listed = records(version.get, version.items(), absolute_name("sky.test"))
    assert {to_text(name): {type_name(each.rtype): each.ttl for each in sets} for name, sets in listed} == {
        "sky.test.": {"SOA": 300, "NS": 300, "A": 60, "SRV": 60},
        "web.sky.test.": {"A": 60, "SRV": 60},
        "a.web.sky.test.": {"A": 60, "SRV": 60},
        "in.sky.test.": {"A": 60, "SRV": 3600},
        "out.sky.test.": {"CNAME": 3600},
    }


@pytest.mark.parametrize(
    ("obj", "message"),
    [
        (
            service("web", clusterIPs="10.96.0.1"),
            "spec.clusterIPs: must be a list, not '10.96.0.1': put it in [ ]",
        ),
        (service("web", externalIPs=[None]), "spec.externalIPs[0]: must be text, not an empty item"),
        (service("web", publishNotReadyAddresses="true"), "Addresses: must be true or false, without quotes"),
        (service("web", ports=[{"port": True}]), "spec.ports[0].port: must be a whole number"),
        (
            service("web") | {"metadata": {"name": "web", "labels": {"a": 5}}},
            "labels.a: must be text, not the number 5: put it in quotes",
        ),
        (
            service("web") | {"status": {"loadBalancer": []}},
            "status.loadBalancer: must be a mapping of fields",
        ),
        (part("web", member("10.0.0.1", 1)), "endpoints[0].hostname: must be text, not the number 1"),
        (part("web", member("10.0.0.1", ready="no")), "endpoints[0].conditions.ready: must be true or false"),
        (pod("web", "10.0.0.1", phase=False), "status.phase: must be text, but YAML reads"),
    ],
)
def test_a_core_object_of_the_wrong_shape_names_the_field_and_the_cure(tmp_path, obj, message):
    assert message in check(tmp_path, zone(sources={"services": {"pods": "verified"}}), obj).output


def test_services_in_files_count_only_when_asked_for(tmp_path):
    broken, bare = service("broken", ports=[{"port": "80"}]), service("bare") | {"spec": {}}
    assert check(tmp_path, zone(), broken, bare).output == "zones: 1, entries: 0, faults: 0\n"
    output = check(tmp_path, cluster(), broken, bare, service("typo", "10.96.0.300")).output
    assert "Service shop/broken: spec.ports[0].port: must be a whole number" in output
    assert "Service shop/bare: spec.clusterIP: is not set" in output
    assert "Service shop/typo: '10.96.0.300' is not an address" in output


@pytest.mark.parametrize(
    ("obj", "warning"),
    [
        (service("db") | {"kind": "service"}, "it needs apiVersion v1, kind Service"),
        (service("db") | {"kind": "Service."}, "it needs apiVersion v1, kind Service"),
        (service("db") | {"kind": "Servcie"}, "it needs apiVersion v1, kind Service"),
        (service("db") | {"kind": "\uff33\uff45\uff52vice"}, "it needs apiVersion v1, kind Service"),
        (part("db") | {"kind": "EndpointSlices"}, "kind EndpointSlice,"),
        (service("db") | {"kind": "ServiceAccount"}, None),
        (service("db") | {"kind": "Endpoints"}, None),
        (service("DB"), "a valid name"),
        (part("db") | {"apiVersion": "discovery.k8s.io/v1beta1"}, "it needs apiVersion discovery.k8s.io/v1,"),
        (part("db"), "there is no Service shop/db"),
        (part("db") | {"metadata": {"name": "a"}}, "it needs the label kubernetes.io/service-name"),
        (service("db") | {"apiVersion": "serving.knative.dev/v1"}, None),
    ],
)
def test_a_service_or_slice_in_a_file_is_not_left_out_in_silence(tmp_path, obj, warning):
    assert "left out" not in check(tmp_path, zone(), obj).output
    output = check(tmp_path, cluster(), obj).output
    if warning:
        assert warning in output
    else:
        assert "left out" not in output
