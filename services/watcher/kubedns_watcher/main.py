"""`kubedns watcher`."""

import click

from kubedns_common.api.keys import Shard
from kubedns_common.bus.link import Bus
from kubedns_common.kube.clusters import Clusters, Election, cluster_options, election_options
from kubedns_common.service import options, process
from kubedns_common.service.tasks import race
from kubedns_watcher.publisher import Part
from kubedns_watcher.service import ROOTLESS_PART, Watcher


@click.command("watcher", cls=options.Command)
@options.shard
@options.nats_url
@cluster_options("target", "dataplane")
@election_options
@process.process_options
def main(
    zone_class: str | None,
    runtime: str | None,
    nats_url: str,
    clusters: Clusters,
    election: Election,
    runner: process.Runner,
) -> None:
    """Publish HostedZones and CoreDNSEntries to NATS.

    With neither --class nor --runtime, one watcher publishes every shard.
    """
    part = Part(None if zone_class is None and runtime is None else Shard(zone_class or "", runtime or ""))

    async def service(health: process.Health) -> None:
        async with clusters:
            kube = await clusters.open("dataplane")
            watcher = Watcher(
                kube, Bus(nats_url, "kubedns-watcher"), clusters.connection("dataplane").identity
            )
            lease, rootless = election.lease(kube, "watcher", part.shard), election.lease(kube, "rootless")
            health.is_ready = lambda: (
                watcher.cluster.live and (lease.standing_by or watcher.is_publishing(part))
            )
            await race(
                watcher.watch(),  # a standby watches too, so that it can take over without a list
                lease.lead(lambda: watcher.publish(part, lease.check)),
                rootless.lead(
                    lambda: race(
                        watcher.publish(ROOTLESS_PART, rootless.check),
                        watcher.report_unclaimed(rootless.check),
                    )
                ),
            )

    runner.run(service)
