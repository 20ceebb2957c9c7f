"""A steady stream of queries, light enough to keep its rate on a busy machine."""

import asyncio
import itertools
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import dns.message

from tests.support.dns_client import Reply

TIMEOUT = 5  # as a stub resolver's. No query is sent twice


@cache
def _outcome(wire):
    reply = Reply.of(dns.message.from_wire(wire))
    return " ".join(reply.values) or reply.rcode


async def _ask(server, query, port):
    """Over TCP without a `port`."""
    loop = asyncio.get_running_loop()
    with socket.socket(type=socket.SOCK_DGRAM if port else socket.SOCK_STREAM) as sock:
        sock.setblocking(False)
        try:
            async with asyncio.timeout(TIMEOUT):
                sock.bind(("", port))
                await loop.sock_connect(sock, (server, 53))
                await loop.sock_sendall(sock, query if port else len(query).to_bytes(2) + query)
                reply = (await loop.sock_recv(sock, 4096))[0 if port else 2 :]
        except OSError as error:
            return f"{error!r} ({'UDP' if port else 'TCP'})"
    return _outcome(reply) if reply else "closed"


@contextmanager
def queries(server, name, per_second, ports):
    """Counts the outcomes when the block ends. Every tenth query is TCP; the others come from `ports`."""
    outcomes, stop, query = Counter(), threading.Event(), dns.message.make_query(name, "A").to_wire()

    async def pace():
        start, asked = time.monotonic(), []
        for number in itertools.count():
            if (due := start + number / per_second) > time.monotonic() and stop.is_set():
                break
            await asyncio.sleep(max(0, due - time.monotonic()))
            asked.append(asyncio.create_task(_ask(server, query, next(ports) if number % 10 else 0)))
        outcomes.update(await asyncio.gather(*asked))

    with ThreadPoolExecutor(1) as pool:
        pacer = pool.submit(asyncio.run, pace())
        try:
            yield outcomes
        finally:
            stop.set()
            pacer.result()
