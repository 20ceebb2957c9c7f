"""Steps of different tenants take turns on one engine, and give what one step after another would."""

import asyncio
import random
import threading
import time
from contextlib import asynccontextmanager
from functools import partial

import pytest

from kubedns_common.api.keys import ENTRY, EVERYONE, SERVICE, TRUSTED, Key
from kubedns_common.api.limits import NAMESPACE_QUOTA
from kubedns_common.compile import turns
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.merge.forest import Forest
from kubedns_common.compile.turns import ALL_TENANTS, Turns, give_way, includes, step_tenants
from kubedns_common.schedule.backlog import Backlog
from kubedns_common.schedule.scheduler import Scheduler
from kubedns_restapi.lookup import RestLookup
from tests.support.edits import EditedWorld, random_zone
from tests.support.engines import by_key
from tests.support.interleaved import Interleaved
from tests.support.objects import entry, grant, granted, zone
from tests.support.teams import TeamsWorld
from tests.support.waiting import eventually, running
from tests.support.world import zone_key

A = ["192.0.2.1"]


def tenants(*namespaces):
    return frozenset(("", namespace) for namespace in namespaces)


def quota_for(seed):
    """Every other world runs out of room."""
    return 7000 if seed % 2 else NAMESPACE_QUOTA


def contents(engine):
    return {root: engine.view.root(root).content_hash() for root in engine.view.roots()}


class ManyTenants(EditedWorld):
    """Their zones compete for a few domains. In half of the worlds, a trusted zone reads all namespaces."""

    namespaces = ("default", "a", "b", "dns-system")
    zone_edits = 0.3

    def start(self):
        self.has_reader = self.rng.random() < 0.5
        self.kinds += [ENTRY] * 10
        if self.has_reader:
            super().start()

    def random_zone(self):
        namespaces = ["default", "a", "b"] * 4
        if self.has_reader:
            namespaces.append("dns-system")
        return random_zone(self.rng, self.rng.choice(namespaces), selecting=self.rng.random() < 0.3)


@pytest.fixture
def strict(monkeypatch):
    """A step gives way wherever it can, and fails if it edits a zone outside its turn."""
    edit = Forest.edit

    def checked_edit(forest, root):
        assert includes(step_tenants(), root.tenant), f"{root} is not among {step_tenants()}"
        return edit(forest, root)

    monkeypatch.setattr(Forest, "edit", checked_edit)
    monkeypatch.setattr(turns, "SLICE", 0)


@pytest.mark.parametrize("seed", [*range(6), 100])
@pytest.mark.parametrize("world_type", [ManyTenants, TeamsWorld])
def test_a_follower_that_takes_turns_agrees_with_the_leader(world_type, seed, strict):
    world = world_type(random.Random(seed), quota=quota_for(seed))
    follower = Interleaved(Engine(follower=True, quota=quota_for(seed)), random.Random(seed))
    world.observers.append(follower.hear)
    world.start()
    for _ in range(6):
        for _ in range(10):
            world.edit()
        follower.run()
        assert follower.contents == contents(world.engine)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("world_type", [ManyTenants, TeamsWorld])
def test_a_leader_that_takes_turns_agrees_with_its_successor(world_type, seed, strict):
    edits = world_type(random.Random(seed), quota=quota_for(seed))
    leader = Interleaved(Engine(quota=quota_for(seed)), random.Random(seed))
    objects = {}

    def without_our_status(key, obj):
        if obj is None or key.kind == SERVICE:
            return obj
        return obj | {"status": {}}

    def hear(changes):
        changes = {key: without_our_status(key, obj) for key, obj in changes.items()}
        objects.update(changes)
        leader.hear(changes)

    edits.observers.append(hear)
    edits.start()
    for _ in range(60):
        edits.edit()
    leader.run()
    assert leader.contents == contents(leader.engine)

    world = EditedWorld(random.Random(seed), quota=quota_for(seed))
    world.take_over(leader.engine, {key: obj for key, obj in objects.items() if obj})
    assert contents(world.restarted().engine) == leader.contents


def service(namespace):
    return {"kind": SERVICE, "metadata": {"name": "web", "namespace": namespace}, "spec": {}}


CLUSTER_ZONE = zone("cluster", "cluster.test", "dns", sources={"services": {"namespaces": ["*"]}})
CLUSTER_ZONE[TRUSTED] = True


@pytest.mark.parametrize(
    ("batch", "steps"),
    [
        ([entry("x", namespace="a"), entry("x", namespace="b")], [tenants("a"), tenants("b")]),
        ([entry("x", namespace="a"), service("a"), service("b")], [tenants("a"), tenants("dns")]),
        ([zone(namespace="a", sources={"services": {}}), service("a")], [tenants("a", "dns")]),
        ([entry("x", zone=None, namespace="a")], [tenants("a", "dns")]),
        ([CLUSTER_ZONE | {"status": {"serial": 2}}], [tenants("dns")]),
        ([CLUSTER_ZONE | {"spec": CLUSTER_ZONE["spec"] | {"TTL": 5}}], [ALL_TENANTS]),
    ],
)
def test_a_step_locks_only_the_tenants_whose_zones_it_can_change(batch, steps):
    backlog = Backlog()
    backlog.add_batch(by_key(CLUSTER_ZONE), EVERYONE)
    backlog.finish(*backlog.start())
    backlog.add_batch(by_key(*batch), EVERYONE)
    assert [step.tenants for step in backlog.start()] == steps


SHARED = zone("main", "ex.test", "dns", grants=[grant("a b")])
AT_HOME = entry("x", namespace="a")
IN_SHARED = granted("x", "x", "a")


def accepted(obj, earlier=None):
    return obj | {"status": {"acceptedSpec": (earlier or obj)["spec"]}}


@pytest.mark.parametrize(
    ("earlier", "batch", "steps"),
    [
        ([], [IN_SHARED, entry("y", namespace="a")], [tenants("dns"), tenants("a")]),
        ([], [granted("x", "x", "stranger"), granted("x", "x", "b")], [tenants("stranger"), tenants("dns")]),
        ([IN_SHARED], [SHARED | {"spec": SHARED["spec"] | {"TTL": 5}}], [tenants("dns")]),
        ([IN_SHARED], [accepted(granted("x", "x", "a", "dns/typo"), IN_SHARED)], [tenants("dns")]),
        ([AT_HOME, IN_SHARED], [entry("y", namespace="a")], [tenants("a", "dns")]),
        ([AT_HOME, IN_SHARED, accepted(IN_SHARED)], [entry("y", namespace="a")], [tenants("a")]),
    ],
)
def test_a_grantee_ties_the_owner_to_its_other_work_only_while_an_entry_moves(earlier, batch, steps):
    backlog = Backlog()
    for obj in (SHARED, *earlier):
        backlog.add_batch(by_key(obj), EVERYONE)
        backlog.finish(*backlog.start())
    backlog.add_batch(by_key(*batch), EVERYONE)
    assert [step.tenants for step in backlog.start()] == steps


def test_an_entry_that_is_made_anew_in_a_shared_zone_does_not_overtake_its_deletion():
    backlog = Backlog()
    backlog.add_batch(by_key(SHARED, AT_HOME), EVERYONE)
    backlog.finish(*backlog.start())
    backlog.add_batch({Key.of(AT_HOME): None}, EVERYONE)
    (deletion,) = backlog.start()
    backlog.add_batch(by_key(IN_SHARED), EVERYONE)
    assert backlog.start() == []
    backlog.finish(deletion)
    assert [step.objects for step in backlog.start()] == [by_key(IN_SHARED)]


class Shard:
    """A scheduler whose steps for the namespace "slow" last until they are released."""

    known = EVERYONE

    def __init__(self):
        self.engine = Engine()
        self.rest = RestLookup(self.engine, "default")
        self.scheduler = Scheduler(self.engine, self.rest.lock, self._compile, self._enter)
        self.released, self.is_stuck = threading.Event(), threading.Event()
        self.entered = []  # the namespaces of each step's changed root zones
        self._batches = asyncio.Queue()

    @asynccontextmanager
    async def running(self, *objects):
        async with running(self.scheduler.run(self)):
            try:
                await self.take(by_key(*objects))
                yield self
            finally:
                self.released.set()

    async def changes(self):
        return await self._batches.get()

    def send(self, objects):
        self._batches.put_nowait(objects)

    async def take(self, objects):
        count = len(self.entered)
        self.send(objects)
        await eventually(lambda: len(self.entered) > count)

    def _compile(self, step):
        changes = self.rest.apply(step.objects, step.known)
        while step.tenants == tenants("slow") and not self.released.is_set():
            self.is_stuck.set()
            give_way()
        return changes

    def _enter(self, step, changes):
        self.entered.append({root.namespace for root in changes.roots})


async def test_neither_an_edit_nor_a_lookup_waits_for_another_namespace():
    async with Shard().running(zone(), zone("main", "slow.test", "slow")) as shard:
        shard.send(by_key(entry("first", namespace="slow", A=A)))
        await eventually(shard.is_stuck.is_set)
        shard.send(by_key(entry("second", namespace="slow", A=A)))
        shard.send(by_key(entry("third", namespace="slow", A=A)))
        await shard.take(by_key(entry("www", A=A)))
        (info,) = await asyncio.to_thread(
            shard.rest.by_name, "default", "default", "main", "www.ex.test", "list"
        )
        assert info.names == ["www.ex.test."]
        assert shard.entered[1:] == [{"default"}]
        assert not await asyncio.to_thread(shard.rest.lock.acquire, 0.01)  # it would show half a step
        assert shard.scheduler.waiting_since(("", "slow"))
        assert not shard.scheduler.waiting_since(("", "default"))

        shard.released.set()
        async with shard.scheduler.paused(("", "slow")):
            assert shard.entered[1:] == [{"default"}, {"slow"}, {"slow"}]


async def test_a_grantees_own_zones_hold_up_no_edit_of_a_shared_zone():
    async with Shard().running(zone(grants=[grant("slow")]), zone("main", "slow.test", "slow")) as shard:
        shard.send(by_key(entry("first", namespace="slow", A=A)))
        await eventually(shard.is_stuck.is_set)
        await shard.take(by_key(granted("api", "api", "slow", "default/main", A=A)))
        await shard.take(by_key(entry("www", A=A)))
        assert shard.entered[1:] == [{"default"}, {"default"}]


async def test_asking_for_a_step_does_not_wait_for_it():
    async with Shard().running(zone(), zone("main", "slow.test", "slow")) as shard:
        shard.send(by_key(entry("first", namespace="slow", A=A)))
        await eventually(shard.is_stuck.is_set)
        prepared = []
        for namespace in ("slow", "default"):
            shard.scheduler.ask_for_step(("", namespace), partial(prepared.append, namespace))
        await eventually(lambda: prepared == ["default"])
        shard.released.set()
        async with shard.scheduler.paused(("", "slow")):
            assert prepared == ["default", "slow"]


async def test_a_domain_passes_to_the_zone_that_waits_in_one_step():
    async with Shard().running(zone()) as shard:
        await shard.take(by_key(zone(namespace="next")))
        await shard.take({zone_key(): None})
        assert shard.entered[-1] == {"default", "next"}
        assert list(shard.engine.view.roots()) == [zone_key(namespace="next")]


async def test_a_delegation_admits_the_zone_that_waits_for_it():
    async with Shard().running(zone()) as shard:
        await shard.take(by_key(zone("main", "team.ex.test", "team")))
        assert {"team"} not in shard.entered
        shard.send(by_key(entry("team", NS=["ns.other.test."])))
        await eventually(lambda: {"default", "team"} in shard.entered)


def test_a_waiter_that_gives_up_leaves_the_lock_usable():
    lock, outcomes = Turns(), []
    with lock, lock:
        waiter = threading.Thread(target=lambda: outcomes.append(lock.acquire(timeout=0.01)))
        waiter.start()
        waiter.join()
    assert outcomes == [False]
    assert lock.acquire(timeout=0)
    lock.release()


def test_a_large_step_goes_on_beside_later_ones_that_have_had_less_time():
    """Or else a namespace that always has a step under way would stop every larger one for good."""
    lock, slices = Turns(), []

    def work(namespace):
        slices.append(namespace)
        time.sleep(turns.HEAD_START)
        give_way()

    def later_step():
        with lock.of(tenants("later")):
            for _ in range(5):
                work("later")

    later = threading.Thread(target=later_step)
    with lock.of(tenants("large")):
        time.sleep(20 * turns.HEAD_START)
        later.start()
        while slices.count("later") < 5:
            work("large")
    later.join()
    assert slices[slices.index("later") :] == ["later", "large"] * 4 + ["later"]
