"""The replicator's routes, and objects as the API server stores them."""

from kubedns_replicator.route import Route
from kubedns_replicator.settings import Settings

PLAIN = Route("source", "", None, Settings())
MERGED = Route("source", "gold", "eu", Settings("all", "served"))


def stored(obj, created="2026-01-01T00:00:00Z", generation=1, **fields):
    metadata = obj["metadata"] | {"creationTimestamp": created, "generation": generation}
    return obj | {"metadata": metadata} | fields
