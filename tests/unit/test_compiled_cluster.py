"""Cluster DNS and forwarded replies in the compiled loop, beside the general path."""

import random

import dns.flags
import dns.message
import dns.name
import pytest

from kubedns_common.answer import nodes, policy
from kubedns_common.answer.query import AA, AD, LOW_FLAGS, NOERROR, NXDOMAIN, RA, TC
from kubedns_nameserver.serve.handlers.forward.message import Question, Reply
from kubedns_nameserver.serve.native import policy_cache
from tests.support.cluster_dns import CLUSTER, alias, cluster_dns, cluster_zone, endpoints
from tests.support.compiled import Pair, compare, compare_forwarded, names_in
from tests.support.compiled_messages import assert_same_reply_counts, header, wire
from tests.support.compiled_zones import policies
from tests.support.discovery import service
from tests.support.objects import endpoint, target, zone
from tests.support.world import World, zone_key

pytestmark = pytest.mark.usefixtures("compiled_loop")

ALLOWED, OTHER = "192.0.2.1", "192.0.2.200"
WEB = "web.shop.svc.cluster.local"


@pytest.fixture(scope="module")
def world():
    return cluster_dns()


def remember(pair, name, ttl=60, size=0):
    """Cache an address for the name, beside `size` bytes of another record."""
    question = Question(dns.name.from_text(name).to_wire(), nodes.A)
    records = nodes.wire_records(nodes.A, ttl, [bytes(4)]) + nodes.wire_records(65280, ttl, [bytes(size)])
    pair.remember(question, b"\0\0\x81\x80\0\1\0\2" + question.query(bytes(2), None)[8:] + records)


@pytest.mark.parametrize(("protected", "tcp"), [(False, False), (True, False), (True, True)])
def test_both_paths_give_the_same_bytes(world, protected, tcp):
    pair = Pair(world.catalog, protected=protected, tcp=tcp)
    names = [name for name in names_in(world.versions.values()) if b"arpa" not in name]
    replies = compare(pair, names, random.Random(1), 4000)
    given = [header(reply) for reply in replies if reply]
    assert replies.count(None) < len(replies) * 0.4
    for rcode in (NOERROR, NXDOMAIN):
        assert {each.resolver_flags & RA for each in given if each.rcode == rcode} == {0, RA}
    assert any(each.flags & TC for each in given) != tcp
    assert max(each.answers for each in given) == (901 if tcp else 40)
    assert pair.mirror.core.cache_bytes() == (0, 0)


@pytest.mark.parametrize(("protected", "tcp"), [(False, False), (True, False), (True, True)])
def test_both_paths_give_the_same_forwarded_replies(world, protected, tcp):
    pair = Pair(world.catalog, protected=protected, tcp=tcp)
    replies = compare_forwarded(pair, random.Random(1), 6000)
    given = [header(reply) for reply in replies if reply]
    forwarded = [each for each in given if each.resolver_flags & RA and not each.flags & AA]
    assert len(forwarded) == pair.mirror.reply_hits() > 100
    kinds = {(each.rcode, each.resolver_flags & AD) for each in forwarded}
    assert kinds == {(NOERROR, 0), (NXDOMAIN, 0), (NOERROR, AD), (NXDOMAIN, AD)}
    assert pair.responder._replies.keys() >= {b"", b"\4corp\4test\0"}
    assert_same_reply_counts(pair)


@pytest.mark.parametrize(
    ("name", "rtype", "rcode", "answers"),
    [
        (WEB, "A", NOERROR, 1),
        ("api.shop.svc.cluster.local", "AAAA", NOERROR, 0),
        ("example.org.shop.svc.cluster.local", "A", NXDOMAIN, 0),
        ("db.shop.svc.cluster.local", "A", NOERROR, 3),
        ("_web._tcp.db.shop.svc.cluster.local", "SRV", NOERROR, 3),
        ("many.shop.svc.cluster.local", "A", NOERROR, 0),
    ],
)
def test_a_worker_answers_the_first_query_by_itself(world, name, rtype, rcode, answers):
    reply = dns.message.from_wire(Pair(world.catalog).compiled(wire(name, rtype), on_event_loop=False))
    assert (reply.rcode(), sum(map(len, reply.answer))) == (rcode, answers)


@pytest.mark.parametrize(
    "name",
    [
        "10-0-0-9.shop.pod.cluster.local",
        "to-pod.shop.svc.cluster.local",
        "to-out.shop.svc.cluster.local",
        "to-plain.shop.svc.cluster.local",
    ],
)
def test_pod_names_and_aliases_that_leave_the_zone_are_passed_on(world, name):
    assert Pair(world.catalog).compiled(wire(name), ALLOWED) is None


def test_an_alias_stands_alone_for_a_client_that_we_do_not_resolve_for(world):
    pair, query = Pair(world.catalog), dns.message.make_query("to-out.shop.svc.cluster.local", "A")
    assert header(pair.agree(query.to_wire(), OTHER)).answers == 1
    query.flags &= ~dns.flags.RD
    assert header(pair.agree(query.to_wire(), ALLOWED)).answers == 1


def test_a_forwarded_reply_ages_and_expires(world):
    pair = Pair(world.catalog)
    remember(pair, "out.test")
    assert pair.compiled(wire("out.test"), OTHER) is None
    pair.seconds = 59.5
    assert dns.message.from_wire(pair.agree(wire("out.test"))).answer[0].ttl == 1
    pair.seconds = 60
    assert pair.compiled(wire("out.test")) is None
    assert pair.cache.counts["hits"] == 2  # one for each path


@pytest.mark.parametrize("high_flags", [b"\x81", b"\x85"])
def test_a_stubs_reply_keeps_its_authority_on_both_paths(world, high_flags):
    pair, question = Pair(world.catalog), Question(b"\1a\4corp\4test\0", nodes.A)
    query = question.query(bytes(2), None)
    head = b"\0\0" + high_flags + b"\0\0\1\0\1"
    reply = Reply(head + query[8:] + nodes.wire_records(nodes.A, 60, [bytes(4)]), query)
    reply.keep_authority()
    pair.cache.put(question, reply)
    assert header(pair.agree(wire("a.corp.test"))).flags & AA == high_flags[0] & AA


def test_the_copy_follows_the_setting_without_a_query_in_python():
    world = World(cluster_zone(), service("web", "10.0.0.1"), alias("out", "out.test"))
    pair = Pair(world.catalog)

    def forwarded(host=ALLOWED):
        return [name for name in ("out.test", "a.corp.test") if pair.compiled(wire(name), host)]

    def remember_both():
        remember(pair, "out.test")
        remember(pair, "a.corp.test")

    remember_both()
    assert (forwarded(), forwarded(OTHER)) == (["out.test", "a.corp.test"], [])

    world.apply(cluster_zone(allow=[OTHER]))
    assert [pair.agree(wire(WEB), host)[LOW_FLAGS] for host in (ALLOWED, OTHER)] == [0, RA]
    assert forwarded(OTHER) == []
    remember_both()
    assert (forwarded(), forwarded(OTHER)) == ([], ["out.test", "a.corp.test"])

    world.apply(cluster_zone(to=[]))
    remember_both()
    assert forwarded() == ["a.corp.test"]

    # Another zone's domain is not forwarded, even before that zone is loaded.
    world.apply(cluster_zone(stubs={}))
    remember_both()
    world.catalog.put(zone_key("late"), None, [b"\4corp\4test\0"])
    assert forwarded() == ["out.test"]

    world.delete(CLUSTER)
    assert (forwarded(), len(pair.cache), pair.mirror.core.cache_bytes()) == ([], 0, (0, 0))


def test_the_ptr_of_a_new_service_goes_before_a_forwarded_reply():
    world = World(cluster_zone())
    pair, name = Pair(world.catalog), "1.0.0.10.in-addr.arpa"
    remember(pair, name)
    world.apply(service("web", "10.0.0.1"))
    assert pair.compiled(wire(name)) is None
    assert header(pair.general(wire(name))).answers == 0


def test_the_forwarded_replies_are_bounded_in_bytes(world):
    pair = Pair(world.catalog, tcp=True)
    for n in range(5000):
        remember(pair, f"n{n}.test", size=1100)
    _, used = pair.mirror.core.cache_bytes()
    assert 3 * 2**20 < used <= 4 * 2**20

    # A reply that has lost its place comes back when Python uses it.
    packets = (wire(f"n{n}.test") for n in range(5000))
    lost = next(packet for packet in packets if not pair.compiled(packet))
    assert pair.general(lost) == pair.compiled(lost)


def test_a_large_service_leaves_nothing_behind_when_it_changes():
    world = World(cluster_zone(), service("many"))
    pair = Pair(world.catalog, tcp=True)
    for count in (1900, 1899):
        world.apply(endpoints("many", count))
        reply = pair.agree(wire("many.shop.svc.cluster.local"))
        assert header(reply).answers == count
    assert pair.mirror.core.cache_bytes() == (0, 0)


def test_the_policy_cache_frees_the_entries_of_a_zone_that_goes_and_no_others():
    world = policies()
    weights = {"weight_eu_0_1": "192.0.2.1", "weight_us_0_3": "192.0.2.2"}
    world.apply(
        zone("other", "other.test", sources={"dnsEndpoints": {"weights": "order"}}),
        endpoint("more", target("a.other.test", list(weights.values()), strategy="roundRobin", **weights)),
    )
    pair = Pair(world.catalog)
    assert pair.compiled(wire("a.other.test"))
    of_other = pair.mirror.core.cache_bytes()
    assert pair.compiled(wire("heavy.geo.test")) and pair.compiled(wire("near.geo.test"))
    assert pair.mirror.core.cache_bytes() > of_other > (0, 0)
    world.delete(zone_key("geo"))
    assert pair.mirror.core.cache_bytes() == of_other
    assert pair.compiled(wire("a.other.test"), on_event_loop=False)
    world.delete(zone_key("other"))
    assert pair.mirror.core.cache_bytes() == (0, 0)


@pytest.mark.parametrize("rtype", [nodes.A, nodes.AAAA])
def test_plain_rules_are_encoded_as_the_loop_expects(rtype):
    start = policy_cache.PLAIN_RULE_START + bytes([rtype])
    assert policy.Rule(rtype).encode() == start + policy_cache.PLAIN_RULE_LISTED
    assert policy.Rule(rtype, policy.SHUFFLE).encode() == start + policy_cache.PLAIN_RULE_SHUFFLE
