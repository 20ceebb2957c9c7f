"""Which root zone, and so which shard, each object belongs to."""

from collections.abc import Mapping
from typing import NamedTuple

from kubedns_common.api.keys import ZONE, Json, Key, Shard
from kubedns_common.compile.entries import parse_entry
from kubedns_common.compile.nesting import WANTED, Layout, Zones, lay_out
from kubedns_common.compile.references import References, unserved_entry
from kubedns_common.compile.verdicts import Fault, Verdict
from kubedns_common.compile.zones import Zone


class Route(NamedTuple):
    shard: Shard
    root: str  # the root zone's name; empty if the chain of references is broken


ROOTLESS = Route(Shard(), "")


class Router:
    def __init__(self) -> None:
        self._zones = Zones()
        self._routes: dict[Key, Route] = {}
        self._faults: dict[Key, Fault] = {}
        self._entries = References()

    def route(self, key: Key) -> Route:
        return self._routes.get(key if key.kind == ZONE else self._entries.zone_of(key), ROOTLESS)

    def is_accepted(self, key: Key) -> bool:
        """Whether the shard that the object goes to has accepted its root zone."""
        shard, root = self.route(key)
        accepted = self._zones.by_key[key.zone(root)].accepted
        return accepted is not None and (bool(accepted.parent) or accepted.shard == shard)

    def apply(self, changes: Mapping[Key, Json | None]) -> set[Key]:
        """Gives the other objects whose route has changed, or whose verdict as a rootless object may have."""
        touched: set[Key] = set()
        for key, obj in changes.items():
            if key.kind != ZONE:
                self._entries.put(key, obj)
            elif (zone := obj and Zone.read(key, obj)) != self._zones.by_key.get(key):
                touched |= self._zones.put(key, zone or None)
        zones = self._zones.families(touched)
        # Only its shard knows whether a new root zone gets its domains. Until then no zone moves under it.
        unproven = (key for key, zone in zones.items() if not zone.parent and not zone.accepted)
        layout = lay_out(zones, {(key, WANTED): Fault("Pending", "") for key in unproven})
        routes = _routes(zones, layout)
        moved: set[Key] = set()
        for key in touched | zones.keys():
            old, new = self._routes.pop(key, None), routes.get(key)
            old_fault = self._faults.pop(key, None)
            if new:
                self._routes[key] = new
            if new == ROOTLESS:
                self._faults[key] = layout.faults[key]
            if old != new or old_fault != self._faults.get(key):
                moved |= {key, *self._entries.in_zone(key)}
        return moved - changes.keys()

    def rootless_verdict(self, key: Key, obj: Json) -> Verdict:
        """What the compiler would say of an object that reaches no shard."""
        if key.kind == ZONE:
            accepted = self._zones.by_key[key].accepted
            return Verdict(invalid=self._faults[key], accepted_spec=accepted.written if accepted else None)
        zone = self._entries.zone_of(key)
        return Verdict(invalid=unserved_entry(parse_entry(obj), zone, exists=zone in self._routes))


def _routes(zones: Mapping[Key, Zone], layout: Layout) -> dict[Key, Route]:
    routes = {key: Route(zones[place.root].home, place.root.name) for key, place in layout.places.items()}
    # A zone that is not served still goes to a shard that it leads to, which reports why.
    children: dict[Key, list[Key]] = {}
    for key in sorted(zones.keys() - routes.keys()):
        zone = zones[key]
        for parent in zone.parents():
            children.setdefault(key.zone(parent), []).append(key)
        if zone.home.is_valid() and (not zone.parent or (zone.accepted and not zone.accepted.parent)):
            routes[key] = Route(zone.home, key.name)
    queue = sorted(routes.keys() & children.keys())
    for parent_key in queue:
        for key in children.get(parent_key, ()):
            if key not in routes:
                routes[key] = routes[parent_key]
                queue.append(key)
    return dict.fromkeys(zones, ROOTLESS) | routes
