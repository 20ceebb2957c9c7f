"""Works out what must be applied and deleted for a zone to have the records of an earlier serial. No I/O.

Each change in the journal has a digest of the zone's own objects before it. So the result is not trusted
but checked: the present objects, with the earlier specs in their place, must give that digest.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kubedns_common.answer import nodes
from kubedns_common.api.keys import API_VERSION, ZONE, Json, Key
from kubedns_common.api.zone_changes import Change, Origin, Place, RecordSets, SpecId
from kubedns_common.compile import declared
from kubedns_common.compile.declared import CONFLICTS, ELSEWHERE
from kubedns_restapi.history.kept import entries_for
from kubedns_restapi.history.listing import gap_at, in_zone_order
from kubedns_restapi.history.present import Present
from kubedns_restapi.history.schema import OwnObject, ServedSet, SetChange, Undo
from kubedns_restapi.lookup import LookupFailedError

MAX_NOT_RESTORED = 100


@dataclass
class _Earlier:
    """What the changes since a version have replaced."""

    specs: dict[SpecId, Json | None] = field(default_factory=dict)
    sets: dict[Place, nodes.RRset | None] = field(default_factory=dict)
    origins: dict[Place, Origin] = field(default_factory=dict)
    from_others: set[Place] = field(default_factory=set)  # Other sources had a part in these at some time.
    kept_now: set[Place] = field(default_factory=set)

    @classmethod
    def before(cls, changes: list[Change]) -> "_Earlier":
        earlier = cls()
        for change in reversed(changes):
            earlier.specs |= change.specs
            for place in change.before.keys() | change.after.keys():
                if place not in earlier.sets and change.origins_after.get(place) is Origin.KEPT:
                    earlier.kept_now.add(place)
                earlier.sets[place] = change.before.get(place)
                earlier.origins[place] = change.origins_before.get(place, Origin.OWN)
                if Origin.OTHER in (earlier.origins[place], change.origins_after.get(place)):
                    earlier.from_others.add(place)
        return earlier

    def kept_sets(self) -> RecordSets:
        return {
            place: rrset for place, rrset in self.sets.items() if rrset and self.origins[place] is Origin.KEPT
        }


def undo(zone: Key, changes: list[Change], present: Present, serial: int) -> Undo:
    """Raise a LookupFailedError unless the zone's own objects can be restored exactly."""
    start = next((at for at, change in enumerate(changes) if change.previous == serial), len(changes))
    earlier = _Earlier.before(changes[start:])
    kept = earlier.kept_sets()
    then = {spec_id: found for spec_id, found in (present.declarations | earlier.specs).items() if found}
    notes = _check(changes, start, present, serial, declared.digest_of(then), len(kept))

    for_kept = entries_for(kept, then, zone.name)
    wanted: dict[SpecId, Json | None] = earlier.specs | for_kept
    delete, restore, later = _steps(wanted, present)
    if for_kept.keys() & restore:
        notes.append(
            f"The entries named restored-* have records that only the brake still served at serial {serial}. "
            "An earlier serial gives the entries that they came from."
        )
    unwanted = [place for place in earlier.kept_now if earlier.sets[place] is None]
    if unwanted:
        notes.append(
            f"The brake still serves removed record sets that serial {serial} did not have: {len(unwanted)}. "
            "They go after their delay or, if they are held, with `kubedns approve`."
        )
    if present.serial is None:
        notes.append(
            f"The zone is not served now. If the namespace {zone.namespace} is gone, create it first."
        )
    differing = _not_restored(earlier, present)
    return Undo(
        delete=[OwnObject(kind=kind, name=name) for kind, name in delete],
        apply=[
            _manifest(zone, spec_id, found, present.objects.get(spec_id))
            for spec_id, found in restore.items()
        ],
        later=[OwnObject(kind=kind, name=name) for kind, name in later],
        notRestored=[_then_and_now(place, earlier, present) for place in differing[:MAX_NOT_RESTORED]],
        notRestoredCount=len(differing),
        notes=notes,
    )


def _check(
    changes: list[Change], start: int, present: Present, serial: int, digest: int, kept: int
) -> list[str]:
    """Refuse an undo that would not be exact. Return a note if it is exact in spite of a gap."""
    if start < len(changes):
        target = changes[start].earlier
    elif changes and changes[-1].serial == serial:
        target = changes[-1].later
    elif serial == present.serial:
        return []
    else:
        raise LookupFailedError(400, _unknown(changes, serial))

    gaps = [at for at in range(start, len(changes)) if _hides_changes(changes, at, start)]
    if not present.is_end_of(changes):
        where = f"the changes since serial {changes[-1].serial}"
        cure = "try again in a moment, and see that the zone has spec.protection"
    elif gaps:
        after_gap = changes[gaps[-1]].serial
        where = f"changes up to serial {after_gap}"
        cure = f"the oldest serial after that gap is {after_gap}"
    else:
        where, cure = "some changes", "`kubedns history` shows what it has"
        if digest == target.digest:
            return []
    # In a gap, the brake may have released sets that the journal knows nothing of.
    if digest != target.digest or kept != target.kept:
        message = f"serial {serial} cannot be restored exactly, since the history lacks {where}; {cure}"
        raise LookupFailedError(409, message)
    return [f"The history lacks {where}. No entry or zone is affected, but other sources may be."]


def _hides_changes(changes: list[Change], at: int, start: int) -> bool:
    """What is missing before the first change to undo is also before the version to restore."""
    if at == start:
        return changes[at].gap is not None
    return gap_at(changes, at) is not None


def _unknown(changes: list[Change], serial: int) -> str:
    if not changes:
        return "the zone has no history; spec.protection keeps one from then on"
    known = f"it goes from {changes[0].previous} to {changes[-1].serial}"
    return f"the history has no serial {serial}; {known}, and `kubedns history` lists it"


def _steps(
    wanted: Mapping[SpecId, Json | None], present: Present
) -> tuple[list[SpecId], dict[SpecId, Json], list[SpecId]]:
    """Return what to delete, what to apply after that, and what must wait for a second undo.

    The holder of a name keeps it. So an entry that had lost a name must not be there when the winner returns.
    """
    delete: list[SpecId] = []
    restore: dict[SpecId, Json] = {}
    losers: dict[SpecId, Json] = {}
    for spec_id in sorted(wanted, key=lambda each: (each.kind != ZONE, each.name)):
        then, now = wanted[spec_id], present.declarations.get(spec_id)
        if then is None:
            if spec_id in present.objects and spec_id not in present.elsewhere:
                delete.append(spec_id)
        elif CONFLICTS in then:
            losers[spec_id] = then
        elif _differs(spec_id, then, present):
            restore[spec_id] = then

    contested = {name for now in present.declarations.values() for name in now.get(CONFLICTS, ())}
    later: dict[SpecId, Json] = {}
    for spec_id, then in losers.items():
        now = present.declarations.get(spec_id)
        won_since = set(then[CONFLICTS]).difference(now.get(CONFLICTS, ())) if now else set()
        if won_since and (restore or won_since & contested):
            delete.append(spec_id)
            later[spec_id] = then
        elif _differs(spec_id, then, present):
            later[spec_id] = then
    if delete or restore:
        return delete, restore, list(later)
    return [], later, []


def _differs(spec_id: SpecId, then: Json, present: Present) -> bool:
    now = present.declarations.get(spec_id)
    if then.get(ELSEWHERE) and spec_id in present.objects:
        now = declared.applied_fields(present.objects[spec_id])
    return now is None or any(then.get(name) != now.get(name) for name in declared.APPLIED_FIELDS)


def _manifest(zone: Key, spec_id: SpecId, then: Json, obj: Json | None) -> Json:
    now = declared.applied_fields(obj) if obj else {}
    metadata: Json = {"name": spec_id.name, "namespace": zone.namespace}
    for name in ("labels", "annotations"):
        if values := _with_nulls(then.get(name, {}), now.get(name)):
            metadata[name] = values
    spec = _with_nulls(then["spec"], now.get("spec"))
    return {"apiVersion": API_VERSION, "kind": spec_id.kind, "metadata": metadata, "spec": spec}


def _with_nulls(then: Json, now: object) -> Json:
    """`kubectl apply` would keep a field that a patch has added, unless the manifest sets it to null."""
    if not isinstance(now, dict):
        return then
    fields = {
        name: _with_nulls(value, now.get(name)) if isinstance(value, dict) else value
        for name, value in then.items()
    }
    return fields | {name: None for name in now if name not in then}


def _not_restored(earlier: _Earlier, present: Present) -> list[Place]:
    places = [
        place
        for place in earlier.from_others
        if earlier.origins[place] is not Origin.KEPT and earlier.sets[place] != _set_now(place, present)
    ]
    return sorted(places, key=in_zone_order)


def _set_now(place: Place, present: Present) -> nodes.RRset | None:
    name, rtype = place
    return nodes.rrset(present.nodes.get(name, nodes.EMPTY), rtype)


def _then_and_now(place: Place, earlier: _Earlier, present: Present) -> SetChange:
    then = ServedSet.of(earlier.sets[place], earlier.origins[place])
    return SetChange.of(*place, then, ServedSet.of(_set_now(place, present), Origin.OTHER))
