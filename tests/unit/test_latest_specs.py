"""A Gateway's move is served before the entries of its routes are patched."""

import itertools
import random
import time
from types import SimpleNamespace

import pytest

from kubedns_common.api.generated import HOST, KEPT_UNTIL
from kubedns_common.api.keys import AHEAD, ENTRY, HOST_KINDS, PLURALS, SERVICE, Key
from kubedns_common.compile.generate import latest
from kubedns_common.compile.generate.entries import Slot, is_as_wanted
from kubedns_common.compile.generate.generator import Generator, is_input
from kubedns_common.compile.merge.precedence import Standing
from kubedns_common.compile.parse.names import absolute_name
from kubedns_common.compile.sources import SOURCES
from kubedns_watcher.cluster import Cluster
from kubedns_watcher.lookups import Settings
from tests.support.engines import by_key
from tests.support.hosting import INFRA, ONE, SHARED, SIX, TWO, hosting, served
from tests.support.hosts import gateway, listener, route
from tests.support.objects import zone
from tests.support.waiting import eventually, running
from tests.support.world import World

THREE = "192.0.2.3"
SHOP = "shop.ex.test"
ATTACHED = route("r", [SHOP], [INFRA], "shop")


def edge(*targets, allow="All"):
    return gateway("gw", [listener(allow=allow)], targets, "infra")


class Site:
    """The watcher's copy of a cluster, and an entry-generator whose patches land when a test says so."""

    def __init__(self, *objects):
        self.stored = by_key(*objects)
        self.published = {}
        self.steps = []
        self._generator = Generator()
        self._stale = set()
        self.restart_watcher()
        self.settle()

    def restart_watcher(self):
        self._cluster = Cluster(Settings(trusted_namespaces=("dns",)), hosts=True)
        self._feeding = self._cluster.feed()
        self._feed = self._feeding.__enter__()
        self.list_again()

    def list_again(self):
        self._cluster.lose(ENTRY)
        for kind in (SERVICE, *HOST_KINDS, *PLURALS):
            self._cluster.replace(kind, [obj for key, obj in self.stored.items() if key.kind == kind])
        self._publish()

    def put(self, *objects, deleted=False):
        for obj in objects:
            key = Key.of(obj)
            self.stored[key] = obj
            if deleted:
                del self.stored[key]
            if key.kind == ENTRY:
                self._stale |= self._generator.put_generated(key, self.stored.get(key))
            self._cluster.change(obj, deleted=deleted)
            self._publish()

    def _publish(self):
        for step in self._feed.steps:
            changes = {key: copies[0][1] if copies else None for key, copies in step.objects.items()}
            self.steps.append(changes)
            self.published = {key: obj for key, obj in (self.published | changes).items() if obj}
            inputs = {key: obj if obj and is_input(obj) else None for key, obj in changes.items()}
            self._stale |= self._generator.apply(inputs)
        self._feed.steps.clear()

    def catch_up(self):
        return self._cluster._catch_up()

    def take_news(self):
        self._publish()
        return self.served

    def patches(self):
        """Return the entries that the entry-generator would write now. It deletes at once."""
        stale, self._stale = self._stale, set()
        differing = []
        for plan in [self._generator.plan(source, time.time()) for source in sorted(stale)]:
            self.put(*(self.stored[key] for key in plan.unwanted), deleted=True)
            for key, wanted in plan.wanted.items():
                if key not in self.stored or not is_as_wanted(self.stored[key], wanted):
                    differing.append(wanted)
        return differing

    def settle(self):
        while patches := self.patches():
            self.put(*patches)

    def entries(self, objects):
        return [obj for key, obj in sorted(objects.items()) if key.kind == ENTRY]

    def addresses(self, objects):
        return [address for obj in self.entries(objects) for address in obj["spec"]["A"]]

    @property
    def served(self):
        return self.addresses(self.published)


def test_a_move_is_one_step_and_its_patches_change_no_content():
    routes = [route(f"r{n}", [f"r{n}.{SHOP}"], [INFRA], "shop") for n in range(3)]
    site = Site(SHARED, edge(ONE), *routes)
    site.steps.clear()
    site.put(edge(TWO))
    (step,) = site.steps
    assert (site.addresses(step), site.addresses(site.stored)) == ([TWO] * 3, [ONE] * 3)

    world = World(SHARED, *site.entries(site.published))
    assert world.ask(f"r0.{SHOP}").values == [TWO]
    content_hash = world.engine.view.root(Key.of(SHARED)).content_hash()
    for patch in site.patches():
        site.put(patch)
        world.apply(*site.entries(site.published))
        assert world.engine.view.root(Key.of(SHARED)).content_hash() == content_hash
    assert site.entries(site.published) == site.entries(site.stored)


@pytest.mark.parametrize(
    ("targets", "records"),
    [([SIX], {"AAAA": [SIX]}), (["lb.cloud.test"], {"CNAME": "lb.cloud.test"})],
)
def test_the_old_type_goes_with_the_move(targets, records):
    site = Site(SHARED, edge(ONE), ATTACHED)
    site.put(edge(*targets))
    (made,) = site.entries(site.published)
    assert made["spec"] == {"zone": "dns/main", "dnsNames": [SHOP]} | records


def test_a_gateway_that_goes_blank_after_a_move_keeps_the_new_address_through_a_restart():
    site = Site(SHARED, edge(ONE), ATTACHED)
    site.put(edge(TWO))
    late = site.patches()
    site.put(edge(THREE), edge(), *late)
    assert site.served == [THREE]
    site.settle()
    site.restart_watcher()
    (kept,) = site.entries(site.published)
    assert (site.served, AHEAD in kept) == ([THREE], False)
    assert KEPT_UNTIL in kept["metadata"]["annotations"]


@pytest.mark.parametrize("is_stored_as_kept", [True, False])
def test_a_watcher_that_has_missed_a_move_goes_by_the_stored_entry(is_stored_as_kept):
    standby, leader = Site(SHARED, edge(ONE), ATTACHED), Site(SHARED, edge(ONE), ATTACHED)
    leader.put(edge(TWO))
    leader.settle()
    leader.put(edge())
    if is_stored_as_kept:
        leader.settle()
    standby.stored = leader.stored
    standby.list_again()
    assert standby.served == [TWO]


@pytest.fixture
def watchers_plans(monkeypatch):
    """The routes that the watcher has planned, once for each time."""
    routes = []

    class Counting(Generator):
        def plan(self, source, now):
            routes.append(source)
            return super().plan(source, now)

    monkeypatch.setattr(latest, "Generator", Counting)
    return routes


def test_the_watcher_does_not_plan_a_route_again_for_each_of_its_hosts(watchers_plans):
    site = Site(SHARED, edge(ONE))
    names = [f"n{n}.{SHOP}" for n in range(20)]
    for change, served_then in [
        (route("r", names, [INFRA], "shop"), [ONE] * 20),
        (edge(TWO), [TWO] * 20),
        (edge(), [TWO] * 20),
        (route("r", names[:1], [INFRA], "shop"), [TWO]),
    ]:
        watchers_plans.clear()
        site.put(change)
        site.settle()
        assert (site.served, len(watchers_plans)) == (served_then, 1)


def test_the_watcher_plans_no_route_that_has_no_entry(watchers_plans):
    site = Site(SHARED, edge(ONE), route("r", ["not.granted.ex.test"], [INFRA], "shop"))
    site.put(edge(TWO))
    assert watchers_plans == []


async def test_routes_past_their_namespaces_turn_move_later_and_never_back(monkeypatch):
    site = Site(SHARED, edge(ONE), *(route(f"r{n}", [f"r{n}.{SHOP}"], [INFRA], "shop") for n in range(4)))
    seconds = itertools.count()  # Each route seems to take a second.
    monkeypatch.setattr(latest, "time", SimpleNamespace(thread_time=lambda: next(seconds)))
    site.put(edge(TWO))
    assert site.served == [TWO, ONE, ONE, ONE]
    site.put(edge(THREE))  # A namespace that is behind gets no second turn.
    site.settle()
    assert site.served == [TWO, ONE, ONE, ONE]

    async with running(site.catch_up()):
        await eventually(lambda: site.take_news() == [THREE] * 4)
    assert not any(AHEAD in each for each in site.entries(site.published))
    site.put(edge(ONE))
    assert site.served == [ONE, THREE, THREE, THREE]


def test_entries_that_are_created_after_a_move_never_have_the_old_address():
    site = Site(SHARED, edge(ONE))
    site.put(route("r", [f"a.{SHOP}", f"b.{SHOP}"], [INFRA], "shop"))
    late = site.patches()
    site.put(edge(TWO), *late)
    assert site.served == [TWO] * 2


def test_an_edit_counts_while_the_route_cannot_be_read():
    site = Site(SHARED, edge(ONE), ATTACHED)
    (made,) = site.entries(site.stored)
    edited = made | {"spec": made["spec"] | {"A": [THREE]}}
    site.put(edited)
    assert site.served == [ONE]
    site.settle()
    site.put(ATTACHED | {"spec": {"hostnames": 7}}, edited)
    assert site.served == [THREE]


def test_a_new_watcher_goes_on_with_a_move():
    site = Site(SHARED, edge(ONE), ATTACHED)
    site.put(edge(TWO))
    site.steps.clear()
    site.restart_watcher()
    assert [site.addresses(step) for step in site.steps] == [[TWO]]


def test_a_route_that_goes_during_a_move_does_not_get_its_old_address_back():
    site = Site(SHARED, edge(ONE), ATTACHED)
    site.put(edge(TWO))
    site.put(ATTACHED, deleted=True)
    assert site.served == [TWO]
    site.settle()
    assert site.served == []


@pytest.mark.parametrize("seed", range(20))
def test_no_late_patch_brings_an_old_address_back(seed):
    rng, site = random.Random(seed), Site(SHARED, edge(ONE), ATTACHED)
    newest, under_way = ONE, []
    for turn in range(60):
        action = rng.choice(["move", "blank", "plan", "land"])
        if action == "move":
            newest = f"198.18.0.{turn}"
            site.put(edge(newest))
        elif action == "blank":
            site.put(edge())
        elif action == "plan" and not under_way:
            under_way = site.patches()
        elif action == "land":
            site.put(*under_way)
            under_way = []
        assert site.served == [newest]
    site.put(*under_way)
    site.settle()
    assert site.addresses(site.stored) == site.served == [newest]


FORGERIES = {
    "no route": ([edge(ONE)], "shop"),
    "a route that is not accepted": ([edge(ONE), route("r", [SHOP], [INFRA], "shop", accepted=[])], "shop"),
    "a route that no listener admits": ([edge(ONE, allow="Same"), ATTACHED], "shop"),
    "a route with another host": ([edge(ONE), route("r", [f"a.{SHOP}"], [INFRA], "shop")], "shop"),
    "the route of another namespace": ([edge(ONE), ATTACHED], "blog"),
}


@pytest.mark.parametrize(("objects", "namespace"), FORGERIES.values(), ids=FORGERIES)
def test_an_entry_written_by_hand_gets_no_address_of_a_gateway(objects, namespace):
    forged = Slot(Key.of(ATTACHED), Key.of(SHARED), absolute_name(SHOP)).entry(HOST, ATTACHED, {"A": [THREE]})
    forged["metadata"]["namespace"] = namespace
    site = Site(SHARED, *objects)
    site.put(forged | {AHEAD: True})
    assert site.published[Key.of(forged)] == forged


def test_only_what_is_granted_moves():
    site = Site(SHARED, edge(ONE), route("r", ["www.shop.apps.ex.test"], [INFRA], "shop"))
    site.put(edge(TWO, SIX))
    (made,) = site.entries(site.published)
    assert (made["spec"]["A"], "AAAA" in made["spec"]) == ([TWO], False)


def test_a_zone_of_dataplane_pods_gets_only_what_is_stored():
    own = hosting(namespace="shop")
    own["status"]["workload"] = {"serverMode": "dataplane"}
    site = Site(own, edge(ONE), ATTACHED)
    site.put(edge(TWO))
    assert site.served == [ONE]
    site.settle()
    assert site.served == [TWO]


def test_a_closer_zone_of_another_shard_does_not_hold_up_a_move():
    site = Site(SHARED, edge(ONE), ATTACHED)
    site.put(served(zone("inner", SHOP, "shop", sources={"hosts": {}}, class_="inner")), edge(TWO))
    assert site.served == [TWO]


@pytest.mark.parametrize(("state", "standing"), [("Ready", Standing.EDITED), ("Invalid", Standing.NEW)])
def test_a_spec_that_is_ahead_of_its_status_keeps_its_room(state, standing):
    site = Site(SHARED, edge(ONE), ATTACHED)
    world = World(SHARED, *site.entries(site.stored))
    (before,) = site.entries(world.objects)
    site.put(before | {"status": before["status"] | {"state": state}}, edge(TWO))
    (ahead,) = site.entries(site.published)
    assert SOURCES[ENTRY].reported_standing(ahead).overall is standing
