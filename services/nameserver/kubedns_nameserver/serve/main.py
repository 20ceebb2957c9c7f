"""`kubedns nameserver serve`."""

import socket
from pathlib import Path

import click

from kubedns_common.api.keys import ZONE, Key, Shard
from kubedns_common.bus.link import Bus
from kubedns_common.service import options, process
from kubedns_common.service.address import Address
from kubedns_common.service.tasks import race, wait
from kubedns_nameserver.serve.disk import Disk
from kubedns_nameserver.serve.feed import Feed, Freshness
from kubedns_nameserver.serve.holdings import Holdings
from kubedns_nameserver.serve.server import DnsServer, listener_options

FIRST_LOAD = 1.0


def _zone(ctx: click.Context, param: click.Parameter, value: str | None) -> Key | None:
    if value is None:
        return None
    namespace, _, name = value.partition("/")
    if not namespace or not name or "/" in name:
        raise click.BadParameter("use NAMESPACE/NAME")
    return Key("", namespace, ZONE, name)


@click.command("serve")
@listener_options
@options.option(
    "--zone", callback=_zone, help="Serve only this root zone, NAMESPACE/NAME, not the whole shard."
)
@options.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep a copy of the zones here, to answer from when NATS is away at the start.",
)
@options.shard
@options.bus
@options.process
def main(
    dns: tuple[Address, ...],
    tcp_idle_timeout: float,
    tcp_connections: int,
    zone: Key | None,
    data_dir: Path | None,
    zone_class: str | None,
    runtime: str | None,
    nats_url: str,
    cluster_id: str,
    log_level: str,
    probes: Address | None,
) -> None:
    """Answer DNS queries for the zones that `snapshot` publishes."""
    # The same after a restart, so that the dead process holds up no Ready condition.
    replica = f"{socket.gethostname()}/{dns[0]}"

    async def service(health: process.Health) -> None:
        bus = Bus(nats_url, "kubedns-serve")
        server = DnsServer(dns, tcp_idle_timeout, tcp_connections)
        scope = zone or Shard(zone_class or "", runtime or "")
        holdings = Holdings(server.catalog, cluster_id, scope, Disk(data_dir) if data_dir else None)
        holdings.restore()
        freshness = Freshness()

        async def answer() -> None:
            # The copy on disk may lack new names, so NATS gets a moment to be asked first.
            await wait(freshness.tried, FIRST_LOAD)
            health.is_ready = holdings.is_ready
            await server.run()

        await race(
            bus.keep(lambda link: Feed(link, holdings, replica, freshness).run(), freshness.tried.set),
            holdings.keep_saved(),
            answer(),
        )

    process.run(service, log_level=log_level, probes=probes)
