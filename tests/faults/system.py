"""The whole product under test, with its writer and its checker."""

import itertools
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import dns.message
import dns.query

from kubedns.local.control_plane import ControlPlane
from kubedns_common.bus.reports import EXPIRY, INTERVAL
from kubedns_common.kube.resources import Ref
from tests.faults.askers import DnsAsker, RestAsker
from tests.faults.brokers import Brokers
from tests.faults.model import LATE, MOVED, Model, Server
from tests.faults.network import GATEWAY, Disk, Network
from tests.faults.observer import Observer
from tests.faults.pods import Pod
from tests.faults.validator import Validator
from tests.faults.writer import FAR, MAIN, SIGNED, SOURCE_CLASS, Writer, domain
from tests.support.cluster import Cluster
from tests.support.proxy import Proxy
from tests.support.waiting import until

BOUND = 15
GIVE_UP = 90  # so that a miss of the bound is measured

_PLACED = "--placement=dedicated"
_SIGNING = "--dnssec-margin=5", f"--resolvers={GATEWAY}:53"  # No resolver runs, so the parent stays unknown.


class System(ExitStack):
    """`pods` has the services by role. `servers` has two of a pool, one for a single zone, and REST."""

    def __init__(self, directory, seed):
        super().__init__()
        self.directory, self.seed = directory, seed
        self.pods, self.disks = {}, {}
        self.servers = {
            "pool-a": Server("pool-a"),
            "pool-b": Server("pool-b"),
            "single": Server("single", lambda zone: zone == MAIN),
            "restapi": Server("restapi", lambda zone: zone not in (FAR, MOVED), reports=False),
        }
        self.model = Model(list(self.servers.values()))

    def start(self):
        self._network = Network()
        self.plane, self.brokers = ControlPlane(self.directory), Brokers(self._network, self.directory)
        self.callback(self.plane.etcd.kill)
        self.callback(self.plane.apiserver.kill)
        self.callback(self.brokers.close)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda each: each.start(), (self.plane, self.brokers)))
        self.proxy = self._closing(Proxy(self.plane, GATEWAY))
        self._kubeconfig = Cluster(self.plane).kubeconfig(self.directory / "proxied", server=self.proxy.url)
        self._start_pods()
        self.writer = self._closing(Writer(self.plane, self.model, self.seed))
        self.observer = self._closing(Observer(self.plane, self.model))
        self.writer.populate()
        for pod in self.all():
            pod.wait()
        validator = Validator(until(self._dnskeys, GIVE_UP))
        self._askers = [self._closing(self._asker(server, validator)) for server in self.servers.values()]
        for server in self.model.servers:
            server.empty, server.unheard_from = True, 0
        for asker in self._askers:
            asker.start()
        self.settle()
        self.observer.bad = {Ref.of(obj): reason for obj, reason in self.writer.spoil()}
        self.settle()
        self.model.end_excuses()
        self.writer.go()

    def _dnskeys(self):
        address = self.pod("pool-a").dns
        query = dns.message.make_query(domain(SIGNED), "DNSKEY")
        return next(iter(dns.query.tcp(query, address.host, GIVE_UP, address.port).answer), None)

    def _asker(self, server, validator):
        if server.reports:
            return DnsAsker(self.model, server, self.pod(server.name), validator)
        return RestAsker(self.model, server, self.pod(server.name))

    def _closing(self, part):
        self.callback(part.close)
        return part

    def _start_pods(self):
        for role in ("watcher", "snapshot") * 2 + ("deployer", "cname-provider", "replicator"):
            self.add(role)
        self._add("restapi", "restapi", _PLACED, "--rest=:8085")
        for name, flags in (("pool-a", []), ("pool-b", []), ("single", [f"--zone=default/{MAIN}"])):
            self.disks[name] = disk = Disk(self.directory / name, 16)
            self.callback(disk.remove)
            self._add(name, "nameserver", "serve", f"--data-dir={disk.path}", *flags)

    def add(self, role):
        """Start one more process of a role that has a leader."""
        arguments = {
            "watcher": ["watcher"],
            "snapshot": ["nameserver", "snapshot", _PLACED, "--settle-seconds=0.5", *_SIGNING],
            "deployer": ["deployer", _PLACED, f"--server-nats-url={self.brokers.urls[0]}"],
            "cname-provider": ["cname-provider", "--exposed-ips=192.0.2.53", f"--resolvers={GATEWAY}:53"],
            "entry-generator": ["entry-generator"],
            "health-checker": [
                "health-checker",
                "--checks",
                "--outbound-allow=default=10.77.0.0/16",
                f"--resolvers={GATEWAY}:53",
            ],
            "replicator": ["replicator", f"--class={SOURCE_CLASS}"],
        }[role]
        return self._add(role, *arguments, f"--kubeconfig={self._kubeconfig}")

    def _add(self, role, *arguments):
        pods, host = self.pods.setdefault(role, []), self._network.host()
        arguments = [*arguments, f"--nats-url={','.join(self.brokers.urls)}"]
        if role in self.disks:
            arguments.append(f"--dns={host.outer(53)}")
        pod = Pod(f"{role}.{host.number}", arguments, host, self.directory)
        pods.append(pod)
        self.callback(pod.kill)
        pod.start()
        return pod

    def all(self):
        return list(itertools.chain(*self.pods.values()))

    def pod(self, role):
        """Return the process of a role, or its leader if it has several."""
        pods = self.pods[role]
        return until(lambda: next((pod for pod in pods if len(pods) == 1 or pod.leads(role)), None))

    def await_successor(self, role, former):
        """Return the leader of a role, once that is another process than `former`."""
        return until(
            lambda: next((pod for pod in self.pods[role] if pod is not former and pod.leads(role)), None)
        )

    def excuse(self, *names, down=False, empty=False):
        """Tell the model that these servers lose touch, so that Ready may soon go on without them."""
        for server in filter(None, map(self.servers.get, names)):
            server.down |= down
            server.empty |= empty or (down and not server.reports)
            server.unheard_from = min(server.unheard_from, time.monotonic() + EXPIRY - 2 * INTERVAL)

    def endure(self, seconds=0, edits=0):
        """Let a fault last."""
        wanted = self.writer.edits + edits
        time.sleep(seconds)
        until(lambda: self.writer.edits >= wanted, GIVE_UP)

    def differences(self):
        found = [
            *self.observer.differences(),
            *(text for each in self._askers for text in each.differences()),
        ]
        for zone, serial in self.observer.serials().items():
            for server in self.model.servers:
                if server.reports and server.covers(zone) and server.serials.get(zone) != serial:
                    found.append(f"{server.name} has {zone} at {server.serials.get(zone)}, not {serial}")
        return found

    def settle(self, since=None, give_up=GIVE_UP):
        """Wait until all is as written. With `since`, it is a violation to take too long after that time."""
        deadline = time.monotonic() + give_up
        with self.writer.held():
            while found := self.differences():
                if since and time.monotonic() > since + BOUND:
                    self.model.broke(LATE, f"at a load of {os.getloadavg()[0]:.1f}: {found[:5]}")
                    since = None
                assert time.monotonic() < deadline, (found[:10], self.model.take_violations()[:10])
                time.sleep(0.1)

    def converge(self):
        """Return the seconds from now until old edits are served, and until new ones are too."""
        healed = time.monotonic()
        for asker in self._askers:
            asker.forget()
        with self.writer.held():  # at first without new edits, which could cover up a lost one
            self.settle(healed)
            caught_up = time.monotonic() - healed
            # A move waits for one zone to go and another to settle, which is no part of recovering.
            self.writer.round(with_move=False)
            self.settle(healed)
        self.model.end_excuses()
        return caught_up, time.monotonic() - healed
