"""DNSZones and DNSRecords, from the manifest to the answer and the zone file."""

import random

import pytest

from kubedns_common.answer.serials import clock_serial
from kubedns_common.api import zone_maps
from kubedns_common.api.keys import Key
from kubedns_common.compile.dnszone.zone_file import ZoneFile
from tests.support.objects import dns_record, dns_zone, zone
from tests.support.world import SERIAL, World

LAB = Key.of(dns_zone())
A = "192.0.2.1"


def config_map(text, domain="lab.test"):
    annotations = {zone_maps.DOMAIN: domain, zone_maps.ZONE_REF: "lab", zone_maps.SERIAL: "0307090501"}
    metadata = {
        "name": "coredns-zone-lab",
        "namespace": "default",
        "labels": zone_maps.LABELS,
        "annotations": annotations,
    }
    return {"kind": "ConfigMap", "metadata": metadata, "data": {f"{domain}.zone": text}}


def text_of(world):
    return world.engine.view.zone_file(LAB).text(307090501)


def test_the_apex_and_the_zone_file():
    world = World(
        dns_zone(minimumTTL=0),
        dns_record("www", "A", A, ttl="1h30m"),
        dns_record("mail", "MX", "10 www", "@"),
    )
    soa = f"ns1.lab.test. first\\.last.lab.test. {SERIAL} 7200 3600 1209600 0"
    assert world.ask("lab.test", "SOA").answer == [f"lab.test. 86400 SOA {soa}"]
    assert world.ask("lab.test", "NS").additional == ["ns1.lab.test. 86400 A 192.0.2.53"]
    assert world.ask("lab.test", "MX").additional == [f"www.lab.test. 5400 A {A}"]
    assert text_of(world).splitlines() == [
        "$ORIGIN lab.test.",
        "$TTL 86400s",
        "@ IN SOA ns1.lab.test. first\\.last.lab.test. 0307090501 7200 3600 1209600 0",
        "@ IN NS ns1.lab.test.",
        "ns1 IN A 192.0.2.53",
        "@ IN MX 10 www",
        f"www 1h30m IN A {A}",
    ]
    assert clock_serial(1772874301) == 307090501


@pytest.mark.parametrize(
    ("record", "named"),
    [
        (dns_record("r", "A", "1.2.3"), "spec.record.value"),
        (dns_record("r", "A", ""), "spec.record.value"),
        (dns_record("r", "TXT", ""), "spec.record.value"),
        (dns_record("r", "A", f"{A}\nevil IN A {A}"), "several lines"),
        (dns_record("r", "TXT", f'"a"\nevil IN A {A}'), "not one TXT record"),
        (dns_record("r", "DNSKEY", "256 3 13 !!!"), "spec.record.value"),
        (dns_record("r", "A", A, "out.side."), "is outside lab.test."),
        (dns_record("r", "A", A, "$INCLUDE"), "spec.record.name"),
        (dns_record("r", "A", A, "a\\\nb"), "spec.record.name"),
        (dns_record("r", "A", A, ""), "spec.record.name"),
        (dns_record("r", "A", A, ttl="soon"), "spec.record.ttl"),
        (dns_record("r", "CNAME", "other", "@"), "the apex cannot be a CNAME"),
        (dns_record("r", "CNAME", "other", "www"), "held by DNSRecord default/www"),
        (dns_record("r", "CNAME", "other", "ns1"), "held by the primary name server"),
    ],
)
def test_a_bad_record_is_left_out(record, named):
    world = World(dns_zone(), dns_record("www", "A", A))
    before = text_of(world)
    world.apply(record)
    assert named in world.verdicts[Key.of(record)].fault.message
    assert (text_of(world), world.verdicts[LAB].fault) == (before, None)


@pytest.mark.parametrize(
    ("value", "served", "warning"),
    [
        ('"v=spf1 -all"', '"v=spf1 -all"', ""),
        ("v=spf1 -all", '"v=spf1" "-all"', "split at spaces"),
        ("v=DKIM1;k=rsa", '"v=DKIM1"', "cut off"),
        (f'"{"k" * 300}"', f'"{"k" * 255}" "{"k" * 45}"', ""),
        ('( "a"\n"b" )\n', '"a" "b"', ""),
    ],
)
def test_text(value, served, warning):
    record = dns_record("r", "TXT", value)
    world = World(dns_zone(), record)
    restored = World(dns_zone(address="bad"), config_map(text_of(world)))
    assert world.ask("r.lab.test", "TXT").values == restored.ask("r.lab.test", "TXT").values == [served]
    warnings = world.verdicts[Key.of(record)].warnings
    assert len(warnings) == (1 if warning else 0)
    assert all(warning in each for each in warnings)


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ({"address": "2001:db8::1"}, "spec.primaryNS.ipAddress"),
        ({"respPersonEmail": "nobody"}, "spec.respPersonEmail"),
        ({"domain": "a..b"}, "spec.domain"),
        ({"domain": "ex.test"}, "spec.domain: ex.test. is held by HostedZone main"),
        ({"ttl": -1}, "spec.ttl"),
    ],
)
def test_a_bad_edit_keeps_the_whole_last_good_version(edit, named):
    www, late = dns_record("www", "A", A), dns_record("late", "A", A)
    world = World(zone(), dns_zone(), www)
    good, text = world.versions[LAB].head.content_hash, text_of(world)
    world.apply(dns_zone(**edit), late)
    assert named in world.verdicts[LAB].fault.message
    assert [world.verdicts[Key.of(record)].root for record in (www, late)] == [LAB, None]
    assert LAB not in world.restarted().versions  # only the ConfigMap outlasts a restart
    world.apply(config_map(text))
    assert world.versions[LAB].head.content_hash == world.restarted().versions[LAB].head.content_hash == good
    world.apply(dns_zone())
    assert (world.verdicts[LAB].fault, world.ask("late.lab.test").values) == (None, [A])


def test_records_beyond_the_room_of_a_config_map_wait_for_it():
    big = [dns_record(f"r{n:02}", "TXT", "x" * 50_000) for n in range(21)]
    world = World(dns_zone(), *big)
    assert [bool(world.verdicts[Key.of(each)].fault) for each in big] == [False] * 19 + [True] * 2
    assert len(text_of(world)) < 2**20
    assert world.verdicts[LAB].fault is None
    world.delete(Key.of(big[0]))
    assert [world.ask(f"r{n}.lab.test", "TXT").rcode for n in (19, 20)] == ["NOERROR", "NXDOMAIN"]


def test_the_text_of_another_writer_is_read():
    text = (
        "$ORIGIN lab.test.\n$TTL 60s\n@ IN SOA ns1.lab.test. ops@lab.test. (\n"
        "\t0307090501 ; Serial\n\t1 ; Refresh\n"
        f"\t2\n\t3\n\t4 ; Minimum\n)\n\n@ IN NS ns1.lab.test.\nns1 IN A {A}\n\n; records\nwww IN CNAME ns1\n"
    )
    file = ZoneFile.read(config_map(text))
    assert (file.email, file.ttl, file.timers, file.count) == ("ops@lab.test", 60, (1, 2, 3, 4), 1)
    assert World(dns_zone(address=""), config_map(text)).ask("www.lab.test").values == ["ns1.lab.test.", A]


def test_a_forged_config_map_takes_no_domain_of_another_namespace():
    text = text_of(World(dns_zone(domain="in.ex.test")))
    world = World(zone(namespace="owner"), dns_zone(address="bad"), config_map(text, "in.ex.test"))
    assert LAB not in world.versions.keys() | world.restarted().versions.keys()


def test_a_zone_for_a_connector_competes_with_none_of_ours():
    world = World(zone(namespace="owner"), dns_zone(domain="ex.test", connectorName="core"))
    assert world.verdicts[LAB].fault is None


@pytest.mark.parametrize("seed", range(20))
def test_any_order_of_edits_gives_the_zones_and_verdicts_of_a_fresh_build(seed):
    rng, world = random.Random(seed), World()
    for _ in range(60):
        name = rng.choice(["lab", "two"])
        owner, value = rng.choice(["a", "b.a", "c.lab.test."]), rng.choice([A, "192.0.2.2", "bad"])
        if world.objects and rng.random() < 0.2:
            world.delete(rng.choice(sorted(world.objects)))
        elif rng.random() < 0.3:
            domain = rng.choice([f"{name}.test", f"{name}.example"])
            world.apply(dns_zone(name, domain, ttl=rng.choice([1, 2])))
        else:
            record_name = rng.choice("rst")
            rtype, data = rng.choice([("A", value), ("NS", "x.test.")])
            world.apply(dns_record(record_name, rtype, data, owner, name))
        fresh = world.restarted()
        assert world.verdicts == fresh.verdicts
        for root in world.versions.keys() | fresh.versions.keys():
            assert world.versions[root].head.content_hash == fresh.versions[root].head.content_hash
            assert world.engine.view.zone_file(root) == fresh.engine.view.zone_file(root)
