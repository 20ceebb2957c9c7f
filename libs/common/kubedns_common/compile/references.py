"""Which entries name which zone."""

from collections.abc import Set

from kubedns_common.api.keys import Json, Key
from kubedns_common.compile.entries import INVALID, EntryConfig
from kubedns_common.compile.nesting import missing_zone
from kubedns_common.compile.verdicts import Fault


class References:
    def __init__(self) -> None:
        self._zone_of: dict[Key, Key] = {}
        self._in_zone: dict[Key, set[Key]] = {}

    def put(self, entry: Key, obj: Json | None) -> None:
        if old := self._zone_of.pop(entry, None):
            self._in_zone[old].discard(entry)
            if not self._in_zone[old]:
                del self._in_zone[old]
        if obj is not None:
            zone = self._zone_of[entry] = entry.zone(str((obj.get("spec") or {}).get("zoneRef") or ""))
            self._in_zone.setdefault(zone, set()).add(entry)

    def zone_of(self, entry: Key) -> Key:
        return self._zone_of[entry]

    def in_zone(self, zone: Key) -> Set[Key]:
        return self._in_zone.get(zone, frozenset())


def unserved_entry(config: EntryConfig | Fault, zone: Key, *, exists: bool) -> Fault:
    """The fault of an entry whose zone is not served, with the entry's own faults after it."""
    if not zone.name:
        message = "spec.zoneRef: is not set; name a HostedZone in this namespace"
    elif exists:
        message = f"spec.zoneRef: HostedZone {zone.name} is not served; see its status"
    else:
        message = missing_zone("zoneRef", zone)
    return Fault(INVALID, message + (f"\n{config.message}" if isinstance(config, Fault) else ""))
