"""Forwarding, to real servers."""

import socket
import time
from contextlib import ExitStack

import dns.edns
import dns.flags
import dns.message
import dns.query
import dns.rcode
import pytest
import yaml

from kubedns_common.answer import causes
from kubedns_nameserver.serve.handlers.forward.handler import MAX_ASKING
from kubedns_nameserver.serve.handlers.forward.message import STUB_OPTION
from kubedns_nameserver.serve.handlers.forward.upstream import DEADLINE
from tests.support.discovery import CoreDns, member, part, service
from tests.support.dns_client import cause_in
from tests.support.objects import entry, zone
from tests.support.stack import Service, loopback, paused
from tests.support.waiting import until

TRANSPORT, PORT, MESSAGE_ID = 1, 2, 3  # These are columns of the rows that `CoreDns.asked` returns.


class Rig:
    """A forwarding server, and the upstreams that its zone names.

    `one` and `two` get foreign names, and `corp` and `deep` those of stub domains. `ring` forwards back to
    our server. The socket `silent` never replies, and a test replies by hand on the socket `tap`.
    """

    def __init__(self, folder, cleanup):
        big = [f"big A 10.0.{n // 200}.{n % 200}" for n in range(300)]
        records = ["*.any A 192.0.2.7", "*.now 0 A 192.0.2.8", "mail MX 10 x.any", *big]
        self.one, self.two = (CoreDns.serving(folder, name, records) for name in ("one", "two"))
        self.corp = CoreDns.serving(folder, "corp", ["* A 192.0.2.44", "cut NS ns.out.test."], "corp.test")
        self.deep = CoreDns.serving(folder, "deep", ["* A 192.0.2.45"], "deep.corp.test")
        for each in (self.one, self.two, self.corp, self.deep):
            cleanup.callback(each.stop, 0)
        self.tap = cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self.tap.bind(("127.0.0.1", 0))
        self.tap.settimeout(10)
        self.silent = cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self.silent.bind(("127.0.0.1", 0))
        self.address = loopback()
        self.ring = CoreDns(folder, "ring", f"forward . {self.address}", loopback().port)
        cleanup.callback(self.ring.stop, 0)
        stubs = {
            "corp.test": [str(loopback()), self.one.address, self.corp.address],  # closed, failing, working
            "deep.corp.test": [self.deep.address],
            "tap.out.test": [f"127.0.0.1:{self.tap.getsockname()[1]}"],
            "silent.test": [f"127.0.0.1:{self.silent.getsockname()[1]}"],
            "self.test": [str(self.address)],
            "ring.test": [self.ring.address],
        }
        forward = {"to": [self.one.address, self.two.address], "allow": ["127.0.0.1/32"], "stubs": stubs}
        objects = [
            zone(namespace="dns-system", forward=forward, sources={"services": {"namespaces": ["shop"]}}),
            entry("www", namespace="dns-system", A=["192.0.2.1"]),
            entry("wide", namespace="dns-system", A=[f"192.0.2.{n}" for n in range(50)]),
            entry("post", namespace="dns-system", CNAME="mail.out.test"),
            entry("many", namespace="dns-system", CNAME="big.out.test"),
            entry("lost", namespace="dns-system", CNAME="www.self.test"),
            service("db"),
            part("db", member("10.8.1.1", "db-0")),
            zone(
                domains="tenant.test",
                forward={"allow": ["0.0.0.0/0"], "stubs": {"x.test": [self.one.address]}},
            ),
            entry("post", CNAME="mail.out.test"),
        ]
        manifests = folder / "all.yaml"
        manifests.write_text(yaml.safe_dump_all(objects))
        self.server = Service("serve", ["serve", manifests, "--no-rest", f"--dns={self.address}"], folder)
        cleanup.callback(self.server.stop)
        self.server.wait()

    def ask(self, name, rtype="A", rdclass="IN", *, tcp=False, source="127.0.0.1", **options):
        query = dns.message.make_query(name, rtype, rdclass, **options)
        return (dns.query.tcp if tcp else dns.query.udp)(query, "127.0.0.1", 15, self.address.port, source)

    def counter(self, name):
        return int(self.ask(f"{name}.bind", "TXT", "CH").answer[0][0].strings[0])

    def send(self, *names):
        """Ask for each name without waiting, and return the socket that gets the replies."""
        sock = socket.socket(type=socket.SOCK_DGRAM)
        sock.settimeout(15)
        for name in names:
            sock.sendto(dns.message.make_query(name, "A").to_wire(), self.address)
        return sock


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with ExitStack() as cleanup:
        rig = Rig(tmp_path_factory.mktemp("forward"), cleanup)
        yield rig
    assert "Traceback" not in rig.server.log_file.read_text()


def values(reply):
    return [str(record) for rrset in reply.answer for record in rrset]


def test_services_come_from_manifests(rig):
    assert values(rig.ask("db-0.db.shop.svc.ex.test")) == ["10.8.1.1"]


@pytest.mark.parametrize("tcp", [False, True])
def test_foreign_names_go_out_by_the_clients_transport(rig, tcp):
    name = f"By-{tcp}.any.OUT.test."
    reply = rig.ask(name, tcp=tcp)
    assert (values(reply), dns.flags.to_text(reply.flags)) == (["192.0.2.7"], "QR RD RA")
    assert str(reply.question[0].name) == name
    logged = name.lower().removesuffix(".")
    asked = until(lambda: rig.one.asked(logged) + rig.two.asked(logged))
    assert asked[0][TRANSPORT] == ("tcp" if tcp else "udp")


def test_a_truncated_reply_offers_recursion_too(rig):
    assert dns.flags.to_text(rig.ask("wide.ex.test").flags) == "QR AA TC RD RA"


def test_only_allowed_clients_of_a_trusted_zone(rig):
    rig.ask("cached.any.out.test")
    for name in ("cached.any.out.test", "www.corp.test", "www.x.test"):
        assert rig.ask(name, source="127.0.0.2").rcode() == dns.rcode.REFUSED
    assert rig.ask("hits.bind", "TXT", "CH", source="127.0.0.2").answer  # loopback, as for a sidecar
    assert "ForwardRefused" in rig.server.log_file.read_text()
    ordinary = rig.ask("post.tenant.test", "MX")
    assert (values(ordinary), ordinary.flags & dns.flags.RA) == (["mail.out.test."], 0)
    assert rig.ask("out.test", "AXFR", tcp=True).rcode() == dns.rcode.REFUSED


def test_servers_take_turns_and_ports_and_ids_vary(rig):
    for n in range(40):
        rig.ask(f"n{n}.turn.any.out.test", id=7)
    until(lambda: len(rig.one.asked("turn.any.out.test") + rig.two.asked("turn.any.out.test")) >= 40)
    asked = [server.asked("turn.any.out.test") for server in (rig.one, rig.two)]
    assert min(map(len, asked)) >= 10
    for column in (PORT, MESSAGE_ID):
        numbers = [int(row[column]) for row in asked[0] + asked[1]]
        assert len(set(numbers)) > 35 and max(numbers) - min(numbers) > 5000


def test_replies_are_cached_for_their_ttl(rig):
    def counters():
        return [rig.counter(name) for name in ("hits", "misses", "insertions")]

    def uses(name):
        """Ask three times, and return the rcode and the cache's new hits, misses and insertions."""
        before = counters()
        rcodes = {rig.ask(name).rcode() for _ in range(3)}
        return *rcodes, *(new - old for new, old in zip(counters(), before, strict=True))

    assert uses("kept.any.out.test") == (dns.rcode.NOERROR, 2, 1, 1)
    assert uses("missing.out.test") == (dns.rcode.NXDOMAIN, 2, 1, 1)
    assert uses("x.now.out.test") == (dns.rcode.NOERROR, 0, 3, 0)
    until(lambda: rig.ask("kept.any.out.test").answer[0].ttl < 600)
    assert (rig.counter("evictions"), rig.counter("cachesize")) == (0, 10_000)
    assert rig.server.metric("kubedns_forward_cache_total", event="hits") == rig.counter("hits")


def test_large_replies_and_aliases_that_leave_the_zone(rig):
    assert len(values(rig.ask("many.ex.test", tcp=True))) == 301
    assert rig.ask("big.out.test").flags & dns.flags.TC
    assert len(values(rig.ask("big.out.test", tcp=True))) == 300
    assert values(rig.ask("post.ex.test", "MX")) == ["mail.out.test.", "10 x.any.out.test."]


def test_a_failure_upstream_never_reads_as_no_data(rig):
    assert cause_in(rig.ask("lost.ex.test", use_edns=0)) == causes.UNRESOLVED_ALIAS
    assert cause_in(rig.ask("below.cut.corp.test", use_edns=0)) == causes.NO_FORWARDED_REPLY
    assert values(rig.ask("post.ex.test", "TXT")) == ["mail.out.test."]


def test_a_query_without_rd_waits_for_no_other_server(rig):
    assert values(rig.ask("lost.ex.test", flags=0)) == ["www.self.test."]
    assert values(rig.ask("post.ex.test", "MX", flags=0)) == ["mail.out.test."]


def test_the_longest_stub_wins_and_failing_servers_are_passed_over(rig):
    assert [values(rig.ask(f"n{n}.corp.test")) for n in range(6)] == [["192.0.2.44"]] * 6
    assert values(rig.ask("www.deep.corp.test")) == ["192.0.2.45"]
    marked = rig.ask("again.corp.test", options=[dns.edns.GenericOption(STUB_OPTION, b"\1")])
    assert (marked.rcode(), rig.corp.asked("again.corp.test")) == (dns.rcode.SERVFAIL, [])


def test_a_reply_must_match_the_question(rig):
    with rig.send("www.tap.out.test") as client:
        wire, ours = rig.tap.recvfrom(512)
        query = dns.message.from_wire(wire)
        assert query.options[1].otype == STUB_OPTION
        for name, rtype, message_id in (
            ("x.any.out.test", "A", query.id),
            ("www.tap.out.test", "TXT", query.id),
        ):
            other = dns.message.make_query(name, rtype, id=message_id)
            rig.tap.sendto(dns.query.udp(other, "127.0.0.1", 10, rig.one.port).to_wire(), ours)
        forged = dns.message.make_response(query)
        forged.set_rcode(dns.rcode.REFUSED)
        rig.silent.sendto(forged.to_wire(), ours)  # from another port
        forged.set_rcode(dns.rcode.NOERROR)
        forged.id ^= 1
        for other in (forged.to_wire(), wire, b"junk"):
            rig.tap.sendto(other, ours)
        rig.tap.sendto(dns.query.udp(query, "127.0.0.1", 10, rig.one.port).to_wire(), ours)
        reply = dns.message.from_wire(client.recv(512))
    assert (reply.rcode(), str(reply.authority[0].name)) == (dns.rcode.NXDOMAIN, "out.test.")


@pytest.mark.parametrize("name", ["www.self.test", "www.ring.test"])
def test_a_loop_ends(rig, name):
    before = rig.counter("misses")
    assert rig.ask(name).rcode() == dns.rcode.SERVFAIL
    assert rig.counter("misses") - before < 10


def test_a_stopped_server_costs_no_answer(rig):
    with paused(rig.one):
        assert [values(rig.ask(f"n{n}.off.any.out.test")) for n in range(10)] == [["192.0.2.7"]] * 10


def test_a_silent_server_delays_no_local_answer(rig):
    with socket.create_connection(rig.address, 15) as connection:
        for name in ("first.silent.test", "www.ex.test"):
            dns.query.send_tcp(connection, dns.message.make_query(name, "A"))
        connection.shutdown(socket.SHUT_WR)
        replies = [dns.query.receive_tcp(connection)[0] for _ in range(2)]
        assert sorted(reply.rcode() for reply in replies) == [dns.rcode.NOERROR, dns.rcode.SERVFAIL]
    started = time.monotonic()
    with rig.send(*(f"n{n}.silent.test" for n in range(MAX_ASKING + 20)), "www.ex.test") as client:
        while not (reply := dns.message.from_wire(client.recv(512))).answer:
            assert reply.rcode() == dns.rcode.SERVFAIL  # beyond the limit
        assert time.monotonic() < started + DEADLINE
        assert values(rig.ask("meanwhile.any.out.test")) == ["192.0.2.7"]
    with rig.send("n0.silent.test") as client:
        assert dns.message.from_wire(client.recv(512)).rcode() == dns.rcode.SERVFAIL
