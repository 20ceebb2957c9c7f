"""The turns and limits of TCP connections, with and without the compiled loop's thread."""

import asyncio
import errno
import itertools
import socket
import sys
from collections import Counter
from contextlib import ExitStack

import dns.message
import pytest

from kubedns_nameserver.serve.responder import Responder
from kubedns_nameserver.serve.transport import tcp, tcp_connection
from kubedns_nameserver.serve.transport.tcp_connection import MAX_PENDING, MAX_PENDING_IN_ALL
from tests.support import needs
from tests.support.objects import entry, zone
from tests.support.streams import connect, converse, frame, read_to_end, serving
from tests.support.waiting import running
from tests.support.world import World

QUERY = dns.message.make_query("web.ex.test", "A").to_wire()


class Clock:
    """Time passes only when the test says so."""

    def __init__(self):
        self.now = 1000.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (tcp, tcp_connection):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture(params=["python", "compiled"])
def zones(request):
    """The arguments of `serving` for a small zone."""
    catalog = World(zone(), entry("web", A=["192.0.2.1"])).catalog
    if request.param == "python":
        return {"answer": Responder(catalog).answer}
    if sys.platform != "linux":
        pytest.skip("the compiled loop needs Linux")
    needs.compiled_loop()
    from kubedns_nameserver.serve.native.mirror import Mirror
    from kubedns_nameserver.serve.native.tcp_worker import TcpWorker

    return {"answer": Responder(catalog).answer, "worker": TcpWorker(Mirror(catalog))}


async def is_answered(sock):
    loop = asyncio.get_running_loop()
    await loop.sock_sendall(sock, frame(QUERY))
    return bool(await loop.sock_recv(sock, 512))


async def turns_until(condition):
    """Yield once in each turn of the event loop."""
    while not condition():
        await asyncio.sleep(0)
        yield


@pytest.mark.parametrize(("clients", "cost", "most"), [(200, 0.00011, 5), (50, 0.002, 1)])
async def test_all_connections_share_one_budget_and_none_is_left_behind(clock, clients, cost, most):
    answered = []

    def answer(query, tcp, client):
        clock.now += cost
        answered.append(query)
        return query

    async with serving(answer) as server:
        with ExitStack() as stack:
            for number in range(clients):
                stack.enter_context(connect(server)).sendall(frame(b"%d" % number) * 20)
            totals = [len(answered) async for _ in turns_until(lambda: len(answered) == clients * 20)]
    assert max(after - before for before, after in itertools.pairwise([0, *totals])) == most
    assert set(Counter(answered[: clients * most]).values()) == {most}


async def test_deferred_replies_are_limited_for_each_connection_and_in_all(clock):
    started, released = Counter(), asyncio.Event()

    async def later(query):
        await released.wait()
        yield query

    def answer(query, tcp, client):
        started[query] += 1
        return later(query)

    async with serving(answer) as server:
        clients = [converse(server, [frame(b"%d" % number) * 40]) for number in range(100)]
        replies = asyncio.gather(*clients)
        totals = [started.total() async for _ in turns_until(lambda: len(started) == 100)]
        for _ in range(200):
            await asyncio.sleep(0)
        assert max(after - before for before, after in itertools.pairwise(totals)) <= 12
        assert max(started.values()) <= MAX_PENDING
        assert MAX_PENDING_IN_ALL <= started.total() <= MAX_PENDING_IN_ALL + 100
        released.set()
        assert await replies == [[b"%d" % number] * 40 for number in range(100)]


async def test_a_query_does_not_wait_for_the_deferred_reply_before_it():
    released = asyncio.Event()

    async def later():
        await released.wait()
        yield b"slow"

    def answer(query, tcp, client):
        if query == b"first":
            return later()
        released.set()
        return b"fast"

    async with serving(answer) as server:
        assert await converse(server, [frame(b"first"), frame(b"second")]) == [b"fast", b"slow"]


async def test_a_fault_in_one_connection_stops_no_other(caplog):
    def answer(query, tcp, client):
        return bytes(70_000) if query == b"too much" else query

    async with serving(answer) as server:
        clients = (converse(server, [frame(query)]) for query in (b"too much", b"fine"))
        assert await asyncio.gather(*clients) == [[], [b"fine"]]
    assert "cannot serve a TCP connection" in caplog.text


async def test_the_connection_that_was_idle_longest_makes_room(zones):
    async with serving(**zones, max_connections=3) as server:
        with ExitStack() as stack:
            first, second, third = (stack.enter_context(connect(server)) for _ in range(3))
            assert await is_answered(first)
            fourth = stack.enter_context(connect(server))
            assert await read_to_end(second) == b""
            assert await is_answered(third)
            stack.enter_context(connect(server))
            assert await read_to_end(first) == b""
            assert await is_answered(third) and await is_answered(fourth)


async def test_only_whole_queries_keep_a_connection(zones, monkeypatch):
    async with serving(**zones, idle_seconds=0.04) as server:
        # The worker reads the real clock, so the test moves the limit instead: only what follows is recent.
        clock = Clock()
        monkeypatch.setattr(tcp, "time", clock)
        clock.now = 0
        with connect(server) as busy, connect(server) as halting:
            cutoff = tcp_connection.time.monotonic()
            assert await is_answered(busy)
            halting.send(frame(QUERY)[:-1])
            clock.now = cutoff + 0.04
            assert await read_to_end(halting) == b""
            assert await is_answered(busy)


async def test_a_server_that_stops_closes_its_connections(zones):
    async with serving(**zones) as server:
        sock = connect(server)
        assert await is_answered(sock)
    with sock:
        assert await read_to_end(sock) == b""


async def test_a_server_without_a_free_file_accepts_again_later(monkeypatch, caplog):
    class Exhausted(socket.socket):
        failures = 2

        def accept(self):
            if self.failures:
                self.failures -= 1
                raise OSError(errno.EMFILE, "Too many open files")
            return super().accept()

    monkeypatch.setattr(tcp, "ACCEPT_RETRY", 0.01)
    server = tcp.TcpServer(lambda query, tcp, client: query, idle_seconds=60, max_connections=5)
    with Exhausted() as listening:
        listening.bind(("127.0.0.1", 0))
        listening.listen()
        async with running(server.serve([listening])):
            with socket.create_connection(listening.getsockname()) as sock:
                sock.setblocking(False)
                assert await is_answered(sock)
    assert "Too many open files" in caplog.text
