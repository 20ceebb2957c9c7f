"""A zone's views: their spec, who belongs to which, and the answers of both paths."""

import asyncio
import ipaddress
import random

import dns.dnssec
import dns.flags
import dns.message
import dns.name
import dns.rcode
import pytest

from kubedns_common.answer import listing, pages
from kubedns_common.answer.networks import pack_networks
from kubedns_common.answer.pages import FormatError, Head
from kubedns_common.answer.settings import Settings, View
from kubedns_common.answer.subnet import Subnet
from kubedns_common.answer.views import view_of
from kubedns_common.dnssec import signed_nodes
from kubedns_nameserver.serve.geoip import Database
from tests.support import compiled_signed, geo, needs
from tests.support.compiled import Pair, compare, names_in
from tests.support.dnssec import APEX, SignedWorld
from tests.support.geo import EU, US
from tests.support.objects import entry, zone
from tests.support.views import (
    INSIDE,
    INSIDE6,
    LAB,
    NEAR,
    PUBLIC,
    PUBLIC6,
    RESOLVER,
    SPARE,
    VIEWS,
    ask,
    to,
    viewed_zone,
)
from tests.support.world import World, key, zone_key

OFFICE, OUTSIDE = "10.5.0.1", f"{US}9"


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return Database(geo.write_database(tmp_path_factory.mktemp("geo") / "geo.mmdb"), ())


@pytest.fixture(scope="module")
def world(database):
    made = World(*viewed_zone())
    made.catalog.geo_database = database
    assert not [verdict.fault for verdict in made.verdicts.values() if verdict.fault]
    return made


def addresses(world, label, source, rtype="A"):
    found, _ = geo.seen(ask(world.catalog, f"{label}.ex.test", source, rtype=rtype))
    return sorted(found)


def both(pair, name, source, subnet=None, rtype="A", *, dnssec=False):
    """Return the reply on which the two paths agree."""
    query = geo.query(name, subnet, rtype)
    query.want_dnssec(dnssec)
    return dns.message.from_wire(pair.agree(query.to_wire(), source))


def pair_of(catalog, **options):
    needs.compiled_loop()
    return Pair(catalog, **options)


# The spec


@pytest.mark.parametrize(
    ("views", "message"),
    [
        ([{"name": f"v{n}", "networks": ["::1"]} for n in range(17)], "views: list at most 16"),
        ([{"name": "a", "networks": ["::1"]}] * 2, "views[1].name: 'a' is used twice"),
        ([{"name": "", "networks": ["::1"]}], "views[0].name: '' must be up to 63 of"),
        ([{"name": "Head Office", "networks": ["::1"]}], "views[0].name: 'Head Office' must be"),
        ([{"name": "a"}], "views[0].networks: the view matches no client"),
        ([{"name": "a", "networks": ["office"]}], "views[0].networks: 'office' is not an address"),
        ([{"name": "a", "networks": ["fe80::1%eth0"]}], "views[0].networks: 'fe80::1%eth0' is not an"),
        (
            [{"name": "a", "networks": ["10.0.0.1/2"]}],
            "has bits beyond its prefix; write 0.0.0.0/2 or 10.0.0.1",
        ),
        ([{"name": "a", "networks": ["::ffff:10.0.0.0/104"]}], "write it as IPv4"),
        ([{"name": "a", "networks": ["::1"] * 257}], "views[0].networks: list at most 256"),
        ([{"name": "a", "networks": ["::1"], "trustSubnetFrom": ["x"]}], "views[0].trustSubnetFrom: 'x' is"),
        (
            [{"name": "a", "networks": ["::1"], "places": {"c": ["x"]}}],
            "views[0].places: a view has networks or",
        ),
        ([{"name": "a", "places": {"c": ["x"]}, "trustSubnetFrom": ["::1"]}], "views[0].trustSubnetFrom: is"),
        ([{"name": "a", "places": {"c.": ["x"]}}], "views[0].places: 'c.' is not a GeoIP field"),
        ([{"name": "a", "places": {"c": []}}], "views[0].places['c']: is empty"),
        ([{"name": "a", "places": {"c": [""]}}], "views[0].places['c']: '' must have 1 to 64 bytes"),
        ([{"name": "a", "places": {letter: ["x"] for letter in "abcde"}}], "places: list at most 4 fields"),
    ],
)
def test_a_bad_view_names_its_field_and_the_last_valid_views_stay(views, message):
    world = World(zone(views=VIEWS), entry("www", targets=[to(INSIDE, "office"), to(PUBLIC)]))
    world.apply(zone(views=views))
    assert message in world.verdicts[zone_key()].invalid.message.replace('"', "'")
    assert addresses(world, "www", OFFICE) == [INSIDE]


def test_a_nested_zone_has_the_views_of_its_root_and_none_of_its_own():
    www = entry("www", zone="eu", targets=[to(INSIDE, "office"), to(PUBLIC)])
    world = World(zone(), zone("eu", "eu", parentRef="main"), www)
    assert addresses(world, "www.eu", OFFICE) == [PUBLIC]
    world.apply(zone(views=VIEWS))
    assert (addresses(world, "www.eu", OFFICE), addresses(world, "www.eu", OUTSIDE)) == ([INSIDE], [PUBLIC])
    world.apply(zone("eu", "eu", parentRef="main", views=VIEWS))
    assert "spec.views: belongs on the root zone" in world.verdicts[zone_key("eu")].invalid.message


def test_a_server_without_views_refuses_only_the_heads_of_zones_that_have_some():
    world = World(zone(), entry("www", targets=[to(INSIDE, "office"), to(PUBLIC)]))
    before = world.versions[zone_key()].head.encode()
    assert pages.unpack(before)["format"] == 1
    world.apply(zone(views=VIEWS))
    head = world.versions[zone_key()].head
    assert Head.decode(head.encode()) == head
    with pytest.raises(FormatError, match="format 2"):
        pages.unpack(head.encode())
    world.apply(zone(views=[]))
    assert world.versions[zone_key()].head.encode() == before


def test_other_networks_change_no_name():
    world = World(*viewed_zone())
    before = dict(world.versions[zone_key()].items())
    world.apply(viewed_zone(views=[VIEWS[1] | {"networks": [OUTSIDE]}, VIEWS[0], VIEWS[2]])[0])
    assert [name for name, node in world.versions[zone_key()].items() if node != before[name]] == [b""]
    assert (addresses(world, "www", OFFICE), addresses(world, "www", OUTSIDE)) == ([PUBLIC], [INSIDE])


@pytest.mark.parametrize("view", [View("a", b"short"), View("a", b"", b"short"), View("")])
def test_damaged_views_are_refused_before_they_are_served(view):
    with pytest.raises(ValueError, match="without a name, or with a part of a network"):
        Settings.decode(Settings(views=(view,)).encode())


# Who belongs to which view


@pytest.mark.parametrize("tcp", [False, True])
@pytest.mark.parametrize(
    ("source", "subnet", "address", "scope"),
    [
        pytest.param(OUTSIDE, None, PUBLIC, None, id="no view"),
        pytest.param(OFFICE, None, INSIDE, None, id="by source"),
        pytest.param(f"::ffff:{OFFICE}", None, INSIDE, None, id="a mapped source"),
        pytest.param("fd00::1", None, INSIDE, None, id="IPv6"),
        pytest.param("a05::1", None, PUBLIC, None, id="IPv6 that starts like the IPv4 network"),
        pytest.param("10.1.2.3", None, LAB, None, id="the first match wins"),
        pytest.param(f"{EU}9", None, NEAR, None, id="by place"),
        pytest.param(OUTSIDE, f"{EU}0/24", NEAR, 24, id="the place of a subnet"),
        pytest.param(f"{EU}9", f"{US}0/24", PUBLIC, 24, id="the subnet's place comes first"),
        pytest.param(OUTSIDE, "10.5.0.0/24", PUBLIC, 1, id="a forged subnet"),
        pytest.param(OFFICE, f"{EU}0/24", INSIDE, 0, id="an untrusted subnet does not leave a view"),
        pytest.param("192.0.2.200", "10.1.2.0/24", INSIDE, 9, id="trust is for one view"),
        pytest.param(RESOLVER, "10.1.2.0/24", LAB, 24, id="a trusted subnet"),
        pytest.param(f"::ffff:{RESOLVER}", "10.1.2.0/24", LAB, 24, id="a trusted and mapped source"),
        pytest.param(RESOLVER, "10.5.0.0/24", INSIDE, 14, id="the scope leaves out an earlier view"),
        pytest.param(RESOLVER, "10.1.3.0/24", INSIDE, 25, id="the scope is longer than the subnet"),
        pytest.param(RESOLVER, "10.0.0.0/8", PUBLIC, 16, id="a subnet that is wider than the network"),
        pytest.param(RESOLVER, "fd00:1::/56", INSIDE, 8, id="a subnet of the other family"),
        pytest.param(RESOLVER, f"{US}0/24", PUBLIC, 24, id="a trusted resolver asks for an outsider"),
        pytest.param(RESOLVER, "0.0.0.0/0", INSIDE, 0, id="a trusted resolver asks for itself"),
    ],
)
def test_a_client_gets_the_addresses_of_its_view(world, tcp, source, subnet, address, scope):
    reply = both(pair_of(world.catalog, tcp=tcp), "www.ex.test", source, subnet)
    assert geo.seen(reply) == ([address], f"{subnet}/{scope}" if subnet else "")


def test_without_a_database_no_client_is_in_a_place():
    world = World(*viewed_zone())
    reply = both(pair_of(world.catalog), "www.ex.test", f"{EU}9", f"{EU}0/24")
    assert geo.seen(reply) == ([PUBLIC], f"{EU}0/24/0")


class QuarterDatabase:
    """A database in which the place changes with each /26."""

    def locate(self, address, fields):
        return (str(address[3] >> 6),), 26


@pytest.mark.parametrize("seed", range(20))
def test_the_first_view_matches_and_no_scope_spans_two(seed):
    rng = random.Random(seed)

    def network():
        return ipaddress.ip_network((f"10.0.0.{rng.randrange(256)}", rng.randint(25, 32)), strict=False)

    drawn = [[network() for _ in range(rng.choice([1, 3, 12]))] for _ in range(4)]
    views = [
        View(f"v{at}", pack_networks(map(str, each)), pack_networks([RESOLVER]))
        for at, each in enumerate(drawn)
    ]
    at_place = rng.randrange(5)
    views.insert(at_place, View("place", places=(("field", ("1",)),)))
    drawn.insert(at_place, [ipaddress.ip_network("10.0.0.64/26")])

    def first_view_of(host):
        for view, networks in zip(views, drawn, strict=True):
            if any(host in each for each in networks):
                return view.name
        return ""

    hosts = list(ipaddress.ip_network("10.0.0.0/24"))
    expected = [first_view_of(host) for host in hosts]
    resolver = ipaddress.ip_address(RESOLVER).packed
    for at, host in enumerate(hosts):
        assert view_of(tuple(views), QuarterDatabase(), host.packed) == (expected[at], 0)
        name, scope = view_of(tuple(views), QuarterDatabase(), resolver, Subnet(1, 32, host.packed))
        size = 2 ** (32 - scope)
        start = at - at % size
        assert scope >= 24
        assert set(expected[start : start + size]) == {name}


# Answers


def test_a_view_has_its_own_families(world):
    assert addresses(world, "dual", OFFICE, "AAAA") == [INSIDE6]
    assert addresses(world, "partial", OFFICE, "AAAA") == []
    assert addresses(world, "partial", OUTSIDE, "AAAA") == [PUBLIC6]
    assert addresses(world, "intranet", OFFICE) == [INSIDE]
    outside = ask(world.catalog, "intranet.ex.test", OUTSIDE)
    assert (outside.rcode(), outside.answer, len(outside.authority)) == (dns.rcode.NOERROR, [], 1)


@pytest.mark.parametrize(("label", "rtype"), [("alias", "A"), ("x.wild", "A"), ("www", "ANY")])
def test_any_way_to_the_name_follows_the_view(world, label, rtype):
    assert addresses(world, label, OFFICE, rtype) == [INSIDE]
    assert addresses(world, label, OUTSIDE, rtype) == [PUBLIC]


def test_any_gets_another_set_if_the_client_has_no_addresses_of_the_first_rule():
    world = World(
        zone(views=VIEWS),
        entry("text", targets=[to(INSIDE, "office")], TXT=["x"]),
        entry("six", targets=[to(INSIDE, "office"), to(PUBLIC6)]),
        entry("four", targets=[to(INSIDE6, "office"), to(PUBLIC)]),
        entry("waiting", ALIAS="lb.example.net", TXT=["x"]),
    )
    pair = pair_of(world.catalog)
    for label, source, expected in [
        ("text", OUTSIDE, '"x"'),
        ("text", OFFICE, INSIDE),
        ("six", OUTSIDE, PUBLIC6),
        ("four", OFFICE, INSIDE6),
        ("waiting", OUTSIDE, '"x"'),
    ]:
        query = geo.query(f"{label}.ex.test", None, "ANY").to_wire()
        reply = ask(world.catalog, f"{label}.ex.test", source, rtype="ANY")
        assert [str(record) for rrset in reply.answer for record in rrset] == [expected]
        pair.agree(query, source)


def test_additional_records_follow_the_view_and_set_the_scope(world):
    def additional(source, subnet=None):
        reply = both(pair_of(world.catalog), "mail.ex.test", source, subnet, "MX")
        _, scope = geo.seen(reply)
        return [(rrset.name[0].decode(), str(rrset[0])) for rrset in reply.additional], scope

    inside = [("www", INSIDE), ("intranet", INSIDE), ("partial", INSIDE)]
    assert additional(RESOLVER, "10.5.0.0/24") == (inside, "10.5.0.0/24/14")
    assert additional(OUTSIDE) == ([("www", PUBLIC), ("partial", PUBLIC), ("partial", PUBLIC6)], "")


def test_a_name_that_is_the_same_for_all_has_scope_0(world):
    reply = both(pair_of(world.catalog), "plain.ex.test", RESOLVER, "10.5.0.0/24")
    assert geo.seen(reply) == ([PUBLIC], "10.5.0.0/24/0")


def test_unknown_addresses_fail_one_view_and_no_reply_that_only_mentions_them():
    unknown = {"name": "balancer", "alias": "balancer.elsewhere.test."}
    world = World(*viewed_zone())
    world.apply(entry("www", targets=[unknown, to(INSIDE, "office")]))
    pair = pair_of(world.catalog)
    assert ask(world.catalog, "www.ex.test", OUTSIDE).rcode() == dns.rcode.SERVFAIL
    assert pair.compiled(geo.query("www.ex.test").to_wire(), OUTSIDE) is None
    assert geo.seen(both(pair, "www.ex.test", OFFICE)) == ([INSIDE], "")
    assert len(ask(world.catalog, "mail.ex.test", OUTSIDE, rtype="MX").answer[0]) == 3


def test_a_copy_has_only_the_default_view(world):
    version = world.versions[zone_key()]
    copied = b"".join(
        data
        for _, rrsets in listing.records(version.get, version.items(), APEX)
        for rrset in rrsets
        for data in rrset.rdatas
    )
    found = {
        each for each in (INSIDE, LAB, NEAR, PUBLIC, SPARE) if ipaddress.ip_address(each).packed in copied
    }
    assert found == {PUBLIC, SPARE}


@pytest.mark.parametrize(("subnet", "expected"), [(None, INSIDE), (f"{US}0/24", PUBLIC)])
def test_an_alias_that_the_server_follows_into_another_zone(subnet, expected):
    forward = {"to": ["127.0.0.1:1"], "allow": ["10.0.0.0/8"]}
    world = World(
        *viewed_zone(),
        zone("corp", "corp.test", "dns-system", forward=forward),
        entry("link", zone="corp", namespace="dns-system", CNAME="www.ex.test."),
    )
    query = geo.query("link.corp.test", subnet)
    query.flags |= dns.flags.RD

    async def replies():
        deferred = pair_of(world.catalog).responder.answer(query.to_wire(), False, (RESOLVER, 53))
        return [geo.seen(dns.message.from_wire(reply))[0] async for reply in deferred]

    assert asyncio.run(replies()) == [[expected]]


# The compiled loop


@pytest.mark.parametrize("tcp", [False, True])
def test_both_paths_give_the_same_bytes(world, tcp):
    replies = compare(
        pair_of(world.catalog, tcp=tcp), names_in(world.versions.values()), random.Random(1), 2500
    )
    assert replies.count(None) < len(replies) * 0.4  # Damaged queries are passed on.
    for address in (INSIDE, INSIDE6, LAB, NEAR, PUBLIC, SPARE):
        assert any(ipaddress.ip_address(address).packed in reply for reply in filter(None, replies))


def test_both_paths_search_many_networks_alike():
    rng = random.Random(1)

    def network(start, bits, lengths):
        address = ipaddress.ip_address(start) + rng.getrandbits(bits)
        return str(ipaddress.ip_network((address, rng.randint(*lengths)), strict=False))

    def any_network():
        return rng.choice([network("10.0.0.0", 16, (22, 32)), network("fd00::", 104, (30, 128))])

    views = [
        {
            "name": f"v{n}",
            "networks": [any_network() for _ in range(8 * n + 1)],
            "trustSubnetFrom": [RESOLVER],
        }
        for n in range(16)
    ]
    targets = [to(f"192.0.2.{100 + n}", f"v{n}") for n in range(16)]
    pair = pair_of(World(zone(views=views), entry("www", targets=[*targets, to(PUBLIC)])).catalog)
    seen = set()
    for _ in range(500):
        subnet = any_network()
        seen.update(geo.seen(both(pair, "www.ex.test", RESOLVER, subnet))[0])
        seen.update(geo.seen(both(pair, "www.ex.test", subnet.partition("/")[0]))[0])
    assert len(seen) > 12


def _large_views():
    """Each size needs a longer form of MessagePack: a long name, many groups or addresses, large numbers."""
    many = [f"10.9.0.{n}" for n in range(40)]
    yield [to(many, "v" * 40), to([f"fd00::{n + 1}" for n in range(20)], "v" * 40)], {"roundRobin": True}
    yield [to(many, "v" * 40)], {"TTL": 70_000}
    yield [to(many[2 * n : 2 * n + 2], "v" * 40, weight=1 + 50 * n) for n in range(20)], {"TTL": 200}


@pytest.mark.parametrize("default", [[], [to(PUBLIC)], [to(PUBLIC, weight=1), to(SPARE, weight=2)]])
@pytest.mark.parametrize(("targets", "more"), list(_large_views()))
def test_a_worker_reads_any_rule_of_a_view_from_the_node(targets, more, default):
    views = [{"name": "a", "networks": ["10.7.0.0/16"]}, {"name": "v" * 40, "networks": [OFFICE]}]
    world = World(zone(views=views), entry("www", targets=[to(LAB, "a"), *targets, *default], **more))
    pair = pair_of(world.catalog, tcp=True)
    packet = geo.query("www.ex.test").to_wire()
    assert geo.seen(dns.message.from_wire(pair.compiled(packet, OFFICE, on_event_loop=False)))[0]
    assert pair.mirror.core.cache_bytes() == (0, 0)
    for source in (OFFICE, OUTSIDE, "10.7.0.1"):
        for rtype in ("A", "AAAA") * 10:
            assert pair.agree(geo.query("www.ex.test", None, rtype).to_wire(), source)
        pair.agree(geo.query("www.ex.test", None, "ANY").to_wire(), source)


def test_a_worker_keeps_views_apart_and_follows_their_edits(database):
    world = World(*viewed_zone())
    world.catalog.geo_database = database
    pair, packet = pair_of(world.catalog), geo.query("www.ex.test").to_wire()

    def from_worker(source):
        reply = pair.compiled(packet, source, on_event_loop=False)
        return reply and geo.seen(dns.message.from_wire(reply))[0]

    for source in (OUTSIDE, f"{EU}9"):  # Only a place needs Python once for each client.
        pair.compiled(packet, source)
    clients = [OFFICE, OUTSIDE, f"{EU}9", "10.1.2.3"]
    assert list(map(from_worker, clients)) == [[INSIDE], [PUBLIC], [NEAR], [LAB]]

    moved = [VIEWS[0] | {"networks": [OFFICE]}, VIEWS[1], {"name": "eu", "places": {"datacenter": ["us"]}}]
    world.apply(viewed_zone(views=moved)[0])
    assert list(map(from_worker, clients)) == [[LAB], None, None, [INSIDE]]
    assert geo.seen(both(pair, "www.ex.test", OUTSIDE))[0] == [NEAR]
    assert geo.seen(both(pair, "www.ex.test", f"{EU}9"))[0] == [PUBLIC]


# Signed zones


@pytest.fixture(scope="module")
def signed(database):
    made = SignedWorld(*viewed_zone(dnssec={}))
    made.catalog.geo_database = database
    return made


def validated(signed, reply):
    records, rrsigs = reply.answer[-2:]
    dns.dnssec.validate(
        records, rrsigs, {dns.name.from_text("ex.test"): signed.ask("ex.test", "DNSKEY").answer[0]}
    )
    return tuple(map(str, records))


@pytest.mark.parametrize(
    ("label", "source", "expected"),
    [
        ("www", OFFICE, {(INSIDE,)}),
        ("www", f"{EU}9", {(NEAR,)}),
        ("www", OUTSIDE, {(PUBLIC,)}),
        ("x.wild", OFFICE, {(INSIDE,)}),
        ("split", OFFICE, {(INSIDE,), (LAB, NEAR), (NEAR, LAB)}),
        ("split", OUTSIDE, {(PUBLIC,), (SPARE,)}),
        ("turns", OFFICE, {(INSIDE, LAB), (LAB, INSIDE)}),
        ("turns", OUTSIDE, {(PUBLIC, SPARE), (SPARE, PUBLIC)}),
    ],
)
def test_each_possible_set_has_its_signature(signed, label, source, expected):
    pair = pair_of(signed.catalog)
    replies = [both(pair, f"{label}.ex.test", source, dnssec=True) for _ in range(20 * len(expected))]
    by_order = {tuple(geo.seen(reply)[0]): reply for reply in replies}
    assert {validated(signed, reply) for reply in by_order.values()} == expected


def test_a_family_that_some_view_lacks_is_served_to_none_with_a_warning(signed):
    for source in (OFFICE, OUTSIDE):
        assert addresses(signed, "partial", source, "AAAA") == addresses(signed, "intranet", source) == []
    assert addresses(signed, "partial", OFFICE) == [INSIDE]
    assert signed.ask("intranet.ex.test").rcode() == dns.rcode.NOERROR
    compiled = signed.world.restarted(can_sign=True)  # REST and `explain` read this.
    assert addresses(compiled, "intranet", OFFICE) == []
    assert compiled.ask("intranet.ex.test").rcode == "NOERROR"
    (warning,) = compiled.verdicts[key("partial")].warnings
    assert "nobody gets partial.ex.test. AAAA" in warning
    assert not compiled.verdicts[key("dual")].warnings


def test_a_set_beyond_the_limit_of_signatures_gives_way_to_the_default_view(monkeypatch):
    monkeypatch.setattr(signed_nodes, "MAX_VARIANTS", 1)
    signed = SignedWorld(*viewed_zone(dnssec={}))
    pair = pair_of(signed.catalog)
    replies = [both(pair, "www.ex.test", source, dnssec=True) for source in (OFFICE, "10.1.2.3")]
    assert [validated(signed, reply) for reply in replies] == [(INSIDE,), (PUBLIC,)]


def test_an_edit_of_one_view_costs_one_signature_for_each_name():
    signed = SignedWorld(*viewed_zone(dnssec={}))
    assert signed.apply(entry("dual", targets=[to([LAB, INSIDE6], "office"), to([PUBLIC, PUBLIC6])])) == 1


def test_both_paths_give_the_same_signed_bytes(signed):
    pair, rng = pair_of(signed.catalog), random.Random(1)
    names = compiled_signed.names_in([signed.version])
    sources = [OFFICE, OUTSIDE, f"{EU}9", "10.1.2.3"]
    assert all(pair.agree(compiled_signed.any_query(rng, names), rng.choice(sources)) for _ in range(1500))
