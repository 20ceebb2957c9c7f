"""The steps in which objects are given to an engine."""

from kubedns_common.api.keys import Json, Key
from kubedns_common.compile.engine import Changes

Objects = dict[Key, Json | None]  # None stands for an object that is deleted.


def add_changes(changes: Changes, later: Changes) -> None:
    """Add the root zones and the objects that a later step has changed to `changes`."""
    changes.roots |= later.roots
    changes.objects |= later.objects
