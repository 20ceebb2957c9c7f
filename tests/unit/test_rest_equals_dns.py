"""REST has a compiler of its own, and shows entries as they are written. It must still say what DNS says."""

import random

import dns.flags
import dns.message
import dns.name
import dns.rcode
import dns.rdata
import pytest

from kubedns_common.answer import nodes
from kubedns_common.answer.names import to_text
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.zones.domains import Pools
from kubedns_restapi.lookup import LookupFailedError, RestLookup
from tests.support.edits import ADDRESSES, NAMES, SERVICE_NAMES, EditedWorld
from tests.support.steering import SteeredWorld
from tests.support.teams import TeamsWorld

TYPES = ["A", "AAAA", "TXT", "MX", "SRV", "NS", "DNAME"]
LABELS = [*NAMES, *SERVICE_NAMES, "x", "x.a", "c", "ns1", "_web._tcp.s.default.svc", "dns-version"]


def ask(world, name, rtype):
    return dns.message.from_wire(world.wire(str(name), rtype, tcp=True))


def values(section, name, rtype):
    return {data for rrset in section if rrset.name == name and rrset.rdtype.name == rtype for data in rrset}


def as_rdata(rtype, shown, apex):
    """Read REST's values as a client would."""
    if rtype == "SRV":
        targets = [target for service in shown for target in service["records"]]
        shown = [f"{t.get('priority', 0)} {t.get('weight', 0)} {t['port']} {t['host']}" for t in targets]
    elif rtype == "CNAME":
        shown = [shown]
    origin = dns.name.root if rtype in ("CNAME", "NS") else apex
    return {dns.rdata.from_text("IN", rtype, text, origin, relativize=False) for text in shown}


def compare_name(world, rest, root, name):
    """Return how many records were compared."""
    (info,) = rest.by_name("default", root.namespace, root.name, str(name), "object")
    shown, apex = dict(info.records), dns.name.from_text(info.zone.names[0])
    reply = ask(world, name, "A")
    if reply.rcode() == dns.rcode.SERVFAIL:  # It has no addresses yet, or its CNAME's target has none.
        may_list_registrations = world.versions[root].settings.skydns is not None
        assert may_list_registrations or not {"A", "AAAA"} & shown.keys()
        return 0
    if not reply.flags & dns.flags.AA:
        cut = dns.name.from_text(info.names[0])
        assert as_rdata("NS", shown["NS"], apex) == values(reply.authority, cut, "NS")
        return 1
    if alias := values(reply.answer, name, "CNAME"):
        assert as_rdata("CNAME", shown["CNAME"], apex) == alias
        return 1
    assert "CNAME" not in shown

    # An entry's SRV field shows under its plain name, and DNS has it below.
    fields = [each for each in shown.get("SRV", ()) if each["records"][0]["host"] == "a"]
    if fields and not str(name).startswith("*") and world.engine.view.root(root).get(name.to_wire()):
        below = dns.name.from_text("_s._tcp", name)
        reply = ask(world, below, "SRV")
        is_hidden = not reply.flags & dns.flags.AA or values(reply.answer, below, "CNAME")
        assert is_hidden or as_rdata("SRV", fields, apex) <= values(reply.answer, below, "SRV")
    shown["SRV"] = [each for each in shown.get("SRV", ()) if each not in fields]

    count = 0
    for rtype in TYPES:
        in_rest = as_rdata(rtype, shown.get(rtype, ()), apex)
        in_dns = values(ask(world, name, rtype).answer, name, rtype)
        if rtype == "NS" and name == apex:  # The zone's own name servers are in `zone`.
            assert in_rest <= in_dns
        else:
            assert in_rest == in_dns, (name, rtype)
        count += len(in_rest)
    return count


def compare_address(world, rest, root, address):
    try:
        infos = rest.by_address("default", root.namespace, root.name, address, "object")
    except LookupFailedError:
        infos = []
    wire = dns.rdata.from_text("IN", "A", address).to_wire()
    with_address = {
        to_text(name)
        for name, node in world.versions[root].items()
        if name and name[0] < 64 and any(wire in each.rdatas for each in nodes.rrsets(node))
    }
    assert {name for info in infos for name in info.names} == with_address


class WorldWithoutDraws(SteeredWorld):
    """With a draw by weight, one reply has only some of the addresses that REST lists."""

    weights = (None,)


SEEDS = {EditedWorld: 25, TeamsWorld: 4, WorldWithoutDraws: 4}


@pytest.mark.parametrize(
    ("world_type", "seed"), [(each, seed) for each, count in SEEDS.items() for seed in range(count)]
)
def test_rest_equals_dns(world_type, seed):
    world = world_type(random.Random(seed), pools=Pools.PER_SHARD)
    rest = RestLookup(Engine(follower=True), "default")
    world.observers.append(rest.apply)
    world.start()
    compared = 0
    for _ in range(3):
        for _ in range(25):
            world.edit()
        for root, version in world.versions.items():
            for domain in version.head.domains:
                for text in LABELS:
                    name = dns.name.from_text(text, dns.name.from_wire(domain, 0)[0])
                    if world.catalog.holder(world.catalog.closest(name.to_wire())) == root:
                        compared += compare_name(world, rest, root, name)
            for address in ADDRESSES:
                compare_address(world, rest, root, address)
    assert compared
