"""A primary name server without sockets, and the TSIG keys that it knows."""

import dns.message
import dns.rcode
import dns.tsig
import dns.xfr
import dns.zone

from kubedns_common.answer.catalog import Catalog
from kubedns_common.api.tsig import TsigKey
from kubedns_nameserver.serve.handlers.routes import Route, is_transfer_or_signed
from kubedns_nameserver.serve.handlers.transfer.primary import Primary
from kubedns_nameserver.serve.responder import Responder
from tests.support.world import World, zone_key

OPEN = {"allow": ["127.0.0.0/8"]}
SECRET, OTHER = b"s" * 32, b"o" * 32
XFR, ACME = dns.tsig.Key("xfr", SECRET), dns.tsig.Key("acme", OTHER)
KEYS = {"xfr": TsigKey("hmac-sha256", SECRET), "acme": TsigKey("hmac-sha256", OTHER)}


class Server:
    """A primary without sockets. Each `apply` gives the zones that it changes the next serial."""

    def __init__(self, *objects, serial=100):
        self.world = World()
        self.catalog = Catalog()
        self.catalog.complete = True
        self.primary = Primary(self.catalog, None, [])
        self.primary.keyring.replace({zone_key(): KEYS})
        self.responder = Responder(self.catalog, routes=[Route(is_transfer_or_signed, self.primary.handler)])
        self.serial, self.versions = serial - 1, {}
        self.apply(*objects)

    def apply(self, *objects, delete=()):
        self.serial = (self.serial + 1) % 2**32
        for root in self.world.apply(*objects, delete=delete).roots:
            compiled, old = self.world.engine.view.root(root), self.versions.get(root)
            self.versions[root] = compiled.content().version(self.serial, old)
            self.catalog.put(root, self.versions[root])

    async def raw(self, wire, tcp=True, host="127.0.0.1"):
        replies = self.responder.answer(wire, tcp, (host, 5353))
        return [replies] if isinstance(replies, bytes) else [reply async for reply in replies]

    async def send(self, query, **options):
        """Return the replies, with their signatures checked."""
        replies, chain = [], None
        for wire in await self.raw(query.to_wire(), **options):
            replies.append(
                dns.message.from_wire(
                    wire,
                    query.keyring,
                    query.mac,
                    xfr=True,
                    tsig_ctx=chain,
                    multi=True,
                    one_rr_per_rrset=True,
                )
            )
            chain = replies[-1].tsig_ctx
            assert replies[-1].had_tsig == query.had_tsig
        return replies

    async def rcode(self, query, **options):
        return dns.rcode.to_text((await self.send(query, **options))[0].rcode())

    async def copy(self, apex="ex.test", into=None, signed=None):
        """Return a new copy by AXFR, or `into` brought up to date by IXFR."""
        copy = dns.zone.Zone(apex, relativize=False) if into is None else into
        query, serial = dns.xfr.make_query(copy, keyring=signed)
        self.replies = await self.send(query)
        with dns.xfr.Inbound(copy, query.question[0].rdtype, serial) as inbound:
            for reply in self.replies:
                is_complete = inbound.process_message(reply)
            assert is_complete
        return copy
