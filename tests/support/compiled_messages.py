"""Queries for the compiled loop, and what tests read from its replies."""

from typing import NamedTuple

import dns.message

from kubedns_common.answer.query import AA, AD, HEADER, NOERROR, NXDOMAIN, RA, RCODE, TC


class Header(NamedTuple):
    """The fields of a reply's header that the tests of the compiled loop look at."""

    rcode: int  # without the upper bits, which are in the OPT record
    flags: int  # AA and TC
    resolver_flags: int  # RA and AD
    answers: int
    authorities: int
    additionals: int


def header(reply):
    _, high_flags, low_flags, _, *counts = HEADER.unpack_from(reply)
    return Header(low_flags & RCODE, high_flags & (AA | TC), low_flags & (RA | AD), *counts)


def assert_same_reply_counts(pair):
    for domain, counts in pair.responder._replies.items():
        in_c = pair.mirror.reply_counts(domain)
        in_python = {NOERROR: counts[NOERROR], NXDOMAIN: counts[NXDOMAIN]}
        assert in_c == in_python, (domain, in_c, in_python)


def wire(name, rtype="A"):
    return dns.message.make_query(name, rtype).to_wire()
