"""The real API server, NATS and services that the tests of this folder run against."""

import nats
import pytest

from kubedns.local.broker import Broker
from kubedns.local.control_plane import ControlPlane
from kubedns_common.bus.link import OBJECTS, ZONES, Link, each
from tests.support.cluster import Cluster
from tests.support.loopback_network import loopback_network
from tests.support.proxy import Proxy
from tests.support.signed_delegation import Server
from tests.support.stack import Stack


@pytest.fixture(scope="package")
def plane(tmp_path_factory):
    """One etcd and API server for all the tests, since they are slow to start."""
    plane = ControlPlane(tmp_path_factory.mktemp("plane"))
    plane.start()
    yield plane
    plane.stop()


@pytest.fixture
def cluster(plane):
    """The admin's client. The DNS objects that a test leaves are deleted after it."""
    cluster = Cluster(plane)
    yield cluster
    cluster.clear()


@pytest.fixture(scope="module")
def admin(plane):
    """A client like `cluster`, whose objects last for all the tests of a file."""
    admin = Cluster(plane)
    yield admin
    admin.clear()


@pytest.fixture
def proxy(plane):
    proxy = Proxy(plane)
    yield proxy
    proxy.close()


@pytest.fixture
def broker(tmp_path):
    broker = Broker(tmp_path)
    broker.start()
    yield broker
    broker.stop()


@pytest.fixture
async def link(broker):
    """A connection to a broker whose two streams exist and are empty."""
    client = await nats.connect(broker.url)
    link = Link(client)
    await each([OBJECTS, ZONES], link.ensure_stream)
    yield link
    await client.close()


@pytest.fixture
def stack(cluster, tmp_path):
    """A broker, and no service yet."""
    stack = Stack(tmp_path, cluster.plane.kubeconfig)
    yield stack
    stack.close()
    print(stack.logs())  # pytest shows this if the test fails.
    assert "Traceback" not in stack.logs()


@pytest.fixture
def signing_server(tmp_path):
    """`kubedns serve --key-dir`, not started yet, in a network namespace that has only loopback."""
    with loopback_network(tmp_path) as network:
        server = Server(network)
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def running(plane, tmp_path_factory):
    """Services that are started once for all the tests of a file."""
    stack = Stack(tmp_path_factory.mktemp("stack"), plane.kubeconfig)
    try:
        yield stack.start()
    finally:
        stack.close()
        Cluster(plane).clear()  # The services may have written a zone's history after the last test.
