"""The DNS listeners of one process."""

import logging
import socket
from collections.abc import Sequence

import click
from prometheus_client import REGISTRY

from kubedns_common.answer.catalog import Catalog
from kubedns_common.service import options
from kubedns_common.service.address import Address
from kubedns_common.service.tasks import race
from kubedns_nameserver.serve.responder import Responder
from kubedns_nameserver.serve.tcp import TcpServer
from kubedns_nameserver.serve.udp import serve_udp

log = logging.getLogger(__name__)

listener_options = options.together(
    options.dns,
    options.option(
        "--tcp-idle-timeout",
        type=click.FloatRange(min=0.1),
        default=10,
        help="Close a TCP connection after this many seconds without a whole query.",
    ),
    options.option(
        "--tcp-connections",
        type=click.IntRange(min=1),
        default=1000,
        help="Beyond this many TCP connections, the one that was idle longest is closed.",
    ),
)


class DnsServer:
    def __init__(self, addresses: Sequence[Address], tcp_idle_timeout: float, tcp_connections: int) -> None:
        """Binds at once, so that a taken port stops the start."""
        self.catalog = Catalog()
        self._responder = Responder(self.catalog)
        self._tcp = TcpServer(
            self._responder.answer, idle_seconds=tcp_idle_timeout, max_connections=tcp_connections
        )
        self._sockets = []
        for address in addresses:
            tcp = address.bind()
            bound = address._replace(port=tcp.getsockname()[1])
            self._sockets.append((bound, bound.bind(socket.SOCK_DGRAM), tcp))

    async def run(self) -> None:
        REGISTRY.register(self._responder)
        jobs = []
        for address, udp, tcp in self._sockets:
            log.info("DNS on %s, UDP and TCP", address)
            jobs += [serve_udp(udp, self._responder.answer), self._tcp.serve(tcp)]
        await race(*jobs)
