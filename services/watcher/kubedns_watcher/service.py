"""One cluster, watched, and the parts of it that this process publishes."""

from collections.abc import Callable

from kubedns_common.api.keys import PLURALS, Shard
from kubedns_common.bus.link import Bus, Link
from kubedns_common.kube.client import Kube
from kubedns_common.kube.watch import Watch
from kubedns_common.service.tasks import race
from kubedns_watcher.cluster import Cluster
from kubedns_watcher.publisher import Part, Publisher
from kubedns_watcher.unclaimed import UnclaimedStatus

ROOTLESS_PART = Part(Shard(), rootless=True)


class Watcher:
    def __init__(self, kube: Kube, bus: Bus, cluster_id: str) -> None:
        self.cluster = Cluster()
        self._kube = kube
        self._bus = bus
        self._cluster_id = cluster_id
        self._publishers: dict[Part, Publisher] = {}

    async def watch(self) -> None:
        await race(*(Watch(self._kube, kind, self.cluster).run() for kind in PLURALS))

    def is_publishing(self, part: Part) -> bool:
        return getattr(self._publishers.get(part), "synced", False)

    async def publish(self, part: Part, still_leader: Callable[[], None]) -> None:
        async def work(link: Link) -> None:
            self._publishers[part] = Publisher(link, self._cluster_id, part, still_leader)
            try:
                await self._publishers[part].run(self.cluster)
            finally:
                del self._publishers[part]

        await self._bus.keep(work)

    async def report_unclaimed(self, still_leader: Callable[[], None]) -> None:
        await UnclaimedStatus(self.cluster, self._kube, still_leader).run()
