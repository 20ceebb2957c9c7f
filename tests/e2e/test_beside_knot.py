"""Seeded random zone files, served by `kubedns serve` and by Knot. KNOT_ZONES sets how many."""

import os
import random
import re
import socket
import tempfile
from collections import Counter

import dns.message
import dns.query
import pytest

from kubedns.local.ports import free_port
from tests.support.dns_client import Reply
from tests.support.peers import Peer
from tests.support.stack import Service
from tests.support.waiting import until

ZONES = int(os.environ.get("KNOT_ZONES", 12))
LABELS = ("a", "b", "c", "_d", "e\\.f")
TYPES = ("A", "AAAA", "TXT", "MX", "SRV", "CAA", "CNAME", "NS", "DS", "DNAME", "TYPE65280")
KNOT_ALIASES = 5  # Knot follows no more CNAMEs than this.
# The types that one name may have. CNAME is listed twice so that chains are common.
SHAPES = [("A",), ("A", "AAAA"), ("A", "MX", "TXT"), ("SRV", "CAA"), ("TYPE65280",), ("CNAME",), ("CNAME",)]
SHAPES_WITHOUT_WILDCARD = [*SHAPES, ("NS",), ("NS", "DS"), ("DNAME",)]


def some_name(rng, apex, wild=0.0):
    labels = [rng.choice(LABELS) for _ in range(rng.choice((0, 1, 1, 2, 2, 3)))]
    if rng.random() < wild:
        labels.insert(0, "*")
    return ".".join([*labels, apex])


def random_zone(rng, apex):
    """Return zone-file values by owner and type. Nothing lies below a DNAME, which Knot would refuse."""

    def host():
        return some_name(rng, apex) if rng.random() < 0.8 else "elsewhere.test."

    values = {
        "A": lambda: f"192.0.2.{rng.randrange(256)}",
        "AAAA": lambda: f"2001:db8::{rng.randrange(65536):x}",
        "TXT": lambda: f'"{"x" * rng.randrange(256)}" "\\{rng.randrange(256):03}"',
        "MX": lambda: f"{rng.randrange(9)} {host()}",
        "SRV": lambda: f"1 2 3 {host()}",
        "CAA": lambda: f'0 issue "ca{rng.randrange(9)}.test"',
        "TYPE65280": lambda: f"\\# 2 {rng.randrange(65536):04x}",
        "DS": lambda: f"1 13 2 {rng.randbytes(32).hex()}",
    }

    def some_values(rtype):
        count = 1 if rtype in ("CNAME", "DNAME") else rng.randint(1, 3)
        make = values.get(rtype, host)
        return {make() for _ in range(count)}

    sets = {}
    for _ in range(25):
        name = some_name(rng, apex, wild=0.2)
        types = rng.choice(SHAPES if name.startswith("*") else SHAPES_WITHOUT_WILDCARD)
        if name != apex:
            sets[name] = {rtype: some_values(rtype) for rtype in types}
    redirected = tuple(f".{name}" for name in sets if "DNAME" in sets[name])
    soa = f"ns.{apex} ops.{apex} 1 7200 1800 86400 {rng.choice((60, 9999))}"
    top = {apex: {"SOA": {soa}, "NS": {f"ns.{apex}"}}, f"ns.{apex}": {"A": {"192.0.2.53"}}}
    return top | {name: each for name, each in sets.items() if not name.endswith(redirected)}


def zone_file(rng, zone):
    lines = []
    for name, sets in zone.items():
        for rtype, values in sets.items():
            ttl = rng.choice((0, 30, 3600))
            lines += [f"{name} {ttl} IN {rtype} {value}\n" for value in sorted(values)]
    return "".join(lines)


@pytest.fixture
def servers(tmp_path):
    """The zones by apex, and the addresses of our server and of Knot, which both serve them."""
    zones, port = {}, free_port()
    folder = tmp_path / "zones"
    folder.mkdir()
    for seed in range(ZONES):
        rng, apex = random.Random(seed), f"z{seed}.test."
        zones[apex] = random_zone(rng, apex)
        (folder / f"{apex}zone").write_text(zone_file(rng, zones[apex]))
    ours = Service("serve", ["serve", folder, "--no-rest"], tmp_path, dns=True)
    with tempfile.TemporaryDirectory() as run:  # a socket's path must be short
        config = (
            f"server:\n  listen: 127.0.0.1@{port}\n  rundir: {run}\n  udp-workers: 1\n  tcp-workers: 1\n"
            f"database:\n  storage: {run}\ntemplate:\n  - id: default\n    storage: {folder}\nzone:\n"
        )
        config += "".join(f"  - domain: {apex}\n" for apex in zones)
        knot = Peer("knotd", [], config, tmp_path, port)
        try:
            until(lambda: all(knot.serial(apex) for apex in zones), 120)
            until(ours.is_ready, 120)
            yield zones, ours.dns, ("127.0.0.1", port)
        finally:
            knot.stop()
            ours.stop()


def exchange(address, queries):
    with socket.create_connection(address, timeout=30) as sock:
        sock.sendall(b"".join(query.to_wire(prepend_length=True) for query in queries))
        return [Reply.of(dns.query.receive_tcp(sock)[0]) for _ in queries]


def comparable(reply):
    """Leave out the serial, since ours is at least the time, and the order of additional records."""
    return re.sub(r"\d+ 7200", "", str(reply._replace(additional=sorted(reply.additional))))


def without_occluded(reply, zone, apex):
    """Remove the addresses that Knot adds although they lie at or below a cut, and are no glue.

    By RFC 1034, glue is for name servers only (4.2.1), and a delegation cancels wildcards (4.3.3).
    """
    cuts = tuple(f".{name}" for name in zone if "NS" in zone[name] and name != apex)
    servers = {line.split()[3] for line in reply.answer + reply.authority if line.split()[2] == "NS"}

    def belongs(line):
        host = line.split()[0]
        return not f".{host}".endswith(cuts) or (host in servers and host in zone)

    return reply._replace(additional=list(filter(belongs, reply.additional)))


def kind(reply):
    types = [line.split()[2] for line in reply.answer]
    if not reply.aa:
        return "referral"
    for alias in ("DNAME", "CNAME"):
        if alias in types:
            return alias
    return "data" if types else reply.rcode


def test_random_zones_get_knots_answers(servers):
    zones, our_address, knots_address = servers
    seen, differences = Counter(), []
    for apex, zone in zones.items():
        rng = random.Random(apex)
        asked = [(name, rtype) for name in zone for rtype in (*zone[name], rng.choice(TYPES))]
        asked += [(some_name(rng, apex, wild=0.1), rng.choice(TYPES)) for _ in range(60)]
        queries = [dns.message.make_query(*each, flags=0) for each in asked]
        our_replies, knots_replies = exchange(our_address, queries), exchange(knots_address, queries)
        for question, ours, knots in zip(asked, our_replies, knots_replies, strict=True):
            if sum(" CNAME " in line for line in knots.answer) >= KNOT_ALIASES:
                seen["long chain"] += 1
                same = ours.answer[: len(knots.answer)] == knots.answer
            else:
                expected = without_occluded(knots, zone, apex)
                seen[kind(knots) if expected == knots else "occluded address"] += 1
                same = comparable(ours) == comparable(expected)
            if not same:
                differences.append(f"{question}\n  ours:  {ours}\n  Knot's: {knots}")
    print(f"{len(zones)} zones, {seen.total()} questions: {dict(seen)}")
    assert len(differences) == 0, "\n".join(differences[:12])
    assert seen.keys() >= {"data", "NOERROR", "NXDOMAIN", "referral", "CNAME", "DNAME"}
