"""DNSEndpoints and other selected objects, from the manifest to the answer."""

import random
from collections import Counter

import dns.message
import pytest

from kubedns_common.answer.query import FORMERR, LOW_FLAGS
from kubedns_common.answer.respond import respond
from kubedns_common.api.keys import Key
from kubedns_common.compile.parse.names import BadValueError
from kubedns_common.compile.parse.selectors import matches, parse_selector
from kubedns_common.compile.sources.exposure import ADDRESSES, HOSTNAMES
from kubedns_nameserver.serve.geoip import Database
from kubedns_watcher.cluster import Cluster
from tests.support import geo
from tests.support.geo import EU, US
from tests.support.objects import endpoint, entry, target, zone
from tests.support.world import World, key, zone_key

ONE, TWO, THREE, FOUR = (f"192.0.2.{n}" for n in range(1, 5))
DRAWS = 10_000


def selecting(name="main", domains="ex.test", namespace="default", **selection):
    return zone(name, domains, namespace, sources={"dnsEndpoints": selection})


def served(*targets, selection=None, **metadata):
    return World(selecting(**(selection or {})), endpoint("app", *targets, **metadata))


def notes(world, name="app"):
    fault = world.verdicts[key(name, "DNSEndpoint")].fault
    return fault.message if fault else ""


def ask(world, name="app.ex.test", subnet=None, source="127.0.0.1", rtype="A"):
    """Return the addresses of the answer, and the client subnet that it echoes."""
    wire = respond(geo.query(name, subnet, rtype).to_wire(), world.catalog, False, (source, 53))
    return geo.seen(dns.message.from_wire(wire))


def served_addresses(world, *question, **options):
    addresses, _ = ask(world, *question, **options)
    return addresses


def is_no_data(reply):
    return reply.rcode == "NOERROR" and reply.aa and not reply.answer


def draws(world):
    """Ask many times, and return the last byte of each address of each answer."""
    random.seed(1)
    wire = dns.message.make_query("app.ex.test", "A").to_wire()
    record_bytes = 16
    last_bytes = slice(len(wire) + record_bytes - 1, None, record_bytes)
    return [tuple(respond(wire, world.catalog)[last_bytes]) for _ in range(DRAWS)]


def is_near(count, share):
    """Return whether the count is within four standard deviations of that share of the draws."""
    return abs(count - DRAWS * share) <= 4 * (DRAWS * share * (1 - share)) ** 0.5


@pytest.mark.parametrize(
    ("rtype", "text", "expected"),
    [
        ("A", ONE, ONE),
        ("AAAA", "2001:DB8::1", "2001:db8::1"),
        ("CNAME", "other.test", "other.test."),
        ("TXT", "two words", '"two words"'),
        ("TXT", '"heritage=external-dns"', '"heritage=external-dns"'),
        ("TXT", "x" * 256, f'"{"x" * 255}" "x"'),
        ("MX", "10 mail.ex.test", "10 mail.ex.test."),
        ("SRV", "1 2 3 host.test.", "1 2 3 host.test."),
        ("PTR", "host.test", "host.test."),
        ("DNAME", "other.test", "other.test."),
        ("NAPTR", '1 2 "u" "sip" "" host.test', '1 2 "u" "sip" "" host.test.'),
        ("caa", '0 issue "ca.test"', '0 issue "ca.test"'),
    ],
)
def test_every_type(rtype, text, expected):
    world = served(target("App.Ex.Test.", [text], rtype, 17))
    assert world.ask("app.ex.test", rtype).answer == [f"app.ex.test. 17 {rtype.upper()} {expected}"]
    assert notes(world) == ""


def test_without_a_type_each_target_decides():
    world = served(target("a.ex.test", [ONE, "2001:db8::1"], None), target("b.ex.test", ["other.test"], None))
    assert [world.ask("a.ex.test", rtype).values for rtype in ("A", "AAAA")] == [[ONE], ["2001:db8::1"]]
    assert world.ask("b.ex.test").values == ["other.test."]


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        (target("app.ex.test", ["2001:db8::1"]), "[1].targets[0]"),
        (target("app.ex.test", ["999.1.1.1"], None), "not an IPv4 address"),
        (target("app.ex.test", ["other.test"], "CNAME"), "a CNAME cannot share"),
        (target("app.ex.test", ["x"], "WHAT"), "[1].recordType"),
        (target("app.ex.test", [ONE], ttl=-1), "[1].recordTTL"),
        (target("a..b", [TWO]), "[1].dnsName"),
        (target("*.ex.test", ["ns.test"], "NS"), "a wildcard cannot"),
        (target("ex.test", ["other.test"], "CNAME"), "a CNAME cannot share"),
        (target("ex.test", ["1 13 2 " + "ab" * 32], "DS"), "parent zone"),
        (target("big.ex.test", ["x" * 70_000], "TXT"), "cannot exceed"),
    ],
)
def test_a_bad_target_is_skipped_and_noted(bad, named):
    world = served(target("app.ex.test", [ONE]), bad)
    assert world.ask("app.ex.test").values == [ONE]
    assert named in notes(world)


MANY = [f"10.0.{n // 256}.{n % 256}" for n in range(4100)]


@pytest.mark.parametrize(
    ("items", "annotations", "named"),
    [
        ([target("big.ex.test", [ONE])], {ADDRESSES: ",".join(MANY)}, "list at most 64"),
        (
            [target("big.ex.test", [ONE], **{f"weight_a_0_{n}": ONE}) for n in range(2100)],
            {},
            "at most 64 items",
        ),
        (
            [
                target(
                    "big.ex.test",
                    MANY[:500],
                    **{f"weight_{n}_0_1": each for n, each in enumerate(MANY[:500])},
                )
            ],
            {ADDRESSES: ",".join(MANY[:64])},
            "exceeds 64000 bytes",
        ),
        ([target("big.ex.test", [":" * 300_000 + "\n"], None)], {}, "not an IPv6 address"),
    ],
)
def test_what_is_too_large_fails_alone(items, annotations, named):
    world = served(target("app.ex.test", [ONE]))
    world.apply(endpoint("big", *items, annotations=annotations))
    assert named in notes(world, "big")
    assert world.ask("app.ex.test").values == [ONE]


def test_selected_objects_share_the_room_of_their_namespace():
    world = World(selecting(), endpoint("app", target("app.ex.test", [ONE])), quota=1500)
    world.apply(endpoint("more", target("more.ex.test", [ONE])))
    assert "selected records would exceed" in notes(world, "more")
    world.delete(key("app", "DNSEndpoint"))
    assert world.ask("more.ex.test").values == [ONE]


async def test_new_host_names_withdraw_nothing_while_they_are_resolved():
    cluster, app = Cluster(), endpoint("app", target("app.ex.test", [ONE]))
    for kind, objects in (("HostedZone", [selecting()]), ("CoreDNSEntry", []), ("DNSEndpoint", [app])):
        cluster.replace(kind, objects)
    with cluster.feed() as feed:
        assert (await feed.take(0))[0].objects[Key.of(app)]
        cluster.change(
            endpoint("app", *app["spec"]["endpoints"], annotations={HOSTNAMES: "lb.test"}), deleted=False
        )
        assert await feed.take(0) == []


def test_items_and_objects_merge_with_the_lowest_ttl_and_ordinary_zone_rules():
    world = served(
        target("app.ex.test", [TWO, ONE], ttl=50), target("*.deep.er.ex.test", [ONE]), selection={"TTL": 60}
    )
    assert served_addresses(world) == [TWO, ONE]
    assert world.ask("x.deep.er.ex.test").answer == [f"x.deep.er.ex.test. 60 A {ONE}"]
    assert (world.ask("er.ex.test").rcode, world.ask("no.ex.test").rcode) == ("NOERROR", "NXDOMAIN")
    world.apply(endpoint("more", target("APP.ex.test", [ONE, THREE], ttl=9), target("elsewhere.test", [ONE])))
    assert world.ask("app.ex.test").answer == [f"app.ex.test. 9 A {each}" for each in (ONE, TWO, THREE)]
    world.apply(zone("sub", "er", parentRef="main"))
    assert world.ask("x.deep.er.ex.test").values == [ONE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", True),
        ("a=1", True),
        ("a==1, b.c/d = x", True),
        ("a=2", False),
        ("a!=1", False),
        ("z!=1", True),
        ("a in (2, 1),!z", True),
        ("a notin (1)", False),
        ("z notin (1)", True),
        ("a", True),
        ("!a", False),
        ("a=", False),
    ],
)
def test_selectors(text, expected):
    assert matches(parse_selector(text), {"a": "1", "b.c/d": "x"}) is expected


@pytest.mark.parametrize("text", ["a=1,", "a in 1", "=1", "a b", "a=(", ","])
def test_bad_selectors(text):
    with pytest.raises(BadValueError):
        parse_selector(text)
    status = World(selecting(selectors=[text])).status(zone_key())
    assert "spec.sources.dnsEndpoints.selectors" in status["message"]


def test_only_a_trusted_zone_reads_other_namespaces():
    objects = [
        endpoint(name, target(f"{name}.ex.test", [ONE]), namespace=name) for name in ("default", "shop")
    ]
    world = World(selecting(namespaces=["*"]), *objects)
    assert [world.ask(f"{name}.ex.test").rcode for name in ("default", "shop")] == ["NOERROR", "NXDOMAIN"]
    assert "--trusted-namespaces" in world.status(zone_key())["message"]
    world = World(selecting(namespace="dns-system", namespaces=["shop"]), *objects)
    assert [world.ask(f"{name}.ex.test").rcode for name in ("default", "shop")] == ["NXDOMAIN", "NOERROR"]


def test_a_conflict_names_no_other_namespace_and_outlasts_a_restart():
    mine = entry("app", namespace="dns-system", CNAME="other.test")
    world = World(
        selecting(namespace="dns-system", namespaces=["*"]), endpoint("app", target("app.ex.test", [ONE]))
    )
    world.apply(mine)
    assert "an object in another namespace" in world.status(Key.of(mine))["message"]
    assert world.ask("app.ex.test").values == world.restarted().ask("app.ex.test").values == [ONE]


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    table = geo.PLACES | {"127.0.0.0/8": {"datacenter": "us"}, "2001:db8::/32": {"datacenter": "eu"}}
    return Database(geo.write_database(tmp_path_factory.mktemp("geo") / "db", table), ("datacenter",))


@pytest.mark.parametrize(
    ("subnet", "source", "addresses", "echo"),
    [
        (f"{EU}0/24", "127.0.0.1", [f"{EU}1"], f"{EU}0/24/24"),
        (f"{US}77/32", f"{EU}9", [f"{US}1"], f"{US}77/32/24"),
        ("2001:db8:1::/56", "127.0.0.1", [f"{EU}1"], "2001:db8:1::/56/32"),
        (f"::ffff:{EU}0/120", "127.0.0.1", [f"{EU}1"], f"::ffff:{EU}0/120/120"),
        ("0.0.0.0/0", f"{EU}9", [f"{EU}1"], "0.0.0.0/0/0"),
        ("10.0.0.0/24", "127.0.0.1", [f"{US}1", f"{EU}1", ONE], "10.0.0.0/24/2"),
        (None, "127.0.0.1", [f"{US}1"], ""),
        (None, f"::ffff:{EU}9", [f"{EU}1"], ""),
        (None, "fe80::1%eth0", [f"{US}1", f"{EU}1", ONE], ""),
    ],
)
def test_geoip(places, subnet, source, addresses, echo):
    world = served(
        target("app.ex.test", [f"{US}1", f"{EU}1", ONE], strategy="geoip"),
        target("www.ex.test", ["app.ex.test"], "CNAME"),
    )
    assert served_addresses(world, subnet=subnet) == [f"{US}1", f"{EU}1", ONE]  # there is no database yet
    world.catalog.geo_database = places
    for name in ("app.ex.test", "www.ex.test"):
        assert ask(world, name, subnet, source) == (addresses, echo)
    assert served_addresses(world, subnet=subnet, source=source, rtype="ANY") == addresses
    assert is_no_data(world.ask("app.ex.test", "TXT"))


def test_geo_fields_are_tried_in_order(tmp_path):
    def city(name, country):
        return {"city": {"names": {"en": name}}, "country": {"iso_code": country}}

    table = {
        f"10.{n}.0.0/16": city(*place)
        for n, place in enumerate([("A", "x"), ("B", "x"), ("C", "y"), ("", "x")])
    }
    addresses = ["10.0.0.1", "10.1.0.1", "10.2.0.1"]
    world = served(
        target("app.ex.test", addresses, strategy="geoip"),
        selection={"geoFields": ["city.names.en", "country.iso_code"]},
    )
    world.catalog.geo_database = Database(geo.write_database(tmp_path / "db", table, 4), ("datacenter",))
    assert served_addresses(world, subnet="10.1.0.0/24") == addresses[1:2]
    assert served_addresses(world, subnet="10.3.0.0/24") == addresses[:2]
    assert served_addresses(world, subnet="2001:db8::/56") == addresses
    world.apply(endpoint("more", target("app.ex.test", [ONE], strategy="roundrobin")))
    assert served_addresses(world, subnet="10.1.0.0/24") == addresses[1:2]


@pytest.mark.parametrize(
    "data", ["0001", "0001180001", "000118000102030405", "00011700010203", "0003080001", "0001210001020304ff"]
)
def test_a_malformed_subnet_is_refused(data):
    wire = geo.query("ex.test").to_wire()[:-2]  # The last two bytes are the length of the options.
    option = b"\0\x08" + (len(data) // 2).to_bytes(2) + bytes.fromhex(data)
    assert respond(wire + len(option).to_bytes(2) + option, served().catalog)[LOW_FLAGS] == FORMERR


WEIGHTS = {
    "weight_us_east_0_6": ONE,
    "weight_us_east_1_6": TWO,
    "weight_south_0_2": THREE,
    "weight_lab_0_0": FOUR,
}


def test_weights_order_every_address():
    answers = draws(served(target("app.ex.test", [ONE, TWO, THREE, FOUR], other="x", **WEIGHTS)))
    assert set(answers) == {(1, 2, 3, 4), (2, 1, 3, 4), (3, 1, 2, 4), (3, 2, 1, 4)}
    assert is_near(sum(answer[0] == 3 for answer in answers), 0.25)


def test_pick_gives_one_group_so_that_a_shuffle_changes_nothing():
    weights = {"weight_a_0_80": ONE, "weight_b_0_20": TWO, "weight_c_0_0": THREE}
    answers = Counter(
        draws(served(target("app.ex.test", [ONE, TWO, THREE], **weights), selection={"weights": "pick"}))
    )
    assert answers.keys() == {(1,), (2,)}
    assert is_near(answers[1,], 0.8)
    zeros = served(
        target("app.ex.test", [ONE, TWO], weight_b_0_0=ONE, weight_a_0_0=TWO), selection={"weights": "pick"}
    )
    assert served_addresses(zeros) == [TWO, ONE]


def test_round_robin_is_uniform():
    answers = Counter(
        draws(served(target("app.ex.test", [ONE, TWO, THREE], strategy="roundRobin", other="x")))
    )
    assert len(answers) == 6
    assert all(is_near(count, 1 / 6) for count in answers.values())


@pytest.mark.parametrize(
    ("labels", "selection", "noted"),
    [
        ({"weight_a_0_1": ONE}, {}, True),
        ({"weight_a_0_1": ONE, "weight_b_0_1": TWO, "weight_c_0_1": THREE}, {}, True),
        ({"weight_a_0_1": ONE, "weight_b_0_1": TWO, "weight_c_0_1": TWO}, {}, True),
        ({"weight_a_0_1": ONE, "weight_b_0_1": TWO, "weights": "x"}, {"weights": "pick"}, True),
        ({"weight_a_0_1": ONE, "weight_b_0_1": TWO, "strategy": "roundrobin"}, {"weights": "none"}, False),
        ({"strategy": "failover"}, {}, False),
    ],
)
def test_without_usable_weights_or_a_strategy_the_listed_order_stays(labels, selection, noted):
    world = served(target("app.ex.test", [TWO, ONE], **labels), selection=selection)
    assert {tuple(served_addresses(world)) for _ in range(30)} == {(TWO, ONE)}
    assert ("no weight counts" in notes(world)) is noted


def test_weights_apply_to_what_geoip_leaves(places):
    addresses = [f"{EU}1", f"{EU}2", f"{US}3"]
    weights = dict(zip(("weight_a_0_3", "weight_b_0_1", "weight_c_0_99"), addresses, strict=True))
    world = served(
        target("app.ex.test", addresses, strategy="geoip", **weights), selection={"weights": "pick"}
    )
    world.catalog.geo_database = places
    answers = {tuple(served_addresses(world, subnet=f"{EU}0/24")) for _ in range(100)}
    assert answers == {(f"{EU}1",), (f"{EU}2",)}


def test_localtargets_are_never_filtered_nor_matched_by_a_wildcard(places):
    both = [f"{EU}1", f"{US}1"]
    world = served(target("localtargets-app.ex.test", both, strategy="geoip"), target("*.ex.test", [ONE]))
    world.catalog.geo_database = places
    assert ask(world, "localtargets-app.ex.test", f"{EU}0/24") == (both, f"{EU}0/24/0")
    assert world.ask("localtargets-down.ex.test").rcode == "NXDOMAIN"
    assert world.ask("down.ex.test").values == [ONE]
    assert World(zone(), entry("all", "*", A=[ONE])).ask("localtargets-down.ex.test").values == [ONE]


GSLB = (
    target("localtargets-app.ex.test", ["10.0.0.1"]),
    target("app.ex.test", ["10.0.0.1", FOUR], weight_here_0_1="10.0.0.1", weight_there_0_0=FOUR),
)


@pytest.mark.parametrize(
    ("annotations", "stamps", "expected"),
    [
        ({}, {}, ["10.0.0.1"]),
        ({}, {"exposedIPs": [THREE]}, [THREE]),
        ({ADDRESSES: f" {TWO} ,2001:db8::1,junk"}, {"exposedIPs": [THREE]}, [TWO]),
        ({ADDRESSES: TWO, HOSTNAMES: "lb.test"}, {"resolved": {"addresses": [ONE]}}, [ONE]),
    ],
)
def test_exposed_addresses_replace_this_cluster_and_keep_its_weight(annotations, stamps, expected):
    world = World(selecting(weights="pick"), endpoint("app", *GSLB, annotations=annotations) | stamps)
    assert served_addresses(world, "localtargets-app.ex.test") == served_addresses(world) == expected
    world.apply(selecting())
    assert served_addresses(world) == [*expected, FOUR]


def test_only_an_annotation_replaces_the_targets_of_a_plain_endpoint():
    plain = endpoint("app", target("app.ex.test", [ONE])) | {"exposedIPs": [TWO]}
    assert World(selecting(), plain).ask("app.ex.test").values == [ONE]
    plain["metadata"]["annotations"] = {ADDRESSES: THREE}
    assert World(selecting(), plain).ask("app.ex.test").values == [THREE]


@pytest.mark.parametrize("annotations", [{ADDRESSES: "junk"}, {HOSTNAMES: " "}, {HOSTNAMES: "lb.test"}])
def test_addresses_that_cannot_be_found_out_are_never_denied(annotations):
    unresolved = {"resolved": {"addresses": [], "error": "lb.test does not resolve"}}
    world = World(selecting(), endpoint("app", *GSLB, annotations=annotations) | unresolved)
    assert world.ask("localtargets-app.ex.test").rcode == "SERVFAIL"
    assert world.ask("app.ex.test").values == [FOUR]
    assert next(iter(annotations)) in notes(world)


def test_the_name_server_gets_its_addresses_from_an_entry_an_endpoint_or_a_service():
    sources = {"dnsEndpoints": {}, "nameServerService": "dns.default"}
    world = World(zone(nameServers=["ns1.dns.ex.test", "ns.other.test"], sources=sources))
    for rtype in ("A", "ANY"):
        assert is_no_data(world.ask("ns1.dns.ex.test", rtype))
    service = {
        "kind": "Service",
        "metadata": {"name": "dns", "namespace": "default"},
        "spec": {"type": "LoadBalancer"},
    }
    for obj, address in (
        (service | {"status": {"loadBalancer": {"ingress": [{"ip": ONE}]}}}, ONE),
        (endpoint("own", target("dns.default", [TWO])), TWO),
        (entry("ns", "ns1.dns", A=[THREE]), THREE),
    ):
        world.apply(obj)
        assert world.ask("ex.test", "NS").additional == [f"ns1.dns.ex.test. 300 A {address}"]


@pytest.mark.parametrize(("mode", "name"), [("FilterByZones", "www.ex.test."), ("Subdomains", "www")])
def test_entries_without_a_zone_reference(mode, name):
    loose = entry("www", name, zone=None, A=[ONE])
    world = World(zone(sources={"entries": {"mode": mode}}), loose, entry("named", zone="other", A=[ONE]))
    assert (world.ask("www.ex.test").values, world.ask("named.ex.test").rcode) == ([ONE], "NXDOMAIN")
    status = world.status(key("www"))
    assert (status["state"], status["rootZone"]) == ("Ready", "main")
    assert status["effectiveDomainNames"] == ["www.ex.test."]
    world.apply(entry("www", A=[TWO]))
    assert world.ask("www.ex.test").values == [TWO]
    world.apply(loose)
    assert world.ask("www.ex.test").values == [ONE]
    world.apply(zone())
    assert (world.ask("www.ex.test").rcode, world.status(key("www"))["state"]) == ("NXDOMAIN", "Invalid")


def content_hashes(world):
    return {root: version.head.content_hash for root, version in world.versions.items()}


@pytest.mark.parametrize("seed", range(20))
def test_any_order_of_edits_gives_the_zones_of_a_fresh_build(seed):
    rng, world = random.Random(seed), World()

    def any_object():
        name, labels = rng.choice(["a.ex.test", "b.sub.ex.test", "c.other.test"]), {"tier": rng.choice("xy")}
        selection = {"selectors": rng.sample(["tier=x", "tier=y"], rng.randrange(3))}
        sources = rng.choice([{}, {"dnsEndpoints": selection}, {"dnsEndpoints": {}, "entries": {}}])
        return rng.choice(
            [
                zone(rng.choice("pq"), rng.choice(["ex.test", "other.test"]), sources=sources),
                zone("sub", "sub", parentRef=rng.choice("pq")),
                endpoint(
                    rng.choice("efg"),
                    target(name, [rng.choice([ONE, TWO])], strategy="roundrobin"),
                    labels=labels,
                ),
                entry(rng.choice("efg"), name, zone=rng.choice([None, "p"]), A=[THREE]),
            ]
        )

    for _ in range(60):
        if world.objects and rng.random() < 0.25:
            world.delete(rng.choice(sorted(world.objects)))
        else:
            world.apply(any_object())
        assert content_hashes(world) == content_hashes(world.restarted())
