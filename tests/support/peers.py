"""BIND, Knot and Unbound on loopback, set up so that they ask no outside server."""

import tempfile

import dns.exception
import dns.message
import dns.query
import dns.tsig

from kubedns.local.process import Process
from tests.support import dns_client, needs
from tests.support.waiting import until

_BIND = """
    directory "{directory}"; pid-file none; session-keyfile none;
    listen-on port {port} {{ 127.0.0.1; }}; listen-on-v6 {{ none; }};
    recursion no; dnssec-validation no; notify no; allow-transfer {{ 127.0.0.1; }};
"""


def transferred(port, apex="ex.test", key=None, secret=None):
    """Return the lines of an AXFR, or None if there is none to be had."""
    keyring = dns.tsig.Key(key, secret) if key else None
    try:
        replies = list(
            dns.query.xfr("127.0.0.1", apex, port=port, keyring=keyring, relativize=False, lifetime=30)
        )
    except (dns.exception.DNSException, ConnectionError, EOFError):
        return None
    return sorted({line for reply in replies for line in dns_client.Reply.of(reply).answer})


def key_secret(name, secret, namespace="default"):
    metadata = {"name": name, "namespace": namespace}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"secret": secret}}


class Peer(Process):
    """Another DNS server's process, which starts at once with this configuration."""

    def __init__(self, name, flags, config, directory, port):
        self.port = port
        directory.mkdir(exist_ok=True)
        file = directory / f"{name}.conf"
        file.write_text(config)
        super().__init__(name, [needs.program(name), *flags, "-c", file], directory / f"{name}.log")
        self.start()

    def ask(self, name, rtype="A", **options):
        return dns_client.ask(self.port, name, rtype, **options)

    def resolve(self, name, rtype="A"):
        query = dns.message.make_query(name, rtype)
        return dns_client.Reply.of(dns.query.tcp(query, "127.0.0.1", 30, self.port))

    def answers(self, name, values, rtype="A"):
        until(lambda: self.ask(name, rtype).values == values)

    def serial(self, apex="ex.test"):
        return dns_client.serial(self.port, apex)

    @property
    def log(self):
        return self.log_file.read_text()


def bind(directory, port, primary, zones, key, secret):
    """Start a BIND secondary that takes only signed NOTIFY messages."""
    config = f"""
        options {{ {_BIND.format(directory=directory, port=port)} }};
        controls {{ }};
        key {key} {{ algorithm hmac-sha256; secret "{secret}"; }};
    """ + "".join(
        f"""zone {zone} {{
            type secondary; file "{zone}.db"; allow-notify {{ key {key}; }};
            primaries {{ 127.0.0.1 port {primary} key {key}; }};
        }};"""
        for zone in zones
    )
    return Peer("named", ["-g", "-n1", "-4"], config, directory, port)


def knot_server(directory, address, port):
    """Return the start of a Knot's configuration, and the folder of its socket, which the caller must keep.

    That folder is not in `directory`, since a socket's path must be short.
    """
    run_folder = tempfile.TemporaryDirectory()
    config = f"""
server:
  listen: {address}@{port}
  rundir: {run_folder.name}
  udp-workers: 1
  tcp-workers: 1
  background-workers: 1
database:
  storage: {directory}
"""
    return config, run_folder


def _knot(directory, address, port, more_config):
    config, run_folder = knot_server(directory, address, port)
    config += "log:\n  - target: stderr\n    any: info\n"
    peer = Peer("knotd", [], config + more_config, directory, port)
    peer.run_folder = run_folder
    return peer


def knot_primary(directory, address, zones):
    """Start a Knot on port 53, where a delegation leads. `zones` has the text of each by its domain."""
    directory.mkdir()
    config = "zone:\n"
    for domain, text in zones.items():
        file = directory / f"{domain}.zone"
        file.write_text(text)
        config += f"  - domain: {domain}\n    file: {file}\n"
    return _knot(directory, address, 53, config)


def knot(directory, port, primary, zones, key, secret):
    """Start a Knot secondary that takes only signed NOTIFY messages."""
    config = f"""
key:
  - id: {key}
    algorithm: hmac-sha256
    secret: {secret}
remote:
  - id: kubedns
    address: 127.0.0.1@{primary}
    key: {key}
acl:
  - id: notify
    key: {key}
    action: notify
  - id: test
    address: 127.0.0.1
    action: transfer
template:
  - id: default
    storage: {directory}
    master: kubedns
    acl: [notify, test]
zone:
""" + "".join(f"  - domain: {zone}\n" for zone in zones)
    return _knot(directory, "127.0.0.1", port, config)


def knot_without_key(directory, port, primary, domain):
    """Start a Knot secondary that trusts loopback."""
    config = f"""
remote:
  - id: kubedns
    address: 127.0.0.1@{primary}
acl:
  - id: notify
    address: 127.0.0.1
    action: notify
zone:
  - domain: {domain}
    storage: {directory}
    master: kubedns
    acl: notify
"""
    return _knot(directory, "127.0.0.1", port, config)


def parent(directory, port, address):
    """Start a BIND whose root zone delegates ex.test to port 53 of that address."""
    directory.mkdir()
    (directory / "root.zone").write_text(
        "$TTL 300\n. SOA root. ops. 1 7200 1800 86400 300\n. NS root.\nroot. A 127.0.0.1\n"
        f"ex.test. NS ns1.ex.test.\nns1.ex.test. A {address}\n"
    )
    config = f"""
        options {{ {_BIND.format(directory=directory, port=port)} }};
        controls {{ }};
        zone . {{ type primary; file "root.zone"; }};
    """
    return Peer("named", ["-g", "-n1", "-4"], config, directory, port)


def unbound_server(directory, interface):
    """Return the start of an unbound's `server` clause, with which it runs in that folder on loopback."""
    return f"""
server:
  interface: {interface}
  do-ip6: no
  do-not-query-localhost: no
  username: ""
  chroot: ""
  directory: "{directory}"
  pidfile: ""
  use-syslog: no
  local-zone: "test." nodefault"""


def unbound(directory, port, root, domains=()):
    """Start an unbound that never falls back to asking for the whole name.

    It asks the server at the port `root` for the root zone, and directly for the `domains`.
    """
    config = unbound_server(directory, f"127.0.0.1@{port}")
    config += f"""
  outgoing-interface: 127.0.0.1
  verbosity: 4
  module-config: "iterator"
  qname-minimisation: yes
  qname-minimisation-strict: yes
  use-caps-for-id: yes
stub-zone:
  name: "."
  stub-addr: 127.0.0.1@{root}
"""
    for domain in domains:
        config += f'stub-zone:\n  name: "{domain}"\n  stub-addr: 127.0.0.1@{root}\n'
    return Peer("unbound", ["-d"], config, directory, port)
