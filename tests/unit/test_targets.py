"""Entries with targets, from their objects to their answers and their status."""

import random

import dns.message
import pytest

from kubedns_common.answer import nodes
from kubedns_common.api.generated import REPLICATION
from kubedns_common.api.keys import Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.merge import costs
from kubedns_common.compile.sources import SOURCES
from kubedns_common.compile.sources.base import ZoneContext, parse_or_fault
from kubedns_common.compile.sources.selector import ZoneSelector
from kubedns_common.compile.verdicts import Fault
from tests.support.engines import by_key
from tests.support.objects import condition, endpoint, entry, records, zone
from tests.support.objects import target as item
from tests.support.steering import (
    TCP,
    observe,
    random_observations,
    random_steering,
    resolved,
    sites,
    target,
)
from tests.support.world import World, key, zone_key

A, B, C = (f"192.0.2.{last}" for last in range(1, 4))
V6 = "2001:db8::1"
LB = "lb.example.net."
WWW = key("www")
PAIR = {"targets": [target("main", A), target("standby", B, priority=1)], "check": TCP}


def addresses(world, name="www.ex.test", rtype="A"):
    reply = world.ask(name, rtype)
    return sorted(reply.values) if reply.rcode == "NOERROR" else reply.rcode


def reasons(world):
    return {
        each["name"]: (each["state"], each["chosen"], each["reason"]) for each in world.status(WWW)["targets"]
    }


def test_a_failover_and_its_end():
    world = World(zone(), entry("www", **PAIR, TXT=["x"]))
    assert world.ask("www.ex.test").answer == [f"www.ex.test. 30 A {A}"]
    assert world.ask("www.ex.test", "TXT").answer == ['www.ex.test. 300 TXT "x"']
    assert "no health-checker reports" in world.status(WWW)["message"]

    observe(world, WWW, sites=[{"site": "fra", "down": [A], "reasons": {A: "connection\nrefused"}}])
    assert addresses(world) == addresses(world.restarted()) == [B]
    status = world.status(WWW)
    why_down = f"{A} fails its check (connection refused)"
    assert (status["state"], status["message"]) == (
        "Ready",
        f"warning: spec.targets[0]: main is down: {why_down}",
    )
    assert status["summary"] == {
        "names": "www",
        "types": "1/2 up,TXT",
        "targets": "serving standby; down: main",
        "warnings": 1,
    }
    assert reasons(world) == {
        "main": ("Down", False, why_down),
        "standby": ("Up", True, "no target of a lower priority is up"),
    }

    observe(world, WWW, sites=sites(f"{A} {B}"))
    assert addresses(world) == [A]
    assert world.status(WWW)["summary"]["targets"] == "failed open to main; down: main,standby"
    assert world.status(WWW)["message"].startswith("warning: spec: no target is up")

    observe(world, WWW, sites=sites(""))
    assert (addresses(world), world.status(WWW)["message"]) == ([A], "")
    assert reasons(world)["standby"] == ("Up", False, "it stands by, as main has a lower priority")


def test_health_that_changes_no_choice_changes_no_zone():
    world = World(zone(), entry("www", **PAIR))
    assert not observe(world, WWW, sites=sites(B)).roots


def test_a_family_is_never_borrowed_from_a_standby():
    world = World(zone(), entry("www", targets=[target("a", A), target("b", f"{B} {V6}", priority=1)]))
    assert (addresses(world), addresses(world, rtype="AAAA")) == ([A], [])


def test_weights_draw_only_among_the_targets_that_have_the_family():
    targets = [
        target("blue", A, weight=3),
        target("green", f"{B} {V6}", weight=1),
        target("off", C, weight=0),
    ]
    world = World(zone(), entry("www", targets=targets))
    assert {tuple(addresses(world)) for _ in range(150)} == {(A,), (B,)}
    assert {tuple(addresses(world, rtype="AAAA")) for _ in range(20)} == {(V6,)}
    assert reasons(world)["blue"][2].endswith("its weight gives it 75% of the answers")
    assert reasons(world)["off"] == ("Up", False, "its weight is 0")


def test_two_weighted_targets_may_resolve_to_one_address():
    targets = [target("x", alias=LB, weight=1), target("y", A, weight=1), target("z", B, weight=2)]
    world = World(zone(), entry("www", targets=targets))
    observe(world, WWW, resolved=[resolved("x", A)])
    assert {tuple(addresses(world)) for _ in range(60)} == {(A,), (B,)}


def test_an_alias_gives_servfail_until_it_has_addresses_and_then_keeps_them():
    world = World(zone(), entry("www", ["@", "www"], ALIAS=LB, records=records(MX="1 mail.example.net.")))
    for name in ("ex.test", "www.ex.test"):
        assert addresses(world, name) == addresses(world, name, "AAAA") == "SERVFAIL"
        assert addresses(world, name, "MX") == ["1 mail.example.net."]
    assert (world.status(WWW)["state"], world.verdicts[WWW].fault) == ("Pending", None)
    assert world.status(WWW)["message"].startswith("spec.ALIAS: waiting for the health-checker to find")

    observe(world, WWW, resolved=[resolved("alias", message="no such name")])
    assert (world.status(WWW)["state"], condition(world.objects[WWW])["reason"]) == ("Problem", "Unresolved")
    assert f"{LB} gives no addresses: no such name" in world.status(WWW)["message"]

    observe(world, WWW, resolved=[resolved("alias", A)])
    assert (addresses(world, "ex.test"), addresses(world, "ex.test", "AAAA")) == ([A], [])
    assert (world.status(WWW)["state"], world.status(WWW)["message"]) == ("Ready", "")

    observe(world, WWW, resolved=[resolved("alias", A, message="timed out")])
    assert (addresses(world), world.status(WWW)["state"]) == ([A], "Ready")
    assert "the last ones are kept: timed out" in world.status(WWW)["message"]

    observe(world, WWW, resolved=[resolved("alias", B, message="one is refused", partial=True)])
    assert (addresses(world), world.status(WWW)["state"]) == ([B], "Ready")
    assert f"only some addresses of {LB} are used: one is refused" in world.status(WWW)["message"]


def test_an_edited_alias_is_not_ready_until_its_new_host_is_resolved():
    world = World(zone(), entry("www", ALIAS=LB))
    observe(world, WWW, resolved=[resolved("alias", A)])
    world.apply(entry("www", ALIAS="new.example.net"))
    assert (addresses(world), world.status(WWW)["state"]) == ([A], "Pending")
    observe(world, WWW, resolved=[resolved("alias", A, message="no such name")])
    assert (addresses(world), world.status(WWW)["state"]) == ([A], "Problem")
    observe(world, WWW, resolved=[resolved("alias", B, "new.example.net.")])
    assert (addresses(world), world.status(WWW)["state"]) == ([B], "Ready")


def test_an_alias_follows_a_plain_name_of_its_root_zone_in_the_same_step():
    world = World(zone(), zone("sub", "sub", parentRef="main"), entry("www", "@", ALIAS="lb.ex.test"))
    assert addresses(world, "ex.test") == "SERVFAIL"
    assert world.verdicts[WWW].warnings == (
        "spec: the alias lb.ex.test. does not exist; add it, or correct the alias",
    )

    world.apply(entry("lb", A=[A], AAAA=[V6]))
    assert (addresses(world, "ex.test"), addresses(world, "ex.test", "AAAA")) == ([A], [V6])
    assert (world.status(WWW)["state"], world.status(WWW)["message"]) == ("Ready", "")
    assert world.status(WWW)["targets"][0]["followed"]

    world.apply(entry("lb", CNAME="x.sub.ex.test"), entry("any", "*", "sub", A=[B]))
    assert addresses(world, "ex.test") == [B]
    world.apply(entry("x", zone="sub", A=[C]))
    assert addresses(world, "ex.test") == addresses(world.restarted(follower=True), "ex.test") == [C]


@pytest.mark.parametrize(
    "others",
    [
        [entry("lb", targets=[target("t", B)])],
        [entry("lb", CNAME="elsewhere.example.net")],
        [entry("lb", CNAME="lb.ex.test")],
        [entry("lb", NS=["lb.ex.test"], A=[B])],
        [entry("lb", A=[B]), zone("own", "lb.ex.test")],
    ],
    ids=["steered", "leaves", "circle", "delegated", "another root zone"],
)
def test_every_other_alias_is_left_to_the_health_checker(others):
    world = World(zone(), entry("www", ALIAS="lb.ex.test"), entry("lb", A=[C]))
    observe(world, WWW, resolved=[resolved("alias", A, "lb.ex.test.")])
    assert addresses(world) == [C]
    for obj in others:
        world.apply(obj)
    assert addresses(world) == [A]


def test_an_alias_is_still_followed_while_an_edit_names_a_zone_that_is_missing():
    world = World(zone(), entry("lb", A=[A]), entry("www", ALIAS="lb.ex.test"))
    world.apply(entry("www", zone="typo", ALIAS="lb.ex.test"))
    world.apply(entry("lb", A=[B]))
    assert (world.status(WWW)["state"], addresses(world)) == ("Invalid", [B])


def test_a_change_of_a_followed_name_costs_only_its_aliases():
    plain = [entry(f"lb{at}", A=[A]) for at in range(20)]
    world = World(zone(), *plain, *(entry(f"www{at}", ALIAS=f"lb{at}.ex.test") for at in range(20)))
    assert world.apply(entry("lb3", A=[B])).objects == {key("lb3"), key("www3")}


@pytest.mark.parametrize(
    ("spec", "start"),
    [
        ({"ALIAS": LB, "A": [A]}, "spec.A[0]: a name with ALIAS can have no A;"),
        ({**PAIR, "CNAME": LB}, "spec.CNAME: a name with targets can have no CNAME;"),
        ({**PAIR, "records": records(AAAA=V6)}, "spec.records[0].values[0]: a name with targets can have no"),
        ({"ALIAS": "WWW.ex.test"}, "spec.ALIAS: www.ex.test. is one of the entry's own names"),
        ({"targets": [target("a", alias="www.ex.test.")]}, "spec.targets[0].alias: www.ex.test. is one of"),
        ({"A": [A], "check": TCP}, "spec.check: applies only to targets"),
        ({"TXT": ["x"], "roundRobin": True}, "spec.roundRobin: the entry has no addresses"),
        ({**PAIR, "check": {"type": "TCP"}}, "spec.check.port: is missing"),
        ({"targets": []}, "spec: has no records"),
        (
            {"targets": [target(f"t{at}", alias=LB, views=list("abcd")) for at in range(32)]},
            "spec.targets: gives 76224 bytes of records for one name",
        ),
    ],
)
def test_an_invalid_edit_keeps_the_last_valid_targets_and_their_failover(spec, start):
    world = World(zone(), entry("www", **PAIR))
    world.apply(entry("www", **spec))
    assert world.status(WWW)["state"] == "Invalid"
    assert world.status(WWW)["message"].startswith(start)
    assert addresses(world) == [A]
    observe(world, WWW, sites=sites(A))
    assert addresses(world) == addresses(world.restarted()) == [B]


def test_a_failover_to_addresses_that_are_not_granted_leaves_the_name():
    targets = [target("main", alias="lb.ex.test"), target("standby", V6, priority=1)]
    team = entry("www", "www.ex.test", None, "team", targets=targets, check=TCP)
    team["spec"]["zone"] = "default/main"
    grants = [{"namespaces": ["team"], "names": ["www"], "types": ["A"]}]
    world = World(zone(grants=grants), entry("lb", A=[A]), team)
    assert addresses(world) == [A]
    observe(world, Key.of(team), sites=sites(A))
    assert (addresses(world), addresses(world, rtype="AAAA")) == ([], [])
    assert world.status(Key.of(team))["state"] == "Problem"


def test_a_replica_cannot_name_a_service():
    replica = entry("www", targets=[target("web", service="web")])
    replica["metadata"]["annotations"] = {REPLICATION: "source"}
    message = World(zone(), replica).status(WWW)["message"]
    assert message.startswith("spec.targets[0].service: the entry is rep")


@pytest.mark.parametrize(
    "rival",
    [
        entry("rival", "www", A=[C]),
        entry("rival", "www", AAAA=[V6]),
        entry("rival", "www", CNAME=LB),
        entry("rival", "www", targets=[target("t", C)]),
        endpoint("rival", item("www.ex.test", [C])),
    ],
    ids=["A", "AAAA", "CNAME", "targets", "DNSEndpoint"],
)
@pytest.mark.parametrize("spec", [PAIR, {"ALIAS": LB}], ids=["targets", "unresolved"])
def test_one_entry_owns_the_addresses_of_a_steered_name(rival, spec):
    selecting = zone(sources={"dnsEndpoints": {}})
    world = World(selecting, entry("www", **spec), entry("text", "www", TXT=["x"]))
    before = addresses(world), addresses(world, rtype="AAAA")
    world.apply(rival)
    assert (addresses(world), addresses(world, rtype="AAAA")) == before
    assert world.verdicts[Key.of(rival)].obstacle.reason == "Conflict"
    assert world.verdicts[WWW].fault is world.verdicts[key("text")].fault is None

    later = World(selecting, rival)
    later.apply(entry("www", **spec))
    assert later.status(WWW)["conflicts"] == ["www.ex.test."]


def test_a_view_that_the_zone_lacks_is_a_warning_until_the_zone_has_it():
    world = World(zone(), entry("www", targets=[target("inside", A, views=["office"])]))
    assert addresses(world) == []
    assert "spec.targets[0].views: the root zone has no view office" in world.status(WWW)["message"]
    assert reasons(world) == {"inside": ("Up", False, "the root zone has none of its views")}
    world.apply(zone(views=[{"name": "office", "networks": ["10.0.0.0/8"]}]))
    assert world.status(WWW)["message"] == ""
    assert reasons(world) == {"inside": ("Up", True, "it is up, and has the lowest priority (view office)")}


def test_round_robin_is_an_option():
    spec = {"A": [A, B, C]}
    world = World(zone(), entry("fixed", **spec), entry("www", ["www", "apex.dns"], **spec, roundRobin=True))
    world.apply(entry("steered", targets=[target("t", f"{A} {B} {C}")], roundRobin=True))

    def firsts(name):
        return {str(dns.message.from_wire(world.wire(name)).answer[0][0]) for _ in range(80)}

    assert firsts("fixed.ex.test") == {A}
    assert firsts("www.ex.test") == firsts("ex.test") == firsts("steered.ex.test") == {A, B, C}


def test_health_cannot_overflow_a_quota_that_had_room_for_the_spec():
    quota = next(
        size
        for size in range(1000, 20_000, 250)
        if not World(zone(), entry("www", ALIAS=LB), quota=size).verdicts[WWW].fault
    )
    world = World(zone(), entry("www", ALIAS=LB), quota=quota)
    observe(world, WWW, resolved=[resolved("alias", " ".join(f"2001:db8::{at + 1}" for at in range(60)))])
    assert len(addresses(world, rtype="AAAA")) == 32


def test_the_largest_sets_bound_those_of_any_health():
    rng = random.Random(1)
    views = ("o" * 63, "eu")
    context = ZoneContext(zone_key(), (b"\2ex\0",), 300, ZoneSelector(zone_key()), views=views)
    many = " ".join(f"2001:db8::{at + 1}" for at in range(40))
    for _ in range(300):
        spec = random_steering(rng, weights=(0, 1, 1000), views=((), views[:1], views))
        status = random_observations(rng)
        status["resolved"].insert(0, resolved(rng.choice("pq"), many))
        parsed = parse_or_fault(SOURCES[WWW.kind], entry("www", **spec, TTL=2**31 - 1) | {"status": status})
        if isinstance(parsed, Fault):
            continue
        actual, largest = parsed.steering.sets(context), parsed.steering.largest_sets()
        assert sum(each.size for each in actual) <= sum(each.size for each in largest)
        assert costs.of_sets(actual) <= costs.of_sets(largest)


def test_a_deleted_entry_leaves_no_watch_behind():
    engine = Engine()
    engine.apply(by_key(zone(), entry("lb", A=[A]), entry("www", ALIAS="lb.ex.test")))
    assert nodes.rrset(engine.view.root(zone_key()).get(b"\3www\2ex\4test\0"), nodes.A)
    engine.apply({WWW: None})
    assert engine.apply({key("lb"): entry("lb", A=[B])}).objects == {key("lb")}
