"""Chromium in a network namespace that has only loopback, with a way from there to some of our servers."""

import select
import socket
import socketserver
import threading
from contextlib import ExitStack, contextmanager, suppress

from playwright.sync_api import sync_playwright

from tests.support import needs
from tests.support.loopback_network import loopback_network

PATIENCE_MS = 90_000


class _Relay(socketserver.BaseRequestHandler):
    """Passes a connection on to the address that it came in at.

    Its thread is outside the namespace, so there that address leads to the real server.
    """

    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.server_address) as outside:
            other = {self.request: outside, outside: self.request}
            while True:
                readable, _, _ = select.select(list(other), [], [])
                for sock in readable:
                    data = sock.recv(65536)
                    if not data:
                        return
                    other[sock].sendall(data)


@contextmanager
def chromium(directory, addresses):
    """Yield a browser that can reach these addresses on loopback, and nothing else."""
    program = needs.program("chromium")
    with ExitStack() as stack:
        # The namespace lasts as long as the browser and the sockets that were made in it.
        with loopback_network(directory):
            relays = [socketserver.ThreadingTCPServer(tuple(address), _Relay) for address in addresses]
            playwright = stack.enter_context(sync_playwright())
            browser = playwright.chromium.launch(executable_path=program, timeout=PATIENCE_MS)
            stack.callback(browser.close)
        for relay in relays:
            relay.daemon_threads = True
            threading.Thread(target=relay.serve_forever, args=[0.1], daemon=True).start()
            stack.callback(relay.server_close)
            stack.callback(relay.shutdown)
        yield browser
