"""Asking questions with dnspython, and replies in a form that compares well."""

import socket
from typing import NamedTuple

import dns.edns
import dns.exception
import dns.flags
import dns.inet
import dns.message
import dns.query
import dns.rcode


class Reply(NamedTuple):
    """A reply whose sections are lists of lines such as `www.ex.test. 60 A 192.0.2.1`."""

    rcode: str
    aa: bool
    answer: list
    authority: list
    additional: list

    @classmethod
    def of(cls, message):
        def lines(section):
            return [
                line.replace(" IN ", " ", 1)
                for rrset in section
                for line in sorted(rrset.to_text().splitlines())
            ]

        sections = map(lines, (message.answer, message.authority, message.additional))
        return cls(dns.rcode.to_text(message.rcode()), bool(message.flags & dns.flags.AA), *sections)

    @property
    def values(self):
        return [line.split(" ", 3)[3] for line in self.answer]


SILENCE = Reply("no reply", False, [], [], [])


def cause_in(message):
    """Return the rcode and the only extended error, which compare equal to a `Cause`."""
    (error,) = message.extended_errors()
    return message.rcode(), error.code, error.text or ""


def identity_in(message):
    """Return the data of the only NSID option, or None if there is none."""
    options = message.get_options(dns.edns.NSID)
    assert len(options) <= 1
    return options[0].nsid if options else None


def by_udp(query, host, timeout, port):
    """Ask on a connected socket, so that a closed port fails at once and a busy server can be given time."""
    with socket.socket(dns.inet.af_for_address(host), socket.SOCK_DGRAM) as sock:
        sock.settimeout(timeout)
        sock.connect((host, port))
        sock.send(query.to_wire())
        reply = dns.message.from_wire(sock.recv(65535))
    assert query.is_response(reply)
    return reply


def ask(port, name, rtype="A", *, host="127.0.0.1", tcp=False, timeout=10, flags=0):
    query = dns.message.make_query(name, rtype, use_edns=0, flags=flags)
    exchange = dns.query.tcp if tcp else by_udp
    try:
        return Reply.of(exchange(query, host, timeout, port))
    except (dns.exception.Timeout, TimeoutError, ConnectionError):
        return SILENCE


def serial(port, apex="ex.test"):
    values = ask(port, apex, "SOA").values
    return int(values[0].split()[2]) if values else None


def signers(server, name):
    """Return the tags of the keys that have signed the name's addresses."""
    query = dns.message.make_query(name, "A", want_dnssec=True)
    reply = dns.query.tcp(query, server.host, 30, server.port)
    return [rrsig.key_tag for rrset in reply.answer if rrset.covers for rrsig in rrset]
