"""What scripts/test-e2e has prepared: images in the engine, and a node that has them."""

import ctypes
import json
import os
from pathlib import Path

import pytest

from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE
from kubedns_common.kube.resources import Ref
from tests.ship.clusters import Cluster
from tests.support import needs

_CLONE_NEWNET = 0x40000000


def _prepared(variable):
    if variable not in os.environ:
        needs.lacking("what `make test-e2e` prepares, as root")
    return os.environ[variable]


def _enter(network):
    if ctypes.CDLL(None, use_errno=True).setns(network.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "cannot enter the network namespace")


@pytest.fixture(scope="session")
def images():
    """Give the images by their names without registry and tag."""
    return {image.split("/")[-1].split(":")[0]: image for image in _prepared("SHIP_IMAGES").split()}


@pytest.fixture
def node():
    """Moves the test's thread, and whatever that starts, into the node's network, which has no way out."""
    folder = Path(_prepared("SHIP_NODE"))
    with open("/proc/thread-self/ns/net") as outside, open(folder / "network") as inside:
        _enter(inside)
        yield folder
        _enter(outside)


def _cluster(folder, request):
    cluster, failed = Cluster(folder / "kubeconfig"), request.session.testsfailed
    # Of two releases that are installed at the same moment, both would find it absent, and one would fail.
    state = Ref("Namespace", "", DEFAULT_STATE_NAMESPACE).manifest()
    cluster.kubectl("apply", "--server-side", "-f", "-", stdin=json.dumps(state))
    yield cluster
    logs = "".join(map(cluster.logs, cluster.namespaces))
    if request.session.testsfailed > failed:
        print(*map(cluster.describe, cluster.namespaces), logs, sep="\n")
    cluster.stop_pods()
    # A right that is missing may show nowhere else.
    assert [line for line in logs.splitlines() if "is forbidden" in line or "Traceback" in line] == []


@pytest.fixture
def main(node, request):
    """Give the cluster that has the node."""
    yield from _cluster(node / "main", request)


@pytest.fixture
def remote(node, request):
    yield from _cluster(node / "remote", request)
