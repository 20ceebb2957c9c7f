"""The HTTP listener."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from kubedns_common.service.address import Address
from kubedns_common.service.certificate import ServerCertificate
from kubedns_restapi.app import create_app
from kubedns_restapi.history.requests import ReadJournal
from kubedns_restapi.insight.requests import Guard
from kubedns_restapi.lookup import RestLookup
from kubedns_restapi.metrics import counted
from kubedns_restapi.schema import RecordsForm

MAX_CONNECTIONS = 1000
EXCHANGE_SECONDS = 60.0

Front = Callable[[ASGIApp], ASGIApp]  # puts other routes before ours

log = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the process, which stops all of its tasks."""
        yield


class _Connection(H11Protocol):
    """A connection with a deadline for each exchange.

    uvicorn would keep one for ever that never finishes a request, and enough of them shut everyone out.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(EXCHANGE_SECONDS, transport.abort)

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._deadline = self.loop.call_later(EXCHANGE_SECONDS, self.transport.abort)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)


class HttpServer:
    """One uvicorn listener, which leaves signals to the process and bounds each exchange."""

    def __init__(
        self, address: Address, app: ASGIApp, certificate: ServerCertificate | None, **settings: Any
    ) -> None:
        """Binds at once, so that a taken port stops the start. The `settings` are uvicorn's."""
        self._socket = address.bind()
        self.address = address._replace(port=self._socket.getsockname()[1])
        self._config = uvicorn.Config(
            app,
            http=_Connection,
            log_config=None,
            access_log=False,
            lifespan="off",
            limit_concurrency=MAX_CONNECTIONS,
            timeout_graceful_shutdown=1,
            **settings,
        )
        self._config.load()
        self._config.ssl = certificate.context if certificate else None
        self.url = f"{'https' if certificate else 'http'}://{self.address}"

    async def run(self) -> None:
        server = _Server(self._config)
        serving = asyncio.create_task(server.serve([self._socket]))
        try:
            await asyncio.shield(serving)
        finally:
            server.should_exit = True
            await serving


class RestServer(HttpServer):
    """The listener of the REST port. Each of the `fronts` may take a request before REST does."""

    def __init__(
        self,
        address: Address,
        rest: RestLookup,
        default_form: RecordsForm,
        guard: Guard | None = None,
        fronts: Sequence[Front] = (),
        read_journal: ReadJournal | None = None,
        certificate: ServerCertificate | None = None,
    ) -> None:
        app = counted(create_app(rest, default_form, guard, read_journal))
        for front in fronts:
            app = front(app)
        super().__init__(address, app, certificate)

    async def run(self) -> None:
        log.info("REST on %s/docs", self.url)
        await super().run()
