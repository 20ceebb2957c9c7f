"""Parsing a query. Strict: whatever is not well formed gets FORMERR."""

import struct
from functools import lru_cache

from kubedns_common.answer.names import MAX_NAME_BYTES
from kubedns_common.answer.nodes import OPT, TSIG

NOERROR, FORMERR, SERVFAIL, NXDOMAIN, NOTIMP, REFUSED, YXDOMAIN, NOTAUTH, BADVERS = 0, 1, 2, 3, 4, 5, 6, 9, 16

HEADER_BYTES = 12
PLAIN_UDP_BYTES = 512
MAX_UDP_BYTES = 1232  # fits the smallest IPv6 MTU, so replies are never fragmented
MAX_TCP_BYTES = 65535

_RECORD = struct.Struct("!HHBBHH")  # as in OPT: type, UDP size, upper rcode, version, flags, length
_DNSSEC_OK = 0x8000


def opt_record(flags: int, upper_rcode: int = 0) -> bytes:
    return b"\0" + _RECORD.pack(OPT, MAX_UDP_BYTES, upper_rcode, 0, flags & _DNSSEC_OK, 0)


_OPT, _OPT_DNSSEC = opt_record(0), opt_record(_DNSSEC_OK)


def question_end(query: bytes) -> int:
    """The offset after the only question, or 0 if there is no such thing."""
    if query[4:6] != b"\0\1":
        return 0
    at = HEADER_BYTES
    try:
        while length := query[at]:
            if length > 63:  # nothing precedes the question, so it cannot hold a pointer
                return 0
            at += length + 1
    except IndexError:
        return 0
    return at + 5 if at + 5 <= len(query) and at - HEADER_BYTES < MAX_NAME_BYTES else 0


def read_rest(query: bytes, at: int) -> tuple[int, bytes, int]:
    """Check what follows the question. Gives an rcode, the reply's OPT record if any, and the UDP limit."""
    rest = query[6:HEADER_BYTES] + query[at:]
    return _remembered(rest) if len(rest) < 96 else _read_records(rest)


def _read_records(query: bytes) -> tuple[int, bytes, int]:
    """Of the header's last three counts, followed by the records."""
    before, additional = (query[0] + query[2] << 8) + query[1] + query[3], query[4] << 8 | query[5]
    at = 6
    rcode, opt, limit = NOERROR, b"", PLAIN_UDP_BYTES
    try:
        for position in range(before + additional):
            owner = at
            while 0 < (length := query[at]) < 64:
                at += length + 1
            if 0 < length < 0xC0:
                return FORMERR, opt, limit
            at += 2 if length else 1
            rtype, size, _, version, flags, length = _RECORD.unpack_from(query, at)
            at += _RECORD.size
            if rtype == OPT:
                misplaced = opt or position < before or query[owner]
                opt = _OPT_DNSSEC if flags & _DNSSEC_OK else _OPT
                if misplaced:
                    return FORMERR, opt, limit
                if version:
                    return BADVERS, opt_record(flags, BADVERS >> 4), limit
                limit = MAX_UDP_BYTES if size > MAX_UDP_BYTES else max(size, PLAIN_UDP_BYTES)
                option = at
                while option < at + length:
                    option += 4 + (query[option + 2] << 8 | query[option + 3])
                if option != at + length:
                    return FORMERR, opt, limit
            elif rtype == TSIG:
                rcode = NOTAUTH  # no key is known
            at += length
    except (IndexError, struct.error):
        return FORMERR, opt, limit
    return rcode if at == len(query) else FORMERR, opt, limit


_remembered = lru_cache(maxsize=4096)(_read_records)  # a resolver sends the same options with every query
