"""What the tests of replication share."""

from kubedns_common.api.generated import unique_name
from kubedns_common.kube.resources import Ref

NO_DATAPLANE = {"HOME": "/nonexistent", "KUBECONFIG": ""}  # A watcher with these finds no default cluster.


def replica_namespace(namespace, source="source"):
    """Return the namespace that the replicator makes in the target for this one of the source."""
    return Ref("Namespace", "", unique_name([namespace], source, 63, "replica"))


def start_target(rig, *watcher_flags):
    rig.add_watcher(*watcher_flags)
    rig.snapshot = rig.add_snapshot()
    rig.server = rig.add_server()
