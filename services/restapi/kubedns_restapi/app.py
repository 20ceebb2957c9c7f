"""The HTTP routes."""

import asyncio
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any
from weakref import WeakValueDictionary

from fastapi import Depends, FastAPI, Path, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from fastapi.security import HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException

from kubedns_restapi.history.requests import ReadJournal
from kubedns_restapi.history.routes import add_history_routes
from kubedns_restapi.insight.requests import Guard
from kubedns_restapi.insight.routes import add_insight_routes
from kubedns_restapi.lookup import LookupFailedError, RestLookup
from kubedns_restapi.schema import Answer, Failure, Info, RecordsForm

_OTHER_METHODS = ["HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
_FAILURES: dict[int | str, dict[str, Any]] = {
    400: {"model": Failure, "description": "Outside the zone, no match, or a malformed request"},
    401: {"model": Failure, "description": "With --rest-auth: no valid bearer token"},
    403: {"model": Failure, "description": "With --rest-auth: the caller may not read the namespace's zones"},
    404: {"model": Failure, "description": "No such cluster, or no such zone is served"},
    503: {"model": Failure, "description": "The view of the cluster is not complete yet"},
    "default": {"model": Failure, "description": "Any other failure"},
}

_Find = Callable[[str, str, str, str, RecordsForm], list[Info]]

Cluster = Annotated[str, Path(description="The cluster id, `default` unless set otherwise.")]
Zone = Annotated[str, Path(description="The name of the HostedZone, or else of the DNSZone.")]
Form = Annotated[RecordsForm | None, Query(description="The form of `records` in the answer.")]


def create_app(
    rest: RestLookup,
    default_form: RecordsForm,
    guard: Guard | None = None,
    read_journal: ReadJournal | None = None,
) -> FastAPI:
    app = FastAPI(title="kubedns", version=version("kubedns"), redirect_slashes=False)

    async def admit(request: Request) -> None:
        if guard:
            path = request.path_params
            await guard(request.headers.get("Authorization", ""), path["cluster"], path["namespace"])

    # HTTPBearer only describes the scheme, so that /docs offers a field for the token.
    token_field = [Depends(HTTPBearer(auto_error=False))] if guard else []
    guarded = [*token_field, Depends(admit)] if guard else []

    def route(path: str, **settings: Any) -> Callable[[Callable[..., Any]], None]:
        """Clients of the Go server may use any method; the docs show GET."""

        def add(handler: Callable[..., Any]) -> None:
            app.add_api_route(path, handler, response_model_exclude_none=True, **settings)
            app.add_api_route(
                path,
                handler,
                response_model_exclude_none=True,
                methods=_OTHER_METHODS,
                include_in_schema=False,
                dependencies=settings.get("dependencies"),
            )

        return add

    # A namespace gets one thread at a time, or those that wait for its compile would take them all.
    namespace_locks = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    async def look_up(
        find: _Find, cluster: str, namespace: str, zone: str, text: str, form: RecordsForm | None
    ) -> Answer:
        async with namespace_locks.setdefault((cluster, namespace), asyncio.Lock()):
            return Answer(
                infos=await run_in_threadpool(find, cluster, namespace, zone, text, form or default_form)
            )

    @route("/api/v1/zones/{cluster}/{namespace}/{zone}/{name}", responses=_FAILURES, dependencies=guarded)
    async def look_up_name(
        cluster: Cluster, namespace: str, zone: Zone, name: str, records: Form = None
    ) -> Answer:
        """The records of a full name in a root zone."""
        return await look_up(rest.by_name, cluster, namespace, zone, name, records)

    @route("/api/v1/ips/{cluster}/{namespace}/{zone}/{address}", responses=_FAILURES, dependencies=guarded)
    async def look_up_address(
        cluster: Cluster, namespace: str, zone: Zone, address: str, records: Form = None
    ) -> Answer:
        """The entries that have an IPv4 or IPv6 address, in a zone and the zones nested in it."""
        return await look_up(rest.by_address, cluster, namespace, zone, address, records)

    add_insight_routes(app, rest, guard, token_field, _FAILURES)  # These call the guard themselves.
    add_history_routes(app, rest, read_journal, guarded, _FAILURES)

    @route("/api/status")
    async def status() -> dict[str, str]:
        return {"status": "running"}

    @route("/api/metrics", response_class=PlainTextResponse)
    def metrics() -> Response:
        """Prometheus metrics."""
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    @route("/readyz", responses={503: _FAILURES[503]})
    async def ready() -> dict[str, str]:
        rest.require_complete()
        return {"status": "ready"}

    for kind in (LookupFailedError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _failure)
    return app


def _failure(request: Request, error: Exception) -> Response:
    status, message = 500, "internal failure"
    if isinstance(error, LookupFailedError):
        status, message = error.status, str(error)
    elif isinstance(error, RequestValidationError):
        status, message = 400, "; ".join(f"{item['loc'][-1]}: {item['msg']}" for item in error.errors())
    elif isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
        if status == 404 and request.scope["path"].startswith(("/api/v1/zones/", "/api/v1/ips/")):
            status = 400
            message = "the path needs four segments: cluster, namespace, zone, and name or address"
    return JSONResponse({"error": message}, status, _HEADERS.get(status))
