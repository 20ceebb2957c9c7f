"""The index of selections finds what a comparison of every object with every zone would, for less work."""

import random

import pytest

from kubedns_common.api.keys import ZONE, Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.routing import Router
from kubedns_common.compile.sources import SOURCES
from kubedns_common.compile.sources.selection import Selections
from kubedns_common.compile.sources.selector import ZoneSelector
from kubedns_common.compile.zones.hostedzone import Choice, Zone
from tests.support.edits import EditedWorld
from tests.support.objects import endpoint, entry, target, zone

SELECTORS = ["a=1", "a in (1,2),b=1", "a!=1", "b", "!b,a=2"]


def takes(selector, key, objects):
    """Decide without any index whether a zone's selector takes an object."""
    source, obj = SOURCES[key.kind], objects.get(key)
    if obj is None:
        return False
    if source.is_part:
        owner = source.owner(key, obj)
        if not owner or not takes(selector, owner, objects):
            return False
    if source.named_zone(key, obj) or not selector.filters_passed(key, obj):
        return False
    return source.belongs_in(selector, obj, source.names(obj))


class Compared:
    """Gives objects random labels and zones random label selectors, and files them."""

    def __init__(self, rng):
        self.rng, self.selections, self.objects, self.selectors = rng, Selections(), {}, {}

    def hear(self, changes):
        for key, obj in changes.items():
            if key.kind == ZONE:
                self.selectors[key] = self._selectors_of(key, obj) if obj else ()
                self.selections.put_zone(key, self.selectors[key])
            elif key.kind in SOURCES:
                labels = {name: self.rng.choice("12") for name in "ab" if self.rng.random() < 0.7}
                if obj:
                    labels |= obj["metadata"].get("labels") or {}
                    obj = obj | {"metadata": obj["metadata"] | {"labels": labels}}
                self.objects[key] = obj
                self.selections.put(key, self.objects[key])

    def _selectors_of(self, key, obj):
        sources = dict(obj["spec"].get("sources") or {})
        for field in sorted(sources.keys() - {"nameServerService"}):
            sources[field] = sources[field] | {"selectors": self.rng.sample(SELECTORS, self.rng.randrange(3))}
        read = Zone.read(key, obj | {"spec": obj["spec"] | {"sources": sources}})
        config = read.config(Choice.WANTED)
        return (read.selector(config),) if config else ()


@pytest.mark.parametrize("seed", range(10))
def test_the_index_misses_no_match_and_keeps_no_old_one(seed):
    world, compared = EditedWorld(random.Random(seed)), Compared(random.Random(seed))
    world.observers.append(compared.hear)
    world.start()
    matches = 0
    for _ in range(50):
        world.edit()
        for key in compared.objects:
            zones = {
                root
                for root, selectors in compared.selectors.items()
                if any(takes(selector, key, compared.objects) for selector in selectors)
            }
            assert set(compared.selections.zones_of(key)) == zones
            selecting = {root for root in compared.selectors if key in compared.selections.selected_by(root)}
            assert selecting == zones
            matches += len(zones)
    assert matches


def by_domain(n):
    inside = endpoint(f"e{n}", target(f"www.z{n}.test", ["192.0.2.1"]))
    return zone(f"z{n}", f"z{n}.test", sources={"dnsEndpoints": {}}), inside


def by_label(n):
    labelled = entry(f"e{n}", zone=None, A=["192.0.2.1"])
    labelled["metadata"]["labels"] = {"zone": f"z{n}"}
    sources = {"entries": {"mode": "Subdomains", "selectors": [f"zone=z{n}"]}}
    return zone(f"z{n}", f"z{n}.test", sources=sources), labelled


@pytest.mark.parametrize("pair", [by_domain, by_label])
@pytest.mark.parametrize("zones_first", [True, False])
@pytest.mark.parametrize("reader", [Router, Engine])
def test_an_object_is_compared_only_with_its_own_zone(pair, zones_first, reader, monkeypatch):
    compared, filters_passed = [], ZoneSelector.filters_passed

    def counted(selector, key, obj):
        compared.append((selector.zone.name[1:], key.name[1:]))
        return filters_passed(selector, key, obj)

    monkeypatch.setattr(ZoneSelector, "filters_passed", counted)
    zones, selected = zip(*map(pair, range(30)), strict=True)
    apply = reader().apply
    objects = zones + selected if zones_first else selected + zones
    for obj in objects:
        apply({Key.of(obj): obj})
    assert set(compared) == {(str(n), str(n)) for n in range(30)}
    assert len(compared) <= 2 * 30
