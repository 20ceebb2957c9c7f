"""A leader with its brake and journal, and a REST that follows it, without sockets."""

from kubedns_common.answer import listing
from kubedns_common.api import holds, zone_changes
from kubedns_common.api.keys import ZONE, Key
from kubedns_common.compile.engine import Engine
from kubedns_common.kube.journal import batches
from kubedns_nameserver.snapshot.brake.brakes import Brakes
from kubedns_nameserver.snapshot.brake.zone import Stored
from kubedns_nameserver.snapshot.journal.recorder import Recorder
from kubedns_nameserver.snapshot.journal.timeline import Timeline, as_changes
from kubedns_restapi.history.present import Present
from kubedns_restapi.history.undo import undo
from kubedns_restapi.lookup import RestLookup
from tests.support.world import World, zone_key

ROOT = zone_key()


class _Leader:
    """Replaces the engine of a World, and takes each step as `snapshot` does."""

    def __init__(self, world):
        self._world = world
        self._engine = Engine(world.pools)
        self.view = self._engine.view
        self.brakes = Brakes(self._engine)
        self._recorder = Recorder(self.view, self.brakes.has_started)
        self.timeline = Timeline()
        self.step = 0
        self.report = None

    def apply(self, objects):
        if not self.brakes.has_started(ROOT):
            self.brakes.wake(ROOT, Stored(None, {}))
        changes = self._engine.apply(objects)
        reports = self.brakes.step(objects, changes, self._world.now)
        self.report = reports.get(ROOT, self.report)
        self.step += 1
        if delta := self._recorder.step(objects, changes, reports).get(ROOT):
            self.timeline.add(self.step, delta, self._world.now)
        return changes


class JournalledWorld(World):
    """Publishes the root zone `main` after each edit, unless it is told not to."""

    def __init__(self, *objects):
        self.now = self.serial = 0
        self.changes = []
        self.records_at = {}
        self._content_hash = None
        super().__init__()
        self.engine = _Leader(self)
        self.rest = RestLookup(Engine(follower=True), "default")
        self.observers.append(self.rest.apply)
        self.edit(*objects)

    def edit(self, *objects, delete=(), publish=True):
        self.apply(*objects, delete=delete)
        return self.publish() if publish else None

    def wait(self, seconds):
        self.now += seconds
        self.engine.brakes.wake(ROOT)
        self._step({})
        return self.publish()

    def approve(self):
        if self.engine.report and self.engine.report.hold:
            obj = self.objects[ROOT]
            metadata = obj["metadata"] | {"annotations": {holds.APPROVE: self.engine.report.hold.id}}
            self._step({ROOT: obj | {"metadata": metadata}})
        return self.publish()

    def new_leader(self, *objects, delete=()):
        """Replace the leader, and make these edits while none runs."""
        self.engine = Engine(self.pools)
        self._step(dict(self.objects))
        self.apply(*objects, delete=delete)
        self.engine = _Leader(self)
        self._step(dict(self.objects))
        return self.publish()

    def publish(self):
        leader = self.engine
        if not leader.view.is_root(ROOT):
            leader.timeline.withdrawn(self.now)
            self._content_hash = None
        else:
            content_hash = leader.view.root(ROOT).content_hash()
            if content_hash != self._content_hash:
                self.serial, self._content_hash = self.serial + 1, content_hash
                self.records_at[self.serial] = self.records()
            leader.timeline.published(self.serial, content_hash, leader.step, self.now)
            self.rest.serials[ROOT] = self.serial
        new = as_changes(leader.timeline.take_ready(), self.changes[-1] if self.changes else None)
        (batch,) = batches(zone_changes.manifests(ROOT, "kubedns-state", self.serial, new, held=False))
        self.changes += batch.changes
        return self.serial

    def renew_signatures(self):
        """Publish the same records under the next serial."""
        self._content_hash = None
        return self.publish()

    def records(self):
        version = self.versions[ROOT]
        return {
            (name, rrset)
            for domain in version.head.domains
            for name, rrsets in listing.records(version.get, version.items(), domain)
            for rrset in rrsets
        }

    def undo(self, serial):
        return undo(ROOT, self.changes, Present.read(self.rest.index, ROOT, self.changes), serial)

    def restore(self, serial):
        """Do as `kubedns undo` says until it has nothing left, and return in how many rounds."""
        for rounds in range(5):
            steps = self.undo(serial)
            if not steps.delete and not steps.apply:
                return rounds
            self.edit(delete=[ROOT._replace(kind=each.kind, name=each.name) for each in steps.delete])
            for manifest in steps.apply:
                self.edit(_without_nulls(manifest))
                if Key.of(manifest).kind == ZONE and ROOT in self.objects:
                    self.approve()
            self.approve()
            self.wait(3600)
        raise AssertionError(f"the undo does not come to an end: {steps}")


def _without_nulls(value):
    if not isinstance(value, dict):
        return value
    return {name: _without_nulls(item) for name, item in value.items() if item is not None}
