"""What a name with many records costs to answer, and what the server keeps of it."""

import gc
import random
import tracemalloc
from collections import Counter
from unittest.mock import Mock

import dns.message
import pytest

from kubedns_common.answer import caches, nodes, policy
from kubedns_common.answer.writer import ANSWER, Writer
from kubedns_nameserver.serve.handlers.forward.message import Question, Reply
from kubedns_nameserver.serve.responder import Responder
from tests.support.cluster_dns import CLUSTER, alias, cluster_zone
from tests.support.discovery import member, part, service
from tests.support.world import World

COUNT = 1900
ADDRESSES = [f"10.1.{n // 250}.{n % 250 + 1}" for n in range(COUNT)]
MANY, ALIAS = "many.shop.svc.cluster.local", "alias.shop.svc.cluster.local"


@pytest.fixture(scope="module")
def world():
    made = World(cluster_zone(), service("many"), part("many", *map(member, ADDRESSES)), alias("alias", MANY))
    made.wire(MANY)  # The first query works out the candidates, which the tests must not count.
    return made


@pytest.fixture
def work(monkeypatch):
    """Counts the random numbers that are drawn, and the records that are decoded."""
    counts, decode, draw = Counter(), nodes.decode_set, policy.random.random

    def counted_decode(*arguments):
        rrset = decode(*arguments)
        counts["decoded"] += len(rrset.rdatas)
        return rrset

    def counted_draw():
        counts["drawn"] += 1
        return draw()

    monkeypatch.setattr(nodes, "decode_set", counted_decode)
    monkeypatch.setattr("kubedns_common.answer.writer.decode_set", counted_decode)
    monkeypatch.setattr(policy, "random", Mock(random=counted_draw))
    return counts


@pytest.mark.parametrize(("name", "rtype"), [(MANY, "A"), (ALIAS, "A"), (MANY, "SRV"), (ALIAS, "SRV")])
def test_a_set_that_does_not_fit_is_neither_shuffled_nor_decoded(world, work, name, rtype):
    reply = dns.message.from_wire(world.wire(name, rtype))
    assert reply.flags & dns.flags.TC and not reply.answer
    assert work["drawn"] == 0 and work["decoded"] < 5


@pytest.mark.parametrize("name", [MANY, ALIAS])
def test_tcp_gets_every_address_for_the_work_of_a_few(world, work, name):
    addresses = dns.message.from_wire(world.wire(name, tcp=True)).answer[-1]
    assert addresses.name.to_text() == f"{MANY}."
    assert sorted(map(str, addresses)) == sorted(ADDRESSES)
    assert work["drawn"] == policy.MAX_DRAWN and work["decoded"] < 5


def test_one_of_many_groups_is_picked_with_one_draw(monkeypatch):
    addresses = tuple(n.to_bytes(4) for n in range(COUNT))
    groups = tuple((n % 2, (address,)) for n, address in enumerate(addresses))
    rule = nodes.RRset(nodes.POLICY, 0, (policy.Rule(nodes.A, policy.PICK, groups).encode(),))
    node = nodes.encode([nodes.RRset(nodes.A, 5, addresses), rule])
    draws = Mock(wraps=random.Random(1))
    monkeypatch.setattr(policy, "random", draws)
    picked = [nodes.rrset(policy.Client(None, "", None).choose(node, nodes.A), nodes.A) for _ in range(50)]
    assert len(draws.method_calls) == 50 and len(set(picked)) > 40
    assert all(len(rrset.rdatas) == 1 and rrset.rdatas[0] in addresses[1::2] for rrset in picked)


def test_any_address_of_a_large_set_can_come_first(world):
    start = len(world.wire(MANY)) + nodes.RECORD_HEAD.size
    firsts = {world.wire(MANY, tcp=True)[start : start + 4] for _ in range(500)}
    assert len(firsts) > 350 and {address[2] for address in firsts} == set(range(8))


@pytest.mark.parametrize("question", [b"\1a\4test\0", b"\0"])
@pytest.mark.parametrize("owner", [b"\1a\4test\0", b"\4test\0", b"\1b\4test\0", b"\0"])
@pytest.mark.parametrize(
    "rrset",
    [
        nodes.RRset(nodes.A, 5, (b"aaaa", b"bbbb", b"cccc")),
        nodes.RRset(nodes.TXT, 5, (b"\1a", b"\2bb")),
        nodes.RRset(nodes.PTR, 5, (b"\1a\4test\0", b"\1c\4test\0")),
    ],
)
def test_an_encoded_set_is_written_as_a_decoded_one_is(question, owner, rrset):
    for room in range(70):
        decoded, encoded = Writer(question, room), Writer(question, room)
        decoded.add(ANSWER, owner, rrset)
        encoded.add_encoded(ANSWER, owner, nodes.encoded_set(nodes.encode([rrset]), rrset.rtype))
        for field in ("body", "counts", "truncated", "free_bytes"):
            assert getattr(encoded, field) == getattr(decoded, field)


def traced_bytes():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


@pytest.fixture
def tracing():
    tracemalloc.start()
    yield
    tracemalloc.stop()


def test_changes_of_a_large_name_take_bounded_memory_which_goes_with_the_zone(request):
    world = World(cluster_zone())
    rule = nodes.RRset(nodes.POLICY, 0, (policy.Rule(nodes.A, policy.SHUFFLE).encode(),))
    texts = nodes.RRset(nodes.TXT, 5, (bytes(60_000),))
    request.getfixturevalue("tracing")
    before = traced_bytes()
    for change in range(400):
        node = nodes.encode([nodes.RRset(nodes.A, 5, (change.to_bytes(4), b"last")), texts, rule])
        policy.Client(None, "", None).choose(node, nodes.A)
    assert 4 * caches.MIB < traced_bytes() - before < 9 * caches.MIB
    world.catalog.put(CLUSTER, None)
    assert traced_bytes() - before < caches.MIB / 2


def test_the_counters_of_a_zone_go_with_it_without_a_scrape():
    world = World(cluster_zone())
    responder = Responder(world.catalog)
    responder.answer(dns.message.make_query(MANY, "A").to_wire(), False, ("192.0.2.1", 53))
    assert len(responder._replies) == 2
    world.delete(CLUSTER)
    assert list(responder._replies) == [b""]


def test_a_sized_cache_drops_the_oldest_and_keeps_nothing_that_is_too_large():
    calls = []

    @caches.sized_cache(25_000)
    def zeros(size):
        calls.append(size)
        return [bytes(size)]

    for size in (10_000, 10_001, 10_000, 30_000, 30_000, 10_002, 10_001, 10_000):
        assert zeros(size) == [bytes(size)]
    assert calls == [10_000, 10_001, 30_000, 30_000, 10_002, 10_000]


def test_the_size_of_a_forwarded_reply_covers_its_parsed_records(tracing):
    query = Question(b"\3out\4test\0", nodes.A).query(bytes(2), None)
    before = traced_bytes()
    records = nodes.wire_records(nodes.A, 600, [bytes(4)] * 4000)
    reply = Reply(b"\0\0\x81\x80\0\1" + (4000).to_bytes(2) + query[8:] + records, query)
    del records
    assert 0.7 < (traced_bytes() - before) / reply.size < 1.3
