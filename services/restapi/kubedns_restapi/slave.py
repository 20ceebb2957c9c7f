"""REST beside another owner of the status: an entry shows only once that says it is served."""

from collections.abc import Mapping

from kubedns_common.api.keys import ENTRY, Json, Key
from kubedns_common.api.objects import condition


def served_only(changes: Mapping[Key, Json | None]) -> dict[Key, Json | None]:
    """Return the changes, with each entry that is not served as a deletion."""
    return {key: obj if obj and _is_shown(key, obj) else None for key, obj in changes.items()}


def _is_shown(key: Key, obj: Json) -> bool:
    return key.kind != ENTRY or condition(obj, "DNSServer").get("status") not in (None, "False")
