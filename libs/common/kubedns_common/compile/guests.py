"""The objects that root zones select, as claims on those zones' names."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kubedns_common.answer import nodes, policy
from kubedns_common.answer.names import ROOT, Name, to_text
from kubedns_common.answer.nodes import RRset
from kubedns_common.answer.policy import Rule
from kubedns_common.api import limits
from kubedns_common.api.keys import ENDPOINT, ENTRY, SERVICE, STATUS_ELSEWHERE, Json, Key
from kubedns_common.api.models import EndpointSelection
from kubedns_common.compile import endpoints, exposure, losses, objects
from kubedns_common.compile.claims import Claim
from kubedns_common.compile.entries import INVALID, expand, parse_entry
from kubedns_common.compile.nesting import Place
from kubedns_common.compile.selections import Selections
from kubedns_common.compile.sources import Wish
from kubedns_common.compile.tree import Tree
from kubedns_common.compile.verdicts import Fault, InvalidError, Verdict, fault_of, joined
from kubedns_common.compile.zones import default_server

SKIPPED = "Skipped"

# Who gives a name server inside the zone its addresses, if no object does so by name.
_BY_ENDPOINT, _BY_SERVICE, _BY_NOBODY = 1, 2, 3


class Guest(NamedTuple):
    key: Key
    age: objects.Age


@dataclass(slots=True)
class _Visit:
    """One object in one zone."""

    owned: list[tuple[Name, tuple[RRset, ...], int]] = field(default_factory=list)  # with `Claim.standby`
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    fault: Fault | None = None
    addresses: frozenset[bytes] = frozenset()
    size: int = 0


class _Host(NamedTuple):
    wish: Wish
    ttl: int
    servers: tuple[Name, ...]  # those inside the zone, if `nameServerService` is set


class Guests:
    def __init__(self, tree: Callable[[Key], Tree]) -> None:
        """`tree` gives a root's tree for a change."""
        self._tree = tree
        self._selections = Selections()
        self._hosts: dict[Key, _Host] = {}
        self._visits: dict[Key, dict[Key, _Visit]] = {}  # by object, then by root zone
        self._stale: set[Key] = set()
        self._used: Counter[tuple[str, str]] = Counter()  # by the objects' namespace
        self._no_room: dict[tuple[str, str], set[Key]] = {}

    def put(self, key: Key, obj: Json | None) -> None:
        if self._selections.put(key, obj):
            self._stale.add(key)

    def put_zone(self, root: Key, place: Place | None, *, trusted: bool) -> None:
        wishes = place.config.wishes(root, trusted=trusted) if place else ()
        old, host = self._hosts.pop(root, None), None
        if place and wishes:
            servers = place.name_servers or tuple(map(default_server, place.apexes))
            inside = tuple(filter(wishes[0].domain_of, servers)) if wishes[0].sources.service_host else ()
            host = self._hosts[root] = _Host(wishes[0], place.config.ttl, inside)
        if host != old:
            self._stale |= self._selections.put_zone(root, wishes) | self._selections.selected_by(root)
            # A name server without an address still exists.
            nobody = Guest(root._replace(kind=SERVICE, name=""), ("", "", "", ""))
            claim = Claim(nobody, b"", endpoints.with_rules(Rule(nodes.A)), _BY_NOBODY)
            self._tree(root).put(nobody.key, ((name, claim) for name in (host.servers if host else ())))

    def refusal(self, root: Key) -> Fault | None:
        return self._hosts[root].wish.refusal() if root in self._hosts else None

    def roots_of(self, key: Key) -> tuple[Key, ...]:
        return self._selections.zones_of.get(key, ())

    def addresses(self, key: Key) -> set[tuple[Key, bytes]]:
        """Those that the object wants served, each with the root zone."""
        return {
            (root, address)
            for root, visit in self._visits.get(key, {}).items()
            for address in visit.addresses
        }

    def compile(self) -> set[Key]:
        """Gives the objects that it looked at."""
        stale, self._stale = self._stale, set()
        for namespace in {key[:2] for key in stale}:
            stale |= self._no_room.pop(namespace, set())
        served = {key for key in stale if any(visit.size for visit in self._visits.get(key, {}).values())}
        for key in stale:
            for root, visit in self._visits.pop(key, {}).items():
                self._tree(root).put(key)
                self._used[key[:2]] -= visit.size
        selected = self._selections.objects
        # Those that were served before get the namespace's room first.
        for key in sorted(
            stale & selected.keys(), key=lambda key: (key not in served, objects.age(key, selected[key]))
        ):
            for root in self.roots_of(key):
                self._visits.setdefault(key, {})[root] = self._visit(key, selected[key], root)
        return stale

    def _visit(self, key: Key, obj: Json, root: Key) -> _Visit:
        """Puts its claims into the tree, and gives the rest."""
        try:
            visit = _within_limits(_ADAPTERS[key.kind](obj, self._hosts[root]))
        except Exception as error:
            return _Visit(fault=fault_of(error, INVALID))
        if self._used[key[:2]] + visit.size > limits.MAX_BYTES_PER_NAMESPACE:
            self._no_room.setdefault(key[:2], set()).add(key)
            why = f"spec: the namespace's selected records exceed {limits.MAX_BYTES_PER_NAMESPACE} bytes"
            return _Visit(fault=Fault(INVALID, why))
        self._used[key[:2]] += visit.size
        guest = Guest(key, objects.age(key, obj))
        self._tree(root).put(
            key, ((name, Claim(guest, b"", sets, standby)) for name, sets, standby in visit.owned)
        )
        sets = (each for _, sets, _ in visit.owned for each in sets if each.rtype in (nodes.A, nodes.AAAA))
        return replace(
            visit, owned=[], addresses=frozenset(address for each in sets for address in each.rdatas)
        )

    def verdict(self, key: Key, trees: dict[Key, Tree]) -> Verdict | None:
        """For an object that some zone selects. None if another shard speaks for it."""
        if STATUS_ELSEWHERE in self._selections.objects[key]:
            return None
        roots, visits = self.roots_of(key), self._visits[key].values()
        if fault := next((visit.fault for visit in visits if visit.fault), None):
            return Verdict(invalid=fault)
        lost = {name: loss for root in roots for name, loss in trees[root].losses.get(key, {}).items()}
        obstacle = losses.obstacle("dnsNames" if key.kind == ENTRY else "endpoints", lost)
        if notes := list(dict.fromkeys(note for visit in visits for note in visit.notes)):
            obstacle = Fault(SKIPPED, joined(notes + (obstacle.message.splitlines() if obstacle else [])))
        names = self._visits[key][roots[0]].names
        return Verdict(roots[0], obstacle=obstacle, names=names, conflicts=losses.conflicts(lost))


def _within_limits(visit: _Visit) -> _Visit:
    owned, visit.owned = visit.owned, []
    for name, sets, standby in owned:
        size = sum(each.size for each in sets)
        if size > limits.MAX_BYTES_PER_NAME:
            visit.notes += (
                f"spec: {to_text(name)} is left out, as it exceeds {limits.MAX_BYTES_PER_NAME} bytes",
            )
        else:
            visit.owned.append((name, sets, standby))
            visit.size += size + len(name)
        if visit.size > limits.MAX_BYTES_PER_ENTRY:
            raise InvalidError(
                INVALID, f"spec: gives over {limits.MAX_BYTES_PER_ENTRY} bytes of records; split it"
            )
    return visit


def _entry(obj: Json, host: _Host) -> _Visit:
    if objects.is_deleting(obj):
        raise InvalidError("Deleting", "the entry is being deleted")
    if isinstance(config := parse_entry(obj), Fault):
        raise InvalidError(*config)
    wish = host.wish
    if wish.sources.subdomains:
        parts = [(config, [domain + ROOT for domain in wish.domains])]
    else:
        by_domain: dict[Name, list[bytes]] = {}
        for name in (name + ROOT for name in config.names):
            if domain := wish.domain_of(name):
                by_domain.setdefault(domain, []).append(name[: -len(domain)])
        parts = [(replace(config, names=tuple(names)), [domain]) for domain, names in by_domain.items()]
    visit = _Visit()
    for part, apexes in parts:
        visit.owned += ((name, rrsets, 0) for name, _, rrsets in expand(part, apexes, host.ttl)[0])
        visit.names += part.effective_names(apexes)
    return visit


def _endpoint(obj: Json, host: _Host) -> _Visit:
    wish, found = host.wish, endpoints.parse_endpoints(obj)
    selection = wish.sources.spec.dns_endpoints or EndpointSelection.model_validate({})
    visit = _Visit(notes=tuple(note for name, note in found.notes if not name or wish.domain_of(name)))
    for name, items in found.items.items():
        domain = wish.domain_of(name)
        if name == domain and any(item.rtype == nodes.DS for item in items):
            visit.notes += (f"spec.endpoints: the DS of {to_text(name)} belongs to the parent zone",)
            items = [item for item in items if item.rtype != nodes.DS]
        if domain and items:
            visit.owned.append((name, endpoints.rrsets(items, selection, host.ttl), 0))
    ours = [
        item for item in found.items.get(wish.sources.service_host, ()) if item.rtype in (nodes.A, nodes.AAAA)
    ]
    if addresses := sorted({value for item in ours for value in item.values}):
        visit.owned += (
            (name, tuple(_address_sets(addresses, host.ttl)), _BY_ENDPOINT) for name in host.servers
        )
    return visit


def _service(obj: Json, host: _Host) -> _Visit:
    addresses = exposure.of_service(obj)
    if addresses is None:
        rrsets = endpoints.with_rules(Rule(nodes.A, policy.UNKNOWN), Rule(nodes.AAAA, policy.UNKNOWN))
    else:
        rrsets = tuple(_address_sets(addresses, host.ttl))
    return _Visit([(name, rrsets, _BY_SERVICE) for name in host.servers if rrsets])


def _address_sets(addresses: Sequence[bytes], ttl: int) -> Iterator[RRset]:
    for size, rtype in endpoints.FAMILIES.items():
        if same := tuple(address for address in addresses if len(address) == size):
            yield RRset(rtype, ttl, same)


_ADAPTERS = {ENTRY: _entry, ENDPOINT: _endpoint, SERVICE: _service}
