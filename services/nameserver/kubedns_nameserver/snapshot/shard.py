"""The compiled state of a shard, and the status of its objects."""

import asyncio
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from kubedns_common.answer.table import Content
from kubedns_common.api.keys import Json, Key
from kubedns_common.bus.reports import EXPIRY
from kubedns_common.bus.view import ObjectView
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.status import is_current, render
from kubedns_common.compile.verdicts import Verdict
from kubedns_common.kube.status import StatusWriter, now
from kubedns_common.service.queue import WorkQueue
from kubedns_common.service.tasks import race
from kubedns_nameserver.snapshot.replicas import Replicas
from kubedns_nameserver.snapshot.roots import Root

PATIENCE = 1.0  # most changes are served sooner, and then need no `Pending` written first


class _Compiled(NamedTuple):
    contents: dict[Key, tuple[Content, int] | None]  # with the serial's floor
    verdicts: dict[Key, Verdict | None]


@dataclass(frozen=True, slots=True)
class _Judged:
    verdict: Verdict
    at: float


class ShardState:
    """Lives for one term as leader."""

    def __init__(self, engine: Engine, status: StatusWriter) -> None:
        self.roots: dict[Key, Root] = {}
        self.replicas = Replicas()
        self.status = status
        self.compiled = asyncio.Event()
        self.on_change: Callable[[Key], None] = lambda root: None
        self._engine = engine
        self._judged: dict[Key, _Judged] = {}
        self._queue = WorkQueue[Key]("status", self._write_status, workers=8)

    async def run(self, view: ObjectView) -> None:
        await race(self._compile_changes(view), self._queue.run())

    async def _compile_changes(self, view: ObjectView) -> None:
        step = 0
        while True:
            objects = await view.changes()
            # On a thread, so that a large zone cannot keep the Lease from being renewed.
            compiled = await asyncio.to_thread(self._compile, objects)
            step += 1
            self._take(objects, compiled, step)
            self.compiled.set()

    def _compile(self, objects: dict[Key, Json | None]) -> _Compiled:
        engine = self._engine
        changes = engine.apply(objects)
        contents: dict[Key, tuple[Content, int] | None] = dict.fromkeys(changes.roots)
        for root in changes.roots & engine.trees.keys():
            tree = engine.trees[root]
            contents[root] = tree.table.content(tree.domains), engine.places[root].config.spec.serial or 0
        return _Compiled(contents, {key: engine.verdict(key) for key in changes.objects})

    def _take(self, objects: dict[Key, Json | None], compiled: _Compiled, step: int) -> None:
        touched = set(compiled.contents)
        for key, found in compiled.contents.items():
            if found is None:
                self.roots.pop(key, None)
            else:
                root = self.roots.setdefault(key, Root(found[0]))
                (root.content, root.floor), root.step = found, step
        for key, verdict in compiled.verdicts.items():
            old = self._judged.pop(key, None)
            if old and old.verdict.root in self.roots:
                self.roots[old.verdict.root].forget(key)
            if verdict:
                self._judged[key] = _Judged(verdict, time.monotonic())
            if verdict and verdict.root:
                self.roots[verdict.root].changed(key, step)
                touched.add(verdict.root)
            if verdict and verdict.root == key:
                self.roots[key].accepted_spec = verdict.accepted_spec or {}
        for key, obj in objects.items():
            self.status.observe(key, obj)
        for key in touched | (objects.keys() & self.roots.keys()):
            self.on_change(key)
        for key in (*objects, *compiled.verdicts):
            self._queue.add(key)

    def check_served(self, zones: Iterable[Key] | None) -> None:
        """Compare these root zones, or all, with what the replicas report."""
        for key in self.roots if zones is None else zones:
            if root := self.roots.get(key):
                holdings = self.replicas.holdings(key)
                for member in root.observe(holdings):
                    self._queue.add(member)

    def awaits_new_root(self, zone: Key) -> bool:
        """Whether a former root zone is nested now, in a root whose servers do not have it yet."""
        root = self._judged[zone].verdict.root if zone in self._judged else None
        return bool(root and self.replicas.holdings(root) and not self.roots[root].is_served(zone))

    async def _write_status(self, key: Key) -> None:
        if key in self._judged:
            await self.status.write(key, lambda obj: self._status(key, obj))

    def _status(self, key: Key, obj: Json) -> Json:
        judged = self._judged.get(key)
        if judged is None:
            return {}
        verdict = judged.verdict
        when_served = render(obj, verdict, served=True, now=now())
        if verdict.root is None or self.roots[verdict.root].is_served(key):
            return when_served
        # A status that is already right stays while a new leader has yet to hear from the replicas.
        left = judged.at + (EXPIRY if is_current(obj, when_served) else PATIENCE) - time.monotonic()
        if left > 0:
            self._queue.add(key, left)
            return {}
        return render(obj, verdict, served=False, now=now())
