"""etcd's HTTP routes. They are an application of their own, so that each API keeps its form of errors."""

import asyncio
import hashlib
import logging
from collections.abc import Callable

from prometheus_client import Counter
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from kubedns_common.api.keys import Json
from kubedns_common.kube.client import Kube, KubeError
from kubedns_restapi.registration.caller import TOKEN, CallerKube, token_in
from kubedns_restapi.registration.command import parse
from kubedns_restapi.registration.errors import Code, EtcdError
from kubedns_restapi.registration.operations import perform
from kubedns_restapi.registration.store import Store

KEYS = "/v2/keys"
MAX_BODY_BYTES = 64 * 1024
BODY_SECONDS = 10
AT_ONCE = 16  # the others wait, so that callers cannot flood the API server through us
QUEUE_SECONDS = 10
VERSION = {"etcdserver": "2.3.8", "etcdcluster": "2.3.0"}  # the last without v3, which clients must not try

log = logging.getLogger(__name__)
_REQUESTS = Counter("kubedns_skydns_requests", "Requests to /v2/keys.", ["status"])


class EtcdApi:
    """Answers etcd's routes, and hands every other request to the application behind it."""

    def __init__(self, kube: Kube, namespace: str, is_healthy: Callable[[], bool]) -> None:
        """If `kube` is a CallerKube, each request needs a token."""
        self._kube = kube
        self._namespace = namespace
        self._is_healthy = is_healthy
        self._id = hashlib.sha256(namespace.encode()).hexdigest()[:16]
        self._slots = asyncio.Semaphore(AT_ONCE)
        for status in (200, 201, 503):  # from 0, or rate() would miss the first ones
            _REQUESTS.labels(status)

    def before(self, other: ASGIApp) -> ASGIApp:
        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            path = scope["path"]
            if scope["type"] != "http" or not (path.startswith("/v2/") or path in ("/version", "/health")):
                await other(scope, receive, send)
                return
            response = await self._respond(Request(scope, receive))
            response.headers["X-Etcd-Cluster-Id"] = self._id
            await response(scope, receive, send)

        return serve

    async def _respond(self, request: Request) -> Response:
        path = request.scope["path"]
        is_key = path == KEYS or path.startswith(f"{KEYS}/")
        methods = ("HEAD", "GET", "PUT", "POST", "DELETE") if is_key else ("HEAD", "GET")
        if request.method not in methods:
            return PlainTextResponse("Method Not Allowed\n", 405, {"Allow": ",".join(methods)})
        return await self._keys(request) if is_key else self._about(request)

    def _about(self, request: Request) -> Response:
        # Clients go on with the URL that we name, and only theirs is known to reach us.
        scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
        url = f"{scheme}://{request.url.netloc}"
        match request.scope["path"].rstrip("/"):
            case "/version":
                return JSONResponse(VERSION)
            case "/health":
                healthy = self._is_healthy()
                return JSONResponse({"health": str(healthy).lower()}, 200 if healthy else 503)
            case "/v2/members":
                member = {"id": self._id, "name": "kubedns", "peerURLs": [], "clientURLs": [url]}
                return JSONResponse({"members": [member]})
            case "/v2/machines":
                return PlainTextResponse(url)
        return PlainTextResponse("404 page not found\n", 404)

    async def _keys(self, request: Request) -> Response:
        store, headers = Store(self._kube, self._namespace), {}
        try:
            status, body = await self._perform(request, store)
            headers = {"X-Raft-Index": str(store.index), "X-Raft-Term": "1"}
        except EtcdError as error:
            code, status = error.code, error.code.status
            body = {"errorCode": code.number, "message": code.message, "cause": str(error)}
            body["index"] = store.index
            if code is Code.UNAUTHENTICATED:
                headers = {"WWW-Authenticate": 'Basic realm="kubedns"'}
        _REQUESTS.labels(status).inc()
        return JSONResponse(body, status, headers | {"X-Etcd-Index": str(store.index)})

    async def _perform(self, request: Request, store: Store) -> tuple[int, Json]:
        if isinstance(self._kube, CallerKube):
            TOKEN.set(token_in(request.headers.get("Authorization", "")))
        command = parse(
            "GET" if request.method == "HEAD" else request.method,
            request.scope["path"].removeprefix(KEYS),
            request.scope["query_string"],
            await _body(request),
            request.headers.get("Content-Type", ""),
        )
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._slots.acquire()
        except TimeoutError:
            raise EtcdError(Code.UNAVAILABLE, "too many requests are waiting") from None
        try:
            reply = await perform(command, store)
        except KubeError as error:
            raise self._explained(error) from None
        finally:
            self._slots.release()
        status = 201 if reply["action"] != "get" and "prevNode" not in reply else 200
        if command.no_value_on_success and command.method in ("PUT", "POST"):
            return status, {"action": reply["action"]}
        return status, reply

    def _explained(self, error: KubeError) -> EtcdError:
        token = TOKEN.get("")
        # A proxy's error page may quote the request, in whole or in part.
        text = str(error) if error.names_object or not error.status else f"HTTP {error.status}"
        if token and error.status == 401:
            return EtcdError(Code.UNAUTHENTICATED, "the token is not valid")
        if token and error.status == 403:
            return EtcdError(Code.FORBIDDEN, str(error))
        if error.status in (400, 422):
            return EtcdError(Code.BAD_FIELD, str(error))
        log.warning("registration: %s", text if token else error)
        return EtcdError(Code.UNAVAILABLE, f"the Kubernetes API: {text if error.status else 'no answer'}")


async def _body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise EtcdError(Code.BAD_FORM, f"the body has more than {MAX_BODY_BYTES} bytes")
    except (TimeoutError, ClientDisconnect):
        raise EtcdError(Code.BAD_FORM, "the body is incomplete") from None
    return body
