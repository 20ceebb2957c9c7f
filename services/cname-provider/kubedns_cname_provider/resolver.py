"""Host names to addresses."""

import asyncio
from collections.abc import Sequence

import dns.asyncresolver
import dns.exception
import dns.name
import dns.nameserver
import dns.resolver

from kubedns_common.service.address import Address

MAX_ALIASES = 8


class PendingError(Exception):
    """The host names cannot be given yet. The text says what is awaited."""

    def __init__(self, message: str, reason: str = "NameserverPending") -> None:
        super().__init__(message)
        self.reason = reason


class Resolver:
    def __init__(self, servers: Sequence[Address]) -> None:
        self._servers = servers

    async def addresses(self, host: str) -> list[str]:
        """All of them or PendingError, so that a failure for one family never halves the set."""
        try:
            resolver = await self._configured()
            found = [address for rtype in ("A", "AAAA") for address in await _follow(resolver, host, rtype)]
        except (dns.exception.DNSException, OSError) as error:
            raise PendingError(f"{host} does not resolve yet ({type(error).__name__})") from None
        if not found:
            raise PendingError(f"{host} has no address yet")
        return found

    async def _configured(self) -> dns.asyncresolver.Resolver:
        resolver = dns.asyncresolver.Resolver(configure=not self._servers)
        if self._servers:
            loop = asyncio.get_running_loop()
            hosts = [(await loop.getaddrinfo(*server))[0][4][0] for server in self._servers]
            resolver.nameservers = [
                dns.nameserver.Do53Nameserver(str(host), server.port)
                for host, server in zip(hosts, self._servers, strict=True)
            ]
        return resolver


async def _follow(resolver: dns.asyncresolver.Resolver, host: str, rtype: str) -> list[str]:
    """A server that does not recurse leaves a chain of aliases unfinished."""
    name = dns.name.from_text(host)
    for _ in range(MAX_ALIASES + 1):
        answer = await resolver.resolve(name, rtype, raise_on_no_answer=False)
        if answer.rrset or answer.canonical_name == name:
            return sorted(str(record) for record in answer.rrset or ())
        name = answer.canonical_name
    return []
