"""A network namespace that has only loopback, for programs that ask outside servers by default."""

import ctypes
import os
import socketserver
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kubedns.local.process import Process
from kubedns_common.answer.respond import respond
from tests.support import needs

_CLONE_NEWNET = 0x4000_0000


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


@contextmanager
def loopback_network(directory):
    """Move this thread into a new namespace. What it runs with `subprocess` is in there too."""
    needs.root("for a network namespace")
    script = f"{needs.program('ip')} link set lo up && echo ready && exec sleep infinity"
    holder = Process(
        "unshare", [needs.program("unshare"), "--net", "sh", "-c", script], directory / "net.log"
    )
    with ExitStack() as stack:
        holder.log_file.unlink(missing_ok=True)  # An earlier "ready" would have us stay outside.
        holder.start()
        stack.callback(holder.kill)
        holder.wait_until(lambda: "ready" in holder.log_file.read_text())
        path = Path(f"/proc/{holder.pid}/ns/net")
        outer = stack.enter_context(open("/proc/thread-self/ns/net"))
        with path.open() as inner:
            _enter(inner)
        stack.callback(_enter, outer)
        yield LoopbackNetwork(path, directory, stack)


class LoopbackNetwork:
    """Starts servers in the namespace. They end with it."""

    def __init__(self, path, directory, stack):
        self.directory = directory
        self._path = path
        self._stack = stack

    @contextmanager
    def part(self, directory):
        """Yield the same namespace, for servers that end sooner."""
        with ExitStack() as stack:
            yield LoopbackNetwork(self._path, directory, stack)

    def take_in(self, process):
        """Have the process start in the namespace. It is forked by another thread, which is outside."""
        process.argv[:0] = [needs.program("nsenter"), f"--net={self._path}"]
        self._stack.callback(process.kill)

    def start(self, program, *arguments):
        process = Process(program, [needs.program(program), *arguments], self.directory / f"{program}.log")
        self.take_in(process)
        process.start()
        return process

    def serve(self, catalog, address):
        """Answer from the catalog on port 53."""

        class Udp(socketserver.BaseRequestHandler):
            def handle(self):
                query, sock = self.request
                sock.sendto(respond(query, catalog, False, self.client_address), self.client_address)

        class Tcp(socketserver.StreamRequestHandler):
            def handle(self):
                while length := int.from_bytes(self.rfile.read(2)):
                    reply = respond(self.rfile.read(length), catalog, True, self.client_address)
                    self.wfile.write(len(reply).to_bytes(2) + reply)

        tcp = socketserver.ThreadingTCPServer((address, 53), Tcp)
        tcp.daemon_threads = True
        for server in (socketserver.UDPServer((address, 53), Udp), tcp):
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            self._stack.callback(server.server_close)
            self._stack.callback(server.shutdown)
