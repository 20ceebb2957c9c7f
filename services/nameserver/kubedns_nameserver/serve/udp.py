"""DNS over UDP."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kubedns_common.service.tasks import forever

Answer = Callable[[bytes, bool, Any], bytes | None]  # the query, whether it came by TCP, and from where

BURST = 256  # then the event loop gets a turn
MAX_QUERY_BYTES = 4096

_IP_PKTINFO = getattr(socket, "IP_PKTINFO", 26 if sys.platform == "darwin" else 8)
_NO_INTERFACE = bytes(4)


async def serve_udp(sock: socket.socket, answer: Answer) -> None:
    sock.setblocking(False)
    with suppress(OSError):
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * 1024 * 1024)
    drain = _drain
    if sock.getsockname()[0] in ("0.0.0.0", "::"):
        drain = _drain_wildcard
        if sock.family == socket.AF_INET6:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_RECVPKTINFO, 1)
        else:
            sock.setsockopt(socket.IPPROTO_IP, _IP_PKTINFO, 1)
    loop = asyncio.get_running_loop()
    loop.add_reader(sock, drain, sock, answer)
    try:
        await forever()
    finally:
        loop.remove_reader(sock)


def _drain(sock: socket.socket, answer: Answer) -> None:
    receive, send = sock.recvfrom, sock.sendto
    for _ in range(BURST):
        try:
            query, client = receive(MAX_QUERY_BYTES)
            if reply := answer(query, False, client):
                send(reply, client)
        except BlockingIOError:
            return
        except OSError:  # the client cannot be reached; it will ask again
            continue


def _drain_wildcard(sock: socket.socket, answer: Answer) -> None:
    """Reply from the address that was asked: the kernel's own choice may be another, which clients drop."""
    receive, send = sock.recvmsg, sock.sendmsg
    ipv4 = sock.family == socket.AF_INET
    for _ in range(BURST):
        try:
            query, control, _, client = receive(MAX_QUERY_BYTES, 64)
            if reply := answer(query, False, client):
                # Without the interface, since the way back may be another one.
                source = [
                    (level, kind, _NO_INTERFACE + info[8:12] * 2 if ipv4 else info[:16] + _NO_INTERFACE)
                    for level, kind, info in control
                ]
                send([reply], source, 0, client)
        except BlockingIOError:
            return
        except OSError:
            continue
