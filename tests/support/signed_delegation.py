"""A root zone that Knot signs, a caching validator below it, and `kubedns serve --key-dir` for ex.test.

All of it runs in a network namespace that has only loopback.
"""

import dns.exception
import dns.flags
import dns.message
import dns.query
import dns.update
import yaml
from click.testing import CliRunner

from kubedns.main import main
from kubedns.run.signing.statuses import read_statuses
from tests.support import dns_client
from tests.support.objects import entry, zone
from tests.support.peers import knot_server, unbound_server
from tests.support.waiting import until
from tests.support.world import zone_key

RESOLVER, ROOT, OURS, FORMER = "127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.4"
TTL = 2
MARGIN = 2  # Times are whole seconds, in our waits and in unbound's cache, and each may lose one.

ROOT_ZONE = f"""$TTL {TTL}
. SOA root-server. ops. 1 7200 1800 86400 {TTL}
. 3600 NS root-server.
root-server. 3600 A {ROOT}
ex.test. NS ns1.ex.test.
ns1.ex.test. A {OURS}
"""


def values(host, name, rtype):
    return dns_client.ask(53, name, rtype, host=host).values


def step_in(status):
    """Return the step of a zone's only domain, if it has one."""
    domains = status.get("dnssec", {}).get("domains")
    return domains[0]["step"] if domains else None


def knot(network, address, zone_config):
    """Start a Knot on port 53 whose zones may take updates from loopback, with `acl: test`."""
    directory = network.directory / address
    directory.mkdir()
    server_config, run_folder = knot_server(directory, address, 53)
    config = directory / "knot.conf"
    config.write_text(f"""{server_config}
acl:
  - id: test
    address: 127.0.0.0/8
    action: update
template:
  - id: default
    storage: {directory}
{zone_config}
""")
    server = network.start("knotd", "-c", config)
    server.run_folder = run_folder
    return server


class Parent:
    """The root zone, which the test changes as a registrar would."""

    def __init__(self, network):
        file = network.directory / "root.zone"
        file.write_text(ROOT_ZONE)
        config = f"zone:\n  - domain: .\n    file: {file}\n    dnssec-signing: on\n    acl: test"
        knot(network, ROOT, config).wait_until(lambda: values(ROOT, ".", "DNSKEY"))

    def set(self, name, rtype, data):
        update = dns.update.UpdateMessage(".")
        update.delete(name, rtype)
        for each in data:
            update.add(name, TTL, rtype, each)
        assert dns.query.tcp(update, ROOT, 30).rcode() == 0

    def set_ds(self, *data):
        self.set("ex.test.", "DS", data)

    def trust_anchor(self):
        return next(key for key in values(ROOT, ".", "DNSKEY") if key.startswith("257"))


def start_unbound(network, anchor, option):
    """Start a validator that knows only the root at ROOT. `anchor` is that root's DS or DNSKEY."""
    directory = network.directory
    (directory / "root.hints").write_text(f". NS root-server.\nroot-server. A {ROOT}\n")
    (directory / "unbound.conf").write_text(f"""{unbound_server(directory, RESOLVER)}
  val-log-level: 2
  root-hints: "{directory}/root.hints"
  trust-anchor: ". {anchor}"
  {option}
""")
    unbound = network.start("unbound", "-d", "-c", directory / "unbound.conf")
    unbound.wait_until(lambda: dns_client.ask(53, "localhost", flags=dns.flags.RD).answer)
    return unbound


class Validator:
    """An unbound that keeps its cache throughout."""

    def __init__(self, network, parent):
        self._process = start_unbound(
            network, f"DNSKEY {parent.trust_anchor()}", "harden-algo-downgrade: yes"
        )

    def is_secure(self, name, rcode, rtype="A"):
        query = dns.message.make_query(name, rtype, want_dnssec=True)
        reply = dns.query.tcp(query, RESOLVER, 30)
        assert dns_client.Reply.of(reply).rcode == rcode, self._process.log_file.read_text()
        return bool(reply.flags & dns.flags.AD)


def example_zone(address=OURS, **spec):
    return [
        zone(TTL=TTL, nameServers=["ns1.ex.test."], **spec),
        entry("ns1", A=[address]),
        entry("www", ["www", "*.wild"], A=["192.0.2.1"]),
    ]


class Server:
    """`kubedns serve`, and the commands that go with it."""

    def __init__(self, network):
        self.network = network
        self.key_dir = network.directory / "keys"
        self.folder = network.directory / "zones"
        self.folder.mkdir()
        self.process = None

    def write(self, *objects, address=OURS, **spec):
        every = [*example_zone(address, **spec), *objects]
        draft = self.folder.with_name("draft")  # The server must never read half a file.
        draft.write_text(yaml.safe_dump_all(every))
        draft.replace(self.folder / "main.yaml")

    def start(self, *, with_keys=True):
        flags = [f"--dns={OURS}:53", "--no-rest", f"--resolvers={ROOT}"]
        if with_keys:
            flags += [f"--key-dir={self.key_dir}", f"--dnssec-margin={MARGIN}"]
            flags.append(f"--outbound-allow=default={ROOT}/32")
        self.process = self.network.start("kubedns", "serve", self.folder, *flags)
        self.process.wait_until(lambda: self.ask("ex.test", "SOA") != dns_client.SILENCE)

    def ask(self, name, rtype="A"):
        return dns_client.ask(53, name, rtype, host=OURS)

    def run(self, *arguments):
        return CliRunner().invoke(
            main, [*map(str, arguments), f"--key-dir={self.key_dir}"], catch_exceptions=False
        )

    def delegation(self):
        return self.run("delegation", self.folder, f"--resolvers={ROOT}")

    def step(self):
        return step_in(read_statuses(self.key_dir).get(zone_key(), {}))

    def is_at(self, reason):
        return f"({reason})" in self.run("dnssec", "status").output

    def reaches(self, reason):
        until(lambda: self.is_at(reason))

    @property
    def log(self):
        return self.process.log_file.read_text()
