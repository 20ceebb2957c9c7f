"""How long a new root zone waits for its objects."""

import pytest

from kubedns_common.api.keys import ENTRY
from kubedns_nameserver.snapshot.settling import Settling, has_had_version
from tests.support.world import zone_key

ROOT, OTHER = zone_key(), zone_key("other")


class Shard:
    """Tells a `Settling` of steps as a shard's leader does, each at the time that the test gives."""

    def __init__(self):
        self.now, self.objects = 100.0, {}
        self.settling = Settling(2, lambda: self.now)

    def step(self, at, key, generation=1):
        self.now = at
        obj = {"metadata": {"uid": key.name, "generation": generation}}
        self.settling.step_ended({key: obj}, self.objects.get)
        self.objects[key] = obj

    def add_zone(self, at):
        self.step(at, ROOT)
        self.settling.begin(ROOT)

    def add_entry(self, at, name, root=ROOT, generation=1):
        self.step(at, entry_key(name), generation)
        self.settling.joined(entry_key(name), [root])

    def remaining(self, at):
        self.now = at
        return self.settling.remaining(ROOT)


def entry_key(name):
    return ROOT._replace(kind=ENTRY, name=name)


@pytest.fixture
def shard():
    return Shard()


def test_each_new_object_of_the_zone_begins_the_wait_again(shard):
    shard.add_zone(100)
    assert shard.remaining(101) == 1
    shard.add_entry(101.5, "web")
    shard.add_entry(103, "theirs", OTHER)
    assert (shard.remaining(103), shard.remaining(103.5)) == (0.5, 0)


def test_objects_that_never_stop_coming_hold_it_back_for_a_minute(shard):
    shard.add_zone(100)
    for second in range(101, 160):
        shard.add_entry(second, f"n{second}")
    assert (shard.remaining(159.5), shard.remaining(160)) == (0.5, 0)


def test_a_zone_whose_objects_came_long_ago_does_not_wait(shard):
    shard.step(100, ROOT)
    shard.step(100, entry_key("web"))
    shard.step(200, ROOT, generation=2)
    shard.settling.begin(ROOT)
    shard.settling.joined(ROOT, [ROOT])
    shard.settling.joined(entry_key("web"), [ROOT])
    assert shard.remaining(200) == 0


def test_an_old_object_that_is_edited_into_the_zone_counts_as_new(shard):
    shard.add_entry(50, "web", OTHER)
    shard.add_zone(100)
    shard.add_entry(101, "web", generation=2)
    assert shard.remaining(102) == 1


@pytest.mark.parametrize(("began", "waits"), [(101, True), (103, False)])
def test_it_waits_for_a_slow_step_only_if_that_began_in_its_quiet_period(shard, began, waits):
    shard.add_zone(100)
    shard.settling.waiting_since = {ROOT.tenant: began}.get
    assert bool(shard.remaining(110)) == waits


def test_the_silence_of_a_lost_link_does_not_count(shard):
    shard.add_zone(100)
    shard.now = 110
    shard.settling.restart()
    assert shard.remaining(111) == 1


@pytest.mark.parametrize(
    ("status", "is_new"),
    [
        ({}, True),
        ({"acceptedSpec": {"domainNames": ["ex.test"]}}, True),
        ({"acceptedSpec": {"domainNames": ["eu"], "parentRef": "main"}}, False),
        ({"serial": 7}, False),
    ],
)
def test_a_zone_that_was_served_on_its_own_or_nested_is_not_new(status, is_new):
    assert has_had_version({"status": status}) != is_new
