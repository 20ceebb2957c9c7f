"""`kubedns nameserver`."""

from kubedns_common.service.options import LazyGroup

main = LazyGroup(
    "nameserver",
    {"snapshot": "kubedns_nameserver.snapshot.main", "serve": "kubedns_nameserver.serve.main"},
    help="Compile zones, and answer DNS queries from them.",
)
