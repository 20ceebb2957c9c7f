"""The watcher's copy of a cluster or fleet, routed, and its changes in the order in which they happened."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kubedns_common.api.keys import PLURALS, Json, Key
from kubedns_common.compile.objects import trimmed
from kubedns_common.compile.routing import Route, Router
from kubedns_common.service.tasks import Pace, wait

MAX_BACKLOG = 50_000


class Step(NamedTuple):
    """Changes in one member that consumers must see together. None stands for an object that is gone."""

    member: str
    objects: dict[Key, tuple[Route, Json] | None]
    whole: bool = False  # it lists every object of the member


class Feed:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.news = asyncio.Event()
        self._pace = Pace()

    async def take(self, limit: float) -> list[Step]:
        await self._pace.gather()
        await wait(self.news, limit)
        steps, self.steps = self.steps, []
        self._pace.count(len(steps))
        return steps


class Cluster:
    def __init__(self) -> None:
        self.objects: dict[Key, Json] = {}
        self.router = Router()
        self._keys: dict[str, set[Key]] = {}  # by member
        self._current: dict[str, set[str]] = {}  # by member: the kinds whose watch is unbroken
        self._feeds: list[Feed] = []

    def is_live(self, member: str) -> bool:
        """While one kind lags, nothing is passed on: a new zone without its entries would deny them."""
        return self._current.get(member, set()) >= PLURALS.keys()

    @contextmanager
    def feed(self) -> Iterator[Feed]:
        """Starts each member with a whole step, as soon as there is one."""
        feed = Feed()
        self._feeds.append(feed)
        for member in filter(self.is_live, self._current):
            self._restart([feed], member)
        try:
            yield feed
        finally:
            self._feeds.remove(feed)

    def replace(self, kind: str, objects: list[Json], member: str = "") -> None:
        changes: dict[Key, Json | None] = {
            key: None for key in self._keys.get(member, ()) if key.kind == kind
        }
        changes |= {Key.of(obj): trimmed(obj) for obj in objects}
        self._apply(changes)
        self._current.setdefault(member, set()).add(kind)
        if self.is_live(member):
            self._restart(self._feeds, member)

    def change(self, obj: Json, *, deleted: bool) -> None:
        key = Key.of(obj)
        others = self._apply({key: None if deleted else trimmed(obj)})
        if self.is_live(key.member):
            step = self._step(key.member, [key, *others])
            for feed in self._feeds:
                feed.steps.append(step)
                feed.news.set()
            self._restart([feed for feed in self._feeds if len(feed.steps) > MAX_BACKLOG], key.member)

    def lose(self, kind: str, member: str = "") -> None:
        self._current.get(member, set()).discard(kind)

    def leave(self, member: str) -> None:
        if self._current.pop(member, None) is not None:
            self._apply(dict.fromkeys(self._keys.get(member, ())))
            self._keys.pop(member, None)
            self._restart(self._feeds, member)

    def _apply(self, changes: dict[Key, Json | None]) -> set[Key]:
        for key, obj in changes.items():
            keys = self._keys.setdefault(key.member, set())
            if obj is None:
                self.objects.pop(key, None)
                keys.discard(key)
            else:
                self.objects[key] = obj
                keys.add(key)
        return self.router.apply(changes)

    def _step(self, member: str, keys: Iterable[Key]) -> Step:
        route, objects = self.router.route, self.objects
        return Step(member, {key: (route(key), objects[key]) if key in objects else None for key in keys})

    def _restart(self, feeds: list[Feed], member: str) -> None:
        if feeds:
            step = self._step(member, self._keys.get(member, ()))._replace(whole=True)
            for feed in feeds:
                feed.steps = [*(each for each in feed.steps if each.member != member), step]
                feed.news.set()
