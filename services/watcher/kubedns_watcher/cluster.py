"""The watcher's copy of a cluster, routed, and its changes in the order in which they happened."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kubedns_common.api.keys import PLURALS, Json, Key
from kubedns_common.compile.objects import trimmed
from kubedns_common.compile.routing import Route, Router
from kubedns_common.service.tasks import wait

MAX_BACKLOG = 50_000


class Step(NamedTuple):
    """Changes that consumers must see together. None stands for an object that is gone."""

    objects: dict[Key, tuple[Route, Json] | None]
    whole: bool = False  # it lists every object


class Feed:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.news = asyncio.Event()

    async def take(self, limit: float) -> list[Step]:
        await wait(self.news, limit)
        steps, self.steps = self.steps, []
        return steps


class Cluster:
    def __init__(self) -> None:
        self.objects: dict[Key, Json] = {}
        self.router = Router()
        self._lost = set(PLURALS)
        self._feeds: list[Feed] = []

    @property
    def live(self) -> bool:
        """While one kind lags, nothing is passed on: a new zone without its entries would deny them."""
        return not self._lost

    @contextmanager
    def feed(self) -> Iterator[Feed]:
        """Starts with a whole step, as soon as there is one."""
        feed = Feed()
        self._feeds.append(feed)
        self._restart([feed])
        try:
            yield feed
        finally:
            self._feeds.remove(feed)

    def replace(self, kind: str, objects: list[Json]) -> None:
        changes: dict[Key, Json | None] = {key: None for key in self.objects if key.kind == kind}
        changes |= {Key.of(obj): trimmed(obj) for obj in objects}
        self._apply(changes)
        self._lost.discard(kind)
        self._restart(self._feeds)

    def change(self, obj: Json, *, deleted: bool) -> None:
        key = Key.of(obj)
        others = self._apply({key: None if deleted else trimmed(obj)})
        if self.live:
            step = self._step([key, *others])
            for feed in self._feeds:
                feed.steps.append(step)
                feed.news.set()
            self._restart([feed for feed in self._feeds if len(feed.steps) > MAX_BACKLOG])

    def lose(self, kind: str) -> None:
        self._lost.add(kind)

    def _apply(self, changes: dict[Key, Json | None]) -> set[Key]:
        for key, obj in changes.items():
            if obj is None:
                self.objects.pop(key, None)
            else:
                self.objects[key] = obj
        return self.router.apply(changes)

    def _step(self, keys: Iterable[Key]) -> Step:
        return Step(
            {
                key: (self.router.route(key), self.objects[key]) if key in self.objects else None
                for key in keys
            }
        )

    def _restart(self, feeds: list[Feed]) -> None:
        if self.live and feeds:
            step = self._step(self.objects)._replace(whole=True)
            for feed in feeds:
                feed.steps = [step]
                feed.news.set()
