"""`kubedns serve`."""

from pathlib import Path

import click

from kubedns.standalone import Standalone
from kubedns_common.service import options, process
from kubedns_common.service.address import Address
from kubedns_common.service.tasks import race
from kubedns_nameserver.serve.server import DnsServer, listener_options
from kubedns_restapi.schema import RecordsForm
from kubedns_restapi.server import RestServer


@click.command("serve")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@listener_options
@options.rest
@options.rest_records
@options.process
def main(
    paths: tuple[Path, ...],
    dns: tuple[Address, ...],
    tcp_idle_timeout: float,
    tcp_connections: int,
    rest: Address,
    rest_records: RecordsForm,
    log_level: str,
    probes: Address | None,
) -> None:
    """Answer DNS and REST from manifests and zone files, and reload them on change."""

    async def service(health: process.Health) -> None:
        standalone = Standalone(paths)
        dns_server = DnsServer(dns, tcp_idle_timeout, tcp_connections)
        rest_server = RestServer(rest, standalone.directory, rest_records)
        health.is_ready = lambda: dns_server.catalog.complete
        # The first load comes before the first answer: until then, queries wait in the socket.
        await standalone.reload(dns_server.catalog)
        await race(standalone.follow(dns_server.catalog), dns_server.run(), rest_server.run())

    process.run(service, log_level=log_level, probes=probes)
