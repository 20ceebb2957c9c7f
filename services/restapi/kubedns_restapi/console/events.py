"""What has happened lately in each namespace, as this process saw it. No I/O."""

import threading
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Set
from heapq import nlargest
from itertools import count
from typing import Literal, NamedTuple

from kubedns_common.api.holds import without_how_to_approve
from kubedns_common.api.keys import (
    BATCH,
    CONFIG_MAP,
    CONNECTOR,
    POD,
    SLICE,
    ZONE,
    ZONE_CHANGE,
    ZONE_KINDS,
    Json,
    Key,
    Tenant,
)
from kubedns_common.api.objects import signed_domains
from kubedns_common.compile.turns import give_way
from kubedns_restapi.console.access import Sight
from kubedns_restapi.insight.index import ExplainIndex
from kubedns_restapi.insight.problems import faults_of

MAX_KEPT = 100  # of each namespace, so that a busy one pushes out none of another's
MAX_PER_STEP = 20  # of each namespace
MAX_TEXT = 500
MERGE_SECONDS = 10
KEPT_SECONDS = 24 * 3600

# Nobody writes these for the sake of DNS, and some change all the time.
_QUIET_KINDS = frozenset({BATCH, CONFIG_MAP, CONNECTOR, POD, SLICE, ZONE_CHANGE})

Tone = Literal["plain", "good", "warning", "fault"]


class Event(NamedTuple):
    """One line of the list of events. These sort in the order in which they happened."""

    number: int
    time: float
    about: Key  # It has no kind if it stands for several objects of the namespace.
    root: Key | None
    tone: Tone
    text: str


class _State(NamedTuple):
    """Those parts of an object's state whose change is an event."""

    fault: str = ""
    targets: str = ""
    key_steps: str = ""


_USUAL = _State()


class Events:
    """Turns steps of the engine into events. Any thread may read them."""

    def __init__(self, index: ExplainIndex) -> None:
        self._index = index
        self._lock = threading.Lock()
        self._numbers = count(1)
        self._by_tenant: dict[Tenant, deque[Event]] = {}
        self._states: dict[Key, _State] = {}  # Usual ones are left out.

    def note_step(
        self, former: Mapping[Key, Json | None], touched: Set[Key], now: float, *, is_news: bool
    ) -> None:
        """`former` has the objects that the step replaced. Unless it `is_news`, only states are noted."""
        counts = Counter[Tenant]()
        for key in touched:
            give_way()
            if key.kind in _QUIET_KINDS:
                continue
            before, after = self._states.pop(key, _USUAL), self._state(key)
            if after != _USUAL:
                self._states[key] = after
            news = list(self._news(key, former, before, after)) if is_news else []
            if news:
                counts[key.tenant] += 1
            if counts[key.tenant] <= MAX_PER_STEP:
                for tone, text in news:
                    self.add(key, self._index.view.root_of(key), tone, text, now)
        for tenant, number in counts.items():
            if number > MAX_PER_STEP:
                self.add(Key(*tenant, "", ""), None, "plain", f"{number - MAX_PER_STEP:,} more changed", now)

    def add(self, about: Key, root: Key | None, tone: Tone, text: str, now: float) -> None:
        with self._lock:
            events = self._by_tenant.setdefault(about.tenant, deque(maxlen=MAX_KEPT))
            if tone == "fault":  # A hold that grows with each deletion is one event.
                for earlier in list(events):
                    if (earlier.about, earlier.tone) == (about, tone) and earlier.time > now - MERGE_SECONDS:
                        events.remove(earlier)
            events.append(Event(next(self._numbers), now, about, root, tone, text[:MAX_TEXT]))

    def latest(self, sight: Sight, most: int, root: Key | None = None) -> list[Event]:
        """Return the newest first. With a `root`, only those of that zone."""
        with self._lock:
            seen = [
                event
                for tenant, events in self._by_tenant.items()
                if sight.has_tenant(tenant)
                for event in events
                if root in (None, event.root)
            ]
        return nlargest(most, seen)

    def forget_old(self, now: float) -> None:
        with self._lock:
            self._by_tenant = {
                tenant: events
                for tenant, events in self._by_tenant.items()
                if events[-1].time > now - KEPT_SECONDS
            }

    def _state(self, key: Key) -> _State:
        index, obj = self._index, self._index.find(key)
        if obj is None:
            return _USUAL
        fault = None
        if key in index.faulty or key.kind in ZONE_KINDS:
            fault = next(faults_of(index, key, obj), None)
        report = index.view.target_report(key)
        domains = signed_domains(obj) if key.kind == ZONE else []
        return _State(
            # The id for an approval would soon be out of date.
            fault=without_how_to_approve(fault.message)[:MAX_TEXT] if fault else "",
            targets=report.summary if report else "",
            key_steps=", ".join(dict.fromkeys(domain["step"] for domain in domains)),
        )

    def _news(
        self, key: Key, former: Mapping[Key, Json | None], before: _State, after: _State
    ) -> Iterator[tuple[Tone, str]]:
        if key in former:
            old, new = former[key], self._index.objects.get(key)
            if old and not new:
                yield "plain", "was deleted, or has left its zone"
            elif new and not old:
                yield "plain", "was added"
            elif old and new and old.get("spec") != new.get("spec"):
                yield "plain", "was changed"
        if after.fault and after.fault != before.fault:
            yield "fault", after.fault
        elif before.fault and not after.fault and key in self._index.objects:
            yield "good", "has no fault any more"
        if before.targets and after.targets not in ("", before.targets):
            yield "warning", f"targets: {after.targets}"
        if after.key_steps not in ("", before.key_steps):
            yield "plain", f"DNSSEC is at the step {after.key_steps}"
