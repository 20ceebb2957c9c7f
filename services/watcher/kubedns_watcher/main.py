"""`kubedns watcher`."""

from functools import partial

import click

from kubedns_common.api.keys import PLURALS, Shard
from kubedns_common.bus.link import Bus, Link
from kubedns_common.kube.client import Kube
from kubedns_common.kube.lease import Lease, lease_name, new_identity
from kubedns_common.kube.watch import Watch
from kubedns_common.service import options, process
from kubedns_common.service.address import Address
from kubedns_common.service.tasks import race
from kubedns_watcher.cluster import Cluster
from kubedns_watcher.publisher import Part, Publisher
from kubedns_watcher.unclaimed import UnclaimedStatus


class Watcher:
    def __init__(self, kube: Kube, bus: Bus, cluster_id: str, shard: Shard | None) -> None:
        self._kube = kube
        self._bus = bus
        self._cluster_id = cluster_id
        self._part = Part(shard)
        self._cluster = Cluster()
        self._publishers: dict[Part, Publisher] = {}

    async def run(self, health: process.Health, namespace: str, identity: str) -> None:
        """A standby watches too, so that it can take over without a list."""
        lease = Lease(self._kube, namespace, lease_name("watcher", self._part.shard), identity)
        rootless = Lease(self._kube, namespace, lease_name("rootless"), identity)
        health.is_ready = lambda: self._cluster.live and (lease.standing_by or self._is_publishing())
        await race(
            *(Watch(self._kube, kind, self._cluster).run() for kind in PLURALS),
            lease.lead(partial(self._publish, self._part, lease)),
            rootless.lead(partial(self._tend_rootless, rootless)),
        )

    def _is_publishing(self) -> bool:
        publisher = self._publishers.get(self._part)
        return publisher is not None and publisher.synced

    async def _tend_rootless(self, lease: Lease) -> None:
        status = UnclaimedStatus(self._cluster, self._kube, lease.check)
        await race(self._publish(Part(Shard(), rootless=True), lease), status.run())

    async def _publish(self, part: Part, lease: Lease) -> None:
        async def work(link: Link) -> None:
            self._publishers[part] = Publisher(link, self._cluster_id, part, lease.check)
            try:
                await self._publishers[part].run(self._cluster)
            finally:
                del self._publishers[part]

        await self._bus.keep(work)


@click.command("watcher")
@options.shard
@options.bus
@options.kube
@options.process
def main(
    zone_class: str | None,
    runtime: str | None,
    nats_url: str,
    cluster_id: str,
    kubeconfig: str | None,
    leader_elect_namespace: str,
    identity: str | None,
    log_level: str,
    probes: Address | None,
) -> None:
    """Publish HostedZones and CoreDNSEntries to NATS.

    With neither --class nor --runtime, one watcher publishes every shard.
    """
    shard = None if zone_class is None and runtime is None else Shard(zone_class or "", runtime or "")

    async def service(health: process.Health) -> None:
        async with Kube(kubeconfig) as kube:
            watcher = Watcher(kube, Bus(nats_url, "kubedns-watcher"), cluster_id, shard)
            await watcher.run(health, leader_elect_namespace, identity or new_identity())

    process.run(service, log_level=log_level, probes=probes)
