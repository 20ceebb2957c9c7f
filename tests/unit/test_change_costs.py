"""The work of one change, counted in calls, does not grow with what the change leaves alone."""

import cProfile
import pstats
import random

import pytest

from kubedns_common.api.keys import DNS_RECORD, SERVICE, Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.merge.claims import Claim
from kubedns_common.compile.merge.quota import Quota
from tests.support.brake import keys, protected
from tests.support.discovery import member, part, service
from tests.support.edits import EditedWorld
from tests.support.engines import by_key
from tests.support.objects import dns_record, dns_zone, entry, zone
from tests.support.world import World, key

A = ["192.0.2.1"]


def address(n):
    return f"10.0.{n // 250}.{n % 250}"


def calls(engine, *objects, delete=()):
    """Count the calls of functions, built-in ones too, in one step."""
    changes = by_key(*objects) | dict.fromkeys(delete)
    profile = cProfile.Profile()
    profile.runcall(engine.apply, changes)
    return pstats.Stats(profile).total_calls


def compiled(*objects, **options):
    engine = Engine(**options)
    engine.apply(by_key(*objects))
    return engine


def slice_of_100(number, named, first=None):
    """Return an EndpointSlice of the Service db. `first` replaces the first of its endpoints."""
    numbers = range(100 * number, 100 * number + 100)
    members = [member(address(n), f"pod-{n}" if named else None) for n in numbers]
    return part("db", first or members[0], *members[1:], suffix=str(number), namespace="default")


@pytest.mark.parametrize("named", [False, True])
def test_an_endpoint_change_takes_no_step_for_each_endpoint_of_its_service(named):
    def work(slices):
        objects = zone(sources={"services": {}}), service("db", namespace="default")
        engine = compiled(*objects, *(slice_of_100(number, named) for number in range(slices)))
        return calls(engine, slice_of_100(0, named, first=member("10.9.9.9")))

    # Both have more endpoints than fit the Service's own name.
    assert work(50) - work(25) < 2500


def test_a_service_with_too_many_endpoints_keeps_the_lowest_of_each_type():
    slices = [slice_of_100(number, named=False) for number in range(25)]
    random.Random(1).shuffle(slices)
    world = World(zone(sources={"services": {}}), service("db", namespace="default"), *slices)
    served = world.ask("db.default.svc.ex.test").values
    assert set(served) == {address(n) for n in range(1992)}
    assert "has only some of its SRV" in world.verdicts[key("db", SERVICE)].fault.message


def test_a_dns_records_edit_does_not_grow_with_its_zone():
    def work(records):
        engine = compiled(dns_zone(), *(dns_record(f"r{n}", "A", A[0]) for n in range(records)))
        return calls(engine, dns_record("r1", "A", "192.0.2.2"))

    assert work(500) < 1.1 * work(10)


@pytest.mark.parametrize("seed", range(6))
def test_a_zone_file_has_the_lines_that_a_new_engine_finds(seed):
    world = EditedWorld(random.Random(seed))
    world.kinds = [DNS_RECORD] * 5 + ["DNSZone"]
    world.apply(dns_zone())
    most_records = 0
    for _ in range(60):
        world.edit()
        fresh = world.restarted().engine.view
        for root in filter(fresh.zone_file, fresh.roots()):
            assert world.engine.view.zone_file(root).lines == fresh.zone_file(root).lines
            most_records = max(most_records, fresh.zone_file(root).count)
    assert most_records


def test_a_ttl_edit_compares_no_claims_of_one_name_with_each_other(monkeypatch):
    engine = compiled(zone(TTL=60), *(entry(f"e{n}", "www", A=[address(n)]) for n in range(200)))
    compared = []

    def counting_eq(one, other):
        compared.append(one)
        return tuple.__eq__(one, other)

    monkeypatch.setattr(Claim, "__eq__", counting_eq)
    engine.apply({Key.of(zone()): zone(TTL=30)})
    assert len(compared) <= 200
    claims = engine.view.root(Key.of(zone())).claims_at(b"\3www\2ex\4test\0")
    assert [claim.rrsets[0].ttl for claim in claims] == [30] * 200


def test_a_refusal_does_not_grow_with_those_before_it():
    def work(refused):
        world = World(zone(), *(entry(f"e{n}", A=A) for n in range(3 + refused)), quota=3000)
        world.apply(entry("first", A=A))
        late = entry("late", A=A)
        late["metadata"]["creationTimestamp"] = "9"
        return calls(world.engine, late)

    assert work(300) < 1.1 * work(10)


@pytest.mark.parametrize("seed", range(8))
def test_trying_new_refusals_alone_changes_no_outcome(seed, monkeypatch):
    def history():
        world = EditedWorld(random.Random(seed), quota=4000)
        world.start()
        for _ in range(40):
            world.edit()
            yield {root: version.head.content_hash for root, version in world.versions.items()}

    with_shortcut = list(history())
    monkeypatch.setattr(Quota, "_may_change", lambda self, account: True)
    assert list(history()) == with_shortcut


def test_a_removal_during_a_hold_does_not_grow_with_what_is_held():
    def work(held):
        leader = protected(held + 1)
        leader.delete(*keys(0, held))
        count = calls(leader.engine, delete=keys(held, held + 1))
        assert leader.report.hold.names == held + 1
        return count

    assert work(500) < 1.1 * work(20)
