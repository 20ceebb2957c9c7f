"""`kubedns nameserver snapshot`."""

import click

from kubedns_common.api.keys import Shard
from kubedns_common.bus.link import Bus, Link
from kubedns_common.bus.view import ObjectView
from kubedns_common.compile.domains import Pools
from kubedns_common.compile.engine import Engine
from kubedns_common.kube.client import Kube
from kubedns_common.kube.lease import Lease, lease_name, new_identity
from kubedns_common.kube.status import StatusWriter
from kubedns_common.service import options, process
from kubedns_common.service.address import Address
from kubedns_common.service.tasks import race
from kubedns_nameserver.snapshot.publisher import Publisher
from kubedns_nameserver.snapshot.shard import ShardState


class Snapshot:
    def __init__(self, kube: Kube, bus: Bus, cluster_id: str, shard: Shard, pools: Pools) -> None:
        self._kube = kube
        self._bus = bus
        self._cluster_id = cluster_id
        self._shard = shard
        self._pools = pools
        self._publisher: Publisher | None = None

    async def run(self, health: process.Health, namespace: str, identity: str) -> None:
        lease = Lease(self._kube, namespace, lease_name("snapshot", self._shard), identity)
        health.is_ready = lambda: lease.standing_by or getattr(self._publisher, "started", False)
        await lease.lead(lambda: self._lead(lease))

    async def _lead(self, lease: Lease) -> None:
        view = ObjectView(self._cluster_id, *self._shard)
        state = ShardState(Engine(self._pools), StatusWriter(self._kube, lease.check))

        async def work(link: Link) -> None:
            self._publisher = Publisher(link, self._kube, state, self._cluster_id, self._shard, lease.check)
            try:
                await race(view.follow(link), self._publisher.run())
            finally:
                self._publisher = None

        await race(state.run(view), self._bus.keep(work))


@click.command("snapshot")
@options.shard
@options.placement
@options.bus
@options.kube
@options.process
def main(
    zone_class: str | None,
    runtime: str | None,
    placement: str,
    nats_url: str,
    cluster_id: str,
    kubeconfig: str | None,
    leader_elect_namespace: str,
    identity: str | None,
    log_level: str,
    probes: Address | None,
) -> None:
    """Compile a shard's objects into zone versions, and write their status."""
    shard = Shard(zone_class or "", runtime or "")

    async def service(health: process.Health) -> None:
        async with Kube(kubeconfig) as kube:
            snapshot = Snapshot(
                kube, Bus(nats_url, "kubedns-snapshot"), cluster_id, shard, Pools.of(placement)
            )
            await snapshot.run(health, leader_elect_namespace, identity or new_identity())

    process.run(service, log_level=log_level, probes=probes)
