"""A request for an explanation: checked, and answered within what its caller may read."""

import asyncio
import ipaddress
from collections.abc import Awaitable, Callable, Iterable, Set
from functools import partial
from typing import TypeVar

import dns.exception
import dns.rdatatype

from kubedns_common.answer import nodes
from kubedns_common.api.keys import Key, Tenant
from kubedns_common.compile.parse.names import BadValueError, absolute_name, quoted
from kubedns_restapi.insight.explain import Question, explain, near
from kubedns_restapi.insight.grantees import for_grantee, is_granted
from kubedns_restapi.insight.schema import Explained
from kubedns_restapi.lookup import LookupFailedError, RestLookup

EXPLAIN, OVERVIEW = "/api/v1/explain/", "/api/v1/status/"
MAX_NAMESPACES = 64  # asked about for one request

T = TypeVar("T")

# Gets the Authorization header, the cluster and the namespace. Refuses with a LookupFailedError.
Guard = Callable[[str, str, str], Awaitable[None]]
Admit = Callable[[str], Awaitable[None]]  # gets a namespace, or "" for all; refuses with a LookupFailedError


def question_of(member: str, name: str, rtype: str, client: str | None) -> Question:
    try:
        number = dns.rdatatype.from_text(rtype)
    except (dns.exception.DNSException, ValueError):
        number = dns.rdatatype.NONE
    if not number or (dns.rdatatype.is_metatype(number) and number != nodes.ANY):
        raise LookupFailedError(400, f"{quoted(rtype)} is not a type of record; use a name like A or MX")
    try:
        address = ipaddress.ip_address(client.partition("%")[0]) if client else None
    except ValueError:
        raise LookupFailedError(400, f"client: {quoted(client)} is not an IP address") from None
    try:
        return Question(member, absolute_name(name), int(number), address)
    except BadValueError as error:
        raise LookupFailedError(400, str(error)) from None


async def locked(rest: RestLookup, work: Callable[[], T]) -> T:
    """Work with every zone locked. Callers queue, or a long compile would have them take all threads."""

    def run() -> T:
        rest.prepare_lookup()
        with rest.lock:
            return work()

    async with rest.queue_for_lock:
        return await asyncio.to_thread(run)


async def locked_for(rest: RestLookup, tenant: Tenant, work: Callable[[], T], *, is_brief: bool) -> T:
    """Work with one tenant's zones locked. A tenant gets one thread at a time, and leaves others theirs."""

    def run() -> T:
        rest.prepare_lookup()
        with rest.lock.of(frozenset({tenant}), is_brief=is_brief):
            return work()

    async with rest.tenant_queues.setdefault(tenant, asyncio.Lock()):
        return await asyncio.to_thread(run)


async def prepare_overview(rest: RestLookup, member: str, namespaces: Set[str] | None) -> None:
    """List the names of the root zones in these namespaces, or with None in all, unless that is done.

    An overview would do it with every zone locked, and one large zone would then hold up all tenants.
    """

    def list_names(root: Key) -> None:
        if rest.index.view.is_root(root):  # It may have been deleted meanwhile.
            rest.index.listing(root)

    for root in await locked(rest, rest.index.unlisted_roots):
        if root.member == member and (namespaces is None or root.namespace in namespaces):
            await locked_for(rest, root.tenant, partial(list_names, root), is_brief=False)


async def readable(admit: Admit, namespaces: Iterable[str]) -> set[str]:
    """Return those of the first namespaces that the caller may read. A bad token is refused."""
    found = set()
    for namespace in list(dict.fromkeys(namespaces))[:MAX_NAMESPACES]:
        try:
            await admit(namespace)
            found.add(namespace)
        except LookupFailedError as error:
            if error.status != 403:
                raise
    return found


async def explained(
    rest: RestLookup, question: Question, admit: Admit, namespace: str | None, zone: Key | None = None
) -> Explained:
    """With a `namespace`, which the caller may read, nothing of another one is named.

    The exception is a zone that grants it the name.
    """
    index = rest.index
    if namespace:
        visible = {namespace}
    else:
        zones = await locked(rest, lambda: near(index, question))
        visible = await readable(admit, (key.namespace for key in zones))
    found = await locked(
        rest,
        lambda: explain(index, question, lambda key: key.namespace in visible and zone in (None, key)),
    )
    if namespace and not found.explanations and not question.client and zone is None:
        # A client's address could choose a view that is not meant for the grantee.
        grants_it = partial(is_granted, index, namespace=namespace, name=question.name)
        found = await locked(rest, lambda: explain(index, question, grants_it))
        found.explanations = list(map(for_grantee, found.explanations))
    if not namespace:
        parts = (part for each in found.explanations for part in each.objects)
        visible |= await readable(admit, (part.object.namespace for part in parts if part.object))
    for each in found.explanations:
        for part in each.objects:
            if part.object and part.object.namespace not in visible:
                part.object = part.targets = None
        # That records are served is public. What else another namespace has tried is not.
        each.objects = [part for part in each.objects if part.object or part.role == "Serves"]
    return found


async def admit_all(namespace: str) -> None:
    """For a caller who may read every namespace."""
