"""One question, put to the servers' own `respond`, and the reasons for the reply. No I/O."""

import ipaddress
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import dns.edns
import dns.flags
import dns.message
import dns.name
import dns.rcode
import dns.rdatatype
import dns.rrset

from kubedns_common.answer import nodes, policy, signatures
from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.lookup import Match, Reason, lookup
from kubedns_common.answer.names import WILDCARD, Name, is_within, lineage, parent, to_text
from kubedns_common.answer.respond import answering_domain, respond
from kubedns_common.answer.sky import Registry
from kubedns_common.answer.views import DEFAULT_VIEW
from kubedns_common.api.keys import ZONE_KINDS, Key
from kubedns_common.compile.parse.rdata import type_name
from kubedns_common.compile.verdicts import HIDDEN, SKIPPED
from kubedns_restapi.insight.choices import choices, view_choice
from kubedns_restapi.insight.index import ExplainIndex
from kubedns_restapi.insight.schema import Explained, Explanation, ObjectName, Part, Role, Why
from kubedns_restapi.insight.wanted import namespace_of, selectable_scope
from kubedns_restapi.records import target_infos

MAX_ZONES = 16
MAX_OBJECTS = 32  # for each name and role

Client = ipaddress.IPv4Address | ipaddress.IPv6Address


class Question(NamedTuple):
    member: str
    name: Name
    rtype: int
    client: Client | None = None


def near(index: ExplainIndex, question: Question) -> list[Key]:
    """Return the zones that an explanation could be about."""
    member, name = question.member, question.name
    holders = [key for _, key in index.holders(member, name)] or _resolving(index, member)
    return holders + [key for _, key in index.claimants(member, name)]


def _resolving(index: ExplainIndex, member: str) -> list[Key]:
    return sorted(key for key in index.resolving if key.member == member)


def explain(index: ExplainIndex, question: Question, chosen: Callable[[Key], bool]) -> Explained:
    """Explain it in the closest `chosen` zones that hold the name, and in those that want it in vain."""
    member, name = question.member, question.name
    holders = [(domain, key) for domain, key in index.holders(member, name) if chosen(key)]
    closest = holders[0][0] if holders else b""
    found = [
        _by_zone(index, question, key, chosen) for domain, key in holders[:MAX_ZONES] if domain == closest
    ]
    if not any(index.holders(member, name)):
        beyond = (_beyond(index, question, key) for key in _resolving(index, member) if chosen(key))
        found += islice(filter(None, beyond), MAX_ZONES)
    claimants = (
        (domain, key)
        for domain, key in index.claimants(member, name)
        if len(domain) >= len(closest) and chosen(key)
    )
    for domain, key in islice(claimants, MAX_ZONES):
        why = Why(reason="ZoneNotServed", message=f"the zone asks for {to_text(domain)}, and does not get it")
        part = _faulty(index, key, domain)
        found.append(Explanation(zone=ObjectName.of(key), reasons=[why], objects=list(part)))
    return Explained(name=to_text(name), type=type_name(question.rtype), explanations=found)


def _by_zone(
    index: ExplainIndex, question: Question, root: Key, chosen: Callable[[Key], bool]
) -> Explanation:
    name = question.name
    catalog = index.catalog(root, name)
    domain = answering_domain(catalog, name, question.rtype)
    reply = _reply(catalog, question)
    answering = catalog.holder(domain)
    if answering is None:
        return _forwarded(root, f"it lies in the stub domain {to_text(domain)}")
    if answering.member != root.member or not chosen(answering):
        message = f"another root zone on the same servers answers, as it has {to_text(domain)}"
        out = Explanation(zone=ObjectName.of(root), reasons=[Why(reason="OtherZone", message=message)])
        out.objects += _Trace(index, root, out).losers(name)
        return out
    out = _answered(index, answering, reply)
    trace = _Trace(index, answering, out)
    trace.visit(catalog, domain, question)
    if _asks_for_the_signers_records(index, answering, question):
        out.unknown.append(
            "the keys and signatures, which the servers have besides; see `kubedns dnssec status`"
        )
    if question.rtype in (nodes.CNAME, nodes.ANY):  # For these types no alias is followed.
        return out
    for alias in (rrset for rrset in reply.answer if rrset.rdtype == dns.rdatatype.CNAME):
        target = alias[0].target.to_digestable()
        trace.say("Alias", f"{alias.name} is an alias of {to_text(target)}")
        if target in trace.seen:
            trace.say("AliasLoop", f"the aliases lead back to {to_text(target)}, so the name never resolves")
        elif (inside := catalog.closest(target)) in index.view.root(answering).domains:
            trace.visit(catalog, inside, question._replace(name=target))
        else:
            trace.say("AliasLeaves", f"{to_text(target)} is outside this root zone; the resolver asks for it")
            if catalog.forwarding and answering in index.resolving:
                out.unknown.append(
                    f"the records of {to_text(target)}, which clients of spec.forward also get"
                )
    return out


def _asks_for_the_signers_records(index: ExplainIndex, root: Key, question: Question) -> bool:
    """Whether the answer needs keys or signatures. Only the unsigned content is compiled here."""
    zone = index.view.root(root)
    node = zone.get(question.name)
    return zone.zone.is_signed and question.rtype in signatures.added_types(node or nodes.EMPTY)


def _beyond(index: ExplainIndex, question: Question, root: Key) -> Explanation | None:
    """Return what a zone does with a name that no domain holds: it may have its PTR, or forward it."""
    name = question.name
    catalog, forward = index.catalog(root, name), index.version(root).settings.forward
    forwards = forward is not None and forward == catalog.forwarding
    if domain := catalog.closest(name):
        is_stub = forwards and catalog.holder(domain) is None
        return _forwarded(root, f"it lies in the stub domain {to_text(domain)}") if is_stub else None
    reply = _reply(catalog, question)
    if reply.rcode() == dns.rcode.REFUSED:
        return _forwarded(root, "no zone holds it") if forwards and forward and forward.to else None
    first = next(each for each in catalog.reverse if nodes.rrset(each.get(name) or nodes.EMPTY, nodes.PTR))
    if catalog.holder(first.head.domains[0]) != root:
        return None
    out = _answered(index, root, reply)
    trace = _Trace(index, root, out)
    trace.say("Reverse", "no zone holds the name, and this one has a PTR for the address")
    out.objects += trace.serving(name)
    return out


def _forwarded(root: Key, because: str) -> Explanation:
    why = Why(
        reason="Forwarded", message=f"{because}, so the servers forward it for the clients of spec.forward"
    )
    return Explanation(zone=ObjectName.of(root), reasons=[why], unknown=["what the other servers answer"])


def _answered(index: ExplainIndex, root: Key, reply: dns.message.Message) -> Explanation:
    out = Explanation(
        zone=ObjectName.of(root),
        serial=index.serials.get(root),
        rcode=dns.rcode.to_text(reply.rcode()),
        authoritative=bool(reply.flags & dns.flags.AA),
        answer=_lines(reply.answer),
        authority=_lines(reply.authority),
        additional=_lines(reply.additional),
    )
    out.replicas, out.unknown = index.replicas(root)
    out.secondaries = index.secondaries(root)
    if gap := index.doubt(root):
        out.unknown.append(f"whether the servers give this answer: {gap}")
    return out


def _lines(section: list[dns.rrset.RRset]) -> list[str]:
    return [line for rrset in section for line in rrset.to_text(chunksize=0).splitlines()]


def _reply(catalog: Catalog, question: Question) -> dns.message.Message:
    query = dns.message.make_query(
        dns.name.from_wire(question.name, 0)[0], dns.rdatatype.RdataType.make(question.rtype), flags=0
    )
    source = str(question.client or "")
    if client := question.client:
        query.use_edns(options=[dns.edns.ECSOption(source, client.max_prefixlen)])
    reply = respond(query.to_wire(), catalog, True, (source,))
    return dns.message.from_wire(reply or b"", one_rr_per_rrset=True)


class _Trace:
    """Adds to an explanation what one root zone has at each name of an alias chain."""

    def __init__(self, index: ExplainIndex, root: Key, out: Explanation) -> None:
        self.seen: set[Name] = set()
        self._index = index
        self._root = root
        self._zone = index.view.root(root)
        self._out = out

    def say(self, reason: str, message: str) -> None:
        if (why := Why(reason=reason, message=message)) not in self._out.reasons:
            self._out.reasons.append(why)

    def visit(self, catalog: Catalog, domain: Name, question: Question) -> None:
        name, out = question.name, self._out
        self.seen.add(name)
        match = lookup(self._zone.get, domain, name, question.rtype)
        zones = {above: zone for above in lineage(name) if (zone := self._zone.zone_at(above))}
        if match.apex != domain:
            self.say("NestedZone", f"{to_text(match.apex)} is the nested zone {zones[match.apex]}")
        exists = match.reason is not Reason.NO_NAME
        parts = list(self.serving(match.owner)) if exists else []
        registrations = self._registrations(match, question)
        if registrations is None:
            self._describe(catalog, match, question)
        else:
            parts += registrations
        if not (exists and parts):
            parts += self._idle(name)
        parts += self.losers(name)
        if exists and match.owner != name:
            parts += self.losers(match.owner)
        parts += self._wanting(zones, match, name)
        for apex, zone in zones.items():
            if (verdict := self._index.view.verdict(zone)) and verdict.invalid:
                self.say("LastValidSpec", f"{zone} is invalid, so its last valid spec is in service")
                parts += _faulty(self._index, zone, apex)
        for part in parts:
            if part not in out.objects:
                out.objects.append(part)

    def _registrations(self, match: Match, question: Question) -> list[Part] | None:
        """Return None unless SkyDNS keys decide the answer."""
        name, sky = question.name, self._index.version(self._root).settings.skydns
        own: set[int] = set()
        if match.reason is not Reason.NO_NAME:
            own = {each.rtype for each in nodes.rrsets(match.node)} - {nodes.POLICY}
        settled = question.rtype in own or nodes.CNAME in own or (own and question.rtype == nodes.ANY)
        if not sky or settled or match.reason in (Reason.DELEGATED, Reason.REDIRECTED):
            return None
        nobody = policy.Client(None, "", None)
        names = Registry(self._zone.get, sky, lambda *_: None, nobody, time.time()).registered(match, name)
        if names is None:
            return None
        counted = f"of which {len(names)} count" if names else "and none is there that has not expired"
        self.say(
            "Registered", f"{to_text(name)} stands for the SkyDNS registrations at and below it, {counted}"
        )
        return [
            Part(object=ObjectName.of(key), name=to_text(each), role="Serves")
            for each in sorted(set(names))[:MAX_OBJECTS]
            for key in self._zone.registered_at(each)
        ]

    def _idle(self, name: Name) -> Iterator[Part]:
        """An object with nothing to serve, such as a Service without endpoints, has no claim on its name."""
        if self._zone.get(name):
            return
        for key, why in self._index.view.would_own(self._root, name):
            yield from _faulty(self._index, key, name)
            if not self._index.fault(key):
                yield Part(object=ObjectName.of(key), name=to_text(name), role="Idle", message=why)

    def _describe(self, catalog: Catalog, match: Match, question: Question) -> None:
        name, owner = to_text(question.name), to_text(match.owner)
        if match.reason is Reason.DELEGATED:
            servers = nodes.rrset(match.node, nodes.NS)
            hosts = ", ".join(map(to_text, servers.rdatas if servers else ()))
            self.say("Delegation", f"{owner} is delegated to {hosts}; the resolver asks there")
        elif match.reason is Reason.REDIRECTED:
            self.say("Redirection", f"the DNAME at {owner} redirects every name below it")
        elif match.reason is not Reason.NO_NAME:
            self._describe_records(catalog, match, question)
        elif question.name in catalog.above:
            self.say("EmptyName", f"{name} exists only because another root zone lies below it")
        else:
            self.say("NoName", f"{name} does not exist; the closest name that does is {owner}")
            self._blocked_wildcard(match)

    def _describe_records(self, catalog: Catalog, match: Match, question: Question) -> None:
        """Say what the name, or the wildcard that covers it, has of the question's type."""
        name, owner, rtype = to_text(question.name), to_text(match.owner), question.rtype
        if self._zone.get(match.owner) is None:
            self.say("Pod", f"{name} is made up from its labels, whether or not there is such a pod")
        if match.reason is Reason.WILDCARD:
            self.say("Wildcard", f"{name} does not exist, and the wildcard {owner} covers it")
        view = self._view_of(catalog, match, question)
        types = _types_in(match.node, view)
        plan = policy.plan(match.node, rtype, view)
        is_unknown = plan is not None and plan[0].mode == policy.UNKNOWN
        found = rtype in types or (rtype == nodes.ANY and types)
        if found and match.reason is Reason.EXACT:
            self.say("Exact", f"{name} has {'' if rtype == nodes.ANY else type_name(rtype) + ' '}records")
        elif not types and not match.node[nodes.FLAGS] & nodes.HAS_POLICY:
            self.say("EmptyName", f"{owner} has no records, and exists for the sake of other names")
        elif not found and nodes.CNAME not in types and not is_unknown:
            others = f", only {', '.join(map(type_name, types))}" if types else ""
            self.say("NoData", f"{owner} has no {type_name(rtype)} records{others}")
        if match.reason is Reason.EXACT and not found and nodes.CNAME not in types:
            self._blocked_wildcard(match)
        if plan:
            client = question.client.packed if question.client else None
            reasons, unknown = choices(*plan, catalog.geo_database, client)
            self._out.reasons += reasons
            self._out.unknown += unknown

    def _view_of(self, catalog: Catalog, match: Match, question: Question) -> str:
        """Return the client's view if the name's answer depends on it, and say which that is."""
        differing = policy.views_at(match.node, question.rtype)
        if not differing:
            return DEFAULT_VIEW
        views = self._index.version(self._root).settings.views
        client = question.client.packed if question.client else None
        view, why, unknown = view_choice(views, differing, catalog.geo_database, client)
        self.say(why.reason, why.message)
        self._out.unknown += unknown
        return view

    def _blocked_wildcard(self, match: Match) -> None:
        above = (each for each in lineage(parent(match.owner)) if is_within(each, match.apex))
        wildcard = next(filter(self._zone.get, (WILDCARD + each for each in above)), None)
        if wildcard and wildcard != match.owner:
            why = f"{to_text(wildcard)} does not cover it, because {to_text(match.owner)} exists"
            self.say("WildcardBlocked", why)

    def serving(self, name: Name) -> Iterator[Part]:
        claims = self._zone.served_at(name)
        if len(claims) > MAX_OBJECTS:
            self._out.unknown.append(
                f"{len(claims) - MAX_OBJECTS} more objects at {to_text(name)} are not shown"
            )
        for claim in claims[:MAX_OBJECTS]:
            types = [type_name(each.rtype) for each in claim.rrsets if each.rtype != nodes.POLICY]
            key = claim.claimant.key if self._index.find(claim.claimant.key) else self._root
            targets = target_infos(self._index.view.targets_of(claim))
            if types or targets:
                about = ObjectName.of(key)
                yield Part(object=about, name=to_text(name), role="Serves", types=types, targets=targets)

    def losers(self, name: Name) -> Iterator[Part]:
        for key, loss in islice(self._zone.losers_at(name).items(), MAX_OBJECTS):
            role: Role = "Hidden" if loss.reason == HIDDEN else "Conflict"
            message = f"{to_text(name)} {loss.why}"
            yield Part(object=ObjectName.of(key), name=to_text(name), role=role, message=message)

    def _wanting(self, zones: dict[Name, Key], match: Match, name: Name) -> Iterator[Part]:
        """Yield the objects that would have had a say, but for a fault."""
        index, namespace = self._index, namespace_of(self._root)
        above = [each for each in lineage(parent(name)) if any(is_within(each, apex) for apex in zones)]
        wildcards = [WILDCARD + each for each in above if len(each) >= len(match.owner) - len(WILDCARD)]
        if match.reason is Reason.EXACT:
            wildcards = []
        for wanted in dict.fromkeys((name, *above, *wildcards)):
            slots = [(scope, wanted[:-1]) for scope in (self._root, namespace)]
            for apex, zone in zones.items():
                if is_within(wanted, apex):
                    slots += [(scope, wanted[: -len(apex)]) for scope in (zone, namespace)]
            keys = dict.fromkeys(key for slot in slots for key in islice(index.wanted.at(*slot), MAX_OBJECTS))
            for key in keys:
                if key not in zones.values() and (wanted not in above or self._reaches(key, wanted, name)):
                    yield from _faulty(index, key, wanted)
        if match.reason is Reason.EXACT:
            return
        yield from self._unselected(name)
        for apex in zones:
            twice = name[:-1] + apex
            message = f"it serves {to_text(twice)}, as its names are relative to the zone; shorten the name"
            for claim in self._zone.served_at(twice)[:MAX_OBJECTS]:
                about = ObjectName.of(claim.claimant.key)
                yield Part(object=about, name=to_text(name), role="Misnamed", message=message)

    def _unselected(self, name: Name) -> Iterator[Part]:
        """Yield the objects that the zone would select, if they had this name in full."""
        index, selector = self._index, self._zone.zone.selector(self._zone.config)
        if selector is None or not (domain := selector.domain_of(name)):
            return
        wanting = index.wanted.at(selectable_scope(self._root.member), name[: -len(domain)])
        for key in islice(wanting, MAX_OBJECTS):
            if (obj := index.find(key)) and selector.filters_passed(key, obj):
                yield from _faulty(index, key, name)

    def _reaches(self, key: Key, above: Name, name: Name) -> bool:
        """Whether what an object wants at an ancestor bears on the name."""
        spec = (self._index.find(key) or {}).get("spec") or {}
        is_service = parent(parent(name)) == above and name.startswith(b"_", 1)
        return key.kind in ZONE_KINDS or bool(spec.get("NS") or (spec.get("SRV") and is_service))


def _types_in(node: nodes.Node, view: str) -> list[int]:
    """Return the types of which the clients of a view get records at a name."""
    types = {each.rtype for each in nodes.rrsets(node)} - {nodes.POLICY}
    for rtype in (nodes.A, nodes.AAAA):
        if plan := policy.plan(node, rtype, view):
            _, addresses = plan
            if addresses is None:
                types.discard(rtype)
            else:
                types.add(rtype)
    return sorted(types)


def _faulty(index: ExplainIndex, key: Key, name: Name) -> Iterator[Part]:
    """Yield the object's fault, unless it only loses names: the tree knows which."""
    verdict = index.view.verdict(key) if key in index.objects else None
    fault = index.fault(key)
    if fault and (fault.reason == SKIPPED or not (verdict and verdict.root) or verdict.invalid):
        role: Role = "Skipped" if fault.reason == SKIPPED else "Invalid"
        yield Part(object=ObjectName.of(key), name=to_text(name), role=role, message=fault.message)
