"""Warnings that depend on other objects."""

import random
from unittest.mock import Mock

import pytest

from kubedns_common.api.generated import owner_reference
from kubedns_common.api.keys import AWAITS, Key
from kubedns_common.compile.checks import records as record_checks
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.summary import summary
from kubedns_common.compile.zones.domains import Pools
from tests.support.discovery import sky
from tests.support.objects import dns_record, dns_zone, endpoint, entry, records, target, zone
from tests.support.world import World, key, zone_key

IP = ["192.0.2.1"]
MISSING, ALIAS, NO_ADDRESS = "does not exist", "is an alias", "has no address"
WEB = entry("web", A=IP)
WEB_ALIAS = entry("web", CNAME="cdn.other.test")
SPF = "v=spf1 -all"


def alias(to="web.ex.test"):
    return entry("it", CNAME=to)


def mail(to="web"):
    return entry("it", records=records(MX=f"10 {to}"))


def warnings(world, obj):
    return "\n".join(world.verdicts[Key.of(obj)].warnings)


@pytest.mark.parametrize(
    ("obj", "warning", "cure"),
    [
        (alias(), f"the CNAME target web.ex.test. {MISSING}", WEB),
        (mail(), f"the MX target web.ex.test. {MISSING}", WEB),
        (entry("it", records=records(SRV="0 0 80 web")), f"the SRV target web.ex.test. {MISSING}", WEB),
        (entry("it", NS=["web.ex.test"]), f"the NS target web.ex.test. {MISSING}", WEB),
        (entry("it", NS=["ns.it.ex.test"]), "has no glue", entry("glue", "ns.it", A=IP)),
        (entry("it", "@", NS=["web.ex.test"]), NO_ADDRESS, WEB),
        (zone(nameServers=["web.ex.test"]), f"spec.nameServers: web.ex.test. {NO_ADDRESS}", WEB),
        (zone(nameServers=["ex.test"]), NO_ADDRESS, entry("apex", "@", A=IP)),
        (zone("eu", "eu", parentRef="main", nameServers=["web.ex.test"]), NO_ADDRESS, WEB),
        (alias("a.b.ex.test"), MISSING, entry("any", "*", A=IP)),
        (alias("a.b.ex.test"), MISSING, entry("b", NS=["ns.other.test"])),
        (alias("a.b.ex.test"), MISSING, entry("b", records=records(DNAME="other.test."))),
        (alias("a.b.ex.test"), MISSING, zone("b", "b.ex.test")),
        (alias("b.ex.test"), MISSING, zone("b", "b", parentRef="main")),
        (alias("10-0-0-1.shop.pod.ex.test"), MISSING, zone(sources={"services": {}})),
        (alias("a.any.ex.test"), MISSING, zone(sources={"skydns": {}})),
        (alias(), MISSING, zone() | {AWAITS: "its sources cannot be read"}),
    ],
)
def test_a_warning_goes_and_comes_with_another_object(obj, warning, cure):
    world = World(zone())
    world.apply(obj)
    assert warning in world.status(Key.of(obj))["message"]
    assert world.status(Key.of(obj))["state"] == "Ready"
    world.apply(cure)
    assert warnings(world, obj) == ""
    if Key.of(cure) == zone_key():
        world.apply(zone())
    else:
        world.delete(Key.of(cure))
    assert warning in warnings(world, obj)
    assert world.restarted().verdicts == world.verdicts


@pytest.mark.parametrize(
    ("obj", "others", "warning"),
    [
        (mail(), [WEB_ALIAS], ALIAS),
        (mail(), [entry("any", "*", CNAME="cdn.other.test")], ALIAS),
        (mail("a.b"), [entry("b", records=records(DNAME="other.test."))], ALIAS),
        (entry("it", NS=["web.ex.test"]), [WEB_ALIAS], ALIAS),
        (zone(nameServers=["web.ex.test"]), [WEB_ALIAS], ALIAS),
        (zone(nameServers=["web.ex.test"]), [entry("web", TXT=["x"])], NO_ADDRESS),
        (alias(), [entry("below", "a.web", A=IP)], MISSING),
        (alias("a.web.ex.test"), [WEB, entry("any", "*", A=IP)], MISSING),
        (alias(), [entry("web", A=["bad"])], MISSING),
        (alias("a.eu.ex.test"), [zone("eu", "eu", parentRef="main"), entry("a", "a.eu", A=IP)], MISSING),
        (alias("a.eu.ex.test"), [zone("eu", "eu", parentRef="main"), entry("a", zone="eu", A=IP)], ""),
        (alias(), [WEB_ALIAS], ""),
        (alias(), [entry("web", TXT=["x"])], ""),
        (alias("web.other.test"), [], ""),
        (mail("."), [], ""),
        (entry("it", "a.b", CNAME="web.ex.test"), [entry("b", NS=["ns.other.test"])], ""),
        (entry("it", TXT=[SPF, "V=SPF1 mx"]), [], "it.ex.test. has several SPF records"),
        (entry("it", TXT=[SPF]), [entry("b", "it", records=records(TXT='"v=sp" "f1"'))], "several SPF"),
        (entry("it", TXT=[SPF]), [entry("b", "it", TXT=[SPF, "v=spf10", "other"])], ""),
        (entry("it", TXT=["other"]), [entry("b", "it", TXT=[SPF, "v=spf1 mx"])], ""),
        (dns_record("it", "CNAME", "web.lab.test."), [dns_zone()], MISSING),
        (
            endpoint("it", target("it.ex.test", ["web.ex.test"], "CNAME")),
            [zone(sources={"dnsEndpoints": {}})],
            MISSING,
        ),
    ],
)
def test_what_gets_a_warning(obj, others, warning):
    world = World(zone())
    world.apply(obj)
    world.apply(*others)
    assert warning in warnings(world, obj)
    assert bool(warnings(world, obj)) == bool(warning)


def test_a_new_zone_without_records_may_yet_get_its_name_servers_address():
    engine, main = Engine(), zone(nameServers=["ns1.ex.test"])
    engine.apply({zone_key(): main})
    assert engine.view.verdict(zone_key()).warnings == ()
    assert zone_key() in engine.apply({key("web"): WEB}).objects
    assert NO_ADDRESS in engine.view.verdict(zone_key()).warnings[0]
    engine.apply({key("web"): None})
    assert engine.view.verdict(zone_key()).warnings == ()


def test_a_skydns_name_stands_for_the_keys_below_it():
    ns = entry("ns", "@", NS=["web.ex.test"])
    world = World(zone(sources={"skydns": {}}), alias(), ns)
    assert MISSING in warnings(world, alias())
    world.apply(sky("a.web", "ex.test", "default", host=IP[0]))
    assert world.ask("web.ex.test").values == IP
    assert (warnings(world, alias()), warnings(world, ns)) == ("", "")


def test_a_stub_domain_is_not_the_zones_to_answer():
    it = entry("it", namespace="dns-system", CNAME="a.corp.ex.test")
    world = World(zone(namespace="dns-system"), it)
    assert MISSING in warnings(world, it)
    world.apply(zone(namespace="dns-system", forward={"stubs": {"corp.ex.test": ["127.0.0.1"]}}))
    assert warnings(world, it) == ""


def test_a_warning_names_no_object_of_another_namespace():
    ours = entry("ours", "mail", namespace="dns-system", TXT=[SPF])
    theirs = entry("secret", "mail.ex.test", zone=None, namespace="hidden", TXT=["v=spf1 mx"])
    world = World(zone(namespace="dns-system", sources={"entries": {"namespaces": ["*"]}}), ours, theirs)
    expected = (
        "spec: mail.ex.test. has several SPF records, so every SPF check of it fails; merge them\n"
        "spec: mail.ex.test. TXT is merged with records of another namespace, which the zone's spec.sources "
        "allows; with spec.grants, each name has one holder"
    )
    assert (warnings(world, ours), warnings(world, theirs)) == (expected, expected)


def test_a_change_checks_only_the_objects_that_it_bears_on(monkeypatch):
    aliases = [entry(f"a{n}", CNAME="web.ex.test") for n in range(20)]
    world = World(zone(), WEB, *aliases, entry("lost", CNAME="gone.ex.test"))
    check = Mock(wraps=world.engine._findings._check)
    monkeypatch.setattr(world.engine._findings, "_check", check)
    world.apply(entry("web", A=["192.0.2.2"]), entry("apex", "@", A=IP), entry("gone", A=IP))
    checked = {call.args[0] for call in check.call_args_list}
    assert checked == {key("web"), key("apex"), key("gone"), key("lost")}


@pytest.mark.parametrize(
    ("pods", "status", "warned"),
    [
        ({}, {"workload": {"public": True}}, True),
        ({"pods": "insecure"}, {"workload": {"public": True}, "addresses": ["10.0.0.1", *IP]}, True),
        ({}, {"workload": {"public": True}, "addresses": ["10.0.0.1", "fd00::1"]}, False),
        ({}, {"addresses": IP}, False),
        ({"pods": "verified"}, {"workload": {"public": True}}, False),
        ({"pods": "disabled"}, {"workload": {"public": True}}, False),
    ],
)
def test_made_up_pod_names_behind_a_public_service(pods, status, warned):
    main = zone(sources={"services": pods})
    world = World(main)
    world.apply(main | {"status": status})
    assert ("behind a public Service" in warnings(world, main)) == warned


@pytest.mark.parametrize("seed", range(25))
def test_warnings_are_the_same_after_a_restart(seed):
    rng = random.Random(seed)
    names = ["a", "b", "a.a", "b.a", "a.b.a"]
    world = World(zone(), pools=rng.choice([Pools.PER_SHARD, Pools.NONE]))
    seen = 0
    for _ in range(60):
        host = f"{rng.choice(names)}.ex.test."
        data = rng.choice(
            [
                {"A": IP},
                {"CNAME": host},
                {"NS": [host]},
                {"TXT": [rng.choice([SPF, "v=spf1 mx"])]},
                {"records": records(MX=f"1 {host}")},
                {"records": records(DNAME="other.test.")},
            ]
        )
        edit = entry(f"e{rng.randrange(8)}", rng.choice([*names, "@", "*", "*.a"]), **data)
        if rng.random() < 0.2:
            edit = rng.choice(
                [zone(nameServers=[host]), zone("in", "b.a", parentRef="main"), zone("out", "a.a.ex.test")]
            )
        if rng.random() < 0.3 and Key.of(edit) in world.objects:
            world.delete(Key.of(edit))
        else:
            world.apply(edit)
        found = {key: (each.warnings, each.glue) for key, each in world.verdicts.items()}
        assert found == {key: (each.warnings, each.glue) for key, each in world.restarted().verdicts.items()}
        seen += any(each.warnings for each in world.verdicts.values())
    assert seen


EXPOSED = ["192.0.2.53"]


def providers_entry(stored_zone, names):
    """Return the entry in which the cname-provider gives a zone's name servers their address."""
    generated = entry("dns-service-main", names, namespace=stored_zone["metadata"]["namespace"], A=EXPOSED)
    generated["metadata"] |= {
        "labels": {"target": "dataplane"},
        "ownerReferences": [owner_reference(stored_zone)],
    }
    return generated


def exposed_world(*names):
    """A zone whose name servers have the cname-provider's entry."""
    hosts = [f"{name}.ex.test".removeprefix("@.") for name in names]
    world = World(zone(nameServers=hosts) | {"status": {"addresses": EXPOSED}})
    world.apply(providers_entry(world.objects[zone_key()], list(names)))
    return world


@pytest.mark.parametrize(
    ("own", "served", "glue"),
    [
        ({"A": IP}, IP, ["IN A 192.0.2.1"]),
        ({"A": EXPOSED}, EXPOSED, ["IN A 192.0.2.53"]),
        ({"AAAA": ["2001:db8::1"]}, [], ["IN AAAA 2001:db8::1"]),
        ({"TXT": ["x"]}, EXPOSED, []),
        ({"A": ["bad"]}, EXPOSED, []),
        ({"CNAME": "other.test"}, EXPOSED, []),
    ],
)
@pytest.mark.parametrize(("name", "host"), [("ns2", "ns2.ex.test."), ("@", "ex.test.")])
def test_a_name_server_with_addresses_of_its_own_keeps_just_those(name, host, own, served, glue):
    world = exposed_world("ns1", name)
    world.apply(entry("own", name, **own))
    assert (world.ask(host).values, world.ask("ns1.ex.test").values) == (served, EXPOSED)
    assert world.status(zone_key())["glue"] == [f"{host} {line}" for line in glue]
    assert (world.status(key("dns-service-main"))["state"], warnings(world, zone())) == ("Ready", "")
    assert world.restarted().verdicts == world.verdicts
    world.delete(key("own"))
    assert (world.ask(host).values, world.status(zone_key())["glue"]) == (EXPOSED, [])


def test_another_namespace_cannot_displace_a_name_servers_address():
    main = zone(
        namespace="dns-system", nameServers=["ns1.ex.test"], sources={"entries": {"namespaces": ["*"]}}
    )
    world = World(main | {"status": {"addresses": EXPOSED}})
    generated = providers_entry(world.objects[Key.of(main)], ["ns1"])
    world.apply(generated, entry("theirs", "ns1.ex.test", zone=None, namespace="team", A=IP))
    assert set(world.ask("ns1.ex.test").values) == {*EXPOSED, *IP}
    assert world.status(Key.of(main))["glue"] == []


def test_a_zone_is_warned_when_no_name_server_points_at_it():
    world = exposed_world("ns1", "ns2")
    world.apply(entry("own", ["ns1", "ns2"], A=IP))
    assert "none of them points at this zone's servers (192.0.2.53)" in warnings(world, zone())
    world.apply(entry("more", "ns1", A=EXPOSED))
    assert warnings(world, zone()) == ""
    world.apply(zone(nameServers=["ns2.ex.test", "ns.other.test"]))
    assert warnings(world, zone()) == ""


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (entry("www", A=IP, records=records(mx="1 a", A="192.0.2.2")), {"names": "www", "types": "A,MX"}),
        (entry("e", [f"host{n}" for n in range(12)]), {"names": "host0,host1,+10"}),
        (entry("e", ["a" * 30, "b"]), {"names": "aaaaaaaaaa...,+1"}),
        (entry("e", []), {}),
        (
            zone(domains=["example.org", "example.net", "example.com"]),
            {"names": "example.org,+2"},
        ),
    ],
)
def test_the_summary_shortens_lists(obj, expected):
    assert summary(obj, 0) == expected


def test_a_name_that_many_entries_share_is_read_once_for_all_of_them(monkeypatch):
    entries = [entry(f"e{n}", "x", TXT=[f"v=spf1 a:{n}.test"]) for n in range(50)]
    world = World(zone(), *entries)
    is_spf = Mock(wraps=record_checks._is_spf)
    monkeypatch.setattr(record_checks, "_is_spf", is_spf)
    world.apply(entry("more", "x", TXT=["other"]))
    assert is_spf.call_count < 5 * len(entries)
    assert all("several SPF records" in warnings(world, each) for each in entries)
