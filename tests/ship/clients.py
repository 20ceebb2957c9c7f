"""DNS clients that ask without a break, as a program: python -m tests.ship.clients ADDRESS=NAME...

It prints a line once every client has had an answer. When its input ends, each asks once more, and then it
prints the counts of the outcomes as JSON. tests/ship/load.py starts it.

A stalled machine must not look like a lost query. So each client has one query under way, which cannot
overflow a buffer, and waits for its reply far longer than a resolver would. No query is sent twice.
"""

import asyncio
import itertools
import json
import socket
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import cache

import dns.message

from tests.support.dns_client import Reply

PATIENCE = 30
# How many clients of each kind ask one address, and their pause in seconds. That makes some 110 queries a
# second. kube-proxy ties a UDP port to one pod, and so many ports leave no pod without one.
CLIENTS = {"kept port": (20, 0.5), "new port": (6, 0.1), "TCP": (1, 0.1)}


@cache
def _outcome(wire):
    reply = Reply.of(dns.message.from_wire(wire))
    return " ".join(reply.values) or reply.rcode


def _socket(kind):
    sock = socket.socket(type=kind)
    sock.setblocking(False)
    return sock


class Client:
    """Asks one address for one name, in one of the ways that `CLIENTS` lists."""

    def __init__(self, address, name, kind):
        self.address, self.kind = address, kind
        self._query = dns.message.make_query(name, "A").to_wire()[2:]  # without its id
        self._ids = itertools.cycle(range(1 << 16))
        self._kept = _socket(socket.SOCK_DGRAM) if kind == "kept port" else None

    async def _over_udp(self, sock, query):
        # When kube-proxy forgets a pod's ports, a reply that is on its way keeps the pod's own address.
        # The server has answered, so it counts: the socket is not connected.
        loop = asyncio.get_running_loop()
        await loop.sock_sendto(sock, query, (self.address, 53))
        while True:
            reply = await loop.sock_recv(sock, 4096)
            if reply[:2] == query[:2] and reply[12 : len(query)] == query[12:]:
                return reply

    async def _over_tcp(self, query):
        reader, writer = await asyncio.open_connection(self.address, 53)
        try:
            writer.write(len(query).to_bytes(2) + query)
            return await reader.readexactly(int.from_bytes(await reader.readexactly(2)))
        finally:
            writer.close()

    async def _exchange(self):
        query = next(self._ids).to_bytes(2) + self._query
        if self.kind == "TCP":
            return await self._over_tcp(query)
        if self._kept:
            return await self._over_udp(self._kept, query)
        with _socket(socket.SOCK_DGRAM) as sock:
            return await self._over_udp(sock, query)

    async def ask(self):
        """Return the addresses in the reply, or what went wrong."""
        sent, exchange = time.strftime("%T"), asyncio.create_task(self._exchange())
        for _ in range(PATIENCE):  # One by one, so that a stall of this process takes only one of them.
            await asyncio.wait([exchange], timeout=1)
            if exchange.done():
                try:
                    return _outcome(bytes(2) + exchange.result()[2:])
                except (OSError, EOFError) as error:
                    return f"{error!r} at {sent}"
        exchange.cancel()
        with suppress(asyncio.CancelledError):
            await exchange
        return f"no reply at {sent}"


async def main(names):
    clients = [
        Client(address, name, kind)
        for address, name in names.items()
        for kind, (number, _) in CLIENTS.items()
        for _ in range(number)
    ]
    outcomes = {address: {kind: Counter() for kind in CLIENTS} for address in names}
    stop = asyncio.create_task(asyncio.to_thread(sys.stdin.read))

    async def ask(client):
        outcomes[client.address][client.kind][await client.ask()] += 1

    async def keep_asking(client):
        _, pause = CLIENTS[client.kind]
        while not stop.done():
            await asyncio.sleep(pause)
            await ask(client)
        await ask(client)

    await asyncio.gather(*map(ask, clients))
    print("started", flush=True)
    await asyncio.gather(*map(keep_asking, clients))
    print(json.dumps(outcomes))


if __name__ == "__main__":
    asyncio.run(main(dict(argument.split("=") for argument in sys.argv[1:])))
