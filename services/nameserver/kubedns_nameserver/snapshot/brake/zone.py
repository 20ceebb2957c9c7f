"""The brake of one root zone. It does no I/O, and is told the time."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import NamedTuple

from kubedns_common.answer.names import Name, to_text
from kubedns_common.answer.nodes import RRset
from kubedns_common.answer.pages import Version
from kubedns_common.api import holds
from kubedns_common.api.holds import Hold, hold_id
from kubedns_common.api.keys import Json, Key
from kubedns_common.api.objects import annotation, condition, is_deleting
from kubedns_common.compile.engine import Changes, Engine
from kubedns_common.compile.held_changes import SetsByName
from kubedns_common.compile.merge.claims import Former, served_types
from kubedns_common.compile.protection import ProtectionConfig, is_protected, why_it_trips
from kubedns_common.compile.view import RootZone
from kubedns_nameserver.snapshot.brake.held_sets import HeldSets, cost_of
from kubedns_nameserver.snapshot.brake.removals import Lost, live_types, lost_in_step, lost_since
from kubedns_nameserver.snapshot.brake.report import Report
from kubedns_nameserver.snapshot.brake.window import Window

BULK_PAUSE = 3.0  # seconds. Removals that follow each other more closely are taken for one bulk delete


class Stored(NamedTuple):
    """What earlier leaders have left of a zone."""

    version: Version | None  # None if the stream has none
    held: SetsByName  # from the ZoneChanges
    serial: int | None = None  # that of the ZoneChanges, if there are any


class _Delayed(NamedTuple):
    since: float
    sets: dict[int, RRset]


class ZoneBrake:
    """Keeps the record sets that a zone loses in its tree, until their delay ends or their hold does.

    It acts in the step that removed them, so no content ever lacks them. Each set that it keeps is either
    delayed or held, and is served: one that yields to live records is forgotten.

    What was served when a hold began can always be kept, and the quota has bounded that. Names that are
    written during the hold are kept only while there is room, or churn would make it grow without end.
    """

    def __init__(self, engine: Engine, key: Key, uid: str, room: Callable[[], int]) -> None:
        """`room` returns what is left of the quota for the held records of the zone's namespace."""
        self.uid = uid
        self.started = False
        self.updated: Set[Key] = frozenset()  # An RFC 2136 update is writing these entries.
        self._engine = engine
        self._key = key
        self._room = room
        self._live: set[Name] = set()  # The names whose removal would count.
        self._names: set[Name] = set()  # Those, and the names that have delayed or held sets.
        self._window = Window(self._live)
        self._delayed: dict[Name, _Delayed] = {}  # oldest first
        self._last_removal = 0.0
        self._held = HeldSets()
        self._written_in_hold: set[Name] = set()
        self._not_kept = 0  # So many removals of the present hold found no room.
        self._serial = 0
        self._expected_names = 0  # Unless it is 0, nothing is published until the zone has this many.
        self._domain_hold: Hold | None = None

    @property
    def held_cost(self) -> int:
        return self._held.cost

    @property
    def _root(self) -> RootZone:
        return self._engine.view.root(self._key)

    @property
    def _config(self) -> ProtectionConfig:
        config = self._root.config.protection
        assert config is not None
        return config

    def start(self, zone: Json, stored: Stored, now: float, changes: Changes) -> None:
        """Take over the holds of earlier leaders, and find what was removed while none ran."""
        self.started = True
        for name, sets in stored.held.items():
            self._held.put(name, sets)
        self._serial = stored.serial or 0
        self._put(list(self._held), changes)
        for name, sets in self._held.items():
            self._window.add(name, served_types(sets.values()), now)
        self._recount(self._root.served)
        if stored.version:
            self._remove(zone, list(lost_since(self._root, stored.version)), now, changes)
            return
        before = _status(zone).get("names", 0)
        was_stopped = condition(zone, holds.HELD).get("reason") == holds.NAMES_MISSING
        if was_stopped or self._config.is_mass_removal(before - len(self._names), before):
            self._expected_names = before

    def step(self, zone: Json, former: Mapping[Name, Former], now: float, changes: Changes) -> Report:
        """Follow a step of the engine, in which these names were decided anew. It adds to `changes`."""
        if not self.started:
            return self._report_before_start(zone)
        root = self._root
        self._window.forget_before(now - self._config.window)
        lost = [lost_in_step(root, name, was) for name, was in former.items()]
        for name in former:
            self._window.give_back(name, live_types(root.served_at(name)))
        self._recount(former)

        # An approval is for what its author saw, so it comes before the removals of this step.
        self._take_approval(zone, changes)
        self._remove(zone, self._with_room(filter(None, lost)), now, changes)
        self._note_written(former)
        if is_deleting(zone):
            self._hold_delayed(zone)  # However few they are, the zone is to stay as it was.
        self._end_delays(now, changes)
        if len(self._names) >= self._expected_names:
            self._expected_names = 0
        return self._report(zone)

    def release_all(self, changes: Changes) -> None:
        names = [*self._delayed, *self._held]
        self._delayed, self._held = {}, HeldSets()
        self._put(names, changes)

    def why_it_would_trip(self, names: Set[Name], now: float) -> str:
        """Return why the brake would trip if these names lost records too, or "" if it would not."""
        self._window.forget_before(now - self._config.window)
        further = {name for name in names if name not in self._window.names}
        removed = self._window.names | further if further else self._window.names
        total = len(self._live) + self._window.vanished + len(further - self._live)
        return why_it_trips(self._config, self._root.domains, total, removed)

    def _with_room(self, all_lost: Iterable[Lost]) -> list[Lost]:
        """Return the removals that can be kept."""
        kept, optional = [], []
        for lost in all_lost:
            if self._held and lost.name in self._written_in_hold:
                optional.append(lost)
            else:
                kept.append(lost)
        room = self._room() if optional else 0
        for lost in optional:
            room -= cost_of(lost.name, lost.sets)
            if room >= 0:
                kept.append(lost)
            else:
                self._not_kept += 1
        return kept

    def _note_written(self, former: Mapping[Name, Former]) -> None:
        if not self._held:
            self._written_in_hold.clear()
            self._not_kept = 0
            return
        root = self._root
        for name, was in former.items():
            if name not in self._live:
                self._written_in_hold.discard(name)
            elif root.get(name) != was.node:
                self._written_in_hold.add(name)

    def _remove(self, zone: Json, all_lost: list[Lost], now: float, changes: Changes) -> None:
        """Delay what the zone has lost, and hold all that is delayed if the brake trips."""
        delayed = []
        for name, sets, sources in all_lost:
            if sources and sources <= self.updated:
                # The update was judged before it was written, and its client reads the result at once.
                self._window.add(name, served_types(sets.values()), now)
                continue
            earlier = self._delayed.pop(name, _Delayed(now, {}))
            self._delayed[name] = _Delayed(now, earlier.sets | sets)
            self._last_removal = now
            delayed.append(name)
        self._put(delayed, changes)

        # What a new delegation hides cannot be kept, and has just been forgotten.
        kept = [name for name in delayed if name in self._delayed]
        for name in kept:
            self._window.add(name, served_types(self._delayed[name].sets.values()), now)
        if kept and self.why_it_would_trip(frozenset(), now):
            self._hold_delayed(zone)

    def _hold_delayed(self, zone: Json) -> None:
        if not self._held:
            self._serial = _status(zone).get("serial", 0)
        for name, delayed in self._delayed.items():
            self._held.put(name, self._held.get(name, {}) | delayed.sets)
        self._delayed = {}

    def _end_delays(self, now: float, changes: Changes) -> None:
        due = []
        for name, delayed in self._delayed.items():
            if self._end_of(delayed) > now:
                break
            due.append(name)
        for name in due:
            del self._delayed[name]
        self._put(due, changes)

    def _end_of(self, delayed: _Delayed) -> float:
        """A delay lasts on while a bulk delete does, which could otherwise outlast it before it trips."""
        config = self._config
        end_of_bulk = self._last_removal + min(BULK_PAUSE, config.delay)
        return max(delayed.since + config.delay, min(end_of_bulk, delayed.since + config.window))

    def _take_approval(self, zone: Json, changes: Changes) -> None:
        approval = annotation(zone, holds.APPROVE)
        if approval is None or is_deleting(zone):
            return
        missing, records = self._hold_of_missing(zone), self._hold_of_records()
        if missing and approval == missing.id:
            self._expected_names = 0
        if records and approval == records.id:
            released, self._held = list(self._held), HeldSets()
            self._window.keep_only(self._delayed.keys())
            self._put(released, changes)

    def _put(self, names: list[Name], changes: Changes) -> None:
        """Tell the engine what is kept at these names now."""
        if not names:
            return
        result = self._engine.hold(self._key, {name: self._kept_at(name) for name in names})
        changes.add(result)
        changes.former[self._key] = result.former.get(self._key, {}) | changes.former.get(self._key, {})
        self._recount(result.former.get(self._key, {}))

    def _kept_at(self, name: Name) -> dict[int, RRset]:
        sets = self._held.get(name, {})
        if name in self._delayed:
            return sets | self._delayed[name].sets
        return sets

    def _recount(self, names: Iterable[Name]) -> None:
        """Follow what is served at these names. Kept sets that have yielded are dropped for good."""
        root = self._root
        yielded = {}
        for name in names:
            served = root.served_at(name)
            if kept := self._kept_at(name):
                still = {rrset.rtype for claim in served if claim.is_held for rrset in claim.rrsets}
                if still != kept.keys():
                    self._keep_only(name, still)
                    yielded[name] = self._kept_at(name)
            is_live = is_protected(served) and root.domain_of(name) is not None
            _set_member(self._live, name, present=is_live)
            self._window.recount(name)
            _set_member(self._names, name, present=is_live or bool(self._kept_at(name)))
        if yielded:
            self._engine.hold(self._key, yielded)  # They were not served, so this changes no answer.

    def _keep_only(self, name: Name, types: Set[int]) -> None:
        if name in self._held:
            self._held.put(name, _only(types, self._held[name]))
        if delayed := self._delayed.get(name):
            self._delayed[name] = delayed._replace(sets=_only(types, delayed.sets))
            if not self._delayed[name].sets:
                del self._delayed[name]

    def _report_before_start(self, zone: Json) -> Report:
        """The brake of a frozen zone may never start, and its deletion must be open to approval."""
        deletion = self._hold_of_deletion(zone)
        if deletion is None or not self._root.zone.awaits:
            return Report()
        names = _status(zone).get("names", 0)
        return Report(names=names, hold=deletion._replace(names=names), may_go=_approves(zone, deletion))

    def _report(self, zone: Json) -> Report:
        deletion, records = self._hold_of_deletion(zone), self._hold_of_records()
        may_go = deletion is not None and _approves(zone, deletion)
        oldest = next(iter(self._delayed.values()), None)
        return Report(
            started=True,
            names=self._expected_names or len(self._names),
            hold=deletion or self._hold_of_domains() or self._hold_of_missing(zone) or records,
            held=self._held.copy(),
            serial=self._serial,
            names_missing=bool(self._expected_names),
            may_go=may_go,
            next_release=self._end_of(oldest) if oldest else None,
        )

    def _hold_of_deletion(self, zone: Json) -> Hold | None:
        if not is_deleting(zone):
            return None
        what = "the zone is deleted, and is still served"
        names = self._expected_names or len(self._names)
        return Hold(hold_id(self.uid, holds.ZONE_DELETED), holds.ZONE_DELETED, what, names)

    def _hold_of_domains(self) -> Hold | None:
        root = self._root
        edit = root.zone.held_edit
        if edit is None:
            return None
        if self._domain_hold is None or self._domain_hold.id != edit.hold.id:
            names = sum(root.domain_of(name) in edit.domains for name in self._names)
            self._domain_hold = edit.hold._replace(names=names)
        return self._domain_hold

    def _hold_of_missing(self, zone: Json) -> Hold | None:
        if not self._expected_names:
            return None
        missing = self._expected_names - len(self._names)
        what = (
            f"{missing} of {self._expected_names} names are missing, and NATS has no version to take "
            "their records from, so no change is published"
        )
        held_id = hold_id(self.uid, holds.NAMES_MISSING, _status(zone).get("serial"), missing)
        return Hold(held_id, holds.NAMES_MISSING, what, missing)

    def _hold_of_records(self) -> Hold | None:
        if not self._held:
            return None
        # With the serial in it, an old approval does not release the same records a second time.
        held_id = hold_id(self.uid, holds.RECORDS_REMOVED, self._serial, self._held.fingerprint())
        shown = list(map(to_text, self._held.first_names()))
        if len(self._held) > len(shown):
            shown.append(f"and {len(self._held) - len(shown)} more")
        what = f"removed records are still served at {', '.join(shown)}"
        if self._not_kept:
            what += (
                f"; the namespace's held records fill its quota, so {self._not_kept} removals "
                "at names that were written during the hold went through"
            )
        return Hold(held_id, holds.RECORDS_REMOVED, what, len(self._held))


def _status(zone: Json) -> Json:
    return zone.get("status") or {}


def _approves(zone: Json, hold: Hold) -> bool:
    return annotation(zone, holds.APPROVE) == hold.id


def _only(types: Set[int], sets: dict[int, RRset]) -> dict[int, RRset]:
    return {rtype: rrset for rtype, rrset in sets.items() if rtype in types}


def _set_member(names: set[Name], name: Name, *, present: bool) -> None:
    if present:
        names.add(name)
    else:
        names.discard(name)
