"""The leader of a protected zone, with its brake and a clock of its own."""

from kubedns_common.api import holds, zone_changes
from kubedns_common.api.limits import NAMESPACE_QUOTA
from kubedns_common.api.zone_changes import Change
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.held_changes import by_name
from kubedns_nameserver.snapshot.brake.brakes import Brakes
from kubedns_nameserver.snapshot.brake.zone import Stored
from tests.support.engines import by_key
from tests.support.objects import entry, zone
from tests.support.world import World, key, zone_key

MAIN = zone_key()
DELAY, WINDOW = 10, 600
NOTHING_STORED = Stored(None, {})


class BrakedEngine:
    """An engine and its brakes, stepped as the leader does it."""

    def __init__(self, root, quota):
        self._engine = Engine(quota=quota)
        self.view, self.brakes = self._engine.view, Brakes(self._engine)
        self.root, self.now, self.report = root, 0, None

    def apply(self, objects):
        changes = self._engine.apply(objects)
        self.report = self.brakes.step(objects, changes, self.now).get(self.root, self.report)
        return changes


class Leader(World):
    """A world with brakes, whose clock moves only in `wait`. Its properties describe the zone `root`."""

    def __init__(self, *objects, root=MAIN, quota=NAMESPACE_QUOTA):
        super().__init__()
        self.engine, self.root = BrakedEngine(root, quota), root
        if objects:
            self.apply(*objects)
            self.wake(NOTHING_STORED)

    @property
    def report(self):
        return self.engine.report

    @property
    def hash(self):
        return self.engine.view.root(self.root).content_hash()

    def wake(self, stored=None):
        self.engine.brakes.wake(self.root, stored)
        self._step({})

    def wait(self, seconds):
        self.engine.now += seconds
        self.wake()

    def edit_root(self, status=(), **metadata):
        obj = self.objects[self.root]
        edited = {"metadata": obj["metadata"] | metadata, "status": obj["status"] | dict(status)}
        self._step({self.root: obj | edited})

    def approve(self, held_id=None):
        self.edit_root(annotations={holds.APPROVE: held_id or self.report.hold.id})

    def successor(self, *, without=(), wiped=False):
        """Return the leader that takes over, after the objects `without` were deleted while none ran."""
        self.edit_root(status={"names": self.report.names})
        new = Leader()
        new._clock = self._clock
        new._step({each: obj for each, obj in self.objects.items() if each not in without})
        assert not new.report.started
        version = None if wiped else self.versions[self.root]
        new.wake(Stored(version, by_name([self.report.held]), self.report.serial))
        return new

    def follower_hash(self):
        """Return the content hash of a follower, which learns what is held from the stored changes."""
        changes = [Change(before=self.report.held)]
        stored = zone_changes.manifests(self.root, "state", 1, changes, held=True)
        engine = Engine(follower=True)
        engine.apply(self.objects | by_key(*stored))
        return engine.view.root(self.root).content_hash()


def hosts(count):
    return [entry(f"h{n}", A=["192.0.2.1"]) for n in range(count)]


def keys(start, stop):
    return [key(f"h{n}") for n in range(start, stop)]


def protected(count=40, *more, **protection):
    """Return the leader of a protected zone with the entries h0, h1 and so on, and any `more` objects."""
    return Leader(zone(protection=protection), *hosts(count), *more)
