"""`kubedns restapi`."""

import click

from kubedns_common.bus.link import Bus
from kubedns_common.bus.view import ObjectView
from kubedns_common.compile.domains import Pools
from kubedns_common.service import options, process
from kubedns_common.service.address import Address
from kubedns_restapi.schema import RecordsForm
from kubedns_restapi.service import RestApi


@click.command("restapi", cls=options.Command)
@options.rest
@options.rest_records
@options.shard
@options.placement("shared")
@options.bus
@process.server_options
def main(
    rest: Address,
    rest_records: RecordsForm,
    zone_class: str | None,
    runtime: str | None,
    placement: str,
    nats_url: str,
    cluster_id: str,
    runner: process.Runner,
) -> None:
    """Answer name and address lookups over HTTP.

    Without --runtime, it answers for every runtime of its class.
    """

    async def service(health: process.Health) -> None:
        view = ObjectView(cluster_id, zone_class or "", runtime)
        api = RestApi(
            Bus(nats_url, "kubedns-restapi"), view, cluster_id, Pools.of(placement), rest, rest_records
        )
        health.is_ready = api.is_ready
        await api.run()

    runner.run(service)
