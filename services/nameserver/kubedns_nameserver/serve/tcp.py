"""DNS over TCP (RFC 7766): pipelined, with limits on idle time and on connections."""

import asyncio
import resource
import socket
import time
from typing import cast

from kubedns_nameserver.serve.udp import Answer

BURST = 32  # queries of one connection, before others get a turn
SPARE_FILES = 128


class TcpServer:
    def __init__(self, answer: Answer, *, idle_seconds: float, max_connections: int) -> None:
        self.answer = answer
        self._idle_seconds = idle_seconds
        self._max_connections = max(1, min(max_connections, _open_files(max_connections) - SPARE_FILES))
        self._active: dict[asyncio.Transport, float] = {}  # by the time of the last whole query, oldest first

    async def serve(self, sock: socket.socket) -> None:
        server = await asyncio.get_running_loop().create_server(lambda: _Connection(self), sock=sock)
        try:
            while True:
                await asyncio.sleep(min(1, self._idle_seconds / 4))
                cutoff = time.monotonic() - self._idle_seconds
                for transport in [transport for transport, at in self._active.items() if at < cutoff]:
                    self.drop(transport)
        finally:
            server.close()
            for transport in list(self._active):
                transport.close()

    def touch(self, transport: asyncio.Transport) -> None:
        self._active.pop(transport, None)
        self._active[transport] = time.monotonic()
        # The longest idle makes room, so that idle connections cannot lock clients out.
        if len(self._active) > self._max_connections:
            self.drop(next(iter(self._active)))

    def drop(self, transport: asyncio.Transport) -> None:
        if self._active.pop(transport, None) is not None:
            transport.abort()


def _open_files(connections: int) -> int:
    """Raise the limit on open files as far as needed and allowed."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + SPARE_FILES
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return soft


class _Connection(asyncio.Protocol):
    """Reads only while it has no backlog, so a client that does not read costs a bounded buffer."""

    def __init__(self, server: TcpServer) -> None:
        self._server = server
        self._buffer = bytearray()
        self._blocked = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._client = transport.get_extra_info("peername")
        self._server.touch(self._transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.drop(self._transport)

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        self._work()

    def pause_writing(self) -> None:
        self._blocked = True

    def resume_writing(self) -> None:
        self._blocked = False
        asyncio.get_running_loop().call_soon(self._work)

    def _work(self) -> None:
        buffer, transport = self._buffer, self._transport
        for _ in range(BURST):
            if transport.is_closing():
                return
            if self._blocked:
                transport.pause_reading()
                return
            end = 2 + int.from_bytes(buffer[:2])
            if len(buffer) < end:
                transport.resume_reading()
                return
            reply = self._server.answer(bytes(buffer[2:end]), True, self._client)
            del buffer[:end]
            if reply is None:
                transport.close()
                return
            self._server.touch(transport)
            transport.write(len(reply).to_bytes(2) + reply)
        transport.pause_reading()
        asyncio.get_running_loop().call_soon(self._work)
