"""Placing zones under their parents. The watcher and the compiler share this, so they agree on every root."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from kubedns_common.answer.names import MAX_NAME_BYTES, ROOT, Name, to_text
from kubedns_common.api import limits
from kubedns_common.api.keys import Key
from kubedns_common.compile.syntax import quoted
from kubedns_common.compile.verdicts import Fault
from kubedns_common.compile.zones import BAD_FORMAT, Zone, ZoneConfig, too_many_domains

INVALID_PARENT = "InvalidParent"
DOMAIN_CONFLICT = "DomainConflict"

WANTED, ACCEPTED = 0, 1  # a zone's two specs, in order of preference
Vetoes = dict[tuple[Key, int], Fault]


@dataclass(frozen=True, slots=True)
class Place:
    """Where a zone is served, and with which of its specs."""

    root: Key
    config: ZoneConfig
    choice: int
    apexes: tuple[Name, ...]  # the product of its domains and its parent's apexes, repeats included
    name_servers: tuple[Name, ...]
    depth: int


@dataclass(slots=True)
class Layout:
    places: dict[Key, Place] = field(default_factory=dict)
    faults: dict[Key, Fault] = field(default_factory=dict)  # of the wanted spec


class Zones:
    """All zones, grouped into families: those linked by a `parentRef`, in a wanted or an accepted spec."""

    def __init__(self) -> None:
        self.by_key: dict[Key, Zone] = {}
        self._children: dict[Key, set[Key]] = {}

    def put(self, key: Key, zone: Zone | None) -> set[Key]:
        """Set or remove a zone. Gives a member of each family that this may change."""
        touched = {key}
        if old := self.by_key.pop(key, None):
            for parent in map(key.zone, old.parents()):
                touched.add(parent)
                self._children[parent].discard(key)
                if not self._children[parent]:
                    del self._children[parent]
        if zone:
            self.by_key[key] = zone
            for parent in map(key.zone, zone.parents()):
                self._children.setdefault(parent, set()).add(key)
        return touched

    def families(self, members: Iterable[Key]) -> dict[Key, Zone]:
        seen = set(members)
        queue = list(seen)
        for key in queue:
            zone = self.by_key.get(key)
            for other in (*self._children.get(key, ()), *map(key.zone, zone.parents() if zone else ())):
                if other not in seen:
                    seen.add(other)
                    queue.append(other)
        return {key: self.by_key[key] for key in seen if key in self.by_key}


def lay_out(zones: Mapping[Key, Zone], vetoes: Vetoes) -> Layout:
    """Place whole families, each zone with its wanted spec or else its accepted one. Adds to `vetoes`."""
    while True:
        layout = _Placer(zones, vetoes).run()
        clashes = dict(_clashes(zones, layout.places))
        if not clashes:
            return layout
        vetoes |= clashes


class _Placer:
    def __init__(self, zones: Mapping[Key, Zone], vetoes: Vetoes) -> None:
        self._zones = zones
        self._vetoes = vetoes
        self._places: dict[Key, Place] = {}
        self._wanting: dict[Key | None, list[Zone]] = defaultdict(list)
        for zone in zones.values():
            self._wanting[zone.key.zone(zone.parent) if zone.parent else None].append(zone)

    def run(self) -> Layout:
        self._place_children(None)
        rest = sorted(
            (zone for zone in self._zones.values() if zone.accepted and zone.key not in self._places),
            # A zone whose wanted parent may yet be placed, by falling back itself, waits for that.
            key=lambda zone: (self._parent_may_fall_back(zone), zone.key),
        )
        while placed := next((zone for zone in rest if self._place(zone, ACCEPTED)), None):
            self._place_children(placed.key)
            rest = [zone for zone in rest if zone.key not in self._places]
        faults = {
            key: self._fault(zone)
            for key, zone in self._zones.items()
            if key not in self._places or self._places[key].choice != WANTED
        }
        return Layout(self._places, faults)

    def _parent_may_fall_back(self, zone: Zone) -> bool:
        parent = self._zones.get(zone.key.zone(zone.parent))
        return bool(parent and parent.accepted and parent.key not in self._places)

    def _place_children(self, parent: Key | None) -> None:
        for zone in self._wanting.get(parent, ()):
            if zone.key not in self._places and self._place(zone, WANTED):
                self._place_children(zone.key)

    def _place(self, zone: Zone, choice: int) -> bool:
        config = zone.accepted if choice == ACCEPTED else zone.wanted
        if not isinstance(config, ZoneConfig) or zone.deleting or (zone.key, choice) in self._vetoes:
            return False
        parent = self._places.get(zone.key.zone(config.parent))
        if config.parent and parent is None:
            return False
        above = parent.apexes if parent else (ROOT,)
        depth = parent.depth + 1 if parent else 0
        if fault := _beyond_limits(config, above, depth):
            self._vetoes[zone.key, choice] = fault
            return False
        self._places[zone.key] = Place(
            parent.root if parent else zone.key,
            config,
            choice,
            tuple(domain + apex for domain in config.domains for apex in above),
            config.name_servers or (parent.name_servers if parent else zone.deployed_servers),
            depth,
        )
        return True

    def _fault(self, zone: Zone) -> Fault:
        if zone.deleting:
            return Fault("Deleting", "the zone is being deleted")
        if isinstance(zone.wanted, Fault):
            return zone.wanted
        return self._vetoes.get((zone.key, WANTED)) or parent_fault(self._zones, zone)


def _beyond_limits(config: ZoneConfig, above: tuple[Name, ...], depth: int) -> Fault | None:
    if depth > limits.MAX_NESTING:
        return Fault("InvalidNesting", f"spec.parentRef: nest zones at most {limits.MAX_NESTING} deep")
    if max(map(len, config.domains)) + max(map(len, above)) > MAX_NAME_BYTES:
        return Fault(BAD_FORMAT, "spec.domainNames: longer than 255 bytes under the parent; shorten it")
    return too_many_domains(len(config.domains) * len(above))


def missing_zone(field_name: str, key: Key) -> str:
    return (
        f"spec.{field_name}: namespace {key.namespace} has no HostedZone {quoted(key.name)}; "
        "create it or correct the name"
    )


def parent_fault(zones: Mapping[Key, Zone], zone: Zone) -> Fault:
    parent = zone.key.zone(zone.parent)
    if parent not in zones:
        return Fault(INVALID_PARENT, missing_zone("parentRef", parent))
    above: Zone | None = zones[parent]
    for _ in range(limits.MAX_NESTING + 1):
        if above is zone:
            return Fault(
                INVALID_PARENT, "spec.parentRef: leads back to this zone; remove one link of the cycle"
            )
        above = above and zones.get(above.key.zone(above.parent))
    return Fault(INVALID_PARENT, f"spec.parentRef: HostedZone {parent.name} is not served; see its status")


def _clashes(
    zones: Mapping[Key, Zone], places: Mapping[Key, Place]
) -> Iterator[tuple[tuple[Key, int], Fault]]:
    """Zones of one root that want the same apex. Whoever had it keeps it; else the older wins."""
    wanting: dict[tuple[Key, Name], set[Key]] = defaultdict(set)
    for key, place in places.items():
        for apex in place.apexes:
            wanting[place.root, apex].add(key)

    def rank(key: Key, apex: Name) -> tuple[object, ...]:
        place, accepted = places[key], zones[key].accepted
        domain = place.config.domains[
            place.apexes.index(apex) * len(place.config.domains) // len(place.apexes)
        ]
        held = accepted and accepted.parent == place.config.parent and domain in accepted.domains
        return place.depth > 0, not held, zones[key].age

    contested = [(root, apex, keys) for (root, apex), keys in wanting.items() if len(keys) > 1]
    # A clash between parents repeats between their children, so settle only each root's shortest apex now.
    shortest: dict[Key, int] = {}
    for root, apex, _ in contested:
        shortest[root] = min(len(apex), shortest.get(root, MAX_NAME_BYTES))
    for root, apex, keys in sorted(contested, key=lambda item: item[:2]):
        if len(apex) == shortest[root]:
            _, holder = min((rank(key, apex), key) for key in keys)
            message = f"spec.domainNames: {to_text(apex)} belongs to HostedZone {holder.name}; choose another"
            for key in keys - {holder}:
                yield (key, places[key].choice), Fault(DOMAIN_CONFLICT, message)
