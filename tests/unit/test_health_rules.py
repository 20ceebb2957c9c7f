"""The health-checker's pure rules: damping, budgets, votes, lookups, Events, and the watcher's routes."""

import random

import pytest
from prometheus_client import REGISTRY

from kubedns_common.api.keys import SELECTED, SERVICE, SLICE, Key, Shard
from kubedns_common.compile.routing import Route, Router
from kubedns_common.compile.steering.spec import Probe, Target, targets_in_service
from kubedns_common.compile.trimming import stub
from kubedns_health_checker import metrics
from kubedns_health_checker.budgets import Budgets
from kubedns_health_checker.damping import Health
from kubedns_health_checker.hosts import refresh_after
from kubedns_health_checker.notices import notices
from kubedns_health_checker.resolution import Found, of_alias, of_service, resolved_item
from kubedns_health_checker.schedule import first_start, gap_after, timeout_of
from kubedns_health_checker.votes import Finding, starting_point, vote, with_vote
from tests.support.discovery import member, part, service
from tests.support.engines import by_key
from tests.support.objects import entry, zone
from tests.support.steering import TCP, target
from tests.support.world import World

A, B = "192.0.2.1", "192.0.2.2"
PUBLIC, PUBLIC_V6 = "8.8.8.8", "2001:4860::1"  # Only pure functions see these.
SHOP, BANK = ("", "shop"), ("", "bank")


def states(health, results):
    """Record each `+` as a pass and each `-` as a failure. Return the state after each: `U` or `D`."""
    seen = ""
    for result in results:
        health.record(result == "+")
        seen += "D" if health.is_down else "U"
    return seen


@pytest.mark.parametrize(
    ("failures", "results", "expected"),
    [
        (3, "--+--+", "UUUUUU"),
        (3, "---+++", "UUDDDU"),
        (3, "---++-+++", "UUDDDDDDU"),
        (1, "-+++-++++++", "DDDUDDDDDDU"),
        (2, "--+++-+-", "UDDDUUUU"),
    ],
)
def test_damping(failures, results, expected):
    assert states(Health(failures, 10), results) == expected


@pytest.mark.parametrize(
    ("interval", "needed"),
    [
        (1, [3, 6, 12, 24, 48, 96, 192, 384, 600, 600, 600]),
        (10, [3, 6, 12, 24, 48, 60, 60]),
        (3600, [3, 3]),
    ],
)
def test_each_relapse_doubles_the_recovery_up_to_ten_minutes(interval, needed):
    health = Health(1, interval)
    for count in needed:
        assert states(health, "-" + "+" * count) == "D" * count + "U"


@pytest.mark.parametrize(("calm", "needed"), [(59, 24), (60, 3)])
def test_ten_calm_minutes_forgive_the_outages(calm, needed):
    health = Health(1, 10, outages=3)
    states(health, "+" * calm + "-")
    assert health.successes_needed == needed


@pytest.mark.parametrize("interval", [*range(1, 12), 60, 3600])
@pytest.mark.parametrize("failures", [2, 3, 4, 10, 100])
def test_a_silent_backend_is_down_in_time_and_no_two_probes_overlap(interval, failures):
    probe = Probe("TCP", 80, interval=interval, failures=failures)
    gaps = [gap_after(probe, failed) for failed in range(failures)]
    assert round(sum(gaps) + timeout_of(probe), 6) <= interval * failures + 0.5
    assert all(0.75 <= timeout_of(probe) <= round(gap, 6) <= interval for gap in gaps)


@pytest.mark.parametrize(
    ("interval", "failures", "timeout", "gaps"),
    [(10, 3, 4, [10, 10, 6.5]), (2, 3, 1.5, [2, 1.5, 1.5]), (10, 1, 4, [10]), (1, 1, 0.8, [1])],
)
def test_probes_start_no_earlier_than_that_needs(interval, failures, timeout, gaps):
    probe = Probe("TCP", 80, interval=interval, failures=failures)
    assert (timeout_of(probe), [gap_after(probe, failed) for failed in range(failures)]) == (timeout, gaps)


def test_first_probes_are_spread_over_one_interval_in_batches():
    starts = {first_start(Probe("TCP", 80, interval=1), now=100.03) for _ in range(1000)}
    assert sorted(starts) == [100.1, 100.2, 100.3, 100.4, 100.5, 100.6, 100.7, 100.8, 100.9, 101.0]


def test_an_address_that_is_down_has_no_failures_that_bring_a_probe_forward():
    health, counts = Health(2, 10), []
    for result in "-+--++":
        health.record(result == "+")
        counts.append(health.failed_while_up)
    assert counts == [1, 0, 1, 0, 0, 0]


def every(interval, kind="TCP"):
    return Probe(kind, 443, interval=interval)


def test_a_budget_is_full_for_one_namespace_or_address_alone():
    budgets = Budgets(per_namespace=3, per_destination=2)
    assert [budgets.take(SHOP, A, every(10)) for _ in range(20)] == [None] * 20
    assert "--probes-per-destination" in budgets.take(SHOP, A, every(10))
    assert budgets.take(SHOP, B, every(1)) is None
    assert "--probes-per-namespace" in budgets.take(SHOP, B, every(10))
    assert budgets.take(BANK, A, every(1)) is None
    budgets.release(SHOP, A, every(10))
    assert budgets.take(SHOP, B, every(10)) is None
    assert budgets.take(SHOP, B, every(10))


def test_https_costs_a_namespace_five_times_as_much():
    budgets, https = Budgets(per_namespace=10, per_destination=3), every(1, "HTTPS")
    assert [bool(budgets.take(SHOP, A, https)) for _ in range(3)] == [False, False, True]
    budgets.release(SHOP, A, https)
    assert budgets.take(SHOP, A, https) is None


def test_rare_checks_are_bounded_in_number():
    budgets = Budgets(per_namespace=1, per_destination=1)
    assert [budgets.take(SHOP, A, every(3600)) for _ in range(100)].count(None) == 60


def site(name, *down, **fields):
    return {"site": name, "down": list(down), "reasons": dict.fromkeys(down, f"says {name}")} | fields


@pytest.mark.parametrize(
    ("sites", "expected"),
    [
        ([], Finding()),
        ([site("fra", B)], Finding()),
        ([site("fra", A, outages={A: 2}), site("x"), site("y")], Finding(True, "says fra", 2)),
        ([site("fra", outages={A: 2}), site("x", A), site("y", A)], Finding(outages=2)),
        ([site("x", A)], Finding(True, "says x")),
        ([site("x", A), site("y")], Finding()),
        ([site("fra", outages={A: 10**9})], Finding(outages=9)),
    ],
)
def test_a_site_starts_from_its_own_word_or_else_the_majoritys(sites, expected):
    assert starting_point(sites, "fra", A) == expected


@pytest.mark.parametrize("seed", range(20))
def test_a_restart_gives_the_same_vote(seed):
    rng, findings = random.Random(seed), []
    for n in range(5):
        is_down = rng.random() < 0.5
        reason = "refused" if is_down else ""
        findings.append((f"192.0.2.{n}", Finding(is_down, reason, outages=rng.randrange(4))))
    before = vote("fra", findings)
    assert vote("fra", [(each, starting_point([before], "fra", each)) for each, _ in findings]) == before


def test_a_vote_joins_the_checks_of_an_address_and_names_few():
    unsent = [(f"10.0.0.{n}", Finding(unsent="not public")) for n in range(5)]
    findings = [(A, Finding(reason="of an outage that is over")), (A, Finding(True, "refused", 1)), *unsent]
    assert vote("fra", findings) == {
        "site": "fra",
        "down": [A],
        "reasons": {A: "refused"},
        "outages": {A: 1},
        "warnings": ["no probe is sent to 10.0.0.0, 10.0.0.1, 10.0.0.2 and 2 more: not public"],
    }
    many = vote("fra", [(f"10.0.0.{n}", Finding(True, "refused", 1)) for n in range(200)])
    assert [len(many[field]) for field in ("down", "reasons", "outages")] == [200, 128, 128]
    assert vote("fra", [(A, Finding())]) == {"site": "fra"}


@pytest.mark.parametrize(
    ("before", "own", "expired", "after"),
    [
        ([site("x", A)], site("fra"), [], [site("x", A), site("fra")]),
        ([site("fra"), site("x")], site("fra", A), [], [site("fra", A), site("x")]),
        ([site("fra"), site("x"), site("y")], site("fra"), ["x"], [site("fra"), site("y")]),
        ([site("fra", A), site("x")], None, [], [site("x")]),
    ],
)
def test_a_site_changes_only_its_own_item_and_those_that_expired(before, own, expired, after):
    assert with_vote(before, "fra", own, expired) == after


def test_a_ttl_counts_within_10_and_300_seconds():
    assert list(map(refresh_after, [0, 10, 60, 300, 86400])) == [10, 10, 60, 300, 300]


@pytest.mark.parametrize(
    ("addresses", "admitted"),
    [
        ((PUBLIC, PUBLIC_V6), (PUBLIC, PUBLIC_V6)),
        ((PUBLIC, "10.0.0.1"), (PUBLIC,)),
        (("169.254.169.254", "::ffff:127.0.0.1", "fd00::1"), ()),
    ],
)
def test_an_alias_passes_the_guard_and_no_message_names_what_it_refused(addresses, admitted):
    found = of_alias("lb.test.", Found(addresses), "shop", ())
    assert (found.addresses, bool(found.failure)) == (admitted, addresses != admitted)
    assert not any(address in found.failure for address in addresses)


def test_an_alias_does_not_tell_whether_an_internal_name_exists():
    results = Found(("10.0.0.1",)), Found(failure="NXDOMAIN"), Found(failure="no address")
    assert len({of_alias("db.corp.", found, "shop", ()) for found in results}) == 1


def balancer(*ingress):
    status = {"loadBalancer": {"ingress": ingress}}
    return service("web", "10.96.0.9", type="LoadBalancer") | {"status": status}


READY, UNREADY = (part("web", member("10.1.0.1", ready=ready)) for ready in (True, False))


@pytest.mark.parametrize(
    ("obj", "slices", "by_host", "expected"),
    [
        (balancer({"ip": A}), [UNREADY, READY], {}, Found((A,), ready=True)),
        (balancer({"ip": A}), [part("web", member("10.1.0.1"))], {}, Found((A,), ready=True)),
        (balancer({"ip": A}), [stub(UNREADY, 10**6)], {}, Found((A,), ready=True)),
        (balancer({"ip": A}), [UNREADY], {}, Found((A,), ready=False)),
        (balancer({"ip": A}), [], {}, Found((A,), ready=False)),
        (balancer(), [READY], {}, Found((), "Service web has no address yet", True)),
        (balancer({"hostname": "h"}), [READY], {"h": Found((B,))}, Found((B,), ready=True)),
        (balancer({"hostname": "h"}), [READY], {"h": None}, None),
        (balancer({"ip": A}, {"hostname": "h"}), [], {"h": Found(failure="no")}, Found((), "no", False)),
        (service("web", "10.96.0.9"), [READY], {}, Found(("10.96.0.9",), ready=True)),
        (None, [READY], {}, Found((), "this namespace has no Service web", False)),
    ],
)
def test_a_service_gives_its_balancers_addresses_and_its_readiness(obj, slices, by_host, expected):
    assert of_service("web", obj, slices, by_host) == expected


LAST = {"target": "blue", "source": "old.", "addresses": [A], "observedGeneration": 1}


@pytest.mark.parametrize(
    ("last", "found", "changes"),
    [
        (LAST, Found((B, A, B)), {"source": "lb.", "addresses": [A, B]}),
        (LAST | {"message": "no"}, Found((A,)), {"source": "lb."}),
        (LAST, Found(failure="no"), {"message": "no"}),
        (LAST, Found((B,), "some"), {"source": "lb.", "addresses": [B], "message": "some", "partial": True}),
        (LAST, Found(failure="no", ready=False), {"message": "no", "ready": False}),
        (LAST | {"ready": False}, Found(failure="no"), {"message": "no", "ready": False}),
        (LAST | {"ready": False}, Found((A,)), {"source": "lb."}),
        (LAST | {"target": "renamed"}, None, {}),
    ],
)
def test_only_new_addresses_replace_the_last_good_ones(last, found, changes):
    assert resolved_item(Target("blue", "", alias=b"\2lb\0"), last, found, 1) == LAST | changes


def test_a_target_that_never_resolved_has_no_addresses():
    target = Target("blue", "", service="web")
    assert resolved_item(target, {}, None, 0) is None
    assert resolved_item(target, {}, Found(failure="no"), 0) == {
        "target": "blue",
        "source": "Service web",
        "message": "no",
    }


WWW = entry(
    "www",
    targets=[{"name": "main", "addresses": [A]}, {"name": "spare", "service": "web", "priority": 1}],
    check={"type": "TCP", "port": 80},
)
SPARE = {"target": "spare", "source": "Service web", "addresses": [B], "ready": True}


def www(*sites, **spare):
    return WWW | {"status": {"sites": list(sites), "resolved": [SPARE | spare]}}


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        (www(), www(site("x")), []),
        (www(site("x"), site("y")), www(site("x", A), site("y")), []),
        (www(site("x", A), site("y")), www(site("x", A)), [f"AddressDown target main: down: {A} (says x)"]),
        (www(site("x", A)), www(site("x")), [f"AddressUp target main: up again: {A}"]),
        (
            www(site("x", A)),
            www(site("x", A), ready=False),
            [
                f"AddressDown target spare: down: {B} (Service web has no ready endpoint)",
                "FailedOpen no target is up, so addresses that are down are served",
            ],
        ),
        (www(ready=False), www(ready=False, addresses=[]), []),
        (www(), www(message="no"), ["LookupFailed target spare: no"]),
        (www(message="no"), www(site("x", warnings=["off"]), message="no"), ["CheckNotSent site x: off"]),
    ],
)
def test_a_change_of_health_is_told_once(before, after, told):
    assert len(targets_in_service(before)) == 2
    assert [f"{each.reason} {each.message}" for each in notices(before, after)] == told


@pytest.mark.parametrize(("view", "has_clients"), [("office", True), ("other", False)])
def test_only_a_view_that_the_zone_has_can_fail_open(view, has_clients):
    inside = entry("www", targets=[target("inside", A, views=["office"])], check=TCP)
    world = World(zone(views=[{"name": view, "networks": ["10.0.0.0/8"]}]), inside)
    before = world.objects[Key.of(inside)]
    after = before | {"status": before["status"] | {"sites": [site("x", A)]}}
    assert ("FailedOpen" in [each.reason for each in notices(before, after)]) is has_clients
    metrics.show(Key.of(inside), after)
    shown = REGISTRY.get_sample_value("kubedns_health_failed_open", {"corednsentry": "default/www"})
    metrics.clear()
    assert bool(shown) is has_clients


def test_a_service_goes_to_the_shards_of_the_entries_that_name_it():
    def naming(name, zone_name):
        return entry(name, zone=zone_name, namespace="shop", targets=[{"name": "t", "service": "web"}])

    def routes():
        (found,) = {tuple(router.routes(key)) for key in web}
        return [route.shard.zone_class for route in found]

    router, web = Router(for_checker=True), by_key(balancer(), READY)
    stranger = service("web", namespace="bank")
    one, two = naming("one", "main"), naming("two", "main")
    router.apply(web | by_key(stranger, one))
    assert (routes(), router.all_needs("")) == ([], set())

    assert router.apply(by_key(zone(namespace="shop"))) >= web.keys()
    assert router.routes(Key.of(READY)) == [Route(Shard(), SELECTED)]
    assert (router.routes(Key.of(stranger)), router.all_needs("")) == ([], {SERVICE, SLICE})
    assert router.apply(by_key(two)) == set()

    far = zone("far", "far.test", "shop", class_="far")
    assert router.apply(by_key(far, naming("two", "far"))) == web.keys()
    assert routes() == ["", "far"]

    edited = entry("one", namespace="shop", A=["typo"])
    router.apply(by_key(edited | {"status": {"acceptedSpec": one["spec"]}}))
    assert routes() == ["", "far"]

    assert router.apply({Key.of(one): None, Key.of(two): None}) == web.keys()
    assert (routes(), router.all_needs("")) == ([], set())
