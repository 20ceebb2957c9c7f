"""The two lookups, on the same compiler and search as DNS. No I/O."""

import ipaddress
import threading
from collections.abc import Iterable, Mapping

from kubedns_common.answer import nodes
from kubedns_common.answer.lookup import Reason, lookup
from kubedns_common.answer.names import Name, lineage, to_text
from kubedns_common.api.keys import EVERYONE, ZONE, Json, Key, Known
from kubedns_common.compile.claims import Claim
from kubedns_common.compile.engine import Changes, Engine
from kubedns_common.compile.entries import EntryConfig
from kubedns_common.compile.nesting import Place
from kubedns_common.compile.syntax import BadValueError, absolute_name
from kubedns_common.compile.tree import Tree
from kubedns_restapi.records import Item, gathered, items
from kubedns_restapi.schema import Info, RecordsForm, ZoneInfo


class LookupFailedError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def _not_in_domain() -> LookupFailedError:
    return LookupFailedError(400, "name not in domain")


class Directory:
    """Safe to use from several threads."""

    def __init__(self, engine: Engine, cluster_id: str) -> None:
        self.lock = threading.RLock()
        self.complete = False
        self.serials: dict[Key, int] = {}
        self._known = Known()
        self._engine = engine
        self._cluster_id = cluster_id
        self._holders: dict[tuple[Key, bytes], set[Key]] = {}  # entries, by root zone and address
        self._addresses: dict[Key, set[tuple[Key, bytes]]] = {}

    def apply(self, objects: Mapping[Key, Json | None], known: Known = EVERYONE) -> Changes:
        with self.lock:
            changes = self._engine.apply(objects)
            for key, obj in objects.items():
                if obj is None:
                    self.serials.pop(key, None)
                elif serial := (obj.get("status") or {}).get("serial"):
                    self.serials[key] = serial
            for key in changes.objects:
                self._index_addresses(key)
            self.complete, self._known = True, known
            return changes

    def _index_addresses(self, key: Key) -> None:
        for slot in self._addresses.pop(key, ()):
            self._holders[slot].discard(key)
            if not self._holders[slot]:
                del self._holders[slot]
        entry = self._engine.entries.get(key)
        if entry and entry.root and isinstance(entry.config, EntryConfig):
            self._addresses[key] = {
                (entry.root, record.rdata)
                for record in entry.config.records
                if record.rtype in (nodes.A, nodes.AAAA) and isinstance(record.rdata, bytes)
            }
            for slot in self._addresses[key]:
                self._holders.setdefault(slot, set()).add(key)

    def by_name(self, cluster: str, namespace: str, zone: str, text: str, form: RecordsForm) -> list[Info]:
        self.require_complete()
        with self.lock:
            key, place = self._zone(cluster, namespace, zone)
            tree = self._engine.trees[place.root]
            try:
                name = absolute_name(text)
            except BadValueError:
                raise _not_in_domain() from None
            domain = next((above for above in lineage(name) if above in tree.domains), None)
            if domain is None or key != place.root:
                raise _not_in_domain()
            match = lookup(tree.table.get, domain, name, nodes.ANY)
            found: Iterable[Item] = ()
            if match.reason is Reason.REDIRECTED and (dname := nodes.rrset(match.node, nodes.DNAME)):
                found = [("CNAME", to_text(name[: -len(match.owner)] + dname.rdatas[0]), None)]
            elif match.reason is not Reason.NO_NAME:
                found = (item for claim in _served(tree, match.owner) for item in items(match.owner, claim))
            if match.reason is Reason.DELEGATED:
                name, about = match.owner, ZoneInfo(names=[to_text(match.owner)])
            else:
                closest = next(
                    claim.source.key for claim in tree.served[match.apex] if claim.source.key.kind == ZONE
                )
                about = self._zone_info(closest, [match.apex])
            return [Info(zone=about, names=[to_text(name)], records=gathered(found, form))]

    def by_address(self, cluster: str, namespace: str, zone: str, text: str, form: RecordsForm) -> list[Info]:
        self.require_complete()
        with self.lock:
            key, place = self._zone(cluster, namespace, zone)
            try:
                address = ipaddress.ip_address(text).packed
            except ValueError:
                raise _not_in_domain() from None
            engine = self._engine
            by_zone: dict[Key, tuple[list[str], list[Item]]] = {}
            for entry in sorted(
                self._holders.get((place.root, address), ()), key=lambda key: engine.entries[key].age
            ):
                home = engine.references.zone_of(entry)
                hits = self._hits(entry, home, address) if self._is_within(home, key) else []
                if hits:
                    names, found = by_zone.setdefault(home, ([], []))
                    names += (to_text(name) for name, _ in hits)
                    found += items(*hits[0])
            if not by_zone:
                raise _not_in_domain()
            return [
                Info(
                    zone=self._zone_info(home, engine.places[home].apexes),
                    names=names,
                    records=gathered(found, form),
                )
                for home, (names, found) in sorted(
                    by_zone.items(), key=lambda item: (engine.places[item[0]].depth, item[0])
                )
            ]

    def _hits(self, key: Key, zone: Key, address: bytes) -> list[tuple[Name, Claim]]:
        """The entry's names at which DNS serves the address."""
        config, place = self._engine.entries[key].config, self._engine.places[zone]
        served = self._engine.trees[place.root].served
        return [
            (name + apex, claim)
            for name in (config.names if isinstance(config, EntryConfig) else ())
            for apex in place.apexes
            for claim in served.get(name + apex, ())
            if (claim.source.key, claim.apex) == (key, apex)
            and any(address in rrset.rdatas for rrset in claim.rrsets)
        ]

    def _is_within(self, zone: Key, ancestor: Key) -> bool:
        while zone != ancestor and zone.name:
            zone = zone.zone(self._engine.places[zone].config.parent)
        return zone == ancestor

    def require_complete(self) -> None:
        if not self.complete:
            raise LookupFailedError(503, "the view of the cluster is not complete yet")

    def _zone(self, cluster: str, namespace: str, zone: str) -> tuple[Key, Place]:
        identity, _, member = cluster.partition("#")
        if identity not in (self._cluster_id, "source"):
            raise LookupFailedError(404, "unknown cluster")
        if member and not self._known.covers(member):
            raise LookupFailedError(503, "the view of this member is not complete yet")
        key = Key(member, namespace, ZONE, zone)
        if key not in self._engine.places:
            raise LookupFailedError(404, "unknown zone")
        return key, self._engine.places[key]

    def _zone_info(self, zone: Key, apexes: Iterable[Name]) -> ZoneInfo:
        place = self._engine.places[zone]
        spec = place.config.spec
        return ZoneInfo(
            serialId=self.serials.get(place.root, 0),
            nameservers=[to_text(server).removesuffix(".") for server in place.name_servers] or None,
            names=[to_text(apex) for apex in apexes],
            email=spec.email,
            minimumTTL=spec.minimum_ttl,
            expire=spec.expire,
            refresh=spec.refresh,
            retry=spec.retry,
        )


def _served(tree: Tree, name: Name) -> list[Claim]:
    return sorted(tree.served.get(name, ()), key=lambda claim: claim.source.age)
