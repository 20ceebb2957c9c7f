"""NATS and the services that sign and serve ex.test, in a network namespace that has only loopback."""

import shutil

from click.testing import CliRunner

from kubedns.local.broker import Broker
from kubedns.main import main
from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE
from kubedns_common.kube.resources import Ref, collection_path
from tests.support.cluster import Cluster
from tests.support.objects import zone
from tests.support.signed_delegation import MARGIN, OURS, ROOT, example_zone, step_in
from tests.support.waiting import until


class SignedCluster(Cluster):
    """Signs ex.test in a cluster, and is used like the `Server` of signed_delegation.py.

    The API server must be in the same network.
    """

    def __init__(self, plane, network):
        super().__init__(plane)
        self.network = network
        self._broker = Broker(network.directory)
        network.take_in(self._broker.process)

    def start(self, *server_flags):
        self._broker.start()
        bus = f"--nats-url={self._broker.url}"
        # With a fixed identity, a restarted service takes its Lease back at once.
        leader = bus, f"--kubeconfig={self.plane.kubeconfig}", "--identity=test", f"--resolvers={ROOT}"
        signing = f"--dnssec-margin={MARGIN}", f"--outbound-allow=default={ROOT}/32"
        self.watcher = self.network.start("kubedns", "watcher", *leader)
        self.snapshot = self.network.start("kubedns", "nameserver", "snapshot", *leader, *signing)
        self.server = self.network.start(
            "kubedns", "nameserver", "serve", bus, f"--dns={OURS}:53", *server_flags
        )

    def close(self):
        for service in (self.watcher, self.snapshot):
            service.kill()
        self.clear()
        self.delete_keys()

    def write(self, *objects, **spec):
        for obj in (*objects, *example_zone(**spec)):
            path = f"{Ref.of(obj).path}?fieldManager=test&force=true"
            self.call("PATCH", path, obj, "application/apply-patch+yaml")

    def crash(self, *services, wipe_nats=False):
        """Kill the services, and start them again. The name server runs on."""
        for service in services:
            service.kill()
        if wipe_nats:
            self._broker.process.kill()
            shutil.rmtree(self._broker.store)
            self._broker.start()
        for service in services:
            service.start()

    def delete_keys(self):
        self.call("DELETE", collection_path("Secret", DEFAULT_STATE_NAMESPACE))

    def run(self, *arguments):
        arguments = [*map(str, arguments), f"--kubeconfig={self.plane.kubeconfig}"]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def delegation(self):
        return self.run("delegation", "ex.test", f"--resolvers={ROOT}")

    def step(self):
        return step_in(self.get(zone()).get("status", {}))

    def await_step(self, step):
        until(lambda: self.step() == step, timeout=60)

    @property
    def log(self):
        """The log of all three services, which write to one file."""
        return self.snapshot.log_file.read_text()
