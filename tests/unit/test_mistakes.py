"""An entry keeps its last valid spec, and a domain comes back to its owner."""

import time

import pytest

from kubedns_common.api.keys import SELECTED, Shard
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.routing import ROOTLESS, Route, Router
from tests.support.objects import condition, entry, records, zone
from tests.support.world import World, key, zone_key

A, OTHER = ["192.0.2.1"], ["192.0.2.2"]
DAY = 24 * 3600


@pytest.mark.parametrize(
    ("typo", "field"),
    [
        (entry("e", "@", A=OTHER, records=records(MX="mail")), "spec.records[0].values[0]"),
        (entry("e", "a..b", A=A), "spec.dnsNames[0]"),
        (entry("e", ".".join(["x" * 62] * 4), A=A), "spec.dnsNames"),
        (entry("e", "@", "mian", A=A), "spec.zoneRef"),
        (entry("e", "@", None, A=A), "spec.zoneRef"),
        (entry("e", "@", TXT=["x" * 400_000]), "spec"),
    ],
)
def test_an_invalid_edit_leaves_the_records_as_they_were(typo, field):
    world = World(zone(), entry("e", "@", A=A))
    before = world.versions[zone_key()].head.content_hash
    for _ in range(2):
        world.apply(typo)
    for each in (world, world.restarted()):
        assert each.versions[zone_key()].head.content_hash == before
    status = world.status(key("e"))
    assert (status["state"], condition({"status": status})["status"]) == ("Invalid", "False")
    assert status["message"].startswith(f"{field}:")
    assert status["message"].endswith("the last valid spec, of generation 1, stays in service")
    assert (status["acceptedSpec"], status["effectiveDomainNames"]) == (
        entry("e", "@", A=A)["spec"],
        ["ex.test."],
    )

    world.apply(entry("e", "@", A=OTHER))
    assert (world.ask("ex.test").values, world.status(key("e"))["acceptedGeneration"]) == (OTHER, 4)


def test_an_entry_that_is_selected_by_label_outlasts_an_oversized_edit():
    def labelled(**fields):
        obj = entry("e", "e.ex.test", None, **fields)
        return obj | {"metadata": obj["metadata"] | {"labels": {"a": "b"}}}

    world = World(zone(sources={"entries": {"selectors": ["a=b"]}}), labelled(A=A))
    world.apply(labelled(TXT=["x" * 400_000]))
    assert world.ask("e.ex.test").values == A == world.restarted().ask("e.ex.test").values


def test_deleting_an_invalid_entry_removes_its_records_and_a_new_one_inherits_none():
    world = World(zone(), entry("e", A=A))
    world.apply(entry("e", A=["bad"]))
    held = entry("e", A=["bad"])
    world.apply(held | {"metadata": held["metadata"] | {"deletionTimestamp": "now"}})
    assert world.ask("e.ex.test").rcode == "NXDOMAIN"
    world.delete(key("e"))
    world.apply(entry("e", A=["bad"]))
    assert world.ask("e.ex.test").rcode == "NXDOMAIN"


def test_the_edit_goes_into_service_when_its_zone_comes():
    world = World(zone(), entry("e", A=A))
    world.apply(entry("e", zone="second", A=OTHER))
    world.apply(zone("second", "second.test"))
    assert (world.ask("e.second.test").values, world.ask("e.ex.test").rcode) == (OTHER, "NXDOMAIN")


def test_an_edit_without_room_waits_for_it():
    world = World(zone(), entry("old", A=A), entry("new", A=A), quota=2050)
    grown = [*A, *OTHER, "192.0.2.3"]
    world.apply(entry("old", A=grown))
    assert world.ask("old.ex.test").values == A == world.restarted().ask("old.ex.test").values
    world.delete(key("new"))
    assert world.ask("old.ex.test").values == grown


def test_an_edited_entry_is_routed_to_the_shard_that_serves_its_last_valid_spec():
    world, router = World(), Router()
    world.observers.append(router.apply)
    world.apply(zone(), entry("e", A=A))
    router.apply({zone_key("far"): zone("far", "far.test", class_="b")})
    here, there = Route(Shard(), "main"), Route(Shard("b"), "far")
    assert router.routes(zone_key("far")) == [there]

    def routes(**spec):
        router.apply({key("e"): world.objects[key("e")] | {"spec": entry("e", **spec)["spec"]}})
        return router.routes(key("e"))

    assert routes(zone="mian", A=A) == routes(zone="far", A=["bad"]) == [here]
    assert routes(zone="far", A=A) == [there, Route(Shard(), SELECTED)]
    router.apply({key("e"): entry("e", zone="mian", A=A)})
    assert router.routes(key("e")) == [ROOTLESS]


OWNER, TEAM = zone(namespace="owner"), zone_key(namespace="team")


def after_a_mistaken_delete(team_domains="ex.test"):
    world = World(OWNER, entry("www", namespace="owner", A=A))
    world.apply(zone(domains=team_domains, namespace="team"))
    assert world.verdicts[TEAM].invalid.reason == "DomainConflict"
    world.delete(zone_key(namespace="owner"))
    assert world.verdicts[TEAM].invalid is None
    return world


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("team_domain", ["ex.test", "www.ex.test"])
def test_a_domain_comes_back_to_its_owner(team_domain, restart):
    world = after_a_mistaken_delete(team_domain)
    assert "owner" not in str(world.status(TEAM)["contested"][0].values())
    if restart:
        world = world.restarted()
    world.apply(OWNER)
    for each in (world, world.restarted()):
        assert each.ask("www.ex.test").values == A
        assert each.verdicts[TEAM].invalid.reason == "DomainConflict"


@pytest.mark.parametrize("owner_first", [False, True])
def test_a_follower_gives_it_back_whichever_status_comes_first(owner_first):
    world, follower, steps = after_a_mistaken_delete(), Engine(follower=True), []
    follower.apply(world.objects)
    world.observers.append(steps.append)
    world.apply(OWNER)
    created, statuses = steps
    follower.apply(created)
    for each in sorted(statuses, reverse=not owner_first):
        follower.apply({each: statuses[each]})
    assert list(follower.view.roots()) == [zone_key(namespace="owner")]


def test_it_comes_back_although_the_owner_went_while_there_was_no_leader():
    world = World(OWNER, entry("www", namespace="owner", A=A), zone(namespace="team"))
    del world.objects[zone_key(namespace="owner")]
    world = world.restarted()
    world.apply(OWNER)
    assert world.ask("www.ex.test").values == A


def test_the_zone_that_gives_a_domain_back_keeps_its_others():
    world = World(OWNER, zone(domains="own.test", namespace="team"), entry("www", namespace="team", A=OTHER))
    world.apply(zone(domains=["own.test", "ex.test"], namespace="team"))
    world.delete(zone_key(namespace="owner"))
    assert world.ask("www.ex.test").values == OTHER
    world.apply(OWNER)
    for each in (world, world.restarted()):
        assert (each.ask("www.ex.test").rcode, each.ask("www.own.test").values) == ("NXDOMAIN", OTHER)


def test_the_owner_comes_before_every_other_zone_that_waits():
    world = after_a_mistaken_delete()
    world.apply(zone(namespace="third"))
    assert world.verdicts[zone_key(namespace="third")].invalid
    world.delete(TEAM)
    world.apply(zone(namespace="team"), OWNER)
    assert world.ask("www.ex.test").values == A


def test_nothing_is_taken_for_a_zone_that_cannot_be_served():
    world = after_a_mistaken_delete()
    world.apply(zone(domains="taken.test", namespace="third"))
    world.apply(zone(domains=["ex.test", "taken.test"], namespace="owner"))
    assert world.verdicts[TEAM].invalid is None


def test_a_delegated_domain_stays_with_its_zone():
    world = World(OWNER, zone(domains="sub.ex.test", namespace="team"))
    world.apply(entry("sub", namespace="owner", NS=["ns.other.test"]))
    assert (world.verdicts[TEAM].invalid, world.status(TEAM)["contested"]) == (None, [])


@pytest.mark.parametrize(("later", "comes_back"), [(DAY - 60, True), (DAY + 60, False)])
def test_the_right_ends_after_a_day(later, comes_back):
    world = after_a_mistaken_delete().restarted(clock=lambda: time.time() + later)
    world.apply(OWNER)
    assert (world.verdicts[zone_key(namespace="owner")].invalid is None) == comes_back


def test_the_message_for_a_missing_zone_names_the_ways_to_use_that_of_another_namespace():
    message = World(entry("e", A=A)).status(key("e"))["message"]
    assert "zone: NAMESPACE/NAME" in message and "delegate" in message
