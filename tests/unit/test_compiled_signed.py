"""For queries with DO, too, the compiled loop gives the bytes of the general path."""

import asyncio
import random
import sys

import dns.message
import dns.name
import pytest

from kubedns_common.answer import chain, nodes
from kubedns_common.answer.query import AA, NOERROR, NXDOMAIN, TC
from kubedns_nameserver.serve.geoip import Database
from tests.support import compiled, geo
from tests.support.compiled import Pair
from tests.support.compiled_messages import assert_same_reply_counts, header
from tests.support.compiled_signed import compare, names_in, query, with_values
from tests.support.compiled_zones import signed_tangles
from tests.support.dnssec import APEX, SignedWorld, every_kind, signed_zone
from tests.support.geo import EU, US
from tests.support.objects import endpoint, entry, records, target, zone
from tests.support.world import World, zone_key

pytestmark = pytest.mark.usefixtures("compiled_loop")


@pytest.fixture(scope="module")
def world():
    return SignedWorld(*every_kind(), entry("many", [f"h{n}.many" for n in range(70)], A=["192.0.2.1"]))


def wire_name(name):
    return dns.name.from_text(name, dns.name.from_text("ex.test")).to_wire()


def answer_of(reply):
    return dns.message.from_wire(reply).answer


@pytest.mark.parametrize("tcp", [False, True])
def test_all_but_a_dname_is_answered_in_c(world, tcp):
    pair = Pair(world.catalog, tcp=tcp)
    for name in names_in([world.version]):
        for rtype in (nodes.A, nodes.DS, nodes.MX, nodes.SOA, nodes.DNSKEY, nodes.ANY):
            assert pair.agree(query(name, rtype))
            assert bool(pair.agree(query(b"\1x" + name, rtype))) == (name != wire_name("moved"))


@pytest.mark.parametrize("tcp", [False, True])
def test_tangled_zones(tcp):
    catalog, versions = World().catalog, signed_tangles()
    for key, version in versions.items():
        catalog.put(key, version)
    pair, names, rng = Pair(catalog, tcp=tcp), names_in(versions.values()), random.Random(tcp)
    replies = compare(pair, names, rng, 6000)
    given = [header(reply) for reply in replies if reply]
    assert len(given) > len(replies) * 0.9
    # The random queries must have met each kind of reply.
    assert {each.flags for each in given} == ({0, AA} if tcp else {0, TC, AA, AA | TC})
    assert {each.rcode for each in given} == {NOERROR, NXDOMAIN}
    # The longest denial has the SOA and three links, each with its signature.
    assert any(each.rcode == NXDOMAIN and each.authorities == 8 for each in given)
    compiled.compare(pair, names, rng, 1500)  # These queries may have options, lack DO, or be damaged.
    assert_same_reply_counts(pair)


def test_random_edits():
    world, rng = SignedWorld(signed_zone()), random.Random(1)
    pair = Pair(world.catalog)
    for _ in range(40):
        world.edit(rng)
        assert any(compare(pair, names_in([world.version]), rng, 60))


def test_connections(world):
    drawn = wire_name("pick"), wire_name("shuffle")
    names = [name for name in names_in([world.version]) if name not in drawn]
    asyncio.run(compiled.compare_streams(world.catalog, names, random.Random(1), 6))


def test_the_root_zone():
    keys = {b"\0": SignedWorld(signed_zone()).keys[APEX]}
    world = SignedWorld(signed_zone("."), entry("a", TXT=["a"]), entry("b", NS=["ns.b"]), keys=keys)
    assert all(compare(Pair(world.catalog), names_in([world.version]), random.Random(1), 500))


def test_the_longest_chain_of_wildcard_aliases_has_all_its_links():
    hops = [entry(f"w{n}", f"*.w{n}", CNAME=f"x.w{n + 1}.ex.test") for n in range(15)]
    filler = entry("many", [f"h{n}" for n in range(300)], TXT=["x"])
    pair = Pair(SignedWorld(signed_zone(), filler, *hops).catalog, tcp=True)
    reply = dns.message.from_wire(pair.agree(query(wire_name("x.w0"))))
    assert reply.rcode() == NXDOMAIN and len(reply.answer) == 2 * 15 and len(reply.authority) > 2 * 16


@pytest.mark.parametrize("name", ["gone", "large", "x.wild"])
def test_each_limit_of_a_reply(world, name):
    pair = Pair(world.catalog)
    replies = [pair.agree(query(wire_name(name), nodes.TXT, size)) for size in range(512, 1233)]
    assert {header(reply).flags & TC for reply in replies} == {0, TC}


def test_additional_addresses_and_their_signatures_are_left_out_one_by_one():
    hosts = [f"h{n}" for n in range(8)]
    mail = entry("mail", records=records(MX=[f"1 {host}" for host in hosts]))
    pair = Pair(SignedWorld(signed_zone(), mail, entry("hosts", hosts, A=["192.0.2.1"])).catalog)
    replies = [pair.agree(query(wire_name("mail"), nodes.MX, size)) for size in range(512, 1233)]
    assert not any(header(reply).flags & TC for reply in replies)
    assert len({header(reply).additionals for reply in replies}) > 10


@pytest.mark.parametrize("size", [1, 7, 8, 9, 31, 32, 33, 64, 65])
@pytest.mark.parametrize(("rtype", "address"), [(nodes.A, "192.0.2.{}"), (nodes.AAAA, "2001:db8::{}")])
def test_a_picked_group_of_any_size_has_its_own_signature(size, rtype, address):
    addresses = [address.format(n) for n in range(size + 2)]
    groups = ["b"] * size + ["a"] * 2
    weights = {f"weight_{groups[n]}_{n}_1": each for n, each in enumerate(addresses)}
    picked = target("pick.ex.test", addresses, "A" if rtype == nodes.A else "AAAA", **weights)
    world = SignedWorld(signed_zone(sources={"dnsEndpoints": {"weights": "pick"}}), endpoint("e", picked))
    pair = Pair(world.catalog, tcp=True)
    assert {len(answer_of(pair.agree(query(wire_name("pick"), rtype)))[0]) for _ in range(20)} == {size, 2}


def test_a_group_without_a_signature_gives_way_to_the_whole_set(monkeypatch):
    monkeypatch.setattr("kubedns_common.dnssec.signed_nodes.MAX_VARIANTS", 1)
    pair = Pair(SignedWorld(*every_kind()).catalog)
    assert {len(answer_of(pair.agree(query(wire_name("pick"))))[0]) for _ in range(30)} == {1, 3}


def test_places_are_remembered_when_their_signatures_change(tmp_path):
    world = SignedWorld(*every_kind())
    world.catalog.geo_database = Database(geo.write_database(tmp_path / "geo.mmdb"), ("datacenter",))
    pair, packet = Pair(world.catalog), query(wire_name("geo"))
    assert [len(answer_of(pair.agree(packet, host))[0]) for host in (f"{EU}9", f"{US}9", "::1")] == [2, 1, 3]
    before = pair.compiled(packet, f"{EU}9")
    world.schedule = world.schedule.at(world.schedule.start + 8 * 86_400, zone_key())
    world.sign()
    assert before != pair.compiled(packet, f"{EU}9", on_event_loop=False) == pair.general(packet, f"{EU}9")


def test_the_ds_of_an_apex_comes_from_the_zone_that_delegates_it():
    world = SignedWorld(*every_kind())
    below = World(*(zone(label, f"{label}.ex.test") for label in ("secure", "plain", "apart")))
    for key, version in below.versions.items():
        world.catalog.put(key, version)
    pair = Pair(world.catalog)
    for label, answers, authorities in (("secure", 2, 0), ("plain", 0, 4), ("apart", 0, 1)):
        counts = header(pair.agree(query(wire_name(label), nodes.DS)))
        assert (counts.answers, counts.authorities) == (answers, authorities)
    world.catalog.put(zone_key("secure"), None, [wire_name("secure")])
    assert header(pair.agree(query(wire_name("secure"), nodes.DS))).answers == 2


def test_a_page_keeps_a_large_leaf_alive_in_place_of_a_copy(world):
    from kubedns_nameserver.serve.native import _core

    leaves = {key: value for key, value in world.version.items() if key.startswith(chain.CHAIN)}
    key = max(leaves, key=lambda each: len(leaves[each]))
    leaf = leaves[key]
    before = sys.getrefcount(leaf)
    page = _core.make_page({key: leaf})
    assert sys.getrefcount(leaf) == before + 1
    del page
    assert sys.getrefcount(leaf) == before


@pytest.mark.parametrize("damage", ["gone", "split", "cut", "offset", "unsigned", "empty"])
def test_a_damaged_chain_is_left_to_the_general_path(damage):
    world, key = SignedWorld(signed_zone()), chain.root_key(APEX)
    leaf = world.version.get(key)
    (link,) = chain.links(leaf)
    offset_at = leaf.rindex(link.name_hash, 0, 70) + chain.HASH_BYTES
    value = {
        "gone": None,
        "split": chain.SPLIT,
        "cut": leaf[: offset_at + 4],
        "offset": leaf[:offset_at] + b"\x7f" + leaf[offset_at + 1 :],
        "unsigned": chain.encode_leaf(link.name_hash, [link._replace(rrsigs=())]),
        "empty": chain.encode_leaf(link.name_hash, []),
    }[damage]
    world.catalog.put(zone_key(), with_values(world.version, {key: value}))
    pair = Pair(world.catalog)
    assert pair.compiled(query(wire_name("gone"))) is None
    assert pair.agree(query(APEX, nodes.SOA))
