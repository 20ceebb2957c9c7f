"""BIND and Knot as secondaries, and Unbound as a resolver."""

import random
import re
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
import yaml

from kubedns.local.ports import free_port
from kubedns_common.answer.serials import is_newer, next_serial
from kubedns_common.kube.resources import Ref
from tests.support import needs, peers
from tests.support.checker import always_answers
from tests.support.objects import condition, entry, records, zone
from tests.support.peers import key_secret, transferred
from tests.support.stack import Service
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
OLD, NEW = "b2xkLW9sZC1vbGQtb2xkLW9sZA==", "bmV3LW5ldy1uZXctbmV3LW5ldw=="
IMPORTED = 2026122501
APEXES = ["ex.test", "alias.test"]


@pytest.fixture
def started():
    """A function that takes a running process, to kill it and show the end of its log after the test."""
    with ExitStack() as stack:

        def add(process):
            stack.callback(lambda: print(process.log_file.read_text()[-6000:]))
            stack.callback(process.kill)
            return process

        yield add


class Transfers:
    """Two servers of a pool, their secondaries, and the serials at which all had the same zone."""

    def __init__(self, stack, folder, started):
        self.folder, self.started = folder, started
        self.keys_file = folder / "tsig/keys.json"
        self.ports = {peers.bind: free_port(), peers.knot: free_port()}
        self.secondaries, self.serials = [], []
        stack.add_watcher()
        stack.add_snapshot()
        self.server, self.replica = (stack.add_server(f"--tsig-keys={self.keys_file}") for _ in range(2))
        stack.add(
            "deployer",
            f"--kubeconfig={stack.kubeconfig}",
            "--identity=test",
            "--placement=shared",
            f"--pool-keys-file={self.keys_file}",
        )

    def zone(self, keys=("xfr",)):
        notify = [f"127.0.0.1:{port}" for port in self.ports.values()]
        rule = {"allow": ["127.0.0.1"], "keys": list(keys), "notify": notify}
        return zone(domains=APEXES, serial=IMPORTED, transfer=rule)

    def add_secondary(self, make, key, secret):
        peer = make(self.folder / make.__name__, self.ports[make], self.server.dns.port, APEXES, key, secret)
        self.secondaries.append(self.started(peer))

    def remove_secondary(self, peer):
        self.secondaries.remove(peer)
        peer.kill()

    def await_equal_copies(self, key="xfr", secret=OLD):
        """Wait until all servers have the same zone. That takes NOTIFY, since the refresh is two hours."""

        def alike(apex):
            ours = [transferred(each.dns.port, apex, key, secret) for each in (self.server, self.replica)]
            copies = [*ours, *(transferred(each.port, apex) for each in self.secondaries)]
            return ours[0] and all(copy == ours[0] for copy in copies)

        for apex in APEXES:
            until(lambda apex=apex: alike(apex))
        self.serials.append(self.server.serial())


def test_bind_and_knot_follow_a_zone(stack, cluster, tmp_path, started):
    needs.program("named")
    needs.program("knotd")
    transfers = Transfers(stack, tmp_path, started)
    a_missing_key_stops_only_transfers(transfers, cluster)
    a_zone_without_entries_is_copied_with_its_imported_serial(transfers)
    edits_arrive_by_ixfr_and_give_the_same_answers(transfers, cluster)
    an_edit_arrives_after_nats_is_wiped(transfers, cluster, stack)
    an_edit_arrives_after_all_but_kubernetes_is_lost(transfers, cluster, stack)
    a_zone_that_is_made_again_is_followed(transfers, cluster)
    the_key_is_replaced_without_a_gap(transfers, cluster)

    assert all(map(is_newer, transfers.serials[1:], transfers.serials)), transfers.serials
    assert not any(secret in stack.logs() or secret.encode() in stored_bytes(stack) for secret in (OLD, NEW))
    for name in ("xfr", "next"):
        cluster.delete(key_secret(name, ""))


def a_missing_key_stops_only_transfers(transfers, cluster):
    main, port = transfers.zone(), transfers.server.dns.port
    cluster.serve(main)
    assert "Secret xfr: does not exist" in until(lambda: cluster.warnings(main))
    assert condition(cluster.get(main), "Keys")["reason"] == "KeysUnavailable"
    cluster.apply(key_secret("xfr", OLD))
    until(lambda: transferred(port, key="xfr", secret=OLD))
    assert transfers.keys_file.stat().st_mode & 0o077 == 0
    assert transferred(port) is None


def a_zone_without_entries_is_copied_with_its_imported_serial(transfers):
    transfers.add_secondary(peers.bind, "xfr", OLD)
    transfers.add_secondary(peers.knot, "xfr", OLD)
    transfers.await_equal_copies()
    assert transfers.serials == [IMPORTED]


def rcode_and_answer(reply):
    return reply.rcode, reply.aa, reply.answer


def edits_arrive_by_ixfr_and_give_the_same_answers(transfers, cluster):
    cluster.serve(
        zone("bare", "bare", parentRef="main"),
        zone("eu", "eu", parentRef="main"),
        entry("shop", zone="eu", A=A),
        entry("web", ["web", "*.apps"], A=A, records=records(MX="10 web", CAA='0 issue "ca.test"')),
        entry("sub", NS=["ns.sub.ex.test.", "ns.sub.alias.test."]),
        entry("glue", "ns.sub", A=B),
        entry("many", [f"n{n}" for n in range(500)], TXT=["x" * 40]),
    )
    transfers.await_equal_copies()
    cluster.delete(entry("many"))
    cluster.serve(entry("web", ["web", "*.apps"], A=B, TTL=60))
    transfers.await_equal_copies()
    for name in ("web", "x.apps", "apps", "bare", "eu", "shop.eu", "nope.eu", "n1", "w.sub"):
        ours = transfers.server.ask(f"{name}.ex.test")
        for secondary in transfers.secondaries:
            theirs = secondary.ask(f"{name}.ex.test")
            assert rcode_and_answer(theirs) == rcode_and_answer(ours), (name, secondary.name)
    assert transfers.server.metric("kubedns_transfers_total", outcome="ixfr") >= 8
    for secondary in transfers.secondaries:
        assert not re.search("failed|error", "".join(re.findall(".*(?:XFR|ransfer of).*", secondary.log)))


def an_edit_arrives_after_nats_is_wiped(transfers, cluster, stack):
    stack.wipe_broker()
    cluster.apply(entry("web", A=A))
    stack.broker.start()
    for secondary in transfers.secondaries:
        secondary.answers("web.ex.test", A)
    transfers.await_equal_copies()


def an_edit_arrives_after_all_but_kubernetes_is_lost(transfers, cluster, stack):
    """No history is then left for IXFR."""
    for service in stack.services:
        service.kill()
    stack.wipe_broker()
    cluster.apply(entry("web", A=B))
    stack.broker.start()
    for service in stack.services:
        service.start()
    for secondary in transfers.secondaries:
        until(lambda secondary=secondary: secondary.ask("web.ex.test").values == B, timeout=90)
    transfers.await_equal_copies()


def a_zone_that_is_made_again_is_followed(transfers, cluster):
    main = transfers.zone()
    cluster.delete(main)
    until(lambda: cluster.read(Ref.of(main)) is None and "xfr" not in transfers.keys_file.read_text())
    cluster.apply(entry("web", A=A + B), main)
    for secondary in transfers.secondaries:
        secondary.answers("web.ex.test", A + B)
    transfers.await_equal_copies()


def the_key_is_replaced_without_a_gap(transfers, cluster):
    bind, knot = transfers.secondaries
    with always_answers(transfers.server, ["web.ex.test"], A + B):
        cluster.apply(key_secret("next", NEW), transfers.zone(keys=["xfr", "next"]))
        transfers.await_equal_copies("next", NEW)
        transfers.remove_secondary(knot)
        transfers.add_secondary(peers.knot, "next", NEW)
        cluster.serve(entry("new", A=A))
        transfers.await_equal_copies()  # each secondary now has a key of its own
        transfers.remove_secondary(bind)
        cluster.serve(transfers.zone(keys=["next"]))
        transfers.await_equal_copies("next", NEW)
    assert transferred(transfers.server.dns.port, key="xfr", secret=OLD) is None


def stored_bytes(stack):
    return b"".join(path.read_bytes() for path in stack.broker.store.rglob("*.blk"))


def test_a_serial_in_the_form_of_a_date_goes_on_past_new_year():
    serial = 2026123199
    for moment in ((2026, 12, 31, 23, 59, 59), (2027, 1, 1), (2035, 1, 1), (2107, 1, 1)):
        now = int(datetime(*moment, tzinfo=UTC).timestamp())
        before = serial
        serial = next_serial([(before, "old")], "new", now=now, floor=0)
        assert is_newer(serial, before)


def test_files_with_a_key_have_secondaries_for_a_nested_zone(tmp_path, started):
    folder = tmp_path / "zones"
    folder.mkdir()
    port = free_port()
    main = zone(transfer={"keys": ["xfr"], "notify": [f"127.0.0.1:{port}"]})

    def write(secret, addresses):
        objects = main, zone("eu", "eu", parentRef="main"), entry("shop", zone="eu", A=addresses)
        (folder / "all.yaml").write_text(yaml.safe_dump_all([*objects, key_secret("xfr", secret)]))

    write(OLD, A)
    server = started(Service("serve", ["serve", folder, "--no-rest"], tmp_path, dns=True)).wait()
    secondary = started(peers.bind(tmp_path / "bind", port, server.dns.port, ["eu.ex.test"], "xfr", OLD))
    secondary.answers("shop.eu.ex.test", A)
    write(OLD, B)
    secondary.answers("shop.eu.ex.test", B)
    write(NEW, B)
    until(lambda: transferred(server.dns.port, key="xfr", secret=NEW))
    assert transferred(server.dns.port, key="xfr", secret=OLD) is None


def test_unbound_resolves_through_a_parent(tmp_path, started):
    needs.root("since a delegation leads to port 53")
    address = f"127.53.{random.randrange(256)}.{random.randrange(1, 255)}"
    objects = [
        zone(nameServers=["ns1.ex.test."]),
        zone("eu", "eu", parentRef="main"),
        entry("ns1", A=[address]),
        entry("deep", "a.b.c.d", A=A),
        entry("apps", "*.apps", A=B),
        entry("www", CNAME="shop.eu.ex.test."),
        entry("shop", zone="eu", A=A),
        entry("big", TXT=["x" * 250, "y" * 1500]),
    ]
    file = tmp_path / "all.yaml"
    file.write_text(yaml.safe_dump_all(objects))
    flags = ["serve", file, "--no-rest", f"--dns={address}:53", "--query-log"]
    server = started(Service("serve", flags, tmp_path))
    root = started(peers.parent(tmp_path / "root", free_port(), address))
    resolver = started(peers.unbound(tmp_path / "unbound", free_port(), root.port))
    server.wait()
    until(lambda: root.serial(".") and resolver.ask("localhost").rcode != "no reply")
    for name, rtype, rcode, values in [
        ("a.b.c.d", "A", "NOERROR", A),
        ("c.d", "A", "NOERROR", []),
        ("a.b.c.d", "AAAA", "NOERROR", []),
        ("x.y.apps", "A", "NOERROR", B),
        ("www", "A", "NOERROR", ["shop.eu.ex.test.", *A]),
        ("x.nope", "A", "NXDOMAIN", []),
        ("nope.eu", "A", "NXDOMAIN", []),
    ]:
        reply = resolver.resolve(f"{name}.ex.test", rtype)
        assert (reply.rcode, [value.lower() for value in reply.values]) == (rcode, values), name
    assert len(resolver.resolve("big.ex.test", "TXT").values) == 2
    # Only QNAME minimisation makes Unbound ask for this name.
    until(lambda: re.search(r"(?i)\sb\.c\.d\.ex\.test", server.log_file.read_text()))
    assert "good 0x20-ID" in resolver.log and "wrong 0x20-ID" not in resolver.log
