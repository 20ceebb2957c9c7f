"""Edits zones without pause, and tells the model first."""

import http.client
import itertools
import random
import threading
import time
from contextlib import contextmanager, suppress

from kubedns_common.api.keys import Key
from kubedns_common.kube.client import object_path
from tests.faults.model import MOVED, Entry
from tests.support import objects
from tests.support.cluster import Cluster

SOURCE_CLASS = "edge"
MAIN, FAR, KEPT = "main", "far", "kept"  # the last two are served from a replica, and by a former spec
SIGNED = "signed"
# With the shortest validity, an eighth of the signatures is renewed each minute.
SIGNED_SPEC = {"dnssec": {"validity": "24m"}, "TTL": 1}
BRIEF = 12  # zones that come and go in turn, so each is made again
PAUSE = 0.3
HOLDERS = f"{MOVED}-dated", f"{MOVED}-plain"  # only the first has a spec.serial, which is far past the clock
DATED_SERIAL = 2026122501
TYPOS = {"value": {"records": objects.records(MX="mail")}, "reference": {"zoneRef": "mian"}}


def served_as(zone):
    """Give the name by which the model knows the domain of a HostedZone."""
    return MOVED if zone in HOLDERS else zone


def domain(zone):
    return f"{served_as(zone)}.test"


def manifest(zone, **spec):
    if zone == FAR:
        spec["class"] = SOURCE_CLASS
    if zone == SIGNED:
        spec |= SIGNED_SPEC
    return objects.zone(zone, domain(zone), nameServers=["ns.elsewhere.test."], **spec)


class Writer:
    """A thread that makes rounds of seeded edits, directly on the API server."""

    def __init__(self, plane, model, seed):
        self.edits = 0
        self.pause = PAUSE
        self._cluster = Cluster(plane)
        self._model = model
        self._random = random.Random(seed)
        self._numbers = itertools.count(1)
        self._brief = itertools.cycle(f"brief{n}" for n in range(BRIEF))
        self._typos = {zone: itertools.cycle(TYPOS) for zone in (MAIN, FAR)}
        self._busy = threading.RLock()
        self._going = threading.Event()
        self._closed = False
        threading.Thread(target=self._run, daemon=True).start()

    def populate(self):
        for zone in (MAIN, FAR, KEPT, SIGNED):
            self._model.lasting.add(zone)
            self._add_zone(zone)
            self._put(self._entry(zone, "steady"))
        for kind in TYPOS:
            self._put(self._entry(MAIN, kind))
        # With these names, the zone has several pages.
        self._send("PATCH", objects.entry("bulk", [f"n{n}" for n in range(200)], A=["192.0.2.1"]))
        self.round()

    def spoil(self):
        """Add bad objects, which must stay harmless through every fault. Return each with its reason."""
        bad = [
            (objects.entry("a-thief", "steady", CNAME="elsewhere.test"), "Conflict"),
            (manifest(KEPT, email="broken"), "EMailInvalid"),
        ]
        for kind in TYPOS:
            self._put_typo(self._entry(MAIN, kind), kind)
        for obj, _ in bad:
            self._send("PATCH", obj)
        return bad

    def round(self, with_move=True):
        """Make one round of edits, which gives every service work."""
        with self._busy:
            for step in self._steps(with_move=with_move):
                step()

    def correct_typos(self):
        """Correct the typos that come and go. Those of `spoil` stay."""
        for zone in self._typos:
            self._put(self._entry(zone, "typo"))

    def go(self):
        self._going.set()

    @contextmanager
    def held(self):
        """All that was sent is acknowledged, and nothing is sent unasked."""
        was_going = self._going.is_set()
        self._going.clear()
        try:
            with self._busy:
                yield
        finally:
            if was_going:
                self._going.set()

    def close(self):
        self._closed = True
        self._going.clear()

    def remember(self):
        return dict(self._model.zones), {entry.name: entry.values[-1] for entry in self._model.written()}

    def rewind(self, zones, values):
        """The cluster is about to be as it was at `remember`."""
        self._model.zones |= {zone: zones.get(zone, False) for zone in self._model.zones}
        for entry in self._model.written():
            if entry.values[-1] != values.get(entry.name):
                entry.values.append(values.get(entry.name))
        for zone in self._typos:  # they were corrected before `remember`
            entry = self._entry(zone, "typo")
            entry.typo, entry.accepted = None, None

    def _run(self):
        for turn in itertools.count():
            # A zone costs the API server as much as all other steps together.
            for step in self._steps(with_zone=turn % 4 == 0, with_move=turn % 4 == 2):
                self._going.wait()
                with self._busy:
                    step()
                time.sleep(self.pause)

    def _steps(self, with_zone=True, with_move=True):
        steps = [
            lambda: self._put(self._entry(MAIN, "hot", "twin")),
            lambda: self._put(self._entry(MAIN, f"warm{self._random.randrange(2)}")),
            lambda: self._put(self._entry(FAR, "hot")),
            self._edit_zone,
            lambda: self._replace_entry(MAIN, 3),
            lambda: self._replace_entry(FAR, 2),
            self._edit_signed_zone,
            lambda: self._slip_or_correct(MAIN),
            lambda: self._slip_or_correct(FAR),
        ]
        if with_zone:
            steps.append(self._replace_zone)
        if with_move:
            steps.append(self._move_domain)
        return self._random.sample(steps, len(steps))

    def _replace_entry(self, zone, count):
        self._put(self._entry(zone, f"new{next(self._numbers)}"))
        entries = self._model.entries
        living = [name for name in entries if name.startswith(f"{zone}-new") and entries[name].values[-1]]
        for name in living[:-count]:
            self._remove(entries[name])

    def _edit_signed_zone(self):
        """A name that comes or goes changes the chain, and a new value changes only its own signature."""
        self._put(self._entry(SIGNED, "hot"))
        self._replace_entry(SIGNED, 2)

    def _replace_zone(self):
        zones = self._model.zones
        zone = next(self._brief)
        zones.pop(zone, None)  # so that it is added as the newest
        self._add_zone(zone)
        self._put(self._entry(zone, "www"))
        for zone in [zone for zone in zones if zones[zone] and zone.startswith("brief")][:-2]:
            self._remove(self._entry(zone, "www"))
            zones[zone] = False
            self._send("DELETE", manifest(zone))

    def _move_domain(self):
        zones, entry = self._model.zones, self._entry(MOVED, "www")
        old, new = HOLDERS if zones.get(HOLDERS[0]) else reversed(HOLDERS)
        if not self._is_gone(manifest(new)):
            return  # its finalizer still holds it, so applying it would not bring it back
        if zones.get(old):
            self._remove(entry)
            zones[old] = False
            self._send("DELETE", manifest(old))
        zones[new] = True
        spec = {"serial": DATED_SERIAL + 100 * next(self._numbers)} if new == HOLDERS[0] else {}
        self._send("PATCH", manifest(new, **spec))
        self._put(entry, zoneRef=new)

    def _slip_or_correct(self, zone):
        """Only a spec that was Ready gets a typo, so that the model knows which one must stay in service."""
        entry = self._entry(zone, "typo")
        if entry.typo is None and entry.accepted is not None and entry.accepted == entry.values[-1]:
            self._put_typo(entry, next(self._typos[zone]))
        else:
            self._put(entry)

    def _add_zone(self, zone):
        self._model.zones[zone] = True
        if zone == MAIN:
            self._edit_zone()
        else:
            self._send("PATCH", manifest(zone))

    def _edit_zone(self):
        refresh = 3600 + next(self._numbers)
        self._model.timer.values.append(str(refresh))
        self._send("PATCH", manifest(MAIN, refresh=refresh))

    def _entry(self, zone, *labels):
        entry = Entry(f"{zone}-{labels[0]}", zone, [f"{label}.{domain(zone)}" for label in labels])
        return self._model.entries.setdefault(entry.name, entry)

    def _put(self, entry, **spec):
        value = f"edit-{next(self._numbers)}"
        entry.values.append(value)
        self._apply(entry, value, spec)
        entry.typo = None

    def _put_typo(self, entry, kind):
        entry.typo = f"typo-{next(self._numbers)}"
        self._apply(entry, entry.typo, TYPOS[kind])

    def _apply(self, entry, value, spec):
        labels = [name.partition(".")[0] for name in entry.names]
        self._send("PATCH", objects.entry(entry.name, labels, entry.zone, TXT=[value], **spec))

    def _remove(self, entry):
        entry.values.append(None)
        self._send("DELETE", objects.entry(entry.name))

    def _is_gone(self, obj):
        with suppress(OSError, ValueError, http.client.HTTPException):
            status, body = self._cluster.request("GET", object_path(Key.of(obj)))
            return (status, body.get("reason")) == (404, "NotFound")
        return False

    def _send(self, method, obj):
        """Send a request until it is acknowledged, so that the model never has to guess."""
        path = object_path(Key.of(obj))
        if method == "PATCH":
            request = [f"{path}?fieldManager=test&force=true", obj, "application/apply-patch+yaml"]
        else:
            request = [path]
        while not self._closed:
            with suppress(OSError, ValueError, http.client.HTTPException):
                status, body = self._cluster.request(method, *request)
                if status < 300 or (method, status, body.get("reason")) == ("DELETE", 404, "NotFound"):
                    self.edits += 1
                    return
            time.sleep(PAUSE)
