"""The one compiler: changes of objects go in, and changed zones and verdicts come out."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from kubedns_common.answer.lookup import Reason, lookup
from kubedns_common.answer.names import Name
from kubedns_common.answer.nodes import NS, RRset
from kubedns_common.answer.settings import SETTINGS
from kubedns_common.api.keys import BATCH, DNS_ZONE_KINDS, ZONE, ZONE_CHANGE, Json, Key, Tenant
from kubedns_common.api.limits import NAMESPACE_QUOTA
from kubedns_common.compile.aliases import AliasFollower
from kubedns_common.compile.checks.findings import Findings
from kubedns_common.compile.deferred import Deferred
from kubedns_common.compile.dnszone.zones import DnsZones
from kubedns_common.compile.held_changes import HeldChanges
from kubedns_common.compile.merge.claims import Claim, Former, HeldClaimant
from kubedns_common.compile.merge.forest import Forest
from kubedns_common.compile.merge.precedence import Seniority
from kubedns_common.compile.records import RecordCompiler
from kubedns_common.compile.sources import SOURCES
from kubedns_common.compile.sources.batch import BATCH_SOURCE
from kubedns_common.compile.turns import PerStep, give_way, includes, placing_tenants, step_tenants
from kubedns_common.compile.view import EngineView
from kubedns_common.compile.zones import contexts, settings, signing
from kubedns_common.compile.zones.domains import Domains, Pools
from kubedns_common.compile.zones.nesting import ZonePlacement
from kubedns_common.compile.zones.placement import PlacedZones


@dataclass(slots=True)
class Changes:
    """What one step of the engine has changed."""

    roots: set[Key] = field(default_factory=set)  # Root zones that appeared, changed or went.
    objects: set[Key] = field(default_factory=set)  # Objects that have new records or a new verdict, or went.
    # In a leader's protected zones: the names that were decided anew, with what they had before.
    former: dict[Key, dict[Name, Former]] = field(default_factory=dict)

    def add(self, later: "Changes") -> None:
        """Add the root zones and the objects that a later step has changed. `former` stays as it is."""
        self.roots |= later.roots
        self.objects |= later.objects


class Engine:
    """Compiles a set of objects into the tables of root zones, and a verdict for each object.

    It places the zones, has the `RecordCompiler` make claims, and settles the trees. The result depends only
    on the objects and their statuses: a leader, a follower and a restarted leader that have the same objects
    have the same tables. Only `apply` and `hold` change it, and `view` is the only way to read it.

    Steps of different tenants may be under way at once, if each has its turn: see `turns.py`.
    """

    _woken = PerStep[set[Tenant]](set)  # Their zones wait for a domain that this step may have opened.

    def __init__(
        self,
        pools: Pools = Pools.PER_SHARD,
        *,
        follower: bool = False,
        connectors: bool = True,
        can_sign: bool = False,
        quota: int = NAMESPACE_QUOTA,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """A leader remembers who holds what, and writes that into statuses. A `follower` reads it there.

        Without `connectors`, a DNSZone that names one is served like any other. Only a leader reads the
        `clock`, to date the handover of a domain. All engines of a shard need the same `quota`, which is
        the memory that one namespace's records may take, and the same `can_sign`, without which
        `spec.dnssec` is refused.
        """
        self.quota = quota
        remember = not follower
        self._domains = Domains(pools, self._delegates, self._is_signed)
        self._zones = PlacedZones(self._domains, clock, remember=remember)
        self._forest = Forest(remember=remember, is_foreign=self._domains.is_foreign)
        self._records = RecordCompiler(self._forest, self._zones.by_key, quota, remember=remember)
        self._dns_zones = DnsZones(self._zones, self._records, remember=remember, connectors=connectors)
        self._aliases = AliasFollower(self._forest, self._records, self._domains.is_foreign)
        self._findings = Findings(self._zones, self._forest, self._records, self._domains.is_foreign)
        parts = self._domains, self._zones, self._forest, self._records, self._dns_zones, self._findings
        self.view = EngineView(pools, *parts, can_sign=can_sign)
        self._follower = follower
        self._held_changes = HeldChanges()
        self._stale_holds = Deferred[Key]()
        self._changed_below = Deferred[tuple[Key, Name]]()  # A domain inside a root zone has changed hands.

    def apply(self, objects: Mapping[Key, Json | None]) -> Changes:
        """Take trimmed objects, with None for those that are gone, as one step."""
        self._zones.resume()
        for key, obj in objects.items():
            give_way()
            if key.kind == ZONE:
                self._zones.put(key, obj)
                self._findings.put_zone(key, obj)
            elif key.kind == BATCH:
                self._records.put(key, obj, BATCH_SOURCE)
            elif key.kind in SOURCES:
                self._records.put(key, obj, SOURCES[key.kind])
            elif key.kind == ZONE_CHANGE and self._follower:
                for root in self._held_changes.put(key, obj):
                    self._stale_holds.add(root.tenant, root)
        self._dns_zones.put({key: obj for key, obj in objects.items() if key.kind in DNS_ZONE_KINDS})
        return self._finish_step()

    def hold(self, root: Key, sets: Mapping[Name, Mapping[int, RRset]]) -> Changes:
        """Set the record sets that a leader keeps at these names of a root zone, as one step.

        Each is served until a live set of its type comes, or one that clashes with it.
        """
        self._put_held(root, sets)
        return self._finish_step()

    def rivals(self, edited_zones: Mapping[Key, Json | None]) -> set[Tenant]:
        """Return the further tenants that a step with these edits needs in its turn. It changes nothing."""
        return self._zones.rivals(edited_zones)

    def take_due(self) -> set[Tenant]:
        """Return the tenants that need a step, even without objects, because of this turn's or another's."""
        woken, self._woken = self._woken, set()
        deferred = (self._zones.deferred, self._stale_holds, self._changed_below)
        return woken.union(*(each.tenants() for each in deferred))

    def _finish_step(self) -> Changes:
        changes = Changes()
        self._compile(changes)
        # Which records a DNSZone has depends on how it was placed, and they can in turn admit other zones.
        while self._dns_zones.supply_records(changes.objects):
            self._compile(changes)
        # Whether a zone may be signed depends on its delegations.
        changes.objects.update(filter(self._is_signable, changes.roots))
        changes.objects |= self._dns_zones.write_files(changes.objects)
        changes.objects |= self._findings.update(changes.objects)
        self._records.commit()
        changes.former = self._forest.take_former()
        return changes

    def _compile(self, changes: Changes) -> None:
        while True:
            for key, former in self._zones.update().items():
                give_way()
                self._move_zone(key, former, changes)
            changes.objects |= self._records.compile()
            for root in self._records.shares.take_changed_stubs():
                self._put_settings(root)
            self._follow_domains(changes)
            for root in self._stale_holds.take(step_tenants()):
                self._follow_holds(root)
            roots, objects = self._forest.settle()
            changes.roots |= roots
            changes.objects |= objects
            # A delegation that was just compiled may admit another namespace's zone.
            for root in self._forest.trees.keys() & roots:
                self._wake_blocked(self._forest.trees[root].domains)
            has_stale_aliases = self._aliases.follow()
            if not self._zones.retry_blocked() and not has_stale_aliases:
                return

    def _follow_domains(self, changes: Changes) -> None:
        """Tell those whom it concerns that domains have changed hands."""
        changed = self._domains.take_changes()
        self._wake_blocked(changed)
        for domain, roots_above in changed.items():
            for root in roots_above:
                self._changed_below.add(root.tenant, (root, domain))
        for root, domain in self._changed_below.take(step_tenants()):
            if root in self._forest.trees:
                self._forest.edit(root).touch_below(domain)
                self._forest.edit(root).watches.path_changed(domain)
            if self._is_signable(root):
                changes.roots.add(root)

    def _wake_blocked(self, domains: Iterable[Name]) -> None:
        for tenant in self._zones.blocked.tenants_within(domains):
            if not includes(placing_tenants(), tenant):
                self._woken.add(tenant)

    def _move_zone(self, key: Key, former: ZonePlacement | None, changes: Changes) -> None:
        """Follow a zone that has a new placement, or none."""
        changes.objects.add(key)
        placement = self._zones.placements.get(key)
        if former and (placement is None or placement.root != former.root):
            self._forest.edit(former.root).put_zone(key)

        if placement is None:
            self._records.put_zone(key, None, None, None)
        else:
            zone = self._zones.by_key[key]
            for_selected = contexts.for_selected(zone, placement)
            access = zone.access(placement.config)
            self._records.put_zone(key, contexts.for_named(zone, placement), for_selected, access)
            self._forest.edit(placement.root).put_zone(
                key, contexts.own_claims(zone, placement, for_selected)
            )

        if placement and placement.root == key:
            flags = contexts.of_sources(self._records.selecting_context(key)).apex_flags
            self._forest.edit(key).set_domains(placement.apexes, flags)
            max_ttl = signing.max_ttl(self._zones.by_key[key], placement.config, can_sign=self.view.can_sign)
            self._forest.edit(key).set_max_ttl(max_ttl)
            self._put_settings(key)
            self._put_protection(key, protected=placement.config.protection is not None)
            changes.roots.add(key)
        elif key in self._forest.trees:
            self._forest.edit(key).set_domains(())
            changes.roots.add(key)

    def _put_protection(self, root: Key, *, protected: bool) -> None:
        tree = self._forest.edit(root)
        if self._follower:
            self._stale_holds.add(root.tenant, root)
        elif not protected:
            tree.former = None
        elif tree.former is None:
            tree.former = {}

    def _follow_holds(self, root: Key) -> None:
        """Make a follower hold what the zone's ZoneChanges have."""
        placement = self._zones.placements.get(root)
        if placement is None or placement.root != root:
            return
        wanted = self._held_changes.of_zone(root) if placement.config.protection else {}
        self._put_held(root, {name: {} for name in self._forest.edit(root).held} | wanted)

    def _put_held(self, root: Key, sets: Mapping[Name, Mapping[int, RRset]]) -> None:
        tree = self._forest.edit(root)
        claimant = HeldClaimant(root, Seniority(self._zones.by_key[root].age))
        for name, by_type in sets.items():
            # They come from a node, so with their order they give the same bytes again.
            claim = Claim(claimant, name, tuple(sorted(by_type.values())), ordered=True)
            tree.hold(name, claim if by_type else None)

    def _put_settings(self, root: Key) -> None:
        placement = self._zones.placements.get(root)
        if placement is None or placement.root != root:
            return
        of_sources = contexts.of_sources(self._records.selecting_context(root))
        stubs = self._records.shares.stubs(root)
        current = settings.settings(self._zones.by_key[root], placement.config, of_sources, stubs)
        self._forest.edit(root).put_aside(SETTINGS, current.encode())
        self._findings.put_settings(root, current)

    def _is_signable(self, root: Key) -> bool:
        return root in self._forest.trees and self._forest.trees[root].max_ttl is not None

    def _is_signed(self, root: Key) -> bool:
        return root in self._zones.by_key and self._zones.by_key[root].is_signed

    def _delegates(self, root: Key, domain: Name, name: Name) -> bool:
        tree = self._forest.trees.get(root)
        # The tree may be another step's, and half done. That step wakes the blocked zones when it is whole.
        if tree is None or domain not in tree.domains or tree.table.get(domain) is None:
            return False
        return lookup(tree.table.get, domain, name, NS).reason is Reason.DELEGATED
