"""The watcher's copy of a cluster or fleet, routed, and its changes in the order in which they happened."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from kubedns_common.api import zone_changes, zone_maps
from kubedns_common.api.keys import (
    AWAITS,
    CONFIG_MAP,
    CONNECTOR,
    DNS_ZONE_KINDS,
    PLURALS,
    STATUS_ELSEWHERE,
    UNLISTED,
    ZONE_CHANGE,
    Json,
    Key,
)
from kubedns_common.compile.generate.latest import LatestSpecs
from kubedns_common.compile.routing import Route, Router
from kubedns_common.compile.trimming import trimmed, with_trust
from kubedns_common.kube.client import Kube
from kubedns_common.kube.follow import follow
from kubedns_common.service.keyed_tasks import KeyedTasks
from kubedns_common.service.tasks import Pace, race, wait
from kubedns_watcher.lookups import FIRST_ANSWERS, Lookups, Settings

MAX_BACKLOG = 50_000
_CATCH_UP_PAUSE = 0.03

# Of these kinds only some objects are watched. A zone's journal stays out of NATS this way.
_SELECTORS = {CONFIG_MAP: zone_maps.SELECTOR, ZONE_CHANGE: zone_changes.HELD_SELECTOR}


class Step(NamedTuple):
    """Changes in one member that consumers must see together."""

    member: str
    objects: dict[Key, list[tuple[Route, Json]]]  # each with everywhere that it goes: nowhere if it is gone
    whole: bool = False  # it lists every object of the member


class Feed:
    """The steps that one consumer has yet to take, in their order."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.news = asyncio.Event()
        self._pace = Pace()

    def add(self, step: Step) -> None:
        self.steps.append(step)
        self._pace.note(next(iter(step.objects)).tenant)
        self.news.set()

    async def take(self, limit: float) -> list[Step]:
        await self._pace.gather()
        await wait(self.news, limit)
        steps, self.steps = self.steps, []
        self._pace.end_batch()
        return steps


@dataclass(slots=True)
class _Member:
    keys: set[Key] = field(default_factory=set)
    # These kinds were listed. Ours count only while their watch holds.
    current: set[str] = field(default_factory=set)
    refused: set[str] = field(default_factory=set)  # kinds of other projects that cannot be listed
    watching: set[str] = field(default_factory=set)  # kinds whose watch holds
    live: bool = False
    resolving_until: float | None = None  # set when its first lists are in


class Cluster:
    """Has every watched object with its routes, and hands each change to its feeds as a step.

    It passes nothing on for a member until every kind that is needed there has been listed or refused.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        also: Iterable[str] = (),
        state_namespace: str = "",
        *,
        hosts: bool = False,
    ) -> None:
        """Other kinds are watched while a zone needs them, and those of `also` from the start.

        Those of `sources.hosts` are watched only with `hosts`, since no compiler reads them. The entries of
        routes are then passed on with the specs that the entry-generator is about to give them.
        """
        self._has_hosts = hosts
        self.objects: dict[Key, Json] = {}
        # Only the watcher of a cluster that is served has a state namespace, and a health-checker to feed.
        self.router = Router(state_namespace, for_checker=bool(state_namespace))
        self._latest = LatestSpecs()
        self._is_behind = asyncio.Event()
        self._state_namespace = state_namespace
        self._also = frozenset(also)
        self._watched = {*PLURALS, *also}
        self._trusted = settings.trusted_namespaces if settings else ()
        self._watches: KeyedTasks[str] | None = None
        self._lookups = Lookups(settings or Settings(), lambda key: self._pass_on(key.member, [key]))
        self._members: dict[str, _Member] = {}
        self._feeds: list[Feed] = []

    async def watch(self, kube: Kube, namespace: str = "") -> None:
        async def watch(kind: str) -> None:
            where = self._state_namespace if kind == ZONE_CHANGE else namespace
            query = {"labelSelector": _SELECTORS[kind]} if kind in _SELECTORS else {}
            await follow(
                kube, kind, self, where, query, None if kind in PLURALS else partial(self._refuse, kind)
            )

        self._watches = KeyedTasks(watch)
        self._watches.set(self._watched)
        await race(self._watches.run(), self._lookups.run(), self._catch_up())

    async def _catch_up(self) -> None:
        """Plan the routes that were put off, with pauses in which other namespaces' changes pass."""
        while True:
            await self._is_behind.wait()
            self._is_behind.clear()
            while behind := self._latest.behind:
                for tenant in behind:
                    await asyncio.sleep(_CATCH_UP_PAUSE)
                    member, _ = tenant
                    if self.is_live(member):
                        self._pass_on(member, self._latest.catch_up(tenant, time.time()))

    def relist(self) -> None:
        """Pass nothing on until every kind is listed anew."""
        if self._watches:
            for state in self._members.values():
                state.current.clear()
                state.live = False
            self._watches.set(())
            self._watches.set(self._watched)

    def is_live(self, member: str) -> bool:
        return member in self._members and self._members[member].live

    def is_complete(self, key: Key) -> bool:
        """Whether it means something that this object is absent."""
        return self.is_live(key.member) and key.kind not in self._members[key.member].refused

    @contextmanager
    def feed(self) -> Iterator[Feed]:
        """Starts each member with a whole step, as soon as there is one."""
        feed = Feed()
        self._feeds.append(feed)
        for member in filter(self.is_live, self._members):
            self._restart([feed], member)
        try:
            yield feed
        finally:
            self._feeds.remove(feed)

    def replace(self, kind: str, objects: list[Json], member: str = "") -> None:
        state = self._members.setdefault(member, _Member())
        changes: dict[Key, Json | None] = {key: None for key in state.keys if key.kind == kind}
        changes |= {Key.of(obj): with_trust(trimmed(obj), self._trusted) for obj in objects}
        keys = self._apply(member, {key: obj for key, obj in changes.items() if obj != self.objects.get(key)})
        state.current.add(kind)
        keys += self._set_watching(kind, member, holds=True)
        if kind in state.refused or kind in PLURALS:
            state.refused.discard(kind)
            state.live = False  # so it starts anew
        self._pass_on(member, keys)

    def change(self, obj: Json, *, deleted: bool) -> None:
        key = Key.of(obj)
        keys = self._apply(key.member, {key: None if deleted else with_trust(trimmed(obj), self._trusted)})
        # Its former version stays until its new host names are resolved.
        self._pass_on(key.member, [each for each in keys if each != key or not self._lookups.is_untried(key)])

    def lose(self, kind: str, member: str = "") -> None:
        """While one of our kinds lags, nothing is passed on: a zone without its entries would deny them."""
        if kind in PLURALS and (state := self._members.get(member)):
            state.current.discard(kind)
            state.live = False
        if zones := self._set_watching(kind, member, holds=False):
            self._pass_on(member, zones)

    def resume(self, kind: str, member: str = "") -> None:
        if state := self._members.get(member):
            state.current.add(kind)
            self._pass_on(member, self._set_watching(kind, member, holds=True))

    def _set_watching(self, kind: str, member: str, *, holds: bool) -> list[Key]:
        """Return the zones that must tell the entry-generator of it."""
        state = self._members.get(member)
        if state is None or holds == (kind in state.watching):
            return []
        state.watching ^= {kind}
        return list(self.router.hosts.zones_asking(member, kind))

    def _refuse(self, kind: str, member: str) -> None:
        state = self._members.setdefault(member, _Member())
        if kind not in state.refused:
            state.refused.add(kind)
            state.live = False
            self._pass_on(member, ())

    def leave(self, member: str) -> None:
        if member in self._members:
            self._apply(member, dict.fromkeys(self._members[member].keys))
            self._latest.update(member, time.time())
            self._restart(self._feeds, member)
            del self._members[member]

    def _apply(self, member: str, changes: dict[Key, Json | None]) -> list[Key]:
        """Return these objects, and the others that they move."""
        keys = self._members.setdefault(member, _Member()).keys
        for key, obj in changes.items():
            if obj is None:
                self.objects.pop(key, None)
                keys.discard(key)
            else:
                self.objects[key] = obj
                keys.add(key)
        if self._has_hosts:
            self._latest.put(changes)
        touched = [*changes, *(self.router.apply(changes) & keys)]
        for key in touched:
            if key.kind not in PLURALS:
                self._lookups.track(
                    key, self.objects[key] if key in keys and self.router.is_exposed(key) else None
                )
        return touched

    def _pass_on(self, member: str, keys: Iterable[Key]) -> None:
        """Give the feeds these objects as a step, or the whole member if it has just become live."""
        state = self._members.get(member)
        if state is None:
            return
        was_live = state.live
        state.live = self._has_all(member, state)
        if not state.live:
            return
        if not was_live:
            self._latest.note_gap(member)
        keys = [*keys, *self._latest.update(member, time.time())]
        if self._latest.behind:
            self._is_behind.set()
        if was_live:
            self._add_step(self._step(member, keys))
        else:
            self._restart(self._feeds, member)

    def _add_step(self, step: Step) -> None:
        """Add the step to every feed. One that is too far behind gets the whole member instead."""
        if step.objects:
            for feed in self._feeds:
                feed.add(step)
        self._restart([feed for feed in self._feeds if len(feed.steps) > MAX_BACKLOG], step.member)

    def _needs(self, member: str | None) -> set[str]:
        kinds = self.router.all_needs(member)
        return kinds | self.router.hosts.all_kinds(member) if self._has_hosts else kinds

    def _adjust_watches(self) -> None:
        # What a DNSZone leaves behind has finalizers to be taken off, so those kinds stay.
        wanted = self._needs(None).union(PLURALS, self._also, self._watched & DNS_ZONE_KINDS)
        if self._watches and wanted != self._watched:
            dropped, self._watched = self._watched - wanted, wanted
            self._watches.set(wanted)
            if not dropped:
                return
            for member, state in self._members.items():
                state.current -= dropped
                state.refused -= dropped
                state.watching -= dropped
                self._apply(member, {key: None for key in state.keys if key.kind in dropped})

    def _has_all(self, member: str, state: _Member) -> bool:
        self._adjust_watches()
        needed = self._needs(member) | self._also
        if not (state.current >= PLURALS.keys() and needed <= state.current | state.refused):
            return False
        # At the start, host names get a moment to resolve: servers may have their addresses already.
        if state.resolving_until is None:
            state.resolving_until = time.monotonic() + FIRST_ANSWERS / 2
        if time.monotonic() > state.resolving_until or all(
            key.member != member for key in self._lookups.untried()
        ):
            state.resolving_until = 0
        return not state.resolving_until

    def _step(self, member: str, keys: Iterable[Key]) -> Step:
        return Step(member, {key: self._routed(key) if key in self.objects else [] for key in keys})

    def _routed(self, key: Key) -> list[tuple[Route, Json]]:
        obj, refused = self._lookups.exposed(key, self.objects[key]), self._members[key.member].refused
        obj = self._latest.latest(key, obj)
        # A connector only says what is served, so a zone's content is whole without it.
        if refused and (lacking := sorted(self.router.needs(key) & refused - {CONNECTOR})):
            obj = obj | {
                AWAITS: f"no change is published while the watcher cannot list {' or '.join(lacking)}"
            }
        if self._has_hosts and (
            unlisted := self.router.hosts.kinds_of(key) - self._members[key.member].watching
        ):
            obj = obj | {UNLISTED: sorted(unlisted)}
        routes = self.router.routes(key)
        return [(route, obj | {STATUS_ELSEWHERE: True} if at else obj) for at, route in enumerate(routes)]

    def _restart(self, feeds: list[Feed], member: str) -> None:
        if feeds:
            step = self._step(member, self._members[member].keys)._replace(whole=True)
            for feed in feeds:
                feed.steps = [*(each for each in feed.steps if each.member != member), step]
                feed.news.set()
