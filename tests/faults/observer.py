"""Watches the cluster, past the proxy: what is Ready, and what is deleted."""

import asyncio
import threading
from functools import partial

from kubedns_common.api.keys import ENTRY, ZONE
from kubedns_common.api.objects import is_deleting
from kubedns_common.kube.client import Kube
from kubedns_common.kube.informer import Informer
from kubedns_common.kube.resources import Ref
from kubedns_common.service.tasks import race
from tests.faults.model import REPLICA, WORKLOAD, WRONG
from tests.faults.writer import FAR, MAIN, served_as
from tests.support.objects import condition

WORKLOADS = ("Deployment", "Service")
PREFIX = "dns-service-"


def ready_reason(obj):
    ready = condition(obj)
    return ready.get("reason") if ready.get("observedGeneration") == obj["metadata"]["generation"] else None


class Observer:
    """A thread with informers, which tells the model of each Ready and of each wrong deletion."""

    def __init__(self, plane, model):
        self.bad = {}  # the reasons of objects that are not to be served
        self._model = model
        self._informers = {}
        self._uids = {}
        self._closed = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(plane)], daemon=True)
        self._thread.start()

    def close(self):
        self._closed.set()
        self._thread.join()

    def remember(self):
        return self._uids.copy()

    def rewind(self, uids):
        """A restore brings back objects under their former uids."""
        self._uids = uids

    async def _run(self, plane):
        async def closed():
            while not self._closed.is_set():
                await asyncio.sleep(0.2)

        async with Kube(str(plane.kubeconfig)) as kube:
            self._informers = {
                kind: Informer(kube, kind, partial(self._changed, kind), {})
                for kind in (ZONE, ENTRY, *WORKLOADS)
            }
            await race(closed(), *(informer.run() for informer in self._informers.values()))

    def _changed(self, kind, obj):
        ref, model = Ref.of(obj), self._model
        now = self._informers[kind].objects.get(ref)
        entry = model.entries.get(ref.name) if kind == ENTRY else None
        if entry and obj is now and ready_reason(obj) == "Served":
            self._saw_ready(entry, ref, obj["spec"]["TXT"][0])
        if kind == ZONE and obj is now and ref.name == MAIN and ready_reason(obj) == "Served":
            model.saw_ready(model.timer, str(obj["spec"]["refresh"]))
        uid = now and not is_deleting(now) and now["metadata"]["uid"]
        before, self._uids[ref] = self._uids.get(ref), uid
        if before and before != uid:
            if kind in WORKLOADS and self._has_workload(ref):
                model.broke(WORKLOAD, str(ref))
            elif ref.namespace != "default" and kind in (ZONE, ENTRY) and (not entry or entry.values[-1]):
                model.broke(REPLICA, str(ref))

    def _saw_ready(self, entry, ref, value):
        if value not in entry.values:
            self._model.broke(WRONG, f"{ref} is Ready with its typo")
            return
        self._model.saw_ready(entry, value)
        if ref.namespace == "default":
            entry.accepted = value

    def _is_as_expected(self, obj):
        entry = self._model.entries.get(obj["metadata"]["name"])
        if entry is None or entry.typo is None:
            return ready_reason(obj) == self.bad.get(Ref.of(obj), "Served")
        status = obj.get("status", {})
        is_invalid = ready_reason(obj) is not None and status.get("state") == "Invalid"
        return is_invalid and status.get("acceptedSpec", {}).get("TXT") == [entry.values[-1]]

    def _has_workload(self, ref):
        return self._model.zones.get(ref.name.removeprefix(PREFIX))

    def _named(self, kind, *, replicas):
        objects = self._informers[kind].objects.copy()
        return {ref.name: obj for ref, obj in objects.items() if (ref.namespace != "default") == replicas}

    def serials(self):
        zones = self._named(ZONE, replicas=False)
        return {served_as(name): obj.get("status", {}).get("serial") for name, obj in zones.items()}

    def differences(self):
        """Yield how the cluster's objects differ from the newest that was written."""
        assert self._thread.is_alive()
        model = self._model
        zones = {zone for zone, exists in model.zones.copy().items() if exists}
        values = {
            name: entry.typo or entry.values[-1]
            for name, entry in model.entries.copy().items()
            if entry.values[-1]
        }
        for replicas in (False, True):
            wanted = {name: value for name, value in values.items() if not replicas or name.startswith(FAR)}
            entries, found = (self._named(kind, replicas=replicas) for kind in (ENTRY, ZONE))
            texts = {name: obj["spec"]["TXT"][0] for name, obj in entries.items() if "TXT" in obj["spec"]}
            wanted_zones = {FAR} if replicas else zones
            differing = (texts.items() ^ wanted.items()) | (found.keys() ^ wanted_zones)
            if differing:
                yield f"{'replicas' if replicas else 'objects'} differ: {differing}"
            for obj in (*entries.values(), *found.values()):
                if not self._is_as_expected(obj):
                    yield f"{Ref.of(obj)} is {ready_reason(obj)}"
            for obj in found.values():
                if not obj.get("status", {}).get("addresses"):
                    yield f"{Ref.of(obj)} has no addresses"
        for kind in WORKLOADS:
            names = {ref.name for ref in self._informers[kind].objects.copy()} - {"kubernetes"}
            if differing := names ^ {PREFIX + zone for zone in zones}:
                yield f"{kind}s differ: {differing}"
