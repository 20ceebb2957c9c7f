"""`kubedns restapi`."""

import asyncio

import click

from kubedns_common.bus.link import Bus
from kubedns_common.bus.view import ObjectView
from kubedns_common.compile.domains import Pools
from kubedns_common.compile.engine import Engine
from kubedns_common.service import options, process
from kubedns_common.service.address import Address
from kubedns_common.service.tasks import race
from kubedns_restapi.directory import Directory
from kubedns_restapi.schema import RecordsForm
from kubedns_restapi.server import RestServer


@click.command("restapi")
@options.rest
@options.rest_records
@options.shard
@options.placement
@options.bus
@options.process
def main(
    rest: Address,
    rest_records: RecordsForm,
    zone_class: str | None,
    runtime: str | None,
    placement: str,
    nats_url: str,
    cluster_id: str,
    log_level: str,
    probes: Address | None,
) -> None:
    """Answer name and address lookups over HTTP.

    Without --runtime, it answers for every runtime of its class.
    """

    async def service(health: process.Health) -> None:
        bus = Bus(nats_url, "kubedns-restapi")
        view = ObjectView(cluster_id, zone_class or "", runtime)
        directory = Directory(Engine(Pools.of(placement), follower=True), cluster_id)
        health.is_ready = lambda: directory.complete

        async def compile_changes() -> None:
            while True:
                await asyncio.to_thread(directory.apply, await view.changes())

        await race(RestServer(rest, directory, rest_records).run(), bus.keep(view.follow), compile_changes())

    process.run(service, log_level=log_level, probes=probes)
