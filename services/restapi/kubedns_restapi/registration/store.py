"""The SkyDNSKeys of one namespace. Every write has a precondition, so replicas need no lock."""

import asyncio
import math
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from kubedns_common.api.keys import SKY_KEY, Json
from kubedns_common.kube.client import Kube, KubeError
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_restapi.registration.nodes import Node, object_name, subtree_label

T = TypeVar("T")

AT_ONCE = 16
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)  # by any replica's clock


class RaceLostError(Exception):
    """Someone else wrote first: read again."""


async def together(jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """Run the jobs at once. Unlike a plain `gather`, this leaves nothing running after a failure."""
    tasks = [asyncio.create_task(job) for job in jobs]
    await asyncio.gather(*tasks, return_exceptions=True)
    return [task.result() for task in tasks]


class Store:
    """Reads and writes keys as nodes, and notes the highest index that it has seen."""

    def __init__(self, kube: Kube, namespace: str) -> None:
        self.index = 0  # the highest resourceVersion seen
        self._kube = kube
        self._namespace = namespace
        self._path = collection_path(SKY_KEY, namespace)

    async def read(self, key: str) -> Node | None:
        # A list of one name is as cheap as a get, and also gives the index.
        found = await self._list({"fieldSelector": f"metadata.name={object_name(key)}"})
        return found[0] if found else None

    async def subtree(self, key: str) -> list[Node]:
        """Return the key and all below it, at one instant."""
        return await self._list({"labelSelector": "=".join(subtree_label(key))})

    async def write(self, node: Node, limit: datetime | None) -> Node:
        """Replaces the object that the node was read from, or else creates one."""
        method, path = ("PUT", Ref.of(node.obj).path) if node.obj else ("POST", self._path)
        stored = await self._change(method, path, node.manifest(self._namespace, limit))
        self.index = max(self.index, int(stored["metadata"]["resourceVersion"]))
        return Node.of(stored)

    async def delete(self, node: Node, unchanged: str = "resourceVersion") -> None:
        body = {"preconditions": {unchanged: node.obj["metadata"][unchanged]}}
        await self._change("DELETE", Ref.of(node.obj).path, body)

    async def discard(self, node: Node) -> None:
        """Deletes the object in whatever state, but not a later one of its name."""
        with suppress(RaceLostError):
            await self.delete(node, "uid")

    async def purge(self, node: Node, at_most: float = math.inf) -> None:
        """Deletes a key and all below it. With over `at_most` below, their objects are left to expire."""
        if not (node.is_dir and node.registered):
            await self.delete(node)
            return
        # This one write ends the whole subtree. After a crash, any replica does the rest.
        if node.expires != LONG_AGO:
            await self.write(replace(node, expires=LONG_AGO), None)
        found = {each.uid: each for each in await self.subtree(node.key)}
        # Without the directory itself, these belong to a new one of its name.
        if found.pop(node.uid, None) and len(found) <= at_most:
            below = list(found.values())
            for start in range(0, len(below), AT_ONCE):
                await together(map(self.discard, below[start : start + AT_ONCE]))
            await self.discard(node)

    async def _list(self, query: dict[str, str]) -> list[Node]:
        objects, version = await self._kube.list_at(SKY_KEY, self._namespace, query)
        self.index = max(self.index, int(version))
        return [Node.of(obj) for obj in objects]

    async def _change(self, method: str, path: str, body: Json) -> Json:
        try:
            return await self._kube.request(method, path, body=body)
        except KubeError as error:
            # The 404 of a POST is about the namespace.
            if error.status == 409 or (error.status == 404 and error.names_object and method != "POST"):
                raise RaceLostError from None
            raise
