"""A `TcpServer` in the test's own event loop, with clients on socket pairs."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress

from kubedns_nameserver.serve.transport.tcp import TcpServer

CLIENT = ("192.0.2.1", 53)
PATIENCE = 60


def frame(message):
    return len(message).to_bytes(2) + message


def split(stream):
    """Return the whole messages of a stream."""
    messages, at = [], 0
    while True:
        end = at + 2 + int.from_bytes(stream[at : at + 2])
        if end > len(stream):
            return messages
        messages.append(stream[at + 2 : end])
        at = end


@asynccontextmanager
async def serving(answer, *, idle_seconds=3600, max_connections=1000, worker=None):
    server = TcpServer(answer, idle_seconds=idle_seconds, max_connections=max_connections, worker=worker)
    running = asyncio.create_task(server.serve([]))
    await asyncio.sleep(0)
    try:
        async with asyncio.timeout(PATIENCE):
            yield server
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


def connect(server, send_buffer=None):
    """Return the client's end of a new connection. `send_buffer` is the size of the server's."""
    ours, theirs = socket.socketpair()
    if send_buffer:
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, send_buffer)
    ours.setblocking(False)
    server.add(theirs, CLIENT)
    return ours


async def read_to_end(sock):
    received = bytearray()
    with suppress(ConnectionResetError):
        while data := await asyncio.get_running_loop().sock_recv(sock, 65536):
            received += data
    return bytes(received)


async def converse(server, pieces, send_buffer=None):
    """Send the pieces one by one on a new connection, and return all messages that come back."""
    with connect(server, send_buffer) as sock:
        reading = asyncio.create_task(read_to_end(sock))
        with suppress(ConnectionError):  # the server has met a message that it drops
            for piece in pieces:
                await asyncio.get_running_loop().sock_sendall(sock, piece)
                await asyncio.sleep(0)
            sock.shutdown(socket.SHUT_WR)
        return split(await reading)
