"""What an update is allowed to do, and the entries that it comes to."""

import copy
import random
import re
import struct
import time

import dns.rcode
import dns.rdataclass
import dns.rdatatype
import pytest

from kubedns_common.api.generated import REPLICATION, are_names
from kubedns_common.api.keys import Key
from kubedns_nameserver.snapshot.updates.entries import KEY
from kubedns_nameserver.snapshot.updates.message import RejectedError, parse
from kubedns_nameserver.snapshot.updates.plan import Planner
from tests.support.objects import endpoint, entry, records, target, zone
from tests.support.updates import message, plan, stored, update, write
from tests.support.world import SERIAL, World, zone_key

GRANTS = [
    {"key": "k"},
    {"key": "k2"},
    {"key": "k3"},
    {"key": "acme.", "names": ["_acme-challenge", "*.apps"], "types": ["TXT"]},
    {"key": "acme", "names": ["@", "host"], "types": ["A"]},
    {"key": "none", "names": []},
    {"key": "below", "names": ["*"]},
]
TIMERS = {"primary": "ns.ex.test.", "refresh": 10, "retry": 20, "expire": 30, "minimumTTL": 40}


@pytest.fixture
def world():
    return World(
        zone(domains=["ex.test", "alias.test"], updates=GRANTS, sources={"dnsEndpoints": {}}, **TIMERS),
        zone("eu", "eu", parentRef="main"),
        zone("other", "own.alias.test"),
        entry("www", A=["192.0.2.1"]),
        entry("link", CNAME="www.ex.test"),
        entry("cut", records=records(NS="ns.cut")),
        entry("moved", records=records(DNAME="else.test.")),
        entry("deep", "a.b.c", TXT=["deep"]),
        endpoint("app", target("app.ex.test", ["192.0.2.7"])),
    )


def values(world, name, rtype="A"):
    return world.ask(f"{name}.ex.test", rtype).values


@pytest.mark.parametrize(
    ("key", "line", "outcome"),
    [
        ("acme", "add _acme-challenge 60 TXT x", "NOERROR"),
        ("acme", "add _ACME-challenge.a.b.apps 60 TXT x", "NOERROR"),
        ("acme", "add *.apps 60 TXT x", "NOERROR"),
        ("acme", "add @ 60 A 192.0.2.2", "NOERROR"),
        ("acme", "delete _acme-challenge", "NOERROR"),
        ("acme", "add apps 60 TXT x", "REFUSED.*names"),
        ("acme", "add x\\004apps 60 TXT x", "REFUSED.*names"),
        ("acme", "add x._acme-challenge 60 TXT x", "REFUSED.*names"),
        ("acme", "add _acme-challenge.eu 60 TXT x", "REFUSED.*names"),
        ("acme", "delete absent", "REFUSED.*names"),
        ("acme", "add _acme-challenge 60 A 192.0.2.2", "REFUSED.*types"),
        ("acme", "add host 60 TXT x", "REFUSED.*types"),
        ("below", "add a.b 60 TXT x", "NOERROR"),
        ("below", "add @ 60 TXT x", "REFUSED.*names"),
        ("none", "add @ 60 TXT x", "REFUSED.*names"),
        ("k", "add x.else.test. 60 TXT x", "NOTZONE"),
        ("k", "add x.alias.test. 60 TXT x", "NOTZONE"),
        ("k", "add www 60 TXT x", "NOERROR"),
        ("k", "delete www A 192.0.2.9", "NOERROR"),
        ("k", "delete @", "NOERROR"),
        ("k", "delete www", "REFUSED.*CoreDNSEntry www"),
        ("k", "delete www A", "REFUSED.*CoreDNSEntry www"),
        ("k", "delete www A 192.0.2.1", "REFUSED.*CoreDNSEntry www"),
        ("k", "delete app A", "REFUSED.*DNSEndpoint app"),
        ("k", "add www 60 CNAME x", "REFUSED.*held by CoreDNSEntry www"),
        ("k", "add link 60 TXT x", "REFUSED.*held by CoreDNSEntry link"),
        ("k", "add link 60 CNAME x", "REFUSED.*CoreDNSEntry link"),
        ("k", "add @ 60 CNAME x", "REFUSED.*held by HostedZone main"),
        ("k", "add @ 60 NS x", "REFUSED.*HostedZone"),
        ("k", "delete eu NS", "REFUSED.*HostedZone"),
        ("k", "add @ 60 SOA a b 9 1 1 1 1", "REFUSED.*HostedZone"),
        ("k", "add ns.cut 60 A 192.0.2.2", "NOERROR"),
        ("k", "add x.cut 60 A 192.0.2.2", "REFUSED.*hidden by the delegation"),
        ("k", "add cut 60 TXT x", "REFUSED.*hidden by the delegation"),
        ("k", "add x.moved 60 TXT x", "REFUSED.*hidden by the DNAME"),
        ("k", "add x.own 60 TXT x", "REFUSED.*another root zone"),
        ("k", "add child 60 NS x.test.", "NOERROR"),
        ("k", "add www 60 NS x.test.", "REFUSED.*would hide www.* of CoreDNSEntry www"),
        ("k", "add c 60 NS x.test.", "REFUSED.*would hide a.b.c.* of CoreDNSEntry deep"),
        ("k", "add b.c 60 DNAME x.test.", "REFUSED.*would hide"),
        ("k", "add *.x 60 NS x.test.", "REFUSED.*wildcard"),
        ("k", "add apex.dns 60 A 192.0.2.2", "REFUSED.*reserved"),
        ("k", f"add {'.'.join(['x' * 61] * 3)}.{'y' * 59} 60 TXT x", "REFUSED.*255 bytes"),
        ("k", "present www", "NOERROR"),
        ("k", "present www A", "NOERROR"),
        ("k", "present www A 192.0.2.1", "NOERROR"),
        ("k", "absent b.c", "NOERROR"),
        ("k", "absent www TXT", "NOERROR"),
        ("k", "present @ SOA ns ops 7 10 20 30 40", "NOERROR"),
        ("k", "present @ SOA ns ops 6 10 20 30 40", "NXRRSET"),
        ("k", "present b.c", "NXDOMAIN"),
        ("k", "present link A", "NXRRSET"),
        ("k", "present www A 192.0.2.2", "NXRRSET"),
        ("k", "absent www", "YXDOMAIN"),
        ("k", "absent app A", "YXRRSET"),
    ],
)
def test_outcomes(world, key, line, outcome):
    assert re.match(outcome, update(world, line, key=key))
    assert {world.status(Key.of(obj))["state"] for obj in stored(world)} <= {"Ready"}
    if outcome == "NOERROR" and line.startswith("add"):
        assert len(stored(world)) == 1


def test_an_entry_is_readable_and_goes_with_its_last_record(world):
    update(world, "add Host 60 A 192.0.2.3", "add host 0 A 192.0.2.2", "add host 90 MX 10 Mail")
    (obj,) = stored(world)
    assert (obj["metadata"]["labels"], obj["metadata"]["name"][:7]) == ({KEY: "k"}, "k-host-")
    assert obj["spec"] == {
        "zoneRef": "main",
        "dnsNames": ["host"],
        "records": [
            {"type": "A", "TTL": 0, "values": ["192.0.2.2", "192.0.2.3"]},
            {"type": "MX", "TTL": 90, "values": ["10 mail.ex.test."]},
        ],
    }
    assert world.ask("host.alias.test", "MX").answer == ["host.alias.test. 90 MX 10 mail.ex.test."]
    assert update(world, "delete host", key="acme").startswith("REFUSED")  # it may not delete the MX
    outcome = update(world, "delete host A", "delete host MX 10 mail.alias.test.", zone="alias.test")
    assert outcome == "NOERROR"
    assert values(world, "host", "MX") and not values(world, "host")
    update(world, "delete host MX 10 MAIL")
    assert stored(world) == []


def test_a_name_in_a_nested_zone_goes_there_whichever_zone_the_update_names(world):
    assert update(world, "add x 60 TXT a", zone="eu.ex.test") == "NOERROR"
    assert update(world, "add x.eu 60 TXT b") == "NOERROR"
    assert [(obj["spec"]["zoneRef"], obj["spec"]["dnsNames"]) for obj in stored(world)] == [("eu", ["x"])]
    assert values(world, "x.eu", "TXT") == ['"a"', '"b"']
    assert update(world, "add x 60 TXT a", zone="www.ex.test").startswith("NOTAUTH")


@pytest.mark.parametrize(
    ("lines", "outcome", "ttl"),
    [
        (["add set 300 A 192.0.2.1"], "NOERROR", 300),
        (["add set 60 A 192.0.2.1"], "REFUSED.*CoreDNSEntry set.*its TTL stays 300", 300),
        (["delete set A", "add set 900 A 192.0.2.1"], "REFUSED.*its TTL stays 300", 300),
        (["delete set A", "add set 900 A 192.0.2.1", "add set 900 A 192.0.2.2"], "REFUSED", 300),
        (["delete set A", "add set 60 A 192.0.2.1", "add set 60 A 192.0.2.2"], "NOERROR", 60),
    ],
)
def test_another_ttl_for_a_declared_record_is_served_or_refused(world, lines, outcome, ttl):
    world.apply(entry("set", A=["192.0.2.1"], TTL=300))
    assert re.match(outcome, update(world, *lines))
    assert world.ask("set.ex.test").answer[0] == f"set.ex.test. {ttl} A 192.0.2.1"


def test_another_ttl_for_a_record_of_another_key_is_served(world):
    for key, ttl in (("k", 60), ("k2", 900), ("k3", 30), ("k", 120)):
        assert update(world, f"add host {ttl} A 192.0.2.1", key=key) == "NOERROR"
        assert world.ask("host.ex.test").answer == [f"host.ex.test. {ttl} A 192.0.2.1"]


def test_a_hidden_entry_can_still_be_deleted(world):
    update(world, "add x.us 60 TXT a")
    world.apply(zone("us", "us", parentRef="main"))
    assert (update(world, "delete x.us"), stored(world)) == ("NOERROR", [])


@pytest.mark.parametrize(
    "text",
    [
        'TXT "a;b" "" "\\000\\255\\"\\\\ \\n"',
        "TXT " + " ".join(["x" * 255] * 200),
        "AAAA ::ffff:192.0.2.1",
        "SRV 0 0 0 .",
        'CAA 0 issue "ca.test; account=1"',
        "HTTPS 1 . alpn=h2,h3 port=8443",
        "PTR a\\032b\\.c.test.",
        "LOC 52 22 23.001 N 4 53 32.000 E -2.00m 0.00m 10000m 10m",
        "TYPE65280 \\# 0",
        "DHCID AAIBY2/AuCccgoJbsaxcQc9TUapptP69lOjxfNuVAA2kjEA=",
    ],
    ids=lambda text: text[:12],
)
def test_any_data_and_any_name_is_served_as_it_was_sent(text):
    key, name = ".".join(["k" * 60] * 2), "a\\.b.\\000\\255.cname-*.\\@"
    world = World(zone(updates=[{"key": key}]))
    assert update(world, f"add {name} 60 {text}", key=key) == "NOERROR"
    (sent,) = message(f"add {name} 60 {text}").update
    assert world.ask(f"{name}.ex.test", sent.rdtype).values == [sent[0].to_text()]
    (obj,) = stored(world)
    assert are_names(obj["metadata"]["name"]) and len(obj["metadata"]["labels"][KEY]) < 64


def test_a_name_that_would_not_fit_a_message_is_refused(world):
    def add_text(letter):
        return "add big 60 TXT " + " ".join([letter * 255] * 150)

    assert update(world, add_text("x")) == "NOERROR"
    for key in ("k", "k2"):
        assert re.match("REFUSED.*64000", update(world, add_text("y"), key=key))


def test_an_update_has_no_more_names_than_can_be_written_in_time(world):
    lines = [f"delete n{at}" for at in range(251)]
    assert update(world, *lines[1:]) == "NOERROR"
    assert re.match("REFUSED.*at most 250", update(world, *lines))
    world.apply(zone(domains=["ex.test", *(f"d{at}.test" for at in range(40))], updates=GRANTS))
    assert "smaller updates" in update(world, *lines[1:])


def test_records_cost_no_more_at_a_full_name_than_at_an_empty_one():
    def cost(name):
        lines = f"absent {name} MX", f"add {name} 60 TXT x", f"delete {name} TXT"
        sent = parse(message(*lines).to_wire())
        sent = sent._replace(prerequisites=sent.prerequisites * 2000, changes=sent.changes * 2000)
        began = time.thread_time()
        Planner(world.engine.view, zone_key(), "k", SERIAL).plan(sent)
        return time.thread_time() - began

    world = World(
        zone(updates=GRANTS), entry("full", A=[f"10.0.{at // 256}.{at % 256}" for at in range(900)])
    )
    assert min(cost("full") for _ in range(3)) < 5 * cost("empty")


@pytest.mark.parametrize("change", ["edit", "unlabel", "copy", "replica"])
def test_an_entry_that_a_person_has_touched_is_theirs(world, change):
    update(world, "add host 60 A 192.0.2.2")
    (obj,) = copy.deepcopy(stored(world))
    if change == "edit":
        obj["spec"]["records"][0]["TTL"] = 30
    elif change == "unlabel":
        obj["metadata"]["labels"] = {"mine": "now"}
    elif change == "copy":
        world.delete(Key.of(obj))
        obj["metadata"]["name"] = "mine"
    else:
        obj["metadata"]["annotations"][REPLICATION] = "source"
    world.apply(obj)
    assert update(world, "delete host").startswith("REFUSED")
    assert update(world, "add host 60 A 192.0.2.3") == "NOERROR"
    assert values(world, "host") == ["192.0.2.2", "192.0.2.3"]
    assert world.objects[Key.of(obj)]["spec"] == obj["spec"]


def test_a_crash_after_any_write_leaves_each_name_old_or_new():
    rng, shared = random.Random(1), 0
    world, names = World(zone(updates=GRANTS)), ("a", "b")

    def line():
        name = rng.choice(names)
        data = rng.choice(["A 192.0.2.1", "A 192.0.2.2", "TXT x", "TXT y", "CNAME c.test."])
        deletes = [f"delete {name}", f"delete {name} {data.split()[0]}", f"delete {name} {data}"]
        return rng.choice([*deletes, *[f"add {name} {rng.choice((5, 9))} {data}"] * 6])

    def state():
        return [
            [world.ask(f"{name}.ex.test", rtype).answer for rtype in ("A", "TXT", "CNAME")] for name in names
        ]

    for _ in range(200):
        lines = [line() for _ in range(rng.randint(1, 4))]
        rounds = plan(world, *lines, key=rng.choice(["k", "k2", "k3"])).rounds
        shared += bool(rounds[0])
        states = [state()]
        for moves in rounds:
            for move in rng.sample(moves, len(moves)):
                write(world, move)
                states.append(state())
        for history in zip(*states, strict=True):
            assert all(each in (history[0], history[-1]) for each in history), history
    assert shared > 20


@pytest.mark.parametrize(
    ("section", "rtype", "rclass", "ttl", "data"),
    [
        ("prerequisite", "A", "ANY", 1, b""),
        ("prerequisite", "A", "IN", 1, b"abcd"),
        ("prerequisite", "A", "NONE", 0, b"abcd"),
        ("update", "A", "CH", 0, b"abcd"),
        ("update", "ANY", "IN", 0, b""),
        ("update", "ANY", "NONE", 0, b""),
        ("update", "AXFR", "ANY", 0, b""),
        ("update", "TYPE0", "IN", 0, b""),
        ("update", "A", "ANY", 0, b"abcd"),
        ("update", "A", "NONE", 5, b"abcd"),
        ("update", "A", "IN", 5, b"abc"),
        ("update", "TXT", "IN", 5, b""),
    ],
)
def test_a_record_of_the_wrong_form_is_a_format_error(section, rtype, rclass, ttl, data):
    head = message().to_wire()
    counts = (1, 0, 0) if section == "prerequisite" else (0, 1, 0)
    fields = dns.rdatatype.from_text(rtype), dns.rdataclass.from_text(rclass), ttl, len(data)
    record = b"\xc0\x0c" + struct.pack("!HHIH", *fields) + data
    with pytest.raises(RejectedError) as caught:
        parse(head[:6] + struct.pack("!3H", *counts) + head[12:] + record)
    assert caught.value.rcode == dns.rcode.FORMERR
