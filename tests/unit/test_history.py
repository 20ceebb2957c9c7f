"""The journal of a protected zone, and its undo."""

import random
from typing import NamedTuple

import pytest

from kubedns.diagnose.history import history_lines, undo_notes
from kubedns_common.api.keys import TRUSTED, Key
from kubedns_restapi.history.listing import history
from kubedns_restapi.history.present import Present
from kubedns_restapi.lookup import LookupFailedError
from tests.support.edits import random_named_entry
from tests.support.journalled import ROOT, JournalledWorld
from tests.support.objects import endpoint, entry, records, target, zone
from tests.support.world import key

A, B = ["192.0.2.1"], ["192.0.2.2"]
AT_ONCE = {"delay": "0s", "always": [], "atLeast": 1000}


def protected(*objects, protection=AT_ONCE, **spec):
    return JournalledWorld(zone(protection=protection, **spec), entry("www", A=A), *objects)


def listed(world, **options):
    options = {"serial": None, "limit": 20, "items": 10, "protected": True} | options
    return history(world.changes, **options)


def shown(world, **options):
    return [line.replace("1970-01-01T", "") for line in history_lines(listed(world, **options))]


def names(objects):
    return [each["metadata"]["name"] if isinstance(each, dict) else each.name for each in objects]


class Refusal(NamedTuple):
    status: int
    message: str


def refusal(world, serial):
    with pytest.raises(LookupFailedError) as error:
        world.undo(serial)
    return Refusal(error.value.status, str(error.value))


def test_the_history_shows_objects_and_records():
    world = protected(protection={})
    world.edit(entry("www", A=B), entry("mail", records=records(MX="10 www")))
    world.edit(delete=[key("mail")])
    world.wait(10)
    assert shown(world) == [
        "serial 3  00:00:10Z  follows 2",
        "  - mail.ex.test. 300 MX 10 www.ex.test.",
        "serial 2  00:00:00Z  no answer changed",
        "  CoreDNSEntry mail",
        "  = mail.ex.test. 300 MX 10 www.ex.test.  ; kept by the brake",
        "serial 2  00:00:00Z  follows 1",
        "  CoreDNSEntry mail (new)",
        "  CoreDNSEntry www",
        "  + mail.ex.test. 300 MX 10 www.ex.test.",
        "  - www.ex.test. 300 A 192.0.2.1",
        "  + www.ex.test. 300 A 192.0.2.2",
    ]
    assert shown(world, serial=2, limit=1, items=0) == [
        "serial 2  00:00:00Z  no answer changed",
        "  and 2 more; --serial 2 shows all",
        "Older changes: 1. --limit shows more.",
    ]


def test_a_change_has_only_what_it_touches_and_rest_adds_nothing():
    world = protected(*(entry(f"e{at}", A=A) for at in range(200)))
    world.edit(entry("e7", A=B))
    world.edit(entry("e7", A=B), zone("other", "other.test"), entry("x", zone="other", A=A))
    world.wait(3600)
    world.new_leader()
    (change,) = world.changes
    assert (len(change.before), len(change.after), names(change.specs)) == (1, 1, ["e7"])


def test_an_unprotected_zone_has_no_history():
    world = JournalledWorld(zone(), entry("www", A=A))
    world.edit(entry("www", A=B))
    assert world.changes == []
    assert refusal(world, 1) == (400, "the zone has no history; spec.protection keeps one from then on")


def test_an_undo_restores_edits_and_deletions_and_names_new_objects():
    labelled = entry("old", TXT=["x"])
    labelled["metadata"]["labels"] = {"app": "shop"}
    world = protected(labelled)
    world.edit(entry("www", A=B, TXT=["added"]), entry("new", A=A), delete=[key("old")])
    steps = world.undo(1)
    assert steps.apply == [labelled, entry("www", A=A, TXT=None)]
    assert list(undo_notes(steps, "default", 1)) == [
        "Delete these objects first, in Git or with:",
        "  kubectl delete -n default corednsentries new",
        "Manifests to apply for the records of serial 1: 2.",
    ]
    assert world.restore(1) == 1
    assert world.records() == world.records_at[1]
    assert refusal(world, 99).status == 400


def test_an_invalid_spec_is_never_restored():
    world = protected()
    world.edit(entry("www", A=["typo"]), entry("other", A=A))
    world.edit(entry("www", A=B))
    assert world.undo(2).apply == [entry("www", A=A)]


def test_a_held_deletion_is_undone_with_the_original_entries():
    entries = [entry(f"e{at:02d}", A=A) for at in range(20)]
    world = protected(*entries, protection={})
    for each in entries:
        world.edit(delete=[Key.of(each)], publish=False)
    assert (world.publish(), len(world.changes)) == (1, 1)
    assert world.undo(1).apply == entries


def test_an_undo_tells_of_records_that_the_brake_has_yet_to_release():
    world = protected(protection={})
    world.edit(entry("new", A=A))
    world.edit(delete=[key("new")])
    (note,) = world.undo(1).notes
    assert "still serves removed record sets that serial 1 did not have: 1" in note
    world.wait(10)
    assert world.undo(1).notes == []


def test_records_that_only_the_brake_served_come_back_as_new_entries():
    nested = zone("eu", "eu", parentRef="main")
    world = protected(
        nested, entry("shop", zone="eu", TXT=['a "b"']), protection={}, domains=["ex.test", "b.test"]
    )
    world.edit(delete=[key("shop")])
    assert world.edit(entry("www", A=B)) == 2
    assert world.wait(10) == 3
    (manifest,) = world.undo(2).apply
    assert manifest["metadata"]["name"].startswith("restored-")
    assert (manifest["spec"]["zoneRef"], manifest["spec"]["dnsNames"]) == ("eu", ["shop"])
    world.restore(2)
    assert world.records() == world.records_at[2]


def test_the_winner_of_a_conflict_gets_its_name_back():
    world = protected(entry("loser", ["www", "own"], CNAME="else.test"))
    world.edit(delete=[key("www")])
    steps = world.undo(1)
    assert (names(steps.delete), names(steps.apply), names(steps.later)) == (["loser"], ["www"], ["loser"])
    assert world.restore(1) == 2
    assert world.records() == world.records_at[1]


def test_an_entry_that_came_from_another_zone_goes_back_there():
    theirs = entry("moved", zone="other", A=A)
    world = protected(zone("other", "other.test"), theirs)
    world.edit(entry("moved", A=A))
    assert (world.undo(1).apply, world.undo(1).delete) == ([theirs], [])
    assert world.restore(1) == 1


def test_a_deleted_zone_is_restored_also_after_it_was_made_again():
    world = protected()
    world.edit(delete=[ROOT, key("www")])
    assert shown(world)[0] == "serial 1  00:00:00Z  the zone was deleted"
    assert names(world.undo(1).apply) == ["main", "www"]
    world.edit(zone(protection=AT_ONCE), entry("new", A=A))
    assert names(world.undo(1).delete) == ["new"]
    world.restore(1)
    assert world.records() == world.records_at[1]


def test_the_edit_that_ends_the_protection_can_be_undone():
    world = protected()
    world.edit(zone(), delete=[key("www")])
    assert names(world.undo(1).apply) == ["main", "www"]
    world.edit(entry("unrecorded", A=A))
    assert "see that the zone has spec.protection" in refusal(world, 1).message


def selecting():
    everywhere = {"namespaces": ["*"]}
    sources = {"entries": everywhere, "dnsEndpoints": everywhere}
    return zone(protection=AT_ONCE, sources=sources) | {TRUSTED: True}


def test_objects_of_other_namespaces_show_as_records_only():
    world = JournalledWorld(selecting())
    world.edit(entry("secret-name", "team.ex.test", None, "team", A=A))
    world.edit(entry("secret-name", "team.ex.test", None, "team", A=B))
    steps = world.undo(2)
    assert "secret-name" not in f"{world.changes} {listed(world)} {steps}"
    assert list(undo_notes(steps, "default", 2))[1:] == [
        "Sets of other kinds or namespaces that differ (- then, + now): 1.",
        "  - team.ex.test. 300 A 192.0.2.1",
        "  + team.ex.test. 300 A 192.0.2.2",
    ]


def test_a_gap_that_hides_an_entry_is_not_crossed():
    world = protected(entry("other", A=A))
    world.edit(entry("www", A=B))
    assert world.new_leader(entry("other", A=B)) == 3
    world.edit(entry("www", A=A))
    assert [change.gap for change in listed(world).changes] == [None, "NewLeader", None]
    for serial in (1, 2):
        status, message = refusal(world, serial)
        assert status == 409
        assert message.endswith("the oldest serial after that gap is 3")
    assert world.undo(3).apply == [entry("www", A=B)]


@pytest.mark.parametrize("in_gap", [entry("www", TXT=["x"]), endpoint("e", target("e.ex.test", A))])
def test_a_gap_is_crossed_if_the_result_is_exact_all_the_same(in_gap):
    world = JournalledWorld(selecting(), entry("www", A=A))
    world.edit(entry("www", A=B))
    world.new_leader(in_gap)
    steps = world.undo(1)
    assert [manifest["spec"]["A"] for manifest in steps.apply] == [A]
    assert "The history lacks changes up to serial 3" in steps.notes[0]


def test_a_gap_in_which_the_brake_may_have_released_records_is_not_crossed():
    world = protected(entry("gone", A=A), protection={})
    world.edit(delete=[key("gone")])
    world.edit(entry("www", A=B))
    world.new_leader()
    assert refusal(world, 2).status == 409
    assert names(world.undo(1).apply) == ["gone", "www"]


def test_a_lost_change_shows_as_a_gap():
    world = protected()
    for name in "abc":
        world.edit(entry(name, A=A))
    del world.changes[1]
    assert [change.gap for change in listed(world).changes] == ["Missing", None]
    assert refusal(world, 1).status == 409
    del world.changes[0]
    assert shown(world)[-1] == "Older changes were dropped, for their age or for room."
    assert names(world.undo(3).delete) == ["c"]


def randomly_edited(rng):
    protection = rng.choice([AT_ONCE, {}, {"atLeast": 3, "always": []}])
    domains = rng.choice([["ex.test"], ["ex.test", "other.test"]])
    world = JournalledWorld(zone(domains=domains, protection=protection))
    for _ in range(25):
        made = random_named_entry(rng, "default", ["main"] * 4 + ["sub"])
        chance = rng.random()
        publish = rng.random() < 0.8
        if chance < 0.05:
            world.edit(
                zone(domains=domains, protection=protection, TTL=rng.choice([60, 90])), publish=publish
            )
        elif chance < 0.15:
            world.edit(zone("sub", rng.choice(["s", "t"]), parentRef="main"), publish=publish)
        elif chance < 0.35:
            others = sorted(each for each in world.objects if each != ROOT)
            world.edit(delete=rng.sample(others, min(len(others), rng.choice([1, 3]))), publish=publish)
        elif chance < 0.45:
            world.approve()
            world.wait(10)
        else:
            world.edit(made, publish=publish)
    world.publish()
    return world


@pytest.mark.parametrize("seed", range(12))
def test_an_undo_to_any_serial_gives_the_records_of_that_version(seed):
    rng = random.Random(seed)
    world = randomly_edited(rng)
    world.approve()
    world.wait(3600)
    serials = list(world.records_at)
    assert len(serials) > 4
    rng.shuffle(serials)  # so that undos are undone too
    for serial in serials:
        world.restore(serial)
        assert world.records() == world.records_at[serial], serial


def test_new_signatures_are_not_listed_but_their_serials_can_be_restored():
    world = protected()
    first, renewed = world.serial, world.renew_signatures()
    edited = world.edit(entry("www", A=B))
    world.renew_signatures()
    assert [(change.serial, change.gap) for change in listed(world).changes] == [(edited, None)]
    assert listed(world).older == 0
    assert Present.read(world.rest.index, ROOT, world.changes).is_end_of(world.changes)
    for serial in (first, renewed):
        assert [each["spec"]["A"] for each in world.undo(serial).apply] == [A]
