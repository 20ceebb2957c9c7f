"""NOTIFY and the check of the secondaries' serials, against small secondaries on loopback."""

import asyncio
import itertools
import socket
import time
from contextlib import ExitStack, asynccontextmanager

import dns.flags
import dns.message
import dns.opcode
import dns.rcode
import dns.rrset
import pytest
from prometheus_client import REGISTRY

from kubedns_common.service.tasks import race
from kubedns_nameserver.serve.handlers.transfer import monitor, notify, peers
from tests.support.objects import entry, records, zone
from tests.support.primary import ACME, KEYS, XFR, Server
from tests.support.waiting import eventually, running
from tests.support.world import zone_key


class Secondary(asyncio.DatagramProtocol):
    """A secondary on loopback. It replies to nothing until it has heard more than `silent` NOTIFYs."""

    def __init__(self, keys=(), silent=0):
        self.keys = {each.name: each for each in keys}
        self.silent = silent
        self.heard = []  # the apex, the serial and the key's name of each NOTIFY
        self.asked = 0  # how often it was asked for an SOA
        self.serial_of = lambda apex: None
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"

    def answer(self, query, source):
        self.asked += 1
        reply, apex = dns.message.make_response(query), query.question[0].name
        if (serial := self.serial_of(str(apex))) is None:
            reply.set_rcode(dns.rcode.REFUSED)
        else:
            reply.flags |= dns.flags.AA
            reply.answer.append(dns.rrset.from_text(apex, 0, "IN", "SOA", f". . {serial} 1 1 1 1"))
        if len(self.heard) > self.silent:
            self.socket.sendto(reply.to_wire(), source)

    def datagram_received(self, wire, source):
        message = dns.message.from_wire(wire, keyring=False)
        if message.opcode() == dns.opcode.QUERY:
            self.answer(message, source)
            return
        assert message.opcode() == dns.opcode.NOTIFY
        self.heard.append((str(message.question[0].name), message.answer[0][0].serial, str(message.keyname)))
        if message.had_tsig and message.keyname not in self.keys:
            not_authorized = wire[:2] + b"\xa0\x09" + bytes(8)
            self.socket.sendto(not_authorized, source)
        elif len(self.heard) > self.silent:
            verified = dns.message.from_wire(wire, self.keys)
            self.socket.sendto(dns.message.make_response(verified).to_wire(), source)


@asynccontextmanager
async def notifying(server, *secondaries):
    loop = asyncio.get_running_loop()
    with ExitStack() as stack:
        for each in secondaries:
            transport, _ = await loop.create_datagram_endpoint(lambda each=each: each, sock=each.socket)
            stack.callback(transport.close)
        async with running(race(server.primary.run())):
            yield


def is_all_sent(server):
    return not server.primary._notifier._outboxes


async def test_notify_finds_each_secondarys_key_and_names_what_changed():
    first, second = Secondary([XFR]), Secondary([ACME])
    rule = {"keys": ["xfr", "acme"], "notify": [first.address, second.address]}
    server = Server(
        zone(transfer=rule), zone("eu", "eu", parentRef="main"), zone("us", "us", parentRef="main")
    )
    server.primary.keyring.replace({})
    async with notifying(server, first, second):
        await eventually(lambda: server.primary._notifier._announced and is_all_sent(server))
        server.primary.keyring.replace({zone_key(): KEYS})  # the kubelet is slower than the zone
        await eventually(lambda: (len(first.heard), len(second.heard)) == (3, 4))
        assert second.heard[:2] == [("ex.test.", 100, "xfr."), ("ex.test.", 100, "acme.")]
        server.apply(entry("shop", zone="eu", A=["192.0.2.1"]))
        await eventually(lambda: len(second.heard) > 4 and is_all_sent(server))
    assert first.heard[3:] == [("ex.test.", 101, "xfr."), ("eu.ex.test.", 101, "xfr.")]
    assert second.heard[4:] == [("ex.test.", 101, "acme."), ("eu.ex.test.", 101, "acme.")]


async def test_notify_is_repeated_and_then_given_up(monkeypatch, caplog):
    monkeypatch.setattr(peers, "TIMEOUT", 0.1)
    monkeypatch.setattr(notify, "PAUSES", (0.01,) * 3)
    monkeypatch.setattr(notify, "REMINDER", 3600)
    late, dead = Secondary(silent=2), Secondary(silent=99)
    server = Server(zone(transfer={"notify": [late.address, dead.address]}))
    async with notifying(server, late, dead):
        await eventually(lambda: "does not reply" in caplog.text and is_all_sent(server))
        assert len(late.heard) >= 3 and len(dead.heard) == 4
        monkeypatch.setattr(notify, "REMINDER", 0.3)
        server.apply(zone(transfer={"notify": [late.address]}))
        await eventually(lambda: late.heard.count(("ex.test.", 101, "None")) >= 2)
    assert len(dead.heard) == 4


def serials_heard(server):
    return [(each.own_serial, each.serial) for each in server.primary.secondaries.heard().get(zone_key(), ())]


@pytest.mark.parametrize(
    ("theirs", "reported"),
    [
        ({"ex.test.": 100, "alias.test.": 100, "eu.ex.test.": 7}, 100),
        ({"ex.test.": 100, "alias.test.": 98}, 98),
        ({"ex.test.": 98, "alias.test.": 105}, 105),
        ({"ex.test.": 100, "eu.ex.test.": 107}, 107),
        ({"ex.test.": 2**32 - 1, "alias.test.": 99}, 2**32 - 1),
        ({}, None),
    ],
)
async def test_a_secondary_is_reported_with_its_serial_that_is_furthest_off(theirs, reported):
    secondary = Secondary()
    secondary.serial_of = theirs.get
    main = zone(domains=["ex.test", "alias.test"], transfer={"notify": [secondary.address]})
    server = Server(main, zone("eu", "eu", parentRef="main"))
    async with notifying(server, secondary):
        assert await eventually(lambda: serials_heard(server)) == [(100, reported)]


async def test_a_secondary_lags_until_it_has_our_serial_and_its_later_serials_are_no_news(monkeypatch):
    monkeypatch.setattr(monitor, "PAUSES", (0.01,))
    monkeypatch.setattr(monitor, "LATE_PAUSE", 0.01)
    secondary = Secondary()
    secondary.serial_of = lambda apex: secondary.asked
    server = Server(zone(transfer={"notify": [secondary.address]}))

    def lag():
        labels = {"hostedzone": "default/main", "secondary": secondary.address}
        return REGISTRY.get_sample_value("kubedns_secondary_lag_seconds", labels)

    async with notifying(server, secondary):
        await eventually(lambda: secondary.asked >= 5)
        assert serials_heard(server) == [(100, 1)] and lag() > monitor.FIRST_PAUSE
        secondary.serial_of = lambda apex: 100
        await eventually(lambda: (serials_heard(server), lag()) == ([(100, 100)], 0))
        server.apply(zone())
        await eventually(lambda: (serials_heard(server), lag()) == ([], None))


async def test_no_tenant_makes_a_flood_or_starves_another():
    shared, silent = [Secondary() for _ in range(8)], Secondary(silent=9999)
    domains = [f"d{n}.test" for n in range(200)]
    server = Server(
        zone(domains=domains, transfer={"notify": [each.address for each in (*shared, silent)]}),
        zone(domains="b.test", namespace="b", transfer={"notify": [shared[0].address]}),
    )
    started, edits = time.monotonic(), itertools.count()

    def busy():
        server.apply(entry("web", records=records(TXT=str(next(edits)))))
        return sum(len(each.heard) for each in shared) >= 15

    async with notifying(server, *shared, silent):
        await eventually(busy)
    elapsed = time.monotonic() - started
    assert sum(len(each.heard) + each.asked for each in (*shared, silent)) <= 1 + elapsed * peers.PER_SECOND
    assert max(len(silent.heard), silent.asked) <= 1 + elapsed / peers.TIMEOUT
    assert ("b.test.", 100, "None") in shared[0].heard
