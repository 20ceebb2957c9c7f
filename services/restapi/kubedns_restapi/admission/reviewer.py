"""Deciding one review."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from kubedns_common.api.admission import REVIEWED_KINDS
from kubedns_common.api.keys import TRUSTED, ZONE, Json, Key, Shard
from kubedns_common.api.objects import is_deleting
from kubedns_common.compile.trial import Trial, lines_of, named_zone
from kubedns_common.compile.trimming import trimmed
from kubedns_restapi.admission.messages import Decision, Request
from kubedns_restapi.admission.names import ExpectedNames
from kubedns_restapi.admission.zones import ZoneDirectory
from kubedns_restapi.lookup import RestLookup

THREADS = 4
LOCK_SECONDS = 0.05

SKIPPED = Decision("skipped")
_MAY_FOLLOW = "objects that come later in this apply are not counted, and may put that right"


@dataclass(frozen=True)
class _Write:
    """All that a thread needs for a review, so that only the event loop reads the directory."""

    key: Key
    obj: Json
    zones: dict[Key, Json]  # Those above the object in rising order, or those that might select it.
    dry_run_user: str
    may_refuse: bool
    is_first: bool  # The object is new, and needs a zone of its namespace, which has none.

    @property
    def named_root(self) -> Key | None:
        """The root zone that the object's references lead to, even if a zone on the way is invalid."""
        if named_zone(self.key, self.obj) is None:
            return self.key if self.key.kind == ZONE else None
        top = next(reversed(self.zones), None)
        if top is None or named_zone(top, self.zones[top]):
            return None
        return top

    def shard_of(self, root: Key | None) -> Shard:
        """Return the root zone's shard, or the default one if there is no zone or no valid shard."""
        if root is None:
            return Shard()
        zone = self.obj if root == self.key else self.zones[root]
        shard = Shard.of(zone.get("spec") or {})
        return shard if shard.is_valid() else Shard()


class Reviewer:
    """Says of a write what the object's status will say, if the object belongs to our shard.

    It refuses only a new spec that is invalid whatever other objects exist, and only with `deny`.
    """

    def __init__(
        self, zones: ZoneDirectory, rest: RestLookup, zone_class: str, runtime: str | None, *, deny: bool
    ) -> None:
        """Without a `runtime`, it reviews for all runtimes of the class."""
        self._zones = zones
        self._names = ExpectedNames()
        self._rest = rest
        self._zone_class = zone_class
        self._runtime = runtime
        self._deny = deny
        # The loop's own threads may all be taken by lookups that wait for a compile.
        self._threads = ThreadPoolExecutor(THREADS, "review")
        # A namespace gets one thread at a time, so that its large objects leave the others theirs.
        self._namespace_locks = WeakValueDictionary[str, asyncio.Lock]()
        # The next trial reuses the engine of the last one. A thread takes it out, so that no other can.
        self._ended = deque[Trial](maxlen=1)

    async def review(self, request: Request) -> Decision:
        written = request.new
        if written is None or written.get("kind") not in REVIEWED_KINDS:
            return SKIPPED
        if request.sub_resource or is_deleting(written):
            return SKIPPED

        write = self._with_zones(request, written)
        if write.named_root is None and not self._zones.is_current:
            return SKIPPED  # The zone may exist, and belong to another shard.
        async with self._namespace_locks.setdefault(write.key.namespace, asyncio.Lock()):
            decision = await asyncio.get_running_loop().run_in_executor(self._threads, self._decide, write)
        if write.key.kind == ZONE and not decision.refusal:
            self._zones.expect(write.key, write.obj, request.dry_run_user)
        return decision

    def _with_zones(self, request: Request, written: Json) -> _Write:
        key, obj, user = Key.of(written), trimmed(written), request.dry_run_user
        if key.kind == ZONE and self._may_be_trusted(key):
            obj[TRUSTED] = True
        if key.kind == ZONE or named_zone(key, obj):
            zones = self._zones.above(key, obj, user)
        else:
            zones = self._zones.selecting(key.namespace, user)
        needs_own_zone = (named_zone(key, obj) or key).tenant == key.tenant
        is_first = request.old is None and needs_own_zone and not self._zones.has_any_in(key.namespace, user)
        return _Write(
            key, obj, zones, user, may_refuse=self._deny and not request.keeps_spec, is_first=is_first
        )

    def _decide(self, write: _Write) -> Decision:
        try:
            ended = self._ended.pop()
        except IndexError:
            ended = None
        trial = Trial(write.key, write.obj, write.zones, after=ended)
        decision = self._decision_of(trial, write)
        self._ended.append(trial)
        return decision

    def _decision_of(self, trial: Trial, write: _Write) -> Decision:
        key = write.key
        root = trial.root or write.named_root
        if not self._is_ours(write.shard_of(root)):
            return SKIPPED
        fault = trial.spec_fault()
        if fault and write.may_refuse:
            return Decision("denied", refusal=f"{key.kind} {key.name}: {fault.message}")
        if root is None and write.is_first:
            # Helm and kustomize send entries before zones, so a namespace's first entries come without one.
            return _warned(key, lines_of(fault))

        from_others = self._among_others(trial, write.dry_run_user)
        lines = trial.alone() + from_others
        if from_others or named_zone(key, write.obj) not in (None, key, *write.zones):
            lines.append(_MAY_FOLLOW)
        return _warned(key, lines)

    def _may_be_trusted(self, zone: Key) -> bool:
        """Only the watcher knows the trusted namespaces, so a new zone gets the benefit of the doubt."""
        stored = self._zones.stored(zone)
        return stored is None or bool(stored.get(TRUSTED))

    def _is_ours(self, shard: Shard) -> bool:
        return shard.zone_class == self._zone_class and self._runtime in (None, shard.runtime)

    def _among_others(self, trial: Trial, dry_run_user: str) -> list[str]:
        """Return the warnings that depend on other objects. A busy engine leaves them to the status."""
        if trial.root is None:
            return []
        self._names.add(trial.root, dry_run_user, (claim.name for claim in trial.claims()))
        is_expected = partial(self._names.has, trial.root, dry_run_user)
        if not self._rest.lock.acquire(timeout=LOCK_SECONDS):
            return []
        try:
            return trial.among_others(self._rest.index.view, self._rest.index.objects, is_expected)
        finally:
            self._rest.lock.release()


def _warned(key: Key, lines: list[str]) -> Decision:
    """Each warning names the object, since kubectl does not, and prints equal warnings only once."""
    warnings = [f"{key.kind} {key.name}: {line}" for line in dict.fromkeys(lines)]
    return Decision("warned" if warnings else "passed", warnings)
