"""The compiler and the DNS logic together, without sockets."""

import copy

import dns.message

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.respond import respond
from kubedns_common.api.keys import ATTACHED_FIELDS, ENTRY, PLURALS, ZONE, Key
from kubedns_common.api.limits import NAMESPACE_QUOTA
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.status import render
from kubedns_common.compile.trimming import trimmed, with_trust
from kubedns_common.compile.zones.domains import Pools
from tests.support.dns_client import Reply

SERIAL = 7


def key(name, kind=ENTRY, namespace="default"):
    return Key("", namespace, kind, name)


def zone_key(name="main", namespace="default"):
    return key(name, ZONE, namespace)


class World:
    """Stores objects as the API server would, compiles them, writes their statuses, and answers queries.

    Like the services, it looks only at what the engine reports as changed.
    """

    def __init__(self, *objects, pools=Pools.PER_SHARD, quota=NAMESPACE_QUOTA):
        self.pools = pools
        self.quota = quota
        self.engine = Engine(pools, quota=quota)
        self.catalog = Catalog()
        self.catalog.complete = True
        self.objects = {}
        self.verdicts = {}
        self.versions = {}
        self.observers = []
        self._clock = 0
        self.apply(*objects)

    def apply(self, *objects, delete=()):
        """Take a step with these edits and another with the new statuses. Return the first one's changes."""
        changes = dict.fromkeys(delete)
        for obj in objects:
            changes[Key.of(obj)] = self._as_stored(obj)
        result = self._step(changes)
        judged = [key for key in (*result.objects, *changes) if key in self.verdicts and key.kind in PLURALS]
        self._step({key: self._with_status(key) for key in judged})
        return result

    def _as_stored(self, obj):
        """Return a copy of the object as the API server would store it and the watcher pass it on."""
        obj = copy.deepcopy(obj)
        self._clock += 1
        if old := self.objects.get(Key.of(obj)):
            metadata = old["metadata"] | {"generation": old["metadata"].get("generation", 0) + 1}
            obj["status"] = old.get("status", {}) | obj.get("status", {})
        else:
            metadata = {"creationTimestamp": f"{self._clock:09d}", "uid": str(self._clock), "generation": 1}
        obj["metadata"] = metadata | obj["metadata"]
        attached = {name: obj[name] for name in ATTACHED_FIELDS if name in obj}
        return with_trust(trimmed(obj), ["dns-system"]) | attached

    def delete(self, *keys):
        return self.apply(delete=keys)

    def restarted(self, **options):
        """Return a world with a new engine that has only the objects and their status."""
        world = World(pools=self.pools, quota=self.quota)
        world.engine = Engine(self.pools, quota=self.quota, **options)
        world._clock = self._clock
        world._step(dict(self.objects))
        return world

    def _with_status(self, key):
        obj = self.objects[key]
        return obj | {
            "status": obj.get("status", {}) | render(obj, self.verdicts[key], served=True, now="now")
        }

    def _step(self, changes):
        self.objects = {key: obj for key, obj in (self.objects | changes).items() if obj}
        for observe in self.observers:
            observe(changes)
        result = self.engine.apply(changes)
        for key in result.objects:
            self.verdicts[key] = self.engine.view.verdict(key)
            if self.verdicts[key] is None:
                del self.verdicts[key]
        for root in result.roots:
            previous = self.versions.pop(root, None)
            if self.engine.view.is_root(root):
                self.versions[root] = self.engine.view.root(root).content().version(SERIAL, previous)
            self.catalog.put(root, self.versions.get(root))
        return result

    def status(self, key):
        return self.objects[key]["status"]

    def wire(self, name, rtype="A", *, tcp=False, **options):
        query = dns.message.make_query(name, rtype, **({"flags": 0} | options))
        return respond(query.to_wire(), self.catalog, tcp)

    def ask(self, name, rtype="A", *, tcp=True):
        return Reply.of(dns.message.from_wire(self.wire(name, rtype, tcp=tcp)))
