"""Asks a server for every name of the model, over and over."""

import functools
import random
import socket
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import dns.message
from dns.rdatatype import RRSIG

from tests.faults.model import BOGUS, FAILURE, NOTHING, SILENT
from tests.faults.validator import BogusError
from tests.faults.writer import SIGNED, domain
from tests.support.dns_client import SILENCE, Reply

PAUSE = 0.2
PATIENCE = 5  # a query never waits, but a busy machine does
GONE = 6  # names that are asked for although they are gone everywhere


class Answer(NamedTuple):
    writes: int  # how many values the entry had had when the server was asked
    value: str | None


class Asker:
    """A thread that sweeps one server, and has the model check each answer. Subclasses do the asking."""

    share = 1  # of the settled entries, in each sweep

    def __init__(self, model, server, pod):
        self.server = server
        self._model = model
        self._pod = pod
        self._latest = {}
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self):
        self._thread.start()

    def close(self):
        self._closed.set()

    def differences(self):
        """Return how the server's latest answers differ from the newest that was written."""
        assert self._thread.is_alive()
        return [text for entry in self._entries() for text in self._differences(entry)]

    def forget(self):
        """Drop the latest answers, so that only those given from now on count."""
        for entry in self._entries():
            for name in entry.names:
                self._latest.pop(name, None)

    def _differences(self, entry):
        for name in entry.names:
            found = self._latest.get(name)
            if found != Answer(len(entry.values), entry.values[-1]):
                yield f"{self.server.name} has {found and found.value} for {name}, not {entry.values[-1]}"

    def _entries(self):
        known = self._model.written() if self.server.reports else list(self._model.entries.values())
        entries = [entry for entry in known if self.server.covers(entry.zone)]
        gone = [
            entry.name
            for entry in entries
            if self._latest.get(entry.names[0]) == Answer(len(entry.values), None)
            and entry.values[-1] is None
        ]
        forgotten = set(gone[:-GONE])
        return [entry for entry in entries if entry.name not in forgotten]

    def _run(self):
        dice = random.Random(0)
        while not self._closed.wait(PAUSE):
            entries = [
                entry
                for entry in self._entries()
                if any(self._differences(entry)) or dice.random() < self.share
            ]
            for zone in {entry.zone for entry in entries}:
                if not self._sweep(zone, [entry for entry in entries if entry.zone == zone]):
                    break

    def _sweep(self, zone, entries):
        """Ask for the names of these entries. Return False if the server is silent."""
        before, answers = self._soa(zone), {}
        for entry in entries:
            for name in entry.names:
                written = len(entry.values)
                found = self._model.check_answer(self.server, entry, name, lambda n=name: self._ask(zone, n))
                self._latest[name], answers[name] = Answer(written, found), found
                if found == NOTHING:
                    return False
        # A zone that is deleted or loaded between two questions has no SOA at one of them.
        if before and before == self._soa(zone) and FAILURE not in answers.values():
            self._model.check_content(self.server, zone, int(before.split()[2]), answers | {"SOA": before})
        return True

    def _soa(self, zone):
        return None


def _is_signed(name):
    return name.endswith(domain(SIGNED))


@functools.lru_cache(256)
def _question(name, rtype):
    return dns.message.make_query(name, rtype, use_edns=0, flags=0, want_dnssec=_is_signed(name)).to_wire()


@functools.lru_cache(1024)
def _parsed(wire):
    """Most replies are as the last time, and the checker must leave the CPU to the product."""
    message = dns.message.from_wire(wire)
    message.answer = [rrset for rrset in message.answer if rrset.rdtype != RRSIG]
    return Reply.of(message)


class DnsAsker(Asker):
    def __init__(self, model, server, pod, validator):
        super().__init__(model, server, pod)
        self._validator = validator

    def _sweep(self, zone, entries):
        if zone == SIGNED:  # The entries bring answers and NXDOMAIN, and these the other kinds of reply.
            for rtype in ("DNSKEY", "MX"):
                if self._query(domain(zone), rtype) is SILENCE:
                    break
        return super()._sweep(zone, entries)

    def _validate(self, wire):
        try:
            self._validator.check(wire)
        except BogusError as error:
            self._model.broke(BOGUS, f"{self.server.name}: {error}")

    def _query(self, name, rtype):
        deadline = time.monotonic() + PATIENCE
        while True:
            with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as udp:
                udp.settimeout(0.5)
                udp.sendto(_question(name, rtype), self._pod.dns)
                wire = udp.recv(4096)
                reply = _parsed(wire)
                if _is_signed(name) and reply.rcode in ("NOERROR", "NXDOMAIN"):
                    self._validate(wire)
                return reply
            if self.server.down or time.monotonic() > deadline:
                return SILENCE

    def _ask(self, zone, name):
        is_apex = name == domain(zone)
        reply = self._query(name, "SOA" if is_apex else "TXT")
        if reply.rcode == "REFUSED" or (reply.rcode == "NXDOMAIN" and reply.aa and not reply.answer):
            return None
        if reply.rcode in (FAILURE, NOTHING):
            return reply.rcode
        if not (reply.aa and len(reply.values) == 1):
            return str(reply)
        return reply.values[0].split()[3] if is_apex else reply.values[0].strip('"')

    def _soa(self, zone):
        down, reply = self.server.down, self._query(domain(zone), "SOA")
        if reply is SILENCE and not (down or self.server.down):
            self._model.broke(SILENT, f"{self.server.name} gave no SOA for {zone}")
        for text in reply.values:
            self._model.check_serial(self.server, zone, int(text.split()[2]))
            return text
        return None


class RestAsker(Asker):
    share = 0.1

    def _ask(self, zone, name):
        status, body = self._pod.get(f"/api/v1/zones/default/default/{zone}/{name}")
        if status != 200:
            return {0: NOTHING, 404: None, 503: FAILURE}.get(status, str(body))
        records = [record for info in body["infos"] for record in info["records"]]
        if not records:
            return None
        return records[0]["TXT"][0] if len(records) == 1 and "TXT" in records[0] else str(records)
