"""Who is looking, and what they may see. The token in the cookie gets the same checks as one sent to REST."""

from collections.abc import Iterable
from urllib.parse import parse_qsl, urlencode, urlsplit

from starlette.requests import Request
from starlette.responses import Response

from kubedns_common.api.keys import Key, Tenant
from kubedns_restapi.insight.requests import Guard, readable
from kubedns_restapi.lookup import LookupFailedError

PREFIX = "/console"
MAX_TOKEN_BYTES = 3800  # Browsers drop a cookie of over 4096 bytes in silence.
MAX_FORM_BYTES = 65_536


class Viewer:
    """The caller of one request, with the fleet member and the namespace that they have chosen."""

    def __init__(self, request: Request, guard: Guard | None, token: str | None = None) -> None:
        """A `token` takes the place of the one that the request has."""
        self.member = request.query_params.get("member", "")
        self.namespace = request.query_params.get("namespace", "").strip()
        self.cluster = f"source#{self.member}" if self.member else "source"
        self.has_cookie = guard is not None and _cookie_name(request) in request.cookies
        self._guard = guard
        if token is not None:
            self._authorization = f"Bearer {token}"
        elif self.has_cookie:
            self._authorization = f"Bearer {request.cookies[_cookie_name(request)]}"
        else:  # A proxy that signs users in sends this header.
            self._authorization = request.headers.get("Authorization", "")

    async def admit(self, namespace: str) -> None:
        """Refuse unless they may read the namespace, or with "" all of them."""
        if self._guard:
            await self._guard(self._authorization, self.cluster, namespace)

    async def reads_all(self) -> bool:
        """Return whether they may read every namespace. A bad token is refused."""
        return bool(await readable(self.admit, [""]))

    def link(self, path: str, **query: object) -> str:
        """Return an address that keeps their choices."""
        chosen = {"member": self.member, "namespace": self.namespace} | query
        given = urlencode({name: value for name, value in chosen.items() if value})
        return f"{path}?{given}" if given else path


class Sight:
    """The namespaces whose objects one page may name."""

    def __init__(self, member: str, namespaces: Iterable[str] | None) -> None:
        """With None, it may name those of all."""
        self.member = member
        self.namespaces = None if namespaces is None else frozenset(namespaces)

    def __contains__(self, key: Key) -> bool:
        return self.has_tenant(key.tenant)

    def has_tenant(self, tenant: Tenant) -> bool:
        member, namespace = tenant
        return member == self.member and (self.namespaces is None or namespace in self.namespaces)


async def posted_form(request: Request) -> dict[str, str]:
    """Return a form's fields, unless another site's page has sent it."""
    if not _is_from_this_site(request):
        raise LookupFailedError(403, "the form came from another site")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_FORM_BYTES:
            raise LookupFailedError(413, "the form is too large")
    return dict(parse_qsl(body.decode(errors="replace")))


def _is_from_this_site(request: Request) -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):  # Browsers send this only to HTTPS and to loopback.
        return site == "same-origin"
    origin = request.headers.get("Origin")
    if origin is None:
        return True
    try:
        return urlsplit(origin).netloc == request.headers.get("Host")
    except ValueError:
        return False


def own_page(address: str) -> str:
    """Return the address if it is one of the console, and else that of the first page."""
    return address if address.startswith(("/?", f"{PREFIX}/")) else "/"


def is_over_tls(request: Request) -> bool:
    """The proxy's header can be trusted, since whoever makes it up only gets a stricter cookie."""
    return "https" in (request.scope["scheme"], request.headers.get("X-Forwarded-Proto"))


def keep_token(request: Request, response: Response, token: str) -> None:
    """Have the browser keep the token until it closes, or forget it if it is empty."""
    # With Lax, a link from another site opens signed in. That is safe, since no page changes anything.
    response.set_cookie(
        _cookie_name(request),
        token,
        max_age=None if token else 0,
        secure=is_over_tls(request),
        httponly=True,
        samesite="lax",
    )


def _cookie_name(request: Request) -> str:
    """With this prefix, a browser lets no other host and no plain connection set the cookie."""
    return "__Host-kubedns-token" if is_over_tls(request) else "kubedns-token"
