"""A proxy in front of the real API server, which can break the way to it."""

import asyncio
import ssl
import threading
import time
from contextlib import contextmanager
from email.utils import formatdate

import aiohttp
from aiohttp import web

from kubedns.local.ports import free_port


class Proxy:
    """Passes requests on from a thread of its own, unless it is told to fail, stall or cut them."""

    def __init__(self, plane, host="127.0.0.1"):
        port = free_port()
        self.url = f"http://{host}:{port}"
        self.requests = []  # paths with their queries
        self.fail = lambda request: None  # gives a status to answer with instead
        self.rewrite = lambda query: query
        self.date_offset = 0  # the seconds by which the API server's clock seems to be ahead
        self.silent = False  # new requests get no answer
        self._plane = plane
        self._stalled = set()
        self._open = {}  # the client's address, by transport
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._call(self._start(host, port))

    @contextmanager
    def failing(self, fail):
        self.fail = fail
        try:
            yield
        finally:
            self.fail = lambda request: None

    def stall(self, client=None):
        """Make the open responses, or those to one address, go silent and stay open."""
        self._stalled |= {each for each, remote in self._open.copy().items() if client in (None, remote)}

    def cut(self):
        """Abort the connections of all open responses."""
        for transport in list(self._open):
            self._loop.call_soon_threadsafe(transport.abort)

    def close(self):
        self._call(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _call(self, job):
        asyncio.run_coroutine_threadsafe(job, self._loop).result()

    async def _start(self, host, port):
        tls = ssl.create_default_context(cafile=self._plane.ca_file)
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=tls, limit=0))
        self._runner = web.ServerRunner(
            web.Server(self._pass, handler_cancellation=True), shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, host, port).start()

    async def _stop(self):
        await self._runner.cleanup()
        await self._session.close()

    async def _pass(self, request):
        self.requests.append(request.path_qs)
        if self.silent:
            await asyncio.Future()
        if status := self.fail(request):
            return web.Response(status=status, text="from the proxy")
        transport = request.transport
        date = formatdate(time.time() + self.date_offset, usegmt=True)
        headers = {name: request.headers[name] for name in ("Authorization", "Content-Type")}
        target = self._plane.url + request.path
        query = self.rewrite(dict(request.query))
        self._open[transport] = request.remote
        try:
            async with self._session.request(
                request.method, target, params=query, headers=headers, data=await request.read()
            ) as upstream:
                response = web.StreamResponse(status=upstream.status, headers={"Date": date})
                await response.prepare(request)
                async for chunk in upstream.content.iter_any():
                    if transport not in self._stalled:
                        await response.write(chunk)
            if transport in self._stalled:
                await asyncio.Future()
            return response
        except aiohttp.ClientError:  # the API server is down
            transport.abort()
            return web.Response(status=502)
        finally:
            self._open.pop(transport, None)
            self._stalled.discard(transport)
