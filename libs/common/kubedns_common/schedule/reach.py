"""Whose root zones a change can bear on. No I/O."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from kubedns_common.api.keys import DNS_ZONE, ENTRY, TRUSTED, ZONE, ZONE_KINDS, Json, Key, Objects, Tenant
from kubedns_common.api.objects import specs_of
from kubedns_common.compile.dnszone.status import served_domain
from kubedns_common.compile.objects import without_status
from kubedns_common.compile.set_index import SetIndex
from kubedns_common.compile.sources import SOURCES
from kubedns_common.compile.sources.selector import EVERYWHERE
from kubedns_common.compile.turns import ALL_TENANTS, Tenants
from kubedns_common.compile.zones.hostedzone import Zone, ZoneConfig
from kubedns_common.schedule.homes import Homes

_PLACING_STATUS = ("acceptedSpec", "observed", "nameServers")


@dataclass(slots=True)
class _Zones:
    """One tenant's zones. What any of them selects counts until the last one is gone.

    The engine may go on with a spec that neither an object nor its status shows any more.
    """

    versions: dict[Key, object] = field(default_factory=dict)
    selects: bool = False
    foreign_scopes: set[Tenant] = field(default_factory=set)  # A namespace can be EVERYWHERE.


class Reach:
    """Sorts changes by the tenants that their step must have to itself. It errs towards more of them.

    That is the object's own tenant, unless trusted zones of other tenants look into its namespace. These
    are its *readers*. A Service then belongs to them, so a namespace's entries never hold up its Services.
    An entry that is in another tenant's zone by a grant belongs to that tenant: see `homes.py`.
    Zones that compete for a domain are not seen here: see `neighbours.py` and `Engine.rivals`.
    """

    def __init__(self) -> None:
        self._zones: dict[Tenant, _Zones] = {}
        self._readers = SetIndex[Tenant, Tenant]()  # by scope
        self._selectable_entries = SetIndex[Tenant, Key]()  # Some spec of theirs has named no zone.
        self._homes = Homes()

    def sort(self, objects: Mapping[Key, Json | None]) -> tuple[dict[Tenants, Objects], set[Key]]:
        """Take the next batch. Return its objects by their tenants, and the zones that may be placed anew."""
        edited = {key for key, obj in objects.items() if key.kind in ZONE_KINDS and self._note_zone(key, obj)}
        for key, obj in objects.items():
            if key.kind == ENTRY and obj:
                self._note_entry(key, obj)

        groups: dict[Tenants, Objects] = {}
        with_ties = cache(self.with_ties)
        for key, obj in objects.items():
            tenants = self.of_placing(key.tenant) if key.kind == ZONE and key in edited else self._of(key)
            groups.setdefault(with_ties(tenants), {})[key] = obj
        for key, obj in objects.items():
            if obj is None:
                self._forget(key)
        return groups, edited

    def compiled(self, key: Key, obj: Json | None) -> None:
        """Take an object whose step has ended, and of which no later version waits."""
        self._homes.compiled(key, obj)

    def with_ties(self, tenants: Tenants) -> Tenants:
        """Add the tenants into whose zones a step of these can make an entry fall back."""
        found = set(tenants)
        unvisited = list(tenants)
        while unvisited:
            tenant = unvisited.pop()
            further = self._homes.tied_to(tenant)
            if further and tenant in self._selectable_entries:
                further = further | self._readers_of(tenant)
            unvisited += further - found
            found |= further
        return frozenset(found)

    def of_placing(self, tenant: Tenant) -> Tenants:
        """Return the tenants that a step needs in order to place this tenant's HostedZones."""
        zones = self._zones.get(tenant)
        if zones and zones.foreign_scopes:
            return ALL_TENANTS
        if (zones and zones.selects) or tenant in self._selectable_entries:
            return self.with_ties(self._readers_of(tenant) | {tenant})
        return self.with_ties(frozenset({tenant}))

    def _of(self, key: Key) -> Tenants:
        tenant = key.tenant
        if key.kind == ENTRY and tenant not in (homes := self._homes.of(key)):
            return homes
        # Such an entry can fall back from one quota to the other, whichever object has filled the first.
        if tenant in self._selectable_entries:
            return self._readers_of(tenant) | {tenant}
        if key.kind == ENTRY or key.kind not in SOURCES:
            return frozenset({tenant})
        readers, zones = self._readers_of(tenant), self._zones.get(tenant)
        if readers and not (zones and zones.selects):
            return readers
        return readers | {tenant}

    def _readers_of(self, tenant: Tenant) -> Tenants:
        member, _ = tenant
        return frozenset(self._readers[tenant] | self._readers[member, EVERYWHERE])

    def _note_entry(self, key: Key, obj: Json) -> None:
        self._homes.put_entry(key, obj)
        if not all(spec.get("zoneRef") or spec.get("zone") for spec in specs_of(obj)):
            self._selectable_entries.add(key.tenant, key)

    def _note_zone(self, key: Key, obj: Json | None) -> bool:
        """Return whether more has changed than the part of its status that places no zone."""
        if obj is None:
            return True
        zones, status = self._zones.setdefault(key.tenant, _Zones()), obj.get("status") or {}
        served = served_domain(obj) if key.kind == DNS_ZONE else None
        version = without_status(obj), served, [status.get(name) for name in _PLACING_STATUS]
        if zones.versions.get(key) == version:
            return False
        zones.versions[key] = version
        if key.kind == ZONE:
            self._homes.put_zone(key, obj)
        if any(spec.get("sources") is not None for spec in specs_of(obj)):
            zones.selects = True
            for scope in _foreign_scopes(key, obj):
                zones.foreign_scopes.add(scope)
                self._readers.add(scope, key.tenant)
        return True

    def _forget(self, key: Key) -> None:
        self._selectable_entries.discard(key.tenant, key)
        zones = self._zones.get(key.tenant)
        if zones is None:
            return
        zones.versions.pop(key, None)
        if not zones.versions:
            del self._zones[key.tenant]
            for scope in zones.foreign_scopes:
                self._readers.discard(scope, key.tenant)


def _foreign_scopes(key: Key, obj: Json) -> Iterator[Tenant]:
    if not obj.get(TRUSTED):
        return
    zone = Zone.read(key, obj)
    for config in (zone.wanted, zone.accepted):
        selector = zone.selector(config) if isinstance(config, ZoneConfig) else None
        if selector is None:
            continue
        for wanted in selector.sources.filters:
            yield from ((key.member, each) for each in selector.namespaces(wanted) if each != key.namespace)
