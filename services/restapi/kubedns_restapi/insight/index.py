"""What explanations need beside the engine, kept current at the cost of each change."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, cast

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.names import Name, lineage
from kubedns_common.answer.pages import HASH_BYTES, Bucket, Head, Version
from kubedns_common.answer.places import GeoDatabase
from kubedns_common.api.generated import pods_write_status
from kubedns_common.api.keys import ZONE_KINDS, Json, Key, Shard
from kubedns_common.api.objects import condition
from kubedns_common.compile.engine import Changes
from kubedns_common.compile.set_index import SetIndex
from kubedns_common.compile.turns import give_way
from kubedns_common.compile.verdicts import Fault
from kubedns_common.compile.view import EngineView
from kubedns_common.compile.zones.domains import Pools
from kubedns_restapi.insight.listing import OUTSIDE, Listing, Section
from kubedns_restapi.insight.schema import Replica, Secondary
from kubedns_restapi.insight.wanted import Wanted, member_scope, namespace_of, reference, selectable_scope

_ONE_PAGE = bytes(HASH_BYTES)
_NO_ZONE = Fault("Invalid", "the zone that it names is missing or not valid")


class Heard(NamedTuple):
    """What the replicas of one zone have reported, and what could not be found out."""

    serials: Mapping[str, int | None]  # by replica; None: it does not serve the zone
    unknown: str = ""
    hashes: frozenset[str] = frozenset()  # of what the replicas serve, with "" for nothing


# Gets a root zone, and the shard whose pool should serve it, if any.
Census = Callable[[Key, Shard | None], Heard]


class _Filed(NamedTuple):
    """Where a root zone is in the index."""

    pool: object  # The zones of one pool share a catalog.
    domains: frozenset[Name]


class ExplainIndex:
    """Finds the zones and the faulty objects that bear on a name, at a cost that does not grow with a zone.

    Its owner tells it of every step of the engine, and holds a lock around every use.
    """

    def __init__(self, view: EngineView, serials: Mapping[Key, int]) -> None:
        self.view = view
        self.serials = serials
        self.census: Census = lambda zone, pool: Heard({}, "the replicas' serials: none reports here")
        self.geo_database: Callable[[], GeoDatabase | None] = lambda: None
        self.partial: dict[Key, str] = {}  # root zones that lack objects here, and why
        self.doubts: dict[Key, str] = {}  # those whose records may differ from the servers' otherwise
        self.objects: dict[Key, Json] = {}
        self.strays: dict[Key, Json] = {}  # those that reach no root zone, where the engine gets none of them
        self.zones: set[Key] = set()
        self.faulty: dict[Key, tuple[Key, ...]] = {}  # each with its scopes in `wanted`
        self.warned: set[Key] = set()  # objects of sources that have warnings
        self.wanted = Wanted()
        self.listings: dict[Key, Listing] = {}  # of the root zones that someone has looked at
        self.resolving: set[Key] = set()  # root zones that have a say outside their domains
        self._roots = SetIndex[Name, Key]()
        self._filed: dict[Key, _Filed] = {}
        self._catalogs: dict[object, Catalog] = {}

    def look_at(self, catalog: Catalog, replica: str, *, alone: bool) -> None:
        """Learn the serials from this catalog, in a process that answers DNS itself."""

        def census(zone: Key, pool: Shard | None) -> Heard:
            filed = self._filed.get(zone)
            version = catalog.domains.get(min(filed.domains, default=b"")) if filed else None
            others = "" if alone else "the serials of other replicas: this one knows only its own"
            if version is None:
                return Heard({replica: None}, others, frozenset({""}))
            return Heard({replica: version.head.serial}, others, frozenset({version.head.content_hash}))

        self.census, self.geo_database = census, lambda: catalog.geo_database

    def apply(self, objects: Mapping[Key, Json | None], changes: Changes) -> None:
        _update(self.objects, objects)
        for key in changes.objects | objects.keys():
            give_way()
            self._file(key)
        for root in changes.roots:
            self._file_root(root)

    def apply_strays(self, objects: Mapping[Key, Json | None]) -> None:
        _update(self.strays, objects)
        for key in objects:
            self._file(key)

    def find(self, key: Key) -> Json | None:
        return self.objects.get(key) or self.strays.get(key)

    def fault(self, key: Key) -> Fault | None:
        if key not in self.objects:
            ready = condition(self.strays.get(key, {}), "Ready")
            return (
                Fault("Invalid", ready.get("message") or "") if ready.get("status") == "False" else _NO_ZONE
            )
        if key.kind not in ZONE_KINDS and self.view.is_served_whole(key):
            return None  # This is the usual case, and a verdict costs more.
        verdict = self.view.verdict(key)
        if verdict is None:
            why = self.view.why_unselected(key)
            return Fault("Invalid", why) if why else None
        if verdict.fault is None and verdict.root is None:
            return _NO_ZONE
        return verdict.fault

    def _file(self, key: Key) -> None:
        obj = self.find(key)
        if obj and key.kind in ZONE_KINDS:
            self.zones.add(key)
        else:
            self.zones.discard(key)
        if self.view.has_warnings(key):
            self.warned.add(key)
        else:
            self.warned.discard(key)
        self.faulty.pop(key, None)
        if obj and self.fault(key):
            zone = reference(key, obj)
            if key.kind in ZONE_KINDS and not zone.name:
                self.faulty[key] = (member_scope(key.member),)
            elif zone in self.view.placements:
                self.faulty[key] = (zone,)
            else:
                self.faulty[key] = self._selecting_zones(key) or (namespace_of(key),)
        scopes = self.faulty.get(key, ())
        if obj and scopes == (namespace_of(key),) and not reference(key, obj).name:
            scopes += (selectable_scope(key.member),)
        self.wanted.put(key, obj, scopes)

    def _selecting_zones(self, key: Key) -> tuple[Key, ...]:
        return () if key.kind in ZONE_KINDS else self.view.roots_of(key)

    def _file_root(self, root: Key) -> None:
        if not self.view.is_root(root):
            self.listings.pop(root, None)
        elif root in self.listings:
            self.listing(root)
        self.resolving.discard(root)
        if old := self._filed.pop(root, None):
            pool, domains = old
            self._catalogs[pool].put(root, None)
            if not self._catalogs[pool].domains:
                del self._catalogs[pool]
            for domain in domains:
                self._roots.discard(domain, root)
        if self.view.is_root(root):
            zone = self.view.root(root)
            pools = {Pools.NONE: root, Pools.PER_SHARD: zone.zone.home, Pools.ONE: None}
            pool, version = pools[self.view.pools], self.version(root)
            self._filed[root] = _Filed(pool, zone.domains)
            self._catalogs.setdefault(pool, Catalog()).put(root, version)
            for domain in zone.domains:
                self._roots.add(domain, root)
            if version.settings.resolves:
                self.resolving.add(root)

    def listing(self, root: Key) -> Listing:
        """Return a root zone's names in order. The first call costs the zone, and later ones its changes."""
        listing = self.listings.setdefault(root, Listing())
        listing.catch_up(self.view.root(root))
        return listing

    def unlisted_roots(self) -> list[Key]:
        """Return the root zones for which `listing` has yet to be called."""
        return [root for root in self._filed if root not in self.listings]

    def sections(self, zone: Key) -> list[Section]:
        """Return the names of a zone that is served, without those of the zones nested in it."""
        placement = self.view.placements[zone]
        apexes = [*placement.apexes, OUTSIDE] if zone == placement.root else placement.apexes
        sections = self.listing(placement.root).sections
        return [sections[apex] for apex in dict.fromkeys(apexes) if apex in sections]

    def holders(self, member: str, name: Name) -> Iterator[tuple[Name, Key]]:
        """Yield the root zones whose domains hold the name, the closest first."""
        for domain in lineage(name):
            yield from ((domain, root) for root in sorted(self._roots[domain]) if root.member == member)

    def claimants(self, member: str, name: Name) -> Iterator[tuple[Name, Key]]:
        """Yield the zones that ask for a domain which holds the name, and do not get it."""
        for domain in lineage(name):
            for key in self.wanted.at(member_scope(member), domain[:-1]):
                if key not in self._roots[domain]:
                    yield domain, key

    def catalog(self, root: Key, name: Name) -> Catalog:
        """Return the zone's servers' catalog, with the present serial of each zone that could answer."""
        pool = self._filed[root].pool
        catalog = self._catalogs[pool]
        catalog.complete, catalog.geo_database = True, self.geo_database()
        for key in {root, *(key for domain in lineage(name) for key in self._roots[domain])}:
            if self._filed[key].pool == pool:
                catalog.put(key, self.version(key))
        return catalog

    def version(self, root: Key) -> Version:
        """Return a version that changes with the zone, since its one page is the compiler's own table."""
        zone = self.view.root(root)
        head = Head(self.serials.get(root, 0) % 2**32, "", tuple(zone.domains), (_ONE_PAGE,))
        return Version(head, {_ONE_PAGE: cast(Bucket, zone)})

    def gap(self, root: Key) -> str:
        """Return why some of the zone's objects are not known, if so."""
        return self.partial.get(root) or self.view.root(root).zone.awaits

    def doubt(self, root: Key) -> str:
        """Return why the servers may have other records for the zone, if so."""
        return self.gap(root) or self.doubts.get(root, "")

    def secondaries(self, root: Key) -> list[Secondary] | None:
        """Return the secondaries that the zone's status names, or None if it names none."""
        status = self.objects.get(root, {}).get("status") or {}
        return [Secondary.model_validate(item) for item in status.get("secondaries") or ()] or None

    def pool_of(self, root: Key) -> Shard | None:
        return None if self.view.pools is Pools.NONE else self.view.root(root).zone.home

    def replicas(self, root: Key) -> tuple[list[Replica], list[str]]:
        """Return the zone's replicas, and what is not known of them."""
        serials, unknown, _ = self.census(root, self.pool_of(root))
        if not serials and not unknown:
            unknown = "the replicas' serials: " + (
                "pods in dataplane mode do not report on NATS; the Ready condition speaks for them"
                if pods_write_status(self.objects.get(root))
                else "no name server has reported this zone in the last 10 s"
            )
        replicas = [Replica(name=name, serial=serials[name]) for name in sorted(serials)]
        return replicas, [unknown] if unknown else []


def _update(held: dict[Key, Any], changes: Mapping[Key, Json | None]) -> None:
    for key, obj in changes.items():
        if obj is None:
            held.pop(key, None)
        else:
            held[key] = obj
