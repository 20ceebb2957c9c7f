"""A consumer's view of its shard. It moves only from one complete state to the next."""

import asyncio
import logging
from collections.abc import Collection
from typing import NamedTuple

from nats.aio.msg import Msg

from kubedns_common.answer.pages import FormatError
from kubedns_common.api.keys import PLURALS, Json, Key, Shard
from kubedns_common.bus import events, subjects
from kubedns_common.bus.events import Header
from kubedns_common.bus.link import OBJECTS, Link, StaleError
from kubedns_common.bus.subjects import MARKER, ObjectSubject
from kubedns_common.bus.tail import Tail

Scope = tuple[str, Shard]  # a fleet member's part of a shard, which has one marker

log = logging.getLogger(__name__)


class _Held(NamedTuple):
    scope: Scope
    digest: str
    obj: Json


class _Replay:
    """The stream as one link has seen it."""

    def __init__(self, kinds: Collection[str]) -> None:
        self._kinds = kinds
        self.objects: dict[Key, dict[str, _Held]] = {}  # by subject, newest last: two only during a move
        self.markers: dict[Scope, Header] = {}
        self.unreadable: dict[str, Scope] = {}
        self.dirty: set[Key] = set()

    def take(self, message: Msg) -> None:
        where = ObjectSubject.parse(message.subject)
        if where is None:
            return
        key = where.key
        scope = key.member, where.shard
        is_marker = key[1:] == MARKER[1:]
        if not is_marker and not (where.root and key.kind in self._kinds):
            return
        try:
            header = Header.decode(message.headers)
            gone = header.action in (events.DELETED, events.MOVED)
            obj = None if gone or is_marker else events.decode_body(key, header, message.data)
        except FormatError as error:
            # Skipping it could deny a name that exists. The watcher overwrites what it did not write.
            log.warning("%s: %s; holding this shard as it is", message.subject, error)
            self.unreadable[message.subject] = scope
            return
        self.unreadable.pop(message.subject, None)
        if is_marker:
            if self.markers.get(scope, header).epoch != header.epoch:
                raise StaleError("the stream was purged")  # and with it, tombstones that we never saw
            self.markers[scope] = header
            return
        copies = self.objects.setdefault(key, {})
        copies.pop(message.subject, None)
        if obj is not None:
            copies[message.subject] = _Held(scope, header.digest, obj)
        if not copies:
            del self.objects[key]
        self.dirty.add(key)

    def complete(self) -> set[Scope]:
        marked = {scope for scope, marker in self.markers.items() if marker.action == events.COMPLETE}
        return marked - set(self.unreadable.values())


class ObjectView:
    def __init__(
        self, cluster: str, zone_class: str, runtime: str | None, kinds: Collection[str] = PLURALS
    ) -> None:
        """No `runtime`: all of them."""
        self._cluster = cluster
        self._kinds = kinds
        self._filter = subjects.objects_filter(cluster, zone_class, runtime)
        self._scopes: set[Scope] = {("", Shard(zone_class, runtime or ""))}
        self._held: dict[Key, _Held] = {}
        self._changes: dict[Key, Json | None] = {}
        self._whole = False
        self._news = asyncio.Event()

    async def changes(self) -> dict[Key, Json | None]:
        """Wait for what differs since the last call. The first result is everything, and may be empty."""
        await self._news.wait()
        self._news.clear()
        changes, self._changes = self._changes, {}
        return changes

    async def follow(self, link: Link) -> None:
        await link.await_stream(OBJECTS)
        tail = Tail(link, OBJECTS)
        await tail.open(self._filter)
        replay = _Replay(self._kinds)
        replay.dirty.update(self._held)
        while True:
            for count, message in enumerate(await tail.advance(), 1):
                replay.take(message)
                if count % 500 == 0:
                    await asyncio.sleep(0)
            self._scopes.update(replay.markers)
            for _, shard in self._scopes - replay.markers.keys():
                # A watcher of all shards cannot know one that has no objects.
                await link.client.publish(subjects.sync(self._cluster, shard))
            complete = replay.complete()
            if complete and (self._whole or complete == replay.markers.keys()):
                self._release(replay, complete)

    def _release(self, replay: _Replay, complete: set[Scope]) -> None:
        waiting = set()
        for key in replay.dirty:
            old, new = self._held.get(key), next(reversed(replay.objects.get(key, {}).values()), None)
            if any(held and held.scope not in complete for held in (old, new)):
                waiting.add(key)
            elif new:
                self._held[key] = new
                if not old or old.digest != new.digest:
                    self._changes[key] = new.obj
            elif old:
                del self._held[key]
                self._changes[key] = None
        replay.dirty = waiting
        if self._changes or not self._whole:
            self._whole = True
            self._news.set()
