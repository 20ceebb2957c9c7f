"""EDNS, truncation, compression and malformed packets."""

import struct

import dns.edns
import dns.flags
import dns.message
import dns.opcode
import dns.rcode
import dns.tsig
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubedns_common.answer.respond import respond
from tests.support.objects import entry, records, zone
from tests.support.world import World

WORLD = World(
    zone(nameServers=["web.ex.test"]),
    entry("web", A=["192.0.2.1"]),
    entry("www", CNAME="many.ex.test"),
    entry("many", A=[f"192.0.2.{n}" for n in range(100)]),
    entry("wild", "*.w", records=records(MX="1 many")),
    entry("old", records=records(DNAME="ex.test.")),
    entry("cut", NS=["ns.cut.ex.test"]),
    entry("glue", "ns.cut", AAAA=[f"2001:db8::{n}" for n in range(1, 30)]),
    entry("mail", records=records(MX=[f"{n} host-{n}.group-{n % 700}.other.test." for n in range(1200)])),
    entry("roots", NS=[f"{letter}.name-servers-of-a-provider.other.test" for letter in "abcdefghijklm"]),
)
QUESTION = b"\x03web\x02ex\x04test\0\0\1\0\1"


def packet(body=QUESTION, *, flags=0, counts=(1, 0, 0, 0)):
    return struct.pack("!6H", 0x1234, flags, *counts) + body


def opt(data=b"", *, owner=b"\0", version=0):
    return owner + struct.pack("!HHBBHH", 41, 1232, 0, version, 0, len(data)) + data


def with_extra(*extra):
    return packet(QUESTION + b"".join(extra), counts=(1, 0, 0, len(extra)))


def reply(*question, **options):
    wire = WORLD.wire(*question, **options)
    return dns.message.from_wire(wire), len(wire)


@pytest.mark.parametrize(
    ("options", "limit"),
    [({}, 512), ({"payload": 100}, 512), ({"payload": 1232}, 1232), ({"payload": 65000}, 1232)],
)
@pytest.mark.parametrize("name", ["many", "www"])
def test_large_answers_are_truncated_on_udp(name, options, limit):
    message, size = reply(f"{name}.ex.test", **options)
    assert size <= limit
    assert message.flags & dns.flags.TC
    assert (message.answer, len(message.question), message.edns) == ([], 1, 0 if options else -1)
    assert len(reply(f"{name}.ex.test", tcp=True)[0].answer[-1]) == 100


def test_the_opt_record_counts_towards_the_limit():
    world = World(zone(), entry("t", TXT=["x" * 600]))
    size = len(world.wire("t.ex.test", "TXT", payload=1232))
    assert len(world.wire("t.ex.test", "TXT", payload=size)) == size
    assert dns.message.from_wire(world.wire("t.ex.test", "TXT", payload=size - 1)).flags & dns.flags.TC


def test_missing_glue_truncates_but_missing_additional_data_does_not():
    assert reply("x.cut.ex.test")[0].flags & dns.flags.TC
    assert len(reply("x.cut.ex.test", payload=1232)[0].additional[0]) == 29
    message, _ = reply("a.w.ex.test", "MX")
    assert (len(message.answer), message.additional, message.flags & dns.flags.TC) == (1, [], 0)


def test_names_are_compressed_whatever_the_case_of_the_question():
    message, size = reply("x.roots.ex.test")
    assert len(message.authority[0]) == 13
    assert size == reply("X.rOOts.EX.test")[1] < 300


def test_pointers_stay_right_beyond_16_kib():
    message, size = reply("mail.ex.test", "MX", tcp=True)
    assert size > 30_000
    assert {str(mx) for mx in message.answer[0]} == {
        f"{n} host-{n}.group-{n % 700}.other.test." for n in range(1200)
    }


def test_flags_that_are_echoed_and_those_that_are_not():
    asked = dns.flags.RD | dns.flags.CD | dns.flags.AD | dns.flags.TC | dns.flags.RA | 0x40
    cookie = dns.edns.GenericOption(10, b"12345678")
    message, _ = reply(
        "web.ex.test", flags=asked, ednsflags=0xFFFF, options=[cookie, dns.edns.GenericOption(3, b"")]
    )
    assert message.flags == dns.flags.QR | dns.flags.AA | dns.flags.RD | dns.flags.CD
    assert (message.edns, message.ednsflags, message.options, message.payload) == (0, dns.flags.DO, (), 1232)


def signed():
    query = dns.message.make_query("web.ex.test", "A", id=0x1234)
    query.use_tsig(dns.tsig.Key("k", b"secret"))
    return query.to_wire()


@pytest.mark.parametrize(
    ("query", "rcode", "edns"),
    [
        (with_extra(opt()), "NOERROR", True),
        (with_extra(opt(version=1)), "BADVERS", True),
        (with_extra(opt(), opt()), "FORMERR", True),
        (with_extra(opt(owner=b"\x01a\0")), "FORMERR", True),
        (with_extra(opt(b"\0\x0a\0\x08abc")), "FORMERR", True),
        (with_extra(opt(b"\0")), "FORMERR", True),
        (with_extra(opt()[:-3]), "FORMERR", False),
        (packet(QUESTION + opt(), counts=(1, 1, 0, 0)), "FORMERR", True),
        (packet(counts=(1, 0, 0, 65535)), "FORMERR", False),
        (packet(QUESTION + b"junk"), "FORMERR", False),
        (packet(b"", counts=(0, 0, 0, 0)), "FORMERR", False),
        (packet(QUESTION * 2, counts=(2, 0, 0, 0)), "FORMERR", False),
        (packet(QUESTION[:-1]), "FORMERR", False),
        (packet(b"\xc0\x0c\0\1\0\1"), "FORMERR", False),
        (packet(b"\x01a" * 127 + b"\0\0\1\0\1"), "REFUSED", False),
        (packet(b"\x01a" * 126 + b"\x02aa\0\0\1\0\1"), "FORMERR", False),
        (packet(b"\x02\xff\x00" + QUESTION), "NXDOMAIN", False),
        (packet(QUESTION[:-1] + b"\3"), "REFUSED", False),
        (packet(QUESTION[:-3] + b"\x29\0\1"), "FORMERR", False),
        (packet(flags=2 << 11), "NOTIMP", False),
        (packet(QUESTION + opt(), flags=4 << 11, counts=(1, 0, 0, 1)), "NOTIMP", True),
        (signed(), "NOTAUTH", False),
    ],
)
def test_odd_queries(query, rcode, edns):
    message = dns.message.from_wire(respond(query, WORLD.catalog))
    assert (message.id, dns.rcode.to_text(message.rcode()), message.edns == 0) == (0x1234, rcode, edns)
    assert message.opcode() == query[2] >> 3 & 15


@pytest.mark.parametrize("query", [b"", packet()[:11], packet(flags=0x8000)])
def test_replies_and_scraps_are_dropped(query):
    assert respond(query, WORLD.catalog) is None


@st.composite
def damaged_queries(draw):
    labels = draw(
        st.lists(st.sampled_from(["web", "www", "many", "w", "*", "old", "cut", "ns", "x" * 60]), max_size=3)
    )
    rtype = draw(st.sampled_from([1, 2, 5, 6, 15, 28, 39, 43, 255]))
    query = dns.message.make_query(".".join([*labels, "ex.test"]), rtype, use_edns=draw(st.booleans()), id=1)
    wire = bytearray(query.to_wire())
    for at, new in draw(st.lists(st.tuples(st.integers(0, len(wire)), st.binary(max_size=2)), max_size=3)):
        wire[at : at + 1] = new
    return bytes(wire)


@settings(max_examples=4000, derandomize=True, deadline=None)
@given(st.binary(max_size=600) | damaged_queries(), st.booleans())
def test_any_bytes_get_a_well_formed_reply_or_a_drop(query, tcp):
    wire = respond(query, WORLD.catalog, tcp)
    assert (wire is None) == (len(query) < 12 or query[2] >= 0x80)
    if wire:
        assert wire[:2] == query[:2]
        assert wire[2] & 0x80
        assert len(wire) <= (65535 if tcp else 1232)
        # dnspython has rules of its own for the question of an UPDATE.
        dns.message.from_wire(wire[:2] + bytes([wire[2] & 0x87]) + wire[3:])
