"""A name server with every handler, and no socket."""

import asyncio
import atexit
from contextlib import suppress
from functools import cache
from unittest.mock import patch

import dns.message

from kubedns_common.answer.query import MAX_IDENTITY_BYTES
from kubedns_common.api.tsig import TsigKey
from kubedns_nameserver.serve.handlers.chaos import ChaosHandler
from kubedns_nameserver.serve.handlers.forward import handler
from kubedns_nameserver.serve.handlers.forward.message import BadReplyError, Reply
from kubedns_nameserver.serve.handlers.routes import all_routes
from kubedns_nameserver.serve.handlers.transfer.primary import Primary
from kubedns_nameserver.serve.handlers.update import UpdateRelay
from kubedns_nameserver.serve.protection import Protection
from kubedns_nameserver.serve.responder import Responder
from tests.support.discovery import member, part, service, sky
from tests.support.objects import endpoint, entry, records, target, zone
from tests.support.views import INSIDE, to
from tests.support.world import World, zone_key

A, B = "192.0.2.1", "192.0.2.2"
NEAR, FAR = ("127.0.0.1", 5353), ("2001:db8::1", 5353, 0, 0)
SECRET = b"s" * 32
IDENTITY = b"i" * MAX_IDENTITY_BYTES
QR, OPCODE = 0x80, 0x78  # These are masks for the third byte of a message.
_NO_SUBNET = b"\0\x08\0\x04\0%c\0\0"  # This is an empty client subnet option, with a gap for its family.


def world():
    own, trusted = {"allow": ["127.0.0.0/8"]}, {"namespace": "dns-system"}
    sources = {"skydns": {}, "services": {"namespaces": ["*"], "pods": "insecure"}}
    forward = own | {"to": ["127.0.0.1:1"], "stubs": {"stub.test": ["127.0.0.1:2"]}}
    views = [
        {"name": "office", "networks": ["10.0.0.0/8", "fd00::/8"], "trustSubnetFrom": ["127.0.0.1"]},
        {"name": "eu", "places": {"datacenter": ["eu"]}},
    ]
    made = World(
        zone(
            transfer=own | {"keys": ["k"]}, updates=[{"key": "k"}], sources={"dnsEndpoints": {}}, views=views
        ),
        entry("split", targets=[to(INSIDE, "office"), to(A, weight=1), to(B, weight=2)]),
        zone("eu", "eu", parentRef="main"),
        entry("www", A=[A], TXT=["x" * 600], records=records(MX="10 www")),
        entry("link", CNAME="www.ex.test"),
        entry("loop", CNAME="loop.ex.test"),
        entry("wild", "*.w", A=[A]),
        entry("cut", NS=["ns.cut.ex.test."]),
        entry("glue", "ns.cut", A=[B]),
        entry("old", records=records(DNAME=f"{'x' * 60}.w.ex.test.")),
        endpoint("geo", target("geo.ex.test", [A, B], strategy="geoip")),
        zone("sky", "sky.test", sources=sources, forward=forward, **trusted),
        sky("a.east", host=A, port=80, text="t"),
        sky("b.east", host="out.test", mail=True),
        service("web", "10.0.0.1"),
        service("db"),
        part("db", member("10.0.0.2", "one")),
    )
    assert not [verdict.fault for verdict in made.verdicts.values() if verdict.fault]
    return made


class _Strict(Responder):
    """A responder that raises the errors which the real one hides behind SERVFAIL."""

    def _failed(self, query):
        raise


class Server:
    """Serves `world()`. Every forwarded query gets `upstream_reply`, so nothing is sent."""

    def __init__(self):
        self.world, self.upstream_reply = world(), b""
        catalog = self.world.catalog
        catalog.identity = IDENTITY
        primary = Primary(catalog, None, [])
        primary.keyring.replace({zone_key(): {"k": TsigKey("hmac-sha256", SECRET)}})
        for root, version in self.world.versions.items():
            catalog.put(root, version)
        self.forwarder = handler.Forwarder(catalog)
        routes = all_routes(
            updates=UpdateRelay(catalog, "default"),
            transfers=primary.handler,
            chaos=ChaosHandler(catalog, self.forwarder.cache),
            forwarder=self.forwarder,
        )
        self.responder = _Strict(catalog, routes=routes)
        self.protection = Protection(self.responder.answer, use_cookies=True, identity=IDENTITY)
        self.loop = asyncio.new_event_loop()
        atexit.register(self.loop.close)

    async def ask(self, servers, question, options, tcp):
        """Stand in for `Upstream.ask`."""
        with suppress(BadReplyError):
            return Reply(self.upstream_reply, question.query(bytes(2), options))
        return None

    def run(self, work):
        with patch.object(handler.Upstream, "ask", self.ask):
            return self.loop.run_until_complete(work)

    async def replies(self, query, tcp=False, client=NEAR, guarded=False):
        answerer = self.protection if guarded else self.responder
        found = answerer.answer(query, tcp, client)
        if isinstance(found, bytes):
            return [found]
        if not found:
            return []
        return [reply async for reply in found]


server = cache(Server)


def parsed(reply):
    """Parse a reply with dnspython, which raises unless it is well-formed."""
    # We echo dig's family 0, which dnspython refuses.
    reply = reply.replace(_NO_SUBNET % 0, _NO_SUBNET % 1)
    # The opcode is cleared, since dnspython has rules of its own for the question of an UPDATE.
    return dns.message.from_wire(reply[:2] + bytes([reply[2] & ~OPCODE]) + reply[3:], keyring=False)
