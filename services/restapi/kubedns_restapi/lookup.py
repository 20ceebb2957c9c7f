"""The lookups by name and by address, on the same compiler and search as DNS. No I/O."""

import asyncio
import ipaddress
import time
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import AbstractContextManager
from weakref import WeakValueDictionary

from kubedns_common.answer import nodes
from kubedns_common.answer.listing import registered_for_query
from kubedns_common.answer.lookup import Match, Reason, lookup
from kubedns_common.answer.names import Name, to_text
from kubedns_common.api.keys import BATCH, DNS_ZONE, EVERYONE, ZONE, ZONE_KINDS, Json, Key, Known, Tenant
from kubedns_common.compile.engine import Changes, Engine
from kubedns_common.compile.merge.claims import Claim, Claimant
from kubedns_common.compile.parse.names import BadValueError, absolute_name
from kubedns_common.compile.set_index import SetIndex
from kubedns_common.compile.turns import Turns, give_way
from kubedns_common.compile.view import RootZone
from kubedns_restapi.insight.index import ExplainIndex
from kubedns_restapi.records import Item, as_served, as_written, gathered, target_infos
from kubedns_restapi.schema import Info, RecordsForm, TargetInfo, ZoneInfo

_Address = tuple[Key, bytes]  # A root zone and a packed address.
# It gets the objects as they were before a step, all that it touched, its root zones, and when it began.
StepObserver = Callable[[Mapping[Key, Json | None], Set[Key], Set[Key], float], None]


class LookupFailedError(Exception):
    """A refusal, with its HTTP status and a message for the caller."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def _not_in_domain() -> LookupFailedError:
    return LookupFailedError(400, "name not in domain")


class RestLookup:
    """Feeds an engine, and answers from it. A lookup never sees half a change, whichever thread asks."""

    def __init__(self, engine: Engine, cluster_id: str) -> None:
        self.lock = Turns()
        self.queue_for_lock = asyncio.Lock()  # Requests that need every zone wait here, without a thread.
        self.tenant_queues = WeakValueDictionary[Tenant, asyncio.Lock]()  # The same, for one tenant's zones.
        self.complete = False
        # A process that also runs a DNS server answers no lookup before that server does.
        self.is_served: Callable[[], bool] = lambda: True
        # It may put off work that only lookups need. This does that work, on the lookup's thread.
        self.before_lookup: Callable[[], None] = lambda: None
        self.after_step: StepObserver | None = None  # It is called with the lock held.
        self.serials: dict[Key, int] = {}
        self.index = ExplainIndex(engine.view, self.serials)
        self._known = Known()
        self._engine = engine
        self._view = engine.view
        self._cluster_id = cluster_id
        self._objects_with = SetIndex[_Address, Key]()
        self._addresses_of: dict[Key, set[_Address]] = {}

    def apply(self, objects: Mapping[Key, Json | None], known: Known | None = EVERYONE) -> Changes:
        """Take a step. Without `known`, the view has the same members as before."""
        with self.lock:
            began = time.monotonic()
            former = {key: self.index.objects.get(key) for key in objects} if self.after_step else {}
            changes = self._engine.apply(objects)
            for key, obj in objects.items():
                if key.kind in ZONE_KINDS:
                    self._note_serial(key, obj)
            for key in changes.objects:
                give_way()
                self._index_addresses(key)
            self.index.apply(objects, changes)
            if self.after_step:
                self.after_step(former, changes.objects | objects.keys(), changes.roots, began)
            if known is not None:
                self.complete, self._known = True, known
            return changes

    def apply_strays(self, objects: Mapping[Key, Json | None]) -> None:
        """Take objects that reach no root zone. They only help to explain a name."""
        with self.lock:
            self.index.apply_strays(objects)
            if self.after_step:
                self.after_step({}, objects.keys(), set(), time.monotonic())

    def by_name(self, cluster: str, namespace: str, zone: str, text: str, form: RecordsForm) -> list[Info]:
        self.prepare_lookup()
        with self._reading(cluster, namespace):
            key = self._zone(cluster, namespace, zone)
            try:
                name = absolute_name(text)
            except BadValueError:
                raise _not_in_domain() from None
            if not self._view.is_root(key):
                raise _not_in_domain()
            root = self._view.root(key)
            domain = root.domain_of(name)
            if domain is None:
                raise _not_in_domain()

            match = lookup(root.get, domain, name, nodes.ANY)
            records = gathered(self._items(root, domain, name, match), form)
            if match.reason is Reason.DELEGATED:
                cut = [to_text(match.owner)]
                return [Info(zone=ZoneInfo(names=cut), names=cut, records=records)]
            about = self._zone_info(_zone_at(root, match.apex), [match.apex])
            targets = self._targets(root, match)
            return [Info(zone=about, names=[to_text(name)], records=records, targets=targets)]

    def by_address(self, cluster: str, namespace: str, zone: str, text: str, form: RecordsForm) -> list[Info]:
        self.prepare_lookup()
        with self._reading(cluster, namespace):
            key = self._zone(cluster, namespace, zone)
            try:
                address = ipaddress.ip_address(text).packed
            except ValueError:
                raise _not_in_domain() from None
            placements = self._view.placements
            root = self._view.root(placements[key].root)

            by_zone: dict[Key, list[Claim]] = {}
            for claim in self._claims_with(root, address):
                closest = _zone_at(root, claim.apex)
                if self._is_within(closest, key):
                    by_zone.setdefault(closest, []).append(claim)
            if not by_zone:
                raise _not_in_domain()
            outer_first = sorted(by_zone, key=lambda each: (placements[each].depth, each))
            return [self._address_info(each, by_zone[each], form) for each in outer_first]

    def require_complete(self) -> None:
        if not (self.complete and self.is_served()):
            raise LookupFailedError(503, "the view of the cluster is not complete yet")

    def prepare_lookup(self) -> None:
        """Call this before reading the view. It may take seconds, so it is not for the event loop."""
        self.require_complete()
        self.before_lookup()

    def member(self, cluster: str) -> str:
        """Return the fleet member that a path's <cluster> names, which is empty outside a fleet."""
        identity, _, member = cluster.partition("#")
        if identity not in (self._cluster_id, "source"):
            raise LookupFailedError(404, "unknown cluster")
        if member and not self._known.covers(member):
            raise LookupFailedError(503, "the view of this member is not complete yet")
        return member

    def root(self, cluster: str, namespace: str, zone: str) -> Key:
        return self._view.placements[self._zone(cluster, namespace, zone)].root

    def _reading(self, cluster: str, namespace: str) -> AbstractContextManager[None]:
        """Lock one namespace's zones, which takes only a slice of any other's step."""
        return self.lock.of(frozenset({(self.member(cluster), namespace)}), is_brief=True)

    def _note_serial(self, key: Key, zone: Json | None) -> None:
        if zone is None:
            self.serials.pop(key, None)
            return
        status = zone.get("status") or {}
        text = str(status.get("serial") or status.get("currentZoneSerial"))
        if text.isdecimal():
            self.serials[key] = int(text)

    def _index_addresses(self, key: Key) -> None:
        if key.kind == BATCH:
            return  # It is taken apart before the first lookup.
        for address in self._addresses_of.pop(key, ()):
            self._objects_with.discard(address, key)
        addresses = {
            (root, address)
            for root in self._view.roots_of(key)
            for claim in self._view.claims_of(key, root)
            for address in _addresses(claim)
        }
        for address in addresses:
            self._objects_with.add(address, key)
        if addresses:
            self._addresses_of[key] = addresses

    def _zone(self, cluster: str, namespace: str, name: str) -> Key:
        """Return the served zone that a path names. A HostedZone comes before a DNSZone."""
        for kind in (ZONE, DNS_ZONE):
            key = Key(self.member(cluster), namespace, kind, name)
            if placement := self._view.placements.get(key):
                if self._view.root(placement.root).zone.awaits:
                    raise LookupFailedError(503, "the view of this zone is not complete")
                return key
        raise LookupFailedError(404, "unknown zone")

    def _items(self, root: RootZone, domain: Name, name: Name, match: Match) -> list[Item]:
        if match.reason is Reason.REDIRECTED and (dname := nodes.rrset(match.node, nodes.DNAME)):
            return [Item("CNAME", to_text(name[: -len(match.owner)] + dname.rdatas[0]), None)]
        items: list[Item] = []
        if match.reason is not Reason.NO_NAME:
            for claim in sorted(root.served_at(match.owner), key=lambda claim: claim.claimant.seniority):
                items += self._claim_items(claim)
            if root.get(match.owner) is None:  # The name of a pod is made up for each query.
                items += as_served(name, nodes.rrsets(match.node))
        return [*items, *as_served(name, registered_for_query(root.get, domain, name))]

    def _targets(self, root: RootZone, match: Match) -> list[TargetInfo] | None:
        """The caller may read the zone's namespace, so the standbys and views of another one stay hidden."""
        if match.reason not in (Reason.EXACT, Reason.WILDCARD):
            return None
        for claim in root.served_at(match.owner):
            if claim.is_steered and claim.claimant.key.tenant == root.zone.key.tenant:
                return target_infos(self._view.targets_of(claim))
        return None

    def _claim_items(self, claim: Claim) -> Iterable[Item]:
        if claim.is_apex:
            return ()  # The answer's `zone` has the SOA and the zone's own name servers.
        written = self._view.as_written(claim)
        return as_served(claim.name, claim.rrsets) if written is None else as_written(written, claim)

    def _claims_with(self, root: RootZone, address: bytes) -> list[Claim]:
        """Return the served claims that have the address, those of the oldest object first."""
        wanted = [
            claim
            for key in self._objects_with[root.zone.key, address]
            for claim in self._view.claims_of(key, root.zone.key)
            if address in _addresses(claim)
        ]
        # Each name is read once, however many of the objects share it.
        served: dict[tuple[Name, Claimant], list[Claim]] = {}
        for name in {claim.name for claim in wanted}:
            for claim in root.served_at(name):
                if address in _addresses(claim):
                    served.setdefault((name, claim.claimant), []).append(claim)
        found = [claim for each in wanted for claim in served.get((each.name, each.claimant), ())]
        return sorted(dict.fromkeys(found), key=_address_order)

    def _address_info(self, zone: Key, claims: list[Claim], form: RecordsForm) -> Info:
        """List every name of the claims, and the records of each object once."""
        first_claims: dict[Key, Claim] = {}
        for claim in claims:
            first_claims.setdefault(claim.claimant.key, claim)
        items = [item for claim in first_claims.values() for item in self._claim_items(claim)]
        return Info(
            zone=self._zone_info(zone, self._view.placements[zone].apexes),
            names=[to_text(claim.name) for claim in claims],
            records=gathered(items, form),
        )

    def _is_within(self, zone: Key, ancestor: Key) -> bool:
        while zone != ancestor and zone.name:
            zone = zone.zone(self._view.placements[zone].config.parent)
        return zone == ancestor

    def _zone_info(self, zone: Key, apexes: Iterable[Name]) -> ZoneInfo:
        placement = self._view.placements[zone]
        spec = placement.config.spec
        return ZoneInfo(
            serialId=self.serials.get(placement.root, 0),
            nameservers=[to_text(server).removesuffix(".") for server in placement.name_servers] or None,
            names=[to_text(apex) for apex in apexes],
            email=spec.email,
            minimumTTL=spec.minimum_ttl,
            expire=spec.expire,
            refresh=spec.refresh,
            retry=spec.retry,
        )


def _addresses(claim: Claim) -> list[bytes]:
    return [value for rrset in claim.rrsets if rrset.rtype in (nodes.A, nodes.AAAA) for value in rrset.rdatas]


def _address_order(claim: Claim) -> tuple[object, ...]:
    """An endpoint's own name comes before that of its Service, which has the addresses of all endpoints."""
    seniority = claim.claimant.seniority
    return seniority.age, not seniority.part, seniority.part


def _zone_at(root: RootZone, apex: Name) -> Key:
    zone = root.zone_at(apex)
    assert zone is not None  # A name is served only while the apex above it is.
    return zone
