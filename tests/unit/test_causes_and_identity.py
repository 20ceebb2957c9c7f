"""The Extended DNS Errors of SERVFAIL and REFUSED, and the server's identity, without sockets."""

import dns.edns
import dns.flags
import dns.message
import dns.rcode
import dns.rrset
import dns.tsig
import pytest

from kubedns_common.answer import causes
from kubedns_common.answer.limiter import Limiter
from kubedns_common.answer.pages import FormatError, pack
from kubedns_common.answer.query import Query
from kubedns_common.api.tsig import TsigKey
from kubedns_common.bus.updates import Relayed
from kubedns_nameserver.serve.handlers import update
from kubedns_nameserver.serve.handlers.forward import handler
from kubedns_nameserver.serve.handlers.forward.message import STUB_OPTION
from kubedns_nameserver.serve.handlers.routes import Route, is_ordinary, is_update
from kubedns_nameserver.serve.protection import Protection
from kubedns_nameserver.serve.responder import Responder
from tests.fuzz.server import FAR, IDENTITY, NEAR, SECRET, Server
from tests.support import primary, updates
from tests.support.dns_client import cause_in, identity_in
from tests.support.objects import entry, zone
from tests.support.pages import ROOT
from tests.support.world import World, zone_key

NSID = dns.edns.NSIDOption(b"")
COOKIE = dns.edns.GenericOption(dns.edns.COOKIE, b"c" * 8)
SUBNET = dns.edns.ECSOption("2001:db8::1", 128)
KEY = dns.tsig.Key("k", SECRET)
LONGEST = ".".join(["l" * 63] * 3 + ["l" * 53, "ex.test"])
CAUSES = [each for each in vars(causes).values() if isinstance(each, causes.Cause)]


@pytest.fixture(scope="module")
def server():
    server = Server()
    server.world.apply(entry("waiting", ALIAS="lb.example.net"))
    server.world.catalog.put(zone_key("late"), None, [b"\4late\4test\0"])
    return server


def query(name, rtype="A", rdclass="IN", *, key=None, options=(NSID,), **more):
    message = dns.message.make_query(name, rtype, rdclass, options=list(options), **more)
    if key:
        message.use_tsig(key)
    return message


def an_update(key=None):
    message = updates.message("add new 60 TXT x", key=key)
    message.use_edns(options=[NSID])
    return message


def parse(wire, message):
    """Parse the reply to `message`, and check its signature if `message` has one."""
    return dns.message.from_wire(wire, message.keyring, message.mac)


def ask(server, message, client=NEAR, tcp=False):
    first, *_ = server.run(server.replies(message.to_wire(), tcp, client, guarded=True))
    return parse(first, message)


FAILURES = {
    "a name of no zone": (query("out.test"), FAR, causes.FOREIGN_NAME),
    "a stub's name, for a stranger": (query("a.stub.test"), FAR, causes.FOREIGN_NAME),
    "another class": (query("www.ex.test", "A", "HS"), NEAR, causes.FOREIGN_CLASS),
    "the version, for a stranger": (query("version.bind", "TXT", "CH"), FAR, causes.FOREIGN_CLASS),
    "an unknown CHAOS name": (query("other.bind", "TXT", "CH"), NEAR, causes.UNKNOWN_CHAOS_NAME),
    "a zone without a version": (query("a.late.test"), NEAR, causes.ZONE_NOT_LOADED),
    "an alias without addresses": (query("waiting.ex.test"), FAR, causes.UNKNOWN_ADDRESSES),
    "the same, signed": (query("waiting.ex.test", key=KEY), FAR, causes.UNKNOWN_ADDRESSES),
    "no reply upstream": (query("out.test"), NEAR, causes.NO_FORWARDED_REPLY),
    "a loop of stubs": (
        query("a.stub.test", options=[NSID, dns.edns.GenericOption(STUB_OPTION, b"\1")]),
        NEAR,
        causes.FORWARDING_LOOP,
    ),
    # A stranger cannot tell these four apart.
    "a transfer without the key": (query("ex.test", "AXFR"), NEAR, causes.TRANSFER_NOT_ALLOWED),
    "a transfer to another address": (query("ex.test", "AXFR", key=KEY), FAR, causes.TRANSFER_NOT_ALLOWED),
    "a zone without transfers": (query("sky.test", "AXFR"), NEAR, causes.TRANSFER_NOT_ALLOWED),
    "a transfer of no zone": (query("out.test", "IXFR"), NEAR, causes.TRANSFER_NOT_ALLOWED),
    "an unsigned update": (an_update(), NEAR, causes.UNSIGNED_UPDATE),
}


@pytest.mark.parametrize("tcp", [False, True])
@pytest.mark.parametrize("case", FAILURES)
def test_a_failure_tells_its_cause_and_its_server(server, case, tcp):
    message, client, cause = FAILURES[case]
    reply = ask(server, message, client, tcp)
    assert (cause_in(reply), identity_in(reply)) == (cause, IDENTITY)


def test_without_edns_a_failure_is_as_short_as_its_query(server):
    message = dns.message.make_query("out.test", "A")
    reply = ask(server, message, FAR)
    assert (reply.rcode(), len(reply.wire)) == (dns.rcode.REFUSED, len(message.to_wire()))


def test_a_busy_forwarder_and_a_starting_server_say_so(server, monkeypatch):
    monkeypatch.setattr(handler, "MAX_ASKING", 0)
    monkeypatch.setattr(handler, "RESERVE", 0)
    assert cause_in(ask(server, query("out.test"))) == causes.TOO_MANY_FORWARDED
    monkeypatch.setattr(server.world.catalog, "complete", False)
    assert cause_in(ask(server, query("www.ex.test"))) == causes.STARTING


@pytest.mark.parametrize(
    ("cluster_id", "slots", "cause"),
    [
        ("", 9, causes.TAKES_NO_UPDATES),
        ("a", 9, causes.UPDATE_NOT_RELAYED),
        ("a", 0, causes.TOO_MANY_UPDATES),
    ],
)
async def test_an_update_that_is_not_relayed_tells_why(monkeypatch, cluster_id, slots, cause):
    monkeypatch.setattr(update, "MAX_SLOTS", slots)
    catalog = World(zone(updates=[{"key": "k"}])).catalog
    responder = Responder(catalog, routes=[Route(is_update, update.UpdateRelay(catalog, cluster_id))])
    reply = responder.answer(an_update(KEY).to_wire(), False, NEAR)
    wire = reply if isinstance(reply, bytes) else await anext(reply)
    assert cause_in(dns.message.from_wire(wire)) == cause


def test_an_exception_tells_nothing_of_itself():
    class Failing:
        def handle(self, query, client):
            raise KeyError("a secret")

    responder = Responder(World(zone()).catalog, routes=[Route(is_ordinary, Failing())])
    wire = responder.answer(query("out.test").to_wire(), False, NEAR)
    assert cause_in(dns.message.from_wire(wire)) == causes.INTERNAL_ERROR


def test_a_reply_over_the_rate_limit_amplifies_no_more_than_a_cookie(server):
    limiter = Limiter(1, 1)
    protection = Protection(server.responder.answer, limiter=limiter, identity=IDENTITY)
    for message in (query("www.ex.test"), an_update()):
        wire = message.to_wire()
        replies = (dns.message.from_wire(protection.answer(wire, False, FAR)) for _ in range(99))
        slipped = next(reply for reply in replies if reply.flags & dns.flags.TC)
        assert identity_in(slipped) is None and len(slipped.wire) <= len(wire) + 16
    assert cause_in(slipped) == causes.RATE_LIMITED


@pytest.mark.parametrize("cause", CAUSES, ids=lambda cause: cause.text)
def test_each_cause_is_documented_and_fits_beside_the_longest_name_and_every_option(cause):
    def answer(wire, tcp, client, spare):
        return causes.failure(Query.parse(wire, tcp, IDENTITY), cause)

    message = query(LONGEST, options=[NSID, SUBNET, COOKIE], payload=512)
    reply = parse(Protection(answer, use_cookies=True).answer(message.to_wire(), False, NEAR), message)
    assert len(reply.wire) <= 512 and (cause_in(reply), len(reply.options)) == (cause, 4)
    page = (ROOT / "docs/reference/dns.md").read_text()
    text = f"`{cause.text}`" if cause.text else "none"
    assert f"| {dns.rcode.to_text(cause.rcode)} | {cause.code} | {text} |" in page


async def test_a_signature_goes_before_the_identity_the_text_and_the_code():
    names = [".".join(["k"] * labels) for labels in range(1, 62, 2)]
    server = primary.Server(zone(transfer={"allow": ["10.0.0.0/8"], "keys": names}))
    server.catalog.identity = IDENTITY
    server.primary.keyring.replace({zone_key(): dict.fromkeys(names, TsigKey("hmac-sha512", SECRET))})
    seen = set()
    for name in names:
        message = query(LONGEST, "IXFR", key=dns.tsig.Key(name, SECRET, "hmac-sha512"), payload=512)
        (reply,) = await server.send(message, tcp=False)
        assert reply.rcode() == dns.rcode.REFUSED and len(reply.wire) <= 512
        seen |= {(identity_in(reply), error.text) for error in reply.extended_errors()}
    assert seen >= {(IDENTITY, None), (None, causes.TRANSFER_NOT_ALLOWED.text), (None, None)}


ANSWERS = {
    "an address": query("www.ex.test"),
    "no name": query("none.ex.test"),
    "a truncated reply": query("www.ex.test", "TXT", payload=512),
    "a view": query("split.ex.test", options=[dns.edns.ECSOption("10.0.0.0", 24), NSID, COOKIE]),
    "a reverse name": query("1.0.0.10.in-addr.arpa", "PTR"),
    "a signed query": query("www.ex.test", key=KEY),
    "data in the option": query("www.ex.test", options=[dns.edns.NSIDOption(b"ignored")] * 2),
    "a malformed cookie": query("www.ex.test", options=[NSID, dns.edns.GenericOption(dns.edns.COOKIE, b"c")]),
    "an unserved type": query("www.ex.test", "MAILB"),
}


@pytest.mark.parametrize("case", ANSWERS)
def test_any_reply_has_the_identity(server, case):
    reply = ask(server, ANSWERS[case])
    assert identity_in(reply) == IDENTITY and not reply.extended_errors()
    scopes = [subnet.scopelen for subnet in reply.get_options(dns.edns.ECS)]
    assert scopes == ([8] if case == "a view" else [])


def test_a_transfer_has_the_identity_under_its_signature(server):
    reply = ask(server, query("ex.test", "AXFR", key=KEY), tcp=True)
    assert reply.answer and reply.had_tsig and identity_in(reply) == IDENTITY


def test_a_forwarded_reply_has_our_identity_and_fits(server, monkeypatch):
    truncated = set()
    for size in range(130, 220, 3):
        message = query(f"n{size}.out.test", "TXT", options=[NSID, COOKIE], payload=512)
        theirs = dns.message.make_response(query(f"n{size}.out.test", "TXT", id=0))
        theirs.use_edns(options=[dns.edns.NSIDOption(b"theirs")])
        text = f"{'x' * 200} {'y' * size}"
        theirs.answer.append(dns.rrset.from_text(message.question[0].name, 9, "IN", "TXT", text))
        monkeypatch.setattr(server, "upstream_reply", theirs.to_wire())
        reply = ask(server, message)
        assert identity_in(reply) == IDENTITY and len(reply.wire) <= 512
        truncated.add(not reply.answer)
    assert truncated == {True, False}


@pytest.mark.parametrize("name", ["id.server", "HostName.Bind"])
def test_a_stranger_gets_the_identity_only_if_the_server_has_one(server, monkeypatch, name):
    assert ask(server, query(name, "TXT", "CH"), FAR).answer[0][0].strings == (IDENTITY,)
    assert identity_in(ask(server, query("www.ex.test", options=[COOKIE]))) is None
    monkeypatch.setattr(server.world.catalog, "identity", b"")
    reply = ask(server, query(name, "TXT", "CH"), FAR)
    assert (cause_in(reply), identity_in(reply)) == (causes.FOREIGN_CLASS, None)


def test_a_relayed_update_carries_a_bounded_identity():
    relayed = Relayed(b"t", b"m", identity=IDENTITY)
    assert Relayed.decode(relayed.encode()) == relayed
    for identity in (IDENTITY + b"x", "text"):
        with pytest.raises(FormatError):
            Relayed.decode(pack(relayed._asdict() | {"identity": identity}))
