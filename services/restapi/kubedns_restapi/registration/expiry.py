"""Deletes keys when their time is up, and hands a directory's expiry down to its keys.

Every replica does so, from the objects alone. A view that is behind does no harm, as each write has a
precondition, and the next event puts a handed-down time right.
"""

from contextlib import suppress
from datetime import UTC, datetime

from prometheus_client import Counter

from kubedns_common.api.keys import SKY_KEY, Json
from kubedns_common.kube.client import Kube
from kubedns_common.kube.informer import Informer
from kubedns_common.kube.resources import Ref
from kubedns_common.service.queue import WorkQueue
from kubedns_common.service.tasks import race
from kubedns_restapi.registration.nodes import Node, earliest, lineage, object_name
from kubedns_restapi.registration.store import LONG_AGO, RaceLostError, Store

_EXPIRED = Counter("kubedns_skydns_expired", "Keys that were deleted because their ttl ran out.")


class Expiry:
    """Watches a namespace's keys, and queues each one for the time when it expires."""

    def __init__(self, kube: Kube, namespace: str) -> None:
        self._store = Store(kube, namespace)
        self._below: dict[str, set[Ref]] = {}  # by a directory's key
        self._informer = Informer(kube, SKY_KEY, self._changed, {}, namespace)
        self._queue = WorkQueue("skydns-expiry", self._reconcile, 4)

    def is_current(self) -> bool:
        return self._informer.has_all("")

    async def run(self) -> None:
        await race(self._informer.run(), self._queue.run())

    def _changed(self, obj: Json) -> None:
        ref, node = Ref.of(obj), Node.of(obj)
        directories = lineage(node.key)[:-1] if node.registered else []
        for key in directories:
            if self._informer.objects.get(ref) is obj:
                self._below.setdefault(key, set()).add(ref)
            elif key in self._below:
                self._below[key].discard(ref)
                if not self._below[key]:
                    del self._below[key]
        self._queue.add(ref)
        if node.expires:
            for each in self._below.get(node.key, ()):
                self._queue.add(each)

    async def _reconcile(self, ref: Ref) -> None:
        obj = self._informer.objects.get(ref)
        if obj is None:
            return
        node, now = Node.of(obj), datetime.now(UTC)
        with suppress(RaceLostError):  # the winner's write is on its way to us
            if node.expired(now):
                await self._store.purge(node)
                if node.expires != LONG_AGO:  # That time marks a directory that a caller has deleted.
                    _EXPIRED.inc()
                return
            if node.expires:
                self._queue.add(ref, (node.expires - now).total_seconds())
            if node.registered:
                refs = (ref._replace(name=object_name(key)) for key in lineage(node.key))
                objects = (self._informer.objects.get(each) for each in refs)
                limit = earliest(Node.of(each).expires for each in objects if each)
                if limit != node.served_until and not (limit and limit <= now):
                    await self._store.write(node, limit)
