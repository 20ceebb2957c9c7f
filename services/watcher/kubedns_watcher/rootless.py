"""The status of objects that reach no root zone. No shard sees them, so one watcher writes it."""

from collections.abc import Callable

from kubedns_common.api.keys import Json, Key
from kubedns_common.compile.routing import ROOTLESS
from kubedns_common.compile.status import render
from kubedns_common.kube.client import Kube
from kubedns_common.kube.status import StatusWriter, now
from kubedns_common.service.queue import WorkQueue
from kubedns_common.service.tasks import race
from kubedns_watcher.cluster import Cluster

PATIENCE = 0.5  # a zone that is applied together with its entries may arrive after them


class RootlessStatus:
    def __init__(self, cluster: Cluster, kube: Kube, still_leader: Callable[[], None]) -> None:
        self._cluster = cluster
        self._writer = StatusWriter(kube, still_leader)
        self._queue = WorkQueue[Key]("rootless-status", self._write, workers=4)

    async def run(self) -> None:
        await race(self._follow(), self._queue.run())

    async def _follow(self) -> None:
        with self._cluster.feed() as feed:
            while True:
                for step in await feed.take(60):
                    for key, routed in step.objects.items():
                        if routed and routed[0] == ROOTLESS:
                            self._writer.observe(key, routed[1])
                            self._queue.add(key, PATIENCE)
                        else:
                            self._writer.observe(key, None)

    async def _write(self, key: Key) -> None:
        cluster = self._cluster

        def status(obj: Json) -> Json:
            if not cluster.live or key not in cluster.objects or cluster.router.route(key) != ROOTLESS:
                return {}
            return render(obj, cluster.router.rootless_verdict(key, obj), served=False, now=now())

        if self._writer.get(key):
            await self._writer.write(key, status)
