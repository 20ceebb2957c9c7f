"""The one compiler: object changes in, changed zones and verdicts out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from kubedns_common.answer.lookup import Reason, lookup
from kubedns_common.answer.names import Name, to_text
from kubedns_common.answer.nodes import NS
from kubedns_common.api import limits
from kubedns_common.api.keys import ZONE, Json, Key
from kubedns_common.compile.claims import Claim
from kubedns_common.compile.domains import Domains, Pools
from kubedns_common.compile.entries import INVALID, EntryConfig, expand
from kubedns_common.compile.entry_state import Entry
from kubedns_common.compile.nesting import Place
from kubedns_common.compile.placement import Placement
from kubedns_common.compile.references import References, unserved_entry
from kubedns_common.compile.tree import CONFLICT, HIDDEN, Loss, Tree
from kubedns_common.compile.verdicts import MAX_LISTED, MORE, Fault, InvalidError, Verdict, fault_of, joined
from kubedns_common.compile.warnings import entry_warnings, zone_warnings

_MAX_CONFLICT_BYTES = 64 * 1024


@dataclass(slots=True)
class Changes:
    roots: set[Key] = field(default_factory=set)  # root zones that appeared, changed or went
    objects: set[Key] = field(default_factory=set)  # objects with new records or a new verdict, or gone


class Engine:
    def __init__(self, pools: Pools = Pools.PER_SHARD, *, follower: bool = False) -> None:
        """A `follower` takes who holds what from the status that another engine writes, so both agree."""
        self.trees: dict[Key, Tree] = {}
        self.entries: dict[Key, Entry] = {}
        self._follower = follower
        self._domains = Domains(pools, self._delegates)
        self._placement = Placement(self._domains, remember=not follower)
        self.places = self._placement.places
        self.references = References()
        self._used: Counter[tuple[str, str]] = Counter()
        self._no_room: dict[tuple[str, str], set[Key]] = {}
        self._stale: set[Key] = set()
        self._unsettled: set[Key] = set()

    def apply(self, objects: Mapping[Key, Json | None]) -> Changes:
        """Take trimmed objects, with None for those that are gone, as one step."""
        changes = Changes()
        for key, obj in objects.items():
            if key.kind == ZONE:
                self._placement.put(key, obj)
            else:
                self._put_entry(key, obj)
        while True:
            for key, old in self._placement.update().items():
                self._move_zone(key, old, changes)
            self._compile_entries(changes)
            self._settle(changes)
            # A delegation that was just compiled may admit another namespace's zone.
            if not self._placement.retry_blocked():
                return changes

    def verdict(self, key: Key) -> Verdict | None:
        """None for an object that the engine does not have."""
        if key.kind == ZONE:
            return self._zone_verdict(key)
        entry = self.entries.get(key)
        if entry is None:
            return None
        if entry.root is None or not isinstance(entry.config, EntryConfig):
            return Verdict(invalid=entry.fault)
        losses = self.trees[entry.root].losses.get(key, {})
        apexes = self.places[self.references.zone_of(key)].apexes
        return Verdict(
            entry.root,
            warnings=tuple(islice(entry_warnings(entry.obj["spec"], entry.config, apexes), MAX_LISTED)),
            obstacle=_obstacle("dnsNames", losses),
            names=entry.config.effective_names(apexes),
            conflicts=_conflicts(losses),
        )

    def root_of(self, key: Key) -> Key | None:
        """The root of a zone that is served, or of any entry in it."""
        place = self.places.get(self.references.zone_of(key) if key in self.entries else key)
        return place.root if place else None

    def _zone_verdict(self, key: Key) -> Verdict | None:
        zone, place = self._placement.zones.get(key), self.places.get(key)
        if zone is None:
            return None
        warnings = zone_warnings(place, self.places.get(key.zone(place.config.parent))) if place else ()
        return Verdict(
            place.root if place else None,
            warnings=tuple(islice(warnings, MAX_LISTED)),
            invalid=self._placement.faults.get(key),
            obstacle=_obstacle("domainNames", self.trees[place.root].losses.get(key, {})) if place else None,
            accepted_spec=zone.accepted.written if zone.accepted else None,
        )

    def _put_entry(self, key: Key, obj: Json | None) -> None:
        old = self.entries.get(key)
        if obj is not None and old and old.is_same(obj):
            old.obj = obj
            if self._follower and old.root:
                self.trees[old.root].touch_contested(key)
                self._unsettled.add(old.root)
            return
        if old:
            self._withdraw(self.entries.pop(key))
        if obj is not None:
            self.entries[key] = Entry(key, obj)
        self.references.put(key, obj)
        self._stale.add(key)

    def _move_zone(self, key: Key, old: Place | None, changes: Changes) -> None:
        new = self.places.get(key)
        changes.objects.add(key)
        if old and not (new and new.root == old.root):
            self._tree(old.root).put(key)
        if new:
            zone = self._placement.zones[key]
            claims = {
                apex: Claim(zone, apex, new.config.apex_records(apex, new.name_servers))
                for apex in new.apexes
            }
            self._tree(new.root).put(key, claims.items())
        if key in self.trees:
            self._tree(key).set_domains(new.apexes if new and new.root == key else ())
            changes.roots.add(key)
        if not (old and new) or (old.root, old.apexes, old.config.ttl) != (
            new.root,
            new.apexes,
            new.config.ttl,
        ):
            self._stale.update(self.references.in_zone(key))

    def _compile_entries(self, changes: Changes) -> None:
        stale, self._stale = self._stale, set()
        changes.objects |= stale
        entries = [self.entries[key] for key in stale if key in self.entries]
        for entry in entries:
            self._withdraw(entry)
        for namespace in {key[:2] for key in stale}:
            entries += (self.entries[key] for key in self._no_room.pop(namespace, ()))
        # Those that were served before get the namespace's room first.
        for entry in sorted(entries, key=lambda entry: (not entry.was_served(), entry.age)):
            before = entry.fault
            try:
                self._compile(entry)
            except Exception as error:
                entry.fault = fault_of(error, INVALID)
            if entry.fault != before:
                changes.objects.add(entry.key)

    def _compile(self, entry: Entry) -> None:
        zone = self.references.zone_of(entry.key)
        place = self.places.get(zone)
        if place is None:
            entry.fault = unserved_entry(entry.config, zone, exists=zone in self._placement.zones)
            return
        if isinstance(entry.config, Fault):
            entry.fault = entry.config
            return
        namespace = entry.key[:2]
        if not entry.size or self._used[namespace] + entry.size <= limits.MAX_BYTES_PER_NAMESPACE:
            owned, entry.size = expand(entry.config, place.apexes, place.config.ttl)
        if self._used[namespace] + entry.size > limits.MAX_BYTES_PER_NAMESPACE:
            self._no_room.setdefault(namespace, set()).add(entry.key)
            raise InvalidError(
                INVALID,
                f"spec: the namespace's records would exceed {limits.MAX_BYTES_PER_NAMESPACE} bytes; "
                "remove other entries",
            )
        self._used[namespace] += entry.size
        entry.root, entry.fault, entry.served_before = place.root, None, True
        claims = ((name, Claim(entry, apex, rrsets)) for name, apex, rrsets in owned)
        self._tree(place.root).put(entry.key, claims)

    def _withdraw(self, entry: Entry) -> None:
        namespace = entry.key[:2]
        self._no_room.get(namespace, set()).discard(entry.key)
        if entry.root:
            self._tree(entry.root).put(entry.key)
            self._used[namespace] -= entry.size
            if not self._used[namespace]:
                del self._used[namespace]
        entry.root, entry.size = None, 0

    def _settle(self, changes: Changes) -> None:
        for root, domain in self._domains.take_changes():
            self._tree(root).touch_below(domain)
        unsettled, self._unsettled = self._unsettled, set()
        for root in unsettled:
            changed, affected = self.trees[root].settle()
            changes.objects |= affected
            if changed:
                changes.roots.add(root)
            if not self.trees[root].domains:
                del self.trees[root]

    def _tree(self, root: Key) -> Tree:
        """A root's tree, for a change."""
        self._unsettled.add(root)
        if root not in self.trees:
            self.trees[root] = Tree(
                remember=not self._follower,
                standing=lambda key, name: self.entries[key].standing(name),
                foreign=partial(self._domains.is_foreign, root),
            )
        return self.trees[root]

    def _delegates(self, root: Key, domain: Name, name: Name) -> bool:
        tree = self.trees.get(root)
        return (
            tree is not None
            and domain in tree.domains
            and lookup(tree.table.get, domain, name, NS).reason is Reason.DELEGATED
        )


def _obstacle(field_name: str, losses: Mapping[Name, Loss]) -> Fault | None:
    if not losses:
        return None
    reason = CONFLICT if any(loss.reason == CONFLICT for loss in losses.values()) else HIDDEN
    lines = [f"spec.{field_name}: {to_text(name)} {loss.why}" for name, loss in sorted(losses.items())]
    return Fault(reason, joined(lines))


def _conflicts(losses: Mapping[Name, Loss]) -> tuple[str, ...]:
    lost = {to_text(name) for name, loss in losses.items() if loss.reason == CONFLICT}
    names: list[str] = []
    size = 0
    for text in sorted(lost):
        size += len(text) + 2
        if size > _MAX_CONFLICT_BYTES:
            return (*names, MORE)
        names.append(text)
    return tuple(names)
