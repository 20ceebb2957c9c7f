"""Replies from a signed zone. tests/e2e/test_signed_zones.py has them judged by other programs."""

import random

import dns.dnssec
import dns.edns
import dns.flags
import dns.message
import dns.name
import dns.rcode
import dns.rdatatype
import pytest

from kubedns_common.answer.respond import respond
from kubedns_common.api.keys import ENDPOINT
from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_nameserver.serve.geoip import Database
from tests.support import compiled, needs
from tests.support.dnssec import ADDRESSES, APEX, SignedWorld, every_kind, signed_zone, signing_key
from tests.support.geo import EU, US, write_database
from tests.support.objects import endpoint, entry, target, zone
from tests.support.world import World, key, zone_key

ORIGIN = dns.name.from_text("ex.test")


@pytest.fixture(scope="module")
def world():
    return SignedWorld(*every_kind())


def verified(world, reply, section):
    """Return the types of a section's sets, with + for each whose signature is there and is valid."""
    keys = {ORIGIN: world.ask("ex.test", "DNSKEY").answer[0]}
    types = []
    for rrset in section:
        if rrset.rdtype == dns.rdatatype.RRSIG:
            continue
        rrsigs = reply.get_rrset(section, rrset.name, rrset.rdclass, dns.rdatatype.RRSIG, rrset.rdtype)
        if rrsigs:
            dns.dnssec.validate(rrset, rrsigs, keys)
            assert rrsigs.ttl == rrset.ttl
        types.append(dns.rdatatype.to_text(rrset.rdtype) + ("+" if rrsigs else ""))
    return types


def link_for(link, name):
    """Tell whether an NSEC3 set matches or covers a name."""
    wanted = dns.dnssec.nsec3_hash(dns.name.from_text(name, ORIGIN), None, 0, 1).lower()
    start, end = link.name.labels[0].decode(), link[0].next_name().labels[0].decode()
    if wanted == start:
        return "matches"
    is_between = start < wanted < end if start < end else not end <= wanted <= start
    return "covers" if is_between else None


# The question; the rcode; the three sections without links; the names that links match; those they cover.
CASES = [
    ("www A", "NOERROR", "A+ | |", "", ""),
    ("www ANY", "NOERROR", "A+ | |", "", ""),
    ("@ SOA", "NOERROR", "SOA+ | |", "", ""),
    ("@ NS", "NOERROR", "NS+ | |", "", ""),
    ("@ CDS", "NOERROR", "CDS+ | |", "", ""),
    ("@ NSEC3PARAM", "NOERROR", "NSEC3PARAM+ | |", "", ""),
    ("@ DS", "NOERROR", "| SOA+ |", "@", ""),
    ("www TXT", "NOERROR", "| SOA+ |", "www", ""),
    ("www NSEC3", "NOERROR", "| SOA+ |", "www", ""),
    ("b.deep A", "NOERROR", "| SOA+ |", "b.deep", ""),
    ("gone A", "NXDOMAIN", "| SOA+ |", "@", "gone *"),
    ("x.y.b.deep A", "NXDOMAIN", "| SOA+ |", "b.deep", "y.b.deep *.b.deep"),
    ("*.wild A", "NOERROR", "A+ | |", "", ""),
    ("x.y.wild A", "NOERROR", "A+ | |", "", "y.wild"),
    ("x.y.wild TXT", "NOERROR", "| SOA+ |", "wild *.wild", "y.wild"),
    ("x.hollow A", "NOERROR", "| SOA+ |", "hollow *.hollow", "x.hollow"),
    ("alias A", "NOERROR", "CNAME+ A+ | |", "", ""),
    ("alias TXT", "NOERROR", "CNAME+ | SOA+ |", "www", ""),
    ("dangling A", "NXDOMAIN", "CNAME+ | SOA+ |", "@", "gone *"),
    ("y.hop A", "NOERROR", "CNAME+ A+ | |", "", "y.hop x.wild"),
    ("y.hop CNAME", "NOERROR", "CNAME+ | |", "", "y.hop"),
    ("z.moved A", "NOERROR", "DNAME+ CNAME A+ | |", "", "z.wild"),
    ("mail MX", "NOERROR", "MX+ | | A+ AAAA+", "", ""),
    ("www.plain A", "NOERROR", "| NS | A", "plain", ""),
    ("x.plain DS", "NOERROR", "| NS | A", "plain", ""),
    ("plain DS", "NOERROR", "| SOA+ |", "plain", ""),
    ("www.secure A", "NOERROR", "| NS DS+ | A", "", ""),
    ("secure DS", "NOERROR", "DS+ | |", "", ""),
    ("into-cut A", "NOERROR", "CNAME+ | NS DS+ | A", "", ""),
    ("inner.nested A", "NOERROR", "A+ | |", "", ""),
    ("nested SOA", "NOERROR", "| SOA+ |", "nested", ""),
    ("shuffle A", "NOERROR", "A+ | |", "", ""),
]


@pytest.mark.parametrize(("question", "rcode", "sections", "matched", "covered"), CASES)
def test_a_reply_has_its_signatures_and_just_the_links_that_it_needs(
    world, question, rcode, sections, matched, covered
):
    name, rtype = question.split()
    reply = world.ask(dns.name.from_text(name.upper(), ORIGIN), rtype)
    assert dns.rcode.to_text(reply.rcode()) == rcode
    for section, expected in zip(reply.sections[1:], sections.split("|"), strict=True):
        assert [each for each in verified(world, reply, section) if each != "NSEC3+"] == expected.split()
    links = [rrset for rrset in reply.authority if rrset.rdtype == dns.rdatatype.NSEC3]
    needed = dict.fromkeys(matched.split(), "matches") | dict.fromkeys(covered.split(), "covers")
    used = set()
    for needed_name, how in needed.items():
        proofs = {link.name for link in links if link_for(link, needed_name) == how}
        assert proofs, f"no link {how} {needed_name}"
        used |= proofs
    assert len(used) == len(links)
    # dnspython drops a repeated record, so only the header's count would show one.
    assert int.from_bytes(reply.wire[8:10]) == sum(map(len, reply.authority))


def test_without_do_a_reply_is_that_of_the_unsigned_zone(world):
    unsigned = World(*every_kind()).engine.view.root(zone_key()).content().version(world.serial)
    catalog = World().catalog
    catalog.put(zone_key(), unsigned)
    differing = {"@ CDS", "@ NSEC3PARAM", "nested SOA", "shuffle A"}
    for question in {case[0] for case in CASES} - differing:
        name, rtype = question.split()
        query = dns.message.make_query(dns.name.from_text(name, ORIGIN), rtype, use_edns=0).to_wire()
        assert respond(query, world.catalog) == respond(query, catalog), question


def test_a_link_lists_neither_rules_nor_glue():
    world = SignedWorld(
        signed_zone(),
        entry("cut", NS=["cut.ex.test"], A=ADDRESSES[:1]),
        endpoint("e", target("shuffle.ex.test", ADDRESSES, strategy="roundRobin")),
    )
    for name, types in (("cut", ["NS"]), ("shuffle", ["A", "RRSIG"])):
        reply = world.ask(f"{name}.ex.test", "DS")
        assert reply.authority[2][0].to_text().split()[5:] == types


def test_no_ttl_exceeds_a_tick_and_links_have_the_negative_one():
    world = SignedWorld(signed_zone(TTL=900_000, minimumTTL=45), entry("www", A=ADDRESSES[:1]))
    assert [rrset.ttl for rrset in world.ask("www.ex.test").answer] == [86_400] * 2
    reply = world.ask("gone.ex.test")
    assert {rrset.ttl for rrset in reply.authority} == {45}
    assert set(verified(world, reply, reply.authority)) == {"SOA+", "NSEC3+"}


def test_a_signature_that_does_not_fit_truncates_the_reply(world):
    for name, rtype in (("gone", "A"), ("large", "TXT")):
        size = len(world.ask(f"{name}.ex.test", rtype).wire)
        assert 512 < size <= 1232
        assert len(world.ask(f"{name}.ex.test", rtype, tcp=False, payload=size).wire) == size
        cut = world.ask(f"{name}.ex.test", rtype, tcp=False, payload=size - 1)
        assert cut.flags & dns.flags.TC and not cut.answer and not cut.authority


def addresses_for(world, name, subnet=None):
    reply = world.ask(name, options=[dns.edns.ECSOption.from_text(subnet)] if subnet else [])
    assert verified(world, reply, reply.answer) == ["A+"]
    return frozenset(map(str, reply.answer[0]))


def test_each_picked_group_has_its_signature(world):
    picked = {addresses_for(world, "pick.ex.test") for _ in range(80)}
    assert picked == {frozenset([address]) for address in ADDRESSES[:3]}


def test_a_group_without_a_signature_gives_way_to_the_whole_set(monkeypatch):
    monkeypatch.setattr("kubedns_common.dnssec.signed_nodes.MAX_VARIANTS", 1)
    world = SignedWorld(*every_kind())
    picked = {addresses_for(world, "pick.ex.test") for _ in range(80)}
    assert picked == {frozenset(ADDRESSES[:1]), frozenset(ADDRESSES[:3])}


def test_each_place_gets_a_signed_set_and_beyond_six_addresses_all(tmp_path):
    world = SignedWorld(*every_kind())
    world.catalog.geo_database = Database(write_database(tmp_path / "geo.mmdb"), ("datacenter",))
    assert addresses_for(world, "geo.ex.test", f"{EU}0/24") == {f"{EU}1", f"{EU}2"}
    assert addresses_for(world, "geo.ex.test", f"{US}0/24") == {f"{US}3"}
    assert len(addresses_for(world, "geo.ex.test")) == 3
    near = [dns.edns.ECSOption.from_text(f"{EU}0/24")]
    for want_dnssec in (True, False):
        assert len(world.ask("geo7.ex.test", options=near, want_dnssec=want_dnssec).answer[0]) == 7


def test_an_endpoint_is_warned_while_signing_takes_its_choice_by_place():
    world = World().restarted(can_sign=True)
    first, second = (target("geo.ex.test", part, strategy="geoip") for part in (ADDRESSES[:6], ADDRESSES[6:]))

    def is_warned(*objects, delete=()):
        world.apply(*objects, delete=delete)
        return any("place does not count" in each for each in world.verdicts[key("first", ENDPOINT)].warnings)

    assert not is_warned(signed_zone(), endpoint("first", first), endpoint("second", second))
    assert is_warned(signed_zone(dnssec={}))
    assert not is_warned(delete=[key("second", ENDPOINT)])
    assert is_warned(endpoint("second", second))
    assert not is_warned(signed_zone())


def test_the_rcode_follows_the_proof_above_another_zone():
    world = SignedWorld(signed_zone())
    below = World(zone("below", "x.gap.ex.test"))
    world.catalog.put(zone_key("below"), below.versions[zone_key("below")])
    assert world.ask("gap.ex.test").rcode() == dns.rcode.NXDOMAIN
    assert world.ask("gap.ex.test", want_dnssec=False).rcode() == dns.rcode.NOERROR


def test_each_domain_has_its_own_keys_or_none():
    other = signing_key("other")
    keys = {APEX: DomainKeys.single(signing_key()), b"\3two\4test\0": DomainKeys.single(other)}
    world = SignedWorld(
        signed_zone(["ex.test", "two.test", "plain.test"]), entry("www", A=ADDRESSES[:1]), keys=keys
    )
    for name in ("www", "gone"):
        for domain, tags in (("ex", {signing_key().tag}), ("two", {other.tag}), ("plain", set())):
            reply = world.ask(f"{name}.{domain}.test")
            rrsigs = [each for each in reply.answer + reply.authority if each.rdtype == dns.rdatatype.RRSIG]
            assert {rrsig.key_tag for rrset in rrsigs for rrsig in rrset} == tags


def test_the_compiled_loop_agrees_or_passes_the_query_on(world):
    needs.compiled_loop()
    pair, rng = compiled.Pair(SignedWorld(*every_kind()).catalog), random.Random(1)
    names = [name for name in compiled.names_in([world.version]) if not name.startswith(b"\4pick")]
    replies = compiled.compare(pair, names, rng, 3000)
    assert sum(map(bool, replies)) > 1000
