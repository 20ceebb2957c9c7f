"""Does the entry-generator's work without a cluster, between the steps of an engine."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Set

from kubedns.files.results import Problem
from kubedns_common.api.generated import is_generated
from kubedns_common.api.keys import ENTRY, LISTENER_SET, ROUTE_KINDS, ZONE, Json, Key, Objects
from kubedns_common.compile.engine import Changes
from kubedns_common.compile.generate.entries import Plan, is_as_wanted
from kubedns_common.compile.generate.generator import KINDS, Generator, is_input
from kubedns_common.compile.generate.hosts import UNKNOWN_ZONE, named_zones
from kubedns_common.compile.view import EngineView


def as_if_accepted(obj: Json) -> Json:
    """No controller writes to a file, so a route or a ListenerSet without a status counts as accepted."""
    if obj.get("status"):
        return obj
    accepted = {"conditions": [{"type": "Accepted", "status": "True"}]}
    if obj["kind"] == LISTENER_SET:
        return obj | {"status": accepted}
    if obj["kind"] in ROUTE_KINDS:
        refs = (obj.get("spec") or {}).get("parentRefs") or ()
        return obj | {"status": {"parents": [{"parentRef": ref} | accepted for ref in refs]}}
    return obj


class Generation:
    """Stands where the API server would, so it shows the generator the engine's verdicts as statuses."""

    def __init__(self, view: EngineView, *, has_every_zone: bool = True) -> None:
        self._view = view
        self._has_every_zone = has_every_zone
        self._generator = Generator()
        self._with_status: dict[Key, Json] = {}  # Zones, and the entries that may want PTRs.
        self._written: set[Key] = set()  # Entries that look generated, but that a file has.
        self._plans: dict[Key, Plan] = {}
        self._due: dict[Key, float] = {}
        self._untaken: Objects = {}

    def has_news(self) -> bool:
        """Whether `take_entries` has anything, or `run` has something to do even without a change."""
        return bool(self._untaken) or any(due <= time.time() for due in self._due.values())

    def take_entries(self) -> Objects:
        """Return the entries that were written since the last call, with None for those that were deleted."""
        entries, self._untaken = self._untaken, {}
        return entries

    def start_from(self, objects: Mapping[Key, Json | None]) -> None:
        """Take a cluster's objects, which the engine has. Their generated entries count as right."""
        for key, obj in objects.items():
            if obj and key.kind == ENTRY and is_generated(obj):
                self._generator.put_generated(key, obj)
        for source in self._show(objects, ()):
            self._plans[source] = self._generator.plan(source, time.time())

    def run(
        self, objects: Mapping[Key, Json | None], changes: Changes, apply: Callable[[Objects], Changes]
    ) -> None:
        """Follow a step of the engine with those that bring its generated entries, and add to `changes`."""
        stale = self._show(objects, changes.objects)
        stale.update(source for source, due in self._due.items() if due <= time.time())
        while stale:
            changes.objects |= stale
            step = self._entries_of(stale)
            if not step:
                break
            self._untaken |= step
            more = apply(step)
            changes.add(more)
            stale = self._show({}, more.objects)
            for key, entry in step.items():
                stale |= self._generator.put_generated(key, entry)
        slots = self._generator.existing.slots
        changes.objects.update([slots[key].source for key in slots.keys() & changes.objects])

    def sources(self) -> Set[Key]:
        return self._plans.keys()

    def source_of(self, key: Key) -> Key | None:
        """Return the object that an entry was generated for."""
        slot = self._generator.existing.slots.get(key)
        return slot.source if slot else None

    def problems(self, source: Key, origin: str, *, is_whole: bool = True) -> Iterator[Problem]:
        """Yield what the Events of the object would say. Unless `is_whole`, we may lack its zones."""
        plan, obj = self._plans.get(source), self._generator.source(source)
        if plan is None or obj is None:
            return
        is_sure = is_whole or all(zone in self._generator.roots for zone in named_zones(source, obj))
        for note in plan.notes:
            is_fault = note.is_fault and (is_sure or note.reason != UNKNOWN_ZONE)
            yield Problem(origin, f"{source}: {note.message}", is_fault)
        for parent in plan.missing_parents:
            message = (
                f"spec.parentRefs: {parent} is not among the objects that were read, so it gives no host"
            )
            yield Problem(origin, f"{source}: {message}", fault=False)
        for key, entry in plan.wanted.items():
            if verdict := self._view.verdict(key):
                start = f"{source}: {entry['spec']['dnsNames'][0]}"
                if verdict.fault:
                    yield Problem(origin, f"{start}: {verdict.fault.message} ({verdict.fault.reason})")
                elif not plan.due:  # A note has told of the records that are kept.
                    yield from (Problem(origin, f"{start}: {line}", fault=False) for line in verdict.warnings)

    def waiting(self, source: Key) -> list[str]:
        """Return why names of the object have no entry yet."""
        return self._plans[source].waiting if source in self._plans else []

    def _show(self, objects: Mapping[Key, Json | None], judged: Iterable[Key]) -> set[Key]:
        """Give the generator these objects, and those with a new verdict. Return the stale sources."""
        shown: Objects = {}
        for key, obj in objects.items():
            if key.kind not in (ZONE, ENTRY):
                if key.kind in KINDS:
                    shown[key] = obj
            elif obj and is_input(obj):
                self._with_status[key] = obj
            elif self._with_status.pop(key, None):
                shown[key] = None
            if key.kind == ENTRY and obj and is_generated(obj) and not self.source_of(key):
                self._written.add(key)
            elif self._written:
                self._written.discard(key)
        for keys in (objects, judged):
            for key in filter(self._with_status.__contains__, keys):
                shown[key] = self._with_status[key] | {"status": self._status(key)}
        return self._generator.apply(shown)

    def _status(self, key: Key) -> Json:
        verdict = self._view.verdict(key)
        if verdict is None or verdict.root is None:
            return {"state": "Invalid"}
        return {
            "acceptedSpec": verdict.accepted_spec,
            "effectiveDomainNames": list(verdict.names),
            "conflicts": list(verdict.conflicts),
        }

    def _entries_of(self, sources: Iterable[Key]) -> Objects:
        """Plan for the sources, and return the entries that differ."""
        step: Objects = {}
        for source in sources:
            plan = self._plans[source] = self._generator.plan(source, time.time())
            self._due.pop(source, None)
            if plan.due is not None:
                self._due[source] = plan.due
            for key, slot in plan.unwanted.items():
                if self._has_every_zone or slot.zone in self._generator.roots:
                    step[key] = None
            for key, wanted in plan.wanted.items():
                if key not in self._written and (entry := self._stored(source, key, wanted)):
                    step[key] = entry
            if self._generator.source(source) is None:
                del self._plans[source]
        return step

    def _stored(self, source: Key, key: Key, wanted: Json) -> Json | None:
        """Return the entry as the API server would have it, or None if it has that already."""
        old = self._generator.existing.entries.get(key)
        if old is None:
            # It is younger than all that is written, and ranks by its source among its like.
            of_source = (self._generator.source(source) or wanted)["metadata"].get("creationTimestamp", "")
            return wanted | {"metadata": wanted["metadata"] | {"creationTimestamp": f"9999-{of_source}"}}
        if is_as_wanted(old, wanted):
            return None
        return old | {"metadata": old["metadata"] | wanted["metadata"], "spec": wanted["spec"]}
