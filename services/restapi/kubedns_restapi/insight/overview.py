"""The zones as a tree. No I/O."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nsmallest

from kubedns_common.answer import nodes
from kubedns_common.answer.names import relative_text, to_text
from kubedns_common.api.keys import ZONE_KINDS, Key
from kubedns_common.api.objects import condition, ds_records
from kubedns_common.compile.verdicts import MAX_LISTED
from kubedns_restapi.insight.index import ExplainIndex
from kubedns_restapi.insight.problems import problems
from kubedns_restapi.insight.schema import ObjectName, Overview, ZoneState
from kubedns_restapi.insight.wanted import reference, written_names


def overview(index: ExplainIndex, member: str, namespace: str | None) -> Overview:
    """Describe the zones and problems of one namespace, or with None of all."""
    placements = index.view.placements
    keys = sorted(key for key in index.zones if key.member == member and namespace in (None, key.namespace))
    faults, homeless = defaultdict[Key, list[Key]](list), []
    for key, scopes in index.faulty.items():
        if key.kind in ZONE_KINDS:
            continue
        for scope in scopes:
            faults[scope].append(key)
            if not scope.kind and key.member == member and namespace in (None, key.namespace):
                homeless.append(key)
    states = {key: zone_state(index, key, faults[key]) for key in keys}
    tops: list[ZoneState] = []
    for key, state in states.items():
        if key in placements:
            above = key.zone(placements[key].config.parent)
        else:
            above = reference(key, index.find(key) or {})
        if above in placements:  # Zones that are not served may form a cycle, so none is nested in those.
            states[above].nested.append(state)
        else:
            tops.append(state)
    return Overview(zones=tops, homeless=_first(homeless), problems=problems(index, member, namespace))


def _first(keys: Iterable[Key]) -> list[ObjectName]:
    return list(map(ObjectName.of, nsmallest(MAX_LISTED, keys)))


def zone_state(index: ExplainIndex, key: Key, faults: list[Key]) -> ZoneState:
    """Describe one zone without those nested in it. `faults` are its faulty objects."""
    obj, placement, fault = index.find(key) or {}, index.view.placements.get(key), index.fault(key)
    status = obj.get("status") or {}
    state = ZoneState(zone=ObjectName.of(key), domains=[], state="Failed", faults=len(faults))
    state.faulty = _first(each for each in faults if each.namespace == key.namespace)
    state.message = fault.message if fault else status.get("message") or None
    if placement is None:
        state.domains = list(map(relative_text, written_names(obj)))
        return state
    apexes = list(dict.fromkeys(placement.apexes))
    state.domains = list(map(to_text, apexes))
    state.records = sum(section.records for section in index.sections(key))
    servers = nodes.rrset(index.view.root(placement.root).get(apexes[0]) or nodes.EMPTY, nodes.NS)
    state.nameServers = sorted(map(to_text, servers.rdatas if servers else ()))
    replicas, unknown = index.replicas(placement.root)
    serial = index.serials.get(placement.root)
    if key == placement.root:
        state.serial, state.replicas, state.unknown = serial, replicas, unknown
        state.secondaries = index.secondaries(key)
        state.ds = ds_records(obj) or None
        if doubt := index.doubt(key):
            state.unknown.append(f"whether these are the servers' records: {doubt}")
    if fault:
        state.state = "Pending" if fault.reason == "Pending" else "Failed"
    elif status and "uid" in obj["metadata"]:  # A zone from a file has a status only for DNSSEC.
        ready = condition(obj, "Ready").get("status") == "True"
        state.state = status.get("state") or ("Ready" if ready else "Pending")
    elif "uid" in obj["metadata"]:  # No service has seen it yet.
        state.state = "Pending"
    else:
        state.state = "Ready" if replicas else "Valid"
    return state
