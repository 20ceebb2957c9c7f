"""What the forwarder takes from another server's reply, its cache, and the system's resolvers."""

import random
from contextlib import suppress

import dns.message
import dns.rrset
import pytest

from kubedns_common.answer import nodes
from kubedns_common.answer.names import to_text
from kubedns_common.answer.query import Query
from kubedns_common.compile.parse.names import absolute_name
from kubedns_nameserver.serve.handlers.forward import cache
from kubedns_nameserver.serve.handlers.forward.handler import Forwarder
from kubedns_nameserver.serve.handlers.forward.message import BadReplyError, Question, Reply, Request
from kubedns_nameserver.serve.handlers.forward.upstream import system_resolvers
from tests.support.objects import entry, zone
from tests.support.world import World, zone_key


def upstream(name="www.out.test.", text="192.0.2.1", rtype="A"):
    """Return a question, its query, and a reply that has an alias, its target and an unrelated record."""
    question = Question(absolute_name(name), nodes.A)
    query = question.query(b"id", {})
    reply = dns.message.make_response(dns.message.from_wire(query))
    reply.answer += (
        dns.rrset.from_text(name, 60, "IN", "CNAME", "web.out.test."),
        dns.rrset.from_text("web.out.test.", 30, "IN", rtype, text),
    )
    reply.answer.append(dns.rrset.from_text("www.bank.test.", 60, "IN", "A", "203.0.113.1"))
    return question, query, reply.to_wire(max_size=65535)


def test_only_the_chain_of_the_question_joins_our_answer():
    question, query, wire = upstream()
    chain = Reply(wire, query).chain(question, 10)
    assert [(to_text(name), each.ttl) for name, each in chain] == [
        ("www.out.test.", 50),
        ("web.out.test.", 20),
    ]


@pytest.mark.parametrize(
    ("loaded", "rcode", "types"), [(True, "NOERROR", ["CNAME", "A"]), (False, "SERVFAIL", [])]
)
async def test_an_alias_into_another_of_our_zones_fails_with_that_zone(loaded, rcode, types):
    world = World(
        zone(namespace="dns-system", forward={"allow": ["10.0.0.0/8"]}),
        entry("www", namespace="dns-system", CNAME="web.other.test"),
        zone(domains="other.test"),
        entry("web", A=["192.0.2.1"]),
    )
    if not loaded:
        world.catalog.put(zone_key(), None, [absolute_name("other.test")])
    query = dns.message.make_query("www.ex.test", "A").to_wire()
    replies = Forwarder(world.catalog).handle(Query.parse(query), ("10.0.0.1", 53)).reply
    (reply,) = [dns.message.from_wire(wire) async for wire in replies]
    assert (reply.rcode().name, [each.rdtype.name for each in reply.answer]) == (rcode, types)


@pytest.mark.parametrize(
    ("asked", "rtype", "data"),
    [(1, 1, b""), (1, 1, bytes(5)), (28, 28, bytes(4)), (1, 5, b"\1a\0x"), (1, 5, b""), (6, 6, bytes(21))],
)
def test_data_of_the_wrong_size_does_not_join_our_answer(asked, rtype, data):
    question = Question(b"\3out\4test\0", asked)
    query = question.query(bytes(2), None)
    record = nodes.RECORD_HEAD.pack(nodes.QUESTION_POINTER, rtype, nodes.IN, 60, len(data)) + data
    reply = Reply(b"\0\0\x80\0\0\1\0\1" + query[8:] + record, query)
    with pytest.raises(BadReplyError):
        reply.chain(question, 0)


def test_a_damaged_reply_is_refused_or_harmless():
    question, query, wire = upstream()
    rng, taken = random.Random(3), 0
    for _ in range(20_000):
        damaged = bytearray(wire[: rng.choice([len(wire), rng.randint(1, len(wire))])])
        damaged[rng.randrange(len(damaged))] = rng.choice([0, 0xC0, 0xFF, rng.randrange(256)])
        with suppress(BadReplyError):
            reply = Reply(bytes(damaged), query)
            assert 0 <= reply.lifetime <= 3600
            assert len(reply.for_client(Request.of(Query.parse(query)), 1)) <= len(wire) + 11  # our OPT
            taken += bool(reply.chain(question, 1))
    assert taken > 1000


@pytest.mark.parametrize(
    ("text", "rtype"), [("192.0.2.1", "A"), (" ".join(["x" * 255] * 200), "TXT")], ids=["count", "bytes"]
)
def test_the_cache_is_bounded_and_keeps_what_is_used(text, rtype):
    first, query, wire = upstream(text=text, rtype=rtype)
    reply, now = Reply(wire, query), 0
    held = cache.Cache(clock=lambda: now)
    held.put(first, reply)
    now = 29
    for n in range(cache.MAX_REPLIES + 5):
        held.put(Question(b"%d" % n, nodes.A), reply)
        assert held.get(first) == (reply, 29)
    assert len(held) == min(cache.MAX_REPLIES, cache.MAX_BYTES // reply.size)
    assert held.counts["evictions"] == held.counts["insertions"] - len(held)
    now = 30
    assert held.get(first) is None


def test_the_systems_resolvers(tmp_path):
    file = tmp_path / "resolv.conf"
    assert system_resolvers(file) == ()
    file.write_text("#nameserver 192.0.2.9\nnameserver 192.0.2.1 # first\nnameserver x\nnameserver\t::1\r\n")
    assert system_resolvers(file) == (("192.0.2.1", 53), ("::1", 53))
