"""The console's routes, which stand before those of REST."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib.resources import files

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from kubedns_restapi.console import access
from kubedns_restapi.console.access import PREFIX, Viewer
from kubedns_restapi.console.activity import Activity
from kubedns_restapi.console.pages import Content, Pages, UnchangedError
from kubedns_restapi.console.rendering import render
from kubedns_restapi.history.requests import Histories, ReadJournal
from kubedns_restapi.insight.requests import Guard
from kubedns_restapi.lookup import LookupFailedError, RestLookup

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",  # After a sign-out, the browser's history must not show a page.
}
_STATIC_TYPES = {"console.css": "text/css", "console.js": "text/javascript", "icon.svg": "image/svg+xml"}

_Page = Callable[[Request, Viewer], Awaitable[Content]]


class Console:
    """Serves the pages, their static files and the sign-in, and hands other requests to REST.

    Its owner makes it before the lookup's first step, runs its `activity`, and puts it `before` REST.
    """

    def __init__(
        self, rest: RestLookup, guard: Guard | None = None, read_journal: ReadJournal | None = None
    ) -> None:
        self.activity = Activity(rest)
        self._guard = guard
        folder = files("kubedns_restapi.console") / "static"
        self._static = {name: (folder / name).read_bytes() for name in _STATIC_TYPES}
        pages = Pages(rest, self.activity, Histories(rest, read_journal))
        zone = PREFIX + "/zones/{namespace}/{kind}/{name}"
        routes = [
            self._route("/", pages.zone_list),
            self._route(zone, pages.zone),
            self._route(f"{zone}/records", pages.record_list),
            self._route(f"{zone}/yaml", pages.yaml),
            self._route(f"{zone}/history", pages.history),
            self._route(f"{PREFIX}/explain", pages.explain),
            self._route(f"{PREFIX}/activity", pages.activity),
            Route(PREFIX + "/static/{name}", self._static_file),
            Route(f"{PREFIX}/sign-in", self._sign_in, methods=["GET", "POST"]),
            Route(f"{PREFIX}/sign-out", self._sign_out, methods=["POST"]),
        ]
        failures = (LookupFailedError, HTTPException, ClientDisconnect, Exception)
        self._app = Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, self._failure))
        self._app.router.redirect_slashes = False

    def before(self, others: ASGIApp) -> ASGIApp:
        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            is_ours = scope["path"] == "/" or scope["path"].startswith(f"{PREFIX}/")
            await (self._app if is_ours else others)(scope, receive, send)

        return serve

    def _route(self, path: str, page: _Page) -> Route:
        async def respond(request: Request) -> Response:
            try:
                content = await page(request, Viewer(request, self._guard))
            except UnchangedError:
                return Response(status_code=204, headers=_HEADERS)
            return await self._html(request, content)

        return Route(path, respond)

    async def _html(self, request: Request, content: Content) -> Response:
        values = {"viewer": Viewer(request, self._guard), "asked": request.query_params} | content.values
        text = await asyncio.to_thread(render, content.template, values)
        challenge = {"WWW-Authenticate": "Bearer"} if content.status == 401 else {}
        return HTMLResponse(text, content.status, _HEADERS | challenge)

    async def _static_file(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in self._static:
            raise HTTPException(404)
        return Response(self._static[name], headers=_HEADERS, media_type=_STATIC_TYPES[name])

    async def _sign_in(self, request: Request) -> Response:
        if request.method != "POST" or self._guard is None:
            return RedirectResponse("/", 303, _HEADERS)
        form = await access.posted_form(request)
        token, wanted = form.get("token", "").strip(), access.own_page(form.get("next", ""))
        if len(token) > access.MAX_TOKEN_BYTES:
            mistake = f"A cookie has no room for a token of over {access.MAX_TOKEN_BYTES:,} characters."
            return await self._sign_in_form(request, wanted, mistake)
        try:
            await Viewer(request, self._guard, token).reads_all()
        except LookupFailedError as error:
            if error.status != 401:
                raise
            return await self._sign_in_form(request, wanted, "Kubernetes does not accept this token.")
        response = RedirectResponse(wanted, 303, _HEADERS)
        access.keep_token(request, response, token)
        return response

    async def _sign_out(self, request: Request) -> Response:
        await access.posted_form(request)
        response = RedirectResponse("/", 303, _HEADERS)
        access.keep_token(request, response, "")
        return response

    async def _sign_in_form(self, request: Request, wanted: str, mistake: str | None) -> Response:
        values = {"next": wanted, "mistake": mistake, "is_over_tls": access.is_over_tls(request)}
        return await self._html(request, Content("sign_in.html", values, 401))

    async def _failure(self, request: Request, error: Exception) -> Response:
        status, message = 500, "internal failure"
        if isinstance(error, LookupFailedError):
            status, message = error.status, str(error)
        elif isinstance(error, HTTPException):
            status, message = error.status_code, "the console has no such page"
        if status == 401:
            is_expired = Viewer(request, self._guard).has_cookie
            path, query = request.scope["path"], request.scope["query_string"].decode(errors="replace")
            wanted = access.own_page(f"{path}?{query}" if query else path)
            mistake = "Your token is no longer valid." if is_expired else None
            return await self._sign_in_form(request, wanted, mistake)
        return await self._html(
            request, Content("error.html", {"status": status, "message": message}, status)
        )
