"""A zone's records, a page at a time. No I/O."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kubedns_common.answer import nodes
from kubedns_common.answer.names import Name, relative_text, to_text
from kubedns_common.api.keys import DNS_KINDS, DNS_RECORD, ENTRY, PLURALS, ZONE, Json, Key
from kubedns_common.api.yaml_text import dump
from kubedns_common.compile.merge.claims import Claim
from kubedns_common.compile.parse.rdata import type_name, wire_text
from kubedns_common.compile.view import RootZone
from kubedns_restapi.console.access import Sight
from kubedns_restapi.insight.index import ExplainIndex
from kubedns_restapi.insight.listing import Section
from kubedns_restapi.lookup import LookupFailedError

PAGE_NAMES = 50
SEARCH_SLICE = 500  # names that a search reads with one hold of the lock
MAX_VALUES = 10  # shown of one set
MAX_OWNERS = 3  # shown of one set
MAX_MANIFESTS = 10  # copied of one set's owners
MAX_VALUE_TEXT = 1000


class Owner(NamedTuple):
    """An object that gives records to a set."""

    key: Key | None  # None for an object that is out of sight
    is_held: bool = False  # The object is gone, and the zone's protection keeps the records.


class Row(NamedTuple):
    """One record set."""

    type: str
    ttl: int | None
    values: list[str]
    more_values: int
    owners: list[Owner]
    more_owners: int
    is_steered: bool


class NameRows(NamedTuple):
    """The record sets of one name that match a search."""

    name: str
    label: str  # the part of the name before its zone's apex
    rows: list[Row]


class Search(NamedTuple):
    text: str = ""  # in lower case
    rtype: int = 0  # 0 for all types


class Page(NamedTuple):
    names: list[NameRows]
    end: int  # the position after the last name that was read
    total: int


def read_page(
    index: ExplainIndex, zone: Key, sight: Sight, search: Search, start: int, most: int = PAGE_NAMES
) -> Page:
    """Read names from a position on, until `most` of them match or a slice of them is read."""
    root, sections = index.view.root(index.view.placements[zone].root), index.sections(zone)
    found, end = [], start
    for name, apex in islice(_names_from(sections, start), SEARCH_SLICE):
        end += 1
        if rows := list(_rows(root, name, sight, search)):
            label = "" if name == apex or not apex else relative_text(name[: -len(apex)])
            found.append(NameRows(to_text(name), label, rows))
            if len(found) == most:
                break
    return Page(found, end, sum(len(section.names) for section in sections))


def _names_from(sections: Sequence[Section], start: int) -> Iterator[tuple[Name, Name]]:
    for section in sections:
        for listed in section.names.islice(start):
            yield listed.name, listed.apex
        start = max(start - len(section.names), 0)


def _rows(root: RootZone, name: Name, sight: Sight, search: Search) -> Iterator[Row]:
    claims = root.served_at(name)
    name_matches = search.text in to_text(name)

    def matches_besides_values(owning: Sequence[Claim]) -> bool:
        return name_matches or any(_is_owned_by(claim, sight, search.text) for claim in owning)

    rrsets = [each for each in nodes.rrsets(root.get(name) or nodes.EMPTY) if each.rtype != nodes.POLICY]
    for rrset in rrsets:
        if search.rtype not in (0, rrset.rtype):
            continue
        # The default NS record of a zone is in no claim.
        owning = [claim for claim in claims if _has_type(claim, rrset.rtype)] or claims[:1]
        wires = rrset.rdatas
        if not matches_besides_values(owning):
            wires = tuple(wire for wire in wires if search.text in wire_text(rrset.rtype, wire).lower())
        if wires:
            values = [_shown(rrset.rtype, wire) for wire in wires[:MAX_VALUES]]
            yield _row(type_name(rrset.rtype), rrset.ttl, values, len(rrset.rdatas), owning, sight)
    # A SkyDNS registration, or a name whose addresses are not known yet, has no record sets.
    if not rrsets and not search.rtype and matches_besides_values(claims):
        yield _row("", None, [], 0, claims, sight)


def _row(
    rtype: str, ttl: int | None, values: list[str], count: int, claims: Sequence[Claim], sight: Sight
) -> Row:
    owners = list(dict.fromkeys(_owner(claim, sight) for claim in claims))
    is_steered = rtype in ("", "A", "AAAA") and any(claim.is_steered for claim in claims)
    shown = owners[:MAX_OWNERS]
    return Row(rtype, ttl, values, count - len(values), shown, len(owners) - len(shown), is_steered)


def _shown(rtype: int, wire: bytes) -> str:
    text = wire_text(rtype, wire)
    if rtype == nodes.SOA:  # The stored record has no serial yet.
        server, mailbox, _, *times = text.split()
        return " ".join([server, mailbox, "(serial)", *times])
    return text if len(text) <= MAX_VALUE_TEXT else f"{text[:MAX_VALUE_TEXT]}…"


def _has_type(claim: Claim, rtype: int) -> bool:
    return any(rrset.rtype == rtype for rrset in claim.rrsets)


def _owner(claim: Claim, sight: Sight) -> Owner:
    return Owner(claim.claimant.key if claim.claimant.key in sight else None, claim.is_held)


def _is_owned_by(claim: Claim, sight: Sight, text: str) -> bool:
    """A search must not confirm a guess at the name of an object that is out of sight."""
    key = claim.claimant.key
    return text in f"{key.namespace}/{key.name}" and key in sight


def as_yaml(index: ExplainIndex, zone: Key, sight: Sight, name: Name, rtype: int) -> str:
    """Return the manifests behind a record set.

    The right to zones shows only the specs of zones and entries, as in an undo. For any other owner,
    and for very many owners, these are new objects that would give the same records.
    """
    placement = index.view.placements[zone]
    root = index.view.root(placement.root)
    claims = [claim for claim in root.served_at(name) if not rtype or _has_type(claim, rtype)]
    claims = claims or list(root.served_at(name)[:1])
    if not claims:
        raise LookupFailedError(404, f"this zone has no records at {to_text(name)}")
    keys = list(dict.fromkeys(claim.claimant.key for claim in claims))
    may_show = all(key in sight and key.kind in PLURALS and key in index.objects for key in keys)
    if may_show and len(keys) <= MAX_MANIFESTS and not any(claim.is_held for claim in claims):
        return "---\n".join(_as_served(index, key) for key in keys)

    apex, rrset = claims[0].apex, nodes.rrset(root.get(name) or nodes.EMPTY, rtype)
    if apex not in placement.apexes or rrset is None or rtype in (nodes.SOA, nodes.POLICY):
        raise LookupFailedError(404, "no entry could give these records")
    label = relative_text(name[: -len(apex)])
    objects = [_entry(zone, label, rrset)] if zone.kind == ZONE else _dns_records(zone, label, rrset)
    return "# This would give the same records.\n" + "---\n".join(map(dump, objects))


def _as_served(index: ExplainIndex, key: Key) -> str:
    """After a bad edit, an object is served with its last valid spec."""
    obj, verdict = index.objects[key], index.view.verdict(key)
    labels = obj["metadata"].get("labels")
    if verdict and verdict.invalid and verdict.accepted_spec:
        remark = "# Its present spec is invalid. This is the last valid one, which is served.\n"
        return remark + dump(_manifest(key, verdict.accepted_spec, labels))
    return dump(_manifest(key, obj.get("spec"), labels))


def _manifest(key: Key, spec: Json | None, labels: Json | None = None) -> Json:
    metadata: Json = {"name": key.name, "namespace": key.namespace}
    if labels:
        metadata["labels"] = labels
    api_version = DNS_KINDS[key.kind].api_version
    return {"apiVersion": api_version, "kind": key.kind, "metadata": metadata, "spec": spec}


def _entry(zone: Key, label: str, rrset: nodes.RRset) -> Json:
    rtype = type_name(rrset.rtype)
    values = [wire_text(rrset.rtype, wire) for wire in rrset.rdatas]
    records = [{"type": rtype, "values": values, "TTL": rrset.ttl}]
    key = zone._replace(kind=ENTRY, name=_object_name(label, rtype))
    return _manifest(key, {"zoneRef": zone.name, "dnsNames": [label], "records": records})


def _dns_records(zone: Key, label: str, rrset: nodes.RRset) -> list[Json]:
    """A DNSZone takes no entries, and a DNSRecord holds one value."""
    rtype, objects = type_name(rrset.rtype), []
    for number, wire in enumerate(rrset.rdatas, 1):
        record = {"name": label, "type": rtype, "ttl": str(rrset.ttl), "value": wire_text(rrset.rtype, wire)}
        key = zone._replace(kind=DNS_RECORD, name=f"{_object_name(label, rtype)}-{number}")
        objects.append(_manifest(key, {"record": record, "dnsZoneRef": {"name": zone.name}}))
    return objects


def _object_name(label: str, rtype: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", f"{label[:200]} {rtype}".lower()))
