"""Over TCP too, the compiled loop gives the bytes of the general path."""

import asyncio
import random

import pytest

from kubedns_common.answer.query import MAX_UDP_BYTES, NOERROR
from kubedns_nameserver.serve.transport.tcp import QUERIES_BETWEEN_LOANS
from tests.support.compiled import Pair, compare, compare_streams, names_in
from tests.support.compiled_messages import wire
from tests.support.compiled_zones import tangles
from tests.support.objects import entry, records, zone
from tests.support.streams import connect, converse, frame, serving, split
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("compiled_loop")


def test_both_paths_give_the_same_bytes_and_limit_no_client():
    rng = random.Random(2)
    world = World(*tangles(rng, 12))
    pair = Pair(world.catalog, protected=True, tcp=True)
    replies = compare(pair, sorted(names_in(world.versions.values())), rng, 3000)
    given = [reply for reply in replies if reply is not None]
    assert len(given) > len(replies) * 0.6 and all(given)
    assert max(map(len, given)) > MAX_UDP_BYTES
    assert not any(pair.mirror.excess_counts().values())


def test_no_name_points_beyond_the_reach_of_a_pointer():
    hosts = [f"{number} mail" for number in range(1100)] + ["2000 a.far", "2001 b.far"]
    world = World(zone(), entry("many", records=records(MX=hosts)))
    assert len(Pair(world.catalog, tcp=True).agree(wire("many.ex.test", "MX"))) > 2**14


def test_the_largest_replies_are_alike():
    long_name = ".".join(["l" * 60] * 3)
    world = World(zone(), entry("big", TXT=["x" * 60_000]), entry("alias", long_name, CNAME="big.ex.test"))
    pair = Pair(world.catalog, tcp=True)
    for name in ("big", long_name):
        assert len(pair.agree(wire(f"{name}.ex.test", "TXT"))) > 60_000


async def test_a_connection_gets_the_same_replies_whoever_serves_it():
    rng = random.Random(3)
    world = World(*tangles(rng, 12))
    replies = await compare_streams(world.catalog, sorted(names_in(world.versions.values())), rng, 40)
    assert sum(map(len, replies)) > 1000


def worker_for(pair):
    from kubedns_nameserver.serve.native.tcp_worker import TcpWorker

    return TcpWorker(pair.mirror)


async def test_a_slow_reader_gets_every_large_reply_and_each_is_counted_once():
    pair = Pair(World(zone(), entry("big", TXT=["x" * 60_000])).catalog, tcp=True)
    query = wire("big.ex.test", "TXT")
    async with serving(pair.responder.answer, worker=worker_for(pair)) as server:
        assert await converse(server, [frame(query) * 100], send_buffer=1) == [pair.general(query)] * 100
    assert pair.mirror.reply_counts(b"\2ex\4test\0")[NOERROR] == 100


async def test_the_worker_answers_without_the_event_loop_and_gets_a_connection_back():
    pair = Pair(World(zone()).catalog, tcp=True)
    usual, foreign = wire("ex.test", "SOA"), wire("other.test")
    loop = asyncio.get_running_loop()

    def ask_while_the_loop_stands_still(sock):
        sock.settimeout(30)
        sock.sendall(frame(usual))
        assert split(sock.recv(512)) == [pair.general(usual)]
        sock.setblocking(False)

    async with serving(pair.responder.answer, worker=worker_for(pair)) as server:
        with connect(server) as sock:
            for _ in range(2):
                for query in [foreign] + [usual] * (QUERIES_BETWEEN_LOANS - 1):
                    await loop.sock_sendall(sock, frame(query))
                    assert split(await loop.sock_recv(sock, 512)) == [pair.general(query)]
                ask_while_the_loop_stands_still(sock)
