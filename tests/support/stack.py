"""The services as separate processes, on a real broker."""

import asyncio
import json
import os
import shutil
import signal
import sys
from contextlib import contextmanager

import nats
from prometheus_client.parser import text_string_to_metric_families

from kubedns.local import web
from kubedns.local.admission import LocalWebhook
from kubedns.local.broker import Broker
from kubedns.local.ports import free_port
from kubedns.local.process import Process
from kubedns_common.bus.link import Link
from kubedns_common.bus.tail import Tail
from kubedns_common.service.address import Address
from tests.support import dns_client, warm
from tests.support.waiting import until


def loopback():
    return Address("127.0.0.1", free_port())


@contextmanager
def paused(process):
    os.kill(process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(process.pid, signal.SIGCONT)


class Service(Process):
    """One service's process on free ports of loopback, which starts at once."""

    def __init__(
        self, name, arguments, directory, *, dns=False, rest=False, launcher=("-m", "kubedns"), env=None
    ):
        self.probes = loopback()
        self.dns = loopback() if dns else None
        self.rest = loopback() if rest else None
        arguments = [*map(str, arguments), f"--probes={self.probes}"]
        if dns:
            arguments.append(f"--dns={self.dns}")
        if rest:
            arguments.append(f"--rest={self.rest}")
        argv = [sys.executable, *launcher, *arguments]
        super().__init__(name, argv, directory / f"{name}.log", os.environ | env if env else None)
        self.start()

    def _spawn(self):
        if "PYTEST_CURRENT_TEST" in os.environ and warm.suits(self.argv):  # benchmarks measure real starts
            return warm.Forked(self.argv, self.log_file, self._env)
        return super()._spawn()

    def is_ready(self):
        return web.request(self.probes, "/readyz").ok

    def wait(self):
        self.wait_until(self.is_ready)
        return self

    def ask(self, name, rtype="A", **options):
        return dns_client.ask(self.dns.port, name, rtype, **options)

    def answers(self, name, values, timeout=30):
        until(lambda: self.ask(name).values == values, timeout)

    def serial(self, apex="ex.test"):
        return dns_client.serial(self.dns.port, apex)

    def get(self, path, method="GET"):
        reply = web.request(self.rest, path, method)
        return reply.status, json.loads(reply.text) if reply.status else None

    def rest_records(self, name):
        """Return the records that REST has for a name in default/main, or the HTTP status of a failure."""
        status, body = self.get(f"/api/v1/zones/default/default/main/{name}")
        return body["infos"][0]["records"] if status == 200 else status

    def metric(self, name, **labels):
        families = text_string_to_metric_families(web.request(self.probes, "/metrics").text)
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


class Stack:
    """A broker, and the services that a test adds to it. `close` stops them all."""

    def __init__(self, directory, kubeconfig, broker=None):
        self.directory = directory
        self.kubeconfig = kubeconfig
        self.broker = broker or Broker(directory)
        self.broker.start()
        self.services = []

    def add(self, *arguments, broker=None, **options):
        """Start `kubedns` with these arguments, on the stack's broker unless another is given."""
        command_length = 2 if arguments[0] == "nameserver" else 1
        command, flags = arguments[:command_length], arguments[command_length:]
        role = command[-1]
        # The login comes first, so that a test's own flags override it.
        login = [] if isinstance(self.broker, Broker) else self.broker.flags(role)
        arguments = [*command, *login, *flags, f"--nats-url={(broker or self.broker).url}"]
        service = Service(f"{len(self.services)}-{role}", arguments, self.directory, **options)
        self.services.append(service)
        return service

    def add_watcher(self, *flags, kubeconfig=None):
        return self.add("watcher", f"--kubeconfig={kubeconfig or self.kubeconfig}", "--identity=test", *flags)

    def add_snapshot(self, *flags):
        own = f"--kubeconfig={self.kubeconfig}", "--identity=test", "--settle-seconds=0"
        return self.add("nameserver", "snapshot", *own, *flags)

    def add_checker(self, *flags):
        """Start a health-checker. Unless the flags name a resolver, it has one that never answers."""
        own = f"--kubeconfig={self.kubeconfig}", "--identity=test", f"--resolvers={loopback()}"
        return self.add("health-checker", *own, *flags)

    def add_server(self, *flags):
        return self.add("nameserver", "serve", *flags, dns=True)

    def add_restapi(self, *flags):
        return self.add("restapi", *flags, rest=True)

    def add_webhook(self, *flags):
        """Start a restapi with the admission webhook. Its `webhook` can register it."""
        webhook = LocalWebhook(loopback(), self.directory / "admission.pem")
        webhook.make_certificate()
        service = self.add_restapi(*webhook.options(), *flags)
        service.webhook = webhook
        return service

    def start(self, watcher_kubeconfig=None):
        self.watcher = self.add_watcher(kubeconfig=watcher_kubeconfig)
        self.snapshot = self.add_snapshot()
        self.server = self.add_server(f"--data-dir={self.directory / 'zones'}")
        self.restapi = self.add_restapi()
        for service in self.services:
            service.wait()
        return self

    def close(self):
        for service in self.services:
            service.stop(5)
        self.broker.stop()

    def logs(self):
        return "".join(f"--- {service.name}\n{service.log_file.read_text()}" for service in self.services)

    def wipe_broker(self):
        """Kill the broker and remove its data. It stays stopped."""
        self.broker.process.kill()
        shutil.rmtree(self.broker.store)

    def restart_with_empty_broker(self, *services):
        """Stop the services, wipe the broker, and start them all again. They may not be ready yet."""
        for service in services:
            service.stop()
        self.wipe_broker()
        self.broker.start()
        for service in services:
            service.start()

    def on_bus(self, action):
        async def run():
            client = await nats.connect(self.broker.url)
            try:
                return await action(Link(client))
            finally:
                await client.close()

        return asyncio.run(run())

    def stored(self, stream, subject=">"):
        """Return the stream's messages by subject."""

        async def read(link):
            tail = Tail(link, stream)
            await tail.open(f"kubedns.v1.{stream.lower()}.{subject}")
            return {message.subject: message for message in await tail.advance()}

        return self.on_bus(read)

    def last_sequences(self):
        async def read(link):
            return [(await link.jetstream.stream_info(name)).state.last_seq for name in ("OBJECTS", "ZONES")]

        return self.on_bus(read)
