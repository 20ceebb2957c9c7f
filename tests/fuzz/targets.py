"""Each target takes any bytes, and raises only on a fault of ours."""

import re
from contextlib import suppress
from functools import cache

import dns.edns
import dns.message
import dns.rcode
import dns.rrset
import dns.tsig
import msgpack

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.names import to_text
from kubedns_common.answer.pages import FormatError, Head, Version, decode_page, digest, encode_pages, pack
from kubedns_common.answer.settings import SETTINGS, admits
from kubedns_common.answer.subnet import Subnet
from kubedns_common.answer.views import view_of
from kubedns_common.api import keyfile
from kubedns_common.api.keys import Key, Shard
from kubedns_common.api.tsig import TsigKey
from kubedns_common.bus import events, subjects
from kubedns_common.bus.reports import Report, ServedVersion
from kubedns_common.bus.updates import Relayed
from kubedns_common.bus.versions import index_item, read_index
from kubedns_common.compile.parse.names import BadValueError
from kubedns_common.compile.sources.skydns import key_name, parse_value
from kubedns_nameserver.serve.handlers.forward.message import BadReplyError, Reply
from kubedns_nameserver.snapshot.updates.message import RejectedError, parse
from kubedns_nameserver.snapshot.updates.plan import Planner
from kubedns_restapi.registration import checks, command
from kubedns_restapi.registration.errors import EtcdError
from kubedns_restapi.registration.nodes import Node
from tests.fuzz import texts
from tests.fuzz.server import FAR, NEAR, OPCODE, QR, SECRET, parsed, server
from tests.support import updates
from tests.support.discovery import sky
from tests.support.objects import entry
from tests.support.streams import converse, frame, serving, split
from tests.support.views import INSIDE
from tests.support.world import SERIAL, zone_key

TARGETS = {}  # Each name has its function, and another that returns its first inputs.
EX = b"\2ex\4test\0"
OVER_TCP, FROM_FAR, WITH_COOKIES = 1, 2, 4  # These are the bits of the first byte that `query` takes.


def target(seeds):
    """Register the decorated function as a target, whose first inputs `seeds` returns."""

    def add(function):
        TARGETS[function.__name__] = function, seeds
        return function

    return add


def _fields(data, count):
    """Split the input at zero bytes into exactly `count` texts."""
    fields = data.decode(errors="replace").split("\0", count - 1)
    return fields + [""] * (count - len(fields))


def _joined(*rows):
    """Return the seeds that `_fields` splits into these rows."""
    return lambda: ["\0".join(row).encode() for row in rows]


def _wire(name, rtype="A", *more, **options):
    return dns.message.make_query(name, rtype, *more, id=0, **options).to_wire()


_plain = cache(_wire)


def _updates():
    lines = [
        ("add new 60 A 192.0.2.9", "absent new"),
        ("add s 60 SRV 1 2 3 www", "add s 60 TXT x", "present www A 192.0.2.1"),
        ("delete www A", "add n.eu 60 NS ns.n.eu", 'add c 60 CAA 0 issue "x"'),
    ]
    return [updates.message(*each).to_wire() for each in lines]


def _queries():
    options = [dns.edns.ECSOption("192.0.2.0", 24), dns.edns.GenericOption(10, b"c" * 8)]
    options.append(dns.edns.NSIDOption(b""))
    signed = [dns.message.make_query("ex.test", rtype) for rtype in ("SOA", "AXFR", "IXFR")]
    signed[2].authority.append(dns.rrset.from_text("ex.test.", 0, "IN", "SOA", ". . 1 0 0 0 0"))
    unsigned = [query.to_wire() for query in signed]
    signed.append(updates.message("add new 60 TXT x"))
    for query in signed:
        query.use_tsig(dns.tsig.Key("k", SECRET))
    names = [f"{name}.ex.test" for name in ("www", "link", "loop", "a.w", "a.cut", "a.old", "geo", "eu")]
    names.append("split.ex.test")
    names += [f"{name}.sky.test" for name in ("east", "*.east", "b.east", "db.shop.svc", "10-0-0-1.shop.pod")]
    names += ["out.test", "a.stub.test", "1.0.0.10.in-addr.arpa"]
    return [
        *(_wire(name, rtype) for name in names for rtype in ("A", "SRV")),
        *(_wire(name, "ANY", options=options) for name in names),
        *(query.to_wire() for query in signed),
        *unsigned,
        _wire("split.ex.test", options=[dns.edns.ECSOption("10.0.0.0", 24)]),
        _wire("version.bind", "TXT", "CH"),
        _wire(names[-1], "PTR"),
    ]


@target(lambda: [bytes([mode]) + wire for wire in _queries() for mode in (0, OVER_TCP | WITH_COOKIES)])
def query(data):
    """The first byte chooses the transport, the client and whether cookies are on."""
    mode, wire, dns_server = int.from_bytes(data[:1]), data[1:], server()
    dns_server.upstream_reply = b""
    tcp, client = bool(mode & OVER_TCP), FAR if mode & FROM_FAR else NEAR
    replies = dns_server.run(dns_server.replies(wire, tcp, client, guarded=bool(mode & WITH_COOKIES)))
    is_query = len(wire) >= 12 and not wire[2] & QR
    assert bool(replies) == is_query
    for reply in replies:
        assert reply[:2] == wire[:2]
        assert reply[2] & (QR | OPCODE) == QR | (wire[2] & OPCODE)
        assert len(reply) <= (65535 if tcp else 1232)
        message = parsed(reply)
        is_failure = message.rcode() in (dns.rcode.SERVFAIL, dns.rcode.REFUSED)
        if message.opt and not message.had_tsig:
            assert len(message.extended_errors()) == is_failure
        if client == FAR:  # No subnet gets this client into the office.
            assert not any(INSIDE in rrset.to_text().split() for rrset in message.answer + message.additional)
        if message.rcode() == dns.rcode.NXDOMAIN and not message.answer:
            name = message.question[0].name.to_digestable()
            assert not any(version.get(name) for version in dns_server.world.versions.values())


@target(lambda: [bytes([step]) + frame(kind + b"x") * 40 for step in (0, 255) for kind in (b"a", b"L", b"")])
def tcp(data):
    """However the bytes are cut, each whole message is answered once, up to the first that is dropped."""
    step, stream = int.from_bytes(data[:1]) + 1, data[1:]

    async def later(message):
        yield message

    def answer(message, tcp, client):
        """Echo the message: later if it starts with L, and never if it is empty."""
        if message.startswith(b"L"):
            return later(message)
        return message or None

    async def feed():
        async with serving(answer) as tcp_server:
            return await converse(tcp_server, [stream[at : at + step] for at in range(0, len(stream), step)])

    sent, got = split(stream), server().run(feed())
    if b"" in sent:  # A dropped message closes the connection, which gives up the replies that take time.
        sent = [each for each in sent[: sent.index(b"")] if not each.startswith(b"L")]
        got = [each for each in got if not each.startswith(b"L")]
    assert sorted(got) == sorted(sent)


@target(_joined(("a.b", "*", ">", "_", "%2E", " \r\n", "é", ""), ("c._._._.ns.main.HostedZone.a%2Eb",)))
def subject(data):
    cluster, zone_class, runtime, root, *key = _fields(data, 8)
    where = subjects.ObjectSubject(Shard(zone_class, runtime), root, Key(*key))
    text = where.text(cluster)
    assert re.fullmatch(r"kubedns\.v1\.objects(\.[\w%-]+){8}", text, re.ASCII)
    assert subjects.ObjectSubject.parse(text) == where
    assert subjects.zone_key(subjects.head(subjects.zone(cluster, where.key))) == where.key
    assert subjects.reporting_zone(subjects.zone_reports(cluster, where.key)) == where.key
    subjects.ObjectSubject.parse(f"{subjects.OBJECTS}.{cluster}")


def _version(page):
    return Version(Head(1, "", (EX,), (digest(page),)), {digest(page): decode_page(digest(page), page)})


def _pages():
    buckets = [dict(version.items()) for version in server().world.versions.values()]
    small = [{name: node for name, node in bucket.items() if len(name) < 14} for bucket in buckets]
    return [page for each in (*small, dict([index_item(zone_key(), (EX,))])) for page in encode_pages(each)]


@target(_pages)
def page(data):
    """The page gets a hash that fits, as it would from a writer with a fault."""
    with suppress(FormatError):
        version = _version(data)
        assert {type(part) for item in version.items() for part in item} <= {bytes}
        Catalog().put(zone_key(), version)
        for key, domains in read_index(version).items():
            subjects.zone("default", key)
            Catalog().put(key, None, domains)


@target(lambda: list(filter(None, (each.get(SETTINGS) for each in server().world.versions.values()))))
def settings(data):
    with suppress(FormatError):
        version, catalog = _version(pack({"names": {SETTINGS: data}})), Catalog()
        catalog.put(zone_key(), version)
        hash(version.settings)
        for part in filter(None, (version.settings.forward, version.settings.transfer)):
            admits(part.allow, "")
        view_of(version.settings.views, None, bytes([127, 0, 0, 1]), Subnet(1, 8, b"\x0a"))


@target(lambda: [version.head.encode() for version in server().world.versions.values()] + [Head(1).encode()])
def head(data):
    with suppress(FormatError):
        found = Head.decode(data)
        assert Head.decode(found.encode()) == found
        Catalog().put(zone_key(), None, found.domains)


def _messages():
    return [
        *Report("pod", "run", {zone_key(): ServedVersion(1, "hash", True)}).encode(),
        Relayed(b"ticket", b"message").encode(),
        msgpack.packb(entry("www")),
        keyfile.encode({zone_key(): {"k": TsigKey("hmac-sha256", SECRET)}}),
    ]


@target(_messages)
def message(data):
    """The input is read as a report, a relayed update, an event and a file of TSIG keys."""
    with suppress(FormatError):
        assert {type(part) for key in Report.decode(data).zones for part in key} <= {str}
    with suppress(FormatError):
        Relayed.decode(data)
    with suppress(FormatError):
        events.decode_body(Key.of(entry("www")), events.Header("added", digest(data).hex()), data)
    with suppress(ValueError):
        keyfile.decode(data)


def _upstream_replies():
    def reply(rcode, answer, authority=""):
        text = f"id 0\nflags QR\nrcode {rcode}\n;QUESTION\nout.test. IN A\n;ANSWER\n{answer}"
        return dns.message.from_text(f"{text}\n;AUTHORITY\n{authority}").to_wire()

    alias = "out.test. 60 IN CNAME a.out.test."
    return [
        reply("NOERROR", f"{alias}\na.out.test. 30 IN A 192.0.2.7", "out.test. 9 IN NS ns.out.test."),
        reply("NXDOMAIN", alias, "test. 60 IN SOA ns.test. ops.test. 1 2 3 4 5"),
    ]


@target(_upstream_replies)
def upstream(data):
    """An upstream's reply is passed on, then comes from the cache, and must not spoil our own answers."""
    try:
        Reply(data, _plain("out.test"))
    except BadReplyError:
        return
    dns_server = server()
    dns_server.upstream_reply = data
    dns_server.forwarder.cache.clear()
    for _ in range(2):
        (reply,) = dns_server.run(dns_server.replies(_plain("out.test")))
        assert len(reply) <= 512
    for rtype in ("A", "SRV"):
        (reply,) = dns_server.run(dns_server.replies(_plain("east.sky.test", rtype), tcp=True))
        assert parsed(reply).answer
    parsed(*dns_server.run(dns_server.replies(_plain("b.east.sky.test"), tcp=True)))


@target(
    _joined(
        ("a/b", '{"host":"192.0.2.1","port":80,"priority":1,"weight":2,"ttl":3,"text":"t","mail":true}'),
        ("A.b", '{"Host":"a.east.sky.test","targetstrip":1,"group":"g"}'),
        ("c", '{"host":"::1"}'),
    )
)
def skydns(data):
    """What registration accepts is served."""
    path, value = _fields(data, 2)
    spec = {"key": f"/skydns/test/sky/fuzz/{path}", "value": value}
    try:
        name = key_name(spec["key"])
        parse_value(value)
    except BadValueError:
        return
    world, obj = server().world, sky("fuzz") | {"spec": spec}
    world.apply(obj)
    try:
        for rtype in ("SRV", "ANY", "MX"):
            assert parsed(world.wire(to_text(name), rtype, tcp=True)).rcode() == dns.rcode.NOERROR
    finally:
        world.delete(Key.of(obj))


@target(_joined(("/skydns/a/b", "prevExist=true&ttl=5", 'value={"host":"a"}'), ("/skydns/é", "", "{}&ttl=1")))
def registration(data):
    path, query_string, body = _fields(data, 3)
    with suppress(EtcdError):
        asked = command.parse("PUT", path, query_string.encode(), body.encode(), command.FORM)
        checks.check_key(asked.key)
        checks.check_value(asked.key, asked.value)
        texts.check_metadata(Node(asked.key, asked.value).manifest("default", None))


@target(_updates)
def update(data):
    """The update is taken as well signed. Whatever is accepted can be stored."""
    with suppress(RejectedError):
        plan = Planner(server().world.engine.view, zone_key(), "k", SERIAL).plan(parse(data.ljust(12, b"\0")))
        for moves in plan.rounds:
            for move in moves:
                if move.after:
                    texts.check_metadata(move.after)


@target(_joined(*texts.RECORDS))
def record_text(data):
    texts.check_record(*_fields(data, 4))


@target(_joined(*texts.ZONES))
def zone_text(data):
    texts.check_zone(*_fields(data, 3))
