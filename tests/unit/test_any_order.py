"""The order of edits leaves no trace that another compiler of the same objects could not find too."""

import random
from dataclasses import replace

import pytest

from kubedns_common.api import limits
from kubedns_common.api.keys import ENTRY, ZONE, Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.merge import registrations
from kubedns_common.compile.routing import ROOTLESS, Router
from kubedns_common.compile.sources import SOURCES
from kubedns_common.compile.zones.domains import Pools
from tests.support.edits import RANDOM_OBJECTS, ZONES, EditedWorld, random_named_entry, random_zone
from tests.support.engines import content_hashes
from tests.support.objects import endpoint, entry, target, zone
from tests.support.steering import SteeredWorld
from tests.support.teams import TeamsWorld
from tests.support.world import World

DOMAIN_FIELDS = ("spec.domainNames:", "spec.domain:")


def verdicts(world):
    """Return the verdicts, with all conflicts of domains made alike.

    A zone may be in two conflicts at once, and its message names either.
    """
    found = dict(world.verdicts)
    for key, verdict in world.verdicts.items():
        if verdict.invalid and verdict.invalid.message.startswith(DOMAIN_FIELDS):
            found[key] = replace(verdict, invalid="DomainConflict")
    return found


def spec_in_service(world, key):
    verdict = world.verdicts[key]
    return verdict.accepted_spec if verdict.invalid and verdict.root else world.objects[key]["spec"]


def served(world):
    return {
        root: (version.head.content_hash, dict(version.items())) for root, version in world.versions.items()
    }


def assert_a_restart_and_the_follower_agree(world, follower):
    fresh = world.restarted()
    assert served(world) == served(fresh)
    assert verdicts(world) == verdicts(fresh)
    assert content_hashes(follower) == content_hashes(world.engine)


@pytest.mark.parametrize("seed", range(30))
def test_without_conflicts_history_leaves_no_trace(seed):
    rng = random.Random(seed)
    world = World()
    for _ in range(60):
        nested = zone("z1", rng.choice(["a", "b.a"]), parentRef="z0", TTL=rng.choice([60, 300]))
        root = zone("z0", rng.sample(["ex.test", "other.test"], rng.choice([1, 2])))
        any_entry = random_named_entry(rng, "default", ZONES[:2], aliases=False)
        edit = rng.choice([nested, root] + [any_entry] * 6)
        if rng.random() < 0.2 and Key.of(edit) in world.objects:
            world.delete(Key.of(edit))
        else:
            world.apply(edit)
        manifests = [
            {
                "kind": key.kind,
                "metadata": {"name": key.name, "namespace": key.namespace},
                "spec": spec_in_service(world, key),
            }
            for key in world.objects
        ]
        assert served(world) == served(World(*rng.sample(manifests, len(manifests))))


@pytest.mark.parametrize("seed", [*range(60), 61, 165, 169, 273, 281, 410, 413, 672])
def test_every_reader_of_the_objects_agrees_with_the_engine_that_saw_the_edits(seed):
    rng = random.Random(seed)
    world, follower, router = World(), Engine(follower=True), Router()
    routes = {}

    def route(changes):
        moved = router.apply(changes)
        routes.update({key: router.route(key) for key in moved | changes.keys() if key in world.objects})

    world.observers += [follower.apply, route]
    for _ in range(50):
        edits, gone = {}, set()
        for _ in range(rng.choice([1, 1, 3])):
            namespace = rng.choice(["default"] * 4 + ["other"])
            is_zone = rng.random() < 0.3
            edit = random_zone(rng, namespace) if is_zone else random_named_entry(rng, namespace)
            if rng.random() >= 0.15:
                edits[Key.of(edit)] = edit
            elif Key.of(edit) in world.objects:
                gone.add(Key.of(edit))
        world.apply(*(obj for key, obj in edits.items() if key not in gone), delete=gone)

        assert_a_restart_and_the_follower_agree(world, follower)
        for key, obj in world.objects.items():
            assert routes[key] == router.route(key)
            verdict = world.verdicts[key]
            if routes[key] == ROOTLESS:
                assert router.rootless_verdict(key, obj).invalid and verdict.root is None
            if verdict.root:
                assert routes[key] != ROOTLESS
            if key.kind == ENTRY and not verdict.fault and "A" in obj["spec"]:
                for name in verdict.names:
                    reply = world.ask(name)
                    assert obj["spec"]["A"][0] in reply.values or not reply.aa  # Glue gets a referral.
        assert all(root.kind == ZONE for root in world.versions)


def test_a_follower_admits_no_zone_by_a_delegation_that_goes_in_the_same_batch():
    world, follower, behind = World(), Engine(follower=True), {}
    delegation = entry("team", NS=["ns.other.test"])
    world.apply(zone(), delegation)
    follower.apply(world.objects)
    world.observers.append(behind.update)
    world.delete(Key.of(delegation))
    world.apply(zone("main", "team.ex.test", "team"))
    follower.apply(behind)
    assert list(content_hashes(world.engine)) == [Key.of(zone())]
    assert content_hashes(follower) == content_hashes(world.engine)


def test_a_follower_ends_its_step_when_a_zone_pushes_its_own_delegation_out_of_the_quota():
    world = World(
        zone(sources={"dnsEndpoints": {}}),
        endpoint("older", target("www.team.ex.test", ["192.0.2.1"]), target("www.ex.test", ["192.0.2.1"])),
        endpoint("younger", target("team.ex.test", ["ns.other.test"], "NS")),
        zone("team", "team.ex.test", "dns-system", sources={"dnsEndpoints": {"namespaces": ["default"]}}),
    )
    new = {key: obj | {"status": {}} for key, obj in world.objects.items()}
    counts = set()
    for quota in range(500, 6000, 250):
        follower = Engine(follower=True, quota=quota)
        follower.apply(new)
        counts.add(len(content_hashes(follower)))
    assert counts == {1, 2}


def test_the_random_edits_cover_every_source():
    assert SOURCES.keys() <= RANDOM_OBJECTS.keys()


class LaggingFollower:
    """A follower that gets the changes late and several at once, as a busy `restapi` does."""

    def __init__(self, rng, pools, quota):
        self.engine = Engine(pools, follower=True, quota=quota)
        self._rng = rng
        self._behind = {}

    def hear(self, changes):
        self._behind |= changes
        if self._rng.random() < 0.3:
            self.catch_up()

    def catch_up(self):
        self.engine.apply(self._behind)
        self._behind = {}


@pytest.mark.parametrize("seed", [*range(40), 78, 105, 259])
@pytest.mark.parametrize("room", ["plenty", "little"])
def test_a_leader_a_follower_and_a_restart_agree_on_every_source(seed, room, monkeypatch):
    quota = limits.NAMESPACE_QUOTA
    if room == "little":
        quota = 6000
        monkeypatch.setattr(registrations, "MAX_PER_NAME", 2)
        monkeypatch.setattr(registrations, "MAX_LABEL_BYTES", 8)
    assert_all_agree(EditedWorld, seed, quota)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("quota", [limits.NAMESPACE_QUOTA, 2500])
def test_a_leader_a_follower_and_a_restart_agree_on_grants(seed, quota):
    assert_all_agree(TeamsWorld, seed, quota)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("quota", [limits.NAMESPACE_QUOTA, 30_000])
def test_a_leader_a_follower_and_a_restart_agree_on_targets(seed, quota):
    assert_all_agree(SteeredWorld, seed, quota)


def assert_all_agree(world_type, seed, quota):
    rng = random.Random(seed)
    pools = rng.choice([Pools.PER_SHARD, Pools.NONE])
    world = world_type(rng, pools=pools, quota=quota)
    follower = Engine(pools, follower=True, quota=quota)
    router = Router()
    lagging = LaggingFollower(random.Random(seed), pools, quota)
    world.observers += [follower.apply, lagging.hear, router.apply]
    world.start()
    for step in range(50):
        world.edit()
        assert_a_restart_and_the_follower_agree(world, follower)
        if step % 10 == 9:
            lagging.catch_up()
            assert content_hashes(lagging.engine) == content_hashes(world.engine)
            # A shard gets only what the watcher routes to it.
            routed = {key: obj for key, obj in world.objects.items() if set(router.routes(key)) - {ROOTLESS}}
            shard = Engine(pools, quota=quota)
            shard.apply(routed)
            assert content_hashes(shard) == content_hashes(world.engine)
