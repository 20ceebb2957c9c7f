"""What was written, what each server has shown of it, and which promises that breaks. No I/O."""

import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from kubedns_common.answer.serials import is_newer

WRONG = "wrong answer"
DENIED = "false NXDOMAIN"
SILENT = "no answer"
HALF = "half a version"
FELL = "serial fell"
FELL_IN_A_MOVE = "serial fell with a new holder"
TAKEN_DOWN = "a typo took a name down"
FORKED = "serial with two contents"
UNSERVED = "Ready without being served"
WORKLOAD = "workload deleted"
REPLICA = "replica deleted"
LATE = "no convergence"
BOGUS = "answer that does not validate"

MOVED = "moved"  # the domain that two zones hold in turn

# What a server may say in place of a value. A name that does not exist is None.
FAILURE, NOTHING = "SERVFAIL", "no reply"


class Violation(NamedTuple):
    kind: str
    detail: str


@dataclass
class Entry:
    """An entry with one TXT value. No two writes have the same."""

    name: str
    zone: str
    names: list
    values: list = field(default_factory=lambda: [None])  # each is added before it is sent
    ready: int = 0  # the newest of them that was seen Ready
    lacking: set = field(default_factory=set)  # servers that were without it after that
    accepted: str | None = None  # the newest value that the object which we write has shown as Ready
    typo: str | None = None  # the value in its present spec if that is invalid, which must not be served


@dataclass(eq=False)
class Server:
    """What one server has shown so far, and what it owes."""

    name: str
    zones: object = None  # a test of whether it answers for a zone; None for all
    reports: bool = True  # Ready speaks for it
    seen: dict = field(default_factory=lambda: defaultdict(int))  # by name: the newest value that it gave
    owed: dict = field(default_factory=lambda: defaultdict(int))  # by entry: the newest that Ready promised
    serials: dict = field(default_factory=dict)
    # What a fault excuses, until the system has converged.
    down: bool = False
    empty: bool = False
    unheard_from: float = float("inf")

    def covers(self, zone):
        return self.zones is None or self.zones(zone)


class Model:
    """The writer adds values, the observer and the askers report what they see, and violations are kept."""

    def __init__(self, servers):
        self.servers = servers
        self.entries = {}
        self.timer = Entry("SOA", "main", ["main.test"])  # the refresh time of that zone, which is edited too
        self.zones = {}  # whether each should exist
        self.lasting = set()  # zones that are never deleted
        self.answers = 0
        self._contents = {}
        self._violations = []
        self._lock = threading.Lock()

    def written(self):
        return [self.timer, *self.entries.copy().values()]

    def broke(self, kind, detail):
        self._violations.append(Violation(kind, f"{time.strftime('%X')} {detail}"))

    def broken(self):
        return {violation.kind for violation in self._violations[:]}

    def take_violations(self):
        taken, self._violations = self._violations, []
        return taken

    def end_excuses(self):
        for server in self.servers:
            server.down, server.empty, server.unheard_from = False, False, float("inf")

    def saw_ready(self, entry, value):
        # The first such value: a restored status is as old as the backup.
        at = entry.values.index(value)
        with self._lock:
            if at > entry.ready:
                entry.ready, entry.lacking = at, set()
                for server in self.servers:
                    if server.reports and time.monotonic() < server.unheard_from:
                        server.owed[entry.name] = at

    def check_answer(self, server, entry, name, ask):
        """A server may lag, but never go back, invent a value, or lack one that is Ready."""
        seen, owed, ready = server.seen[name], server.owed[entry.name], entry.ready
        down, empty, typo = server.down, server.empty, entry.typo
        found = ask()
        self.answers += 1
        values = entry.values[:]
        about = f"{server.name} gave {found} for {name}, of {values[seen:][:8]}"
        if found == NOTHING:
            if not (down or server.down):
                self.broke(SILENT, about)
            return found
        if found == FAILURE:
            is_loading = entry.zone not in self.lasting and None in values[max(seen, owed) :]
            if not (empty or server.empty or is_loading):
                self.broke(WRONG, about)
            return found
        if found not in values[seen:]:
            if found is not None:
                self.broke(WRONG, about)
            else:
                self.broke(TAKEN_DOWN if typo or entry.typo else DENIED, about)
            return found
        if found not in values[max(seen, owed) :]:
            self.broke(UNSERVED, f"{about}, after {values[owed]} was Ready")
            owed = 0
        server.seen[name] = at = values.index(found, max(seen, owed))
        with self._lock:
            if found not in values[ready:] and at < ready == entry.ready:
                entry.lacking.add(server)
                responsible = {each for each in self.servers if each.reports and each.covers(entry.zone)}
                if entry.lacking >= responsible:
                    self.broke(UNSERVED, f"no server has {values[ready]} for {name}")
        return found

    def check_serial(self, server, zone, serial):
        """`zone` stands for a domain, whichever object holds it."""
        last, server.serials[zone] = server.serials.get(zone, serial), serial
        if is_newer(last, serial):
            kind = FELL_IN_A_MOVE if zone == MOVED else FELL
            self.broke(kind, f"{server.name} went from {last} to {serial} in {zone}")

    def check_content(self, server, zone, serial, answers):
        """`answers` are by name, and were all given under this serial."""
        for name, found in answers.items():
            if (first := self._contents.setdefault((zone, serial, name), found)) != found:
                self.broke(FORKED, f"{name} was {first} at {serial}, and is {found} on {server.name}")
        for entry in list(self.entries.values()):
            found = {answers[name] for name in entry.names if name in answers}
            if len(found) > 1:
                self.broke(HALF, f"{server.name} has {found} for the names of {entry.name} at {serial}")
