"""What the list of zones and the page of one zone show. No I/O."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import chain, islice
from typing import NamedTuple

from kubedns_common.answer import nodes
from kubedns_common.answer.names import Name, is_within, to_text
from kubedns_common.api import holds
from kubedns_common.api.keys import ZONE_KINDS, Json, Key
from kubedns_common.api.objects import condition, ds_records, signed_domains
from kubedns_common.compile.parse.rdata import type_name, wire_text
from kubedns_common.compile.verdicts import TargetReport
from kubedns_common.dnssec.policy import CONDITION as DNSSEC
from kubedns_common.dnssec.policy import Step
from kubedns_restapi.console.access import Sight
from kubedns_restapi.insight.index import ExplainIndex
from kubedns_restapi.insight.overview import overview, zone_state
from kubedns_restapi.insight.problems import problems_of
from kubedns_restapi.insight.schema import ObjectName, Problem, ZoneState
from kubedns_restapi.insight.wanted import reference
from kubedns_restapi.lookup import LookupFailedError

PAGE_ZONES = 100
MAX_PROBLEMS = 50
MAX_STEERED = 50

_HOLD_REASONS = (holds.RECORDS_REMOVED, holds.DOMAIN_REMOVED, holds.ZONE_DELETED, *holds.STOPPING_REASONS)
_LEVELS = ("Held", "Fault", "Warning")

_FIRST_SIGNING = (Step.STARTING, Step.AWAITING_DS, Step.SIGNED)
_ROLLOVER = (Step.PUBLISHING_KEY, Step.AWAITING_NEW_DS, Step.RETIRING_KEY, Step.SIGNED)
_LEAVING = (Step.LEAVING, Step.UNSIGNED)


class Finding(NamedTuple):
    """A problem, with the zone whose page has it."""

    level: str  # one of _LEVELS
    problem: Problem
    zone: Key | None


class Branch(NamedTuple):
    """A zone in the tree."""

    state: ZoneState
    levels: list[str]  # of each of its findings
    nested: list["Branch"]

    def walk(self) -> Iterator["Branch"]:
        yield self
        for each in self.nested:
            yield from each.walk()


class Tree(NamedTuple):
    findings: list[Finding]
    branches: list[Branch]


class KeySteps(NamedTuple):
    """The steps of a signed domain, of which `status` names the present one."""

    status: Json
    steps: tuple[Step, ...]


class Steered(NamedTuple):
    """An object whose addresses are chosen among targets."""

    name: str
    owner: Key
    report: TargetReport


class ZoneDetails(NamedTuple):
    """What the overview of a zone shows below its heading."""

    findings: list[Finding]
    nested: list[Key]
    for_parent: list[str]  # zone-file lines
    lacking_glue: list[str]
    key_steps: list[KeySteps]
    dnssec: Json  # the condition
    steered: list[Steered]
    has_more_steered: bool


def zone_tree(index: ExplainIndex, sight: Sight, text: str) -> Tree:
    """Return the zones in sight whose families have the text, those with the worst findings first."""
    namespaces = [None] if sight.namespaces is None else sorted(sight.namespaces)
    overviews = [overview(index, sight.member, namespace) for namespace in namespaces]
    findings = _findings(index, sight, chain.from_iterable(each.problems or () for each in overviews))
    levels: dict[Key | None, list[str]] = {}
    for finding in findings:
        levels.setdefault(finding.zone, []).append(finding.level)

    def branch(state: ZoneState) -> Branch:
        own_levels = levels.get(_key_of(state.zone, sight.member), [])
        return Branch(state, own_levels, [branch(each) for each in state.nested])

    branches = [branch(state) for each in overviews for state in each.zones]
    branches = [top for top in branches if any(_has_text(each.state, text) for each in top.walk())]
    return Tree(findings, sorted(branches, key=lambda top: (_worst(top), top.state.domains)))


def _has_text(state: ZoneState, text: str) -> bool:
    return any(text in each for each in (*state.domains, f"{state.zone.namespace}/{state.zone.name}"))


def _worst(top: Branch) -> int:
    return min((_LEVELS.index(level) for each in top.walk() for level in each.levels), default=len(_LEVELS))


def _key_of(name: ObjectName, member: str) -> Key:
    return Key(member, name.namespace, name.kind, name.name)


def _findings(index: ExplainIndex, sight: Sight, problems: Iterable[Problem]) -> list[Finding]:
    findings = []
    for problem in problems:
        zone = _zone_of(index, _key_of(problem.object, sight.member))
        level = "Held" if problem.reason in _HOLD_REASONS else problem.severity
        findings.append(Finding(level, problem, zone if zone and zone in sight else None))
    # A zone's own fault is often the cause of its objects' faults.
    return sorted(
        findings, key=lambda each: (_LEVELS.index(each.level), each.problem.object.kind not in ZONE_KINDS)
    )


def _zone_of(index: ExplainIndex, key: Key) -> Key | None:
    """Return the zone that an object is, names, or else is served in."""
    if key.kind in ZONE_KINDS:
        return key
    named = reference(key, index.find(key) or {})
    return named if named in index.zones else index.view.root_of(key)


def state_of(index: ExplainIndex, zone: Key) -> ZoneState:
    if zone not in index.zones:
        raise LookupFailedError(404, "there is no such zone")
    return zone_state(index, zone, [])


def zone_details(index: ExplainIndex, zone: Key, sight: Sight) -> ZoneDetails:
    """The cost grows with the zones and the objects that have a problem, but not with the zone's names."""

    def first_of(keys: Iterable[Key]) -> list[Key]:
        ours = (key for key in keys if key in sight and _zone_of(index, key) == zone)
        return nsmallest(MAX_PROBLEMS + 1, ours)

    troubled = {zone, *first_of(index.faulty), *first_of(index.warned)}
    obj = index.find(zone) or {}
    for_parent, lacking_glue = _delegation(index, zone) if index.view.is_root(zone) else ([], [])
    steered = list(islice(_steered(index, zone, sight), MAX_STEERED + 1))
    return ZoneDetails(
        findings=_findings(index, sight, problems_of(index, troubled)),
        nested=sorted(
            key for key in index.zones if key.tenant == zone.tenant and parent_of(index, key) == zone
        ),
        for_parent=for_parent + ds_records(obj),
        lacking_glue=lacking_glue,
        key_steps=[KeySteps(domain, _steps_around(domain["step"])) for domain in signed_domains(obj)],
        dnssec=condition(obj, DNSSEC),
        steered=steered[:MAX_STEERED],
        has_more_steered=len(steered) > MAX_STEERED,
    )


def parent_of(index: ExplainIndex, zone: Key) -> Key | None:
    placement = index.view.placements.get(zone)
    return zone.zone(placement.config.parent) if placement and placement.root != zone else None


def _delegation(index: ExplainIndex, key: Key) -> tuple[list[str], list[str]]:
    """Return the NS records and the glue for the parent, and the servers that need glue and lack it."""
    root = index.view.root(key)

    def lines(name: Name, rtype: int) -> list[str]:
        rrset = nodes.rrset(root.get(name) or nodes.EMPTY, rtype)
        values = [wire_text(rtype, wire) for wire in rrset.rdatas] if rrset else []
        return [f"{to_text(name)} IN {type_name(rtype)} {value}" for value in values]

    records, lacking = [], []
    for domain in sorted(root.domains):
        records += lines(domain, nodes.NS)
        servers = nodes.rrset(root.get(domain) or nodes.EMPTY, nodes.NS)
        for host in servers.rdatas if servers else ():
            if is_within(host, domain):
                glue = lines(host, nodes.A) + lines(host, nodes.AAAA)
                records += glue
                if not glue:
                    lacking.append(to_text(host))
    return records, lacking


def _steps_around(step: str) -> tuple[Step, ...]:
    return next((steps for steps in (_FIRST_SIGNING, _ROLLOVER, _LEAVING) if step in steps), ())


def _steered(index: ExplainIndex, zone: Key, sight: Sight) -> Iterator[Steered]:
    """Yield each object with targets once, under its first name."""
    if zone not in index.view.placements:
        return
    root, seen = index.view.root(index.view.placements[zone].root), set()
    for section in index.sections(zone):
        for listed in section.steered:
            for claim in root.served_at(listed.name):
                key = claim.claimant.key
                if key in sight and key not in seen and (report := index.view.targets_of(claim)):
                    seen.add(key)
                    yield Steered(to_text(listed.name), key, report)
