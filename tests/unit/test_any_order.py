"""Seeded random edits over a small space of names, so that they collide often."""

import random
from dataclasses import replace

import pytest

from kubedns_common.api.keys import ENTRY, ZONE, Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.routing import ROOTLESS, Router
from tests.support.objects import entry, records, zone
from tests.support.world import World

NAMES = ["@", "a", "b", "*", "a.a", "b.a", "*.a", "a.b", "a.b.a", "ns.a", "apex.dns"]
ZONES = ["z0", "z1", "z2", "z3"]


def random_zone(rng, namespace):
    spec = {"TTL": rng.choice([60, 300]), "email": rng.choice(["ops@ex.test"] * 6 + ["bad"])}
    if rng.random() < 0.5:
        domains = rng.sample(["ex.test", "a.ex.test", "b.a.ex.test", "other.test"], rng.choice([1, 1, 2]))
        spec |= rng.choice([{}, {"nameServers": ["ns.a.ex.test"]}])
    else:
        domains = rng.sample(["a", "b", "b.a"], rng.choice([1, 1, 2]))
        spec["parentRef"] = rng.choice(ZONES)
    return zone(rng.choice(ZONES), domains, namespace, **spec)


def random_entry(rng, namespace, zones, *, aliases):
    choices = [
        {"A": [f"192.0.2.{rng.randrange(3)}"], "TTL": rng.choice([0, 30])},
        {"TXT": [rng.choice("xy")]},
        {"NS": [rng.choice(["ns.a.ex.test", "a.b.ex.test", "ns.other.test"])]},
        {"SRV": {"service": "s", "records": [{"protocol": "TCP", "port": 1, "host": "a"}]}},
        {"records": records(MX="1 a", DS="1 13 2 " + "ab" * 32)},
        {"A": ["bad"]},
    ]
    if aliases:
        choices += [{"CNAME": rng.choice(["a.ex.test", "b.ex.test"])}] * 3
        choices += [{"records": records(DNAME=rng.choice(["b", "other.test."]))}]
    names = rng.sample(NAMES, rng.choice([1, 1, 2]))
    return entry(f"e{rng.randrange(12)}", names, rng.choice(zones), namespace, **rng.choice(choices))


def content(engine):
    return {root: tree.table.content(tree.domains).content_hash for root, tree in engine.trees.items()}


def verdicts(world):
    """A zone may be in two conflicts at once, and its message names either."""
    return {
        key: replace(verdict, invalid="DomainConflict")
        if "DomainConflict" in (verdict.invalid or ())
        else verdict
        for key, verdict in world.verdicts.items()
    }


def served(world):
    return {
        root: (version.head.content_hash, dict(version.items())) for root, version in world.versions.items()
    }


@pytest.mark.parametrize("seed", range(30))
def test_without_conflicts_history_leaves_no_trace(seed):
    rng = random.Random(seed)
    world = World()
    for _ in range(60):
        nested = zone("z1", rng.choice(["a", "b.a"]), parentRef="z0", TTL=rng.choice([60, 300]))
        root = zone("z0", rng.sample(["ex.test", "other.test"], rng.choice([1, 2])))
        edit = rng.choice([nested, root, *[random_entry(rng, "default", ZONES[:2], aliases=False)] * 6])
        if rng.random() < 0.2 and Key.of(edit) in world.objects:
            world.delete(Key.of(edit))
        else:
            world.apply(edit)
        manifests = [
            {
                "kind": key.kind,
                "metadata": {"name": key.name, "namespace": key.namespace},
                "spec": obj["spec"],
            }
            for key, obj in world.objects.items()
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
            edit = (
                random_zone(rng, namespace) if is_zone else random_entry(rng, namespace, ZONES, aliases=True)
            )
            if rng.random() < 0.15:
                gone |= {Key.of(edit)} & world.objects.keys()
            else:
                edits[Key.of(edit)] = edit
        world.apply(*(obj for key, obj in edits.items() if key not in gone), delete=gone)

        fresh = world.restarted()
        assert served(world) == served(fresh)
        assert verdicts(world) == verdicts(fresh)
        assert content(follower) == content(world.engine)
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
                    assert obj["spec"]["A"][0] in reply.values or not reply.aa  # else it is glue
        assert all(root.kind == ZONE for root in world.versions)
