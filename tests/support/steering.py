"""Targets and the health-checker's status, in a line or at random."""

from kubedns_common.api.keys import ENTRY
from tests.support.edits import ADDRESSES, NAMES, EditedWorld, full_name, labelled
from tests.support.objects import entry

TCP = {"type": "TCP", "port": 80}


def target(name, addresses=None, **fields):
    """Return a target. Its `addresses` are separated by spaces."""
    if addresses:
        return {"name": name, "addresses": addresses.split()} | fields
    return {"name": name} | fields


def sites(*down):
    """Return one site for each text, which lists the addresses that are down there."""
    return [{"site": f"site{at}", "down": text.split()} for at, text in enumerate(down)]


def resolved(name, addresses="", source="lb.example.net.", **fields):
    return {"target": name, "source": source, "addresses": addresses.split()} | fields


def observe(world, key, **status):
    """Write a part of an entry's status, as the health-checker does. Its generation stays."""
    obj = world.objects[key]
    return world.apply(obj | {"status": status})


_HOSTS = [*ADDRESSES, "2001:db8::1"]
_ALIASES = ["a.ex.test", "b.ex.test", "x.a.ex.test", "s.default.svc.ex.test", "lb.example.net"]


def _some_hosts(rng):
    return " ".join(rng.sample(_HOSTS, rng.choice([1, 1, 2, 3])))


def random_steering(rng, weights=(None,), views=((),)):
    if rng.random() < 0.3:
        return {"ALIAS": rng.choice(_ALIASES), "check": TCP}
    targets = []
    is_weighted = rng.random() < 0.5
    for name in rng.sample(["alias", "p", "q", "r"], rng.choice([1, 2, 3])):
        choices = [{"addresses": _some_hosts(rng).split()}, {"alias": rng.choice(_ALIASES)}, {"service": "s"}]
        fields = {
            "priority": rng.choice([0, 0, 1]),
            "weight": rng.choice(weights) if is_weighted else None,
            "views": list(rng.choice(views)),
            "minHealthy": rng.choice([0, 0, 100]),
        }
        targets.append(target(name) | rng.choice(choices) | fields)
    return {"targets": targets, "check": TCP, "roundRobin": rng.random() < 0.3}


def random_observations(rng):
    names = rng.sample(["alias", "p", "q", "r"], rng.randrange(5))
    return {
        "resolved": [resolved(name, _some_hosts(rng), ready=rng.random() < 0.8) for name in names],
        "sites": sites(*(_some_hosts(rng) for _ in range(rng.randrange(4)))),
    }


class SteeredWorld(EditedWorld):
    """A world whose edits mostly make an entry with targets or a name for an alias, or change health."""

    weights = (0, 1, 9)
    views = ((), (), ("office",))

    def edit(self):
        rng = self.rng
        steered = sorted(key for key in self.objects if key.kind == ENTRY and key.name.startswith("s"))
        roll = rng.random()
        if roll < 0.25 and steered:
            observe(self, rng.choice(steered), **random_observations(rng))
        elif roll < 0.3 and steered:
            self.delete(rng.choice(steered))
        elif roll < 0.55:
            spec = random_steering(rng, self.weights, self.views)
            self.apply(self._random_entry(f"s{rng.randrange(5)}", spec))
        elif roll < 0.65:
            spec = rng.choice([{"A": [rng.choice(ADDRESSES)], "roundRobin": True}, {"CNAME": "b.ex.test"}])
            self.apply(
                entry(f"p{rng.randrange(2)}", rng.choice(["a", "b", "*.a"]), "z0", "dns-system", **spec)
            )
        else:
            super().edit()

    def random_zone(self):
        made = super().random_zone()
        if "parentRef" not in made["spec"] and self.rng.random() < 0.7:
            made["spec"]["views"] = [{"name": "office", "networks": ["10.0.0.0/8"]}]
        return made

    def _random_entry(self, name, spec):
        rng = self.rng
        if rng.random() < 0.3:
            return labelled(rng, entry(name, full_name(rng), None, **spec))
        return entry(name, rng.sample(NAMES, rng.choice([1, 2])), "z0", "dns-system", **spec)
