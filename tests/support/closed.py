"""nats-server on the files of `kubedns nats-auth`, alone or as a cluster."""

import json
import time

from click.testing import CliRunner

from kubedns.commands.nats_auth import main as nats_auth
from kubedns.local import programs, web
from kubedns.local.process import Process
from kubedns_common.bus.signer import Signer
from kubedns_common.service.options import NatsOptions
from tests.support.stack import loopback


class ClosedBroker:
    """A NATS that admits only clients with credentials. A `Stack` takes it in place of a `Broker`."""

    def __init__(self, directory, nodes=1, pki=None):
        self.files = directory / "auth"
        assert CliRunner().invoke(nats_auth, [f"--dir={self.files}"]).exit_code == 0
        self.signer = self.files / "pod-signer" / "signer.json"
        self.ca = pki.ca_file if pki else None
        self.clients = [loopback() for _ in range(nodes)]
        self.monitors = [loopback() for _ in range(nodes)]
        self._routes = [loopback() for _ in range(nodes)]
        self.url = ",".join(f"nats://{address}" for address in self.clients)
        self.nodes = [self._node(directory, index, pki) for index in range(nodes)]

    def _node(self, directory, index, pki):
        name = f"n{index}"
        lines = [
            f'server_name: {name}, listen: "{self.clients[index]}", http: "{self.monitors[index]}"',
            f'jetstream {{ store_dir: "{directory}/{name}" }}',
            "include auth/server/auth.conf",
        ]
        if pki:
            lines.append(f'tls {{ cert_file: "{pki.certificate_file}", key_file: "{pki.key_file}" }}')
        if len(self._routes) > 1:
            password = (self.files / "server" / "route.password").read_text()
            urls = json.dumps([f"nats://route:{password}@{route}" for route in self._routes])
            login = f"authorization {{ user: route, password: {password} }}"
            lines.append(f'cluster {{ name: c, listen: "{self._routes[index]}", routes: {urls}, {login} }}')
        config = directory / f"{name}.conf"
        config.write_text("\n".join(lines) + "\n")
        return Process(name, [programs.find("nats-server"), "-c", config], directory / f"{name}.log")

    def start(self):
        for node in self.nodes:
            node.start()
        for node, monitor in zip(self.nodes, self.monitors, strict=True):
            node.wait_until(lambda monitor=monitor: web.request(monitor, "/healthz").ok)
        return self

    def stop(self):
        for node in self.nodes:
            node.kill()

    def creds(self, holder):
        return self.files / holder / "nats.creds"

    def pod_creds(self, zone, lifetime=3600, cluster="default"):
        text = Signer.parse(self.signer.read_text()).credentials(cluster, zone, int(time.time()), lifetime)
        path = self.files / f"{zone.namespace}-{zone.name}.creds"
        path.write_text(text)
        return path

    def flags(self, holder):
        flags = [f"--nats-creds={self.creds(holder)}"]
        if self.ca:
            flags.append(f"--nats-ca={self.ca}")
        return flags

    def access(self, creds):
        return NatsOptions(self.url, creds, self.ca)
