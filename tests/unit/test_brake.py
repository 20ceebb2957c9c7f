"""The brake of a protected zone, with a clock of its own."""

import random

import pytest

from kubedns_common.api import holds
from kubedns_common.api.keys import AWAITS, ENDPOINT, ENTRY, SERVICE, SKY_KEY, TRUSTED, Key
from kubedns_common.compile.parse.names import absolute_name
from kubedns_common.compile.protection import Removal, counts, why_it_trips
from kubedns_common.compile.zones.hostedzone import parse_zone
from kubedns_nameserver.snapshot.brake.report import status_fields
from kubedns_nameserver.snapshot.updates.message import RejectedError
from kubedns_nameserver.snapshot.updates.removals import pass_brake
from tests.support import updates
from tests.support.brake import DELAY, MAIN, WINDOW, Leader, hosts, keys, protected
from tests.support.objects import endpoint, entry, grant, granted, records, target, zone
from tests.support.world import key, zone_key

A, B = ["192.0.2.1"], ["192.0.2.2"]


@pytest.mark.parametrize("namespace", ["default", "dns-system"])
def test_a_grantees_deletion_is_delayed_and_a_revoked_set_is_not(namespace):
    def root(types):
        return zone(namespace=namespace, protection={}, grants=[grant("shop", None, types)])

    wanted = [granted(name, name, "shop", f"{namespace}/main", A=A, TXT=["x"]) for name in ("www", "api")]
    world = Leader(root("A TXT"), *wanted, root=zone_key(namespace=namespace))
    world.apply(root("A"), delete=[Key.of(wanted[1])])
    assert [world.ask(f"{name}.ex.test", "TXT").values for name in ("www", "api")] == [[], []]
    assert world.ask("api.ex.test").values == A
    world.wait(DELAY)
    assert (world.ask("www.ex.test").values, world.ask("api.ex.test").values) == (A, [])


def test_the_defaults():
    config = parse_zone(zone(protection={})["spec"]).protection
    assert (config.percent, config.at_least, config.always) == (30, 10, {b""})
    assert (config.window, config.delay, config.history) == (600, 10, 30 * 86400)
    assert parse_zone(zone()["spec"]).protection is None


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"protection": {"percent": 101}}, "spec.protection.percent: 101 is out of range"),
        ({"protection": {"atLeast": 0}}, "spec.protection.atLeast: 0 is out of range"),
        ({"protection": {"window": "10"}}, "spec.protection.window: '10' is not a duration"),
        ({"protection": {"delay": "1h1s"}}, "spec.protection.delay: 1h1s is too long"),
        ({"protection": {"always": ["@", "a..b"]}}, "spec.protection.always[1]: 'a..b' is not a DNS name"),
        ({"protection": {}, "parentRef": "top"}, "spec.protection: belongs on the root zone"),
    ],
)
def test_a_bad_field_is_named(spec, message):
    assert parse_zone(zone(**spec)["spec"]).message.startswith(message)


@pytest.mark.parametrize(
    ("names", "pattern", "count", "kind", "counted", "trips"),
    [
        (100, "h{}.ex.test", 29, ENTRY, 29, False),
        (100, "h{}.ex.test", 30, ENTRY, 30, True),
        (10, "h{}.ex.test", 9, ENTRY, 9, False),
        (10, "h{}.ex.test", 10, ENDPOINT, 10, True),
        (100, "ex.test", 1, ENTRY, 1, True),
        (10, "h{}.ex.test", 10, None, 10, True),
        (10, "h{}.ex.test", 10, SERVICE, 0, False),
        (10, "h{}.ex.test", 10, SKY_KEY, 0, False),
        (10, "_acme-challenge.h{}.ex.test", 10, ENTRY, 0, False),
        (10, "localtargets-h{}.ex.test", 10, ENDPOINT, 0, False),
    ],
)
def test_the_rule(names, pattern, count, kind, counted, trips):
    config = parse_zone(zone(protection={})["spec"]).protection
    sources = (key("x", kind),) if kind else ()
    removals = [Removal(absolute_name(pattern.format(n)), 1, sources) for n in range(count)]
    losing = {removal.name for removal in removals if counts(removal)}
    why = why_it_trips(config, [absolute_name("ex.test")], names, losing)
    assert (len(losing), bool(why)) == (counted, trips)


def test_protection_changes_no_byte_and_an_unprotected_zone_has_no_brake():
    plain = Leader(zone(), *hosts(40))
    assert plain.hash == protected().hash
    assert not plain.delete(*keys(0, 40)).former
    assert plain.report is None and plain.ask("h0.ex.test").rcode == "NXDOMAIN"


def test_a_removed_set_is_served_for_the_delay():
    leader = protected()
    before = leader.hash
    leader.delete(key("h0"))
    leader.wait(DELAY - 1)
    assert (leader.hash, leader.report.names, leader.report.next_release) == (before, 40, DELAY)
    leader.wait(1)
    assert leader.ask("h0.ex.test").rcode == "NXDOMAIN"
    assert (leader.report.names, leader.report.hold, leader.report.next_release) == (39, None, None)


def test_a_bulk_delete_is_held_whole_while_other_edits_go_on():
    leader = protected()
    before = leader.hash
    for each in keys(0, 12):
        assert leader.report.hold is None
        leader.delete(each)
        leader.wait(0.5)
    leader.wait(100 * WINDOW)
    assert (leader.hash, leader.report.hold.names, leader.report.names) == (before, 12, 40)
    assert leader.follower_hash() == before

    held_id = leader.report.hold.id
    leader.apply(entry("h20", A=B), entry("new", A=B), delete=[key("h21")])
    leader.wait(DELAY)
    answers = [leader.ask(f"{name}.ex.test").values for name in ("h0", "h20", "new", "h21")]
    assert (answers, leader.report.hold.id) == ([A, B, B, []], held_id)


def test_a_bulk_delete_that_outlasts_the_delay_is_held_whole():
    leader = protected()
    before = leader.hash
    for each in keys(0, 12):
        leader.delete(each)
        leader.wait(2)
    assert (leader.hash, leader.report.hold.names) == (before, 12)


def test_steady_removals_prolong_a_delay_only_up_to_the_window():
    leader = protected(window="20s", atLeast=40)
    for each in keys(0, 10):
        assert leader.ask("h0.ex.test").values == A
        leader.delete(each)
        leader.wait(2)
    assert leader.ask("h0.ex.test").rcode == "NXDOMAIN"


@pytest.mark.parametrize(("pause", "held"), [(WINDOW - 1, 1), (WINDOW + 1, 0)])
def test_removals_count_together_within_the_window(pause, held):
    leader = protected()
    leader.delete(*keys(0, 11))
    leader.wait(pause)
    leader.delete(key("h11"))
    assert len(leader.report.held) == held


def test_removals_that_were_undone_count_no_more():
    leader = protected()
    leader.delete(*keys(0, 11))
    leader.wait(DELAY)
    leader.apply(*hosts(11))
    leader.delete(*keys(11, 22))
    assert leader.report.hold is None


def test_a_hold_ends_when_the_objects_return():
    leader = protected()
    before = leader.hash
    leader.delete(*keys(0, 40))
    leader.apply(*hosts(39))
    assert leader.report.hold.names == 1
    leader.apply(*hosts(40))
    assert (leader.hash, leader.report.hold, leader.report.held) == (before, None, {})


def test_an_approval_releases_only_what_it_was_given_for():
    leader = protected()
    leader.delete(*keys(0, 20))
    first = leader.report.hold.id
    leader.delete(key("h20"))
    leader.approve(first)
    assert leader.report.hold.names == 21
    leader.approve()
    assert (leader.ask("h0.ex.test").rcode, leader.report.names) == ("NXDOMAIN", 19)

    leader.delete(key("h21"))
    assert leader.report.hold is None  # What was approved does not count against later removals.
    leader.apply(*hosts(40))
    leader.edit_root(status={"serial": 2})
    leader.delete(*keys(0, 21))
    leader.wait(DELAY)
    assert leader.report.hold.names == 21  # The annotation is still there.


def test_the_apex_is_held_beside_its_soa_and_yields_by_type():
    leader = protected(40, entry("apex", "@", A=A, records=records(MX="10 mail")))
    leader.apply(entry("apex", "@", A=A))
    assert leader.report.hold.names == 1
    leader.apply(entry("apex", "@", A=B))
    assert [leader.ask("ex.test", rtype).values for rtype in ("A", "MX")] == [B, ["10 mail.ex.test."]]
    assert leader.verdicts[key("apex")].fault is None and leader.verdicts[MAIN].fault is None


@pytest.mark.parametrize(
    ("old", "new", "rtype", "value"),
    [
        ({"A": A}, {"CNAME": "else.test."}, "CNAME", "else.test."),
        ({"CNAME": "else.test."}, {"A": A}, "A", A[0]),
    ],
)
@pytest.mark.parametrize("at_once", [True, False])
def test_a_change_from_or_to_a_cname_is_no_removal(old, new, rtype, value, at_once):
    leader = protected(0, entry("www", **old), always=["www"])
    if not at_once:
        leader.delete(key("www"))
        assert leader.report.hold
    leader.apply(entry("www", **new))
    assert (leader.ask("www.ex.test", rtype).values, leader.report.hold) == ([value], None)
    assert leader.hash == protected(0, entry("www", **new)).hash


def test_a_delegation_is_held_with_its_glue():
    cut, glue = entry("cut", "sub", NS=["ns.sub.ex.test."]), entry("glue", "ns.sub", A=A)
    leader = protected(0, cut, glue, atLeast=2)
    before = leader.hash
    leader.delete(key("cut"), key("glue"))
    assert (leader.hash, leader.follower_hash(), leader.report.hold.names) == (before, before, 2)


def test_the_records_of_a_deleted_nested_zone_are_held_and_not_delegated():
    inner = [entry("top", "@", zone="eu", A=A, NS=["ns.else.test."]), entry("www", zone="eu", A=A)]
    leader = protected(0, zone("eu", "eu", parentRef="main"), *inner, atLeast=2)
    leader.delete(zone_key("eu"))
    assert leader.report.hold.names == 2
    assert leader.ask("eu.ex.test").values == leader.ask("www.eu.ex.test").values == A


def test_a_changed_selector_counts_and_weights_are_kept():
    def selecting(selector):
        return zone(protection={"atLeast": 1}, sources={"dnsEndpoints": {"selectors": [selector]}})

    weighted = target("app.ex.test", B + A, strategy="roundRobin", weight_eu_0_50=B[0], weight_us_0_50=A[0])
    leader = Leader(selecting("dns=yes"), endpoint("app", weighted, labels={"dns": "yes"}))
    name = absolute_name("app.ex.test")
    node = leader.engine.view.root(MAIN).get(name)
    leader.apply(selecting("dns=typo"))
    assert (leader.engine.view.root(MAIN).get(name), leader.report.hold.names) == (node, 1)
    assert leader.follower_hash() == leader.hash


def test_what_a_zone_may_no_longer_read_goes_at_once():
    main = zone(protection={"atLeast": 1}, sources={"dnsEndpoints": {"namespaces": ["team"]}})
    leader = Leader(main | {TRUSTED: True}, endpoint("app", target("app.ex.test", A), namespace="team"))
    assert leader.report.names == 1
    leader.apply(main)
    assert (leader.ask("app.ex.test").rcode, leader.report.hold) == ("NXDOMAIN", None)


def test_a_challenge_goes_at_once():
    leader = protected(0, entry("acme", "_acme-challenge", TXT=["x"]), atLeast=1)
    leader.delete(key("acme"))
    assert (leader.ask("_acme-challenge.ex.test", "TXT").rcode, leader.report.hold) == ("NXDOMAIN", None)


def test_removing_the_field_releases_everything():
    leader = protected()
    leader.delete(*keys(0, 40))
    leader.apply(zone())
    assert (leader.report, leader.hash) == (None, Leader(zone()).hash)


def test_a_deleted_zone_stays_as_it_was_until_approval():
    leader = protected(3)
    before = leader.hash
    leader.delete(key("h0"))
    leader.edit_root(deletionTimestamp="now", finalizers=[holds.FINALIZER])
    leader.delete(key("h1"), key("h2"))
    leader.wait(WINDOW)
    assert (leader.report.hold.reason, leader.report.may_go) == (holds.ZONE_DELETED, False)
    leader.approve()
    assert leader.report.may_go and leader.hash == before  # No secondary may get an emptied zone.
    leader.edit_root(finalizers=["another"])
    assert (leader.report, leader.ask("h0.ex.test").rcode) == (None, "REFUSED")


def test_a_frozen_zone_can_be_deleted_although_its_brake_has_not_started():
    leader = Leader(zone(protection={}) | {AWAITS: "the watcher cannot list DNSEndpoint"})
    leader.edit_root(status={"names": 40}, deletionTimestamp="now", finalizers=[holds.FINALIZER])
    assert not leader.report.started and not leader.report.may_go
    fields = status_fields(leader.objects[MAIN], leader.report, "", "now")
    assert (fields["names"], fields["conditions"][0]["reason"]) == (40, holds.ZONE_DELETED)
    leader.approve(fields["hold"]["id"])
    assert leader.report.may_go


def test_taking_out_a_domain_waits_for_approval():
    both, one = (zone(domains=names, protection={}) for names in (["ex.test", "b.test"], ["ex.test"]))
    leader = Leader(both, *hosts(40))
    for _ in range(2):  # The first approval is still there in the second round.
        leader.apply(one)
        assert (leader.report.hold.reason, leader.report.hold.names) == (holds.DOMAIN_REMOVED, 40)
        assert leader.report.hold.id in leader.status(MAIN)["message"]
        assert leader.ask("h0.b.test").values == A and leader.follower_hash() == leader.hash
        leader.approve()
        assert leader.ask("h0.b.test").rcode == "REFUSED"
        assert (leader.report.hold, leader.report.names) == (None, 40)
        leader.apply(both)


@pytest.mark.parametrize(("deleted", "held"), [(11, 0), (12, 12)])
def test_a_new_leader_compares_with_the_stored_version(deleted, held):
    leader = protected()
    new = leader.successor(without=keys(0, deleted))
    assert new.hash == leader.hash
    new.wait(DELAY)
    assert (len(new.report.held), new.report.names) == (held, 40 - deleted + held)


@pytest.mark.parametrize(("deleted", "stops"), [(11, False), (12, True)])
def test_without_a_stored_version_too_few_names_stop_the_zone(deleted, stops):
    assert protected().successor(without=keys(0, deleted), wiped=True).report.names_missing == stops


def test_a_stop_ends_only_with_all_names_or_with_approval():
    for cure in (Leader.approve, lambda leader: leader.apply(*hosts(40))):
        leader = protected().successor(without=keys(0, 40), wiped=True)
        leader.apply(*hosts(39))
        assert (leader.report.names_missing, leader.report.names, leader.report.hold.names) == (True, 40, 1)
        cure(leader)
        assert (leader.report.names_missing, leader.report.hold) == (False, None)


def update(leader, *lines):
    """Carry out a dynamic update as the leader does: it must pass the brake before it is written."""
    plan, brake = updates.plan(leader, *lines), leader.engine.brakes.of(MAIN)
    pass_brake(leader.engine.view, MAIN, plan, brake, leader.engine.now)
    for moves in plan.rounds:
        updates.write(leader, *moves)
    brake.updated = frozenset()


def test_an_update_s_delete_is_not_delayed_and_may_not_trip_the_brake():
    leader = Leader(zone(protection={"atLeast": 3}, updates=[{"key": "k"}]))
    update(leader, *(f"add u{n} 60 A {A[0]}" for n in range(5)))
    update(leader, "delete u0", "delete u1")
    assert leader.ask("u0.ex.test").rcode == "NXDOMAIN"
    with pytest.raises(RejectedError, match="would trip the brake: 3 of 5 names"):
        update(leader, "delete u2")
    update(leader, "delete u2", f"add u2 60 A {B[0]}")
    update(leader, "delete u3", "add u3 60 CNAME u2")
    assert (leader.ask("u3.ex.test").values, leader.report.hold) == (["u2.ex.test.", *B], None)


def test_an_update_can_write_what_is_held():
    leader = Leader(zone(protection={"atLeast": 1}, updates=[{"key": "k"}]), *hosts(2))
    leader.delete(*keys(0, 2))
    update(leader, f"add h0 60 A {A[0]}", "add h1 60 CNAME h0")
    assert (leader.ask("h1.ex.test").values, leader.report.hold) == (["h0.ex.test.", *A], None)


@pytest.mark.parametrize("seed", range(12))
def test_any_sequence_of_edits(seed):
    """No name goes before its delay or while it is held, and a follower and a new leader agree."""
    rng = random.Random(seed)
    names = ["@", "a", "b", "c", "x.a", "y.x.a", "*.b", "d", "e"]
    contents = [{"A": A}, {"A": B, "TXT": ["t"]}, {"TXT": ["u"]}, {"CNAME": "else.test."}]
    main = zone(protection={"atLeast": 3, "window": "1m"})
    leader, last_live = Leader(main), {}

    def claims_by_name():
        return leader.engine.view.root(MAIN).served

    def live_names():
        return {name for name, claims in claims_by_name().items() if any(not each.is_held for each in claims)}

    for _ in range(80):
        present = [each for each in leader.objects if each.kind == ENTRY]
        held_before = {name for name, _ in leader.report.held}
        last_live |= dict.fromkeys(live_names(), leader.engine.now)
        action = rng.choice(["write"] * 5 + ["delete"] * 3 + ["wait"] * 3 + ["approve"])
        if action == "write":
            leader.apply(entry(f"e{rng.randrange(12)}", rng.choice(names), **rng.choice(contents)))
        elif action == "delete":
            leader.delete(*rng.sample(present, rng.randint(0, min(len(present), 4))))
        elif action == "wait":
            leader.wait(rng.choice([1, DELAY, 100]))
        elif leader.report.hold:
            leader.approve()
            last_live = {name: at for name, at in last_live.items() if name not in held_before}
            held_before = set()

        served = {name for name, claims in claims_by_name().items() if claims}
        assert held_before <= served
        assert {name for name, at in last_live.items() if leader.engine.now < at + DELAY} <= served
        if leader.report.next_release is None:
            assert leader.follower_hash() == leader.hash
            new = leader.successor(wiped=rng.random() < 0.5)
            assert new.hash == leader.hash
            assert (new.report.hold, new.report.names) == (leader.report.hold, leader.report.names)

    leader.wait(DELAY)
    if leader.report.hold:
        leader.approve()
    assert leader.hash == leader.restarted().engine.view.root(MAIN).content_hash()


def test_churn_during_a_hold_fills_only_the_quota_and_loses_nothing_that_was_served():
    leader = Leader(zone(protection={}), *hosts(20), quota=30 * 1000)
    leader.delete(*keys(0, 10))
    for number in range(50):
        leader.apply(entry(f"new{number}", A=A))
        leader.delete(key(f"new{number}"))
    assert leader.report.hold.names == 30
    assert "fill its quota, so 30 removals" in leader.report.hold.what

    leader.delete(*keys(10, 20))
    leader.wait(3600)
    assert all(leader.ask(f"h{n}.ex.test").values == A for n in range(20))
    assert leader.hash == leader.follower_hash()
    assert leader.successor().report.hold.id == leader.report.hold.id
    leader.apply(*hosts(20))
    assert not any(leader.verdicts[each].fault for each in keys(0, 20))
