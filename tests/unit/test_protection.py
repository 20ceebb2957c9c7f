"""Cookies and rate limiting, without sockets."""

import ipaddress
import random

import dns.edns
import dns.flags
import dns.message
import dns.rcode
import dns.rdatatype
import dns.rrset
import dns.tsig
import dns.update
import pytest

from kubedns_common.answer.cookies import exchange
from kubedns_common.answer.limiter import SECOND, Excess, Limiter
from kubedns_nameserver.serve.handlers.base import Handled
from kubedns_nameserver.serve.handlers.routes import Route, is_ordinary
from kubedns_nameserver.serve.protection import Protection
from kubedns_nameserver.serve.responder import Responder
from tests.support.objects import entry, zone
from tests.support.world import World

KEY, OTHER = bytes.fromhex("e5e973e5a6b2a43f48e7dc849e37bfcf"), bytes(16)
FIRST = bytes.fromhex("2464c4abcf10c957010000005cf79f111f8130c3eee29480")
THEN, HOME = 1559731985, bytes([198, 51, 100, 100])
CLIENT = ("192.0.2.9", 53)


def test_the_examples_of_rfc_9018():
    assert exchange([KEY], FIRST[:8], HOME, THEN) == (FIRST, False)
    renewed = bytes.fromhex("2464c4abcf10c957010000005cf7a871d4a564a1442aca77")
    assert exchange([KEY], FIRST, HOME, THEN + 2400) == (renewed, True)


@pytest.mark.parametrize(
    ("keys", "address", "age", "valid", "kept"),
    [
        ([KEY], HOME, 1800, True, True),
        ([KEY], HOME, 3600, True, False),
        ([KEY], HOME, 3601, False, False),
        ([KEY], HOME, -300, True, True),
        ([KEY], HOME, -301, False, False),
        ([KEY], bytes(4), 0, False, False),
        ([OTHER], HOME, 0, False, False),
        ([OTHER, KEY], HOME, 0, True, False),
        ([KEY, OTHER], HOME, 1, True, True),
    ],
)
def test_a_cookie_holds_for_its_address_key_and_hour(keys, address, age, valid, kept):
    cookie, proven = exchange(keys, FIRST, address, THEN + age)
    assert (proven, cookie == FIRST) == (valid, kept)
    assert exchange(keys[:1], cookie, address, THEN + age) == (cookie, True)


def test_a_prefix_gets_its_rate_and_every_second_excess_slips():
    limiter = Limiter(10, 2)
    limiter.multiplier = 0x9E3779B97F4A7C15  # these prefixes then share no slot

    def charge(host, seconds=0.0):
        return limiter.charge(ipaddress.ip_address(host).packed, int((5 + seconds) * SECOND))

    for spent, same, other in [
        ("192.0.2.1", "192.0.2.255", "192.0.3.1"),
        ("2001:db8::1", "2001:db8:0:ff::", "2001:db8:0:100::"),
    ]:
        assert [charge(spent) for _ in range(10)] == [None] * 10
        assert [charge(same) for _ in range(4)] == [Excess.SLIPPED, Excess.DROPPED] * 2
        assert charge(other) is None
        assert [charge(spent, n / 1000) for n in range(3001)].count(None) == 30
    never_slips = Limiter(1, 0)
    assert [never_slips.charge(HOME, 0) for _ in range(2)] == [None, Excess.DROPPED]


@pytest.fixture(scope="module")
def responder():
    sized = [entry(f"t{size}", TXT=["x" * 200, "y" * (size - 200)]) for size in range(390, 455)]
    return Responder(World(zone(), entry("web", A=["192.0.2.1"]), *sized).catalog)


def query(name="web.ex.test", rtype="A", cookie=b"12345678", **options):
    cookies = [dns.edns.GenericOption(dns.edns.COOKIE, cookie)]
    return dns.message.make_query(name, rtype, options=cookies + options.pop("more", []), **options)


def ask(protection, message, tcp=False):
    wire = protection.answer(message.to_wire(), tcp, CLIENT)
    return wire and dns.message.from_wire(wire, keyring=False)


def cookie_in(reply):
    (option,) = reply.get_options(dns.edns.COOKIE)
    return option.to_wire()


def test_a_reply_with_its_cookie_fits_the_clients_size(responder):
    protection, truncated = Protection(responder.answer, use_cookies=True), set()
    for size in range(390, 455):
        message = query(f"t{size}.ex.test", "TXT", payload=512, more=[dns.edns.ECSOption("192.0.2.0", 24)])
        reply = ask(protection, message)
        assert len(reply.wire) <= 512
        assert cookie_in(reply)[:8] == b"12345678"
        assert reply.get_options(dns.edns.ECS)
        is_truncated = bool(reply.flags & dns.flags.TC)
        assert is_truncated == (len(ask(protection, message, tcp=True).wire) > 512)
        truncated.add(is_truncated)
    assert truncated == {True, False}


@pytest.mark.parametrize("size", [0, 7, 9, 15, 41])
def test_a_malformed_cookie_is_an_error_only_where_cookies_are_on(responder, size):
    malformed = query(cookie=bytes(size))
    assert ask(Protection(responder.answer, use_cookies=True), malformed).rcode() == dns.rcode.FORMERR
    assert ask(Protection(responder.answer, limiter=Limiter(9, 2)), malformed).answer


def test_a_query_without_a_question_gets_a_cookie(responder):
    protection = Protection(responder.answer, use_cookies=True)

    def probe(cookie):
        message = query(cookie=cookie)
        message.question = []
        reply = ask(protection, message)
        return dns.rcode.to_text(reply.rcode()), cookie_in(reply)

    rcode, cookie = probe(b"12345678")
    assert (rcode, probe(cookie)[0], probe(cookie[:16] + bytes(8))[0]) == ("NOERROR", "NOERROR", "BADCOOKIE")


async def test_a_handler_that_fails_late_gives_a_counted_servfail():
    class Failing:
        def handle(self, query, client):
            return Handled(self.replies(query))

        async def replies(self, query):
            raise KeyError(query)
            yield  # This makes the method a generator, so it fails only when it is read.

    responder = Responder(World(zone()).catalog, routes=[Route(is_ordinary, Failing())])
    (wire,) = [reply async for reply in responder.answer(query("out.test").to_wire(), False, CLIENT)]
    (family,) = responder.collect()
    assert dns.message.from_wire(wire).rcode().name == "SERVFAIL"
    assert [(each.labels["rcode"], each.value) for each in family.samples if each.value] == [("SERVFAIL", 1)]


async def test_a_handlers_replies_get_the_cookie_unless_they_are_signed():
    key = dns.tsig.Key("k", b"secret")

    def handler(wire, tcp, client, spare):
        async def replies():
            asked = dns.message.from_wire(wire, keyring=key)
            reply = dns.message.make_response(asked)
            strings = 2 if asked.question[0].rdtype == dns.rdatatype.TXT else 1  # Two exceed 512 bytes.
            text = " ".join(["x" * 225] * strings)
            reply.answer.append(dns.rrset.from_text("web.ex.test.", 1, "IN", "TXT", text))
            yield reply.to_wire()

        return replies()

    async def relayed(message):
        protection = Protection(handler, use_cookies=True)
        (wire,) = [reply async for reply in protection.answer(message.to_wire(), False, CLIENT)]
        return dns.message.from_wire(wire, keyring=key, request_mac=message.mac)

    small, large = await relayed(query(payload=512)), await relayed(query(rtype="TXT", payload=512))
    assert small.answer and cookie_in(small)
    assert large.flags & dns.flags.TC and cookie_in(large)
    signed = query()
    signed.use_tsig(key)
    assert (await relayed(signed)).had_tsig


def test_an_update_that_slips_does_not_look_done(responder):
    protection = Protection(responder.answer, use_cookies=True, limiter=Limiter(1, 1))
    update = dns.update.UpdateMessage("ex.test", keyring=dns.tsig.Key("k", b"secret"))
    replies = (ask(protection, update) for _ in range(9))
    slipped = next(reply for reply in replies if reply.flags & dns.flags.TC)
    assert slipped.rcode() == dns.rcode.SERVFAIL


def test_no_packet_raises_or_gets_more_than_a_cookie_back_once_limited(responder):
    rng = random.Random(1)
    protection = Protection(responder.answer, use_cookies=True)
    limited = Protection(responder.answer, use_cookies=True, limiter=Limiter(1, 1))
    grown = 0
    for _ in range(1500):
        wire = bytearray(query().to_wire())
        for _ in range(rng.randint(1, 3)):
            wire[rng.randrange(len(wire))] = rng.choice([0, 1, 8, 10, 41, 192, rng.randrange(256)])
        packet = bytes(wire[: rng.choice([99, 99, rng.randrange(99)])])
        assert (protection.answer(packet, False, CLIENT) or packet)[:2] == packet[:2]
        excess_before = sum(limited.excess.values())
        reply = limited.answer(packet, False, CLIENT)
        if sum(limited.excess.values()) > excess_before:
            grown = max(grown, len(reply) - len(packet))
    assert grown == 16
