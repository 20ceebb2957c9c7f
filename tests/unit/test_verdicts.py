"""What each object is told, and what stays served meanwhile."""

import pytest

from kubedns_common.api.keys import Key
from kubedns_common.compile.routing import Router
from kubedns_common.compile.zones.domains import Pools
from tests.support.objects import condition, entry, records, zone
from tests.support.world import World, key, zone_key

A = ["192.0.2.1"]


def srv(service="sip", **fields):
    return {"service": service, "records": [{"protocol": "TCP", "port": 1, "host": "h"} | fields]}


def ready(world, which):
    return condition(world.objects[which])


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"A": ["192.0.2.1", "1.2.3"]}, "spec.A[1]: '1.2.3' is not an IPv4 address"),
        ({"A": ["01.2.3.4"]}, "spec.A[0]"),
        ({"A": ["2001:db8::1"]}, "spec.A[0]"),
        ({"AAAA": ["1:2"]}, "spec.AAAA[0]: '1:2' is not an IPv6 address"),
        ({"AAAA": ["::ffff:192.0.2.1"]}, "put 192.0.2.1 under A"),
        ({"AAAA": ["fe80::1%eth0"]}, "names an interface"),
        ({}, "spec: has no records"),
        ({"A": A, "names": []}, "spec.dnsNames: is empty"),
        ({"A": A, "names": ["ok", "a..b"]}, "spec.dnsNames[1]: 'a..b' is not a DNS name"),
        ({"A": A, "names": "a b"}, "is not a DNS name"),
        ({"A": A, "names": "a\n"}, "is not a DNS name"),
        ({"A": A, "names": "*a"}, "'*' only as a whole label"),
        ({"A": A, "names": "x" * 64}, "is not a DNS name"),
        ({"A": A, "names": "a\\999"}, "is not a DNS name"),
        ({"A": A, "names": "😀"}, "is not a DNS name"),
        ({"A": A, "names": ".".join(["x" * 61] * 4)}, "longer than 255 bytes"),
        ({"A": A, "TTL": -1}, "spec.TTL: -1 is out of range"),
        ({"A": A, "TTL": 2**31}, "spec.TTL"),
        ({"A": A, "CNAME": "other.test"}, "spec.CNAME: a name with a CNAME can have no A"),
        ({"CNAME": "other.test", "names": "@"}, "the apex cannot be a CNAME"),
        ({"CNAME": "https://other.test"}, "spec.CNAME: 'https://other.test' is not a DNS name"),
        ({"CNAME": "a.test", "records": records(CNAME="b.test.")}, "can have one CNAME"),
        ({"NS": ["ns.test"], "names": "*"}, "cannot have NS"),
        ({"NS": [""]}, "spec.NS[0]: '' is not a full name"),
        ({"SRV": srv(protocol="UPD")}, "spec.SRV.records[0].protocol: 'UPD' must be TCP or UDP"),
        ({"SRV": srv(port=0)}, "spec.SRV.records[0].port"),
        ({"SRV": srv(weight=65536)}, "spec.SRV.records[0].weight"),
        ({"SRV": srv(host="")}, "spec.SRV.records[0].host: is empty"),
        ({"SRV": srv("_sip")}, "spec.SRV.service"),
        ({"SRV": srv("")}, "spec.SRV.service"),
        ({"records": records(NOPE="x")}, "spec.records[0].type: 'NOPE' is no record type"),
        ({"records": records(SOA="a b 1 2 3 4 5")}, "the SOA comes from the HostedZone"),
        ({"records": records(ANY="x")}, "not a type that a zone can hold"),
        ({"records": records(MX="mail")}, "spec.records[0].values[0]: 'mail' is not valid MX data"),
        ({"records": records(MX=[])}, "spec.records[0].values: is empty"),
        ({"records": records(MX="1 a\n2 b")}, "several lines"),
        ({"records": records(TXT="v=DKIM1; k=rsa")}, "';' starts a comment"),
        ({"records": records(MX="1 " + ".".join(["x" * 61] * 4))}, "spec.records[0].values[0]"),
        ({"records": records(DS="1 13 2 " + "ab" * 32), "names": "@"}, "belongs to the parent zone"),
        ({"A": A, "zone": ""}, "spec.zoneRef: is not set"),
        ({"A": A, "zone": "gone"}, "spec.zoneRef: namespace default has no HostedZone 'gone'"),
        ({"A": "192.0.2.1"}, "spec.A: Input should be a valid list"),
        ({"TXT": ["x" * 70_000]}, "spec.TXT: gives 70287 bytes of records for one name"),
        ({"A": A * 20_001}, "20001 values"),
        ({"TXT": ["x" * 500_000]}, "over the limit of 393216; split it"),
        ({"A": A, "names": [f"n{n}" for n in range(10_001)]}, "10001 names"),
        ({"A": A, "names": [f"{n}{'x' * 30}" for n in range(9_500)]}, "bytes of full names"),
        ({"TXT": ["x" * 60_000], "names": [f"n{n}" for n in range(100)]}, "over the limit of 4194304"),
    ],
)
def test_invalid_entry_fails_alone(spec, message):
    world = World(zone(), entry("good", A=A), entry("bad", **spec))
    status = world.status(key("bad"))
    assert (status["state"], status["effectiveDomainNames"]) == ("Invalid", [])
    assert message in status["message"]
    assert condition(world.objects[key("bad")], "Validation")["reason"] == "ConfigurationInvalid"
    assert world.ask("bad.ex.test").rcode == "NXDOMAIN"
    assert world.ask("good.ex.test").values == A


def test_all_faults_of_an_entry_are_listed():
    world = World(zone(), entry("bad", A=["x"], AAAA=["y"], TTL=-1))
    lines = world.status(key("bad"))["message"].splitlines()
    assert [line.split(":")[0] for line in lines] == ["spec.TTL", "spec.A[0]", "spec.AAAA[0]"]


BAD_ZONES = [
    ({"domains": []}, "DomainNameMissing", "spec.domainNames"),
    ({"domains": "a..b"}, "InvalidFieldFormat", "spec.domainNames[0]"),
    ({"domains": "*.ex.test"}, "InvalidFieldFormat", "is a wildcard"),
    ({"domains": [f"d{n}.test" for n in range(1001)]}, "InvalidFieldFormat", "1001 domains"),
    ({"email": ""}, "EMailMissing", "spec.email"),
    *(
        ({"email": text}, "EMailInvalid", "spec.email")
        for text in (
            "ops",
            "@ex.test",
            "a b@ex.test",
            "a@",
            "a@b@c",
            "=?x?q?a?=@b.c",
            "(" * 1000 + "a@b.c",
            "(" * 1000 + "<",
        )
    ),
    ({"expire": 0}, "ExpireMissing", "spec.expire"),
    ({"retry": 0}, "TTLMissing", "spec.retry"),
    ({"TTL": -1}, "InvalidFieldFormat", "spec.TTL"),
    ({"serial": 2**32}, "InvalidFieldFormat", "spec.serial"),
    ({"primary": "a b"}, "InvalidFieldFormat", "spec.primary"),
    ({"nameServers": ["ok.test", "@"]}, "InvalidFieldFormat", "spec.nameServers[1]"),
    ({"runtime": "a.b"}, "InvalidFieldFormat", "spec.runtime"),
    ({"parentRef": "other", "runtime": ""}, "InvalidNesting", "spec.runtime"),
    ({"parentRef": "gone"}, "InvalidParent", "has no HostedZone 'gone'"),
    ({"parentRef": "main"}, "InvalidParent", "cycle"),
    ({"parentRef": "other", "domains": "@"}, "InvalidFieldFormat", "the parent's own apex"),
    ({"domains": ["ex.test", "OTHER.test."]}, "DomainConflict", "other.test. is held by HostedZone other"),
]


@pytest.mark.parametrize(("spec", "reason", "message"), BAD_ZONES)
def test_invalid_new_zone_is_not_served(spec, reason, message):
    world = World(zone("other", "other.test"), zone(**spec), entry("web", A=A))
    assert world.status(zone_key())["state"] == "Failed"
    assert ready(world, zone_key())["reason"] == reason
    assert message in ready(world, zone_key())["message"]
    assert "HostedZone main is not served" in world.status(key("web"))["message"]
    assert world.ask("web.ex.test").rcode == "REFUSED"


@pytest.mark.parametrize(("spec", "reason", "message"), BAD_ZONES)
def test_zone_edited_into_an_invalid_state_keeps_its_last_valid_spec(spec, reason, message):
    world = World(zone("other", "other.test"), zone(), entry("web", A=A))
    world.apply(zone(**spec), entry("new", A=A))
    for each in (world, world.restarted()):
        assert each.verdicts[zone_key()].invalid.reason == reason
        assert each.ask("web.ex.test").values == each.ask("new.ex.test").values == A
    assert condition(world.objects[zone_key()], "DNSServer")["status"] == "True"
    assert world.status(key("new"))["state"] == "Ready"


@pytest.mark.parametrize(
    ("email", "rname"),
    [
        ("a.b@Ex.Test", "a\\.b.ex.test."),
        ("Ops <ops@ex.test>", "ops.ex.test."),
        ("o+x@bücher.test", "o+x.xn--bcher-kva.test."),
    ],
)
def test_mailbox_in_the_soa(email, rname):
    assert World(zone(email=email, class_="gold-1")).ask("ex.test", "SOA").values[0].split()[1] == rname


def test_effective_names_are_the_product_in_order():
    world = World(
        zone(domains=["a.test", "b.test."]),
        zone("eu", "eu.", parentRef="main"),
        entry("e", ["www", "API.", "*"], zone="eu", SRV=srv(host="pbx"), A=A),
    )
    status = world.status(key("e"))
    assert status["effectiveDomainNames"] == [f"{n}.eu.{d}.test." for n in ("www", "api", "*") for d in "ab"]
    assert status["rootZone"] == "main"
    assert world.ask("_sip._tcp.api.eu.b.test", "SRV").values == ["0 0 1 pbx.eu.b.test."]


def test_name_servers_come_from_the_spec_then_the_status_then_a_default():
    world = World(zone(), zone("eu", "eu", parentRef="main"))
    assert world.ask("ex.test", "NS").values == ["ns.dns.ex.test."]
    world.apply(zone() | {"status": {"nameServers": ["lb.cloud.test", "LB.cloud.test."]}})
    assert world.ask("eu.ex.test", "NS").values == ["lb.cloud.test."]
    assert world.wire("ex.test", "NS")[6:8] == b"\0\1"  # the client's parser would hide a repeated record
    world.apply(zone(nameServers=["b.test", "a.test"]), entry("ns", "@", NS=["c.test"], TTL=9000))
    assert world.ask("ex.test", "NS").answer == [f"ex.test. 9000 NS {host}.test." for host in "abc"]
    assert world.ask("ex.test", "SOA").values[0].startswith("b.test. ")
    world.apply(zone(primary="hidden.test"))
    assert world.ask("ex.test", "SOA").values[0].startswith("hidden.test. ")


def test_entries_on_one_name_are_merged_and_leave_one_by_one():
    world = World(zone(), entry("t1", "_acme", TXT=["t1", "both"], TTL=60))
    world.apply(entry("t2", "_acme", TXT=["t2", "both"]))
    assert world.ask("_acme.ex.test", "TXT").answer == [
        f'_acme.ex.test. 60 TXT "{t}"' for t in ("both", "t1", "t2")
    ]
    world.delete(key("t1"))
    assert world.ask("_acme.ex.test", "TXT").answer == [
        f'_acme.ex.test. 300 TXT "{t}"' for t in ("both", "t2")
    ]


@pytest.mark.parametrize("before", [{"names": "elsewhere", "A": A}, {"names": "app", "A": A}])
def test_the_holder_keeps_a_name_against_an_edit_of_an_older_entry(before):
    world = World(zone(), entry("older", **before), entry("holder", "app", A=["192.0.2.2"]))
    world.apply(entry("older", ["app", "free"], CNAME="other.test"))
    for each in (world, world.restarted()):
        assert each.ask("app.ex.test").values == ["192.0.2.2"]
        assert each.ask("free.ex.test").values == ["other.test."]
    status = world.status(key("older"))
    assert (status["state"], status["conflicts"]) == ("Problem", ["app.ex.test."])
    assert "app.ex.test. is held by CoreDNSEntry default/holder" in status["message"]
    world.delete(key("holder"))
    assert world.ask("app.ex.test").values == ["other.test."]
    assert world.status(key("older"))["state"] == "Ready"


def test_the_holder_may_change_its_records_while_another_waits():
    world = World(zone(), entry("waiting", "x", A=A), entry("holder", "app", CNAME="a.test"))
    world.apply(entry("waiting", "app", CNAME="w.test"))
    world.apply(entry("holder", "app", CNAME="b.test"))
    assert world.ask("app.ex.test").values == ["b.test."]


def test_entries_that_together_overfill_a_name_conflict():
    world = World(zone(), *(entry(name, "big", TXT=[name * 40_000]) for name in "ab"))
    assert [ready(world, key(name))["reason"] for name in "ab"] == ["Served", "Conflict"]


@pytest.mark.parametrize(
    ("cover", "why"),
    [
        (entry("cover", "sub", NS=["ns.other.test"]), "the delegation of sub.ex.test."),
        (entry("cover", "sub", records=records(DNAME="other.test.")), "the DNAME at sub.ex.test."),
        (zone("cover", "sub", parentRef="main"), "the zone sub.ex.test."),
        (zone("cover", "sub.ex.test"), "another root zone, which serves sub.ex.test."),
    ],
)
def test_hidden_entry_says_so_and_comes_back(cover, why):
    world = World(zone(), entry("w", "w.sub", A=A))
    world.apply(cover)
    assert ready(world, key("w"))["reason"] == "Hidden"
    assert f"is hidden by {why}" in ready(world, key("w"))["message"]
    assert A[0] not in world.ask("w.sub.ex.test").values
    world.delete(Key.of(cover))
    assert (ready(world, key("w"))["reason"], world.ask("w.sub.ex.test").values) == ("Served", A)


def test_glue_is_ready_only_while_an_ns_points_at_it():
    world = World(zone(), entry("glue", "ns.sub", A=A), entry("sub", NS=["ns.sub.ex.test"]))
    assert ready(world, key("glue"))["reason"] == "Served"
    world.apply(entry("sub", NS=["ns.other.test"]))
    assert ready(world, key("glue"))["reason"] == "Hidden"


def test_nested_zones_that_want_one_apex():
    world = World(zone(), zone("us", "us", parentRef="main"), zone("eu", "eu", parentRef="main"))
    world.apply(entry("shop", zone="us", A=A), zone("us", "eu", parentRef="main"))
    for each in (world, world.restarted()):
        assert "eu.ex.test. belongs to HostedZone eu" in each.verdicts[zone_key("us")].invalid.message
        assert each.ask("shop.us.ex.test").values == A


def test_a_root_zone_cannot_take_the_apex_of_a_zone_nested_in_it():
    world = World(zone(), zone("eu", "eu", parentRef="main"), entry("shop", zone="eu", A=A))
    world.apply(zone(domains=["ex.test", "eu.ex.test"]))
    for each in (world, world.restarted()):
        assert "eu.ex.test. belongs to HostedZone eu" in each.verdicts[zone_key()].invalid.message
        assert each.ask("shop.eu.ex.test").values == A


def test_deleting_a_zone_does_not_cascade():
    world = World(zone(), zone("eu", "eu", parentRef="main"), entry("shop", zone="eu", A=A))
    world.delete(zone_key())
    assert ready(world, zone_key("eu"))["reason"] == "InvalidParent"
    assert world.status(key("shop"))["state"] == "Invalid"
    world.apply(zone())
    assert world.ask("shop.eu.ex.test").values == A


def test_a_full_root_refuses_the_newcomer():
    nested = [zone(f"z{n}", f"z{n}", parentRef="main") for n in range(4)]
    world = World(
        zone(domains=[f"d{n}.test" for n in range(1000)]), zone("older", "@", parentRef="z0"), *nested
    )
    world.apply(zone("older", "x", parentRef="z0"))
    for each in (world, world.restarted()):
        assert [key.name for key, verdict in each.verdicts.items() if verdict.fault] == ["older"]
    assert "at most 5000 domains" in ready(world, zone_key("older"))["message"]


def test_a_holder_of_very_many_names_keeps_them_across_a_restart():
    names = [f"host-{n:05}" for n in range(5000)]
    world = World(zone(), entry("older", A=A), entry("holder", names, CNAME="other.test"))
    world.apply(entry("older", names, A=A))
    assert world.status(key("older"))["conflicts"][-1] == "..."
    assert world.restarted().ask("host-04999.ex.test").values == ["other.test."]


def test_a_fault_of_our_own_stays_with_the_object(monkeypatch):
    world = World(zone(), entry("good", A=A))
    for name in ("sources.entry_spec.relative_name", "zones.hostedzone.mailbox"):
        monkeypatch.setattr(f"kubedns_common.compile.{name}", lambda text: 1 / 0)
    world.apply(entry("bad", A=A), zone("bad", "bad.test"))
    assert all("ZeroDivisionError" in world.status(each)["message"] for each in (key("bad"), zone_key("bad")))
    assert world.ask("good.ex.test").values == A


@pytest.mark.parametrize(
    ("obj", "warning"),
    [
        (entry("e", "www.ex.test.", A=A), "this serves www.ex.test.ex.test."),
        (
            entry("e", records=records(MX="1 mail.ex.test")),
            "mail.ex.test.ex.test.; a full name needs a final dot",
        ),
        (entry("e", SRV=srv(host="sip.provider.com")), "a full name needs a final dot"),
        (entry("e", CNAME="192.0.2.1"), "not as an address"),
        (entry("e", CNAME="www"), "write the domain too"),
        (entry("e", "*", SRV=srv()), "list the names"),
        (entry("e", TXT=['"v=spf1 -all"']), "its quotes are served too"),
        (entry("e", records=records(TXT="v=spf1 -all")), "split at spaces"),
        (zone("e", "us.ex.test", parentRef="main"), "this serves us.ex.test.ex.test."),
        (zone("e", "e.test", nameServers=["ns1"]), "write the domain too"),
        (zone("e", "e.test", serial=4_000_000_000) | {"status": {"serial": 5}}, "too far ahead"),
        (entry("e", records=records(MX=["1 mail.eu", "0 ."], TXT='"a b"'), SRV=srv(host="a.b.com.")), ""),
    ],
)
def test_likely_mistakes_are_served_with_a_warning(obj, warning):
    status = World(zone(), obj).status(Key.of(obj))
    assert (status["state"], status["message"].startswith("warning: spec.")) == ("Ready", bool(warning))
    assert warning in status["message"]


def test_a_zone_stays_in_its_shard_until_its_new_root_is_accepted():
    world, router = World(), Router()
    world.observers.append(router.apply)
    world.apply(zone(), zone("eu", "eu", parentRef="main"), zone("held", "b.test", runtime="r"))
    world.apply(zone("refused", "b.test", runtime="r"), zone("eu", "eu", parentRef="refused"))
    assert router.route(zone_key("eu")).root == "main"
    world.delete(zone_key("held"))
    assert router.route(zone_key("eu")) == (("", "r"), "refused")


def test_nesting_is_bounded():
    world = World(zone("z0"), *(zone(f"z{n}", "a", parentRef=f"z{n - 1}") for n in range(1, 35)))
    assert [ready(world, zone_key(f"z{n}"))["reason"] for n in (32, 33, 34)] == [
        "Served",
        "InvalidNesting",
        "InvalidParent",
    ]


def test_a_full_namespace_refuses_newcomers_until_there_is_room():
    world = World(
        zone(),
        zone(domains="b.test", namespace="b"),
        *(entry(n, TXT=["x" * 1000]) for n in "abc"),
        quota=7 * 1024,
    )
    world.apply(entry("c", namespace="b", TXT=["x" * 1000]))
    assert "would exceed its quota of 7Ki" in world.status(key("c"))["message"]
    assert world.status(key("c", namespace="b"))["state"] == "Ready"
    world.delete(key("a"))
    assert world.status(key("c"))["state"] == "Ready"


class TestTenants:
    """Which domains a zone of another namespace may have."""

    intruder = zone_key("z", "b")

    @pytest.mark.parametrize("domain", ["ex.test", "www.ex.test", "a.b.ex.test"])
    def test_an_older_zone_cannot_take_or_shadow_a_domain(self, domain):
        world = World(zone("z", "b.test", "b"), zone(), entry("www", A=A))
        world.apply(zone("z", domain, "b"))
        for each in (world, world.restarted()):
            fault = each.verdicts[self.intruder].invalid
            assert fault.reason == "DomainConflict"
            assert "main" not in fault.message.replace("domainNames", "")
            assert each.ask("www.ex.test").values == A

    def test_a_delegation_admits_the_zone(self):
        world = World(zone(), zone("z", "team.ex.test", "b"), entry("www", zone="z", namespace="b", A=A))
        assert world.ask("www.team.ex.test").rcode == "NXDOMAIN"
        world.apply(entry("team", NS=["ns.ex.test"]))
        assert world.ask("www.team.ex.test").values == world.restarted().ask("www.team.ex.test").values == A
        assert world.status(key("team"))["state"] == "Ready"

    def test_what_another_shard_accepted_counts_for_nothing(self):
        world = World(zone("z", "www.ex.test", "b", runtime="elsewhere"), zone())
        world.apply(zone("z", "www.ex.test", "b"))
        assert world.verdicts[self.intruder].root is world.restarted().verdicts[self.intruder].root is None

    @pytest.mark.parametrize("suffix", [".", "test", "org", "co.uk"])
    def test_a_public_suffix_reserves_nothing(self, suffix):
        world = World(zone("z", suffix, "b"))
        world.apply(zone(domains=f"ex.{suffix}".removesuffix(".")))
        assert world.status(zone_key())["state"] == "Ready"

    def test_a_newcomer_cannot_bring_its_own_proof(self):
        world, forged = World(zone()), zone("z", "www.ex.test", "b")
        world.apply(forged | {"status": {"acceptedSpec": forged["spec"]}})
        assert world.verdicts[self.intruder].root is world.restarted().verdicts[self.intruder].root is None

    def test_a_private_top_level_domain_is_reserved(self):
        assert World(zone(domains="corp"), zone("z", "www.corp", "b")).verdicts[self.intruder].root is None

    def test_dedicated_servers_have_no_domain_conflicts(self):
        assert World(zone(), zone("z", namespace="b"), pools=Pools.NONE).verdicts[self.intruder].fault is None
