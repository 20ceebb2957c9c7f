"""A NATS cluster of three hosts."""

import asyncio
import json
import shutil

import nats

from kubedns.local import programs, web
from kubedns.local.process import Process
from tests.faults.network import Disk
from tests.support.waiting import until

STREAMS = ("OBJECTS", "ZONES")


class Node(Process):
    """One nats-server, with a host and a disk of its own."""

    def __init__(self, name, host, peers, directory):
        self.host, self.disk = host, Disk(directory / name, 128)
        routes = json.dumps([f"nats://{peer.inner}:6222" for peer in peers])
        config = directory / f"{name}.conf"
        config.write_text(
            f'server_name: {name}, listen: "{host.inner}:4222", http: "{host.outer(8222)}"\n'
            f'jetstream {{ store_dir: "{self.disk.path}" }}\n'
            f'cluster {{ name: faults, listen: "{host.inner}:6222", routes: {routes} }}\n'
        )
        argv = [*host.enter, programs.find("nats-server"), "-c", config]
        super().__init__(name, argv, directory / f"{name}.log")

    def is_healthy(self):
        return web.request(self.host.outer(8222), "/healthz").ok

    def streams(self):
        reply = web.request(self.host.outer(8222), "/jsz?streams=true")
        accounts = json.loads(reply.text).get("account_details", ()) if reply.ok else ()
        return {each["name"]: each for account in accounts for each in account.get("stream_detail", ())}

    def wipe(self):
        self.kill()
        shutil.rmtree(self.disk.path / "jetstream")


class Brokers:
    """The three nodes. `repairs` notes what had to be done to them beyond a restart."""

    def __init__(self, network, directory):
        hosts = [network.host() for _ in range(3)]
        self.nodes = [Node(f"nats-{at}", host, hosts, directory) for at, host in enumerate(hosts)]
        self.repairs = []
        self.urls = [f"nats://{host.inner}:4222" for host in hosts]

    def start(self):
        """Return once a majority is healthy: the product must not wait for the third."""
        for node in self.nodes:
            node.start()
        until(lambda: sum(node.is_healthy() for node in self.nodes) > 1, 120)

    def mend(self):
        """Make all nodes healthy. One of nats-server 2.9 can stall as it catches up, and is then wiped."""
        self.start()
        for node in self.nodes:
            try:
                until(node.is_healthy, 20)
            except AssertionError:
                self.repairs.append(f"{node.name} did not catch up, and was wiped")
                node.wipe()
                node.start()
                node.wait_until(node.is_healthy)
        if not self._agree():
            self.repairs.append("the nodes held different streams, and were all wiped")
            for node in self.nodes:
                node.wipe()
            self.start()

    def _agree(self):
        """After all disks were full, 2.9 can be healthy by its own word while it is split for good."""

        def sequences(stream):
            return [node.streams().get(stream, {}).get("state", {}).get("last_seq", 0) for node in self.nodes]

        newest = {stream: max(sequences(stream)) for stream in STREAMS}
        try:
            return until(lambda: all(min(sequences(stream)) >= newest[stream] for stream in STREAMS), 20)
        except AssertionError:
            return False

    def close(self):
        for node in self.nodes:
            node.kill()
            node.disk.remove()

    def leader(self, stream):
        def leads(node):
            return node.streams().get(stream, {}).get("cluster", {}).get("leader") == node.name

        return until(lambda: next(filter(leads, self.nodes), None))

    def state(self, stream):
        return self.leader(stream).streams()[stream]["state"]

    def run(self, action, without=None):
        """Call `action` with a new connection, and return its result."""

        async def connected():
            urls = [url for url, node in zip(self.urls, self.nodes, strict=True) if node is not without]
            client = await nats.connect(urls, no_echo=True)
            try:
                return await action(client)
            finally:
                await client.close()

        return asyncio.run(connected())

    def subjects(self, stream):
        info = self.run(lambda client: client.jetstream().stream_info(stream, subjects_filter=">"))
        return sorted(info.state.subjects or ())
